//! Fraxel's names and meanings, in `oxel::fraxel`.

use oxel::fraxel::*;

use crate::{assert_no_warnings, find};

#[test]
fn a_timer_stays_full_after_its_timeout_until_it_is_played_or_stopped() {
    let mut game = Headless::new(8, 8);
    let timer = use_timer();
    let shown = use_computed(move || (timer.time(), timer.progress()));
    game.mount(scene! { <timer ref={timer} duration={0.5} autoPlay /> });
    game.step(60);
    assert_eq!(shown.get(), (0.5, 1.0));

    timer.play();
    game.step(15);
    assert_eq!(shown.get(), (0.25, 0.5));
    game.step(60);
    timer.stop();
    assert_eq!(shown.get(), (0.0, 0.0));
}

#[test]
fn vectors_and_numbers_mean_what_they_do_in_fraxel() {
    assert_eq!(Vector2::ZERO.to_normalized(), Vector2::ZERO);
    assert_eq!(vector2([6, 6]).to_divided([0, 2]), Vector2::new(0.0, 3.0));
    assert_eq!(vector2([0, 2]).get_angle(), 90.0);
    assert_eq!(vector2([2, 0]).to_rotated(90).to_applied(|value, _| value.round()), Vector2::new(0.0, 2.0));
    assert_eq!((clamp(5, 3, 1), clamp(0, 3, 1)), (5.0, 1.0));
    assert_eq!(color([2, 0, 0]), Color::RED);
    assert_eq!((bounds!(3), bounds!(1, 2)), (bounds(3, 3, 3, 3), bounds(1, 2, 1, 2)));
    assert_eq!(region!([1, 2], 4), region(1, 2, 4, 4));
}

#[test]
fn a_scene_is_changed_preloaded_and_left_for_none() {
    let first = || scene! { <Fragment><transform id="first" /></Fragment> };
    let mut game = create_game(scene! {
        <GameRoot width={40} height={30} pixelated defaultScene="first">
            <SceneRoot name="first" component={first} />
            <SceneRoot name="second" component={|| scene! { <transform /> }} />
        </GameRoot>
    })
    .unwrap()
    .headless();
    assert_eq!(use_size(), Vector2::new(40.0, 30.0));

    let (node, go) = (find::<Node>("first"), use_scene().preload("second"));
    game.step(1);
    assert!(node.is_alive());
    go();
    game.step(1);
    assert_eq!((node.is_alive(), &*use_scene().get_current()), (false, "second"));

    use_scene().change(None::<String>);
    game.step(1);
    assert_eq!((use_game().scene(), use_game().children().len()), (None, 0));
    assert_no_warnings(&game);
}

#[test]
fn an_action_tells_of_its_press_and_its_release_for_one_frame_each() {
    let mut game = Headless::new(8, 8);
    let (jump, seen) = (use_action(key_action(" ")), use_signal(Vec::new()));
    use_update(move |_| seen.update(|seen| seen.push([jump.just_pressed(), jump.pressed(), jump.just_unpressed()])));
    game.press(Key::Space);
    game.step(2);
    game.release(Key::Space);
    game.step(2);
    assert_eq!(seen.get(), [[true, true, false], [false, true, false], [false, false, true], [false; 3]]);
}

#[test]
fn the_pointer_tells_how_far_it_has_moved_and_what_it_is() {
    let mut game = Headless::new(64, 64);
    let seen = use_signal(Vec::new());
    use_update(move |_| seen.update(|seen| seen.push((Pointer::pointer_delta(), Pointer::pointer_type()))));
    game.move_pointer([10, 10]);
    game.step(1);
    game.move_pointer([13, 14]);
    game.press(MouseButton::Left);
    game.step(2);
    let mouse = || Some("mouse".to_owned());
    assert_eq!(seen.get()[1..], [(Vector2::new(3.0, 4.0), mouse()), (Vector2::ZERO, mouse())]);
}

#[test]
fn a_listener_is_connected_once_and_disconnected() {
    let _game = Headless::new(8, 8);
    let (trigger, sum) = (create_trigger::<i32>(), use_signal(0));
    let add: Func<dyn Fn(i32)> = Func::new(move |more| sum.update(|sum| *sum += more));
    trigger.connect(add.clone());
    trigger.connect(add.clone());
    trigger.emit(1);
    trigger.disconnect(add);
    trigger.emit(10);
    assert_eq!(sum.get(), 1);
}

#[test]
fn a_removed_child_is_out_of_the_game_until_it_is_added() {
    let mut game = Headless::new(8, 8);
    let (parent, child) = (use_transform(), use_geometry());
    game.mount(scene! { <transform ref={parent}><rectangle ref={child} size={8} /></transform> });
    parent.remove_child(child);
    assert_eq!(game.pixel(0, 0), [0, 0, 0, 255]);
    parent.add_child(child);
    assert_eq!(game.pixel(0, 0), [255; 4]);
}

#[test]
fn a_queued_animation_is_forgotten() {
    let mut game = Headless::new(8, 8);
    let player = use_animation();
    let animation = || Animation::new(10, [Keyframe::new(|_| {})]).with_loop(true);
    game.mount(scene! {
        <animator ref={player} animations={[("idle", animation()), ("shoot", animation())]} currentAnim="idle" />
    });
    let name = "shoot".to_owned();
    player.set_next(&name);
    player.set_next(None::<String>);
    game.step(30);
    assert_eq!(player.current_anim().as_deref(), Some("idle"));
}

#[test]
fn tweens_and_the_browsers_timers_go_on_through_a_pause_and_past_their_component() {
    let mut game = Headless::new(8, 8);
    let (value, ticks) = (use_signal(0.0), use_signal(0));
    let starter = move || {
        TweenController::start(0, 8, 0.5, move |now| value.set(now));
        let interval = set_interval(move || ticks.update(|ticks| *ticks += 1), 100.0);
        set_timeout(move || clear_timeout(interval), 350.0);
        scene! { <transform id="starter" /> }
    };
    game.mount(scene! { {starter} });
    find::<Node>("starter").destroy();
    use_game().pause();
    game.step(60);
    assert_eq!((value.get(), ticks.get(), now()), (8.0, 3, 1000.0));
    assert_eq!(use_game().children().len(), 0);
}
