//! Sound files as editors and encoders write them.
//!
//! `vbr-no-xing.mp3` is half a second of noise and then a tone, 3 s in all, at a variable rate and
//! with no header that gives its length. `gapless.mp3` is 0.25 s of 440 Hz under LAME's header,
//! `ima-adpcm.wav` the same at 8 kHz, and `low-rate.ogg` 0.25 s of 660 Hz, mono at 22.05 kHz.

use super::*;

const GAPLESS: &[u8] = include_bytes!("../assets/gapless.mp3");
const STEREO_OGG: &[u8] = include_bytes!("../assets/tone.ogg");

/// All that a file plays.
#[track_caller]
fn played(bytes: &[u8]) -> Vec<[f32; 2]> {
    let sound = Sound::from_bytes("sound", bytes).unwrap();
    let mut game = Headless::new(8, 8);
    game.mount(scene! { <audio-player sound={sound} autoPlay /> });
    let mut heard = game.step_and_listen((sound.duration() * 60.0).ceil() as u32);
    heard.truncate((sound.duration() * 48_000.0).round() as usize);
    heard
}

fn seconds(samples: &[[f32; 2]]) -> f32 {
    samples.len() as f32 / 48_000.0
}

#[track_caller]
fn refusal(bytes: &[u8]) -> Error {
    Sound::from_bytes("sound", bytes).unwrap_err()
}

#[test]
fn wav_ogg_and_mp3_play_at_their_own_pitch_in_their_own_channels() {
    for (sound, right) in [(WAV, 440.0), (OGG, 880.0), (MP3, 440.0)] {
        let mut game = Headless::new(8, 8);
        game.mount(scene! { <audio sound={sound} autoPlay loop /> });
        // An MP3 starts with its encoder's silence.
        game.step_and_listen(5);
        let heard = game.step_and_listen(6);
        assert_eq!(heard.len(), 4800);
        assert_near(amplitude(&heard, 0, 440.0), 0.5, 0.04);
        assert_near(amplitude(&heard, 1, right), 0.5, 0.04);
        assert_near(amplitude(&heard, 0, 880.0), 0.0, 0.01);
    }
}

#[test]
fn a_sound_knows_its_length() {
    assert_near(WAV.duration(), 0.1, 1e-6);
    assert_near(OGG.duration(), 0.25, 0.005);
    assert!((0.25..0.35).contains(&MP3.duration()));
}

#[test]
fn a_sound_file_loads_and_a_broken_one_is_named() {
    let wav = include_bytes!("../assets/tone.wav");
    assert_near(load_sound(file("whole.wav", wav)).unwrap().duration(), 0.1, 1e-6);
    let broken: [(_, &[u8]); 4] = [
        ("header.wav", &wav[..30]),
        ("header.ogg", &include_bytes!("../assets/tone.ogg")[..200]),
        ("words.mp3", b"not a sound at all"),
        ("empty.wav", b""),
    ];
    for (name, bytes) in broken {
        assert_mentions(load_sound(file(name, bytes)).unwrap_err(), &["sound", name, "WAV, OGG"]);
    }
}

#[test]
fn a_variable_rate_mp3_without_a_xing_header_plays_to_its_end() {
    let heard = played(include_bytes!("../assets/vbr-no-xing.mp3"));
    // That is what mpg123 gives.
    assert_near(seconds(&heard), 3.03, 0.005);
    assert!(loudness(&heard[139_200..144_000]) > 0.1);
}

#[test]
fn an_mp3_that_states_its_padding_has_none() {
    let heard = played(GAPLESS);
    assert_eq!(heard.len(), 12_000);
    assert_near(amplitude(&heard, 0, 440.0), 0.48, 0.02);
}

#[test]
fn mp3s_that_were_joined_play_past_the_length_that_the_first_states() {
    let heard = played(&GAPLESS.repeat(5));
    assert!((1.25..1.45).contains(&seconds(&heard)), "it lasts {} s", seconds(&heard));
    assert_near(amplitude(&heard[heard.len() - 9600..][..4800], 0, 440.0), 0.48, 0.02);
}

#[test]
fn cover_art_changes_nothing_in_an_mp3() {
    // The worst picture is one whose bytes could pass for sound.
    let art = GAPLESS.repeat(1200);
    let length = art.len() as u32;
    let id3 = [b"ID3\x03\0\0".as_slice(), &[21, 14, 7, 0].map(|shift| (length >> shift) as u8 & 0x7f), &art].concat();
    let ape = [&art, b"APETAGEX\xd0\x07\0\0".as_slice(), &(length + 32).to_le_bytes(), &[0; 16]].concat();
    let id3v1 = [b"TAG".as_slice(), &[b' '; 125]].concat();

    let plain = played(GAPLESS);
    assert!(played(&[&id3, GAPLESS].concat()) == plain);
    assert!(played(&[&id3, &id3, GAPLESS, &ape, &id3v1].concat()) == plain);
}

#[test]
fn a_chained_ogg_plays_every_link_at_its_own_pitch() {
    let slow = include_bytes!("../assets/low-rate.ogg").as_slice();
    for links in [[(STEREO_OGG, 880.0), (slow, 660.0)], [(slow, 660.0), (STEREO_OGG, 880.0)]] {
        let heard = played(&[links[0].0, links[1].0].concat());
        assert_near(seconds(&heard), 0.5, 0.001);
        for (part, (_, hertz)) in heard.chunks(12_000).zip(links) {
            assert_near(amplitude(part, 1, hertz), 0.5, 0.04);
        }
    }
    assert_near(seconds(&played(&STEREO_OGG.repeat(3))), 0.75, 0.001);
}

#[test]
fn an_ima_adpcm_wav_plays() {
    let heard = played(include_bytes!("../assets/ima-adpcm.wav"));
    // Its last block is padded, and SoX gives 0.2525 s.
    assert_near(seconds(&heard), 0.2525, 0.003);
    assert_near(amplitude(&heard, 0, 440.0), 0.5, 0.04);
}

#[test]
fn a_wav_with_loose_lengths_plays_whole() {
    let whole = wav_of(0.1, |time| time);
    let (riff, data) = (whole.len() as u32 - 8, whole.len() as u32 - 44);
    let lengths = [
        ("a RIFF length that is 8 short", riff - 8, data),
        ("a RIFF length that is 8 long", riff + 8, data),
        ("the header counted as samples", riff, data + 44),
        ("SoX's pipe", 0x7fff_f024, 0x7fff_f000),
        ("FFmpeg's pipe", u32::MAX, u32::MAX),
        ("a recorder that was killed", 36, 0),
    ];
    for (name, riff, data) in lengths {
        let mut bytes = whole.clone();
        bytes[4..8].copy_from_slice(&riff.to_le_bytes());
        bytes[40..44].copy_from_slice(&data.to_le_bytes());
        assert!(played(&bytes) == played(&whole), "{name}");
    }
}

#[test]
fn the_other_chunks_of_a_wav_are_not_played() {
    let plain = wav_of(0.1, |time| time);
    let notes = b"LIST\x05\0\0\0notes\0";
    assert!(played(&[&plain[..36], notes, &plain[36..], notes].concat()) == played(&plain));
}

#[test]
fn a_wav_or_an_ogg_that_is_cut_short_is_damaged() {
    assert_mentions(refusal(&wav_of(0.1, |_| 0.5)[..5000]), &["damaged", "its end is missing"]);
    assert_mentions(refusal(&STEREO_OGG[..STEREO_OGG.len() - 100]), &["damaged"]);
}

#[test]
fn a_format_that_is_not_supported_is_named() {
    assert_mentions(refusal(include_bytes!("../assets/opus.ogg")), &["Opus", "WAV, OGG Vorbis or MP3"]);
    assert_mentions(refusal(b"fLaC\0\0\0\x22"), &["FLAC"]);
    assert_mentions(refusal(b"\0\0\0\x1cftypM4A "), &["M4A"]);
    assert_mentions(refusal(&[[0xff, 0xfd, 0x14, 0xc0].as_slice(), &[0; 92]].concat().repeat(9)), &["MP2"]);

    let mut surround = wav_of(0.1, |_| 0.5);
    surround[22] = 6;
    surround[32] = 12;
    assert_mentions(refusal(&surround), &["6 channels", "one or two"]);
}
