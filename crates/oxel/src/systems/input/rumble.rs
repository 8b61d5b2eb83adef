//! Shaking gamepads.

use std::panic::Location;

use oxel_platform::Rumble;

use crate::base::validate::require;
use crate::base::warnings::warn;
use crate::world::resources::resource;
use crate::world::runtime::{Runtime, with_runtime};

/// A browser refuses a longer one.
const MAX_SECONDS: f32 = 5.0;

/// The latest wish for each gamepad, oldest first.
#[derive(Default)]
pub(crate) struct Rumbles(Vec<Wish>);

resource!(Rumbles);

struct Wish {
    rumble: Rumble,
    frame: u32,
    #[cfg(feature = "window")]
    is_sent: bool,
}

#[track_caller]
pub(super) fn rumble(pad: Option<u32>, seconds: f32, strength: f32) {
    let origin = Location::caller();
    let checked = require((0.0..=1.0).contains(&strength), &strength, "a strength from 0 to 1")
        .and_then(|()| require((0.0..=MAX_SECONDS).contains(&seconds), &seconds, "from 0 to 5 seconds"));
    match checked {
        Err(problem) => warn(origin, problem.of("rumble").refusal("a gamepad", origin)),
        Ok(()) => with_runtime(|Runtime { resources, frame, .. }| {
            let Rumbles(wishes) = resources.get_mut();
            wishes.retain(|wish| pad.is_some() && wish.rumble.pad != pad);
            wishes.push(Wish {
                rumble: Rumble { pad, strength, seconds },
                frame: *frame,
                #[cfg(feature = "window")]
                is_sent: false,
            });
        }),
    }
}

/// How hard a gamepad shakes now.
pub(crate) fn rumble_of(runtime: &Runtime, pad: u32) -> f32 {
    let Rumbles(wishes) = runtime.resources.get();
    let latest = wishes.iter().rfind(|wish| wish.rumble.pad.is_none_or(|own| own == pad));
    let lasts = |wish: &&Wish| runtime.frame.wrapping_sub(wish.frame) as f32 * runtime.time.step < wish.rumble.seconds;
    latest.filter(lasts).map_or(0.0, |wish| wish.rumble.strength)
}

#[cfg(feature = "window")]
impl Rumbles {
    pub fn take_unsent(&mut self) -> Vec<Rumble> {
        self.0
            .iter_mut()
            .filter_map(|wish| (!std::mem::replace(&mut wish.is_sent, true)).then_some(wish.rumble))
            .collect()
    }
}
