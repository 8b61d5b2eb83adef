//! Works out one character's move: sideways, then up or down, sliding along what it meets.
//!
//! Keeping the two apart is what lets it stand still on a slope and walk up and down that at one speed.

use glam::Vec2;
use oxel_geometry::{Hull, Manifold, Separation, TOUCH_TOLERANCE, cast_hull, direction_and_length};
use smallvec::SmallVec;

use super::seams::Surface;
use crate::tuning::{CHARACTER_SKIN, ONE_WAY_DEPTH, SEAM_TOLERANCE};
use crate::{Body, ColliderId, PairId, World};

/// The most surfaces that one move slides along.
const MAX_SLIDES: usize = 5;

/// Something that a character's move ran into.
#[derive(Clone, Copy)]
pub(super) struct Obstacle {
    pub pair: PairId,
    pub collider: ColliderId,
    /// How far the character can go before it, keeping its skin. Slightly negative when too close.
    pub distance: f32,
    pub point: Vec2,
    pub normal: Vec2,
    /// `normal`, or on a corner the flattest face there: a round character can stand on a ledge.
    pub face_normal: Vec2,
}

/// One character's move, worked out on an offset while the world stands still.
#[derive(Clone)]
pub(super) struct Walk<'a> {
    pub world: &'a World,
    pub body: &'a Body,
    pub up: Vec2,
    pub offset: Vec2,
    pub velocity: Vec2,
    pub ground: Option<Obstacle>,
    /// The ground that carries it, which its carried move must not run into.
    pub ignored: Option<ColliderId>,
    pub met: SmallVec<[Obstacle; 4]>,
}

impl Walk<'_> {
    fn is_ground(&self, normal: Vec2) -> bool {
        normal.dot(self.up) >= self.body.ground_cosine
    }

    pub fn walk_and_fall(&mut self, travel: Vec2, was_grounded: bool) {
        let rise = travel.dot(self.up);
        let sideways = travel - self.up * rise;
        // Under slanted gravity, rounding alone leaves a little that points any way.
        if sideways.length() > 0.1 * TOUCH_TOLERANCE {
            self.walk(sideways, was_grounded && rise <= 0.0);
        }
        self.fall(rise);
        if was_grounded && rise <= 0.0 && self.ground.is_none() {
            let cosine = self.body.ground_cosine;
            let steepest_drop = sideways.length() * ((1.0 - cosine * cosine).sqrt() / cosine).min(4.0);
            if self.body.def.snap_distance > 0.0 {
                self.land_within(self.body.def.snap_distance.max(steepest_drop + CHARACTER_SKIN));
            }
        }
    }

    /// Moves sideways, up slopes and steps.
    fn walk(&mut self, sideways: Vec2, may_step: bool) {
        let (ahead, _) = direction_and_length(sideways);
        let mut left = sideways;
        for _ in 0..MAX_SLIDES {
            let Some(obstacle) = self.advance(&mut left) else { return };
            if self.is_ground(obstacle.normal) {
                let along = obstacle.normal.perp();
                left = along * (left.dot(ahead) / along.dot(ahead));
            } else {
                if !(may_step && self.step_up(ahead * left.dot(ahead))) {
                    self.velocity -= ahead * self.velocity.dot(ahead).max(0.0);
                    self.met.push(obstacle);
                }
                return;
            }
        }
    }

    /// Tries the rest of a blocked move from a step higher, and keeps it if it ends on ground.
    fn step_up(&mut self, sideways: Vec2) -> bool {
        let height = self.body.def.step_height;
        let mut tried = self.clone();
        tried.advance(&mut (self.up * height));
        let lifted = tried.offset;
        tried.advance(&mut { sideways });
        let is_through = tried.offset.distance(lifted) > TOUCH_TOLERANCE;
        tried.land_within((lifted - self.offset).dot(self.up) + CHARACTER_SKIN);
        // Measured at the contact, as round feet come down beside a step lower than its top.
        let is_low = |ground: Obstacle| ground.point.dot(self.up) - self.lowest_point() <= height + CHARACTER_SKIN;
        let has_climbed = is_through && tried.ground.is_some_and(is_low);
        if has_climbed {
            *self = tried;
        }
        has_climbed
    }

    /// Moves up or down, stopping at ground and ceilings and sliding along all else.
    fn fall(&mut self, rise: f32) {
        let mut left = self.up * rise;
        let mut last_normal: Option<Vec2> = None;
        for _ in 0..MAX_SLIDES {
            let Some(obstacle) = self.advance(&mut left) else { return };
            let is_wedged =
                last_normal.is_some_and(|last| last.perp_dot(self.up) * obstacle.normal.perp_dot(self.up) < 0.0);
            if rise < 0.0 && (self.is_ground(obstacle.face_normal) || is_wedged) {
                return self.land(obstacle);
            }
            self.met.push(obstacle);
            if is_wedged || self.is_ground(-obstacle.normal) {
                self.velocity -= self.up * self.velocity.dot(self.up).max(0.0);
                return;
            }
            left = left.reject_from_normalized(obstacle.normal);
            last_normal = Some(obstacle.normal);
        }
    }

    /// Goes down to the ground if there is some within `distance`.
    fn land_within(&mut self, distance: f32) {
        if let Some(obstacle) =
            self.first_obstacle(-self.up, distance).filter(|found| self.is_ground(found.face_normal))
        {
            self.offset -= self.up * obstacle.distance;
            self.land(obstacle);
        }
    }

    fn land(&mut self, ground: Obstacle) {
        self.velocity -= self.up * self.velocity.dot(self.up).min(0.0);
        self.ground = Some(ground);
        self.met.push(Obstacle {
            normal: if self.is_ground(ground.normal) { ground.normal } else { ground.face_normal },
            ..ground
        });
    }

    /// Moves along `travel`, sliding along everything alike.
    pub fn slide(&mut self, travel: Vec2) {
        let mut left = travel;
        for _ in 0..MAX_SLIDES {
            let Some(obstacle) = self.advance(&mut left) else { return };
            self.velocity -= obstacle.normal * self.velocity.dot(obstacle.normal).min(0.0);
            self.met.push(obstacle);
            left = left.reject_from_normalized(obstacle.normal);
            // In a corner, sliding on would lead back the way it came.
            if left.dot(travel) <= 0.0 {
                return;
            }
        }
    }

    /// Goes as much of `left` as is free, and takes that off it.
    fn advance(&mut self, left: &mut Vec2) -> Option<Obstacle> {
        let (direction, length) = direction_and_length(*left);
        let obstacle = (length > 0.0).then(|| self.first_obstacle(direction, length)).flatten();
        let gone = direction * obstacle.map_or(length, |obstacle| obstacle.distance.min(length));
        self.offset += gone;
        *left -= gone;
        obstacle
    }

    fn first_obstacle(&self, direction: Vec2, length: f32) -> Option<Obstacle> {
        let travel = direction * (length + 2.0 * CHARACTER_SKIN);
        let mut first: Option<(f32, Obstacle)> = None;
        self.for_nearby_parts(travel, |pair, surface, hull| {
            let Some(hit) = cast_hull(hull, surface.visitor_part, surface.offset, travel) else { return };
            let closing = -hit.normal.dot(direction);
            let lead = first.map_or(f32::INFINITY, |(fraction, _)| (fraction - hit.fraction) * travel.length());
            if closing < 1e-4 || lead < -TOUCH_TOLERANCE {
                return;
            }
            let arrived = Surface { offset: surface.offset + travel * hit.fraction, ..surface };
            let separation = Separation::between(hull, arrived.visitor_part, arrived.offset);
            let is_inside = separation.distance < -CHARACTER_SKIN;
            if self.world.lets_through(surface.collider, Some(self.body), hit.normal, is_inside) {
                return;
            }
            let Some(manifold) = Manifold::new(hull, arrived.visitor_part, arrived.offset, separation) else { return };
            if self.world.exposed(&arrived, manifold, false).is_none_or(|open| open.normal.dot(manifold.normal) < 0.9) {
                return;
            }
            let point = manifold.deepest().position;
            let is_here = |&face: &usize| {
                hull.face(face).iter().any(|end| end.distance(point) < SEAM_TOLERANCE)
                    && !self.world.is_face_covered(&arrived, hull, face, point)
            };

            let is_on_top = hit.normal.dot(self.up) > 0.05 && !self.is_ground(hit.normal);
            let faces =
                (0..hull.normals().len()).filter(|_| is_on_top).filter(is_here).map(|face| hull.normals()[face]);
            let flattest = faces.chain([hit.normal]).max_by(|a, b| a.dot(self.up).total_cmp(&b.dot(self.up)));
            let obstacle = Obstacle {
                pair,
                collider: surface.collider,
                distance: (hit.fraction * travel.length() - CHARACTER_SKIN / closing.max(0.5)).max(-CHARACTER_SKIN),
                point: point + self.world.colliders[surface.collider].position,
                normal: hit.normal,
                face_normal: flattest.unwrap_or(hit.normal),
            };
            // Two parts that share a corner are met at once, and the ledge may belong to either.
            let flatness = |obstacle: &Obstacle| obstacle.face_normal.dot(self.up);
            if lead > TOUCH_TOLERANCE || first.is_some_and(|(_, known)| flatness(&obstacle) > flatness(&known)) {
                first = Some((hit.fraction, obstacle));
            }
        });
        first.map(|(_, obstacle)| obstacle)
    }

    /// Leaves whatever has moved into the character, or that it was put into.
    pub fn step_out(&mut self) {
        for _ in 0..MAX_SLIDES {
            let mut deepest: Option<(f32, Vec2, ColliderId)> = None;
            self.for_nearby_parts(Vec2::ZERO, |_, surface, hull| {
                let separation = Separation::between(hull, surface.visitor_part, surface.offset);
                let manifold = (separation.distance < -TOUCH_TOLERANCE)
                    .then(|| Manifold::new(hull, surface.visitor_part, surface.offset, separation))
                    .flatten();
                let Some(manifold) = manifold.and_then(|found| self.world.exposed(&surface, found, false)) else {
                    return;
                };
                let (depth, normal) = (-manifold.deepest().separation, manifold.normal);
                let other = self.world.body_of(surface.collider);
                let came_up_by = other.map_or(0.0, |other| other.travel.dot(normal).max(0.0));
                let is_passing = depth > ONE_WAY_DEPTH + came_up_by || self.velocity.dot(normal) > 0.0;
                // The solver moves dynamic bodies out of a character, but for the one it stands on.
                let yields = other.is_some_and(Body::is_dynamic) && !self.is_ground(normal);
                if !yields
                    && !self.world.lets_through(surface.collider, Some(self.body), normal, is_passing)
                    && deepest.is_none_or(|(known, ..)| depth > known)
                {
                    deepest = Some((depth, normal, surface.collider));
                }
            });
            let Some((depth, normal, pusher)) = deepest else { return };
            let mut push = normal * (depth + CHARACTER_SKIN);
            if self.world.body_of(pusher).is_some_and(Body::is_awake) {
                // What moves must not press it through anything else.
                self.ignored = Some(pusher);
                self.advance(&mut push);
                self.ignored = None;
            } else {
                self.offset += push;
            }
        }
    }

    /// Visits each solid part that a part of the character may meet on its way along `travel`.
    fn for_nearby_parts(&self, travel: Vec2, mut visit: impl FnMut(PairId, Surface<'_>, &Hull)) {
        let world = self.world;
        for &visitor in &self.body.colliders {
            let own = world.placed(visitor);
            let blocks =
                |&(pair, other): &(PairId, ColliderId)| world.pairs[pair].is_solid && Some(other) != self.ignored;
            for (pair, collider) in world.pairs.of(visitor).filter(blocks) {
                let target = world.placed(collider);
                let offset = own.position - target.position + self.offset;
                target.form.at(Vec2::ZERO).for_part_pairs(
                    own.form.at(offset),
                    travel,
                    0.0,
                    |(part, hull), (_, visitor_part)| {
                        visit(pair, Surface { collider, part, visitor, visitor_part, offset }, hull);
                    },
                );
            }
        }
    }

    /// The height of the character's feet, along up.
    fn lowest_point(&self) -> f32 {
        let solids = self.body.colliders.iter().filter(|&&id| self.world.details[id].def.is_solid());
        let heights = solids.map(|&id| self.world.placed(id)).flat_map(|placed| {
            placed
                .form
                .parts()
                .iter()
                .map(move |part| (placed.position + self.offset).dot(self.up) - part.reach(-self.up))
        });
        heights.fold(f32::INFINITY, f32::min)
    }
}
