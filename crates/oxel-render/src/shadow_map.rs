//! How far a light reaches in each direction.
//!
//! Light goes on to the far side of the first thing that it meets, and of all that touch that. So a wall is lit, and the
//! floor behind it is not.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};
use glam::Vec2;

use crate::blend::{Pixels, gather};
use crate::spans::clamped;

/// The least and the most directions in a quarter turn. Between those there is about one to a pixel of the light's rim.
const DIRECTIONS: (f32, f32) = (32.0, 2048.0);

/// Casters that are no more than so many pixels of the frame apart count as touching.
const TOUCHING: f32 = 0.25;

/// A light that is no further from an edge than this share of its radius lies on it.
const ON_EDGE: f32 = 1e-4;

/// In the light's own space, where its radius is 1.
pub(crate) struct ShadowMap {
    /// For each direction, and for the first once more.
    reaches: Vec<f32>,
    /// How many pixels of the frame the radius is.
    pixels: f32,
}

impl ShadowMap {
    /// Each caster is a convex outline. One that holds the light is left out, unless that lies on its edge.
    pub fn new(pixels: f32, casters: impl IntoIterator<Item = Vec<Vec2>>) -> Self {
        let quarter = (2.0 * pixels).clamp(DIRECTIONS.0, DIRECTIONS.1) as usize;
        // For each edge that a direction crosses: the direction, the caster and the distance.
        let mut crossings: Vec<(usize, usize, f32)> = Vec::new();
        for (caster, outline) in casters.into_iter().enumerate() {
            let all_edges = || outline.iter().copied().zip(outline.iter().copied().cycle().skip(1));
            let is_beside = |&(a, b): &(Vec2, Vec2)| a.perp_dot(b).abs() > ON_EDGE * a.distance(b);
            let all_turn = |sign: f32| all_edges().all(|edge| is_beside(&edge) && sign * edge.0.perp_dot(edge.1) > 0.0);
            if all_turn(1.0) || all_turn(-1.0) {
                continue;
            }
            for (a, b) in all_edges().filter(is_beside) {
                crossings
                    .extend(crossings_of(a, b, quarter).map(|(direction, distance)| (direction, caster, distance)));
            }
        }
        crossings.sort_by_key(|&(direction, ..)| direction);
        let (mut reaches, mut solids) = (vec![2.0; 4 * quarter + 1], Vec::new());
        for along in crossings.chunk_by(|a, b| a.0 == b.0) {
            solids.clear();
            solids.extend(along.chunk_by(|a, b| a.1 == b.1).map(|of_caster| {
                of_caster.iter().fold((f32::MAX, 0.0_f32), |(near, far), &(.., at)| (near.min(at), far.max(at)))
            }));
            solids.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
            let further =
                |reach: f32, &(near, far)| if near <= reach + TOUCHING / pixels { reach.max(far) } else { reach };
            reaches[along[0].0] = solids.iter().fold(solids[0].1, further).min(2.0);
        }
        reaches[4 * quarter] = reaches[0];
        Self { reaches, pixels }
    }

    /// How much of the light gets to some places, from 0 to 1.
    #[inline(always)]
    pub fn light_at<S: Simd>(&self, simd: S, u: f32x16<S>, v: f32x16<S>, distance: f32x16<S>) -> f32x16<S> {
        let along = u / (u.abs() + v.abs() + 1e-12);
        let angle = v.simd_lt(0.0).select(along + 3.0, -along + 1.0);
        let count = (self.reaches.len() - 1) as f32;
        let place = clamped(angle * (0.25 * count), count - 1e-3);
        let first: Pixels<S> = place.to_int::<i32x16<S>>().bitcast();
        let before = f32x16::load_array(simd, gather(&self.reaches, first.to_array()));
        let after = f32x16::load_array(simd, gather(&self.reaches, (first + 1).to_array()));
        let before = clamped((before - distance) * self.pixels, 1.0);
        let after = clamped((after - distance) * self.pixels, 1.0);
        before + (after - before) * (place - place.floor())
    }
}

/// The directions that cross an edge, each with the distance at which it does.
fn crossings_of(a: Vec2, b: Vec2, quarter: usize) -> impl Iterator<Item = (usize, f32)> {
    let (a, b) = if a.perp_dot(b) < 0.0 { (b, a) } else { (a, b) };
    let (start, end) = (pseudo_angle(a), pseudo_angle(b));
    // An edge spans less than half a turn, so only a large step back is a pass through zero.
    let end = if end < start - 1.0 { end + 4.0 } else { end };
    let [first, last] = [start, end].map(|angle| (angle * quarter as f32).ceil() as usize);
    (first..last).filter_map(move |index| {
        let index = index % (4 * quarter);
        let distance = a.perp_dot(b) / direction_at(index as f32 / quarter as f32).perp_dot(b - a);
        distance.is_finite().then_some((index, distance))
    })
}

/// Grows with the angle from 0 to 4 in a whole turn, and needs no trigonometry.
fn pseudo_angle(point: Vec2) -> f32 {
    let along = point.x / point.abs().element_sum();
    if point.y < 0.0 { 3.0 + along } else { 1.0 - along }
}

fn direction_at(pseudo_angle: f32) -> Vec2 {
    let (x, side) = if pseudo_angle < 2.0 { (1.0 - pseudo_angle, 1.0) } else { (pseudo_angle - 3.0, -1.0) };
    Vec2::new(x, side * (1.0 - x.abs())).normalize()
}
