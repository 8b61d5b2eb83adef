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
