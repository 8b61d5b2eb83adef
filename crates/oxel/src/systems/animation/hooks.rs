//! Values that change with game time, for props to follow.

use std::panic::Location;

use oxel_geometry::Number;
use oxel_reactive::{Computed, Timing, untrack};

use super::tween::tween;
use crate::base::easing;
use crate::base::lerp::Lerp;
use crate::base::validate::{Validate, not_negative};
use crate::base::warnings::warn;
use crate::hooks::state::{create_effect_for, use_computed, use_signal};
use crate::world::subscriber::Subscriber;
use crate::world::update_list::Run;
use crate::world::updates::add_updater;

/// The seconds that the component has run, from 0. It follows the pause and the time scale as [`use_update`](crate::use_update) does.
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
    let count = move |delta| seconds.set(seconds.peek() + f64::from(delta));
    add_updater(None, Subscriber::of_values(), Run::Always(Box::new(count)));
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
    create_effect_for(Subscriber::of_values(), Timing::Early, move || {
        let (from, to) = (value.peek(), target.get());
        let glide =
            (from != to).then(|| tween(from, to, seconds, move |now| value.set(now)).easing(easing::ease_out_quad));
        move || glide.iter().for_each(|glide| glide.stop())
    });
    use_computed(move || value.get())
}
