//! A frame's input as one part of the game sees it.

use std::hash::{BuildHasher, Hash};

use glam::Vec2;
use oxel_platform::GamepadAxis;
use rustc_hash::FxBuildHasher;

use super::action::Action;
use super::binding::{Binding, Button};
use super::device::Device;
use super::gate::Gate;
use super::seats::Seats;
use super::state::{InputState, Press, Source};
use crate::world::call_context::current_context;
use crate::world::node::Node;
use crate::world::runtime::{Runtime, with_runtime};
use crate::world::watches::Dependency;

#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub runtime: &'a Runtime,
    pub input: &'a InputState,
    /// `None` for all.
    pub device: Option<Device>,
    /// The [`Gate`] lets it hear.
    pub is_admitted: bool,
}

/// Answers a question about `subject` for the code that is running, reactively.
#[track_caller]
pub(super) fn ask<T: Default + PartialEq + 'static>(
    subject: impl Hash,
    ask: impl Fn(View<'_>) -> T + Copy + 'static,
) -> T {
    // Until the game has had a modal, all who ask the same share one watch. They are outside any later one.
    let (game, asker) = with_runtime(|runtime| {
        let has_modal = !runtime.resources.get::<Gate>().modals.is_empty();
        (runtime.handle::<Node>(runtime.tree.root), if has_modal { current_context() } else { Default::default() })
    });
    let detail =
        if oxel_reactive::is_tracking() { FxBuildHasher.hash_one((subject, asker.component, asker.node)) } else { 0 };
    let answer = move |runtime: &mut Runtime, _| {
        let is_admitted = runtime.resources.get::<Gate>().admits_code(runtime, asker);
        ask(View { runtime, input: runtime.resources.get(), device: None, is_admitted })
    };
    game.ask(Dependency::Own, detail, answer).value().unwrap_or_default()
}

impl View<'_> {
    pub fn strength(self, action: Action) -> f32 {
        let of = |binding: Binding| match binding.button {
            Button::Stick(axis, is_positive) => (self.stick(axis) * if is_positive { 1.0 } else { -1.0 }).max(0.0),
            button => {
                // An on-screen stick that stands in for a key still leans by degrees. A chord is all or nothing.
                let lean = if binding.modifiers.is_none() { self.on_screen_amount(button) } else { 0.0 };
                let is_whole = |press: Press| fits(binding, press) && (!press.source.is_on_screen || lean == 0.0);
                if self.presses().any(is_whole) { 1.0 } else { lean }
            }
        };
        action.bindings().map(of).fold(0.0, f32::max)
    }

    pub fn is_down(self, action: Action) -> bool {
        self.presses().any(|press| is_bound(action, press))
    }

    pub fn just_pressed(self, action: Action) -> bool {
        self.has_edge(action, true)
    }

    /// For one who is shut out, all that was held goes up.
    pub fn just_released(self, action: Action) -> bool {
        if self.is_admitted {
            return self.has_edge(action, false);
        }
        let (gate, earlier) = (self.runtime.resources.get::<Gate>(), Self { is_admitted: true, ..self });
        gate.has_just_shut && self.input.held_before.iter().any(|&press| earlier.sees(press) && is_bound(action, press))
    }

    /// That of the gamepad whose stick leans furthest, and of the on-screen controls.
    pub fn stick(self, axis: GamepadAxis) -> f32 {
        let pair = match axis {
            GamepadAxis::LeftX | GamepadAxis::LeftY => [GamepadAxis::LeftX, GamepadAxis::LeftY],
            _ => [GamepadAxis::RightX, GamepadAxis::RightY],
        };
        let reach = |pad| Vec2::from(pair.map(|axis| self.lean(pad, axis))).length_squared();
        let pad = self.input.gamepads.iter().copied().max_by(|&a, &b| reach(a).total_cmp(&reach(b)));
        let [less, more] = [false, true].map(|is_positive| self.on_screen_amount(Button::Stick(axis, is_positive)));
        (pad.map_or(0.0, |pad| self.lean(pad, axis)) + (more - less)).clamp(-1.0, 1.0)
    }

    /// The presses that began in this frame.
    pub fn new_presses(self) -> impl Iterator<Item = Press> {
        self.input.edges().filter(move |&(press, is_down)| is_down && self.sees(press)).map(|(press, _)| press)
    }

    fn lean(self, pad: u32, axis: GamepadAxis) -> f32 {
        let known =
            self.input.sticks.iter().find(|&&(known_pad, known_axis, _)| (known_pad, known_axis) == (pad, axis));
        let value = known.map_or(0.0, |&(.., value)| value);
        if self.sees_source(Source::gamepad(pad, Button::Stick(axis, value > 0.0))) { value } else { 0.0 }
    }

    fn on_screen_amount(self, button: Button) -> f32 {
        let known = self.input.on_screen.iter().find(|(known, _)| *known == button);
        known.filter(|_| self.sees_source(Source::on_screen(button))).map_or(0.0, |&(_, amount)| amount)
    }

    fn sees(self, press: Press) -> bool {
        let is_own = |device| self.runtime.resources.get::<Seats>().hears(device, press.source.device);
        self.is_admitted && !press.is_used && self.device.is_none_or(is_own)
    }

    /// For a lean, which may be too slight for a press.
    fn sees_source(self, source: Source) -> bool {
        let is_used = self.input.held.iter().any(|press| press.source == source && press.is_used);
        self.sees(Press { source, modifiers: Default::default(), is_used })
    }

    /// What is held, or was tapped in this frame.
    fn presses(self) -> impl Iterator<Item = Press> {
        self.input.held.iter().copied().filter(move |&press| self.sees(press)).chain(self.new_presses())
    }

    /// Whether the first of an action's buttons went down in this frame, or with `is_down` false, the last went up.
    fn has_edge(self, action: Action, is_down: bool) -> bool {
        let counts = |press: Press| self.sees(press) && is_bound(action, press);
        let mut held = self.input.held_before.iter().filter(|&&press| counts(press)).count();
        self.input.edges().filter(|&(press, _)| counts(press)).any(|(_, went_down)| {
            held = if went_down { held + 1 } else { held - 1 };
            went_down == is_down && held == usize::from(is_down)
        })
    }
}

pub(crate) fn is_bound(action: Action, press: Press) -> bool {
    action.bindings().any(|binding| fits(binding, press))
}

fn fits(binding: Binding, press: Press) -> bool {
    press.source.button == binding.button && binding.modifiers.is_none_or(|wanted| wanted == press.modifiers)
}
