use oxel::prelude::*;

use crate::support::*;

fn counted(game: &mut Headless, duration: f32, is_looping: bool) -> (Timer, Signal<u32>) {
    let (timer, timeouts) = (use_timer(), use_signal(0));
    game.mount(scene! {
        <timer
            ref={timer}
            duration={duration}
            loop={is_looping}
            onTimeout={move |()| timeouts.set(timeouts.get() + 1)}
        />
    });
    (timer, timeouts)
}

#[test]
fn it_waits_for_play_and_times_out_once_on_the_exact_frame() {
    let mut game = Headless::new(8, 8);
    let (timer, timeouts) = counted(&mut game, 1.0, false);
    game.step(100);
    timer.play();
    game.step(59);
    assert_eq!(timeouts.get(), 0);
    game.step(1);
    assert_eq!((timeouts.get(), timer.is_playing(), timer.time()), (1, false, 0.0));
    game.step(100);
    assert_eq!(timeouts.get(), 1);
}

#[test]
fn pause_keeps_the_time_and_stop_drops_it() {
    let mut game = Headless::new(8, 8);
    let (timer, timeouts) = counted(&mut game, 2.0, false);
    let progress = use_computed(move || timer.progress());
    timer.play();
    game.step(30);
    timer.pause();
    game.step(200);
    timer.play();
    game.step(30);
    assert_near(progress.get(), 0.5, 1e-5);

    timer.stop();
    game.step(200);
    assert_eq!((progress.get(), timeouts.get()), (0.0, 0));
    timer.play_from(1.5);
    game.step(30);
    assert_eq!(timeouts.get(), 1);
}

#[test]
fn a_loop_loses_no_time() {
    let mut game = Headless::new(8, 8);
    let (timer, timeouts) = counted(&mut game, 0.07, true);
    timer.play();
    game.step(4201);
    assert_eq!(timeouts.get(), 1000);
}

#[test]
fn a_loop_of_no_length_times_out_once_a_frame() {
    let mut game = Headless::new(8, 8);
    let (timer, timeouts) = counted(&mut game, 0.0, true);
    timer.play();
    game.step(5);
    assert_eq!(timeouts.get(), 5);
}

#[test]
fn it_reports_its_time_and_the_handler_may_play_it_again() {
    let mut game = Headless::new(8, 8);
    let (timer, log) = (use_timer(), Log::default());
    use_event(timer, Timeout, move |()| timer.play());
    game.mount(scene! {
        <timer
            ref={timer}
            duration={0.4}
            deltaIncrease={15}
            autoPlay
            onTimeChange={log.show("time")}
            onTimeout={log.note("out")}
        />
    });
    game.step(2);
    assert_eq!(log.take()[1..], ["time 0.4", "out"]);
    game.step(1);
    // Three frames of 0.25 s, less the first round.
    assert_near(timer.time(), 0.35, 1e-6);
}

#[test]
fn it_follows_the_pause_its_mode_and_the_time_scale() {
    let mut game = Headless::new(8, 8);
    let (plain, menu) = (use_timer(), use_timer());
    game.mount(scene! {
        <timer ref={plain} duration={9} autoPlay />
        <group gameMode={GameMode::Paused}><timer ref={menu} duration={9} autoPlay /></group>
    });
    use_game().pause();
    game.step(30);
    use_game().resume();
    use_game().set_time_scale(2);
    game.step(60);
    assert_near(plain.time(), 2.0, 1e-5);
    assert_near(menu.time(), 0.5, 1e-5);
}

#[test]
fn a_shorter_duration_counts_at_once_and_a_negative_one_is_refused() {
    let mut game = Headless::new(8, 8);
    let (timer, timeouts) = counted(&mut game, 5.0, false);
    timer.play();
    game.step(60);
    timer.set_duration(-1);
    assert_one_warning(&game, &["duration", "-1"]);
    timer.set_duration(0.5);
    game.step(1);
    assert_eq!(timeouts.get(), 1);
}

#[test]
fn a_destroyed_timer_never_times_out() {
    let mut game = Headless::new(8, 8);
    let (timer, timeouts) = counted(&mut game, 0.1, true);
    timer.play();
    game.step(5);
    timer.destroy();
    game.step(30);
    assert_eq!((timeouts.get(), game.warnings().len()), (0, 0));
}

#[test]
fn a_looping_timer_keeps_its_count_in_fast_forward() {
    let shots_in_16_game_seconds = |scale: u32| {
        let mut game = Headless::new(320, 180);
        let shots = use_signal(0);
        game.mount(
            scene! { <timer duration={0.1} looping autoPlay onTimeout={move || shots.update(|shots| *shots += 1)} /> },
        );
        use_game().set_time_scale(scale);
        game.step(16 * 60 / scale);
        shots.get()
    };
    assert_eq!([1, 4, 8, 16].map(shots_in_16_game_seconds), [160; 4]);
}
