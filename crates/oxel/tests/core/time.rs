//! `use_time`, `use_transition` and the timings of a frame.

use super::*;

#[component]
fn Runner() -> Element {
    let time = use_time();
    scene! { <transform position={move || [time.get(), 0]} /> }
}

#[component]
fn Glider(target: Prop<f32>, seconds: f32) -> Element {
    let x = use_transition(seconds, move || target.get());
    scene! { <transform position={move || [x.get(), 0]} /> }
}

#[test]
fn time_counts_from_the_mount_at_the_pace_of_its_component() {
    let mut game = game();
    game.step(30);
    let runner = game.mount(scene! { <group deltaIncrease={2}><Runner /></group> }).unwrap().children()[0];
    assert_eq!(runner.position().x, 0.0);
    game.step(60);
    use_game().pause();
    game.step(60);
    assert!((runner.position().x - 2.0).abs() < 1e-4, "{}", runner.position());
}

#[test]
fn time_does_not_drift_in_ten_minutes() {
    let mut game = game();
    let time = use_time();
    game.step(36_000);
    assert!((time.get() - 600.0).abs() < 1e-3, "{}", time.get());
}

#[test]
fn a_transition_starts_at_its_target_and_slows_into_the_next() {
    let (mut game, target) = (game(), use_signal(10.0));
    let glider = game.mount(scene! { <Glider target={target} seconds={1} /> }).unwrap();
    assert_eq!(glider.position().x, 10.0);

    target.set(110.0);
    game.step(31);
    assert!((glider.position().x - 85.0).abs() < 0.01, "{}", glider.position());
    game.step(30);
    assert_eq!(glider.position().x, 110.0);
}

#[test]
fn a_transition_turns_round_without_a_jump_and_leaves_nothing_behind() {
    let (mut game, target) = (game(), use_signal(0.0));
    let glider = game.mount(scene! { <Glider target={target} seconds={1} /> }).unwrap();
    game.step(1);
    let at_rest = game.object_count();

    let mut last = 0.0;
    for frame in 0..90 {
        target.set(if frame < 20 { 100.0 } else { 0.0 });
        game.step(1);
        let x = glider.position().x;
        assert!((x - last).abs() < 4.0 && (frame < 22 || x <= last), "from {last} to {x} in frame {frame}");
        last = x;
    }
    assert_eq!((last, game.object_count()), (0.0, at_rest));
}

#[test]
fn a_transition_with_a_bad_duration_warns_and_keeps_up_at_once() {
    let (mut game, target) = (game(), use_signal(0.0));
    let glider = game.mount(scene! { <Glider target={target} seconds={-1} /> }).unwrap();
    target.set(5.0);
    assert_eq!(glider.position().x, 5.0);

    let [warning] = &game.warnings()[..] else { panic!("{:?}", game.warnings()) };
    assert!(["use_transition", "-1", file!()].iter().all(|part| warning.contains(part)), "{warning}");
}

#[test]
fn timings_hold_nothing_of_a_picture_until_one_is_drawn() {
    let mut game = game();
    assert_eq!(use_game().timings(), oxel::FrameTimings::default());
    game.mount(scene! { <Runner /> });
    game.step(1);
    let undrawn = use_game().timings();
    assert!(!undrawn.update.is_zero() && undrawn.draw.is_zero(), "{undrawn:?}");
    game.frame();
    assert!(!use_game().timings().draw.is_zero());
}
