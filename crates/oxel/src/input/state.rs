//! Turns events, which come at any time, into what each frame sees.

use std::collections::VecDeque;

use glam::Vec2;
use oxel_platform::InputEvent;

use super::action::{Action, Binding, Button, Modifiers};
use crate::{GamepadAxis, Key};

/// How far a stick must lean to count as down.
pub(super) const STICK_THRESHOLD: f32 = 0.5;

/// A button, with the modifiers that were down when it went down. They stay with it to its release.
type Press = (Button, Modifiers);

#[derive(Default)]
pub(crate) struct InputState {
    queue: VecDeque<InputEvent>,
    /// What this frame took from the queue.
    pub events: Vec<InputEvent>,
    held: Vec<Press>,
    /// What was held when this frame began.
    held_before: Vec<Press>,
    pressed: Vec<Press>,
    released: Vec<Press>,
    sticks: Vec<(GamepadAxis, f32)>,
    /// In the picture's pixels, and perhaps outside it.
    pub pointer: Option<Vec2>,
    pub wheel: Vec2,
    pub is_blurred: bool,
    /// The keys that the game has asked about.
    claimed: Vec<Key>,
}

impl InputState {
    pub fn push(&mut self, event: InputEvent) {
        // Only the latest of a run of moves matters, and a mouse may send a thousand a second.
        if let (InputEvent::PointerMoved(_), Some(InputEvent::PointerMoved(_))) = (event, self.queue.back()) {
            self.queue.pop_back();
        }
        self.queue.push_back(event);
    }

    /// Takes the events that this frame sees. A second press of one button waits for the next
    /// frame, with all after it, so that no press is lost.
    pub fn begin_frame(&mut self) {
        self.events.clear();
        self.pressed.clear();
        self.released.clear();
        self.held_before.clone_from(&self.held);
        self.wheel = Vec2::ZERO;
        while let Some(&event) = self.queue.front().filter(|&&event| !self.must_wait(event)) {
            self.queue.pop_front();
            self.events.push(event);
            edges(event).for_each(|(button, is_down)| self.set(button, is_down));
            match event {
                InputEvent::PointerMoved(point) => self.pointer = Some(point).filter(|point| point.is_finite()),
                InputEvent::PointerLeft => self.pointer = None,
                InputEvent::Wheel(notches) if (self.wheel + notches).is_finite() => self.wheel += notches,
                InputEvent::Stick(axis, value) => {
                    self.sticks.retain(|(known, _)| *known != axis);
                    self.sticks.extend(value.is_finite().then(|| (axis, value.clamp(-1.0, 1.0))));
                }
                InputEvent::Focus(has_focus) => {
                    self.is_blurred = !has_focus;
                    // The releases would go to another window.
                    if !has_focus {
                        self.released.append(&mut self.held);
                        self.sticks.clear();
                    }
                }
                _ => {}
            }
        }
    }

    pub fn strength(&self, action: &Action) -> f32 {
        let of = |binding: Binding| match binding.button {
            Button::Stick(axis, is_positive) => (self.stick(axis) * if is_positive { 1.0 } else { -1.0 }).max(0.0),
            _ => f32::from(holds(&self.held, binding) || holds(&self.pressed, binding)),
        };
        action.bindings().map(of).fold(0.0, f32::max)
    }

    pub fn just_pressed(&self, action: &Action) -> bool {
        let stayed_down = |binding| holds(&self.held_before, binding) && !holds(&self.released, binding);
        action.bindings().any(|binding| holds(&self.pressed, binding)) && !action.bindings().any(stayed_down)
    }

    pub fn just_released(&self, action: &Action) -> bool {
        let is_still_down = |binding| holds(&self.held, binding) && !holds(&self.released, binding);
        action.bindings().any(|binding| holds(&self.released, binding)) && !action.bindings().any(is_still_down)
    }

    pub fn stick(&self, axis: GamepadAxis) -> f32 {
        self.sticks.iter().find(|(known, _)| *known == axis).map_or(0.0, |&(_, value)| value)
    }

    pub fn claim(&mut self, action: &Action) {
        for binding in action.bindings() {
            if let Button::Key(key) = binding.button
                && !self.claimed.contains(&key)
            {
                self.claimed.push(key);
            }
        }
    }

    /// Whether a key that the game has never asked about went down in this frame.
    pub fn is_unclaimed_press(&self, key: Key) -> bool {
        !self.claimed.contains(&key) && has(&self.pressed, Button::Key(key))
    }

    fn must_wait(&self, event: InputEvent) -> bool {
        edges(event).any(|(button, is_down)| {
            is_down != has(&self.held, button) && has(if is_down { &self.pressed } else { &self.released }, button)
        })
    }

    /// Edges come from our own record of what is held, so a repeated press is none.
    fn set(&mut self, button: Button, is_down: bool) {
        match (self.held.iter().position(|(held, _)| *held == button), is_down) {
            (None, true) => {
                let press =
                    (button, self.held.iter().fold(Modifiers::NONE, |all, &(held, _)| all.and(Modifiers::of(held))));
                self.held.push(press);
                self.pressed.push(press);
            }
            (Some(index), false) => self.released.push(self.held.remove(index)),
            _ => {}
        }
    }
}

/// The buttons that an event says are down or up.
fn edges(event: InputEvent) -> impl Iterator<Item = (Button, bool)> {
    let one = |button, is_down| [Some((button, is_down)), None];
    let edges = match event {
        InputEvent::Key(key, is_down) => one(Button::Key(key), is_down),
        InputEvent::Mouse(button, is_down) => one(Button::Mouse(button), is_down),
        InputEvent::Gamepad(button, is_down) => one(Button::Gamepad(button), is_down),
        InputEvent::Stick(axis, value) => [
            Some((Button::Stick(axis, true), value >= STICK_THRESHOLD)),
            Some((Button::Stick(axis, false), value <= -STICK_THRESHOLD)),
        ],
        _ => [None; 2],
    };
    edges.into_iter().flatten()
}

fn has(presses: &[Press], button: Button) -> bool {
    holds(presses, Binding { button, modifiers: None })
}

fn holds(presses: &[Press], binding: Binding) -> bool {
    presses.iter().any(|&(button, modifiers)| {
        button == binding.button && binding.modifiers.is_none_or(|wanted| wanted == modifiers)
    })
}
