//! Files that are cut short or changed. Maps, sheets and replays are in their own tests.

use std::io::Cursor;
use std::ops::Range;
use std::path::Path;

use fastrand::Rng;

use super::*;

/// Changes a few bytes, each in one of `parts`.
fn mutated(whole: &[u8], parts: &[Range<usize>], dice: &mut Rng) -> Vec<u8> {
    let mut bytes = whole.to_vec();
    for _ in 0..dice.u8(1..5) {
        let part = dice.choice(parts).unwrap().clone();
        let (at, length) = (dice.usize(part), dice.usize(1..5));
        match dice.u8(..4) {
            0 => bytes[at] ^= 1 << dice.u8(..8),
            1 => bytes[at] = dice.u8(..),
            _ => {
                let extreme = dice.choice([0, 1, 0x7f, 0x80, 0xff]).unwrap();
                bytes[at..(at + length).min(whole.len())].fill(extreme);
            }
        }
    }
    bytes
}

/// Has `load` take cut and changed copies of a file. Each gives an error that names it, or plays.
fn damage(
    name: &str,
    whole: &[u8],
    parts: &[Range<usize>],
    mend: fn(&mut [u8]),
    load: impl Fn(&str, &[u8]) -> Result<(), Error>,
) {
    load(name, whole).unwrap();
    let (mut dice, mut outcomes) = (Rng::with_seed(seed()), [0; 2]);
    for round in 0..rounds(300, 10_000) {
        let mut bytes = mutated(whole, parts, &mut dice);
        if round % 4 == 0 {
            bytes = whole[..if round % 8 == 0 { dice.usize(..whole.len()) } else { round / 8 % whole.len() }].to_vec();
        }
        mend(&mut bytes);
        let outcome = load(name, &bytes);
        if let Err(error) = &outcome {
            assert!(error.kind() == ErrorKind::File && error.to_string().contains(name), "{error}");
        }
        outcomes[usize::from(outcome.is_ok())] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 10), "{name}: {outcomes:?} were refused and played");
}

fn head_and_all(bytes: &[u8]) -> [Range<usize>; 2] {
    [0..64, 0..bytes.len()]
}

/// Sets the checksum of each chunk right, or no change would reach the decoder.
fn mend_png(bytes: &mut [u8]) {
    let mut rest = bytes.get_mut(8..).unwrap_or_default();
    while let Some(&length) = rest.first_chunk()
        && let Some((chunk, after)) = rest.split_at_mut_checked(u32::from_be_bytes(length) as usize + 12)
    {
        let (content, sum) = chunk.split_last_chunk_mut().unwrap();
        *sum = crc32fast::hash(&content[4..]).to_be_bytes();
        rest = after;
    }
}

#[test]
fn images() {
    let picture = image::RgbImage::from_fn(19, 11, |x, y| image::Rgb([x as u8 * 13, y as u8 * 23, (x * y) as u8]));
    for name in ["a.png", "a.jpg", "a.gif"] {
        let mut bytes = Vec::new();
        picture.write_to(&mut Cursor::new(&mut bytes), image::ImageFormat::from_path(name).unwrap()).unwrap();
        damage(name, &bytes, &head_and_all(&bytes), if name == "a.png" { mend_png } else { |_| {} }, |name, bytes| {
            let (texture, mut game) = (Texture::from_bytes(name, bytes)?, game());
            game.mount(scene! { <sprite texture={texture} rotation={20} /> });
            game.frame();
            texture.unload();
            Ok(())
        });
    }
}

#[test]
fn a_damaged_save_is_never_lost() {
    type Slot = (String, Vec2, Action, Vec<u8>);
    let slot = || -> Slot {
        ("Zoë".to_owned() + &" the Bold".repeat(40), Vec2::ONE, Action::new().key(Key::A), vec![1, 22, 133])
    };
    let game_in = |folder: &Path| {
        create_game(scene! { <Game width={8} height={8} saveName="test" /> }).unwrap().save_dir(folder).headless()
    };
    let folder = tempfile::tempdir().unwrap();
    let game = game_in(folder.path());
    Saves::write("slot", &slot()).and(game.finish()).unwrap();
    let whole = std::fs::read(folder.path().join("slot.save")).unwrap();

    damage("slot", &whole, &head_and_all(&whole), make_digits, |_, bytes| {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("slot.save"), bytes).unwrap();
        let game = game_in(folder.path());
        let outcome = Saves::read::<Slot>("slot").map(drop);
        use_saved("slot", slot).update(|slot| slot.1 = Vec2::ZERO);
        game.finish().unwrap();
        let mut files =
            std::fs::read_dir(folder.path()).unwrap().map(|file| std::fs::read(file.unwrap().path()).unwrap());
        assert!(outcome.is_ok() || bytes.is_empty() || files.any(|file| file == bytes), "{bytes:?} is lost");
        outcome
    });
}

/// Keeps a file text, or hardly any change would get past its first check.
fn make_digits(bytes: &mut [u8]) {
    bytes
        .iter_mut()
        .filter(|byte| [0, 1, 0x7f, 0x80, 0xff].contains(*byte))
        .for_each(|byte| *byte = b" 19"[usize::from(*byte) % 3]);
}

#[cfg(feature = "translation")]
#[test]
fn strings() {
    let whole = include_bytes!("../menus/strings/en.ftl");
    damage("mod.ftl", whole, &head_and_all(whole), make_digits, |name, bytes| {
        let strings = translations! { "pl" => "tests/menus/strings/pl.ftl" }.with("en", name, bytes);
        let mut game = create_game(scene! { <Game width={64} height={48} translations={strings} /> })?.headless();
        use_language().set("en".to_owned());
        game.mount(scene! { <text>{tr!("coins", count = 1)} {tr!("greeting", name = "a")} {tr!("play.hint")}</text> });
        game.frame();
        Ok(())
    });
}

#[cfg(feature = "audio")]
#[test]
fn sounds() {
    for name in ["tone.wav", "tone.ogg", "tone.mp3"] {
        let bytes = std::fs::read(format!("tests/tags/assets/{name}")).unwrap();
        damage(
            name,
            &bytes,
            &head_and_all(&bytes),
            if name == "tone.ogg" { mend_ogg } else { |_| {} },
            |name, bytes| {
                let (sound, mut game) = (Sound::from_bytes(name, bytes)?, game());
                game.mount(scene! { <audio-player sound={sound} autoPlay looping /> });
                assert!(game.step_and_listen(2).as_flattened().iter().all(|sample| sample.is_finite()));
                sound.unload();
                Ok(())
            },
        );
    }
}

/// Sets the checksum of each page right.
#[cfg(feature = "audio")]
fn mend_ogg(mut rest: &mut [u8]) {
    while let Some(lengths) = rest.get(26).and_then(|&count| rest.get(27..27 + usize::from(count)))
        && let length = 27 + lengths.len() + lengths.iter().map(|&length| usize::from(length)).sum::<usize>()
        && let Some((page, after)) = rest.split_at_mut_checked(length)
    {
        page[22..26].fill(0);
        let shift = |sum: u32, _| (sum << 1) ^ ((sum >> 31) * 0x04c1_1db7);
        let sum = page.iter().fold(0, |sum, &byte| (0..8).fold(sum ^ (u32::from(byte) << 24), shift));
        page[22..26].copy_from_slice(&sum.to_le_bytes());
        rest = after;
    }
}

#[test]
fn a_font_with_a_damaged_shaping_table_or_without_its_end_is_refused() {
    let mut bytes = dejavu::sans_mono::regular().to_vec();
    let cut = Font::from_bytes("a.ttf", &bytes[..bytes.len() - 100]).unwrap_err();
    assert!(cut.to_string().contains("not a whole"), "{cut}");
    let entry = bytes.windows(4).position(|name| name == b"GSUB").unwrap();
    let start = u32::from_be_bytes(*bytes[entry + 8..].first_chunk().unwrap());
    bytes[start as usize + 9] ^= 0x40;
    let changed = Font::from_bytes("a.ttf", &bytes).unwrap_err();
    assert!(changed.to_string().contains("its GSUB table is damaged"), "{changed}");
}

#[test]
fn fonts() {
    let whole = dejavu::sans_mono::regular();
    let number = |at: usize| u32::from_be_bytes(*whole[at..].first_chunk().unwrap()) as usize;
    // Nearly all of a font is glyphs that are not drawn, so the changes go to the start of each table.
    let entries = (0..usize::from(whole[5])).map(|index| 12 + 16 * index);
    let starts = |entry| [64, 8000].map(|most| number(entry + 8)..number(entry + 8) + number(entry + 12).min(most));
    let parts: Vec<_> =
        entries.flat_map(|entry| starts(entry).into_iter().chain(std::iter::once(entry..entry + 16))).collect();
    damage(
        "a.ttf",
        whole,
        &parts,
        |_| {},
        |name, bytes| {
            let (font, mut game) = (Font::from_bytes(name, bytes)?, game());
            let words = "!#$%&08@ABQ fig é\u{301}\u{10ffff}";
            game.mount(scene! {
                <text font={font} text={words} maxWidth={60} />
                <text font={font} text={words} fontSize={200} rotation={9} />
            });
            game.frame();
            font.unload();
            Ok(())
        },
    );
}
