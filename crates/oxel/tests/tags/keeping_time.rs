//! Timers, tweens and animations together, at every frame rate and time scale.

use oxel::prelude::*;

use crate::support::*;

fn game_at(frame_rate: u32) -> Headless {
    create_game(scene! { <Game width={8} height={8} frameRate={frame_rate} /> }).unwrap().headless()
}

fn count(rounds: Signal<u32>) {
    rounds.update(|rounds| *rounds += 1);
}

/// An animation of two keyframes that do nothing.
fn clip(seconds: f32) -> Animation {
    Animation::new(2.0 / seconds, vec![Keyframe::new(|_| {}); 2])
}

fn looping_timer(seconds: f32, rounds: Signal<u32>) {
    use_game().spawn(scene! { <timer duration={seconds} looping autoPlay onTimeout={move || count(rounds)} /> });
}

fn replayed_timer(seconds: f32, rounds: Signal<u32>) {
    let timer = use_timer();
    use_event(timer, Timeout, move |()| {
        count(rounds);
        timer.play();
    });
    use_game().spawn(scene! { <timer ref={timer} duration={seconds} autoPlay /> });
}

fn timers_in_turn(seconds: f32, rounds: Signal<u32>) {
    let [first, second] = [use_timer(), use_timer()];
    use_event(first, Timeout, move |()| second.play());
    use_event(second, Timeout, move |()| {
        count(rounds);
        first.play_from(0);
    });
    use_game().spawn(scene! {
        <timer ref={first} duration={seconds * 0.25} autoPlay />
        <timer ref={second} duration={seconds * 0.75} />
    });
}

fn restarted_tween(seconds: f32, rounds: Signal<u32>) {
    wait(seconds).on_complete(move || {
        count(rounds);
        restarted_tween(seconds, rounds);
    });
}

fn restarted_sequence(seconds: f32, rounds: Signal<u32>) {
    let half = seconds / 2.0;
    sequence([wait(half), parallel([wait(half), wait(half / 2.0)])]).on_complete(move || {
        count(rounds);
        restarted_sequence(seconds, rounds);
    });
}

fn looping_animation(seconds: f32, rounds: Signal<u32>) {
    let player = use_animation();
    use_game()
        .spawn(scene! { <animator ref={player} animations={[("a", clip(seconds).looping())]} currentAnim="a" /> });
    use_event(player, AnimationIndexChanged, move |index| {
        if index == 0 {
            count(rounds);
        }
    });
}

fn queued_animation(seconds: f32, rounds: Signal<u32>) {
    let player = use_animation();
    use_event(player, AnimationEnded, move |_| {
        count(rounds);
        player.set_next("a");
    });
    use_game().spawn(scene! { <animator ref={player} animations={[("a", clip(seconds))]} currentAnim="a" /> });
}

/// A timer starts an animation, that a tween, and that the timer.
fn all_in_turn(seconds: f32, rounds: Signal<u32>) {
    let (timer, player) = (use_timer(), use_animation());
    use_event(timer, Timeout, move |()| player.play("a"));
    use_event(player, AnimationEnded, move |_| {
        wait(seconds / 4.0).on_complete(move || {
            count(rounds);
            timer.play();
        });
    });
    use_game().spawn(scene! {
        <animator ref={player} animations={[("a", clip(seconds / 2.0))]} />
        <timer ref={timer} duration={seconds / 4.0} autoPlay />
    });
}

/// Starts something that counts a round each time that some seconds have passed.
type Beat = fn(f32, Signal<u32>);

const BEATS: [Beat; 8] = [
    looping_timer,
    replayed_timer,
    timers_in_turn,
    restarted_tween,
    restarted_sequence,
    looping_animation,
    queued_animation,
    all_in_turn,
];

fn start_beats(seconds: f32) -> [Signal<u32>; 8] {
    BEATS.map(|start| {
        let rounds = use_signal(0);
        start(seconds, rounds);
        rounds
    })
}

#[test]
fn every_loop_and_chain_keeps_its_beat_at_any_frame_rate_and_time_scale() {
    for frame_rate in [10, 30, 60, 144, 1000] {
        for scale in [0.5, 1.0, 4.0, 16.0] {
            for (seconds, expected) in [(0.013, 615), (0.1, 80), (0.125, 64), (0.7, 11)] {
                let mut game = game_at(frame_rate);
                let rounds = start_beats(seconds);
                use_game().set_time_scale(scale);
                game.step((8.0 * frame_rate as f32 / scale) as u32);
                let case = format!("{seconds} s at {frame_rate} frames a second, times {scale}");
                assert_eq!(rounds.map(Signal::get), [expected; 8], "{case}");
                assert_eq!(game.warnings(), NO_WARNINGS, "{case}");
            }
        }
    }
}

#[test]
fn pauses_and_new_time_scales_from_within_a_frame_leave_all_in_step() {
    let mut game = game_at(60);
    let (before, rounds) = (use_timer(), start_beats(0.013));
    let after = use_timer();
    let meddle = move |_| {
        let frame = use_game().frame_count();
        use_game().set_paused(frame % 5 == 4);
        use_game().set_time_scale([1.0, 0.0, 7.0][frame as usize % 3]);
    };
    game.mount(scene! {
        <timer ref={before} duration={99} autoPlay />
        <group gameMode={GameMode::Always} onUpdate={meddle} />
        <timer ref={after} duration={99} autoPlay />
    });
    game.step(200);
    assert!(before.time() > 5.0);
    assert_eq!(after.time(), before.time());
    assert_eq!(rounds.map(Signal::get), [(before.time() / 0.013) as u32; 8]);
}

#[test]
fn spare_time_passes_at_the_pace_of_what_was_started() {
    let mut game = game_at(10);
    let [fast, frozen] = [use_timer(), use_timer()];
    game.mount(scene! {
        <timer ref={fast} duration={9} deltaIncrease={4} />
        <timer ref={frozen} duration={9} gameMode={GameMode::Never} />
        <timer
            duration={0.05}
            deltaIncrease={2}
            autoPlay
            onTimeout={move || [fast, frozen].into_iter().for_each(Timer::play)}
        />
    });
    game.step(1);
    assert_near(fast.time(), 0.3, 1e-6);
    assert_eq!(frozen.time(), 0.0);
}

#[test]
fn what_a_timeout_spawns_is_as_old_as_the_rest_of_the_frame() {
    #[component]
    fn Spark() -> Element {
        let (spark, fuse) = (use_transform(), use_timer());
        tween(0.0, 1.0, 1, move |x| spark.set_position((x, fuse.time())));
        scene! { <transform ref={spark}><timer ref={fuse} duration={9} autoPlay /></transform> }
    }
    let mut game = game_at(10);
    let sparks = use_transform();
    game.mount(scene! {
        <transform ref={sparks} />
        <timer duration={0.03} looping autoPlay onTimeout={move || _ = sparks.spawn(scene! { <Spark /> })} />
    });
    game.step(1);
    assert_eq!(sparks.children().len(), 3);
    for (spark, age) in sparks.children().into_iter().zip([0.07, 0.04, 0.01]) {
        assert_near(spark.position().x, age, 1e-6);
        assert_near(spark.children()[0].cast::<Timer>().unwrap().time(), age, 1e-6);
    }
}

#[test]
fn a_handler_that_ends_a_fast_loop_hears_no_more_of_it() {
    let endings: [fn(Timer); 3] = [Timer::stop, Timer::pause, |timer| timer.destroy()];
    for end in endings {
        let mut game = game_at(10);
        let (timer, rounds) = (use_timer(), use_signal(0));
        use_event(timer, Timeout, move |()| {
            count(rounds);
            if rounds.get() == 3 {
                end(timer);
            }
        });
        game.mount(scene! { <timer ref={timer} duration={0.01} looping autoPlay /> });
        game.step(3);
        assert_eq!(rounds.get(), 3);
        assert_eq!(game.warnings(), NO_WARNINGS);
    }
}

#[test]
fn what_is_destroyed_after_its_start_gets_no_spare_time() {
    let mut game = game_at(10);
    let (late, rounds) = (use_timer(), use_signal(0));
    game.mount(scene! { <timer ref={late} duration={0.01} onTimeout={move || count(rounds)} /> });
    wait(0.01).on_complete(move || {
        late.play();
        wait(0.01).on_complete(move || count(rounds)).stop();
        late.destroy();
    });
    game.step(2);
    assert_eq!(rounds.get(), 0);
    assert_eq!(game.warnings(), NO_WARNINGS);
}

#[test]
fn a_long_wait_ends_on_its_exact_frame() {
    // As an `f32`, the first step is a little short and the second a little long.
    for frame_rate in [50, 60] {
        let mut game = game_at(frame_rate);
        let rounds = use_signal(0);
        looping_timer(900.0, rounds);
        restarted_tween(900.0, rounds);
        game.step(900 * frame_rate - 1);
        assert_eq!(rounds.get(), 0);
        game.step(1);
        assert_eq!(rounds.get(), 2, "at {frame_rate} frames a second");
    }
}

#[test]
fn a_chain_of_no_length_takes_a_frame_for_each_link() {
    for start in [replayed_timer, restarted_tween, restarted_sequence] {
        let mut game = game_at(60);
        let rounds = use_signal(0);
        start(0.0, rounds);
        game.step(5);
        assert_eq!(rounds.get(), 5);
        assert_eq!(game.warnings(), NO_WARNINGS);
    }
}

#[test]
fn a_beat_that_is_too_fast_is_cut_short_with_a_warning_and_goes_on() {
    for start in BEATS {
        let mut game = game_at(10);
        let rounds = use_signal(0);
        start(1e-3, rounds);
        use_game().set_time_scale(16);
        use_game().set_delta_increase(1000);
        game.step(1);
        let first = rounds.get();
        game.step(1);
        assert!(first > 1000 && rounds.get() > first + 1000 && rounds.get() < 10_000, "{first}, {}", rounds.get());
        assert_mentions(&game.warnings()[0], &["4000 times", "longer", file!()]);
    }
}

/// A crate that has come to rest on a lift, which an update raises by 100 px a second.
fn crate_on_a_rising_lift(game: &mut Headless) -> (RigidBody, RigidBody) {
    let (lift, load) = (use_node::<RigidBody>(), use_node::<RigidBody>());
    game.mount(scene! {
        <rigid-body
            ref={lift}
            isKinematic
            position={[0, 100]}
            onUpdate={move |delta: f32| lift.translate((0, -100.0 * delta))}
        >
            <collider shape={shapes::rectangle(60, 10)} />
        </rigid-body>
        <rigid-body ref={load} position={[20, 90]}><collider shape={shapes::rectangle(10, 10)} /></rigid-body>
    });
    game.step(60);
    (lift, load)
}

#[test]
fn a_crate_stays_on_a_rising_lift_when_the_pace_changes() {
    let changes: [fn(bool); 4] = [
        |is_on| use_game().set_time_scale(if is_on { 0.1 } else { 1.0 }),
        |is_on| use_game().set_time_scale(if is_on { 0 } else { 1 }),
        |is_on| use_game().set_time_scale(if is_on { 4 } else { 1 }),
        |is_on| use_game().set_paused(is_on),
    ];
    for (case, change) in changes.into_iter().enumerate() {
        for from_updates in [[true, true], [true, false], [false, true]] {
            let mut game = game_at(60);
            let (lift, load) = crate_on_a_rising_lift(&mut game);
            let wish = use_signal(None);
            game.mount(scene! {
                <group gameMode={GameMode::Always} onUpdate={move |_| wish.get().into_iter().for_each(change)} />
            });
            for (is_on, from_update) in [true, false].into_iter().zip(from_updates) {
                wish.set(Some(is_on));
                if !from_update {
                    change(is_on);
                }
                for _ in 0..20 {
                    game.step(1);
                    let (gap, speed) = (lift.position().y - load.position().y - 10.0, -load.velocity().y);
                    assert!(
                        gap.abs() < 0.5 && (speed - 100.0).abs() < 2.0,
                        "{case}, {from_updates:?}: {gap} px, {speed} px/s"
                    );
                }
            }
        }
    }
}

#[test]
fn a_camera_counts_the_same_seconds_as_the_updates() {
    let run = |is_from_update: bool| {
        let mut game = Headless::new(64, 8);
        let subject = use_transform();
        game.mount(scene! {
            <rectangle size={[8, 8]} position={[28, 0]} />
            <transform ref={subject} position={[32, 4]}><camera smoothing={30} /></transform>
        });
        game.step(1);
        subject.translate([40, 0]);
        if is_from_update {
            use_update(|_| use_game().set_time_scale(0.1));
        }
        game.step(1);
        (0..64).position(|x| game.pixel(x, 4) == [255; 4])
    };
    assert_eq!([run(false), run(true)], [Some(12); 2]);
}
