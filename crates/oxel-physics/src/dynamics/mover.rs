//! Moves characters: sideways, then up or down, sliding along what they meet.
//!
//! Keeping the two moves apart is what lets a character stand still on a slope and walk up and
//! down it at one speed.

use glam::Vec2;
use oxel_geometry::{Hull, Manifold, Separation, TOUCH_TOLERANCE, cast_hull, direction_and_length};
use smallvec::SmallVec;

use super::seams::Surface;
use crate::tuning::{CHARACTER_SKIN, MAX_CARRY, MAX_SPEED, ONE_WAY_DEPTH, RESTING_GAP, SEAM_TOLERANCE};
use crate::{Body, BodyId, ColliderId, ContactDetails, Movement, PairId, Support, World};

/// The most surfaces that one move slides along.
const MAX_SLIDES: usize = 5;

/// Where a character stood, so that it can be taken along when that moves.
#[derive(Clone, Copy)]
pub(crate) struct Footing {
    ground: ColliderId,
    ground_position: Vec2,
    ground_rotation: Vec2,
    point: Vec2,
}

/// Something that a character's move ran into.
#[derive(Clone, Copy)]
struct Obstacle {
    pair: PairId,
    collider: ColliderId,
    /// How far the character can go before it, keeping its skin. Slightly negative when too close.
    distance: f32,
    point: Vec2,
    normal: Vec2,
    /// `normal`, or on a corner the flattest face there: a round character can stand on a ledge.
    face_normal: Vec2,
}

/// One character's move, worked out on an offset while the world stands still.
#[derive(Clone)]
struct Walk<'a> {
    world: &'a World,
    body: &'a Body,
    up: Vec2,
    offset: Vec2,
    velocity: Vec2,
    ground: Option<Obstacle>,
    /// The ground that carries it, which its carried move must not run into.
    ignored: Option<ColliderId>,
    met: SmallVec<[Obstacle; 4]>,
}

impl World {
    pub(crate) fn move_character(&mut self, id: BodyId, dt: f32) {
        let (up, body) = (self.up(), &self.bodies[id]);
        let has_weight = self.gravity * body.def.gravity_scale != Vec2::ZERO;
        let decay = 1.0 / (1.0 + dt * body.def.linear_damping);
        let start = body.velocity;
        let velocity = ((start + body.total_acceleration(self.gravity) * dt) * decay).clamp_length_max(MAX_SPEED);
        // The mean of the two gives the same arc as the solver's substeps do.
        let travel = start.midpoint(velocity) * dt;
        let footing = body.footing.filter(|footing| self.colliders.contains_key(footing.ground));
        let carry = footing.map_or(Vec2::ZERO, |footing| self.carry(footing));
        let reach = carry.length() + 2.0 * travel.length() + body.def.step_height + body.def.snap_distance + 1.0;
        self.for_colliders_of(id, |world, collider| {
            world.reserve(collider, world.colliders[collider].bounds.grown(reach), travel)
        });
        self.find_pairs();

        let body = &self.bodies[id];
        let mut walk = Walk {
            world: self,
            body,
            up,
            offset: Vec2::ZERO,
            velocity,
            ground: None,
            ignored: None,
            met: SmallVec::new(),
        };
        walk.ignored = footing.map(|footing| footing.ground);
        walk.slide(carry);
        walk.ignored = None;
        walk.step_out();
        if has_weight {
            walk.walk_and_fall(travel, footing.is_some());
        } else {
            walk.slide(travel);
        }
        let Walk { offset, velocity: velocity_left, ground, met, .. } = walk;

        let footing = ground.map(|ground| Footing {
            ground: ground.collider,
            ground_position: self.colliders[ground.collider].position,
            ground_rotation: self.body_of(ground.collider).map_or(Vec2::X, |body| body.rotation),
            point: ground.point,
        });
        let body = &mut self.bodies[id];
        body.position += offset;
        (body.velocity, body.footing, body.support) = (velocity_left, footing, Support::default());
        met.iter().for_each(|obstacle| body.rest_against(obstacle.normal, up));
        if has_weight {
            body.support.ground = ground.map(|ground| ground.face_normal);
        }
        self.carry_colliders(id, Movement::Travel);
        self.for_colliders_of(id, |world, collider| {
            world.hold_character(collider, &met, velocity, offset != Vec2::ZERO)
        });
        for obstacle in met.iter().filter(|obstacle| !has_weight || obstacle.normal.dot(up).abs() < 0.5) {
            self.push(id, obstacle, velocity);
        }
    }

    /// How far the ground has taken the point that a character stood on.
    fn carry(&self, footing: Footing) -> Vec2 {
        let rotation = self.body_of(footing.ground).map_or(Vec2::X, |body| body.rotation);
        let mut carry = self.colliders[footing.ground].position - footing.ground_position;
        if rotation != footing.ground_rotation {
            let arm = footing.point - footing.ground_position;
            carry += rotation.rotate((footing.ground_rotation * Vec2::new(1.0, -1.0)).rotate(arm)) - arm;
        }
        if carry.length() < MAX_CARRY { carry } else { Vec2::ZERO }
    }

    /// Shares a character's momentum with a dynamic body that it walked into.
    fn push(&mut self, id: BodyId, obstacle: &Obstacle, velocity: Vec2) {
        let Some(other) = self.details[obstacle.collider].def.body.filter(|&other| self.bodies[other].is_dynamic())
        else {
            return;
        };
        let (own_mass, other_mass) = (self.mass_of(id), self.mass_of(other));
        let closing = (self.bodies[other].velocity - velocity).dot(obstacle.normal);
        if closing > 0.0 {
            self.apply_impulse(
                other,
                -obstacle.normal * (closing * own_mass * other_mass / (own_mass + other_mass)),
                None,
            );
            let shared = self.bodies[other].velocity.dot(obstacle.normal).min(0.0);
            let body = &mut self.bodies[id];
            body.velocity += obstacle.normal * (shared - body.velocity.dot(obstacle.normal)).min(0.0);
        }
    }

    /// Marks what a character's collider ran into, or still rests against, as in contact.
    fn hold_character(&mut self, collider: ColliderId, met: &[Obstacle], velocity: Vec2, has_moved: bool) {
        let mut cursor = self.pairs.cursor(collider);
        while let Some((pair, other)) = cursor.next(&self.pairs) {
            if self.pairs[pair].is_held && has_moved {
                self.wake_body_of(other);
            }
            if let Some(obstacle) = met.iter().find(|obstacle| obstacle.pair == pair) {
                let normal = if self.pairs[pair].side_of(other) == 0 { obstacle.normal } else { -obstacle.normal };
                let speed = (-velocity.dot(obstacle.normal)).max(0.0);
                let impulse = speed * self.body_of(collider).map_or(1.0, |body| body.mass.amount);
                let hold = self.holds.entry(pair).expect("a live pair").or_default();
                hold.details = ContactDetails { point: obstacle.point, normal, depth: 0.0, speed, impulse };
                (hold.step, self.pairs[pair].is_held) = (self.steps, true);
            } else if self.pairs[pair].is_held && self.holds.get(pair).is_none_or(|hold| hold.step != self.steps) {
                self.pairs[pair].is_held = self.placed(collider).penetration(self.placed(other), RESTING_GAP).is_some();
            }
        }
    }
}

impl Walk<'_> {
    fn is_ground(&self, normal: Vec2) -> bool {
        normal.dot(self.up) >= self.body.ground_cosine
    }

    fn walk_and_fall(&mut self, travel: Vec2, was_grounded: bool) {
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
    fn slide(&mut self, travel: Vec2) {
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
    fn step_out(&mut self) {
        for _ in 0..MAX_SLIDES {
            let mut deepest: Option<(f32, Vec2)> = None;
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
                    && deepest.is_none_or(|(known, _)| depth > known)
                {
                    deepest = Some((depth, normal));
                }
            });
            let Some((depth, normal)) = deepest else { return };
            self.offset += normal * (depth + CHARACTER_SKIN);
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
