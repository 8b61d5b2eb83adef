use oxel::prelude::*;

use crate::files::packed;
use crate::*;

#[track_caller]
fn assert_refused(outcome: Result<TiledMap, Error>, parts: &[&str]) {
    let error = outcome.expect_err(parts[0]);
    assert!(error.kind() == ErrorKind::File && parts.iter().all(|part| error.to_string().contains(part)), "{error}");
}

#[track_caller]
fn assert_content_refused(content: &str, parts: &[&str]) {
    assert_refused(try_load(map_xml("", &(set_xml("", "") + content))), parts);
}

fn with_data(data: &str) -> String {
    format!(r#"<layer width="2" height="1">{data}</layer>"#)
}

#[test]
fn what_tiled_does_not_write_is_named() {
    assert_refused(try_load(map_xml("", "").replace("orthogonal", "round")), &["round", "map.tmx", "isometric"]);
    assert_content_refused(&with_data(r#"<data encoding="base64" compression="lzma">AAAA</data>"#), &["lzma", "zstd"]);
    assert_content_refused(&layer(r#"name="glow" mode="shine""#, "", &[&[1]]), &["\"glow\"", "shine", "multiply"]);
    assert_refused(try_load(r#"{ "type": "tileset" }"#), &["it is a tileset, and not a map"]);
}

#[test]
fn what_would_be_misdrawn_is_refused() {
    assert_content_refused(&layer("", "", &[&[1, 5]]), &["column 1 of row 0", "\"set\" has no tile 4"]);
    assert_content_refused(&with_data(r#"<data encoding="csv">1</data>"#), &["asks for 2 cells, and its data has 1"]);
    assert_content_refused(&with_data(r#"<data encoding="csv">1;2</data>"#), &["\"1;2\" is no tile's number"]);
    assert_content_refused("\n\n<group offsetx=\"1,5\"/>", &["line 3", "`offsetx` of a <group> is \"1,5\""]);
    assert_refused(try_load(map_xml("", &layer("", "", &[&[1]]))), &["tile 1 is in no tileset"]);

    let as_text = r#"<properties><property name="solid" value="yes"/></properties>"#;
    assert_content_refused(&layer("", as_text, &[&[1]]), &["`solid`", "yes", "the type bool"]);
    let bow = r#"<object id="2"><polygon points="0,0 9,9 9,0 0,9"/></object>"#;
    let solid = flag("solid", true);
    assert_content_refused(&format!("<objectgroup>{solid}{bow}</objectgroup>"), &["object 2", "crosses itself"]);
}

#[test]
fn a_missing_or_broken_file_is_named() {
    for (file, name) in [("art/tiles.png", "tiles.png"), ("parts/tiles.tsx", "tiles.tsx"), ("parts/bat.tx", "bat.tx")] {
        let folder = folder();
        std::fs::write(folder.join(file), "<broken").unwrap();
        assert_refused(load_tiled_map(folder.join("cave.tmx")), &[name, "cave.tmx"]);
        std::fs::remove_file(folder.join(file)).unwrap();
        assert_refused(load_tiled_map(folder.join("cave.tmx")), &[name, "check the path"]);
    }
    assert_refused(try_load(""), &["it is empty"]);
    assert_refused(try_load(b"<map name='caf\xe9'/>"), &["not in UTF-8"]);
    assert_refused(try_load(include_bytes!("maps/art/tiles.png")), &["not XML"]);
    assert_refused(TiledMap::from_bytes("cave", include_bytes!("maps/cave.tmx")), &["tiles.tsx", "no folder"]);
}

#[test]
fn a_small_file_cannot_ask_for_much() {
    assert_content_refused(&with_data(&packed("zlib", &vec![0; 1 << 20])), &["its data has more"]);
    assert_content_refused(
        r#"<layer width="9999999" height="9999999"><data encoding="csv"/></layer>"#,
        &["16777216 cells"],
    );
    assert_content_refused(r#"<layer width="1" height="9999999"><data encoding="csv"/></layer>"#, &["16777216 cells"]);
    assert_content_refused(&"<group>".repeat(100_000), &["more than 40 deep"]);
    assert_content_refused(&"<objectgroup/>".repeat(1025), &["more than 1024 layers"]);
    let far = with_data(r#"<data encoding="csv"><chunk x="2147483647" y="0" width="1" height="1">0</chunk></data>"#);
    assert_refused(try_load(map_xml(r#"infinite="1""#, &far)), &["`x` of a <chunk>"]);

    // Only the heads of these images are there, so their pixels were counted before any was decoded.
    let (folder, mut head) = (folder(), Vec::new());
    png::Encoder::new(&mut head, 8192, 8192).write_header().unwrap().write_chunk(png::chunk::IDAT, &[0; 8]).unwrap();
    let layers = (0..5).map(|index| {
        std::fs::write(folder.join(format!("{index}.png")), &head).unwrap();
        format!(r#"<imagelayer><image source="{index}.png"/></imagelayer>"#)
    });
    std::fs::write(folder.join("large.tmx"), map_xml("", &layers.collect::<String>())).unwrap();
    assert_refused(load_tiled_map(folder.join("large.tmx")), &["more than 268435456 pixels"]);

    let boastful = set_xml("", "").replace(r#"tilecount="4""#, r#"tilecount="4000000000""#);
    assert_eq!(drawn(2, 1, load("", &[&boastful, &layer("", "", &[&[1]])])), ["RG"]);

    std::fs::write(folder.join("parts/bat.tx"), r#"<template><object template="bat.tx"/></template>"#).unwrap();
    assert_refused(load_tiled_map(folder.join("cave.tmx")), &["cannot be made from a template"]);
}
