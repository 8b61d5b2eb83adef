use oxel::Binding;

use super::*;

#[test]
fn every_key_and_button_parses_from_the_name_that_it_shows() {
    for &key in Key::ALL {
        assert_eq!([key.to_string().parse(), format!("{key:?}").to_uppercase().parse()], [Ok(key), Ok(key)]);
        let chord = Action::new().chord(Modifiers::ALT.and(Modifiers::CTRL), key).bindings().next().unwrap();
        assert_eq!(chord.to_string().parse(), Ok(chord));
    }
    for &button in GamepadButton::ALL {
        assert_eq!(Binding::from(button).to_string().parse(), Ok(Binding::from(button)));
    }
    let shown =
        [Key::Digit1, Key::ShiftLeft, Key::PageUp, Key::Numpad5, Key::NumpadEnter, Key::F12].map(|key| key.to_string());
    assert_eq!(shown, ["1", "Left Shift", "Page Up", "Numpad 5", "Numpad Enter", "F12"]);
    assert_eq!(" shift + ctrl+ s".parse::<Binding>().unwrap().to_string(), "Ctrl+Shift+S");
    assert!("Ctrl+Spacebar".parse::<Binding>().unwrap_err().to_string().contains("\"Ctrl+Spacebar\" is no key"));
    assert!("".parse::<Key>().unwrap_err().to_string().contains("give a name"));
}

#[test]
fn an_action_is_rebound_for_one_device_at_a_time() {
    let jump = Action::new().key(Key::Space).key(Key::W);
    assert_eq!(jump.rebind(GamepadButton::South).rebind(Key::W).to_string(), "W / Space / Pad South");
    assert_eq!(jump.unbind(Key::Space).rebind(MouseButton::Right).to_string(), "Mouse Right");
    let full = Key::ALL[..8].iter().fold(Action::new(), |action, &key| action.key(key));
    assert_eq!(full.rebind(GamepadButton::East).bindings().last().map(Binding::is_on_gamepad), Some(true));
    let save = Action::new().chord(Modifiers::CTRL, Key::S);
    assert!(
        save.conflict_with(Key::S).is_some()
            && save.conflict_with(Action::new().chord(Modifiers::NONE, Key::S)).is_none()
    );
}

#[test]
fn hooks_follow_an_action_in_a_signal() {
    let (mut game, jump, presses) = (game(), use_signal(Action::new().key(Key::Space)), use_signal(0));
    let (is_down, axis) = (use_action(jump), use_action_axis(Key::A, jump));
    use_press(jump, move || presses.set(presses.get() + 1));
    jump.set(jump.get().rebind(Key::K));
    for (key, wanted) in [(Key::Space, (0, false, 0.0)), (Key::K, (1, true, 1.0))] {
        game.press(key);
        game.step(1);
        assert_eq!((presses.get(), is_down.get(), axis.get()), wanted);
    }
}
