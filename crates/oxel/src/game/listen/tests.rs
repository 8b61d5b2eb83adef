//! A stall, in which the device plays on and no frame runs. `Headless` has no way to make one.

use crate::prelude::*;
use crate::systems::audio::output::AudioOutput;
use crate::world::runtime::with_resource;

/// A second whose level is the time, so that what is heard tells its place.
fn ramp() -> Sound {
    let header =
        b"RIFF\x24\x77\x01\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x80\xbb\0\0\0\x77\x01\0\x02\0\x10\0data\0\x77\x01\0";
    let samples = (0..48_000).flat_map(|index| ((index * 32_767 / 48_000) as i16).to_le_bytes());
    Sound::from_bytes("ramp", &header.iter().copied().chain(samples).collect::<Vec<_>>()).unwrap()
}

/// A game whose ramp has played for 0.1 s and then through a stall.
fn stalled(seconds: f64, is_looping: bool) -> (Headless, AudioPlayer) {
    let mut game = Headless::new(8, 8);
    let player = use_audio();
    game.mount(scene! { <audio-player ref={player} sound={ramp()} loop={is_looping} autoPlay /> });
    game.step_and_listen(6);
    with_resource(|output: &mut AudioOutput| output.capture(seconds));
    (game, player)
}

fn last_level(game: &mut Headless, frames: u32) -> f32 {
    game.step_and_listen(frames).last().unwrap()[0]
}

#[test]
fn music_keeps_its_place_through_a_pause_after_a_stall() {
    for (seconds, is_looping) in [(0.5, false), (2.5, true)] {
        let (mut game, player) = stalled(seconds, is_looping);
        use_game().pause();
        game.step(3);
        use_game().resume();
        assert!((last_level(&mut game, 6) - 0.7).abs() < 1e-3);

        player.pause();
        game.step(3);
        player.play();
        assert!((last_level(&mut game, 6) - 0.8).abs() < 1e-3);
        assert!((player.time() - 0.3).abs() < 1e-6, "the game must not see the stall");
    }
}

#[test]
fn a_sound_that_ends_in_a_stall_is_not_heard_again_and_ends_in_its_usual_frame() {
    let (mut game, player) = stalled(2.0, false);
    player.pause();
    player.play();
    assert!(game.step_and_listen(53).as_flattened().iter().all(|&sample| sample == 0.0));
    assert!(player.is_playing());
    game.step(1);
    assert!(!player.is_playing());

    player.play();
    assert!((last_level(&mut game, 6) - 0.1).abs() < 1e-3);
}
