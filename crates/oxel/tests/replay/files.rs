use oxel::prelude::*;

use crate::length::{rounds, seed};
use crate::scratch;

/// Never make this file anew: it stands for the replays that people have kept.
const VERSION_1: &str = include_str!("version-1.replay");

/// The game of [`VERSION_1`]. It has no physics, so that tuning that leaves its hashes alone.
fn dot() -> Result<Game, Error> {
    #[component]
    fn Dot() -> Element {
        let dot = use_transform();
        use_update(move |_| {
            let buttons = Input::axis(Key::A, Key::Space) + Input::axis(MouseButton::Right, GamepadButton::South);
            dot.translate((buttons, Input::stick(GamepadAxis::LeftY)));
            dot.translate(Input::wheel() + Input::pointer().unwrap_or_default());
            dot.rotate((Random::fresh_seed() % 7) as f32);
        });
        scene! { <transform ref={dot} position={[Random::index(100), 0]} /> }
    }
    create_game(scene! { <Game width={64} height={64} title="Dot" seed={Random::fresh_seed()}><Dot /></Game> })
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    let error = Replay::from_bytes("bug.replay", bytes.as_ref()).unwrap_err();
    assert!(error.kind() == ErrorKind::File && error.to_string().contains("\"bug.replay\""), "{error}");
    error.to_string()
}

/// The file with its lines changed, and a head that fits them.
fn rewritten(change: impl Fn(&str) -> String) -> String {
    let lines = change(&VERSION_1.lines().skip(2).flat_map(|line| [line, "\n"]).collect::<String>());
    format!("oxel-replay 1\nlines {:010} crc {:08x}\n{lines}", lines.lines().count(), crc32fast::hash(lines.as_bytes()))
}

#[test]
fn version_1_plays_also_as_people_save_and_paste_it_and_as_a_kill_leaves_it() {
    let joined = |gap| VERSION_1.lines().collect::<Vec<_>>().join(gap);
    let windows = format!("\u{feff}{}\r\n", joined("\r\n"));
    let utf_16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let (pasted, killed) = (format!("\n    {}\n\n", joined(" \n    ")), format!("{VERSION_1}key A down\nfra"));
    let texts = [VERSION_1.to_owned(), windows, joined("\n"), joined("\r"), pasted, killed];
    for file in texts.map(String::into_bytes).into_iter().chain([utf_16]) {
        let replay = Replay::from_bytes("version 1", &file).unwrap();
        assert_eq!((replay.frames(), replay.title(), replay.engine_version()), (6, "Dot", "0.1.0"));
        replay.verify(dot).unwrap();
    }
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
        let mut lines: Vec<Vec<&str>> = VERSION_1.lines().skip(2).map(|line| line.split(' ').collect()).collect();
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
        let file = rewritten(|_| lines.iter().map(|words| words.join(" ").trim().to_owned() + "\n").collect());
        let outcome = Replay::from_bytes("changed", file.as_bytes()).and_then(|replay| {
            let mut game = replay.start(dot)?.headless();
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
fn a_title_survives_an_editor_that_strips_the_ends_of_lines() {
    for (title, kept) in [("", ""), ("Café \n", "Café")] {
        let game = || create_game(scene! { <Game width={8} height={8} title={title} /> });
        game().unwrap().record(scratch("title.replay")).unwrap().headless().step(1);
        let file = std::fs::read_to_string(scratch("title.replay")).unwrap();
        assert!(file.lines().all(|line| line == line.trim()), "{file}");
        assert_eq!(Replay::from_bytes("title", file.as_bytes()).unwrap().title(), kept);
    }
}

#[test]
fn a_foreign_file_is_refused() {
    assert!(refusal(include_bytes!("../tags/assets/hero.png")).contains("it is no replay"));
    assert!(Replay::load(scratch("missing.replay")).unwrap_err().to_string().contains("check the path"));
}

#[test]
fn what_a_later_version_adds_is_skipped_or_refused_by_name() {
    assert!(refusal(VERSION_1.replace("oxel-replay 1", "oxel-replay 2")).contains("its format is version 2"));
    assert!(refusal(rewritten(|lines| lines.replace("key Space up", "pedal 3 up"))).contains("\"pedal 3 up\""));
    assert!(refusal(rewritten(|lines| lines.replace("frame 6", "frame 4000000000"))).contains("frame 4000000000"));
    let noted = rewritten(|lines| format!("note weather fine\n{lines}"));
    Replay::from_bytes("noted", noted.as_bytes()).unwrap().verify(dot).unwrap();
}

#[test]
fn a_difference_names_the_version_that_recorded_it() {
    let old = rewritten(|lines| lines.replace("engine 0.1.0", "engine 0.0.9").replace("wheel 0 -1", "wheel 0 -2"));
    let error = Replay::from_bytes("old", old.as_bytes()).unwrap().verify(dot).unwrap_err().to_string();
    assert!(error.contains("frame 4 of 6: Oxel 0.0.9 recorded it"), "{error}");
}
