//! The hooks of input.

use oxel_reactive::Computed;

use super::action::{Control, is_fixed};
use super::query::Input;
use crate::hooks::shared::shared;
use crate::hooks::state::{use_computed, use_update};
use crate::hooks::task::take_press;
use crate::hooks::waiting::until;

/// Calls `handler` each time that a key, a button or an action goes down.
///
/// Like [`use_update`], it hears nothing while all of the component's root nodes are inactive or paused.
///
/// ```
/// # use oxel::prelude::*;
/// #[component]
/// fn Lamp() -> Element {
///     let is_on = use_signal(false);
///     use_press(Key::L, move || is_on.set(!is_on.get()));
///     scene! { <geometry shape={shapes::circle(8)} visible={is_on} /> }
/// }
/// ```
#[track_caller]
pub fn use_press(control: impl Control, mut handler: impl FnMut() + 'static) {
    use_update(move |_| {
        if Input::just_pressed(control) {
            handler();
        }
    });
}

/// For a [task](crate::use_task): waits until a key, a button or an action goes down. One press ends only one wait.
pub fn next_press(control: impl Control) -> impl Future<Output = ()> {
    until(move || Input::just_pressed(control) && take_press())
}

/// Whether a control is down, as a value that props can follow. A game has one for each fixed control.
#[track_caller]
pub fn use_action(control: impl Control) -> Computed<bool> {
    if !is_fixed(control) {
        return use_computed(move || Input::pressed(control));
    }
    let action = control.into_action();
    shared(action, move || use_computed(move || Input::pressed(action)))
}

/// [`Input::axis`] as a value that props can follow. A game has one for each pair of fixed controls.
#[track_caller]
pub fn use_action_axis(negative: impl Control, positive: impl Control) -> Computed<f32> {
    if !is_fixed(negative) || !is_fixed(positive) {
        return use_computed(move || Input::axis(negative, positive));
    }
    let (negative, positive) = (negative.into_action(), positive.into_action());
    shared((negative, positive), move || use_computed(move || Input::axis(negative, positive)))
}
