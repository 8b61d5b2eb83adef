use std::io::Write;

use base64::Engine;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use oxel::prelude::*;

use crate::*;

#[track_caller]
fn assert_is_the_cave(map: TiledMap) {
    assert_eq!(drawn(8, 4, map), ["RG..RGBB", "BW..BWBB", "WWWWWWWW", "WWWWWWWW"]);
    assert_eq!(map.property::<String>("motto").unwrap(), "Höhle &\ncafé");
    let [bat, gem, path] = &map.objects()[..] else { panic!("there are three") };
    assert_eq!(
        (bat.property("speed"), gem.name(), gem.class(), gem.property("worth")),
        (Some(12.5), "rubí", "Gem", Some(5))
    );
    assert_eq!(path.points()[2], vec2(4.5, 3.5));
    let _game = mounted(1, 1, map);
    assert_eq!([at(1.0, 1.0).len(), at(1.0, 3.0).len()], [0, 1]);
}

/// The cave, with each of its XML files saved anew.
fn resaved(save: impl Fn(String) -> Vec<u8>) -> PathBuf {
    let folder = folder();
    for file in ["cave.tmx", "parts/tiles.tsx", "parts/bat.tx"].map(|name| folder.join(name)) {
        std::fs::write(&file, save(std::fs::read_to_string(&file).unwrap().replace("\r\n", "\n"))).unwrap();
    }
    folder.join("cave.tmx")
}

pub fn packed(compression: &str, bytes: &[u8]) -> String {
    fn fed<W: Write>(mut writer: W, bytes: &[u8]) -> W {
        writer.write_all(bytes).unwrap();
        writer
    }
    let packed = match compression {
        "zlib" => fed(ZlibEncoder::new(Vec::new(), Compression::fast()), bytes).finish().unwrap(),
        "gzip" => fed(GzEncoder::new(Vec::new(), Compression::fast()), bytes).finish().unwrap(),
        _ => bytes.to_vec(),
    };
    let text = base64::engine::general_purpose::STANDARD.encode(packed);
    format!("<data encoding=\"base64\" compression=\"{compression}\">\n {}\n {}\n</data>", &text[..8], &text[8..])
}

#[test]
fn embedded_and_from_disk_alike() {
    assert_is_the_cave(CAVE);
    assert_is_the_cave(load_tiled_map("tests/levels/maps/cave.tmx").unwrap());
    assert_is_the_cave(tiled_map!("./tests/levels/maps/parts/../cave.tmx"));
}

#[test]
fn an_unloaded_map_is_read_anew() {
    let path = folder().join("cave.tmx");
    let map = load_tiled_map(&path).unwrap();
    std::fs::write(path, map_xml(r#"tilewidth="5" tileheight="5""#, "")).unwrap();
    map.unload();
    assert_eq!(map.tile_size(), vec2(5.0, 5.0));
}

#[test]
fn every_encoding() {
    let cells = [1_u32, 0, 0, 0, 2, 2, 2, 2].map(u32::to_le_bytes);
    let csv = "<data encoding=\"csv\">\n1,0,0,0,\n2,2,2,2\n</data>";
    assert!(include_str!("maps/cave.tmx").replace("\r\n", "\n").contains(csv));
    let zstd = r#"<data encoding="base64" compression="zstd">KLUv/QRYXQAAGAEAAgIAu07IAAsqNwOy</data>"#.to_owned();
    let elements =
        format!(r#"<data><tile gid="1"/><tile/><tile gid="0"/><tile/>{}</data>"#, r#"<tile gid="2"/>"#.repeat(4));
    for data in ["", "zlib", "gzip"]
        .map(|compression| packed(compression, cells.as_flattened()))
        .into_iter()
        .chain([zstd, elements])
    {
        assert_is_the_cave(load_tiled_map(resaved(|text| text.replace(csv, &data).into())).unwrap());
    }
}

#[test]
fn json_of_today_and_of_old_and_as_windows_saves_it() {
    assert_is_the_cave(tiled_map!("tests/levels/maps/cave.tmj"));
    let ways: [fn(&str) -> Vec<u8>; 5] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.replace("\\/", "\\\\").into(),
        |text| {
            let packed = r#""KLUv\/QRYXQAAGAEAAgIAu07IAAsqNwOy", "encoding": "base64", "compression": "zstd""#;
            text.replace("[1, 0, 0, 0, 2, 2, 2, 2]", packed).into()
        },
        |text| {
            let old = r#""tileproperties": {"2": {"worth": 5}}, "tilepropertytypes": {"2": {"worth": "int"}}, "tiles""#;
            let text = text.replace(r#", "properties": [{ "name": "worth", "type": "int", "value": 5 }]"#, "");
            let text = text.replace(r#"[{ "name": "motto", "type": "string", "value":"#, r#"{"motto":"#);
            text.replace(r#"café" }]"#, r#"café"}"#).replace(r#""tiles": ["#, &format!("{old}: [")).into()
        },
    ];
    for save in ways {
        let saved = save(include_str!("maps/cave.tmj"));
        assert_ne!(saved, include_bytes!("maps/cave.tmj"));
        assert_is_the_cave(try_load(saved).unwrap());
    }
}

#[test]
fn an_image_may_be_inside_its_tileset() {
    let data = packed("", include_bytes!("maps/art/tiles.png"));
    let inside = |text: String| {
        text.replace(r#"<image source="../art/tiles.png" width="8" height="2"/>"#, &format!("<image>{data}</image>"))
    };
    let path = resaved(|text| inside(text).into());
    std::fs::remove_file(path.with_file_name("art/tiles.png")).unwrap();
    assert_is_the_cave(load_tiled_map(path).unwrap());
}

#[test]
fn files_as_people_save_them() {
    let ways: [fn(String) -> Vec<u8>; 8] = [
        |text| text.replace('\n', "\r").into(),
        |text| text.replace(".tsx\"/>", ".tsx\"></tileset>").into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.replace("parts/", "parts\\").replace("../art/", "..\\art\\").into(),
        |text| text.replace('"', "'").replace("2,2,2,2", "<!-- floor -->2, 2, 2, 2,").into(),
        |text| text.replace(r#" tilecount="4" columns="4""#, "").replace(r#" width="8" height="2""#, "").into(),
        |text| {
            text.replace("</tileset>", r#"<wangsets><wangset><wangtile wangid="0x10"/></wangset></wangsets></tileset>"#)
                .into()
        },
    ];
    for save in ways {
        assert_is_the_cave(load_tiled_map(resaved(save)).unwrap());
    }
}

#[test]
fn accents_and_spaces_in_the_names_of_files() {
    let path = resaved(|text| text.replace("art/tiles.png", "art/tuiles d&apos;été.png").into());
    std::fs::rename(path.with_file_name("art/tiles.png"), path.with_file_name("art/tuiles d'été.png")).unwrap();
    assert_is_the_cave(load_tiled_map(path).unwrap());
}
