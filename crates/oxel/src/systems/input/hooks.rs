//! The hooks of input.

use std::hash::BuildHasher;

use oxel_reactive::Computed;
use rustc_hash::FxBuildHasher;

use super::action::{Control, is_fixed};
use super::gate::Gate;
use super::query::{Input, claim};
use super::state::InputState;
use super::view::is_bound;
use crate::hooks::shared::shared;
use crate::hooks::state::{use_computed, use_update};
use crate::hooks::task::take_press;
use crate::hooks::waiting::until;
use crate::world::call_context::current_context;
use crate::world::runtime::{with_resource, with_runtime};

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
    until(move || {
        let action = control.into_action();
        let own_press = |input: &mut InputState| {
            input
                .edges()
                .find(|&(press, is_down)| is_down && is_bound(action, press))
                .map(|(press, _)| press.source.button)
        };
        Input::just_pressed(control) && take_press(FxBuildHasher.hash_one(with_resource(own_press)))
    })
}

/// Whether a control is down, as a value that props can follow. A game has one for each fixed control.
#[track_caller]
pub fn use_action(control: impl Control) -> Computed<bool> {
    if !can_share(control) {
        return use_computed(move || Input::pressed(control));
    }
    let action = claim(control);
    shared(action, move || use_computed(move || Input::pressed(action)))
}

/// [`Input::axis`] as a value that props can follow. A game has one for each pair of fixed controls.
#[track_caller]
pub fn use_action_axis(negative: impl Control, positive: impl Control) -> Computed<f32> {
    if !can_share(negative) || !can_share(positive) {
        return use_computed(move || Input::axis(negative, positive));
    }
    let (negative, positive) = (claim(negative), claim(positive));
    shared((negative, positive), move || use_computed(move || Input::axis(negative, positive)))
}

/// What is shared hears as the game does, and so nothing in a modal.
fn can_share(control: impl Control) -> bool {
    let asker = current_context().node;
    is_fixed(control) && !with_runtime(|runtime| runtime.resources.get::<Gate>().is_in_modal(&runtime.tree, asker))
}
