//! Turns events, which come at any time, into what each frame sees.

use std::collections::VecDeque;

use glam::{UVec2, Vec2};
use oxel_platform::{GamepadAxis, InputEvent, Key};

use super::action::Action;
use super::binding::{Binding, Button, Modifiers};
use super::device::Device;
use super::touches::Touches;
use crate::world::resources::resource;
use crate::world::runtime::{with_resource, with_runtime};

/// How far a stick must lean to count as down.
const STICK_PRESS: f32 = 0.5;

/// It then stays down while it leans this far, as a thumb that rests at the threshold trembles across it.
const STICK_HOLD: f32 = 0.4;

/// A button of a device, or one that an on-screen control stands in for. Each is held apart from the others.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Source {
    pub button: Button,
    pub device: Device,
    pub is_on_screen: bool,
}

/// A button from when it goes down to when it goes up.
#[derive(Clone, Copy)]
pub(crate) struct Press {
    pub source: Source,
    /// Those that were down when it went down.
    pub modifiers: Modifiers,
    /// A menu has used it, so the game does not see it.
    pub is_used: bool,
}

/// What waits for a frame to see it.
#[derive(Clone, Copy)]
pub(crate) enum Queued {
    Event(InputEvent),
    /// On-screen controls now press this so far, from 0 to 1.
    OnScreen(Binding, f32),
}

/// One thing that happened in a frame.
#[derive(Clone, Copy)]
pub(crate) enum Happening {
    Event(InputEvent),
    /// A button went down or up.
    Edge(Press, bool),
    /// An event that a menu has used.
    Used,
}

/// A button that the game has asked about.
struct Claim {
    button: Button,
    is_of_this_scene: bool,
}

#[derive(Default)]
pub(crate) struct InputState {
    /// What has come since the last frame. On-screen controls take their share as it goes into the queue.
    pub arrived: Vec<InputEvent>,
    pub queue: VecDeque<Queued>,
    /// What this frame took from the queue, in order. An event comes after the edges that it has caused.
    pub happenings: Vec<Happening>,
    pub(super) held: Vec<Press>,
    /// What was held when this frame began.
    pub(super) held_before: Vec<Press>,
    /// By the number of the gamepad.
    pub(super) sticks: Vec<(u32, GamepadAxis, f32)>,
    /// How far on-screen controls press each button.
    pub(super) on_screen: Vec<(Button, f32)>,
    /// The numbers of those that are plugged in, in the order in which they came.
    pub gamepads: Vec<u32>,
    pub touches: Touches,
    /// In the picture's pixels, and perhaps outside it.
    pub pointer: Option<Vec2>,
    pub wheel: Vec2,
    pub is_blurred: bool,
    /// The last press was on a gamepad.
    pub is_gamepad_in_use: bool,
    claims: Vec<Claim>,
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
    });
}

/// This frame's events, read one at a time so that handlers can run in between.
pub(crate) fn events_of_frame() -> impl Iterator<Item = InputEvent> {
    happenings_of_frame().filter_map(|(_, next)| if let Happening::Event(event) = next { Some(event) } else { None })
}

/// Likewise all that happened, each with its index.
pub(crate) fn happenings_of_frame() -> impl Iterator<Item = (usize, Happening)> {
    (0..).map_while(|index| with_resource(|input: &mut InputState| Some((index, *input.happenings.get(index)?))))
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

    /// What went down or up in this frame, in order.
    pub fn edges(&self) -> impl Iterator<Item = (Press, bool)> {
        self.happenings.iter().filter_map(|&happening| match happening {
            Happening::Edge(press, is_down) => Some((press, is_down)),
            Happening::Event(_) | Happening::Used => None,
        })
    }

    pub fn is_held(&self, source: Source) -> bool {
        self.held.iter().any(|press| press.source == source)
    }

    /// Keeps one of this frame's happenings from the game. For a press that holds up to its release.
    /// A mouse's button is both an edge and an event, and either stands for both.
    pub fn use_up(&mut self, index: usize) {
        let index = match self.happenings[index] {
            Happening::Event(InputEvent::Wheel(notches)) => {
                self.wheel -= notches;
                return self.happenings[index] = Happening::Used;
            }
            Happening::Event(InputEvent::Mouse(..)) => {
                self.happenings[index] = Happening::Used;
                index.saturating_sub(1)
            }
            _ => index,
        };
        let Happening::Edge(Press { source, .. }, true) = self.happenings[index] else { return };
        let later = self.happenings[index..].iter_mut().filter_map(|happening| match happening {
            Happening::Edge(press, _) => Some(press),
            Happening::Event(_) | Happening::Used => None,
        });
        later.chain(&mut self.held).filter(|press| press.source == source).for_each(|press| press.is_used = true);
        if matches!(source.button, Button::Mouse(_)) && !source.is_on_screen {
            self.happenings[index + 1] = Happening::Used;
        }
    }

    /// Notes that the game uses an action's buttons, so that the debug view and an idle menu leave them alone.
    pub fn claim(&mut self, action: Action, is_drawing: bool) {
        for Binding { button, .. } in action.bindings() {
            match self.claims.iter_mut().find(|claim| claim.button == button) {
                Some(claim) => claim.is_of_this_scene |= !is_drawing,
                None => self.claims.push(Claim { button, is_of_this_scene: !is_drawing }),
            }
        }
    }

    pub fn is_claimed_in_scene(&self, button: Button) -> bool {
        self.claims.iter().any(|claim| claim.button == button && claim.is_of_this_scene)
    }

    pub fn note_new_scene(&mut self) {
        self.claims.iter_mut().for_each(|claim| claim.is_of_this_scene = false);
    }

    /// Whether a key went down in this frame, and no menu has used that.
    pub fn has_gone_down(&self, key: Key) -> bool {
        self.edges().any(|(press, is_down)| is_down && !press.is_used && press.source == Source::key(key))
    }

    /// Whether the game has ever asked about a key.
    pub fn is_claimed(&self, key: Key) -> bool {
        self.claims.iter().any(|claim| claim.button == Button::Key(key))
    }

    /// A second press of one button waits for the next frame, with all after it, so that no press is lost.
    fn begin_frame(&mut self) {
        self.happenings.clear();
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
        self.touches.take(event);
        match event {
            InputEvent::PointerMoved(point) => self.pointer = Some(point).filter(|point| point.is_finite()),
            InputEvent::PointerLeft => self.pointer = None,
            InputEvent::Wheel(notches) if (self.wheel + notches).is_finite() => self.wheel += notches,
            InputEvent::Wheel(_) => return,
            InputEvent::Stick(pad, axis, value) => {
                self.note_gamepad(pad);
                self.sticks.retain(|&(known_pad, known_axis, _)| (known_pad, known_axis) != (pad, axis));
                self.sticks.extend(value.is_finite().then(|| (pad, axis, value.clamp(-1.0, 1.0))));
            }
            InputEvent::Gamepad(pad, ..) | InputEvent::GamepadConnected(pad, true) => self.note_gamepad(pad),
            InputEvent::GamepadConnected(pad, false) => {
                self.gamepads.retain(|&known| known != pad);
                self.sticks.retain(|&(known, ..)| known != pad);
                self.release_all(|source| source.device == Device::Gamepad(pad));
            }
            InputEvent::Focus(has_focus) => {
                self.is_blurred = !has_focus;
                // The releases would go to another window.
                if !has_focus {
                    self.release_all(|_| true);
                    self.sticks.clear();
                }
            }
            _ => {}
        }
        self.happenings.push(Happening::Event(event));
    }

    fn note_gamepad(&mut self, pad: u32) {
        if !self.gamepads.contains(&pad) {
            self.gamepads.push(pad);
        }
    }

    fn release_all(&mut self, counts: impl Fn(Source) -> bool) {
        let released = self.held.extract_if(.., |press| counts(press.source));
        self.happenings.extend(released.map(|press| Happening::Edge(press, false)));
    }

    fn must_wait(&self, next: Queued) -> bool {
        let has_edge =
            |source, is_down| self.edges().any(|(press, went_down)| (press.source, went_down) == (source, is_down));
        self.buttons_of(next).any(|(source, is_down)| is_down != self.is_held(source) && has_edge(source, is_down))
    }

    /// Edges come from our own record of what is held, so a repeated press is none. It goes down with `modifiers`, or
    /// else with those that are held.
    fn set(&mut self, source: Source, is_down: bool, modifiers: Option<Modifiers>) {
        match (self.held.iter().position(|press| press.source == source), is_down) {
            (None, true) => {
                let held =
                    self.held.iter().fold(Modifiers::NONE, |all, held| all.and(Modifiers::of(held.source.button)));
                let press = Press { source, modifiers: modifiers.unwrap_or(held), is_used: false };
                self.held.push(press);
                self.happenings.push(Happening::Edge(press, true));
                self.is_gamepad_in_use = matches!(source.device, Device::Gamepad(_));
            }
            (Some(index), false) => self.happenings.push(Happening::Edge(self.held.remove(index), false)),
            _ => {}
        }
    }

    /// The buttons that it says are down or up.
    fn buttons_of(&self, next: Queued) -> impl Iterator<Item = (Source, bool)> + use<> {
        let lean = |source, amount: f32| {
            let threshold = if self.is_held(source) { STICK_HOLD } else { STICK_PRESS };
            Some((source, amount.is_finite() && amount >= threshold))
        };
        let buttons = match next {
            Queued::Event(InputEvent::Key(key, is_down)) => [Some((Source::key(key), is_down)), None],
            Queued::Event(InputEvent::Mouse(button, is_down)) => {
                [Some((Source::desk(Button::Mouse(button)), is_down)), None]
            }
            Queued::Event(InputEvent::Gamepad(pad, button, is_down)) => {
                [Some((Source::gamepad(pad, Button::Gamepad(button)), is_down)), None]
            }
            Queued::Event(InputEvent::Stick(pad, axis, value)) => {
                let way = |is_positive| Source::gamepad(pad, Button::Stick(axis, is_positive));
                [lean(way(true), value), lean(way(false), -value)]
            }
            Queued::Event(_) => [None; 2],
            Queued::OnScreen(Binding { button, .. }, amount) => [lean(Source::on_screen(button), amount), None],
        };
        buttons.into_iter().flatten()
    }
}

impl Source {
    pub fn key(key: Key) -> Self {
        Self::desk(Button::Key(key))
    }

    pub fn gamepad(pad: u32, button: Button) -> Self {
        Self { button, device: Device::Gamepad(pad), is_on_screen: false }
    }

    pub fn on_screen(button: Button) -> Self {
        Self { button, device: Device::KeyboardLeft, is_on_screen: true }
    }

    /// A key, or a button of the mouse.
    fn desk(button: Button) -> Self {
        Self { button, device: Device::of(button), is_on_screen: false }
    }
}
