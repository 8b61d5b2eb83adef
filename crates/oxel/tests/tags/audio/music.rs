//! Fades, intros and streams.

use super::*;

#[test]
fn it_fades_in_and_dies_away_after_its_node_in_real_time() {
    let (mut game, player) = (Headless::new(8, 8), use_audio());
    use_game().set_time_scale(0);
    game.mount(
        scene! { <audio-player ref={player} sound={steady(0.1, 0.6)} loop autoPlay fadeIn={1} fadeOut={0.5} /> },
    );
    assert_eq!([1, 30, 40].map(|frames| level_after(&mut game, frames)[0]), [0, 30, 60]);
    player.stop();
    assert_eq!((player.is_playing(), level_after(&mut game, 16)[0], level_after(&mut game, 20)[0]), (false, 30, 0));
    player.play();
    game.step(30);
    player.destroy();
    assert_eq!([1, 10, 10].map(|frames| level_after(&mut game, frames)[0]), [30, 10, 0]);
}

#[test]
fn a_cross_fade_keeps_its_loudness() {
    let [left, right] = [[0.5, 0.0], [0.0, 0.5]].map(|sample| Sound::from_samples(48_000, &[sample; 4800]).unwrap());
    let (mut game, theme) = (Headless::new(8, 8), use_signal(left));
    game.mount(scene! { <audio-player sound={theme} loop autoPlay crossFade={1} /> });
    assert_eq!(level_after(&mut game, 5), [50, 0]);
    theme.set(right);
    assert_eq!([16, 15, 35].map(|frames| level_after(&mut game, frames)), [[43, 25], [35, 35], [0, 50]]);
}

#[test]
fn a_loop_follows_its_intro_without_a_gap_also_across_a_pause() {
    let (mut game, player) = (Headless::new(8, 8), use_audio());
    let ramp = |range: std::ops::Range<u16>| Vec::from_iter(range.map(|index| f32::from(index) / 4096.0));
    let [intro, theme] = [0..1234, 1234..2000].map(|range| Sound::from_samples(48_000, &ramp(range)).unwrap());
    game.mount(scene! { <audio-player ref={player} intro={intro} sound={theme} loop autoPlay /> });
    let heard: Vec<f32> = game.step_and_listen(5).iter().map(|sample| sample[0]).collect();
    let wanted = [ramp(0..2000), ramp(1234..2000).repeat(3)].concat();
    assert!(heard.iter().zip(wanted).all(|(heard, wanted)| (heard - wanted).abs() < 1e-4));

    player.play();
    game.step_and_listen(1);
    use_game().pause();
    game.step_and_listen(5);
    use_game().resume();
    assert_near(player.time(), 1.0 / 60.0, 1e-6);
    assert_near(game.step_and_listen(1)[799][0], 1599.0 / 4096.0, 1e-4);
}

#[test]
fn a_sound_with_an_intro_ends_once_after_both() {
    let (mut game, log) = (Headless::new(8, 8), Log::default());
    let slow = Sound::from_samples(8000, &[0.1; 4000]).unwrap();
    game.mount(scene! { <audio-player intro={slow} sound={steady(0.25, 0.3)} autoPlay onEnded={log.note("end")} /> });
    assert_eq!(([30, 14].map(|frames| level_after(&mut game, frames)[0]), log.is_empty()), ([10, 30], true));
    assert_eq!((level_after(&mut game, 2)[0], log.take()), (0, vec!["end".to_owned()]));
}

#[test]
fn a_long_sound_plays_from_any_place_loops_and_outlives_its_file() {
    let path = file("long-ramp.wav", wav_of(40.0, |time| time / 50.0));
    let (mut game, player, long) = (Headless::new(8, 8), use_audio(), load_sound(&path).unwrap());
    std::fs::remove_file(path).unwrap();
    game.mount(scene! { <audio-player ref={player} sound={long} loop autoPlay /> });
    assert_eq!((long.duration(), level_after(&mut game, 60)[0]), (40.0, 2));
    let heard = [(29, 60), (9, 60), (39, 120)].map(|(start, frames)| {
        player.play_from(start);
        level_after(&mut game, frames)[0]
    });
    assert_eq!((heard, game.warnings()), ([60, 20, 2], vec![]));
}

#[test]
fn a_player_that_is_held_silent_does_not_fade_out_aloud() {
    let (mut game, player) = (Headless::new(8, 8), use_audio());
    game.mount(scene! {
        <audio-player ref={player} sound={steady(9.0, 0.5)} autoPlay fadeOut={1} gameMode={GameMode::Paused} />
    });
    level_after(&mut game, 2);
    player.destroy();
    assert_eq!(level_after(&mut game, 5), [0, 0]);
}
