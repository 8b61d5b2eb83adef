//! What objects inherit: from templates, and from the classes in Tiled's project file.

use oxel::prelude::*;

use crate::*;

const PROJECT: &str = r##"{"propertyTypes": [
    {"name": "Bat", "type": "class", "members": [
        {"name": "speed", "type": "float", "value": 1}, {"name": "lives", "type": "int", "value": 3},
        {"name": "loot", "type": "class", "propertyType": "Loot", "value": {"count": 2}}]},
    {"name": "Loot", "type": "class", "members": [
        {"name": "count", "type": "int", "value": 1}, {"name": "kind", "type": "string", "value": "coin"}]},
    {"name": "Rock", "type": "class", "members": [{"name": "solid", "type": "bool", "value": true}]},
    {"name": "Way", "type": "enum", "values": ["up", "down"]}
]}"##;

/// Loads a map in a folder below that of the other files.
fn load_among(files: &[(&str, &str)], content: &str) -> Result<TiledMap, Error> {
    let folder = folder();
    std::fs::create_dir(folder.join("rooms")).unwrap();
    for (name, text) in files.iter().copied().chain([("rooms/map.tmx", &*map_xml("", content))]) {
        std::fs::write(folder.join(name), text).unwrap();
    }
    load_tiled_map(folder.join("rooms/map.tmx"))
}

#[test]
fn a_class_gives_its_defaults_below_what_is_set() {
    let own = r#"<properties><property name="loot" type="class" propertytype="Loot"><properties><property name="kind" value="gem"/></properties></property></properties>"#;
    let objects =
        format!(r#"<objectgroup><object type="Bat"/><object template="../parts/bat.tx">{own}</object></objectgroup>"#);
    let map = load_among(&[("game.tiled-project", PROJECT)], &objects).unwrap();
    let settings = |bat: &MapObject| {
        (
            bat.property("speed"),
            bat.property("lives"),
            bat.property("loot.count"),
            bat.property::<String>("loot.kind").unwrap(),
        )
    };
    let found: Vec<_> = map.objects().iter().map(settings).collect();
    assert_eq!(
        found,
        [(Some(1.0), Some(3), Some(2), "coin".to_owned()), (Some(12.5), Some(3), Some(2), "gem".to_owned())]
    );
}

#[test]
fn a_class_can_make_a_layer_solid() {
    let content = set_xml("", "").replace("art/", "../art/") + &layer(r#"class="Rock""#, "", &[&[1]]);
    for (files, colliders) in [(&[("game.tiled-project", PROJECT)][..], 1), (&[], 0)] {
        let _game = mounted(1, 1, load_among(files, &content).unwrap());
        assert_eq!(at(1.0, 1.0).len(), colliders);
    }
}

#[test]
fn a_damaged_project_is_named() {
    let error = load_among(&[("game.tiled-project", "{")], "").unwrap_err().to_string();
    assert!(error.contains("game.tiled-project") && error.contains("map.tmx"), "{error}");
}

#[test]
fn a_template_s_file_is_found_from_the_map_and_its_colour_can_be_unset() {
    let color = |value| format!(r#"<property name="tint" type="color" value="{value}"/>"#);
    let door = format!(
        r#"<template><object><properties><property name="next" type="file" value="next.tmx"/>{}</properties></object></template>"#,
        color("#ffff0000")
    );
    let object = |properties: &str| {
        format!(r#"<object template="../parts/door.tx"><properties>{properties}</properties></object>"#)
    };
    let content = format!("<objectgroup>{}{}</objectgroup>", object(""), object(&color("")));
    let doors = load_among(&[("parts/door.tx", &door)], &content).unwrap().objects();
    assert_eq!(doors[0].property::<String>("next").unwrap(), "../parts/next.tmx");
    assert_eq!([doors[0].property("tint"), doors[1].property("tint")], [Some(Color::hex(0xff0000)), None]);
}

#[test]
fn an_object_overrides_its_template_in_any_spelling() {
    let wall = format!(r#"<template><object width="2" height="2">{}</object></template>"#, flag("solid", true));
    let objects = format!(
        r#"<object template="../wall.tx"/><object template="../wall.tx" x="4">{}</object>"#,
        flag("Solid", false)
    );
    let _game =
        mounted(1, 1, load_among(&[("wall.tx", &wall)], &format!("<objectgroup>{objects}</objectgroup>")).unwrap());
    assert_eq!([at(1.0, 1.0).len(), at(5.0, 1.0).len()], [1, 0]);
}
