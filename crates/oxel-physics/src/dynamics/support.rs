//! Which surfaces hold a body, and from which side.

use std::hint::select_unpredictable;

use glam::Vec2;
use oxel_geometry::Separation;

use crate::tuning::{ONE_WAY_DEPTH, SPECULATIVE_DISTANCE};
use crate::{Body, BodyDef, BodyId, ColliderId, World};

const GROUND: usize = 0;
const WALL: usize = 1;
const CEILING: usize = 2;

/// The normals of the surfaces that held a body in its last step. They point at the body.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Support([Vec2; 3]);

impl Support {
    /// Beneath it, within its slope limit.
    pub fn ground(self) -> Option<Vec2> {
        self.side(GROUND)
    }

    /// Beside it.
    pub fn wall(self) -> Option<Vec2> {
        self.side(WALL)
    }

    /// Above it.
    pub fn ceiling(self) -> Option<Vec2> {
        self.side(CEILING)
    }

    pub(crate) fn set_ground(&mut self, normal: Option<Vec2>) {
        self.0[GROUND] = normal.unwrap_or_default();
    }

    fn side(self, side: usize) -> Option<Vec2> {
        Some(self.0[side]).filter(|&normal| normal != Vec2::ZERO)
    }
}

impl World {
    /// The key of the collider that holds a body with `normal`, which is one of its [`Support`].
    /// Of several it is the one nearest to the body's middle: the tile that it is mostly on.
    pub fn surface_with(&self, id: BodyId, normal: Vec2) -> Option<u64> {
        let body = &self.bodies[id];
        let touched = body.colliders.iter().flat_map(|&own| {
            let solids = self.pairs.of(own).filter(|&(pair, _)| self.pairs[pair].is_solid);
            solids.filter_map(move |(_, other)| Some((self.distance_to_surface(body, own, other, normal)?, other)))
        });
        touched.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, other)| self.roles[other].key)
    }

    /// From the middle of `own` to the nearest part of `other` that touches it with about `normal`.
    fn distance_to_surface(&self, body: &Body, own: ColliderId, other: ColliderId, normal: Vec2) -> Option<f32> {
        let (surface, visitor) = (self.placed(other), self.placed(own));
        let (offset, middle) = (visitor.position - surface.position, visitor.bounds()?.center() - surface.position);
        let mut nearest: Option<f32> = None;
        surface.for_part_pairs(visitor, Vec2::ZERO, SPECULATIVE_DISTANCE, |(_, part), (_, own_part)| {
            let gap = Separation::between(part, own_part, offset);
            if gap.distance < SPECULATIVE_DISTANCE
                && gap.normal.dot(normal) > 0.9
                && !self.lets_through(other, Some(body), gap.normal, gap.distance < -ONE_WAY_DEPTH)
            {
                nearest = Some(part.distance_to(middle).min(nearest.unwrap_or(f32::INFINITY)));
            }
        });
        nearest
    }
}

/// What a step's contacts do to one body, kept apart from it so that all fit in cache.
#[derive(Clone, Copy, Default)]
pub(crate) struct Bearing {
    pub support: Support,
    /// Of each normal in `support`: its cosine with up.
    flatness: [f32; 3],
    ground_cosine: f32,
    /// Its deepest overlap with something that cannot give way, as a gap.
    pub tightest_gap: f32,
}

impl Bearing {
    #[inline]
    pub fn of(body: &Body) -> Self {
        Self { flatness: [f32::NEG_INFINITY; 3], ground_cosine: body.ground_cosine, ..Self::default() }
    }

    pub fn is_ground(&self, normal: Vec2, up: Vec2) -> bool {
        normal.dot(up) >= self.ground_cosine
    }

    /// Notes that a surface with this outward normal holds the body. Of several on one side, the flattest counts.
    #[inline]
    pub fn rest_against(&mut self, normal: Vec2, up: Vec2) {
        let flatness = normal.dot(up);
        let side = usize::from(flatness < self.ground_cosine) + usize::from(flatness <= -self.ground_cosine);
        self.support.0[side] = select_unpredictable(flatness > self.flatness[side], normal, self.support.0[side]);
        self.flatness[side] = self.flatness[side].max(flatness);
    }
}

/// The least cosine between a ground normal and up. The slack lets a slope of exactly the limit count as ground.
pub(crate) fn ground_cosine(def: &BodyDef) -> f32 {
    (libm::cosf(def.slope_limit) - 1e-3).max(1e-3)
}
