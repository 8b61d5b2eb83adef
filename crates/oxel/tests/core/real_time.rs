use super::*;

#[test]
fn a_freeze_stops_game_time_and_physics_but_loses_no_press() {
    let (mut game, body, time, presses) = (game(), use_rigid_body(), use_time(), use_signal(0));
    use_press(Key::Space, move || presses.set(1));
    game.mount(
        scene! { <rigid-body ref={body} velocity={[60, 0]}><collider shape={shapes::circle(1)} /></rigid-body> },
    );
    use_game().set_time_scale(2);
    game.step(1);
    let before = (body.position(), time.get());
    use_game().freeze(0.08);
    use_game().freeze(0.02);
    game.tap(Key::Space);
    game.step(5);
    assert_eq!(((body.position(), time.get()), presses.get(), use_game().time_scale()), (before, 1, 2.0));
    game.step(1);
    assert!((body.position().x - 4.0).abs() < 1e-3, "{}", body.position());
    use_game().freeze(80);
    assert!(game.warnings()[0].contains("from 0 to 10 seconds"));
}

#[test]
fn timers_and_tweens_in_real_time_heed_no_pause_freeze_or_time_scale() {
    let stops: [fn(); 3] = [|| use_game().pause(), || use_game().freeze(5), || use_game().set_time_scale(7)];
    for stop in stops {
        let (mut game, log) = (game(), Log::default());
        let note = || {
            let log = log.clone();
            move || log.push(use_game().frame_count())
        };
        stop();
        let (ring, count) = (log.clone(), || use_game().frame_count());
        game.mount(scene! {
            <timer duration={0.25} realTime autoPlay deltaIncrease={3} onTimeout={move || ring.push(count())} />
        });
        wait(0.5).real_time().on_complete(note());
        sequence([wait(0.5), wait(0.25)]).real_time().on_complete(note());
        game.step(60);
        assert_eq!(log.take(), "15, 30, 45");
    }
}

#[test]
fn a_timer_can_change_its_clock_as_it_runs() {
    let (mut game, timer) = (game(), use_timer());
    game.mount(scene! { <timer ref={timer} duration={9} autoPlay /> });
    use_game().set_time_scale(0.5);
    for is_real in [false, true, false, true] {
        timer.set_real_time(is_real);
        game.step(60);
    }
    assert!((timer.time() - 3.0).abs() < 1e-4, "{}", timer.time());
}
