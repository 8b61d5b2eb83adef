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

/// So many neighbouring directions make a sector.
const SECTOR: usize = 8;

/// How much of some area a light gets to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Exposure {
    None,
    /// Or it is not known.
    Part,
    Full,
}

/// Where one direction crosses an edge.
#[derive(Clone, Copy, Default)]
struct Crossing {
    direction: u32,
    caster: u32,
    distance: f32,
}

/// In the light's own space, where its radius is 1.
pub(crate) struct ShadowMap {
    /// For each direction, and for the first once more.
    reaches: Vec<f32>,
    /// The shortest and the longest reach in each sector.
    sectors: Vec<[f32; 2]>,
    /// How many pixels of the frame the radius is.
    pixels: f32,
}

impl ShadowMap {
    /// Each caster is a convex outline. One that holds the light is left out, unless that lies on its edge.
    pub fn new(pixels: f32, casters: &[Vec<Vec2>]) -> Self {
        let quarter = ((2.0 * pixels).clamp(DIRECTIONS.0, DIRECTIONS.1) as usize).next_multiple_of(SECTOR);
        let mut crossings = Vec::new();
        for (caster, outline) in (0..).zip(casters) {
            let all_edges = || outline.iter().copied().zip(outline.iter().copied().cycle().skip(1));
            let is_beside = |&(a, b): &(Vec2, Vec2)| a.perp_dot(b).abs() > ON_EDGE * a.distance(b);
            let all_turn = |sign: f32| all_edges().all(|edge| is_beside(&edge) && sign * edge.0.perp_dot(edge.1) > 0.0);
            if all_turn(1.0) || all_turn(-1.0) {
                continue;
            }
            for (a, b) in all_edges().filter(is_beside) {
                let crossing = |(direction, distance)| Crossing { direction, caster, distance };
                crossings.extend(crossings_of(a, b, quarter).map(crossing));
            }
        }
        let (mut reaches, mut solids) = (vec![2.0; 4 * quarter + 1], Vec::new());
        for along in by_direction(&crossings, 4 * quarter).chunk_by(|a, b| a.direction == b.direction) {
            solids.clear();
            let of_casters = along.chunk_by(|a, b| a.caster == b.caster);
            solids.extend(of_casters.map(|own| extremes(own.iter().map(|crossing| [crossing.distance; 2]))));
            solids.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
            let further = |reach: f32, &[near, far]: &[f32; 2]| {
                if near <= reach + TOUCHING / pixels { reach.max(far) } else { reach }
            };
            reaches[along[0].direction as usize] = solids.iter().fold(solids[0][1], further).min(2.0);
        }
        reaches[4 * quarter] = reaches[0];
        let sectors = reaches.chunks_exact(SECTOR).map(|own| extremes(own.iter().map(|&reach| [reach; 2]))).collect();
        Self { reaches, sectors, pixels }
    }

    /// Whether [`light_at`](Self::light_at) gives 0 all over a disc, or 1.
    #[inline(always)]
    pub fn exposure(&self, center: Vec2, radius: f32) -> Exposure {
        // glam's `length` is an SSE instruction in inline assembly, which stalls amid AVX code.
        let distance = center.length_squared().sqrt();
        let (nearest, furthest) = (distance - radius, distance + radius);
        let count = self.sectors.len();
        // Seen from the light, the disc reaches less than `radius / nearest` radians to each side, and the pseudo-angle
        // grows no faster than the true one. A pixel also reads the direction after its own.
        let spread = radius / nearest * (0.25 * count as f32) + 2.0 / SECTOR as f32;
        let covered = if nearest > radius {
            let middle = (pseudo_angle(center) * 0.25 + 1.0) * count as f32;
            (middle - spread) as usize..(middle + spread) as usize + 1
        } else {
            0..count
        };
        let (start, end) = (covered.start % count, covered.start % count + covered.len().min(count));
        let sectors = self.sectors[start..end.min(count)].iter().chain(&self.sectors[..end.saturating_sub(count)]);
        let [shortest, longest] = extremes(sectors.copied());
        if longest <= nearest {
            Exposure::None
        } else if (shortest - furthest) * self.pixels >= 1.0 {
            Exposure::Full
        } else {
            Exposure::Part
        }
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

/// The least and the most of some ranges.
#[inline]
fn extremes(ranges: impl Iterator<Item = [f32; 2]>) -> [f32; 2] {
    // `min` and `max` take three times as long, to deal with NaN.
    ranges.fold([f32::MAX, 0.0], |[least, most], [from, to]| {
        [if from < least { from } else { least }, if to > most { to } else { most }]
    })
}

/// A counting sort, which keeps those of one caster together.
fn by_direction(crossings: &[Crossing], directions: usize) -> Vec<Crossing> {
    let (mut places, mut sorted) = (vec![0; directions], vec![Crossing::default(); crossings.len()]);
    crossings.iter().for_each(|crossing| places[crossing.direction as usize] += 1);
    places.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
    for &crossing in crossings {
        let place = &mut places[crossing.direction as usize];
        sorted[*place] = crossing;
        *place += 1;
    }
    sorted
}

/// The directions that cross an edge, each with the distance at which it does.
fn crossings_of(a: Vec2, b: Vec2, quarter: usize) -> impl Iterator<Item = (u32, f32)> {
    let (a, b) = if a.perp_dot(b) < 0.0 { (b, a) } else { (a, b) };
    let (start, end) = (pseudo_angle(a), pseudo_angle(b));
    // An edge spans less than half a turn, so only a large step back is a pass through zero.
    let end = if end < start - 1.0 { end + 4.0 } else { end };
    let [first, last] = [start, end].map(|angle| (angle * quarter as f32).ceil() as usize);
    (first..last).filter_map(move |index| {
        let index = index.checked_sub(4 * quarter).unwrap_or(index);
        let distance = a.perp_dot(b) / direction_at(index as f32 / quarter as f32).perp_dot(b - a);
        distance.is_finite().then_some((index as u32, distance))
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

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn a_disc_that_is_said_to_be_dark_or_lit_is_so_all_over() {
        let mut rng = fastrand::Rng::with_seed(4);
        let mut point = |reach: f32| (Vec2::new(rng.f32(), rng.f32()) * 2.0 - 1.0) * reach;
        let casters: Vec<Vec<Vec2>> = (0..30)
            .map(|_| (point(0.8), [point(0.15), point(0.15), point(0.02)]))
            .map(|(at, corners)| corners.map(|corner| at + corner).into())
            .collect();
        let (map, mut verdicts) = (ShadowMap::new(200.0, &casters), Vec::new());
        for _ in 0..20_000 {
            let (center, radius) = (point(1.0), point(0.1).x.abs());
            let places: [Vec2; 16] = std::array::from_fn(|_| center + (point(2.0) * radius).clamp_length_max(radius));
            let shares = dispatch!(Level::new(), simd => {
                let lanes = |number: fn(Vec2) -> f32| f32x16::load_array(simd, places.map(number));
                map.light_at(simd, lanes(|place| place.x), lanes(|place| place.y), lanes(Vec2::length)).to_array()
            });
            match *verdicts.push_mut(map.exposure(center, radius)) {
                Exposure::None => assert!(shares.iter().all(|&share| share < 1e-3), "{center} {radius}"),
                Exposure::Full => assert!(shares.iter().all(|&share| share > 0.999), "{center} {radius}"),
                Exposure::Part => {}
            }
        }
        for verdict in [Exposure::None, Exposure::Full] {
            assert!(verdicts.iter().filter(|&&found| found == verdict).count() > 2000, "{verdict:?}");
        }
    }
}
