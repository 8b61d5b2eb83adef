//! JSON atlases. Their image is 8 by 2 pixels: red, green over blue, white; then two columns each of white, blue and nothing.

use oxel::prelude::*;

use crate::support::*;

const ITEMS: Sheet = atlas!("tests/tags/assets/items.json");

fn try_load(name: &str, json: impl AsRef<[u8]>) -> Result<Sheet, Error> {
    let name = format!("atlas-{name}");
    std::fs::create_dir_all(scratch(&name)).unwrap();
    file(&format!("{name}/tiles.png"), include_bytes!("../levels/maps/art/tiles.png"));
    load_atlas(file(&format!("{name}/items.json"), json))
}

fn items_json() -> String {
    include_str!("assets/items.json").replace("../../levels/maps/art/", "")
}

#[track_caller]
fn assert_is_the_items(sheet: Sheet) {
    let shown = |name| drawn(3, 2, scene! { <sprite sheet={sheet} frame={sheet.frame_named(name).unwrap()} /> });
    assert_eq!(["whole.png", "trimmed.png", "turned.png"].map(shown), [["RG.", "..."], ["...", ".W."], ["GW.", "RB."]]);
    assert_eq!((sheet.frame_count(), sheet.frame(1).size(), sheet.frame_named("whole")), (3, vec2(3.0, 2.0), None));
}

/// The frame that an animation shows in each tenth of a second.
fn frames_played(sheet: Sheet, name: &'static str) -> [u32; 4] {
    let (mut game, sprite) = (Headless::new(1, 1), use_sprite());
    game.mount(
        scene! { <sprite ref={sprite} /><animation-player animations={sheet.animations(sprite)} currentAnim={name} /> },
    );
    [3, 6, 6, 6].map(|frames| (game.step(frames), sprite.frame() as u32).1)
}

#[test]
fn trimmed_and_turned_frames_come_whole_and_upright() {
    assert_is_the_items(ITEMS);
    assert_is_the_items(load_atlas("tests/tags/assets/items.json").unwrap());
    assert_eq!(frames_played(ITEMS, "swap"), [2, 0, 2, 0]);
    assert_eq!(drawn(2, 1, scene! { <sprite sheet={ITEMS} pivot="pivot" /> }), ["G."]);
}

#[test]
fn frames_under_keys_stay_in_the_order_of_the_file() {
    let frame = |index| {
        format!(r#""hero {index}": {{"frame": {{"x": {}, "y": 0, "w": 1, "h": 1}}, "duration": 100}}"#, index % 8)
    };
    let frames = (0..12).map(frame).collect::<Vec<_>>().join(",");
    let tags = r#"[{"name": "run", "from": 1, "to": 3, "direction": "forward"}]"#;
    let sheet = try_load(
        "keys",
        format!(r#"{{"frames": {{{frames}}}, "meta": {{"image": "tiles.png", "frameTags": {tags}}}}}"#),
    );
    let sheet = sheet.unwrap();
    assert_eq!(frames_played(sheet, "run").map(|frame| sheet.frame(frame).min.x), [1.0, 2.0, 3.0, 1.0]);
}

#[test]
fn inner_padding_and_the_tags_of_frames_that_were_not_exported_are_left_out() {
    let frame = r#"{"frame": {"x": 0, "y": 0, "w": 3, "h": 2}, "spriteSourceSize": {"x": 0, "y": 0, "w": 1, "h": 0}}"#;
    let tags = r#"[{"name": "idle", "from": 0, "to": 0}, {"name": "run", "from": 1, "to": 3}]"#;
    let sheet = try_load(
        "padding",
        format!(r#"{{"frames": [{frame}], "meta": {{"image": "tiles.png", "frameTags": {tags}}}}}"#),
    )
    .unwrap();
    let _game = Headless::new(1, 1);
    assert_eq!((sheet.frame(0), sheet.animations(use_sprite()).len()), (region(1, 1, 1, 0), 1));
}

#[test]
fn files_as_windows_saves_them() {
    let text = format!("\u{feff}{}", items_json().replace('\n', "\r\n").replace("tiles.png", ".\\\\tiles.png"));
    assert_is_the_items(try_load("bom", &text).unwrap());
    assert_is_the_items(
        try_load("utf-16", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap(),
    );
}

#[test]
fn a_mistake_is_named() {
    let mistakes = [
        (r#""x": 2"#, r#""x": 8"#, "\"trimmed.png\", [1, 1] pixels at [8, 0] are not in an image of [8, 2]"),
        (r#""w": 3"#, r#""w": "3""#, "`w` is missing"),
        (r#""w": 3, "h": 2"#, r#""w": 9999999, "h": 9999999"#, "pixels"),
        (r#"["turned.png""#, r#"["gone.png""#, "\"swap\" plays the frame \"gone.png\""),
        ("tiles.png", "gone.png", "gone.png"),
        ("frames", "sprites", "lacks `frames`"),
        ("],", "]", "line"),
    ];
    for (index, (right, wrong, cause)) in mistakes.into_iter().enumerate() {
        let error = try_load(&format!("mistake-{index}"), items_json().replace(right, wrong)).unwrap_err();
        assert_mentions(error, &["items.json", cause]);
    }
}

#[test]
fn no_number_in_any_place_panics() {
    let (text, sheet) = (items_json(), try_load("numbers", items_json()).unwrap());
    let mut outcomes = [0, 0];
    for (index, _) in text.match_indices(|letter: char| letter.is_ascii_digit()) {
        for number in ["0", "-1", "7", "300", "-1e7", "1e30", "null"] {
            file("atlas-numbers/items.json", [&text[..index], number, &text[index + 1..]].concat());
            sheet.texture().unload();
            let mut game = Headless::new(4, 4);
            let frames = (0..3).map(|frame| scene! { <sprite sheet={sheet} frame={frame} pivot="pivot" /> });
            outcomes[usize::from(game.try_mount(frames.collect::<Element>()).is_ok())] += 1;
            game.frame();
        }
    }
    assert!(outcomes.iter().all(|&count| count > 20), "{outcomes:?}");
}

#[test]
fn a_particle_goes_through_the_frames_that_an_atlas_lists() {
    let frame = |x| format!(r#"{{"frame": {{"x": {x}, "y": 0, "w": 2, "h": 2}}}}"#);
    let json = format!(r#"{{"frames": [{}, {}], "meta": {{"image": "tiles.png"}}}}"#, frame(4), frame(2));
    let (mut game, sheet) = (Headless::new(2, 2), try_load("particles", json).unwrap());
    game.mount(
        scene! { <particles position={1} rate={0} burst={1} life={1} speed={0} size={2} color="#fff" sheet={sheet} /> },
    );
    assert_eq!([10, 30].map(|frames| (game.step(frames), letters(&mut game).concat()).1), ["BBBB", "WWWW"]);
}
