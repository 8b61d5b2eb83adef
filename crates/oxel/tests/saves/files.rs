use oxel::{Resolution, Scaling};

use super::*;

const SAMPLE: &str = include_str!("version-1.save");

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Everything {
    name: String,
    numbers: (f32, f64, u64),
    position: Vec2,
    color: Color,
    area: Rect,
    controls: (Key, MouseButton, GamepadButton, GamepadAxis),
    action: Action,
    picture: (Scaling, Resolution, Resolution),
}

fn everything() -> Everything {
    Everything {
        name: "Zoë".to_owned(),
        numbers: (0.1, 0.1 + 0.2, u64::MAX),
        position: vec2(1.5, -2.0),
        color: Color::rgba(1.0, 0.5, 0.25, 0.125),
        area: bounds(1, 2, 3, 4),
        controls: (Key::Digit1, MouseButton::Middle, GamepadButton::LeftBumper, GamepadAxis::RightY),
        action: Action::new()
            .key(Key::ArrowLeft)
            .chord(Modifiers::CTRL.and(Modifiers::SHIFT), Key::NumpadAdd)
            .chord(Modifiers::NONE, Key::S)
            .mouse(MouseButton::Left)
            .gamepad(GamepadButton::LeftStick)
            .stick(GamepadAxis::LeftY, -1),
        picture: (Scaling::Expand, Resolution::Window, Resolution::Times(2.0)),
    }
}

#[test]
fn version_1_is_what_is_written() {
    let folder = tempdir().unwrap();
    let _game = game_in(folder.path());
    Saves::write("slot", &everything()).unwrap();
    assert_eq!(String::from_utf8(files_in(folder.path())["slot.save"].clone()).unwrap(), SAMPLE.replace('\r', ""));
}

#[test]
fn version_1_opens_also_as_editors_save_it() {
    let utf16: Vec<u8> = [0xfeff].into_iter().chain(SAMPLE.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let texts = [SAMPLE.to_owned(), format!("\u{feff}{SAMPLE}"), SAMPLE.replace('\n', " \r\n")];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let folder = tempdir().unwrap();
        std::fs::write(folder.path().join("slot.save"), bytes).unwrap();
        let _game = game_in(folder.path());
        assert_eq!(Saves::read("slot"), Ok(everything()));
    }
}

#[test]
fn any_text_is_a_key_and_stays_in_the_folder() {
    let (outer, long) = (tempdir().unwrap(), "long ".repeat(999));
    let folder = outer.path().join("a/b");
    let mut keys = [
        "",
        ".",
        "..",
        "../up",
        "/tmp/oxel-key",
        "a\\b",
        "C:x",
        "nul",
        "com1",
        "Slot",
        "slot",
        "slot ",
        "a\0b",
        "é",
        "e\u{301}",
        "slot.save",
        &long,
    ];
    keys.sort_unstable();
    let game = game_in(&folder);
    keys.iter().for_each(|key| Saves::write(key, key).unwrap());
    drop(game);
    let names: Vec<String> = files_in(&folder).into_keys().collect();
    let is_plain = |name: &String| {
        name.len() < 80 && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'~' | b'.'))
    };
    assert!(
        names.len() == keys.len() && names.iter().all(is_plain) && !names.contains(&"nul.save".to_owned()),
        "{names:?}"
    );
    std::fs::write(folder.join("notes.txt"), "mine").unwrap();

    let _game = game_in(&folder);
    assert_eq!(Saves::list(), keys);
    for key in keys {
        assert_eq!(Saves::read::<String>(key).unwrap(), key);
        Saves::remove(key).unwrap();
    }
    assert_eq!((Saves::list(), Vec::from_iter(files_in(&folder).into_keys())), (vec![], vec!["notes.txt".to_owned()]));
}

#[test]
fn a_save_that_cannot_be_used_is_reported_and_kept_when_it_is_replaced() {
    let file = |version, game, value| {
        format!(r#"{{"oxelSave":{version},"gameVersion":{game},"key":"best","value":{value}}}"#).into_bytes()
    };
    let cases = [
        (Vec::new(), "damaged"),
        (file(1, 1, "7")[..30].to_vec(), "damaged"),
        (vec![0xff; 9], "not in UTF-8"),
        (b"[7]".to_vec(), "no save of Oxel's"),
        (file(2, 1, "7"), "a later Oxel"),
        (file(1, 2, "7"), "a later version of the game"),
        (file(1, 1, "\"seven\""), "another type"),
    ];
    for (bytes, cause) in cases {
        let folder = tempdir().unwrap();
        std::fs::write(folder.path().join("best.save"), &bytes).unwrap();
        let mut game = game_in(folder.path());
        assert!(
            Saves::exists("best") && Saves::read::<u32>("best").unwrap_err().to_string().contains(cause),
            "{cause}"
        );
        let best = use_saved("best", || 0u32);
        game.step(2);
        assert_eq!((best.get(), &files_in(folder.path())["best.save"]), (0, &bytes));
        best.set(1);
        game.step(1);
        best.set(2);
        assert!(
            matches!(&game.warnings()[..], [only] if only.contains("\"best\"") && only.contains(cause)),
            "{:?}",
            game.warnings()
        );
        game.finish().unwrap();
        assert_eq!(kept_in(folder.path()), [bytes]);
        let _game = game_in(folder.path());
        assert_eq!(Saves::read("best"), Ok(2));
    }
}

#[test]
fn a_later_games_save_is_kept_also_when_it_was_never_read() {
    let folder = tempdir().unwrap();
    let later = create_game(scene! { <Game width={8} height={8} saveVersion={2} /> })
        .unwrap()
        .save_dir(folder.path())
        .headless();
    Saves::write("slot", &2).unwrap();
    drop(later);
    let (bytes, game) = (files_in(folder.path())["slot.save"].clone(), game_in(folder.path()));
    Saves::write("slot", &1).unwrap();
    assert!(game.warnings()[0].contains("`saveVersion` of 2"));
    assert_eq!(kept_in(folder.path()), [bytes]);
}

#[test]
fn a_folder_that_cannot_be_made_is_an_error_and_the_game_goes_on() {
    let outer = tempdir().unwrap();
    std::fs::write(outer.path().join("file"), "mine").unwrap();
    let mut game = game_in(&outer.path().join("file/saves"));
    assert!(Saves::write("slot", &1).unwrap_err().to_string().contains("\"slot\" cannot be written"));
    let best = use_saved("best", || 0);
    best.set(5);
    game.step(1);
    assert_eq!((Saves::exists("slot"), best.get()), (false, 5));
    assert!(game.finish().unwrap_err().to_string().contains("\"best\" cannot be written"));
}

#[test]
fn what_another_copy_of_the_game_has_saved_meanwhile_is_kept_and_reported() {
    let folder = tempdir().unwrap();
    let mut game = game_in(folder.path());
    Saves::write("best", &10).unwrap();
    Saves::write("best", &11).unwrap();
    assert!(kept_in(folder.path()).is_empty());
    let other = br#"{ "oxelSave": 1, "gameVersion": 1, "key": "best", "value": 500 }"#;
    std::fs::write(folder.path().join("best.save"), other).unwrap();
    Saves::write("best", &20).unwrap();
    game.step(1);
    assert_eq!(kept_in(folder.path()), [other]);
    assert!(game.warnings()[0].contains("another copy of the game"), "{:?}", game.warnings());
}

#[test]
fn reading_a_part_of_a_save_keeps_no_copies_and_the_items_of_a_list_gain_fields() {
    #[derive(Serialize, Deserialize)]
    struct Header {
        name: u8,
    }
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    struct Hero {
        name: u8,
        mana: u8,
    }
    let folder = tempdir().unwrap();
    let game = game_in(folder.path());
    for mana in 0..3 {
        Saves::write("slot", &Hero { name: 1, mana }).unwrap();
        assert_eq!(Saves::read::<Header>("slot").unwrap().name, 1);
    }
    Saves::write("party", &[Header { name: 1 }, Header { name: 2 }]).unwrap();
    let party = use_saved("party", || vec![Hero { name: 0, mana: 5 }]);
    assert_eq!(party.get(), [Hero { name: 1, mana: 5 }, Hero { name: 2, mana: 5 }]);
    assert!(kept_in(folder.path()).is_empty() && game.warnings().is_empty());
}
