//! How a sound at a place is heard from the middle of the screen.

use glam::{Affine2, Vec2};

use crate::base::error::Checked;
use crate::base::validate::require_each;
use crate::world::runtime::Runtime;

/// A sound at the edge of the screen is panned so far. All the way is unpleasant in headphones.
const EDGE_PAN: f32 = 0.8;

/// What a place does to a sound.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub gain: f32,
    pub pan: f32,
}

impl Placement {
    pub const NEAR: Self = Self { gain: 1.0, pan: 0.0 };

    /// For a place in the world, which `camera` takes to the screen. Without a `range` it is the width of the screen.
    pub fn of(runtime: &Runtime, camera: Affine2, place: Vec2, range: Option<f32>) -> Self {
        let middle = 0.5 * runtime.size.as_vec2();
        let offset = camera.transform_point2(place) - middle;
        let share = match range {
            Some(range) => camera.inverse().transform_vector2(offset).length() / range,
            None => offset.length() / (2.0 * middle.x),
        };
        // Under a zoom of 0 there is no distance.
        if share.is_finite() {
            Self { gain: (1.0 - share).max(0.0), pan: EDGE_PAN * (offset.x / middle.x).clamp(-1.0, 1.0) }
        } else {
            Self { gain: 0.0, pan: 0.0 }
        }
    }
}

pub(super) fn is_pan(pan: &f32) -> Checked {
    require_each(pan, |pan| (-1.0..=1.0).contains(&pan), "a number from -1 to 1")
}
