//! Turns events, which come at any time, into what each frame sees.

use std::collections::VecDeque;

use glam::{UVec2, Vec2};
use oxel_platform::{GamepadAxis, InputEvent, Key};

use super::action::{Action, Binding, Button, Modifiers};
use crate::world::resources::resource;
use crate::world::runtime::{with_resource, with_runtime};

/// How far a stick must lean to count as down.
const STICK_PRESS: f32 = 0.5;

/// It then stays down while it leans this far, as a thumb that rests at the threshold trembles across it.
const STICK_HOLD: f32 = 0.4;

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
    /// What went down or up in this frame, in order.
    edges: Vec<(Press, bool)>,
    sticks: Vec<(GamepadAxis, f32)>,
    /// In the picture's pixels, and perhaps outside it.
    pub pointer: Option<Vec2>,
    pub wheel: Vec2,
    pub is_blurred: bool,
    /// The keys that the game has asked about.
    claimed: Vec<Key>,
}

resource!(InputState);

/// Takes the events that this frame sees.
pub(crate) fn begin_input_frame() {
    with_runtime(|runtime| {
        let input = runtime.resources.get_mut::<InputState>();
        input.begin_frame();
        if !input.events.is_empty() {
            runtime.note_change();
        }
        // What a game asks about input counts as a getter of the node at the top.
        runtime.watches.touch(runtime.tree.root);
    });
}

/// This frame's events, read one at a time so that handlers can run in between.
pub(crate) fn events_of_frame() -> impl Iterator<Item = InputEvent> {
    (0..).map_while(|index| with_resource(|input: &mut InputState| input.events.get(index).copied()))
}

pub(crate) fn is_in_picture(point: Vec2, size: UVec2) -> bool {
    point.cmpge(Vec2::ZERO).all() && point.cmplt(size.as_vec2()).all()
}

impl InputState {
    pub fn pointer_in_picture(&self, size: UVec2) -> Option<Vec2> {
        self.pointer.filter(|&point| is_in_picture(point, size))
    }

    pub fn push(&mut self, event: InputEvent) {
        // Only the latest of a run of moves matters, and a mouse may send a thousand a second.
        if let (InputEvent::PointerMoved(_), Some(InputEvent::PointerMoved(_))) = (event, self.queue.back()) {
            self.queue.pop_back();
        }
        self.queue.push_back(event);
    }

    /// A second press of one button waits for the next frame, with all after it, so that no press is lost.
    fn begin_frame(&mut self) {
        self.events.clear();
        self.edges.clear();
        self.held_before.clone_from(&self.held);
        self.wheel = Vec2::ZERO;
        while let Some(&event) = self.queue.front().filter(|&&event| !self.must_wait(event)) {
            self.queue.pop_front();
            self.events.push(event);
            self.buttons_of(event).for_each(|(button, is_down)| self.set(button, is_down));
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
                        self.edges.extend(self.held.drain(..).map(|press| (press, false)));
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
            _ => f32::from(self.is_binding_down(binding)),
        };
        action.bindings().map(of).fold(0.0, f32::max)
    }

    pub fn is_down(&self, action: &Action) -> bool {
        action.bindings().any(|binding| self.is_binding_down(binding))
    }

    pub fn just_pressed(&self, action: &Action) -> bool {
        self.has_action_edge(action, true)
    }

    pub fn just_released(&self, action: &Action) -> bool {
        self.has_action_edge(action, false)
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
        !self.claimed.contains(&key) && self.has_edge(Button::Key(key), true)
    }

    /// Whether it is held, or was tapped in this frame.
    fn is_binding_down(&self, binding: Binding) -> bool {
        let tapped = self.edges.iter().filter(|(_, is_down)| *is_down).map(|(press, _)| press);
        self.held.iter().chain(tapped).any(|&press| fits(binding, press))
    }

    /// Whether the first of an action's buttons went down in this frame, or with `is_down` false, the last went up.
    fn has_action_edge(&self, action: &Action, is_down: bool) -> bool {
        let is_bound = |press: Press| action.bindings().any(|binding| fits(binding, press));
        let mut held = self.held_before.iter().filter(|&&press| is_bound(press)).count();
        self.edges.iter().filter(|(press, _)| is_bound(*press)).any(|&(_, went_down)| {
            held = if went_down { held + 1 } else { held - 1 };
            went_down == is_down && held == usize::from(is_down)
        })
    }

    fn has_edge(&self, button: Button, is_down: bool) -> bool {
        self.edges.iter().any(|&((other, _), went_down)| other == button && went_down == is_down)
    }

    fn is_held(&self, button: Button) -> bool {
        self.held.iter().any(|(held, _)| *held == button)
    }

    fn must_wait(&self, event: InputEvent) -> bool {
        self.buttons_of(event)
            .any(|(button, is_down)| is_down != self.is_held(button) && self.has_edge(button, is_down))
    }

    /// Edges come from our own record of what is held, so a repeated press is none.
    fn set(&mut self, button: Button, is_down: bool) {
        match (self.held.iter().position(|(held, _)| *held == button), is_down) {
            (None, true) => {
                let press =
                    (button, self.held.iter().fold(Modifiers::NONE, |all, &(held, _)| all.and(Modifiers::of(held))));
                self.held.push(press);
                self.edges.push((press, true));
            }
            (Some(index), false) => self.edges.push((self.held.remove(index), false)),
            _ => {}
        }
    }

    /// The buttons that an event says are down or up.
    fn buttons_of(&self, event: InputEvent) -> impl Iterator<Item = (Button, bool)> + use<> {
        let one = |button, is_down| [Some((button, is_down)), None];
        let lean = |button, amount: f32| {
            let threshold = if self.is_held(button) { STICK_HOLD } else { STICK_PRESS };
            Some((button, amount.is_finite() && amount >= threshold))
        };
        let buttons = match event {
            InputEvent::Key(key, is_down) => one(Button::Key(key), is_down),
            InputEvent::Mouse(button, is_down) => one(Button::Mouse(button), is_down),
            InputEvent::Gamepad(button, is_down) => one(Button::Gamepad(button), is_down),
            InputEvent::Stick(axis, value) => {
                [lean(Button::Stick(axis, true), value), lean(Button::Stick(axis, false), -value)]
            }
            _ => [None; 2],
        };
        buttons.into_iter().flatten()
    }
}

fn fits(binding: Binding, (button, modifiers): Press) -> bool {
    button == binding.button && binding.modifiers.is_none_or(|wanted| wanted == modifiers)
}
