//! A damped spring, integrated implicitly, in the form that an impulse solver takes.

use std::f32::consts::TAU;

use fearless_simd::prelude::*;

use super::lanes::Lanes;

/// With these, `impulse = -mass · mass_scale · (speed + bias_rate · error) - impulse_scale · impulse so far`.
#[derive(Clone, Copy)]
pub(super) struct Softness<T = f32> {
    pub bias_rate: T,
    pub mass_scale: T,
    pub impulse_scale: T,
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

    #[inline(always)]
    pub fn in_lanes<S: Simd>(self, simd: S) -> Softness<Lanes<S>> {
        Softness {
            bias_rate: Lanes::splat(simd, self.bias_rate),
            mass_scale: Lanes::splat(simd, self.mass_scale),
            impulse_scale: Lanes::splat(simd, self.impulse_scale),
        }
    }
}

impl<S: Simd> Softness<Lanes<S>> {
    /// The change of impulse. `momentum` and `error` are a constraint's speed and error times its effective mass.
    #[inline(always)]
    pub fn impulse(self, momentum: Lanes<S>, error: Lanes<S>, so_far: Lanes<S>) -> Lanes<S> {
        -(self.mass_scale * (momentum + self.bias_rate * error) + self.impulse_scale * so_far)
    }
}
