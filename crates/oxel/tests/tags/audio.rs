//! Sound, mixed into memory. The tones were made with sox at half of full scale: `tone.wav` is
//! 0.1 s of 440 Hz at 48 kHz, `tone.mp3` 0.25 s of it at 22.05 kHz, and `tone.ogg` 0.25 s at 44.1 kHz
//! of 440 Hz on the left and 880 Hz on the right.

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
fn it_is_silent_until_played_and_ends_once() {
    let mut game = Headless::new(8, 8);
    let (player, log) = player(&mut game, false);
    assert_eq!((loudness(&game.step_and_listen(5)), player.is_playing()), (0.0, false));

    player.play();
    assert_near(loudness(&game.step_and_listen(5)), 0.5, 0.01);
    assert!(log.is_empty() && player.is_playing());
    assert_near(loudness(&game.step_and_listen(1)), 0.5, 0.01);
    assert_eq!((loudness(&settled(&mut game)), player.is_playing()), (0.0, false));
    assert_eq!(log.take(), ["end"]);
}

#[test]
fn it_ends_in_the_same_frame_when_nothing_listens() {
    let mut game = Headless::new(8, 8);
    let (player, log) = player(&mut game, false);
    player.play();
    game.step(5);
    assert!(log.is_empty());
    game.step(1);
    assert_eq!(log.take(), ["end"]);
}

#[test]
fn a_loop_has_no_gap_and_ends_once_it_is_let_go() {
    let mut game = Headless::new(8, 8);
    let (player, log) = player(&mut game, true);
    player.play();
    assert_near(amplitude(&game.step_and_listen(33), 0, 440.0), 0.5, 0.005);
    assert!(log.is_empty());

    player.set_looping(false);
    assert_near(loudness(&game.step_and_listen(3)), 0.5, 0.01);
    assert_eq!((loudness(&settled(&mut game)), log.take()), (0.0, vec!["end".to_owned()]));
}

#[test]
fn volume_and_rate_change_while_it_plays() {
    let mut game = Headless::new(8, 8);
    let (player, _) = player(&mut game, true);
    player.set_volume(0.5);
    player.play();
    assert_near(amplitude(&settled(&mut game), 0, 440.0), 0.25, 0.01);
    player.set_playback_rate(2);
    assert_near(amplitude(&settled(&mut game), 0, 880.0), 0.25, 0.01);
    player.set_volume(0);
    assert_eq!(loudness(&settled(&mut game)), 0.0);
    player.set_volume(1);
    assert_near(loudness(&settled(&mut game)), 0.5, 0.01);
}

#[test]
fn pause_goes_on_from_its_place_and_stop_from_the_start() {
    let mut game = Headless::new(8, 8);
    let (player, _) = player(&mut game, false);
    let mut frames_heard = |start: &dyn Fn()| {
        player.play();
        game.step_and_listen(2);
        player.pause();
        assert_eq!(loudness(&settled(&mut game)), 0.0);
        start();
        game.step_and_listen(9).chunks(800).filter(|frame| loudness(frame) > 0.25).count()
    };
    assert_eq!(frames_heard(&|| player.play()), 4);
    assert_eq!(frames_heard(&|| (player.stop(), player.play()).1), 6);
    assert_eq!(frames_heard(&|| player.play_from(0.05)), 3);
    assert_eq!(frames_heard(&|| player.play_from(99)), 0);
}

#[test]
fn players_mix_and_only_those_that_run_in_a_pause_go_on() {
    let mut game = Headless::new(8, 8);
    game.mount(scene! {
        <audio sound={WAV} volume={0.5} autoPlay loop />
        <audio sound={WAV} volume={0.5} autoPlay loop playbackRate={3} gameMode={GameMode::Always} />
    });
    for (is_paused, low) in [(false, 0.25), (true, 0.0), (false, 0.25)] {
        use_game().set_paused(is_paused);
        let heard = settled(&mut game);
        assert_near(amplitude(&heard, 0, 440.0), low, 0.01);
        assert_near(amplitude(&heard, 0, 1320.0), 0.25, 0.01);
    }
}

#[test]
fn a_sound_ends_with_its_node_unless_it_persists() {
    for (persists, frames_before, expected) in [(false, 1, 0.0), (true, 1, 0.5), (true, 0, 0.5)] {
        let mut game = Headless::new(8, 8);
        let (player, _) = player(&mut game, true);
        game.step_and_listen(1);
        player.set_persist_until_end(persists);
        player.play();
        game.step_and_listen(frames_before);
        player.destroy();
        assert_near(loudness(&settled(&mut game)), expected, 0.01);
        game.step_and_listen(2);
        assert_eq!(loudness(&settled(&mut game)), 0.0);
    }
}

#[test]
fn playing_again_in_every_frame_uses_up_no_voices() {
    let mut game = Headless::new(8, 8);
    let (player, _) = player(&mut game, false);
    for _ in 0..300 {
        player.play();
        game.step_and_listen(1);
    }
    player.play();
    assert_near(loudness(&settled(&mut game)), 0.5, 0.01);
}

#[test]
fn another_sound_stops_the_player() {
    let mut game = Headless::new(8, 8);
    let (player, _) = player(&mut game, true);
    player.play();
    game.step_and_listen(1);
    player.set_sound(OGG);
    assert_eq!((loudness(&settled(&mut game)), player.is_playing()), (0.0, false));
}

#[test]
fn a_sound_file_loads_and_a_broken_one_is_named() {
    let wav = include_bytes!("assets/tone.wav");
    assert_near(load_sound(file("whole.wav", wav)).unwrap().duration(), 0.1, 1e-6);
    let broken: [(_, &[u8]); 4] = [
        ("header.wav", &wav[..30]),
        ("header.ogg", &include_bytes!("assets/tone.ogg")[..200]),
        ("words.mp3", b"not a sound at all"),
        ("empty.wav", b""),
    ];
    for (name, bytes) in broken {
        assert_mentions(load_sound(file(name, bytes)).unwrap_err(), &["sound", name, "WAV, OGG"]);
    }
}
