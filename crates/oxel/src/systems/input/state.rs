//! Turns events, which come at any time, into what each frame sees.

use std::collections::VecDeque;

use glam::{UVec2, Vec2};
use oxel_platform::{GamepadAxis, InputEvent, Key};

use super::action::{Action, Binding, Button, Modifiers};
use super::touches::Touches;
use crate::world::resources::resource;
use crate::world::runtime::{with_resource, with_runtime};

/// How far a stick must lean to count as down.
const STICK_PRESS: f32 = 0.5;

/// It then stays down while it leans this far, as a thumb that rests at the threshold trembles across it.
const STICK_HOLD: f32 = 0.4;

/// A button of a device, or one that an on-screen control stands in for. Each is held apart from the other.
#[derive(Clone, Copy, PartialEq)]
struct Source {
    button: Button,
    is_on_screen: bool,
}

/// A button, with the modifiers that were down when it went down. They stay with it to its release.
type Press = (Source, Modifiers);

/// What waits for a frame to see it.
#[derive(Clone, Copy)]
pub(crate) enum Queued {
    Event(InputEvent),
    /// On-screen controls now press this so far, from 0 to 1.
    OnScreen(Binding, f32),
}

#[derive(Default)]
pub(crate) struct InputState {
    /// What has come since the last frame. On-screen controls take their share as it goes into the queue.
    pub arrived: Vec<InputEvent>,
    pub queue: VecDeque<Queued>,
    /// What this frame took from the queue.
    pub events: Vec<InputEvent>,
    held: Vec<Press>,
    /// What was held when this frame began.
    held_before: Vec<Press>,
    /// What went down or up in this frame, in order.
    edges: Vec<(Press, bool)>,
    sticks: Vec<(GamepadAxis, f32)>,
    /// How far on-screen controls press each button.
    on_screen: Vec<(Button, f32)>,
    pub touches: Touches,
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
        let waiting = input.queue.len();
        input.begin_frame();
        if input.queue.len() < waiting {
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

/// Only the latest of a run of moves matters, and a mouse may send a thousand a second.
pub(crate) fn push_event(events: &mut Vec<InputEvent>, event: InputEvent) {
    events.pop_if(|last| matches!((*last, event), (InputEvent::PointerMoved(_), InputEvent::PointerMoved(_))));
    events.push(event);
}

pub(crate) fn is_in_picture(point: Vec2, size: UVec2) -> bool {
    point.cmpge(Vec2::ZERO).all() && point.cmplt(size.as_vec2()).all()
}

impl InputState {
    pub fn pointer_in_picture(&self, size: UVec2) -> Option<Vec2> {
        self.pointer.filter(|&point| is_in_picture(point, size))
    }

    pub fn push(&mut self, event: InputEvent) {
        push_event(&mut self.arrived, event);
    }

    /// A second press of one button waits for the next frame, with all after it, so that no press is lost.
    fn begin_frame(&mut self) {
        self.events.clear();
        self.edges.clear();
        self.held_before.clone_from(&self.held);
        self.wheel = Vec2::ZERO;
        self.touches.begin_frame();
        while let Some(&next) = self.queue.front().filter(|&&next| !self.must_wait(next)) {
            self.queue.pop_front();
            match next {
                Queued::Event(event) => {
                    self.buttons_of(next).for_each(|(source, is_down)| self.set(source, is_down, None));
                    self.take(event);
                }
                Queued::OnScreen(Binding { button, modifiers }, amount) => {
                    self.buttons_of(next).for_each(|(source, is_down)| self.set(source, is_down, modifiers));
                    self.on_screen.retain(|(known, _)| *known != button);
                    self.on_screen.push((button, amount));
                }
            }
        }
    }

    fn take(&mut self, event: InputEvent) {
        self.events.push(event);
        self.touches.take(event);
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

    pub fn strength(&self, action: &Action) -> f32 {
        let of = |binding: Binding| match binding.button {
            Button::Stick(axis, is_positive) => (self.stick(axis) * if is_positive { 1.0 } else { -1.0 }).max(0.0),
            button => {
                // An on-screen stick that stands in for a key still leans by degrees. A chord is all or nothing.
                let lean = if binding.modifiers.is_none() { self.on_screen_amount(button) } else { 0.0 };
                let is_whole = |press: Press| fits(binding, press) && (!press.0.is_on_screen || lean == 0.0);
                if self.presses().any(is_whole) { 1.0 } else { lean }
            }
        };
        action.bindings().map(of).fold(0.0, f32::max)
    }

    pub fn is_down(&self, action: &Action) -> bool {
        action.bindings().any(|binding| self.presses().any(|press| fits(binding, press)))
    }

    pub fn just_pressed(&self, action: &Action) -> bool {
        self.has_action_edge(action, true)
    }

    pub fn just_released(&self, action: &Action) -> bool {
        self.has_action_edge(action, false)
    }

    pub fn stick(&self, axis: GamepadAxis) -> f32 {
        let of_pad = self.sticks.iter().find(|(known, _)| *known == axis).map_or(0.0, |&(_, value)| value);
        let [less, more] = [false, true].map(|is_positive| self.on_screen_amount(Button::Stick(axis, is_positive)));
        (of_pad + (more - less)).clamp(-1.0, 1.0)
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
        !self.claimed.contains(&key) && self.has_edge(Source::device(Button::Key(key)), true)
    }

    fn on_screen_amount(&self, button: Button) -> f32 {
        self.on_screen.iter().find(|(known, _)| *known == button).map_or(0.0, |&(_, amount)| amount)
    }

    /// What is held, or was tapped in this frame.
    fn presses(&self) -> impl Iterator<Item = Press> {
        let tapped = self.edges.iter().filter(|(_, is_down)| *is_down).map(|(press, _)| press);
        self.held.iter().chain(tapped).copied()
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

    fn has_edge(&self, source: Source, is_down: bool) -> bool {
        self.edges.iter().any(|&((other, _), went_down)| other == source && went_down == is_down)
    }

    fn is_held(&self, source: Source) -> bool {
        self.held.iter().any(|(held, _)| *held == source)
    }

    fn must_wait(&self, next: Queued) -> bool {
        self.buttons_of(next).any(|(source, is_down)| is_down != self.is_held(source) && self.has_edge(source, is_down))
    }

    /// Edges come from our own record of what is held, so a repeated press is none. It goes down with `modifiers`, or
    /// else with those that are held.
    fn set(&mut self, source: Source, is_down: bool, modifiers: Option<Modifiers>) {
        match (self.held.iter().position(|(held, _)| *held == source), is_down) {
            (None, true) => {
                let held = self.held.iter().fold(Modifiers::NONE, |all, (held, _)| all.and(Modifiers::of(held.button)));
                let press = (source, modifiers.unwrap_or(held));
                self.held.push(press);
                self.edges.push((press, true));
            }
            (Some(index), false) => self.edges.push((self.held.remove(index), false)),
            _ => {}
        }
    }

    /// The buttons that it says are down or up.
    fn buttons_of(&self, next: Queued) -> impl Iterator<Item = (Source, bool)> + use<> {
        let one = |button, is_down| [Some((Source::device(button), is_down)), None];
        let lean = |source, amount: f32| {
            let threshold = if self.is_held(source) { STICK_HOLD } else { STICK_PRESS };
            Some((source, amount.is_finite() && amount >= threshold))
        };
        let buttons = match next {
            Queued::Event(InputEvent::Key(key, is_down)) => one(Button::Key(key), is_down),
            Queued::Event(InputEvent::Mouse(button, is_down)) => one(Button::Mouse(button), is_down),
            Queued::Event(InputEvent::Gamepad(button, is_down)) => one(Button::Gamepad(button), is_down),
            Queued::Event(InputEvent::Stick(axis, value)) => {
                let way = |is_positive| Source::device(Button::Stick(axis, is_positive));
                [lean(way(true), value), lean(way(false), -value)]
            }
            Queued::Event(_) => [None; 2],
            Queued::OnScreen(Binding { button, .. }, amount) => {
                [lean(Source { button, is_on_screen: true }, amount), None]
            }
        };
        buttons.into_iter().flatten()
    }
}

impl Source {
    fn device(button: Button) -> Self {
        Self { button, is_on_screen: false }
    }
}

fn fits(binding: Binding, (source, modifiers): Press) -> bool {
    source.button == binding.button && binding.modifiers.is_none_or(|wanted| wanted == modifiers)
}
