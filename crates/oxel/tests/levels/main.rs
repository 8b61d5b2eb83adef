//! Tiled maps.

mod changing;
mod classes;
mod colliding;
mod damage;
mod drawing;
mod files;
mod grids;
#[path = "../support/length.rs"]
mod length;
mod objects;
mod refusals;
mod warnings;
mod worlds;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

use oxel::prelude::*;

const CAVE: TiledMap = tiled_map!("tests/levels/maps/cave.tmx");

/// Four tiles of 2 by 2 pixels: red, green over blue, white; all white; all blue; clear.
const IMAGE: &str = r#"<image source="art/tiles.png" width="8" height="2"/>"#;

/// A new folder with a copy of the files in `maps`.
fn folder() -> PathBuf {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    let name = format!("levels/{}", COUNT.fetch_add(1, Ordering::Relaxed));
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    _ = std::fs::remove_dir_all(&folder);
    for file in ["cave.tmx", "cave.tmj", "grotto.tmx", "art/tiles.png", "parts/tiles.tsx", "parts/bat.tx"] {
        std::fs::create_dir_all(folder.join(file).parent().unwrap()).unwrap();
        std::fs::copy(Path::new("tests/levels/maps").join(file), folder.join(file)).unwrap();
    }
    folder
}

fn try_load(file: impl AsRef<[u8]>) -> Result<TiledMap, Error> {
    let path = folder().join("map.tmx");
    std::fs::write(&path, file).unwrap();
    load_tiled_map(path)
}

/// A map with cells of 2 pixels, unless `attributes` say otherwise.
fn map_xml(attributes: &str, content: &str) -> String {
    let cells = if attributes.contains("tilewidth") { "" } else { r#"tilewidth="2" tileheight="2""# };
    format!(r#"<map version="1.10" orientation="orthogonal" width="4" height="2" {cells} {attributes}>{content}</map>"#)
}

fn load(attributes: &str, content: &[&str]) -> TiledMap {
    try_load(map_xml(attributes, &content.concat())).unwrap()
}

/// The tiles of [`IMAGE`], from number 1.
fn set_xml(attributes: &str, content: &str) -> String {
    format!(
        r#"<tileset firstgid="1" name="set" tilewidth="2" tileheight="2" tilecount="4" {attributes}>{IMAGE}{content}</tileset>"#
    )
}

fn layer(attributes: &str, properties: &str, rows: &[&[u32]]) -> String {
    let cells: Vec<String> = rows.concat().iter().map(u32::to_string).collect();
    let size = format!(r#"width="{}" height="{}""#, rows[0].len(), rows.len());
    format!(r#"<layer {size} {attributes}>{properties}<data encoding="csv">{}</data></layer>"#, cells.join(","))
}

fn flag(name: &str, value: bool) -> String {
    format!(r#"<properties><property name="{name}" type="bool" value="{value}"/></properties>"#)
}

/// The picture with a letter for each pixel.
fn letters(game: &mut Headless) -> Vec<String> {
    let letter = |pixel: &[u8; 4]| match pixel {
        [0, 0, 0, _] => '.',
        [255, 0, 0, _] => 'R',
        [0, 255, 0, _] => 'G',
        [0, 0, 255, _] => 'B',
        [255, 255, 255, _] => 'W',
        _ => '?',
    };
    let width = use_game().size().x as usize;
    game.frame().as_chunks().0.chunks(width).map(|row| row.iter().map(letter).collect()).collect()
}

fn mounted(width: u32, height: u32, map: TiledMap) -> Headless {
    let mut game = Headless::new(width, height);
    game.mount(scene! { <TiledLevel map={map} /> });
    game
}

fn drawn(width: u32, height: u32, map: TiledMap) -> Vec<String> {
    letters(&mut mounted(width, height, map))
}

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const SWAP: u32 = 1 << 29;

/// The colliders at a point.
fn at(x: f32, y: f32) -> Vec<Collider> {
    CollisionSystem::query_point([x, y], &QueryFilter::all())
}

#[track_caller]
fn assert_one_warning(game: &Headless, parts: &[&str]) {
    let warnings = game.warnings();
    assert!(warnings.len() == 1 && parts.iter().all(|part| warnings[0].contains(part)), "{warnings:?}");
}
