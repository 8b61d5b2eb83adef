//! Sound, mixed into memory. The tones were made with sox at half of full scale: `tone.wav` is
//! 0.1 s of 440 Hz at 48 kHz, `tone.mp3` 0.25 s of it at 22.05 kHz, and `tone.ogg` 0.25 s at 44.1 kHz
//! of 440 Hz on the left and 880 Hz on the right.

mod buses;
mod files;
mod mixing;
mod music;
mod playing;
mod timing;

use std::f32::consts::{SQRT_2, TAU};

use oxel::prelude::*;

use crate::support::*;

const WAV: Sound = sound!("tests/tags/assets/tone.wav");
const OGG: Sound = sound!("tests/tags/assets/tone.ogg");
const MP3: Sound = sound!("tests/tags/assets/tone.mp3");

/// The amplitude of one frequency in one channel.
fn amplitude(samples: &[[f32; 2]], channel: usize, hertz: f32) -> f32 {
    let turned =
        |(index, sample): (usize, &[f32; 2])| Vec2::from_angle(TAU * hertz * index as f32 / 48_000.0) * sample[channel];
    2.0 * samples.iter().enumerate().map(turned).sum::<Vec2>().length() / samples.len() as f32
}

/// The amplitude of a tone as loud as the left channel.
fn loudness(samples: &[[f32; 2]]) -> f32 {
    SQRT_2 * (samples.iter().map(|[left, _]| left * left).sum::<f32>() / samples.len() as f32).sqrt()
}

/// What is heard in three frames, after one in which any fade ends.
fn settled(game: &mut Headless) -> Vec<[f32; 2]> {
    game.step_and_listen(4).split_off(800)
}

fn player(game: &mut Headless, is_looping: bool) -> (AudioPlayer, Log) {
    let (player, log) = (use_audio(), Log::default());
    game.mount(scene! { <audio-player ref={player} soundId={WAV} loop={is_looping} onEnded={log.note("end")} /> });
    (player, log)
}

/// A sound that stays at one level.
fn steady(seconds: f64, level: f32) -> Sound {
    Sound::from_samples(48_000, &vec![level; (48_000.0 * seconds).round() as usize]).unwrap()
}

/// The last sample of some frames, in hundredths.
fn level_after(game: &mut Headless, frames: u32) -> [i32; 2] {
    game.step_and_listen(frames).last().unwrap().map(|sample| (100.0 * sample).round() as i32)
}

/// A mono WAV of 16 bits at 48 kHz, with the level that `wave` gives for each time in seconds.
fn wav_of(seconds: f64, wave: impl Fn(f64) -> f64) -> Vec<u8> {
    let count = (48_000.0 * seconds).round() as u32;
    let format = b"WAVEfmt \x10\0\0\0\x01\0\x01\0\x80\xbb\0\0\0\x77\x01\0\x02\0\x10\0data";
    let mut bytes = [b"RIFF".as_slice(), &(36 + 2 * count).to_le_bytes(), format, &(2 * count).to_le_bytes()].concat();
    bytes.extend((0..count).flat_map(|index| ((wave(f64::from(index) / 48_000.0) * 32_767.0) as i16).to_le_bytes()));
    bytes
}

fn sound_of(seconds: f64, wave: impl Fn(f64) -> f64) -> Sound {
    Sound::from_bytes("made.wav", &wav_of(seconds, wave)).unwrap()
}

/// A second of 75 Hz at 0.8, which moves by at most 0.008 from one sample to the next.
fn hum() -> Sound {
    sound_of(1.0, |time| 0.8 * (std::f64::consts::TAU * 75.0 * time).sin())
}

/// A second whose level is the time, so that what is heard tells its place.
fn ramp() -> Sound {
    sound_of(1.0, |time| time)
}

fn peak(samples: &[[f32; 2]]) -> f32 {
    samples.as_flattened().iter().map(|sample| sample.abs()).fold(0.0, f32::max)
}

/// The largest change from one sample to the next.
fn largest_jump(samples: &[[f32; 2]]) -> f32 {
    samples.windows(2).map(|pair| (pair[1][0] - pair[0][0]).abs()).fold(0.0, f32::max)
}

/// The left channel at the end of the next frame.
fn level(game: &mut Headless) -> f32 {
    game.step_and_listen(1).last().unwrap()[0]
}
