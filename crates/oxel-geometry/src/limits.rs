//! The smallest and the largest lengths that count.

/// Shapes overlap once they are this many pixels deep in each other, so that rounding does not
/// turn edges that only touch into an overlap.
pub const TOUCH_TOLERANCE: f32 = 1e-3;

/// The largest size or coordinate, in pixels. Products of two of them stay finite.
pub const MAX_LENGTH: f32 = 1e9;
