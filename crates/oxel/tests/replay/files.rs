use oxel::prelude::*;

use crate::length::{rounds, seed};
use crate::{record, scratch};

// Never make these files anew: they stand for the replays that people have kept.
const VERSION_1: &str = include_str!("version-1.replay");
const VERSION_2: &str = include_str!("version-2.replay");

/// A handle that every kind of input moves.
fn use_dot() -> Node {
    let dot = use_node::<Node>();
    use_update(move |_| {
        let buttons = Input::axis(Key::A, Key::Space) + Input::axis(MouseButton::Right, GamepadButton::South);
        dot.translate((buttons, Input::stick(GamepadAxis::LeftY)));
        dot.translate(Input::wheel() + Input::pointer().unwrap_or_default());
        dot.rotate((Random::fresh_seed() % 7) as f32);
    });
    dot
}

/// The game of [`VERSION_1`]. It has no physics, so that tuning that leaves its hashes alone.
fn dot() -> Result<Game, Error> {
    #[component]
    fn Dot() -> Element {
        scene! { <transform ref={use_dot()} position={[Random::index(100), 0]} /> }
    }
    create_game(scene! { <Game width={64} height={64} title="Dot" seed={Random::fresh_seed()}><Dot /></Game> })
}

/// The game of [`VERSION_2`]: the same dot as a text that shows timings, in a scene, and with no seed.
fn worded_dot() -> Result<Game, Error> {
    let dot = || {
        let words = use_signal(String::new());
        use_update(move |_| words.set(format!("Café, after {} ns", use_game().timings().update.as_nanos())));
        scene! { <text ref={use_dot()} position={[Random::index(100), 0]} text={words} /> }
    };
    create_game(scene! { <Game width={64} height={64} title="Dot\t\"2\""><Scene name="one " component={dot} /></Game> })
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    let error = Replay::from_bytes("bug.replay", bytes.as_ref()).unwrap_err();
    assert!(error.kind() == ErrorKind::File && error.to_string().contains("\"bug.replay\""), "{error}");
    error.to_string()
}

/// A file with its lines changed, and a head that fits them.
fn rewritten(file: &str, change: impl Fn(&str) -> String) -> String {
    let lines = change(&file.lines().skip(2).flat_map(|line| [line, "\n"]).collect::<String>());
    let (version, crc) = (file.lines().next().unwrap(), crc32fast::hash(lines.as_bytes()));
    format!("{version}\nlines {:010} crc {crc:08x}\n{lines}", lines.lines().count())
}

/// A file as it is, as people save and paste it, and as a kill leaves it.
fn variants(file: &str) -> impl Iterator<Item = Replay> {
    let joined = |gap| file.lines().collect::<Vec<_>>().join(gap);
    let windows = format!("\u{feff}{}\r\n", joined("\r\n"));
    let utf_16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let (pasted, killed) = (format!("\n    {}\n\n", joined(" \n    ")), format!("{file}key A down\nfra"));
    let texts = [file.to_owned(), windows, joined("\n"), joined("\r"), pasted, killed];
    texts.map(String::into_bytes).into_iter().chain([utf_16]).map(|file| Replay::from_bytes("variant", &file).unwrap())
}

#[test]
fn version_1_plays_however_it_was_saved() {
    for replay in variants(VERSION_1) {
        assert_eq!((replay.frames(), replay.title(), replay.engine_version()), (6, "Dot", "0.1.0"));
        replay.verify(dot).unwrap();
    }
}

#[test]
fn version_2_plays_however_it_was_saved() {
    for replay in variants(VERSION_2) {
        assert_eq!((replay.frames(), replay.title(), replay.scene()), (6, "Dot\t\"2\"", Some("one ")));
        replay.verify(worded_dot).unwrap();
    }
}

#[test]
fn each_version_is_checked_by_its_own_hash() {
    Replay::from_bytes("1", VERSION_1.as_bytes()).unwrap().verify(worded_dot).unwrap();
    let slower = rewritten(VERSION_2, |lines| lines.replace("timings ", "timings 1"));
    let error = Replay::from_bytes("2", slower.as_bytes()).unwrap().verify(worded_dot).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::ReplayDiffers);
}

#[test]
fn version_1_is_recorded_again_as_version_2() {
    let old = Replay::from_bytes("1", VERSION_1.as_bytes()).unwrap();
    let hash = old.verify(dot).unwrap().state_hash();
    assert_eq!(record(old.start(dot), "anew.replay", |game| game.step(6)).verify(dot).unwrap().state_hash(), hash);
}

#[test]
fn a_file_cut_short_anywhere_is_refused() {
    for length in 0..VERSION_1.trim_end().len() {
        assert!(refusal(&VERSION_1[..length]).contains("cut short"), "at {length}");
    }
}

#[test]
fn a_change_of_any_bit_is_refused_or_changes_nothing() {
    for bit in 0..8 * VERSION_1.len() {
        let mut file = VERSION_1.as_bytes().to_vec();
        file[bit / 8] ^= 1 << (bit % 8);
        // Only the head and the end of a line have other spellings, such as capitals in the checksum.
        if let Ok(replay) = Replay::from_bytes("changed", &file) {
            assert!(
                bit / 8 < VERSION_1.find("note").unwrap() || char::from(file[bit / 8]).is_whitespace(),
                "bit {bit}"
            );
            assert_eq!(replay.frames(), 6);
            replay.verify(dot).unwrap();
        }
    }
    assert!(refusal(VERSION_1.replace("Space", "Enter")).contains("changed or damaged"));
}

/// The checksum fits, so the changes reach the parser and the game.
#[test]
fn no_change_to_its_lines_panics() {
    let words = ["0", "-1", "7", "4294967295", "18446744073709551616", "3e38", "1e-45", "NaN", "-inf", "", "é", "up"];
    let (mut dice, mut outcomes) = (fastrand::Rng::with_seed(seed()), [0; 3]);
    for _ in 0..rounds(3000, 300_000) {
        let (sample, game): (_, fn() -> _) = if dice.bool() { (VERSION_1, dot) } else { (VERSION_2, worded_dot) };
        let mut lines: Vec<Vec<&str>> = sample.lines().skip(2).map(|line| line.split(' ').collect()).collect();
        for _ in 0..dice.u8(1..4) {
            let (index, other) = (dice.usize(..lines.len()), dice.usize(..lines.len()));
            let word = dice.usize(..lines[index].len());
            match dice.u8(..6) {
                0 => lines.swap(index, other),
                1 => _ = lines.remove(index),
                2 => lines.insert(index, lines[other].clone()),
                _ => lines[index][word] = dice.choice(words).unwrap(),
            }
        }
        let file = rewritten(sample, |_| lines.iter().map(|words| words.join(" ").trim().to_owned() + "\n").collect());
        let outcome = Replay::from_bytes("changed", file.as_bytes()).and_then(|replay| {
            let mut game = replay.start(game)?.headless();
            for _ in 0..=replay.frames() {
                game.step(1);
                let (pointer, stick) = (Input::pointer().unwrap_or_default(), Input::stick(GamepadAxis::LeftY));
                assert!(pointer.is_finite() && Input::wheel().is_finite() && stick.abs() <= 1.0, "{file}");
            }
            game.finish()
        });
        match outcome.map_err(|error| error.kind()) {
            Ok(()) => outcomes[0] += 1,
            Err(ErrorKind::File) => outcomes[1] += 1,
            Err(ErrorKind::ReplayDiffers) => outcomes[2] += 1,
            Err(other) => panic!("{other:?} from {file}"),
        }
    }
    assert!(outcomes.iter().all(|&count| count > 100), "the changes miss an outcome: {outcomes:?}");
}

#[test]
fn a_title_and_a_scene_name_come_back_as_they_were_and_start_the_game() {
    for name in ["", " ", "level 1 ", "A\tB\nC\r", "Café \n", "\"", "\\u{41}\\", "\u{a0}\u{2028}\u{85}\0", "ゲーム"]
    {
        let game = |start: &str| {
            create_game(scene! {
                <Game width={8} height={8} title={name} defaultScene={start}>
                    <Scene name={name} component={|| scene! { <group /> }} />
                </Game>
            })
        };
        let path = scratch("title.replay");
        game(name).unwrap().record(&path).unwrap().headless().step(1);
        for replay in variants(&std::fs::read_to_string(path).unwrap()) {
            assert_eq!((replay.title(), replay.scene()), (name, Some(name)));
            replay.verify(|| game(replay.scene().unwrap())).unwrap();
        }
    }
}

#[test]
fn a_foreign_file_is_refused() {
    assert!(refusal(include_bytes!("../tags/assets/hero.png")).contains("it is no replay"));
    assert!(Replay::load(scratch("missing.replay")).unwrap_err().to_string().contains("check the path"));
}

#[test]
fn what_a_later_version_adds_is_skipped_or_refused_by_name() {
    assert!(refusal(VERSION_1.replace("oxel-replay 1", "oxel-replay 3")).contains("its format is version 3"));
    assert!(
        refusal(rewritten(VERSION_1, |lines| lines.replace("key Space up", "pedal 3 up"))).contains("\"pedal 3 up\"")
    );
    assert!(
        refusal(rewritten(VERSION_1, |lines| lines.replace("frame 6", "frame 4000000000")))
            .contains("frame 4000000000")
    );
    let noted = rewritten(VERSION_1, |lines| format!("note weather fine\n{lines}"));
    Replay::from_bytes("noted", noted.as_bytes()).unwrap().verify(dot).unwrap();
}

#[test]
fn a_difference_says_that_an_earlier_oxel_recorded_it() {
    let difference = |file, engine: &str, game: fn() -> Result<Game, Error>| {
        let changed = rewritten(file, |lines| lines.replace("0.1.0", engine).replace("wheel 0 -1", "wheel 0 -2"));
        Replay::from_bytes("old", changed.as_bytes()).unwrap().verify(game).unwrap_err().to_string()
    };
    let (earlier, own) = ("recorded with an earlier Oxel", env!("CARGO_PKG_VERSION"));
    for (error, parts) in [
        (difference(VERSION_1, own, dot), ["frame 4 of 6", earlier]),
        (difference(VERSION_1, "0.0.9", dot), ["frame 4 of 6: Oxel 0.0.9 recorded it", earlier]),
        (difference(VERSION_2, "0.0.10", worded_dot), ["Oxel 0.0.10 recorded it", earlier]),
        (difference(VERSION_2, "99.0.0", worded_dot), ["Oxel 99.0.0 recorded it", "another Oxel"]),
        (difference(VERSION_2, own, worded_dot), ["frame 4 of 6", "the game has changed"]),
    ] {
        assert!(parts.iter().all(|part| error.contains(part)), "{error}");
    }
}
