//! Fraxel's pointer, and its names for keys.

use oxel_platform::{Key, MouseButton};
use oxel_reactive::untrack;

use super::js::var::{Global, Var};
use super::time::every_frame;
use super::vector::{Vector2, vector2};
use crate::game::control::use_game;
use crate::hooks::trigger::{Trigger, create_trigger};
use crate::systems::input::action::Action;
use crate::systems::input::query::Input;

const ANY_BUTTON: Action = Action::new().mouse(MouseButton::Left).mouse(MouseButton::Middle).mouse(MouseButton::Right);

/// The keys whose names in a browser are not Oxel's.
const OTHER_NAMES: &[(&str, &[Key])] = &[
    (" ", &[Key::Space]),
    ("enter", &[Key::Enter, Key::NumpadEnter]),
    ("shift", &[Key::ShiftLeft, Key::ShiftRight]),
    ("control", &[Key::ControlLeft, Key::ControlRight]),
    ("alt", &[Key::AltLeft, Key::AltRight]),
    ("meta", &[Key::SuperLeft, Key::SuperRight]),
    ("-", &[Key::Minus, Key::NumpadSubtract]),
    ("+", &[Key::Equal, Key::NumpadAdd]),
    ("*", &[Key::NumpadMultiply]),
    ("/", &[Key::Slash, Key::NumpadDivide]),
    ("=", &[Key::Equal]),
    ("[", &[Key::BracketLeft]),
    ("]", &[Key::BracketRight]),
    ("\\", &[Key::Backslash]),
    (";", &[Key::Semicolon]),
    ("'", &[Key::Quote]),
    ("`", &[Key::Backquote]),
    (",", &[Key::Comma]),
    (".", &[Key::Period]),
];

/// The action of a key by the name that a browser gives it, in any case: `"a"`, `" "`, `"ArrowLeft"`, `"7"`.
///
/// For a name that no key has, it is never pressed.
pub fn key_action(name: &str) -> Action {
    let name = name.to_lowercase();
    if let Some((_, keys)) = OTHER_NAMES.iter().find(|(other, _)| *other == name) {
        return keys.iter().copied().fold(Action::new(), Action::key);
    }
    let is_named = |key: &Key| format!("{key:?}").trim_start_matches("Digit").to_lowercase() == name;
    Key::ALL.iter().copied().filter(is_named).fold(Action::new(), Action::key)
}

/// The pointer in the game's pixels, as Fraxel tells of it. Nothing follows these answers.
#[derive(Debug)]
#[non_exhaustive]
pub struct Pointer;

#[derive(Clone, Copy, Default)]
struct Sample {
    frame: u64,
    position: Vector2,
    delta: Vector2,
}

#[derive(Clone)]
struct Tracker {
    last: Var<Sample>,
    moved: Trigger<Vector2>,
    pressed: Trigger<Vector2>,
    unpressed: Trigger<Vector2>,
}

const TRACKER: Global<Tracker> = Global::new(|| {
    every_frame(|| {
        let (tracker, position) = (TRACKER.get(), Pointer::pointer_position());
        let events = [
            (Pointer::pointer_moved(), tracker.moved),
            (Pointer::just_pointer_pressed(), tracker.pressed),
            (Pointer::just_pointer_unpressed(), tracker.unpressed),
        ];
        events.into_iter().filter(|&(has_happened, _)| has_happened).for_each(|(_, event)| event.emit(position));
    });
    let position = untrack(Input::pointer_on_screen).map(vector2).unwrap_or_default();
    let last = Var::new(Sample { position, ..Sample::default() });
    Tracker { last, moved: create_trigger(), pressed: create_trigger(), unpressed: create_trigger() }
});

fn sample() -> Sample {
    let (last, frame) = (TRACKER.get().last, untrack(|| use_game().frame_count()));
    let before = last.get();
    if before.frame != frame {
        let position = untrack(Input::pointer_on_screen).map_or(before.position, vector2);
        last.set(Sample { frame, position, delta: position.to_subtracted(before.position) });
    }
    last.get()
}

impl Pointer {
    /// Where it is, or where it last was in the picture.
    pub fn pointer_position() -> Vector2 {
        sample().position
    }

    /// How far it has moved in this frame.
    pub fn pointer_delta() -> Vector2 {
        sample().delta
    }

    /// Whether it has moved in this frame.
    pub fn pointer_moved() -> bool {
        sample().delta != Vector2::ZERO
    }

    /// Whether any button is down.
    pub fn is_pointer_pressed() -> bool {
        untrack(|| Input::pressed(ANY_BUTTON))
    }

    /// Whether a button went down in this frame.
    pub fn just_pointer_pressed() -> bool {
        untrack(|| Input::just_pressed(ANY_BUTTON))
    }

    /// Whether the last button went up in this frame.
    pub fn just_pointer_unpressed() -> bool {
        untrack(|| Input::just_released(ANY_BUTTON))
    }

    /// `"touch"` or `"mouse"`, from a press to the frame of its release.
    pub fn pointer_type() -> Option<String> {
        let kind = if untrack(Input::touches).is_empty() { "mouse" } else { "touch" };
        (Self::is_pointer_pressed() || Self::just_pointer_unpressed()).then(|| kind.to_owned())
    }

    /// Emitted with its position in each frame in which it moves.
    pub fn on_pointer_move() -> Trigger<Vector2> {
        TRACKER.get().moved
    }

    /// Emitted with its position when a button goes down.
    pub fn on_pointer_press() -> Trigger<Vector2> {
        TRACKER.get().pressed
    }

    /// Emitted with its position when the last button goes up.
    pub fn on_pointer_unpress() -> Trigger<Vector2> {
        TRACKER.get().unpressed
    }
}
