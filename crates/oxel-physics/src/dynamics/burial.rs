//! Finds the way out for a part that lies deep among flush tiles, where every face around it is covered.

use glam::Vec2;
use oxel_geometry::{Aabb, Hull, Separation};

use super::seams::Surface;
use crate::tuning::{SEAM_PROBE, SEAM_TOLERANCE};
use crate::{ColliderId, Motion, World};

/// A way out that crosses more tiles than this is as good as any other.
const MAX_TILES: usize = 256;

impl World {
    /// If the visitor's centre is inside the connected parts, returns the face of `hull` that leads out soonest.
    pub(super) fn exit_face_if_buried(&self, surface: &Surface<'_>, hull: &Hull, depth: f32) -> Option<usize> {
        let (center, mut is_buried) = (surface.visitor_part.inner_circle().0 + surface.offset, false);
        if depth > SEAM_TOLERANCE && !self.details[surface.collider].def.is_one_way {
            self.for_connected_parts(surface, Aabb::at(center), |part, offset, _| {
                is_buried |= part.distance_to(center + offset) <= 0.0;
            });
        }
        let (up, normals) = (self.body_of(surface.visitor).map_or(Vec2::NEG_Y, |body| body.up), hull.normals());
        let top = (0..normals.len())
            .filter(|_| is_buried)
            .max_by(|&a, &b| normals[a].dot(up).total_cmp(&normals[b].dot(up)))?;
        let mut best = (top, self.distance_out(surface, normals[top], f32::INFINITY));
        for face in (0..normals.len()).filter(|&face| face != top) {
            let distance = self.distance_out(surface, normals[face], best.1);
            if distance < best.1 - SEAM_PROBE {
                best = (face, distance);
            }
        }
        Some(best.0)
    }

    /// Whether `point` is inside something static that blocks `visitor`.
    pub(super) fn is_in_level(&self, visitor: ColliderId, point: Vec2) -> bool {
        let mut is_inside = false;
        self.for_colliders_in(Aabb::at(point), Some(visitor), |id| {
            let is_static = self.body_of(id).is_none_or(|body| body.def.motion == Motion::Static);
            let is_wall = is_static && self.summaries[id].is_solid && !self.details[id].def.is_one_way;
            is_inside |= is_wall && self.may_meet(visitor, id) && self.placed(id).contains(point);
        });
        is_inside
    }

    /// How far the visitor must move along `direction` to leave the connected parts. Infinite if that is over `limit`.
    fn distance_out(&self, surface: &Surface<'_>, direction: Vec2, limit: f32) -> f32 {
        let (visitor, mut distance) = (surface.visitor_part, 0.0);
        for _ in 0..MAX_TILES {
            let (at, mut further) = (surface.offset + direction * distance, 0.0_f32);
            self.for_connected_parts(surface, visitor.bounds().moved(at), |part, offset, _| {
                if Separation::between(part, visitor, at + offset).distance < -SEAM_TOLERANCE {
                    further =
                        further.max(part.reach(direction) + visitor.reach(-direction) - direction.dot(at + offset));
                }
            });
            distance += further;
            if distance > limit {
                break;
            } else if further == 0.0 {
                return distance;
            }
        }
        f32::INFINITY
    }
}
