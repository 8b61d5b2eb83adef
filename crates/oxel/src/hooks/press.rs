//! A press as an event.

use crate::input::action::Control;
use crate::{Input, use_update};

/// Calls `handler` each time that a key, a button or an action goes down.
///
/// Like [`use_update`], it hears nothing while the component's first root node is inactive or paused.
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
