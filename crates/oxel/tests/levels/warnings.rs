//! What is amiss in a map, but does not keep it from being played.

use oxel::prelude::*;

use crate::*;

/// The map shows its first tile at the origin, with one warning.
#[track_caller]
fn assert_plays_with_warning(map: TiledMap, parts: &[&str]) {
    let mut game = mounted(2, 2, map);
    assert_eq!(letters(&mut game), ["RG", "BW"]);
    assert_one_warning(&game, parts);
}

fn beside_a_tile(content: &str) -> TiledMap {
    load("", &[&set_xml("", ""), &layer("", "", &[&[1]]), content])
}

#[test]
fn a_missing_image_that_nothing_shows() {
    assert_plays_with_warning(tiled_map!("tests/levels/maps/sketch.tmx"), &["sketch.tmx", "gone.png"]);
    assert_plays_with_warning(load_tiled_map("tests/levels/maps/sketch.tmx").unwrap(), &["sketch.tmx", "gone.png"]);
    let hidden = r#"<imagelayer visible="0"><image source="gone.png"/></imagelayer>"#;
    assert_plays_with_warning(beside_a_tile(hidden), &["nothing shows it", "gone.png"]);
}

#[test]
fn a_stray_tile_that_nothing_shows() {
    assert_plays_with_warning(
        beside_a_tile(&layer(r#"name="draft" visible="0""#, "", &[&[9]])),
        &["\"draft\"", "no tile 8"],
    );
    let solid = layer(r#"visible="0""#, &flag("solid", true), &[&[9]]);
    assert!(try_load(map_xml("", &(set_xml("", "") + &solid))).is_err(), "the player would fall through it");
}

#[test]
fn an_image_that_was_resized() {
    let map = load("", &[&set_xml(r#"columns="3""#, ""), &layer("", "", &[&[1]])]);
    assert_plays_with_warning(map, &["has 3 columns, but its image now has 4"]);
}

#[test]
fn a_solid_layer_with_parallax() {
    let far = layer(r#"name="far" parallaxx="0.99""#, &flag("solid", true), &[&[4]]);
    assert_plays_with_warning(beside_a_tile(&far), &["\"far\"", "0.99", "cannot collide"]);
}
