//! Curves for [`tween`](crate::tween). Each takes the share of the time that has passed, from 0
//! to 1, and gives the share of the way. Any `fn(f32) -> f32` serves as well.

use std::f32::consts::TAU;

/// How far the `back` curves go past their ends: about a tenth.
const OVERSHOOT: f32 = 1.70158;

/// At one speed throughout. The default.
pub fn linear(t: f32) -> f32 {
    t
}

/// Starts slowly.
pub fn ease_in_quad(t: f32) -> f32 {
    t * t
}

/// Ends slowly.
pub fn ease_out_quad(t: f32) -> f32 {
    reversed(ease_in_quad, t)
}

/// Starts and ends slowly.
pub fn ease_in_out_quad(t: f32) -> f32 {
    mirrored(ease_in_quad, t)
}

/// Starts very slowly.
pub fn ease_in_cubic(t: f32) -> f32 {
    t * t * t
}

/// Ends very slowly.
pub fn ease_out_cubic(t: f32) -> f32 {
    reversed(ease_in_cubic, t)
}

/// Starts and ends very slowly.
pub fn ease_in_out_cubic(t: f32) -> f32 {
    mirrored(ease_in_cubic, t)
}

/// Goes past the end and comes back.
pub fn ease_back_out(t: f32) -> f32 {
    reversed(|t| back_in(OVERSHOOT, t), t)
}

/// Backs away first, and goes past the end.
pub fn ease_back_in_out(t: f32) -> f32 {
    mirrored(|t| back_in(OVERSHOOT * 1.525, t), t)
}

/// Hops ever higher, then leaves.
pub fn ease_in_bounce(t: f32) -> f32 {
    reversed(ease_out_bounce, t)
}

/// Falls to the end and bounces three times, each a quarter as high as the last.
pub fn ease_out_bounce(t: f32) -> f32 {
    // In units of the first fall, each arc as the time of its top and half its length.
    let time = t * 2.75;
    let arcs = [(0.0, 1.0), (1.5, 0.5), (2.25, 0.25)];
    let (top, half) = arcs.into_iter().find(|(top, half)| time < top + half).unwrap_or((2.625, 0.125));
    1.0 - half * half + (time - top) * (time - top)
}

/// Overshoots and swings to rest, as a spring does.
pub fn ease_out_elastic(t: f32) -> f32 {
    if t >= 1.0 { 1.0 } else { 1.0 - libm::exp2f(-10.0 * t) * libm::cosf(t * TAU / 0.3) }
}

fn back_in(overshoot: f32, t: f32) -> f32 {
    t * t * (t + overshoot * (t - 1.0))
}

fn reversed(curve: impl Fn(f32) -> f32, t: f32) -> f32 {
    1.0 - curve(1.0 - t)
}

fn mirrored(curve: impl Fn(f32) -> f32, t: f32) -> f32 {
    if t < 0.5 { 0.5 * curve(2.0 * t) } else { 1.0 - 0.5 * curve(2.0 - 2.0 * t) }
}
