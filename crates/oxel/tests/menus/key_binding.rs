use oxel::KeyBinding;
use oxel::events::BindingConflicted;
use oxel::prelude::*;

use crate::support::{count_sightings, game, tap};

const JUMP: Action = Action::new().key(Key::Space).key(Key::W).gamepad(GamepadButton::South);

fn binding() -> (Headless, KeyBinding, Signal<Action>) {
    let (mut game, widget, jump) = (game(), use_key_binding(), use_signal(JUMP));
    game.mount(scene! { <key-binding ref={widget} action={jump} autoFocus /> });
    (game, widget, jump)
}

#[test]
fn the_next_press_replaces_the_first_binding_of_its_device() {
    let (mut game, _, jump) = binding();
    let heard = count_sightings(jump);
    tap(&mut game, &[Key::Enter, Key::ArrowDown]);
    assert_eq!((jump.get().to_string(), game.texts()), ("Down / W / Pad South".to_owned(), vec!["Down".to_owned()]));
    tap(&mut game, &[GamepadButton::South, GamepadButton::East]);
    tap(&mut game, &[Key::Enter, Key::K]);
    assert_eq!((&*jump.get().to_string(), heard.get()), ("K / W / Pad East", 0));
    tap(&mut game, &[Key::K]);
    assert_eq!(heard.get(), 1);
}

#[test]
fn neither_a_resting_axis_nor_the_opening_press_is_taken() {
    let (mut game, widget, jump) = binding();
    game.move_stick(GamepadAxis::RightY, -1);
    game.step(1);
    game.press(Key::Enter);
    game.step(30);
    game.move_stick(GamepadAxis::RightY, -0.98);
    game.release(Key::Enter);
    game.step(1);
    assert!(widget.is_listening() && jump.get() == JUMP);
    game.press(Key::Enter);
    game.step(60);
    assert_eq!((&*jump.get().to_string(), widget.is_listening()), ("Enter / W / Pad South", false));
}

#[test]
fn escape_a_click_elsewhere_and_waiting_leave_it_as_it_was() {
    let ways: [fn(&mut Headless); 3] =
        [|game| game.tap(Key::Escape), |game| game.click([200, 100]), |game| game.step(300)];
    for give_up in ways {
        let (mut game, widget, jump) = binding();
        tap(&mut game, &[Key::Enter]);
        give_up(&mut game);
        game.step(1);
        assert!(!widget.is_listening() && jump.get() == JUMP);
    }
}

#[test]
fn a_click_on_it_binds_the_mouse_and_does_not_open_it_again() {
    let (mut game, widget, jump) = binding();
    for _ in 0..2 {
        game.click_node(widget);
        game.step(1);
    }
    assert_eq!((&*jump.get().to_string(), widget.is_listening()), ("Mouse Left / W / Pad South", false));
}

#[test]
fn a_conflict_in_its_group_is_reported_until_it_is_mended() {
    let (mut game, widget, jump) = binding();
    let (other, reported) = (use_key_binding(), use_signal(Vec::new()));
    use_event(widget, BindingConflicted, move |binding| reported.update(|all| all.push(binding.to_string())));
    game.mount(scene! {
        <key-binding ref={other} action={Key::F} position={[0, 50]} />
        <key-binding action={Key::G} group="second" position={[0, 90]} />
    });
    tap(&mut game, &[Key::Enter, Key::F]);
    assert_eq!((other.conflict(), jump.get().conflict_with(Key::F)), (Some(Key::F.into()), Some(Key::F.into())));
    assert!(game.frame().as_chunks().0.contains(&WidgetTheme::DARK.warning.to_bytes()));
    tap(&mut game, &[Key::Enter, Key::G]);
    assert_eq!((other.conflict(), reported.get()), (None, vec!["F".to_owned()]));
    assert!(!game.frame().as_chunks().0.contains(&WidgetTheme::DARK.warning.to_bytes()));
}
