//! Finds the collider that supports a body.

use glam::Vec2;
use oxel_geometry::Separation;

use crate::tuning::{ONE_WAY_DEPTH, SPECULATIVE_DISTANCE};
use crate::{Body, BodyId, ColliderId, World};

impl World {
    /// The key of the collider that holds a body with `normal`, which is one of its [`Support`](crate::Support).
    /// Of several it is the one nearest to the body's middle: the tile that it is mostly on.
    pub fn surface_with(&self, id: BodyId, normal: Vec2) -> Option<u64> {
        let body = &self.bodies[id];
        let touched = body.colliders.iter().flat_map(|&own| {
            let solids = self.pairs.of(own).filter(|&(pair, _)| self.pairs[pair].is_solid);
            solids.filter_map(move |(_, other)| Some((self.distance_to_surface(body, own, other, normal)?, other)))
        });
        touched.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, other)| self.summaries[other].key)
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
