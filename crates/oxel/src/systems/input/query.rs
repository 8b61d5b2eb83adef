//! What a game can ask about its input.

use glam::Vec2;
use oxel_geometry::Number;
use oxel_platform::GamepadAxis;

use super::action::{Action, Control};
use super::rumble::rumble;
use super::state::InputState;
use super::touches::Touch;
use super::view::ask;
use crate::world::runtime::with_runtime;

/// What the player is doing in this frame. Every question is reactive inside an effect or a computed.
///
/// Each press and each release is seen by exactly one frame, however short the tap and however fast the display.
/// One that a widget has used is seen by none, and while a `<modal>` is open, only the code inside that hears anything.
///
/// ```
/// # use oxel::prelude::*;
/// # let _game = Headless::new(320, 180);
/// const JUMP: Action = Action::new().key(Key::Space).key(Key::W).gamepad(GamepadButton::South);
///
/// use_update(|_| {
///     let direction = Input::axis(Key::A, Key::D);
///     let jumps = Input::just_pressed(JUMP);
/// });
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct Input;

impl Input {
    /// Whether a key, a button or an action is down, or was tapped in this frame.
    #[track_caller]
    pub fn pressed(control: impl Control) -> bool {
        let action = claim(control);
        ask(action, move |view| view.is_down(action))
    }

    /// Whether it went down in this frame.
    #[track_caller]
    pub fn just_pressed(control: impl Control) -> bool {
        let action = claim(control);
        ask(action, move |view| view.just_pressed(action))
    }

    /// Whether it went up in this frame. Losing the focus releases everything.
    #[track_caller]
    pub fn just_released(control: impl Control) -> bool {
        let action = claim(control);
        ask(action, move |view| view.just_released(action))
    }

    /// How far it is pressed: 0 or 1, and in between for a stick.
    #[track_caller]
    pub fn strength(control: impl Control) -> f32 {
        let action = claim(control);
        ask(action, move |view| view.strength(action))
    }

    /// From -1 while `negative` is down to 1 while `positive` is; 0 with both or neither.
    #[track_caller]
    pub fn axis(negative: impl Control, positive: impl Control) -> f32 {
        Self::strength(positive) - Self::strength(negative)
    }

    /// The direction that four controls give, no longer than 1, so that a diagonal is no faster.
    ///
    /// A gamepad's stick has a round dead zone, past which it keeps its exact direction.
    #[track_caller]
    pub fn vector(left: impl Control, right: impl Control, up: impl Control, down: impl Control) -> Vec2 {
        Vec2::new(Self::axis(left, right), Self::axis(up, down)).clamp_length_max(1.0)
    }

    /// Where a gamepad's stick is on one axis, from -1 to 1.
    #[track_caller]
    pub fn stick(axis: GamepadAxis) -> f32 {
        _ = claim(Action::new().stick(axis, -1).stick(axis, 1));
        ask(axis, move |view| view.stick(axis))
    }

    /// Where the pointer is in the picture, in the game's pixels. `None` while it is outside.
    #[track_caller]
    pub fn pointer_on_screen() -> Option<Vec2> {
        ask((), |view| view.input.pointer_in_picture(view.runtime.size))
    }

    /// Every finger on the screen, in the order in which they came down, with those that were lifted in this frame.
    #[track_caller]
    pub fn touches() -> Vec<Touch> {
        ask((), |view| if view.is_admitted { view.input.touches.fingers.clone() } else { Vec::new() })
    }

    /// Whether the player plays by touch: on a phone from the start, and elsewhere from a touch until the next press of
    /// a key or a gamepad's button. Show a [`TouchStick`](crate::TouchStick) while this holds.
    #[track_caller]
    pub fn is_touch_in_use() -> bool {
        ask((), |view| view.input.touches.is_in_use)
    }

    /// How many notches the wheel turned in this frame; y is positive towards the player.
    #[track_caller]
    pub fn wheel() -> Vec2 {
        ask((), |view| if view.is_admitted { view.input.wheel } else { Vec2::ZERO })
    }

    /// Whether the last press was on a gamepad, to show its buttons in hints.
    #[track_caller]
    pub fn is_gamepad_in_use() -> bool {
        ask((), |view| view.input.is_gamepad_in_use)
    }

    /// The numbers of the gamepads that are plugged in. Some systems tell of one only once it has been touched.
    #[track_caller]
    pub fn gamepads() -> Vec<u32> {
        ask((), |view| view.input.gamepads.clone())
    }

    /// Shakes every gamepad with a strength from 0 to 1, for some seconds of real time. A strength of 0 stops it.
    #[track_caller]
    pub fn rumble(seconds: impl Number, strength: impl Number) {
        rumble(None, seconds.to_f32(), strength.to_f32());
    }
}

/// Gives a control's action, and notes that the game uses its keys.
#[track_caller]
pub(super) fn claim(control: impl Control) -> Action {
    let action = control.into_action();
    with_runtime(|runtime| runtime.resources.get_mut::<InputState>().claim(action, runtime.is_drawing));
    action
}
