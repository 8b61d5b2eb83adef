//! Layers, sprites' looks, cameras, light, particles, text in any script, and the window's modes.

mod cameras;

mod groups;
mod lights;
mod looks;
mod particles;
mod scripts;
mod spans;
#[path = "../tags/support.rs"]
#[expect(dead_code, reason = "it is shared with the tests of tags")]
mod support;
mod textures;
mod typefaces;
mod window;

use oxel::prelude::*;

use self::support::*;

const GREY: [u8; 4] = [64, 64, 64, 255];

/// A game of 320 by 180 with a background of [`GREY`].
fn grey_game() -> Headless {
    create_game(scene! { <Game width={320} height={180} background="#404040" /> }).unwrap().headless()
}

/// The pixels of some markup, which must give no warning.
#[track_caller]
fn picture(markup: impl FnOnce() -> Element) -> Vec<[u8; 4]> {
    let mut game = Headless::new(160, 90);
    game.mount(markup());
    let pixels = pixels(&mut game);
    assert_eq!(game.warnings(), NO_WARNINGS);
    pixels
}

fn pixels(game: &mut Headless) -> Vec<[u8; 4]> {
    game.frame().as_chunks().0.to_vec()
}

/// The most that any channel of two pictures differs by.
fn difference(a: &[[u8; 4]], b: &[[u8; 4]]) -> u8 {
    assert_eq!(a.len(), b.len());
    a.as_flattened().iter().zip(b.as_flattened()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

/// How many white pixels the red of a picture adds up to.
fn ink_area(pixels: &[[u8; 4]]) -> f32 {
    pixels.iter().map(|pixel| f32::from(pixel[0]) / 255.0).sum()
}

/// A round glow on opaque black, as artists often save one.
fn glow() -> Texture {
    let pixel = |index: u32| {
        let light = (1.0 - (vec2((index % 32) as f32, (index / 32) as f32) - 15.5).length() / 15.0).max(0.0);
        [(255.0 * light) as u8, (190.0 * light) as u8, (80.0 * light) as u8, 255]
    };
    Texture::from_rgba(32, 32, &(0..32 * 32).flat_map(pixel).collect::<Vec<_>>()).unwrap()
}

/// Checks that some markup is refused with a message that has some parts.
#[track_caller]
fn assert_refused(element: Element, parts: &[&str]) {
    assert_mentions(Headless::new(8, 8).try_mount(element).unwrap_err(), parts);
}
