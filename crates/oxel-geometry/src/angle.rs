//! Directions from angles and from vectors. They are the same on every platform, and several times as fast as `libm`'s.

use std::f64::consts::FRAC_PI_2;

use glam::Vec2;

/// The unit vector at an angle in degrees. It is exact at quarter turns, so those stay upright.
#[inline]
pub fn direction_at_degrees(degrees: f32) -> Vec2 {
    direction_in(degrees, 90.0)
}

/// The unit vector at an angle in radians.
#[inline]
pub fn direction_at(radians: f32) -> Vec2 {
    direction_in(radians, FRAC_PI_2)
}

/// A vector's direction and length; +x and 0 if it has none.
///
/// glam multiplies by a reciprocal, which can miss 1 by a bit. Dividing keeps upright directions exact.
#[inline]
pub fn direction_and_length(vector: Vec2) -> (Vec2, f32) {
    let length = vector.length();
    if length.is_normal() { (vector / length, length) } else { (Vec2::X, 0.0) }
}

/// Undoes the turn that the unit vector `rotation` stands for.
#[inline]
pub fn unrotate(rotation: Vec2, vector: Vec2) -> Vec2 {
    Vec2::new(rotation.x, -rotation.y).rotate(vector)
}

/// The direction at an angle, in the unit in which a quarter turn is `quarter`.
#[inline]
fn direction_in(angle: f32, quarter: f64) -> Vec2 {
    /// A sum this large has no room for a fraction, and its last bits count the quarters.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    // Past this an `f32` no longer tells one turn from the next.
    let angle = f64::from(angle.clamp(-1e11, 1e11));
    let quarters = angle * quarter.recip() + ROUNDER;
    let x = (angle - (quarters - ROUNDER) * quarter) * (FRAC_PI_2 / quarter);
    // Within an eighth of a turn, these Taylor series are exact to well under an `f32`'s last place.
    let (x2, x4) = (x * x, (x * x) * (x * x));
    let sine = x * ((1.0 - x2 * (1.0 / 6.0)) + x4 * ((1.0 / 120.0 - x2 * (1.0 / 5040.0)) + x4 * (1.0 / 362_880.0)));
    let cosine =
        (1.0 - x2 * 0.5) + x4 * ((1.0 / 24.0 - x2 * (1.0 / 720.0)) + x4 * (1.0 / 40_320.0 - x2 * (1.0 / 3_628_800.0)));
    [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y][quarters.to_bits() as usize % 4]
        .rotate(Vec2::new(cosine as f32, sine as f32))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn directions_agree_with_the_standard_library() {
        for step in -100_000..100_000 {
            let angle = step as f32 * 0.013_7;
            for (direction, radians) in
                [(direction_at(angle), f64::from(angle)), (direction_at_degrees(angle), f64::from(angle).to_radians())]
            {
                let error = (direction.as_dvec2() - glam::DVec2::new(radians.cos(), radians.sin())).abs();
                assert!(error.max_element() < 4e-8, "{angle}: {error}");
            }
        }
    }

    #[test]
    fn quarter_turns_are_exact_and_huge_angles_give_unit_vectors() {
        let quarters = [-450.0, -180.0, 0.0, 90.0].map(direction_at_degrees);
        assert_eq!(quarters, [Vec2::NEG_Y, Vec2::NEG_X, Vec2::X, Vec2::Y]);
        for angle in [1e9, -1e18, 1e25, f32::MAX] {
            assert!(direction_at(angle).is_normalized() && direction_at_degrees(angle).is_normalized(), "{angle}");
        }
    }
}
