//! A body's mass, its centre of mass and its inertia.

use glam::Vec2;

use crate::tuning::{MAX_BALL_SPIN, MAX_SPIN, SEAM_TOLERANCE};

#[derive(Clone, Copy, Debug)]
pub(crate) struct MassProperties {
    pub amount: f32,
    /// Zero for a body that does not spin.
    pub inverse_inertia: f32,
    /// In the body's frame.
    pub center: Vec2,
    /// How far a corner moves when the body turns one radian. Zero for a ball.
    pub corner_reach: f32,
    /// How far its surface reaches from where it turns.
    pub outer_radius: f32,
    /// The radius of a circle that fits in its thinnest part.
    pub thinnest: f32,
}

impl Default for MassProperties {
    fn default() -> Self {
        Self {
            amount: 1.0,
            inverse_inertia: 0.0,
            center: Vec2::ZERO,
            corner_reach: 0.0,
            outer_radius: 0.0,
            thinnest: f32::INFINITY,
        }
    }
}

impl MassProperties {
    /// In radians a second.
    #[inline]
    pub fn max_spin(&self) -> f32 {
        if self.corner_reach > SEAM_TOLERANCE { MAX_SPIN } else { MAX_BALL_SPIN }
    }
}
