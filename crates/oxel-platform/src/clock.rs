//! Turns real time into fixed steps.

use std::time::Duration;

/// After a stall the game makes up for at most this many seconds, and drops the rest. This is longer than one refresh
/// of any display.
const CATCH_UP_SECONDS: f64 = 1.0 / 12.0;

/// A game with long steps may still run this many in a row.
const CATCH_UP_STEPS: f64 = 5.0;

/// Counts how many fixed steps real time has asked for.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    step: f64,
    /// In steps.
    owed: f64,
}

impl Clock {
    /// A clock whose steps last `step` seconds.
    pub fn new(step: f32) -> Self {
        Self { step: step.into(), owed: 0.0 }
    }

    /// Lets time pass, and says how many steps to run for it.
    pub fn advance(&mut self, elapsed: Duration) -> u32 {
        self.owed += elapsed.as_secs_f64() / self.step;
        // A step that is due but for rounding runs now, not a whole frame late.
        let due = (self.owed + 1e-4).floor();
        self.owed = (self.owed - due).max(0.0);
        due.min((CATCH_UP_SECONDS / self.step).round().max(CATCH_UP_STEPS)) as u32
    }

    /// How far real time is between the last step and the next, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.owed as f32
    }
}
