//! Input edges, and turning real time into frames.

use std::time::Duration;

use super::*;

/// Counts the frames that see a control go down, and up.
fn edges(control: impl oxel::Control) -> Signal<(u32, u32)> {
    let counts = use_signal((0, 0));
    use_update(move |_| {
        counts.update(|counts| {
            *counts = (
                counts.0 + u32::from(Input::just_pressed(control)),
                counts.1 + u32::from(Input::just_released(control)),
            )
        });
    });
    counts
}

fn runner(game: &mut Headless) -> Node {
    let node = game.mount(scene! { <rectangle size={[1, 1]} /> }).unwrap();
    use_update(move |delta| node.translate((Input::axis(Key::ArrowLeft, Key::ArrowRight) * 120.0 * delta, 0)));
    node
}

#[test]
fn losing_the_focus_releases_keys_and_buttons_once() {
    let mut game = game();
    let (player, key, button) = (runner(&mut game), edges(Key::ArrowRight), edges(MouseButton::Left));
    game.press(Key::ArrowRight);
    game.press(MouseButton::Left);
    game.step(30);
    game.set_focus(false);
    game.step(1);
    assert_eq!([key.get(), button.get()], [(1, 1); 2]);
    game.step(59);
    game.set_focus(true);
    game.release(Key::ArrowRight);
    game.step(30);
    assert_eq!([key.get(), button.get()], [(1, 1); 2]);
    assert!((player.position().x - 60.0).abs() < 0.01);
}

#[test]
fn a_tap_shorter_than_a_frame_shows_both_edges_to_the_next_step() {
    let mut game = game();
    let jump = edges(Key::Space);
    game.advance(Duration::from_millis(2));
    game.press(Key::Space);
    game.advance(Duration::from_millis(7));
    game.release(Key::Space);
    assert_eq!((game.advance(Duration::from_millis(8)), jump.get()), (1, (1, 1)));
    game.step(5);
    assert_eq!(jump.get(), (1, 1));
}

#[test]
fn a_hundred_taps_are_a_hundred_shots_at_any_display_rate() {
    for rate in [144, 30] {
        let mut game = game();
        let fire = edges(Key::X);
        for _ in 0..100 {
            game.tap(Key::X);
            game.advance(Duration::from_secs(1) / rate);
        }
        game.step(100);
        assert_eq!(fire.get(), (100, 100), "at {rate} Hz");
    }
}

#[test]
fn a_repeated_press_is_no_new_edge() {
    let mut game = game();
    let key = edges(Key::A);
    for _ in 0..3 {
        game.press(Key::A);
        game.step(1);
    }
    assert_eq!(key.get(), (1, 0));
}

#[test]
fn a_stall_runs_five_ordinary_steps_and_drops_the_rest() {
    let mut game = game();
    let deltas = use_signal(Vec::new());
    use_update(move |delta| deltas.update(|deltas| deltas.push(delta)));
    assert_eq!((game.advance(Duration::from_secs(3)), game.advance(Duration::from_millis(1))), (5, 0));
    assert_eq!(deltas.get(), [1.0 / 60.0; 5]);
    assert_eq!((0..144).map(|_| game.advance(Duration::from_secs(1) / 144)).sum::<u32>(), 60);
}

#[test]
fn a_picture_between_two_steps_is_interpolated_unless_teleported() {
    for (teleports, shown_at) in [(false, 25), (true, 100)] {
        let mut game = game();
        let node = game.mount(scene! { <rectangle size={[1, 1]} /> }).unwrap();
        use_update(move |_| if teleports { node.teleport([100, 0]) } else { node.set_position([100, 0]) });
        game.advance(Duration::from_secs_f64(1.25 / 60.0));
        assert_eq!((0..320).find(|&x| game.pixel(x, 0) == [255; 4]), Some(shown_at));
    }
}

#[test]
fn the_pointer_and_the_wheel_come_in_game_coordinates() {
    let mut game = game();
    game.mount(scene! { <camera position={[1000, 0]} zoom={2} /> });
    game.move_pointer([180, 90]);
    game.scroll([0, 1]);
    game.scroll([0, 2]);
    game.step(1);
    assert_eq!(
        (Input::pointer_on_screen(), Input::pointer(), Input::wheel()),
        (Some(vec2(180.0, 90.0)), Some(vec2(1010.0, 0.0)), vec2(0.0, 3.0))
    );
    game.move_pointer([-7.5, 90.0]);
    game.step(1);
    assert_eq!((Input::pointer(), Input::wheel()), (None, Vec2::ZERO));
}

#[test]
fn an_action_is_down_while_any_of_its_bindings_is() {
    const RIGHT: Action = Action::new().key(Key::D).gamepad(GamepadButton::Right).stick(GamepadAxis::LeftX, 1);
    let mut game = game();
    let right = edges(RIGHT);
    game.press(Key::D);
    game.step(1);
    game.press(GamepadButton::Right);
    game.step(1);
    game.release(Key::D);
    game.step(1);
    assert_eq!((right.get(), Input::pressed(RIGHT)), ((1, 0), true));
    game.release(GamepadButton::Right);
    game.move_stick(GamepadAxis::LeftX, 0.25);
    game.step(1);
    assert_eq!((right.get(), Input::axis(Key::A, RIGHT)), ((1, 1), 0.25));
}

#[test]
fn a_chord_keeps_the_modifiers_of_its_press() {
    let mut game = game();
    let save = edges(Action::new().chord(Modifiers::CTRL, Key::S));
    game.tap(Key::S);
    game.step(1);
    game.press(Key::ControlRight);
    game.press(Key::S);
    game.step(1);
    game.release(Key::ControlRight);
    game.step(1);
    assert_eq!(save.get(), (1, 0));
    game.release(Key::S);
    game.step(1);
    assert_eq!(save.get(), (1, 1));
}

#[test]
fn rolling_between_the_keys_of_an_action_is_a_new_press_only_after_a_gap() {
    const JUMP: Action = Action::new().key(Key::W).key(Key::Space);
    let mut game = game();
    let jump = edges(JUMP);
    game.press(Key::W);
    game.step(5);
    game.press(Key::Space);
    game.release(Key::W);
    game.step(5);
    assert_eq!(jump.get(), (1, 0));

    game.release(Key::Space);
    game.press(Key::W);
    game.step(5);
    assert_eq!(jump.get(), (2, 1));
}

#[test]
fn a_stick_that_rests_at_its_threshold_is_one_press() {
    for sign in [-1, 1] {
        let mut game = game();
        let action = Action::new().stick(GamepadAxis::LeftX, sign);
        let lean = edges(action);
        for frame in 0..20 {
            game.move_stick(GamepadAxis::LeftX, sign as f32 * if frame % 2 == 0 { 0.51 } else { 0.49 });
            game.step(1);
            assert!(Input::pressed(action));
        }
        assert_eq!(lean.get(), (1, 0));
        game.move_stick(GamepadAxis::LeftX, sign as f32 * 0.3);
        game.step(1);
        assert_eq!((lean.get(), Input::pressed(action)), ((1, 1), false));
    }
}

#[test]
fn real_time_is_kept_at_every_frame_rate_on_any_display() {
    for frame_rate in [10, 60, 144, 480, 1000] {
        for display in [20, 60, 75, 240] {
            let mut game =
                create_game(scene! { <Game width={8} height={8} frameRate={frame_rate} /> }).unwrap().headless();
            let frames: u32 = (0..3 * display).map(|_| game.advance(Duration::from_secs(1) / display)).sum();
            assert!(frames.abs_diff(3 * frame_rate) <= 1, "{frames} frames in 3 s, at {frame_rate} on {display} Hz");
        }
    }
}

#[test]
fn a_stall_is_made_up_for_by_a_twelfth_of_a_second_at_a_high_frame_rate() {
    let mut game = create_game(scene! { <Game width={8} height={8} frameRate={480} /> }).unwrap().headless();
    assert_eq!(game.advance(Duration::from_secs(3)), 40);
}

#[test]
fn one_press_does_not_both_resume_and_pause() {
    #[component]
    fn Overlay() -> Element {
        use_press(Key::Escape, || {
            if use_game().is_paused() {
                use_game().resume()
            }
        });
        scene! { <view gameMode={GameMode::Always} /> }
    }
    #[component]
    fn Room() -> Element {
        use_press(Key::Escape, || use_game().pause());
        scene! { <group /> }
    }
    let mut game = Headless::new(8, 8);
    game.mount(scene! { <Overlay /><Room /> });
    let paused = [0; 3].map(|_| {
        game.tap(Key::Escape);
        game.step(3);
        use_game().is_paused()
    });
    assert_eq!(paused, [true, false, true]);
}

#[test]
fn a_pause_menu_does_not_hear_the_press_that_opened_it_wherever_it_stands() {
    #[component]
    fn Switch(mode: GameMode) -> Element {
        use_press(Key::Escape, move || use_game().set_paused(mode == GameMode::Playing));
        scene! { <group gameMode={mode} /> }
    }
    for [first, second] in [[GameMode::Playing, GameMode::Paused], [GameMode::Paused, GameMode::Playing]] {
        let mut game = game();
        game.mount(scene! { <Switch mode={first} /><Switch mode={second} /> });
        for is_paused in [true, false, true] {
            game.tap(Key::Escape);
            game.step(3);
            assert_eq!(use_game().is_paused(), is_paused);
        }
    }
}
