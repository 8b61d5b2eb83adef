//! Sound keeps time at any frame rate and time scale.

use super::*;

fn game_at(frame_rate: u32) -> Headless {
    create_game(scene! { <Game width={8} height={8} frameRate={frame_rate} /> }).unwrap().headless()
}

#[test]
fn a_second_of_sound_takes_a_second_at_any_frame_rate_and_time_scale() {
    for frame_rate in [10, 24, 60, 144, 1000] {
        for time_scale in [0.0, 0.3, 1.0, 16.0] {
            let mut game = game_at(frame_rate);
            let (player, log) = (use_audio(), Log::default());
            use_game().set_time_scale(time_scale);
            game.mount(scene! { <audio-player ref={player} sound={hum()} autoPlay onEnded={log.note("end")} /> });

            let mut heard: Vec<_> = (1..frame_rate).flat_map(|_| game.step_and_listen(1)).collect();
            assert_near(player.time(), 1.0 - 1.0 / frame_rate as f32, 1e-5);
            assert!(log.is_empty());
            heard.extend(game.step_and_listen(1));
            assert_eq!((heard.len(), log.take().len()), (48_000, 1), "at {frame_rate} and {time_scale}");
            assert_near(amplitude(&heard, 0, 75.0), 0.8, 0.002);
        }
    }
}

#[test]
fn a_sound_that_the_end_of_another_starts_follows_without_a_gap() {
    for frame_rate in [10, 60, 144] {
        let mut game = game_at(frame_rate);
        let theme = use_audio();
        game.mount(scene! {
            <audio-player ref={theme} sound={sound_of(1.0, |time| 0.21 + time / 2.0)} />
            <audio-player sound={sound_of(0.21, |time| time)} autoPlay onEnded={move |()| theme.play()} />
        });
        let heard = game.step_and_listen(frame_rate);
        assert!(largest_jump(&heard) < 1e-3, "at {frame_rate} it jumps by {}", largest_jump(&heard));
        assert_near(theme.time(), 0.79, 1e-5);
    }
}

#[test]
fn a_beat_that_restarts_itself_drops_no_time() {
    for frame_rate in [10, 60, 144, 1000] {
        let mut game = game_at(frame_rate);
        let (beat, beats) = (use_audio(), use_signal(0));
        let again = move |()| {
            beats.update(|beats| *beats += 1);
            beat.play();
        };
        game.mount(scene! { <audio-player ref={beat} sound={sound_of(0.035, |_| 0.5)} autoPlay onEnded={again} /> });
        game.step(10 * frame_rate);
        assert_eq!(beats.get(), 285, "at {frame_rate}");
    }
}

#[test]
fn a_sound_of_one_sample_that_restarts_itself_does_not_hang_the_frame() {
    let mut game = Headless::new(8, 8);
    let (tick, ticks) = (use_audio(), use_signal(0));
    let again = move |()| {
        ticks.update(|ticks| *ticks += 1);
        tick.play();
    };
    game.mount(
        scene! { <audio-player ref={tick} sound={sound_of(1.0 / 48_000.0, |_| 0.5)} autoPlay onEnded={again} /> },
    );
    game.step_and_listen(2);
    assert_eq!(ticks.get(), 2 * 64);
}

#[test]
fn what_is_heard_is_where_the_player_says_after_unheard_frames_and_many_pauses() {
    let mut game = game_at(144);
    let player = use_audio();
    game.mount(scene! { <audio-player ref={player} sound={ramp()} playbackRate={1.5} loop autoPlay /> });
    game.step(200);
    for _ in 0..50 {
        use_game().pause();
        game.step_and_listen(2);
        use_game().resume();
        game.step(3);
    }
    assert_near(level(&mut game), player.time(), 2e-3);
    assert_near(player.time(), 351.0 * 1.5 / 144.0 - 3.0, 1e-5);
}

/// The samples at which the level rises past a quarter.
fn onsets(heard: &[[f32; 2]]) -> Vec<usize> {
    (1..heard.len()).filter(|&index| heard[index - 1][0] < 0.25 && heard[index][0] >= 0.25).collect()
}

#[track_caller]
fn assert_beat(onsets: &[usize], count: usize, samples: usize, case: &str) {
    let is_on_time = |(index, onset): (usize, &usize)| onset.abs_diff((index + 1) * samples) <= 2;
    assert!(onsets.len() == count && onsets.iter().enumerate().all(is_on_time), "{case}: {onsets:?}");
}

#[test]
fn a_metronome_is_heard_at_each_timeout_at_any_frame_rate_and_time_scale() {
    for frame_rate in [10, 60, 144] {
        for (time_scale, spawns) in [(1.0, false), (0.5, false), (4.0, true)] {
            let mut game = game_at(frame_rate);
            let (player, click) = (use_audio(), sound_of(0.06, |_| 0.5));
            let beat = move || match spawns {
                true => _ = use_game().spawn(scene! { <audio-player sound={click} autoPlay /> }),
                false => player.play(),
            };
            use_game().set_time_scale(time_scale);
            game.mount(scene! {
                <audio-player ref={player} sound={click} />
                <timer duration={0.11 * time_scale} looping autoPlay onTimeout={beat} />
            });
            let heard = game.step_and_listen(2 * frame_rate);
            let case = format!("at {frame_rate}, times {time_scale}");
            assert_beat(&onsets(&heard), 18, 5280, &case);
            // No click is cut short by the next, which begins in the frame in which it ends.
            assert_near(heard.iter().map(|[left, _]| left).sum::<f32>() / 24_000.0, 17.0 * 0.06 + 0.02, 0.002);
        }
    }
}

#[test]
fn a_sound_that_a_timeout_starts_over_plays_until_then() {
    let mut game = game_at(10);
    let player = use_audio();
    game.mount(scene! { <audio-player ref={player} sound={ramp()} autoPlay /> });
    wait(0.55).on_complete(move || player.play());
    let heard = game.step_and_listen(6);
    assert_near(heard[26_160][0], 0.545, 1e-3);
    assert_near(heard[27_360][0], 0.02, 1e-3);
    assert_near(player.time(), 0.05, 1e-5);
}

#[test]
fn a_chain_of_a_sound_a_tween_and_a_timer_drops_no_time() {
    for frame_rate in [10, 60, 144, 1000] {
        for time_scale in [1.0, 0.5, 4.0] {
            let mut game = game_at(frame_rate);
            let (player, timer) = (use_audio(), use_timer());
            let rest = move |()| _ = wait(0.03 * time_scale).on_complete(move || timer.play());
            use_game().set_time_scale(time_scale);
            game.mount(scene! {
                <audio-player ref={player} sound={sound_of(0.055, |_| 0.5)} autoPlay onEnded={rest} />
                <timer ref={timer} duration={0.025 * time_scale} onTimeout={move || player.play()} />
            });
            let heard = game.step_and_listen(2 * frame_rate);
            assert_beat(
                &onsets(&heard[..]).into_iter().filter(|&onset| onset > 9).collect::<Vec<_>>(),
                18,
                5280,
                &format!("at {frame_rate}, times {time_scale}"),
            );
        }
    }
}

#[test]
fn a_mixed_chain_of_links_shorter_than_a_frame_keeps_in_step_with_a_timer_through_pauses() {
    let mut game = game_at(10);
    let (player, clock, rounds) = (use_audio(), use_timer(), use_signal(0));
    let rest = move |()| {
        wait(0.006).on_complete(move || {
            rounds.update(|rounds| *rounds += 1);
            player.play();
        });
    };
    game.mount(scene! {
        <audio-player ref={player} sound={sound_of(0.007, |_| 0.5)} autoPlay onEnded={rest} />
        <timer ref={clock} duration={99} autoPlay />
        <group gameMode={GameMode::Always} onUpdate={|_| use_game().set_paused(use_game().frame_count() % 3 == 1)} />
    });
    game.step(29);
    assert_near(clock.time(), 1.9, 1e-4);
    assert_eq!(rounds.get(), 146);
}
