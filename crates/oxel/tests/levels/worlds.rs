//! Worlds of several maps.

use oxel::WorldMap;
use oxel::prelude::*;

use crate::*;

const LAND: TiledWorld = tiled_world!("tests/levels/maps/land/land.world");

#[test]
fn listed_maps_and_those_of_a_pattern_lie_at_their_places_embedded_or_not() {
    for world in [LAND, load_tiled_world("tests/levels/maps/land/land.world").unwrap()] {
        let mut game = Headless::new(8, 4);
        let level = |place: WorldMap| {
            scene! {
                <transform position={place.position}><TiledLevel map={place.map} /></transform>
            }
        };
        game.mount(scene! { <transform position={[4, 0]}>{world.maps().into_iter().map(level)}</transform> });
        assert_eq!(letters(&mut game), ["RGBB..RG", "BWBB..BW", "WWWWBB..", "WWWWBB.."]);

        let names = [[-1, 1], [0, 2], [2, 1], [1, 1]].map(|point| world.map_at(point).map(|place| place.map.name()));
        assert_eq!(names, [Some("../cave.tmx"), Some("room-0-0.tmx"), Some("room-1--1.tmx"), None]);
        let [cave, room, _] = world.maps()[..] else { panic!("there are three") };
        assert_eq!((cave.bounds(), room.bounds()), (region(-8, 0, 8, 4), region(0, 2, 2, 2)));
        assert_eq!((room.map.property("dark"), game.warnings()), (Some(true), vec![]));
    }
}

#[test]
fn a_mistake_in_a_world_is_named() {
    let load = |text: &str| {
        let path = folder().join("land.world");
        std::fs::write(&path, text).unwrap();
        load_tiled_world(path)
    };
    let mistakes = [
        ("{}", "neither `maps` nor `patterns`"),
        (r#"{"maps": [{"x": 1}]}"#, "no `fileName`"),
        (r#"{"maps": [{"fileName": "cave.tmx", "x": "far"}]}"#, "`x`"),
        (r#"{"patterns": [{"regexp": "room(\\d)"}]}"#, "must capture two numbers"),
        (r#"{"patterns": [{"regexp": "room("}]}"#, "the pattern \"room(\""),
    ];
    for (text, cause) in mistakes {
        let error = load(text).unwrap_err().to_string();
        assert!(error.contains("land.world") && error.contains(cause), "{error}");
    }
    let missing = load(r#"{"maps": [{"fileName": "gone.tmx"}]}"#).unwrap().maps()[0].map;
    assert!(missing.load().unwrap_err().to_string().contains("gone.tmx"));
}

#[test]
fn a_pattern_takes_large_numbers_and_no_hidden_file_and_an_infinite_map_reaches_back() {
    let folder = folder();
    for name in ["._at_0_0.tmx", "at_40000_0.tmx"] {
        std::fs::copy(folder.join("cave.tmx"), folder.join(name)).unwrap();
    }
    let grotto = r#"{"fileName": "grotto.tmx", "x": 100, "y": 0, "width": 8, "height": 4}"#;
    let world = format!(r#"{{"maps": [{grotto}], "patterns": [{{"regexp": "at_(\\d+)_(\\d+)\\.tmx"}}]}}"#);
    std::fs::write(folder.join("land.world"), world).unwrap();
    let world = load_tiled_world(folder.join("land.world")).unwrap();
    let maps = world.maps();
    assert_eq!(Vec::from_iter(maps.iter().map(|map| map.position.x)), [100.0, 40_000.0]);
    assert_eq!([world.map_at([97, 1]), world.map_at([107, 1])], [Some(maps[0]), None]);
}
