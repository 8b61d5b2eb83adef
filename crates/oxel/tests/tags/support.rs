//! Pictures as letters, golden images, and a log for handlers.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use oxel::prelude::*;

pub const HERO: Texture = texture!("tests/tags/assets/hero.png");

pub const BLACK: [u8; 4] = [0, 0, 0, 255];
pub const WHITE: [u8; 4] = [255; 4];
pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
pub const NO_WARNINGS: [&str; 0] = [];

const LETTERS: [(char, [u8; 4]); 6] =
    [('.', BLACK), ('W', WHITE), ('R', RED), ('G', GREEN), ('B', BLUE), (' ', [0; 4])];

/// A texture with a letter for each pixel. A space is clear.
pub fn art(rows: &[&str]) -> Texture {
    let color = |letter| LETTERS.iter().find(|(known, _)| *known == letter).unwrap().1;
    let bytes: Vec<u8> = rows.iter().flat_map(|row| row.chars()).flat_map(color).collect();
    Texture::from_rgba(rows[0].len() as u32, rows.len() as u32, &bytes).unwrap()
}

/// The picture in the letters of [`art`], with `?` for any other colour.
pub fn letters(game: &mut Headless) -> Vec<String> {
    let width = use_game().size().x as usize;
    let letter = |pixel: &[u8; 4]| LETTERS.iter().find(|(_, color)| color == pixel).map_or('?', |known| known.0);
    game.frame().as_chunks().0.chunks(width).map(|row| row.iter().map(letter).collect()).collect()
}

/// The picture of an element in a game of its own.
#[track_caller]
pub fn drawn(width: u32, height: u32, element: Element) -> Vec<String> {
    let mut game = Headless::new(width, height);
    game.mount(element);
    letters(&mut game)
}

/// The smallest rectangle around the pixels that `counts`.
#[track_caller]
pub fn extent(game: &mut Headless, counts: impl Fn([u8; 4]) -> bool) -> Rect {
    let width = use_game().size().x as usize;
    let pixels = game.frame().as_chunks().0.iter().enumerate().filter(|(_, pixel)| counts(**pixel));
    pixels
        .map(|(index, _)| region(index % width, index / width, 1, 1))
        .reduce(|a, b| Rect { min: a.min.min(b.min), max: a.max.max(b.max) })
        .expect("no such pixel is drawn")
}

/// The smallest rectangle around all that is not black.
#[track_caller]
pub fn ink(game: &mut Headless) -> Rect {
    extent(game, |pixel| pixel != BLACK)
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "found {found}, expected {expected} ± {tolerance}");
}

#[track_caller]
pub fn assert_mentions(message: impl ToString, parts: &[&str]) {
    let message = message.to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message:?} lacks one of {parts:?}");
}

#[track_caller]
pub fn assert_one_warning(game: &Headless, parts: &[&str]) {
    let warnings = game.warnings();
    assert_eq!(warnings.len(), 1, "{warnings:?}");
    assert_mentions(&warnings[0], parts);
}

pub fn within_a_level(a: &[u8], b: &[u8]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.abs_diff(*b) <= 1)
}

/// Compares the picture with `golden/<name>.png`, which `OXEL_BLESS=1` rewrites.
#[track_caller]
pub fn assert_golden(game: &mut Headless, name: &str) {
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/{}/golden/{name}.png", env!("CARGO_CRATE_NAME")));
    if std::env::var("OXEL_BLESS").is_ok_and(|value| value == "1") {
        game.save_png(&path).unwrap();
    }
    let golden = image::open(&path).expect("a golden image; make it with OXEL_BLESS=1").into_rgba8();
    if !within_a_level(game.frame(), &golden) {
        let found = scratch(&format!("{name}.found.png"));
        game.save_png(&found).unwrap();
        panic!("{} differs from {}", found.display(), path.display());
    }
    assert_eq!(game.warnings(), NO_WARNINGS);
}

/// A path for one test's own file. Assets are cached by path, so no two tests may share a name.
pub fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("tags");
    std::fs::create_dir_all(&folder).unwrap();
    folder.join(name)
}

pub fn file(name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    let path = scratch(name);
    std::fs::write(&path, bytes).unwrap();
    path
}

/// What handlers were called with, in order.
#[derive(Clone, Default)]
pub struct Log(Rc<RefCell<Vec<String>>>);

impl Log {
    /// A handler that notes a name.
    pub fn note<T>(&self, name: &'static str) -> impl Fn(T) + use<T> {
        let log = self.clone();
        move |_| log.0.borrow_mut().push(name.to_owned())
    }

    /// A handler that notes a name and its argument.
    pub fn show<T: std::fmt::Debug>(&self, name: &'static str) -> impl Fn(T) + use<T> {
        let log = self.clone();
        move |value| log.0.borrow_mut().push(format!("{name} {value:?}").replace('"', ""))
    }

    /// All since the last call.
    pub fn take(&self) -> Vec<String> {
        self.0.take()
    }

    pub fn is_empty(&self) -> bool {
        self.0.borrow().is_empty()
    }
}
