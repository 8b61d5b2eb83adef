use super::*;

const JOIN: Action = Action::new().key(Key::Space).key(Key::Enter).gamepad(GamepadButton::South);
const LEFT: Action = Action::new().key(Key::A).key(Key::ArrowLeft).stick(GamepadAxis::LeftX, -1);
const RIGHT: Action = Action::new().key(Key::D).key(Key::ArrowRight).gamepad(GamepadButton::Right);

fn devices() -> Vec<Device> {
    Players::all().into_iter().filter_map(LocalPlayer::device).collect()
}

#[test]
fn each_hears_only_their_own_device() {
    let mut game = game();
    use_join(JOIN, 3);
    game.tap(Key::Enter);
    game.tap(Key::Space);
    [4, 4, 5].into_iter().for_each(|pad| game.gamepad(pad).tap(GamepadButton::South));
    game.step(3);
    assert_eq!(devices(), [Device::KeyboardRight, Device::KeyboardLeft, Device::Gamepad(4)]);

    game.press(Key::ArrowLeft);
    game.press(Key::D);
    game.gamepad(4).move_stick(GamepadAxis::LeftX, -0.25);
    game.gamepad(5).move_stick(GamepadAxis::LeftX, -1);
    game.step(1);
    let each = |ask: fn(LocalPlayer) -> f32| Players::all().into_iter().map(ask).collect::<Vec<_>>();
    assert_eq!(each(|player| player.vector(LEFT, RIGHT, Key::W, Key::S).x), [-1.0, 1.0, -0.25]);
    assert_eq!(each(|player| player.just_pressed(RIGHT).into()), [0.0, 1.0, 0.0]);
    assert_eq!(Input::stick(GamepadAxis::LeftX), -1.0);
}

#[test]
fn a_pad_that_comes_back_under_another_number_goes_to_who_lost_it() {
    let mut game = game();
    use_join(JOIN, 4);
    (0..2).for_each(|pad| game.gamepad(pad).press(GamepadButton::South));
    game.gamepad(1).press(GamepadButton::Right);
    game.step(1);
    let [first, second] = Players::all()[..] else { panic!("{:?}", devices()) };
    game.gamepad(0).set_connected(false);
    game.step(1);
    assert!(!first.is_connected() && first.just_released(JOIN) && second.pressed(RIGHT) && Input::pressed(JOIN));
    game.gamepad(2).tap(GamepadButton::South);
    game.step(1);
    assert_eq!((devices(), Input::gamepads()), (vec![Device::Gamepad(2), Device::Gamepad(1)], vec![1, 2]));
    assert!(first.is_connected() && second.pressed(RIGHT) && Players::all() == [first, second]);
}

#[test]
fn one_who_leaves_frees_their_index_and_the_others_keep_theirs() {
    let mut game = game();
    let [first, second] = [Device::Keyboard, Device::Gamepad(0)].map(Players::join);
    game.mount(scene! { <text text={|| Players::all().len()} /> });
    assert_eq!(Players::join(Device::KeyboardLeft), first);
    first.leave();
    assert_eq!(game.texts(), ["1"]);
    let third = Players::join(Device::Keyboard);
    game.press(Key::D);
    game.step(1);
    assert_eq!((third.index(), second.index(), first.device()), (0, 1, None));
    assert!(third.pressed(RIGHT) && !first.pressed(RIGHT));
}

#[test]
fn a_rumble_is_for_one_pad_or_all_and_lasts_real_time() {
    let mut game = game();
    use_game().pause();
    Input::rumble(1, 0.25);
    Players::join(Device::Gamepad(1)).rumble(0.5, 1);
    Players::join(Device::Keyboard).rumble(3, 0.7);
    let mut after = |frames| {
        game.step(frames);
        [0, 1].map(|pad| game.gamepad(pad).rumble())
    };
    assert_eq!([after(29), after(2), after(30)], [[0.25, 1.0], [0.25, 0.0], [0.0, 0.0]]);
    Input::rumble(1, 50);
    assert!(game.warnings()[0].contains("a strength from 0 to 1"));
}

#[test]
fn a_game_can_tell_which_device_is_in_use() {
    let mut game = game();
    game.tap(GamepadButton::North);
    game.step(1);
    assert!(Input::is_gamepad_in_use());
    game.tap(Key::A);
    game.step(1);
    assert!(!Input::is_gamepad_in_use());
}

#[test]
fn a_player_with_the_unclaimed_devices_loses_each_that_another_takes_and_gets_it_back() {
    let mut game = game();
    let first = Players::join(Device::Unclaimed);
    let lean = use_computed(move || first.stick(GamepadAxis::LeftX));
    game.gamepad(0).set_connected(true);
    game.gamepad(1).move_stick(GamepadAxis::LeftX, -1);
    game.press(Key::D);
    game.step(1);
    assert_eq!((first.pressed(RIGHT), lean.get()), (true, -1.0));

    let second = Players::join(Device::Gamepad(1));
    assert_eq!((first.pressed(RIGHT), lean.get(), second.stick(GamepadAxis::LeftX)), (true, 0.0, -1.0));
    first.rumble(1, 0.5);
    assert_eq!([0, 1].map(|pad| game.gamepad(pad).rumble()), [0.5, 0.0]);

    assert_eq!(Players::join(Device::Keyboard).index(), 2);
    second.leave();
    assert_eq!((first.pressed(RIGHT), lean.get()), (false, -1.0));
    assert_eq!(Players::join(Device::Unclaimed), first);
}
