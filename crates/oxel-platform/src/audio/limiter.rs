//! Turns the mix down while it would pass full scale, where it would be clipped.

use kira::Frame;
use kira::effect::Effect;
use kira::info::Info;

/// Seconds that the gain stays down after a peak. This spans one period of the deepest tone, so that is not distorted.
const HOLD: f64 = 0.05;

/// Seconds in which the gain then rises by a factor of e.
const RELEASE: f64 = 0.25;

/// A peak limiter. It adds no delay, changes nothing below full scale, and treats both channels alike.
pub(super) struct Limiter {
    /// What the mix is divided by: 1 or more.
    envelope: f64,
    hold_left: f64,
}

impl Default for Limiter {
    fn default() -> Self {
        Self { envelope: 1.0, hold_left: 0.0 }
    }
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], dt: f64, _: &Info) {
        for frame in frames {
            self.hold_left -= dt;
            if self.hold_left <= 0.0 {
                self.envelope = (self.envelope * (1.0 - dt / RELEASE)).max(1.0);
            }
            let level = f64::from(frame.left.abs().max(frame.right.abs()));
            if level > self.envelope {
                self.envelope = level;
                self.hold_left = HOLD;
            }
            *frame /= self.envelope as f32;
        }
    }
}
