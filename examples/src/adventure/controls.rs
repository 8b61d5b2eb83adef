//! Who plays, and with which keys.

use oxel::prelude::*;

pub const PAUSE: Action = Action::new().key(Key::Escape).gamepad(GamepadButton::Start);

/// What each action is called, what it is on a gamepad, and its key for each player.
const DEFAULTS: [(&str, Action, [Key; 2]); 7] = [
    ("up", Action::new().stick(GamepadAxis::LeftY, -1).gamepad(GamepadButton::Up), [Key::ArrowUp, Key::W]),
    ("down", Action::new().stick(GamepadAxis::LeftY, 1).gamepad(GamepadButton::Down), [Key::ArrowDown, Key::S]),
    ("left", Action::new().stick(GamepadAxis::LeftX, -1).gamepad(GamepadButton::Left), [Key::ArrowLeft, Key::A]),
    ("right", Action::new().stick(GamepadAxis::LeftX, 1).gamepad(GamepadButton::Right), [Key::ArrowRight, Key::D]),
    ("sword", Action::new().gamepad(GamepadButton::West), [Key::X, Key::Q]),
    ("use", Action::new().gamepad(GamepadButton::South), [Key::Space, Key::E]),
    ("dash", Action::new().gamepad(GamepadButton::East), [Key::C, Key::R]),
];

/// The choices for the second player, in the order of the options.
pub const SECOND_PLAYERS: [&str; 3] = ["nobody", "keyboard", "gamepad"];

/// The actions of one hero, which the player can rebind.
#[derive(Clone, Copy)]
pub struct Controls {
    pub up: Signal<Action>,
    pub down: Signal<Action>,
    pub left: Signal<Action>,
    pub right: Signal<Action>,
    pub sword: Signal<Action>,
    pub interact: Signal<Action>,
    pub dash: Signal<Action>,
}

/// The saved actions of the first or the second set, by their names. The second has only keys.
pub fn use_actions(set: usize) -> [(&'static str, Signal<Action>); 7] {
    DEFAULTS.map(|(name, on_gamepad, keys)| {
        let default = || if set == 0 { on_gamepad } else { Action::new() }.key(keys[set]);
        (name, use_saved(&format!("adventure-{name}-{set}"), default))
    })
}

pub fn use_controls(set: usize) -> Controls {
    let [up, down, left, right, sword, interact, dash] = use_actions(set).map(|(_, action)| action);
    Controls { up, down, left, right, sword, interact, dash }
}

/// An index of [`SECOND_PLAYERS`].
pub fn use_second_player() -> Signal<usize> {
    use_saved("adventure-second-player", || 0)
}

/// Seats the second player, if there is one. At the keyboard they share the first player's device, with other keys.
pub fn use_second_seat() -> Option<(LocalPlayer, Controls)> {
    match SECOND_PLAYERS.get(use_second_player().get()) {
        Some(&"keyboard") => Some((Players::join(Device::Unclaimed), use_controls(1))),
        Some(&"gamepad") => {
            let player = Players::join(Device::Gamepad(*Input::gamepads().last()?));
            use_cleanup(move || player.leave());
            Some((player, use_controls(0)))
        }
        _ => None,
    }
}

/// What to press for an action, on the device that is in use.
pub fn binding_of(action: Signal<Action>) -> String {
    let binding = action.get().bindings().find(|binding| binding.is_on_gamepad() == Input::is_gamepad_in_use());
    binding.map(|binding| binding.to_string()).unwrap_or_default()
}
