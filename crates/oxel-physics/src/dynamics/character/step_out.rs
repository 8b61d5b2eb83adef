//! Takes a character out of what has moved into it, or what it was put into.

use glam::Vec2;
use oxel_geometry::{Manifold, Separation, TOUCH_TOLERANCE, direction_and_length};

use super::cast::Firmness;
use super::walk::Walk;
use crate::ColliderId;
use crate::tuning::{CHARACTER_SKIN, CRUSH_DEPTH, ONE_WAY_DEPTH};

/// The most parts that it leaves in one go.
const MAX_PUSHES: usize = 16;

/// The sine of the angle below which two surfaces squeeze a character, and no longer push it out.
const NARROWEST_WEDGE: f32 = 0.01;

/// In pixels, for one push.
const LONGEST_DETOUR: f32 = 1.0;

struct Overlap {
    collider: ColliderId,
    depth: f32,
    normal: Vec2,
}

impl Walk<'_> {
    /// Leaves all that is firm enough, and any ground. Gives what it is left deep in, for want of room.
    pub fn step_out(&mut self, least_firmness: Firmness) -> Option<ColliderId> {
        // The way out of one thing must not lead through another.
        let Overlap { collider, depth, .. } = self.leave(least_firmness, Firmness::Moving)?;
        // If it must be inside something, that is not the level.
        self.leave(Firmness::Static, Firmness::Static);
        (depth > CRUSH_DEPTH && !self.world.details[collider].def.is_one_way).then_some(collider)
    }

    /// Leaves what is as firm as `least_firmness`, by ways that nothing as firm as `blocking` blocks. Gives what it could not.
    fn leave(&mut self, least_firmness: Firmness, blocking: Firmness) -> Option<Overlap> {
        for _ in 0..MAX_PUSHES {
            let overlap = self.deepest_overlap(least_firmness)?;
            let mut pushed = self.trial(blocking);
            pushed.is_inside = true;
            pushed.go_out(overlap.normal, overlap.depth + CHARACTER_SKIN);
            let gained = (pushed.done.offset - self.done.offset).dot(overlap.normal);
            (self.done.offset, self.done.roamed) = (pushed.done.offset, pushed.done.roamed);
            if gained < 0.5 * CHARACTER_SKIN.min(overlap.depth) {
                return Some(overlap);
            }
        }
        // It is still on its way, which is no crush.
        self.deepest_overlap(least_firmness).map(|overlap| Overlap { depth: 0.0, ..overlap })
    }

    /// Goes `distance` along `normal`, if need be by a longer way along what blocks that, as out of a wedge.
    fn go_out(&mut self, normal: Vec2, distance: f32) {
        let mut left = normal * distance;
        let Some(obstacle) = self.advance(&mut left) else { return };
        let (along, share) = direction_and_length(normal.reject_from_normalized(obstacle.normal));
        if share > NARROWEST_WEDGE {
            let rest = left.dot(normal);
            self.advance(&mut (along * (rest / share).min(rest + LONGEST_DETOUR)));
        }
    }

    fn deepest_overlap(&self, least_firmness: Firmness) -> Option<Overlap> {
        let mut deepest: Option<Overlap> = None;
        self.for_nearby_parts(Vec2::ZERO, |neighbour, surface, hull| {
            let separation = Separation::between(hull, surface.visitor_part, surface.offset);
            let is_stood_on = least_firmness < Firmness::Terrain && self.is_ground(separation.normal);
            if separation.distance >= -TOUCH_TOLERANCE || !(neighbour.firmness >= least_firmness || is_stood_on) {
                return;
            }
            let manifold = Manifold::new(hull, surface.visitor_part, surface.offset, separation);
            let Some(manifold) = manifold.and_then(|found| self.world.exposed(&surface, found, false)) else { return };
            let (depth, normal) = (-manifold.deepest().separation, manifold.normal);
            let came_up_by =
                self.world.body_of(surface.collider).map_or(0.0, |other| other.travel.dot(normal).max(0.0));
            let is_passing = depth > ONE_WAY_DEPTH + came_up_by || self.done.velocity.dot(normal) > 0.0;
            if !self.world.lets_through(surface.collider, Some(self.body), normal, is_passing)
                && deepest.as_ref().is_none_or(|known| depth > known.depth)
            {
                deepest = Some(Overlap { collider: surface.collider, depth, normal });
            }
        });
        deepest
    }
}
