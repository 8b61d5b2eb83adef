//! The hooks that Oxel lacks, or whose meaning differs.

use std::any::TypeId;
use std::ops::Deref;

use oxel_reactive::{Computed, Signal, untrack};

use super::js::func::Func;
use super::js::var::Var;
use super::vector::{Vector2, vector2};
use crate::base::error::Checked;
use crate::base::value::{Converted, IntoValue};
use crate::game::control::use_game;
use crate::hooks::nodes::use_node;
use crate::hooks::state::use_effect;
use crate::markup::tag::{RefTo, Target};
use crate::systems::animation::timer::{TimeChanged, Timeout, Timer};
use crate::systems::input::action::{Action, Control};
use crate::systems::input::query::Input;
use crate::world::events::Event;
use crate::world::node::{FromNode, Handle, HasStateType, Node};

/// A value that a component's closures share, and that nothing follows.
pub fn use_ref<T>(value: T) -> Var<T> {
    Var::new(value)
}

/// The game's width and height.
#[track_caller]
pub fn use_size() -> Vector2 {
    vector2(untrack(|| use_game().size()))
}

/// Changes and tells the scene.
pub fn use_scene() -> SceneControl {
    SceneControl
}

/// What [`use_scene`] gives.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SceneControl;

impl SceneControl {
    /// Goes to a scene at the end of the frame, or with `None` to no scene at all.
    #[track_caller]
    pub fn change<M>(self, name: impl IntoValue<Option<String>, M>) {
        match name.into_value().ok().flatten() {
            Some(name) => use_game().change_scene(&name),
            None => use_game().end_scene(),
        }
    }

    /// The name of the current scene, which is empty while there is none.
    #[track_caller]
    pub fn get_current(self) -> String {
        untrack(|| use_game().scene()).unwrap_or_default()
    }

    /// A function that goes to a scene. Its files are embedded, so there is nothing to wait for.
    pub fn preload(self, name: &str) -> Func<dyn Fn()> {
        let name = name.to_owned();
        Func::new(move || self.change(&name))
    }
}

/// An action's state, each part of which effects and props follow.
#[track_caller]
pub fn use_action(control: impl Control) -> ActionReference {
    ActionReference { action: control.into_action(), is_pressed: crate::systems::input::hooks::use_action(control) }
}

/// What [`use_action`] gives. It derefs to whether the action is down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ActionReference {
    action: Action,
    is_pressed: Computed<bool>,
}

impl ActionReference {
    /// Whether it is down.
    #[track_caller]
    pub fn pressed(self) -> bool {
        self.is_pressed.get()
    }

    /// Whether it went down in this frame.
    #[track_caller]
    pub fn just_pressed(self) -> bool {
        Input::just_pressed(self.action)
    }

    /// Whether it went up in this frame.
    #[track_caller]
    pub fn just_unpressed(self) -> bool {
        Input::just_released(self.action)
    }
}

impl Deref for ActionReference {
    type Target = Computed<bool>;

    fn deref(&self) -> &Computed<bool> {
        &self.is_pressed
    }
}

/// A handle for a `<timer>` that goes on showing its whole duration after a timeout.
#[track_caller]
pub fn use_timer() -> TimerReference {
    use_node()
}

/// What [`use_timer`] gives. It derefs to the [`Timer`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimerReference(Timer);

impl TimerReference {
    /// The seconds that it has run. After a timeout that is its duration, until it counts again or is stopped.
    #[track_caller]
    pub fn time(self) -> f32 {
        if self.has_timed_out() { self.duration() } else { self.0.time() }
    }

    /// How much of its duration it has run, from 0 to 1. After a timeout it stays 1 likewise.
    #[track_caller]
    pub fn progress(self) -> f32 {
        if self.has_timed_out() { 1.0 } else { self.0.progress() }
    }
}

impl Deref for TimerReference {
    type Target = Timer;

    fn deref(&self) -> &Timer {
        &self.0
    }
}

impl Handle for TimerReference {}

impl FromNode for TimerReference {
    fn assume(node: Node) -> Self {
        Self(Timer::assume(node))
    }
}

impl HasStateType for TimerReference {
    fn state_type() -> Option<TypeId> {
        Timer::state_type()
    }
}

impl From<TimerReference> for Node {
    fn from(timer: TimerReference) -> Self {
        timer.0.into()
    }
}

#[diagnostic::do_not_recommend]
impl RefTo<Timer> for TimerReference {
    fn into_ref(self) -> Target {
        self.0.into_ref()
    }
}

#[diagnostic::do_not_recommend]
impl Event<TimerReference> for Timeout {}
#[diagnostic::do_not_recommend]
impl Event<TimerReference> for TimeChanged {}

/// What Fraxel's signals have beside `get` and `set`.
pub trait SignalMembers<T> {
    /// Sets what a function makes of its value, as a setter does that is given a function.
    fn set_with(self, change: impl FnOnce(T) -> T);

    /// Calls `listener` with the frame's effects when the value has changed, until the calling component ends.
    #[track_caller]
    fn sub(self, listener: impl FnMut(T) + 'static);
}

impl<T: Clone + PartialEq + 'static> SignalMembers<T> for Signal<T> {
    fn set_with(self, change: impl FnOnce(T) -> T) {
        self.set(change(self.peek()));
    }

    fn sub(self, mut listener: impl FnMut(T) + 'static) {
        let mut heard = self.peek();
        use_effect(move || {
            let value = self.get();
            if std::mem::replace(&mut heard, value.clone()) != value {
                untrack(|| listener(value));
            }
        });
    }
}

/// The second half of Fraxel's `useSignal` as a value: it sets a signal, or calls a function in its stead.
#[derive(Clone, Debug, PartialEq)]
pub struct Setter<T: 'static> {
    signal: Option<Signal<T>>,
    set: Func<dyn Fn(T)>,
}

impl<T: Clone + PartialEq> Setter<T> {
    /// One that sets a signal.
    pub fn of(signal: Signal<T>) -> Self {
        Self { signal: Some(signal), set: Func::new(move |value| signal.set(value)) }
    }

    /// One that calls a function.
    pub fn new(set: impl Fn(T) + 'static) -> Self {
        Self { signal: None, set: Func::new(set) }
    }

    /// Sets a value.
    pub fn set(&self, value: T) {
        (self.set)(value);
    }

    /// Sets what a function makes of the signal's value. Without a signal there is no value, and it does nothing.
    pub fn update(&self, change: impl FnOnce(T) -> T) {
        if let Some(value) = self.signal.and_then(|signal| untrack(|| signal.try_get())) {
            self.set(change(value));
        }
    }
}

#[diagnostic::do_not_recommend]
impl<T: Clone + PartialEq> IntoValue<Setter<T>, Converted> for Signal<T> {
    fn into_value(self) -> Checked<Setter<T>> {
        Ok(Setter::of(self))
    }
}
