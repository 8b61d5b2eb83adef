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
    assert_eq!(map.objects()[1].name(), "rubí");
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
    for compression in ["", "zlib", "gzip"] {
        let data = packed(compression, cells.as_flattened());
        assert_is_the_cave(load_tiled_map(resaved(|text| text.replace(csv, &data).into())).unwrap());
    }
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
