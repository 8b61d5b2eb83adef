//! Aseprite's own files.

use std::io::Write;
use std::sync::atomic::{AtomicU32, Ordering};

use flate2::write::ZlibEncoder;
use oxel::prelude::*;

use crate::aseprite_file::{self, Chunk, Depth, Fields, Layer, RGBA, cel, cel_head, tags};
use crate::length::{rounds, seed};
use crate::support::*;

const CLEAR: [u8; 4] = [0; 4];

fn try_load(bytes: &[u8]) -> Result<Sheet, Error> {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    load_aseprite(file(&format!("{}.aseprite", COUNT.fetch_add(1, Ordering::Relaxed)), bytes))
}

fn load(size: [i32; 2], depth: Depth, frames: &[(i32, Vec<Chunk>)]) -> Sheet {
    try_load(&aseprite_file::file(size, depth, frames)).unwrap()
}

fn row(layer: i32, x: i32, pixels: &[[u8; 4]]) -> Chunk {
    cel(layer, [x, 0], [pixels.len() as i32, 1], pixels.as_flattened())
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// With `flags` 1 each key has a centre after its frame and its bounds, and with 2 a pivot.
fn slice(name: &str, flags: i32, keys: &[&[i32]]) -> Chunk {
    Fields::default().longs(&[keys.len() as i32, flags, 0]).text(name).longs(&keys.concat()).block(0x2022)
}

/// The first row of a frame.
fn shown(sheet: Sheet, frame: u32) -> String {
    drawn(sheet.frame(frame).size().x as u32, 1, scene! { <sprite sheet={sheet} frame={frame} /> }).concat()
}

/// Four frames of one pixel: red for 50 ms, green for 100, blue for 50 and white for 50.
fn traffic_light(more: Chunk) -> Sheet {
    let first = vec![Layer::PLAIN.chunk(), more, row(0, 0, &[RED])];
    let frame = |millis, color| (millis, vec![row(0, 0, &[color])]);
    load([1, 1], RGBA, &[(50, first), frame(100, GREEN), frame(50, BLUE), frame(50, WHITE)])
}

/// A letter for each 50 ms of an animation.
fn film(sheet: Sheet, name: &'static str, length: usize) -> String {
    let (mut game, sprite) = (Headless::new(1, 1), use_sprite());
    game.mount(
        scene! { <sprite ref={sprite} /><animation-player animations={sheet.animations(sprite)} currentAnim={name} /> },
    );
    game.step(2);
    (0..length).map(|_| (letters(&mut game).concat(), game.step(3)).0).collect()
}

/// Something of every kind of chunk that is read.
fn rich_file() -> Vec<u8> {
    let tile_pixels = zlib([CLEAR, CLEAR, RED, GREEN].as_flattened());
    let tileset = Fields::default().longs(&[1, 2, 2]).words(&[2, 1, 1]).bytes(&[0; 14]).text("tiles");
    let tileset = tileset.longs(&[tile_pixels.len() as i32]).bytes(&tile_pixels).block(0x2023);
    let masks = [0x1fff_ffff, i32::MIN, 1 << 30, 1 << 29];
    let cells = zlib([1, 1 | i32::MIN].map(i32::to_le_bytes).as_flattened());
    let tile_map = cel_head(0, [0, 0], 3).words(&[2, 1, 32]).longs(&masks).bytes(&[0; 10]).bytes(&cells).block(0x2005);
    let packed = cel_head(1, [4, 0], 2).words(&[1, 1]).bytes(&zlib(&BLUE)).block(0x2005);
    let linked = cel_head(1, [4, 0], 1).words(&[0]).block(0x2005);
    let layers = [Layer { kind: 2, ..Layer::PLAIN }, Layer::PLAIN].map(Layer::chunk);
    let rest = [tile_map, packed, tags(&[("a", [0, 1], 2, 3)]), slice("s", 3, &[&[0, 0, 0, 3, 1, 1, 0, 1, 1, 2, 1]])];
    aseprite_file::file([5, 1], RGBA, &[(10, [&[tileset], &layers[..], &rest].concat()), (10, vec![linked])])
}

#[test]
fn cels_may_be_compressed_linked_or_made_of_flipped_tiles() {
    let sheet = try_load(&rich_file()).unwrap();
    assert_eq!((sheet.frame_count(), shown(sheet, 0), shown(sheet, 1)), (2, "RGGRB".to_owned(), "....B".to_owned()));
}

#[test]
fn a_frame_is_its_visible_layers_cut_to_the_canvas() {
    let (hidden, reference) = (2, 64 | 3);
    let layers = [
        Layer::PLAIN,
        Layer { flags: hidden, ..Layer::PLAIN },
        Layer { flags: hidden, kind: 1, ..Layer::PLAIN },
        Layer { level: 1, ..Layer::PLAIN },
        Layer { flags: reference, ..Layer::PLAIN },
        Layer::PLAIN,
    ];
    let white = [1, 3, 4].map(|layer| row(layer, 0, &[WHITE; 3]));
    let chunks = [&layers.map(Layer::chunk)[..], &[row(0, -1, &[RED; 3])], &white, &[row(5, 1, &[CLEAR, BLUE, BLUE])]];
    assert_eq!(shown(load([3, 1], RGBA, &[(1, chunks.concat())]), 0), "RRB");
}

#[test]
fn a_layer_has_its_opacity_and_its_blend_mode() {
    let over_grey = |layer: Layer| {
        let chunks = vec![Layer::PLAIN.chunk(), layer.chunk(), row(0, 0, &[[100, 100, 100, 255]]), row(1, 0, &[RED])];
        let mut game = Headless::new(1, 1);
        game.mount(scene! { <sprite sheet={load([1, 1], RGBA, &[(1, chunks)])} /> });
        game.pixel(0, 0)
    };
    assert_eq!(over_grey(Layer { opacity: 51, ..Layer::PLAIN }), [131, 80, 80, 255]);
    let [multiply, screen, difference] = [1, 2, 10].map(|blend_mode| over_grey(Layer { blend_mode, ..Layer::PLAIN }));
    assert_eq!([multiply, screen, difference], [[100, 0, 0, 255], [255, 100, 100, 255], [155, 100, 100, 255]]);
}

#[test]
fn an_old_palette_of_256_colours_is_clear_only_at_its_clear_index() {
    let mut colors = [[0, 0, 255]; 256];
    (colors[0], colors[5]) = ([255, 0, 0], [0, 255, 0]);
    let palette = Fields::default().words(&[1]).bytes(&[0, 0]).bytes(colors.as_flattened()).block(0x0004);
    let with = |layer: Layer| {
        let chunks = vec![palette.clone(), layer.chunk(), cel(0, [0, 0], [3, 1], &[0, 5, 255])];
        shown(load([3, 1], Depth { bits: 8, clear_index: 5 }, &[(1, chunks)]), 0)
    };
    let background = Layer { flags: 8 | 3, ..Layer::PLAIN };
    assert_eq!([with(Layer::PLAIN), with(background)], ["R.B", "RGB"]);
}

#[test]
fn a_later_frame_may_change_one_colour_and_greys_load() {
    let palette = |first: i32, colors: &[[u8; 4]]| {
        let head = Fields::default().longs(&[3, first, first + colors.len() as i32 - 1]).bytes(&[0; 8]);
        colors.iter().fold(head, |fields, color| fields.words(&[0]).bytes(color)).block(0x2019)
    };
    let pixels = || cel(0, [0, 0], [2, 1], &[1, 2]);
    let first = vec![palette(0, &[BLACK, RED, GREEN]), Layer::PLAIN.chunk(), pixels()];
    let sheet =
        load([2, 1], Depth { bits: 8, clear_index: 0 }, &[(1, first), (1, vec![palette(2, &[BLUE]), pixels()])]);
    assert_eq!([shown(sheet, 0), shown(sheet, 1)], ["RG", "RB"]);

    let greys = vec![Layer::PLAIN.chunk(), cel(0, [0, 0], [2, 1], &[255, 255, 255, 0])];
    assert_eq!(shown(load([2, 1], Depth { bits: 16, clear_index: 0 }, &[(1, greys)]), 0), "W.");
}

#[test]
fn a_tag_plays_in_its_direction_with_the_times_of_its_frames() {
    let sheet = traffic_light(tags(&[
        ("forward", [0, 2], 0, 0),
        ("reverse", [0, 2], 1, 0),
        ("ping-pong", [1, 3], 2, 0),
        ("pong-ping", [1, 3], 3, 0),
        ("twice", [2, 3], 0, 2),
        ("there and back", [0, 2], 2, 2),
    ]));
    let films =
        ["forward", "reverse", "ping-pong", "pong-ping", "twice", "there and back"].map(|tag| film(sheet, tag, 9));
    assert_eq!(films, ["RGGBRGGBR", "BGGRBGGRB", "GGBWBGGBW", "WBGGBWBGG", "BWBWWWWWW", "RGGBGGRRR"]);
    assert_eq!(film(traffic_light(tags(&[])), "default", 7), "RGGBWRG");
}

#[test]
fn one_tag_can_be_played_once_and_follows_the_time_scale_and_a_pause() {
    let (mut game, sprite, ends) = (Headless::new(1, 1), use_sprite(), Log::default());
    let sheet = traffic_light(tags(&[("go", [0, 2], 0, 0)]));
    assert!(sheet.animation(sprite, "stop").is_none());
    let animations = [("go", sheet.animation(sprite, "go").unwrap().once())];
    game.mount(scene! {
        <sprite ref={sprite} />
        <animation-player animations={animations} currentAnim="go" onAnimationEnd={ends.note("end")} />
    });
    use_game().set_time_scale(0.5);
    game.step(16);
    use_game().pause();
    game.step(60);
    assert_eq!((letters(&mut game).concat(), ends.take()), ("G".to_owned(), vec![]));
    use_game().resume();
    game.step(60);
    assert_eq!((letters(&mut game).concat(), ends.take()), ("B".to_owned(), vec!["end".to_owned()]));
}

#[test]
fn keyframes_can_have_times_of_their_own() {
    let (mut game, shown) = (Headless::new(1, 1), use_signal(0));
    let timed = |times: [f32; 2]| {
        Animation::timed([0, 1].map(|index| (times[index], Keyframe::new(move |_| shown.set(index)))))
    };
    game.mount(scene! { <animation-player animations={[("a", timed([0.5, 0.1]).looping())]} currentAnim="a" /> });
    assert_eq!([28, 5, 6].map(|frames| (game.step(frames), shown.get()).1), [0, 1, 0]);
    let error = game.try_mount(scene! { <animation-player animations={[("a", timed([0.5, -1.0]))]} /> }).unwrap_err();
    assert_mentions(error, &["-1", "0.0001"]);
}

/// Two frames of three pixels. The slice `feet` moves, and `sword` is only in the second.
fn knight() -> Sheet {
    let feet = slice("feet", 2, &[&[0, 0, 0, 2, 1, 1, 0], &[1, 1, 0, 2, 1, 1, 0]]);
    let (sword, panel) = (slice("sword", 0, &[&[1, 2, 0, 1, 1]]), slice("panel", 1, &[&[0, 0, 0, 3, 1, 1, 0, 1, 1]]));
    let pixels = || row(0, 0, &[RED, GREEN, BLUE]);
    load([3, 1], RGBA, &[(1, vec![Layer::PLAIN.chunk(), feet, sword, panel, pixels()]), (1, vec![pixels()])])
}

#[test]
fn a_pivot_stays_at_the_node_in_each_frame_and_when_flipped() {
    let at = |frame: u32, is_flipped| {
        drawn(
            7,
            1,
            scene! { <sprite position={[3, 0]} sheet={knight()} frame={frame} pivot="feet" flipX={is_flipped} /> },
        )
    };
    assert_eq!([at(0, false), at(1, false), at(1, true)].concat(), ["..RGB..", ".RGB...", "..BGR.."]);
    assert_eq!(drawn(4, 1, scene! { <sprite sheet={knight()} pivot={[-1, 0]} /> }), [".RGB"]);
    let error = Headless::new(1, 1).try_mount(scene! { <sprite sheet={knight()} pivot="foot" /> }).unwrap_err();
    assert_mentions(error, &["pivot", "\"foot\"", "feet, sword, panel"]);
}

#[test]
fn a_hit_box_follows_the_frame_and_the_flip() {
    let (mut game, sprite) = (Headless::new(8, 8), use_sprite());
    game.mount(scene! {
        <sprite ref={sprite} scale={10} sheet={knight()} pivot="feet">
            <collider shape={move || sprite.hit_box("sword")} />
        </sprite>
    });
    let mut hits = || {
        game.step(1);
        [-5, 5].map(|x| CollisionSystem::query_point([x, 5], &QueryFilter::all()).len())
    };
    assert_eq!(hits(), [0, 0]);
    sprite.set_frame(1);
    assert_eq!(hits(), [0, 1]);
    sprite.set_flip_x(true);
    assert_eq!(hits(), [1, 0]);
    assert_eq!(game.warnings(), NO_WARNINGS);
}

#[test]
fn a_nine_slice_keeps_its_ends() {
    let sheet = knight();
    let panel = sheet.slice("panel", 1).unwrap();
    assert_eq!((panel.bounds, panel.pivot, sheet.slice("sword", 0)), (region(0, 0, 3, 1), vec2(1.5, 0.5), None));
    let stretched = scene! {
        <sprite texture={sheet.texture()} source={panel.source} nineSlice={panel.borders} displaySize={[6, 1]} />
    };
    assert_eq!(drawn(6, 1, stretched), ["RGGGGB"]);
}

#[test]
fn what_is_no_whole_file_or_asks_for_too_much_is_refused_by_name() {
    let whole = rich_file();
    for length in 0..whole.len() {
        assert_mentions(try_load(&whole[..length]).unwrap_err(), &[".aseprite"]);
    }
    assert_mentions(try_load(include_bytes!("assets/hero.png")).unwrap_err(), &["no file of Aseprite"]);
    let refusal = |size, chunk| {
        try_load(&aseprite_file::file(size, RGBA, &[(1, vec![Layer::PLAIN.chunk(), chunk])])).unwrap_err()
    };
    assert_mentions(refusal([1, 1], tags(&[("run", [0, 1], 0, 0)])), &["\"run\"", "0 to 1, of 1"]);
    assert_mentions(refusal([1, 1], cel(0, [0, 0], [65_535; 2], &[])), &["more than 67108864 pixels", "crop it"]);
    assert_mentions(refusal([65_535; 2], tags(&[])), &["pixels"]);
}

#[test]
fn no_change_to_a_byte_panics() {
    let (whole, path, mut dice) =
        (rich_file(), file("changed.aseprite", rich_file()), fastrand::Rng::with_seed(seed()));
    let (sheet, rounds, mut played) = (load_aseprite(&path).unwrap(), rounds(1500, 30_000), 0);
    for _ in 0..rounds {
        let mut bytes = whole.clone();
        for _ in 0..dice.u8(1..4) {
            // A canvas of millions of pixels is valid, and only slow.
            let index = dice.choice((0..whole.len()).filter(|index| ![9, 11].contains(index)).collect::<Vec<_>>());
            let any = dice.u8(..);
            bytes[index.unwrap()] = dice.choice([0, 1, 2, 127, 128, 255, any]).unwrap();
        }
        std::fs::write(&path, bytes).unwrap();
        sheet.texture().unload();
        if sheet.texture().load().is_ok() {
            let (mut game, sprite) = (Headless::new(8, 8), use_sprite());
            game.mount(scene! {
                <sprite ref={sprite} sheet={sheet} />
                <animation-player animations={sheet.animations(sprite)} />
            });
            _ = (sheet.slice("s", 0), sprite.hit_box("s"), game.frame());
            played += 1;
        }
    }
    assert!((rounds / 10..rounds * 9 / 10).contains(&played), "{played} played, so one outcome is missed");
}
