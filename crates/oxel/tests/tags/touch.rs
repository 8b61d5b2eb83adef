use oxel::prelude::*;

use crate::support::*;

const STICK: Vec2 = vec2(30.0, 70.0);
const BUTTON: Vec2 = vec2(130.0, 70.0);
const JUMP: Action = Action::new().key(Key::Space).gamepad(GamepadButton::South);

fn controls() -> Element {
    scene! {
        <view id="controls"><touch-stick position={STICK} /><touch-button position={BUTTON} action={JUMP} /></view>
    }
}

fn game_with_controls() -> Headless {
    let mut game = Headless::new(160, 100);
    game.mount(controls());
    game
}

fn lean() -> Vec2 {
    vec2(Input::stick(GamepadAxis::LeftX), Input::stick(GamepadAxis::LeftY))
}

fn hold_both(game: &mut Headless) {
    game.touch(1, STICK);
    game.touch(1, STICK + vec2(60.0, 0.0));
    game.touch(2, BUTTON);
    game.step(1);
    assert_eq!((lean(), Input::pressed(JUMP)), (Vec2::X, true));
}

#[test]
fn each_finger_is_seen_from_its_press_to_its_release() {
    let mut game = Headless::new(160, 100);
    let seen = || {
        Vec::from_iter(
            Input::touches().iter().map(|touch| (touch.id, touch.delta.x, touch.just_pressed, touch.just_released)),
        )
    };
    game.touch(7, [10, 10]);
    game.touch(3, [50, 10]);
    game.step(1);
    assert_eq!(seen(), [(7, 0.0, true, false), (3, 0.0, true, false)]);

    game.touch(3, [54, 10]);
    game.touch(3, [59, 10]);
    game.lift(7);
    game.touch(9, [1, 1]);
    game.lift(9);
    game.step(1);
    assert_eq!(seen(), [(7, 0.0, false, true), (3, 9.0, false, false), (9, 0.0, true, true)]);
    game.step(1);
    assert_eq!(seen(), [(3, 0.0, false, false)]);
    assert_eq!((Input::touches()[0].start, Input::touches()[0].position), (vec2(50.0, 10.0), vec2(59.0, 10.0)));

    game.cancel_touch(3);
    game.touch(4, [f32::NAN, 0.0]);
    game.step(1);
    assert_eq!(seen(), []);
}

#[test]
fn the_first_finger_is_the_pointer_and_one_that_is_taken_away_does_not_click() {
    let (mut game, log) = (Headless::new(160, 100), Log::default());
    game.mount(scene! { <clickable size={[160, 100]} onClick={log.show("click")} /> });
    game.touch(0, [10, 10]);
    game.touch(1, [90, 10]);
    game.lift(1);
    game.step(1);
    assert!(Input::pressed(MouseButton::Left) && Input::pointer_on_screen() == Some(vec2(10.0, 10.0)));
    game.lift(0);
    game.touch(2, [20, 20]);
    game.cancel_touch(2);
    game.step(3);
    assert_eq!(log.take(), ["click Vec2(10.0, 10.0)"]);
    assert!(!Input::pressed(MouseButton::Left));
}

#[test]
fn the_stick_and_a_button_are_held_together_while_a_third_finger_clicks() {
    let (mut game, log) = (Headless::new(160, 100), Log::default());
    game.mount(scene! { <clickable size={[160, 100]} onClick={log.show("click")} />{controls()} });
    hold_both(&mut game);
    assert!(Input::just_pressed(JUMP) && !Input::pressed(MouseButton::Left));

    game.touch(3, [80, 10]);
    game.lift(3);
    game.lift(2);
    game.step(1);
    assert_eq!((lean(), Input::just_released(JUMP), Input::touches().len()), (Vec2::X, true, 3));
    game.lift(1);
    game.step(1);
    assert_eq!((lean(), log.take()), (Vec2::ZERO, vec!["click Vec2(80.0, 10.0)".to_owned()]));
}

#[test]
fn each_quick_tap_on_a_button_is_one_press() {
    let (mut game, presses) = (game_with_controls(), use_signal(0));
    use_press(JUMP, move || presses.set(presses.get() + 1));
    for finger in 0..3 {
        game.touch(finger, BUTTON);
        game.lift(finger);
    }
    game.step(5);
    assert_eq!((presses.get(), Input::pressed(JUMP)), (3, false));
}

#[test]
fn a_key_and_its_button_are_held_apart() {
    let mut game = game_with_controls();
    game.press(Key::Space);
    game.step(1);
    game.touch(0, BUTTON);
    game.step(1);
    assert!(!Input::just_pressed(JUMP));
    game.lift(0);
    game.step(1);
    assert!(Input::pressed(JUMP) && !Input::just_released(JUMP));
}

#[test]
fn a_stick_leans_keys_by_degrees_and_a_button_presses_a_chord() {
    const SAVE: Action = Action::new().chord(Modifiers::CTRL, Key::S);
    let (mut game, stick) = (Headless::new(160, 100), use_touch_stick());
    game.mount(scene! {
        <touch-stick ref={stick} position={STICK} left={Key::A} right={Key::D} />
        <touch-button position={BUTTON} action={SAVE} />
    });
    for (offset, axis, is_down) in [(-1.0, 0.0, false), (-6.5, -0.25, false), (-15.5, -0.75, true), (-99.0, -1.0, true)]
    {
        game.touch(0, STICK + vec2(offset, 0.0));
        game.step(1);
        assert_near(Input::axis(Key::A, Key::D), axis, 1e-5);
        assert_near(stick.lean().x, axis, 1e-5);
        assert!(stick.is_pressed() && Input::pressed(Key::A) == is_down && lean() == Vec2::ZERO);
    }
    game.touch(1, BUTTON);
    game.step(1);
    assert!(Input::just_pressed(SAVE) && Input::strength(SAVE) == 1.0);
}

#[test]
fn a_finger_slides_to_the_nearest_button_and_off_all() {
    let mut game = Headless::new(160, 100);
    game.mount(scene! {
        <touch-button position={[40, 50]} action={Key::A} />
        <touch-button position={[80, 50]} action={Key::D} />
    });
    for (x, axis) in [(40, -1.0), (58, -1.0), (62, 1.0), (140, 0.0), (80, 1.0)] {
        game.touch(0, [x, 50]);
        game.step(1);
        assert_eq!(Input::axis(Key::A, Key::D), axis, "at {x}");
    }
}

#[test]
fn controls_let_go_whatever_takes_them_away() {
    let ways: [fn(&mut Headless, Node); 5] = [
        |_, controls| controls.destroy(),
        |_, controls| controls.set_visible(false),
        |_, controls| controls.set_active(false),
        |game, _| game.set_focus(false),
        |game, _| [1, 2].into_iter().for_each(|finger| game.cancel_touch(finger)),
    ];
    for (index, take_away) in ways.into_iter().enumerate() {
        let mut game = game_with_controls();
        hold_both(&mut game);
        take_away(&mut game, use_game().child("controls").unwrap());
        game.step(1);
        assert_eq!((lean(), Input::just_released(JUMP), Input::pressed(JUMP)), (Vec2::ZERO, true, false), "{index}");
        assert_eq!(game.warnings(), NO_WARNINGS);
    }
}

#[test]
fn controls_work_in_a_pause_under_a_camera_and_on_into_the_next_scene() {
    let level = || scene! { <camera position={[500, 500]} zoom={2} />{controls()} };
    let markup = scene! { <Game width={160} height={100}><Scene name="level" component={level} /></Game> };
    let mut game = create_game(markup).unwrap().headless();
    use_game().pause();
    hold_both(&mut game);
    use_game().change_scene("level");
    for _ in 0..3 {
        game.step(1);
        assert_eq!((lean(), Input::pressed(JUMP), Input::just_pressed(JUMP)), (Vec2::X, true, false));
    }
}

#[test]
fn a_clickable_that_is_drawn_over_a_control_gets_the_finger() {
    let (mut game, log) = (game_with_controls(), Log::default());
    game.mount(scene! { <view><clickable size={[160, 100]} onClick={log.note("click")} /></view> });
    game.touch(0, BUTTON);
    game.lift(0);
    game.step(1);
    assert_eq!((log.take().len(), Input::pressed(JUMP)), (1, false));
}

#[test]
fn the_mouse_works_a_control_without_clicking() {
    let mut game = game_with_controls();
    game.move_pointer(STICK);
    game.press(MouseButton::Left);
    game.move_pointer(STICK - vec2(0.0, 50.0));
    game.step(1);
    assert_eq!((lean(), Input::pressed(MouseButton::Left)), (Vec2::NEG_Y, false));
    game.release(MouseButton::Left);
    game.step(1);
    assert_eq!(lean(), Vec2::ZERO);
}

#[test]
fn controls_can_show_only_while_touch_is_in_use() {
    let mut game = Headless::new(160, 100);
    game.mount(scene! { <view visible={Input::is_touch_in_use}>{controls()}</view> });
    let shows = |game: &mut Headless| {
        game.step(1);
        game.pixel(130, 70) != BLACK
    };
    assert!(!shows(&mut game));
    game.touch(0, [80, 10]);
    game.lift(0);
    assert!(shows(&mut game));
    game.tap(Key::D);
    assert!(!shows(&mut game));
}

#[test]
fn a_held_control_lights_up() {
    let mut game = game_with_controls();
    let [knob_before, button_before] = [game.pixel(50, 70), game.pixel(130, 70)];
    hold_both(&mut game);
    assert!(game.pixel(50, 70)[0] > knob_before[0] && game.pixel(130, 70)[0] > button_before[0]);
}

#[test]
fn fingers_play_back_from_a_replay() {
    let create = || {
        let hero = || {
            let hero = use_transform();
            use_update(move |_| {
                let pinch = Input::touches().iter().map(|touch| touch.delta).sum::<Vec2>();
                hero.translate(lean() + pinch + f32::from(Input::pressed(JUMP)) + f32::from(Input::is_touch_in_use()));
            });
            scene! { <transform ref={hero} />{controls()} }
        };
        create_game(scene! { <Game width={160} height={100}><Scene name="main" component={hero} /></Game> })
    };
    let (file, mut random) = (tempfile::NamedTempFile::new().unwrap(), fastrand::Rng::with_seed(1));
    let mut game = create().unwrap().record(file.path()).unwrap().headless();
    for _ in 0..2000 {
        let (finger, place) = (random.u32(0..4), vec2(160.0 * random.f32(), 50.0 + 40.0 * random.f32()));
        match random.u32(0..12) {
            0 => game.lift(finger),
            1 => game.cancel_touch(finger),
            2 => game.click(place),
            3 => game.set_focus(random.bool()),
            4..8 => game.touch(finger, place),
            _ => _ = (game.step(1), game.frame()),
        }
    }
    game.step(1);
    let hash = game.state_hash();
    game.finish().unwrap();
    assert_eq!(Replay::load(file.path()).unwrap().verify(create).unwrap().state_hash(), hash);
}
