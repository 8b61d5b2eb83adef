use oxel::Button;
use oxel::prelude::*;

use crate::support::{Log, count_sightings, game, tap};

#[test]
fn a_button_is_pressed_by_mouse_finger_keys_and_gamepad_and_the_game_hears_none() {
    let (mut game, log) = (game(), Log::new());
    let heard = count_sightings(
        Action::new().key(Key::Enter).key(Key::Space).mouse(MouseButton::Left).gamepad(GamepadButton::South),
    );
    let below = use_signal(0);
    game.mount(scene! {
        <clickable size={200} onClick={move || below.set(1)} onPointerPress={move || below.set(2)} />
        {log.button_with("Go", true)}
    });
    game.click_text("Go");
    game.step(1);
    game.touch(0, [5, 5]);
    game.step(3);
    game.lift(0);
    game.press(Key::Enter);
    game.step(60);
    game.release(Key::Enter);
    tap(&mut game, &[Key::Space]);
    tap(&mut game, &[GamepadButton::South]);
    assert_eq!((log.clicked.get().len(), heard.get(), below.get()), (5, 0, 0));
    game.click([150, 150]);
    game.step(1);
    assert_eq!((heard.get(), below.get(), game.warnings()), (1, 1, vec![]));
}

#[test]
fn a_press_that_ends_elsewhere_or_is_taken_away_is_no_click() {
    let (mut game, log) = (game(), Log::new());
    let button: Button = game.mount(log.button("Go")).unwrap().cast().unwrap();
    game.move_pointer([5, 5]);
    game.press(MouseButton::Left);
    game.step(1);
    assert!(button.is_pressed() && button.is_hovered());
    game.move_pointer([200, 5]);
    game.release(MouseButton::Left);
    game.touch(0, [5, 5]);
    game.step(2);
    game.cancel_touch(0);
    game.touch(1, [5, 5]);
    game.step(2);
    game.set_focus(false);
    game.step(2);
    assert!(log.clicked.get().is_empty() && !button.is_pressed());
}

#[test]
fn a_disabled_or_covered_button_does_nothing() {
    let (mut game, clicks) = (game(), use_signal(0));
    let click = move || clicks.set(clicks.get() + 1);
    game.mount(scene! {
        <button text="Off" disabled autoFocus onClick={click} />
        <button text="Under" position={[0, 50]} onClick={click} />
        <row position={[0, 40]} width={99} height={99} panel />
        <button position={[200, 0]} onClick={click}><row panel><text text="Inside" /></row></button>
    });
    tap(&mut game, &[Key::Enter]);
    ["Off", "Under"].into_iter().for_each(|text| game.click_text(text));
    game.step(3);
    assert_eq!(clicks.get(), 0);
    game.click_text("Inside");
    game.step(1);
    assert_eq!(clicks.get(), 1);
}

#[test]
fn a_button_works_under_a_camera_and_in_a_pause() {
    let (mut game, log) = (game(), Log::new());
    game.mount(scene! { <camera position={[520, 510]} zoom={2} /><group position={500}>{log.button("Far")}</group> });
    use_game().pause();
    game.click_text("Far");
    game.step(1);
    assert_eq!(log.clicked.get(), ["Far"]);
}

#[test]
fn a_slider_steps_repeats_and_is_dragged_past_its_ends() {
    let (mut game, slider, volume, changes) = (game(), use_slider(), use_signal(0.5), use_signal(0));
    game.mount(
        scene! { <slider ref={slider} value={volume} autoFocus onChange={move || changes.set(changes.get() + 1)} /> },
    );
    tap(&mut game, &[Key::ArrowRight, Key::ArrowRight, Key::ArrowLeft]);
    assert!((volume.get() - 0.55_f64).abs() < 1e-9);
    game.move_stick(GamepadAxis::LeftX, 1);
    game.step(120);
    assert_eq!((volume.get(), changes.get()), (1.0, 12));
    game.move_stick(GamepadAxis::LeftX, 0);
    game.touch(0, 0.5 * slider.size());
    game.step(1);
    assert_eq!(volume.get(), 0.5);
    game.touch(0, [-50, 170]);
    game.step(1);
    assert_eq!((volume.get(), slider.fraction()), (0.0, 0.0));
}

#[test]
fn a_slider_keeps_to_its_steps_and_to_integers() {
    let (mut game, lives, odd) = (game(), use_signal(3_u32), use_signal(1.3_f32));
    game.mount(scene! {
        <column>
            <slider value={lives} min={1} max={9} autoFocus />
            <slider value={odd} min={1} max={2.2} step={0.5} />
        </column>
    });
    tap(&mut game, &[Key::ArrowRight, Key::ArrowDown, Key::ArrowRight]);
    assert_eq!((lives.get(), odd.get()), (4, 1.5));
    tap(&mut game, &[Key::ArrowRight, Key::ArrowRight]);
    assert_eq!(odd.get(), 2.2);
    tap(&mut game, &[Key::ArrowLeft]);
    assert_eq!(odd.get(), 2.0);
}

#[test]
fn only_the_player_writes_to_a_value() {
    let mut game = game();
    let (volume, level, name) = (use_signal(7.0_f32), use_signal(9_usize), use_signal("Too long".to_owned()));
    let (slider, changes) = (use_slider(), use_signal(0));
    let change = move || changes.set(1);
    game.mount(scene! {
        <slider ref={slider} value={volume} step={0.3} onChange={change} />
        <select options={["a"]} value={level} onChange={change} />
        <text-input value={name} maxLength={2} autoFocus onChange={change} />
    });
    volume.set(-2.0);
    slider.set_value(0.5);
    game.step(5);
    game.frame();
    assert_eq!((volume.get(), level.get(), name.get(), changes.get()), (-2.0, 9, "Too long".to_owned(), 0));
}

#[test]
fn a_checkbox_and_the_games_fullscreen_share_a_signal() {
    let is_on = use_signal(false);
    let markup = scene! {
        <Game width={320} height={180} fullscreen={is_on}><checkbox text="Fullscreen" value={is_on} /></Game>
    };
    let mut game = create_game(markup).unwrap().headless();
    for _ in 0..2 {
        game.click_text("Fullscreen");
        game.step(1);
        assert!(use_game().is_fullscreen());
        game.set_fullscreen(false);
        game.step(1);
        assert!(!is_on.get());
    }
}

#[test]
fn a_select_stops_at_its_ends_by_arrows_and_goes_round_by_a_press() {
    let (mut game, select, level) = (game(), use_select(), use_signal(0));
    game.mount(scene! { <select ref={select} options={["Easy", "Normal", "Hard"]} value={level} autoFocus /> });
    let size = select.size();
    let mut after = |key| {
        tap(&mut game, &[key]);
        level.get()
    };
    assert_eq!(
        [Key::ArrowLeft, Key::ArrowRight, Key::ArrowRight, Key::ArrowRight, Key::Enter].map(&mut after),
        [0, 1, 2, 2, 0]
    );
    game.click_text("Easy");
    game.step(1);
    assert_eq!((select.text(), select.size()), ("Normal".to_owned(), size));
    game.click([4, 10]);
    game.step(1);
    select.set_options(Vec::<String>::new());
    tap(&mut game, &[Key::Enter, Key::ArrowRight]);
    assert_eq!((level.get(), select.text()), (0, String::new()));
}

#[test]
fn a_progress_bar_fills_to_its_share() {
    let (mut game, health) = (game(), use_signal(30));
    game.mount(scene! { <progress-bar value={health} max={40} width={102} height={8} fillColor="#f00" /> });
    let full = |game: &mut Headless| (0..102).filter(|&x| game.pixel(x, 4) == [255, 0, 0, 255]).count();
    assert_eq!(full(&mut game), 75);
    health.set(-5);
    assert_eq!(full(&mut game), 0);
    health.set(99);
    assert_eq!(full(&mut game), 100);
}

#[test]
fn a_bare_widget_is_only_its_children_which_follow_its_state() {
    let (mut game, button) = (game(), use_button());
    let color = move || if button.is_focused() { "#0f0" } else { "#f00" };
    game.mount(scene! { <button ref={button} bare><rectangle size={10} fillColor={color} /></button> });
    assert_eq!((button.size(), game.pixel(0, 0)), (Vec2::splat(10.0), [255, 0, 0, 255]));
    tap(&mut game, &[Key::Tab]);
    assert_eq!(game.pixel(0, 0), [0, 255, 0, 255]);
}

#[test]
#[should_panic(expected = "nothing shows \"Quit\"; there is [\"Play\"]")]
fn clicking_words_that_do_not_show_says_which_do() {
    let mut game = game();
    game.mount(scene! { <button text="Play" /><button text="Quit" visible={false} /> });
    game.click_text("Quit");
}

#[test]
fn menus_that_come_and_go_leak_nothing() {
    let (mut game, is_open, name) = (game(), use_signal(false), use_signal(String::new()));
    game.mount(scene! {
        {move || is_open.get().then(|| scene! {
            <modal pauses>
                <text-input value={name} />
                <scroll><slider /></scroll>
                <key-binding action={Key::A} autoFocus />
            </modal>
        })}
    });
    let counts = [(); 3].map(|()| {
        for is_on in [true, false] {
            is_open.set(is_on);
            game.step(3);
        }
        game.object_count()
    });
    assert_eq!(counts[1], counts[2]);
}
