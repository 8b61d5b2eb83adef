//! The hooks of input.

use oxel_reactive::Computed;

use super::action::Control;
use super::query::Input;
use crate::hooks::shared::shared;
use crate::hooks::state::{use_computed, use_update};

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

/// Whether a control is down, as a value that props can follow. A game has one for each control.
#[track_caller]
pub fn use_action(control: impl Control) -> Computed<bool> {
    let action = control.into_action();
    shared(action, move || use_computed(move || Input::pressed(action)))
}

/// [`Input::axis`] as a value that props can follow. A game has one for each pair of controls.
#[track_caller]
pub fn use_action_axis(negative: impl Control, positive: impl Control) -> Computed<f32> {
    let (negative, positive) = (negative.into_action(), positive.into_action());
    shared((negative, positive), move || use_computed(move || Input::axis(negative, positive)))
}
