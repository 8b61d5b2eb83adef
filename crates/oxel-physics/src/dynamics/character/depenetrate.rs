//! Takes a character out of what has moved into it, or what it was put into.

use glam::Vec2;
use oxel_geometry::{Manifold, Separation, TOUCH_TOLERANCE, direction_and_length};

use super::cast::{GRAZE_DEPTH, sidestep};
use super::obstacle::BlockPriority;
use super::walker::Walker;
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
    /// The shortest way out across `normal`.
    sidestep: Vec2,
}

impl Walker<'_> {
    /// Moves out of any ground and of all colliders of at least `min_priority`. Returns a collider that it is still
    /// deep in for lack of room.
    pub fn depenetrate(&mut self, min_priority: BlockPriority) -> Option<ColliderId> {
        // The way out of one thing must not lead through another.
        let Overlap { collider, depth, .. } = self.resolve_overlaps(min_priority, BlockPriority::Moving)?;
        // If it has to stay inside something, make sure that this is not the level.
        self.resolve_overlaps(BlockPriority::Static, BlockPriority::Static);
        (depth > CRUSH_DEPTH && !self.world.details[collider].def.is_one_way).then_some(collider)
    }

    /// Moves out of colliders of at least `min_priority`, without passing through any of at least `blocking`. Returns
    /// the overlap that it could not resolve.
    fn resolve_overlaps(&mut self, min_priority: BlockPriority, blocking: BlockPriority) -> Option<Overlap> {
        for _ in 0..MAX_PUSHES {
            let overlap = self.deepest_overlap(min_priority)?;
            let mut pushed = self.trial(blocking);
            pushed.is_inside = true;
            pushed.push_out(overlap.normal, overlap.depth + CHARACTER_SKIN);
            let gained = (pushed.result.offset - self.result.offset).dot(overlap.normal);
            self.result.offset = pushed.result.offset;
            self.result.explored = pushed.result.explored;
            if gained < 0.5 * CHARACTER_SKIN.min(overlap.depth) && !self.dodge(&overlap) {
                return Some(overlap);
            }
        }
        // It ran out of pushes while still making progress, so this is not a crush.
        self.deepest_overlap(min_priority).map(|overlap| Overlap { depth: 0.0, ..overlap })
    }

    /// Moves `distance` along `normal`. If that is blocked, as in a wedge, it slides along the obstacle instead.
    fn push_out(&mut self, normal: Vec2, distance: f32) {
        let mut left = normal * distance;
        let Some(obstacle) = self.advance(&mut left) else { return };
        if self.slip_past_corner(&obstacle, normal) {
            self.advance(&mut left);
            return;
        }
        let (along, share) = direction_and_length(normal.reject_from_normalized(obstacle.normal));
        if share > NARROWEST_WEDGE {
            let rest = left.dot(normal);
            self.advance(&mut (along * (rest / share).min(rest + LONGEST_DETOUR)));
        }
    }

    /// Steps aside from what only clips it, or onto what is low. Says whether it could.
    fn dodge(&mut self, overlap: &Overlap) -> bool {
        if overlap.depth < GRAZE_DEPTH {
            return false;
        }
        let (direction, length) = direction_and_length(overlap.sidestep);
        let def = &self.body.def;
        let furthest = if self.is_ground(direction) { def.corner_slip.max(def.step_height) } else { def.corner_slip };
        let mut tried = self.trial(BlockPriority::Moving);
        let is_free = length <= furthest + 2.0 * CHARACTER_SKIN && tried.first_obstacle(direction, length).is_none();
        self.result.explored = tried.result.explored;
        if is_free {
            self.result.offset += overlap.sidestep;
        }
        is_free
    }

    fn deepest_overlap(&self, min_priority: BlockPriority) -> Option<Overlap> {
        let mut deepest: Option<Overlap> = None;
        self.for_nearby_parts(Vec2::ZERO, |neighbour, surface, hull| {
            let separation = Separation::between(hull, surface.visitor_part, surface.offset);
            let is_stood_on = min_priority < BlockPriority::Terrain && self.is_ground(separation.normal);
            if separation.distance >= -TOUCH_TOLERANCE || !(neighbour.priority >= min_priority || is_stood_on) {
                return;
            }
            let manifold = Manifold::new(hull, surface.visitor_part, surface.offset, separation);
            let Some(manifold) = manifold.and_then(|found| self.world.exposed(&surface, found, false)) else { return };
            let (depth, normal) = (-manifold.deepest().separation, manifold.normal);
            let is_passing = depth > ONE_WAY_DEPTH || self.result.velocity.dot(normal) > 0.0;
            if !self.world.lets_through(surface.collider, Some(self.body), normal, is_passing)
                && deepest.as_ref().is_none_or(|known| depth > known.depth)
            {
                deepest = Some(Overlap {
                    collider: surface.collider,
                    depth,
                    normal,
                    sidestep: sidestep(&surface, hull, normal.perp()),
                });
            }
        });
        deepest
    }
}
