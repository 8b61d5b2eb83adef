//! A damped spring, integrated implicitly, in the form that an impulse solver takes.

use std::f32::consts::TAU;

/// With these, `impulse = -mass · mass_scale · (speed + bias_rate · error) - impulse_scale · impulse so far`.
#[derive(Clone, Copy)]
pub(super) struct Softness {
    pub bias_rate: f32,
    pub mass_scale: f32,
    pub impulse_scale: f32,
}

impl Softness {
    /// Stops all relative motion and ignores the error.
    pub const RIGID: Self = Self { bias_rate: 0.0, mass_scale: 1.0, impulse_scale: 0.0 };

    pub fn new(hertz: f32, damping_ratio: f32, substep: f32) -> Self {
        let omega = TAU * hertz;
        let resistance = 2.0 * damping_ratio + substep * omega;
        let impulse_scale = 1.0 / (1.0 + substep * omega * resistance);
        Self { bias_rate: omega / resistance, mass_scale: 1.0 - impulse_scale, impulse_scale }
    }

    /// The change of impulse for a constraint of effective `mass`.
    pub fn impulse(self, mass: f32, speed: f32, error: f32, so_far: f32) -> f32 {
        -mass * self.mass_scale * (speed + self.bias_rate * error) - self.impulse_scale * so_far
    }
}
