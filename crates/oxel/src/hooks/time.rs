//! Values that change with game time, for props to follow.

use std::panic::Location;

use oxel_reactive::untrack;

use crate::markup::rules::{Rule, not_negative};
use crate::warnings::warn;
use crate::{Computed, Lerp, Number, easing, tween, use_computed, use_effect, use_signal, use_update};

/// The seconds that the component has run, from 0. It follows the pause and the time scale of its first root node.
///
/// ```
/// # use oxel::prelude::*;
/// #[component]
/// fn Spinner() -> Element {
///     let time = use_time();
///     scene! { <geometry shape={shapes::cuboid(8, 8)} rotation={move || 90.0 * time.get()} /> }
/// }
/// ```
#[track_caller]
pub fn use_time() -> Computed<f32> {
    // Summed as an `f32`, it would run a second off within an hour.
    let seconds = use_signal(0.0_f64);
    use_update(move |delta| seconds.update(|seconds| *seconds += f64::from(delta)));
    use_computed(move || seconds.get() as f32)
}

/// A value that starts at `target`, and whenever that changes glides there in some seconds, slowing as it arrives.
///
/// It sets out from wherever it is, so a change of mind makes no jump. It waits in a pause, as a [`tween`] does.
///
/// ```
/// # use oxel::prelude::*;
/// #[component]
/// fn HealthBar(health: Prop<f32>) -> Element {
///     let width = use_transition(0.3, move || health.get());
///     scene! { <rectangle size={move || [width.get(), 4]} /> }
/// }
/// ```
#[track_caller]
pub fn use_transition<T: Lerp + PartialEq>(seconds: impl Number, target: impl FnMut() -> T + 'static) -> Computed<T> {
    let (seconds, origin, target) = (seconds.to_f32(), Location::caller(), use_computed(target));
    if let Err(problem) = seconds.check().and(not_negative(&seconds)) {
        warn(origin, problem.of("use_transition").refusal("its duration", origin));
        return target;
    }

    let value = use_signal(untrack(|| target.get()));
    use_effect(move || {
        let (from, to) = (value.peek(), target.get());
        let glide =
            (from != to).then(|| tween(from, to, seconds, move |now| value.set(now)).easing(easing::ease_out_quad));
        move || glide.iter().for_each(|glide| glide.stop())
    });
    use_computed(move || value.get())
}
