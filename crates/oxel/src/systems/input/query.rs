//! What a game can ask about its input.

use std::hash::BuildHasher;

use glam::Vec2;
use oxel_platform::GamepadAxis;
use rustc_hash::FxBuildHasher;

use super::action::{Action, Control};
use super::state::InputState;
use super::touches::Touch;
use crate::world::node::Node;
use crate::world::runtime::{Runtime, with_resource, with_runtime};
use crate::world::watches::Dependency;

/// What the player is doing in this frame. Every question is reactive inside an effect or a computed.
///
/// Each press and each release is seen by exactly one frame, however short the tap and however fast the display.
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
        ask(action, move |input, _| input.is_down(&action))
    }

    /// Whether it went down in this frame.
    #[track_caller]
    pub fn just_pressed(control: impl Control) -> bool {
        let action = claim(control);
        ask(action, move |input, _| input.just_pressed(&action))
    }

    /// Whether it went up in this frame. Losing the focus releases everything.
    #[track_caller]
    pub fn just_released(control: impl Control) -> bool {
        let action = claim(control);
        ask(action, move |input, _| input.just_released(&action))
    }

    /// How far it is pressed: 0 or 1, and in between for a stick.
    #[track_caller]
    pub fn strength(control: impl Control) -> f32 {
        let action = claim(control);
        ask(action, move |input, _| input.strength(&action))
    }

    /// From -1 while `negative` is down to 1 while `positive` is; 0 with both or neither.
    #[track_caller]
    pub fn axis(negative: impl Control, positive: impl Control) -> f32 {
        Self::strength(positive) - Self::strength(negative)
    }

    /// The direction that four controls give, no longer than 1, so that a diagonal is no faster.
    #[track_caller]
    pub fn vector(left: impl Control, right: impl Control, up: impl Control, down: impl Control) -> Vec2 {
        Vec2::new(Self::axis(left, right), Self::axis(up, down)).clamp_length_max(1.0)
    }

    /// Where a gamepad's stick is on one axis, from -1 to 1.
    #[track_caller]
    pub fn stick(axis: GamepadAxis) -> f32 {
        ask(axis, move |input, _| input.stick(axis))
    }

    /// Where the pointer is in the picture, in the game's pixels. `None` while it is outside.
    #[track_caller]
    pub fn pointer_on_screen() -> Option<Vec2> {
        ask((), |input, runtime| input.pointer_in_picture(runtime.size))
    }

    /// Every finger on the screen, in the order in which they came down, with those that were lifted in this frame.
    #[track_caller]
    pub fn touches() -> Vec<Touch> {
        ask((), |input, _| input.touches.fingers.clone())
    }

    /// Whether the player plays by touch: on a phone from the start, and elsewhere from a touch until the next press of
    /// a key or a gamepad's button. Show a [`TouchStick`](crate::TouchStick) while this holds.
    #[track_caller]
    pub fn is_touch_in_use() -> bool {
        ask((), |input, _| input.touches.is_in_use)
    }

    /// How many notches the wheel turned in this frame; y is positive towards the player.
    #[track_caller]
    pub fn wheel() -> Vec2 {
        ask((), |input, _| input.wheel)
    }
}

/// Notes that the game uses a control's keys, so that the debug view leaves them alone.
#[track_caller]
fn claim(control: impl Control) -> Action {
    let action = control.into_action();
    with_resource(|input: &mut InputState| input.claim(&action));
    action
}

/// Answers a question about `subject`, reactively.
#[track_caller]
fn ask<T: Default + PartialEq + 'static>(
    subject: impl std::hash::Hash,
    ask: impl Fn(&InputState, &Runtime) -> T + Copy + 'static,
) -> T {
    let game: Node = with_runtime(|runtime| runtime.handle(runtime.tree.root));
    let detail = if oxel_reactive::is_tracking() { FxBuildHasher.hash_one(subject) } else { 0 };
    game.ask(Dependency::Own, detail, move |runtime, _| ask(runtime.resources.get(), runtime))
        .value()
        .unwrap_or_default()
}
