use oxel::prelude::*;

use crate::support::*;

/// A tween from 0 to 60, and its value, which is -1 until it is first applied.
fn counter(seconds: f32) -> (Tween, Signal<f32>) {
    let value = use_signal(-1.0);
    (tween(0.0, 60.0, seconds, move |now| value.set(now)), value)
}

#[test]
fn it_runs_evenly_and_completes_once_on_its_exact_end() {
    let mut game = Headless::new(8, 8);
    let ((run, value), ends) = (counter(1.0), use_signal(0));
    let run = run.on_complete(move || ends.set(ends.get() + 1));
    game.step(15);
    assert_near(value.get(), 15.0, 1e-3);
    assert_near(run.progress(), 0.25, 1e-5);
    game.step(45);
    assert_eq!((value.get(), ends.get(), run.is_playing(), run.progress()), (60.0, 1, false, 1.0));

    value.set(5.0);
    game.step(10);
    assert_eq!((value.get(), ends.get()), (5.0, 1));
}

#[test]
fn the_twelve_easings_give_their_usual_values() {
    type Curve = fn(f32) -> f32;
    // At a quarter, a half and three quarters, by Robert Penner's equations.
    let cases: [(Curve, [f32; 3]); 12] = [
        (easing::linear, [0.25, 0.5, 0.75]),
        (easing::ease_in_quad, [0.0625, 0.25, 0.5625]),
        (easing::ease_out_quad, [0.4375, 0.75, 0.9375]),
        (easing::ease_in_out_quad, [0.125, 0.5, 0.875]),
        (easing::ease_in_cubic, [0.0156, 0.125, 0.4219]),
        (easing::ease_out_cubic, [0.5781, 0.875, 0.9844]),
        (easing::ease_in_out_cubic, [0.0625, 0.5, 0.9375]),
        (easing::ease_back_out, [0.8174, 1.0877, 1.0641]),
        (easing::ease_back_in_out, [-0.0997, 0.5, 1.0997]),
        (easing::ease_in_bounce, [0.0273, 0.2344, 0.5273]),
        (easing::ease_out_bounce, [0.4727, 0.7656, 0.9727]),
        (easing::ease_out_elastic, [0.9116, 1.0156, 1.0055]),
    ];
    let mut game = Headless::new(8, 8);
    for (curve, expected) in cases {
        assert_near(curve(0.0), 0.0, 1e-6);
        assert_near(curve(1.0), 1.0, 1e-6);
        let (run, value) = counter(1.0);
        run.easing(curve);
        for share in expected.into_iter().chain([1.0]) {
            game.step(15);
            assert_near(value.get() / 60.0, share, 1e-4);
        }
    }
}

#[test]
fn it_runs_vectors_and_colours() {
    let mut game = Headless::new(8, 1);
    let dot = use_geometry();
    game.mount(scene! { <rectangle ref={dot} size={1} /> });
    tween(Vec2::ZERO, vec2(6.0, 0.0), 1, move |position| dot.set_position(position));
    tween(Color::hex(0xff0000), Color::hex(0x0000ff), 1, move |color| dot.set_fill_color(color));
    game.step(20);
    assert_eq!(game.pixel(2, 0), [170, 0, 85, 255]);
}

#[test]
fn an_easing_that_overshoots_still_gives_a_colour() {
    let mut game = Headless::new(1, 1);
    let dot = use_geometry();
    game.mount(scene! { <rectangle ref={dot} size={1} /> });
    tween(Color::hex(0xff0000), Color::hex(0x0000ff), 1, move |color| dot.set_fill_color(color))
        .easing(easing::ease_back_out);
    game.step(30);
    assert_eq!(game.pixel(0, 0), BLUE);
    assert_eq!(game.warnings(), NO_WARNINGS);
}

#[test]
fn it_waits_for_its_own_pause_and_the_games_and_stops_for_good() {
    let mut game = Headless::new(8, 8);
    let ((run, value), is_complete) = (counter(1.0), use_signal(false));
    let run = run.on_complete(move || is_complete.set(true));
    game.step(10);
    run.pause();
    game.step(10);
    run.resume();
    use_game().pause();
    game.step(10);
    use_game().resume();
    game.step(10);
    run.stop();
    run.resume();
    game.step(100);
    assert_near(value.get(), 20.0, 1e-3);
    assert!(!is_complete.get() && !run.is_playing());
}

#[test]
fn a_sequence_plays_in_turn_and_loses_no_time() {
    let mut game = Headless::new(8, 8);
    let ((first, a), (second, b)) = (counter(0.505), counter(1.0));
    let all = sequence([first, wait(0.245), second]);
    game.step(44);
    assert_eq!((a.get(), b.get()), (60.0, -1.0));
    game.step(31);
    assert_near(b.get(), 30.0, 1e-3);
    game.step(30);
    assert_eq!((b.get(), all.is_playing()), (60.0, false));
}

#[test]
fn a_parallel_ends_with_its_longest_and_nests_in_a_sequence() {
    let mut game = Headless::new(8, 8);
    let ((short, a), (long, b), (last, c)) = (counter(0.5), counter(1.0), counter(1.0));
    let all = sequence([parallel([short, long]), last]);
    game.step(15);
    all.pause();
    game.step(15);
    assert_near(a.get(), 30.0, 1e-3);
    assert_near(b.get(), 15.0, 1e-3);
    all.resume();
    game.step(55);
    assert_near(c.get(), 10.0, 1e-3);
    all.stop();
    game.step(55);
    assert_near(c.get(), 10.0, 1e-3);
}

#[test]
fn tweens_of_no_length_complete_in_the_next_frame() {
    let mut game = Headless::new(8, 8);
    let (instant, value) = counter(0.0);
    let all = [instant, sequence([]), parallel([])];
    game.step(1);
    assert!(value.get() == 60.0 && all.iter().all(|run| !run.is_playing() && run.progress() == 1.0));
}

#[test]
fn a_negative_duration_is_refused() {
    let mut game = Headless::new(8, 8);
    let (run, value) = counter(-1.0);
    game.step(2);
    assert_one_warning(&game, &["duration", "-1"]);
    assert!(!run.is_playing() && value.get() == -1.0);
}

#[component]
fn Slider(speed: f32, started: Signal<Option<Tween>>, value: Signal<f32>) -> Element {
    let slide = move |_| started.update(|run| *run = Some(tween(0.0, 60.0, 1, move |now| value.set(now))));
    scene! { <clickable size={8} deltaIncrease={speed} onClick={slide} /> }
}

#[test]
fn one_started_in_a_callback_keeps_its_nodes_pace_and_ends_with_it() {
    let mut game = Headless::new(8, 8);
    let (started, value) = (use_signal(None), use_signal(0.0));
    let slider = game.mount(scene! { <Slider speed={2} started={started} value={value} /> }).unwrap();
    game.click([1, 1]);
    game.step(11);
    slider.destroy();
    game.step(60);
    assert_near(value.get(), 20.0, 1e-3);
    assert!(!started.get().unwrap().is_playing());
}

#[test]
fn one_in_anothers_sequence_still_ends_with_its_own_node() {
    let mut game = Headless::new(8, 8);
    let (started, value) = (use_signal(None), use_signal(0.0));
    let slider = game.mount(scene! { <Slider speed={1} started={started} value={value} /> }).unwrap();
    game.click([1, 1]);
    game.step(1);
    let (after, next) = counter(1.0);
    sequence([started.get().unwrap(), after]);
    game.step(10);
    slider.destroy();
    game.step(5);
    assert_near(value.get(), 10.0, 1e-3);
    assert_near(next.get(), 5.0, 1e-3);
}

#[test]
fn a_part_that_destroys_the_node_ends_the_rest_and_leaves_nothing() {
    #[component]
    fn Puff(value: Signal<f32>) -> Element {
        let puff = use_transform();
        parallel([wait(0.5).on_complete(move || puff.destroy()), tween(0.0, 60.0, 1, move |now| value.set(now))]);
        scene! { <transform ref={puff} /> }
    }
    let mut game = Headless::new(8, 8);
    let value = use_signal(0.0);
    let before = game.object_count();
    game.mount(scene! { <Puff value={value} /> });
    game.step(40);
    assert_near(value.get(), 29.0, 1e-3);
    assert_eq!((game.object_count(), game.warnings().len()), (before, 0));
}

#[test]
fn tweens_that_restart_themselves_keep_the_beat() {
    fn repeat(seconds: f32, rounds: Signal<i32>) {
        tween(0.0, 1.0, seconds, |_| {}).on_complete(move || {
            rounds.update(|rounds| *rounds += 1);
            repeat(seconds, rounds);
        });
    }
    let mut game = Headless::new(320, 180);
    let (short, long, timer) = (use_signal(0), use_signal(0), use_signal(0));
    repeat(0.125, short);
    repeat(0.25, long);
    game.mount(
        scene! { <timer duration={0.125} looping autoPlay onTimeout={move || timer.update(|count| *count += 1)} /> },
    );
    game.step(3601);
    assert_eq!([timer.get(), long.get(), short.get()], [480, 240, 480]);
}
