//! A sound that grows louder or dies away.

/// Without a fade, it is full.
#[derive(Clone, Copy)]
pub(super) struct Fade {
    /// From 0 to 1.
    level: f32,
    /// For each second.
    change: f32,
    /// Another sound fades the other way, and both together keep their loudness.
    is_crossed: bool,
}

impl Fade {
    pub const NONE: Self = Self { level: 1.0, change: 0.0, is_crossed: false };

    pub fn rising(seconds: f32, is_crossed: bool) -> Self {
        if seconds > 0.0 { Self { level: 0.0, change: seconds.recip(), is_crossed } } else { Self::NONE }
    }

    /// From as loud as it is now. `seconds` is more than 0.
    pub fn falling(self, seconds: f32, is_crossed: bool) -> Self {
        let level = if is_crossed { self.gain() * self.gain() } else { self.gain() };
        Self { level, change: -seconds.recip(), is_crossed }
    }

    pub fn advance(&mut self, seconds: f32) {
        self.level = (self.level + self.change * seconds).clamp(0.0, 1.0);
    }

    pub fn gain(self) -> f32 {
        if self.is_crossed { self.level.sqrt() } else { self.level }
    }

    pub fn has_died_away(self) -> bool {
        self.change < 0.0 && self.level == 0.0
    }
}
