//! Moves each character once the solver has run, and records what it touched.

use std::mem::take;

use glam::Vec2;
use oxel_geometry::Aabb;

use super::move_plan::Stride;
use super::obstacle::{Firmness, Neighbour, Obstacle};
use super::state::Character;
use super::walker::{Walk, Walked};
use crate::dynamics::body::Arrival;
use crate::tuning::{MAX_SPEED, ONE_WAY_DEPTH, RESTING_GAP};
use crate::{BodyId, ColliderId, ContactDetails, Crush, Movement, World};

/// A walk that leaves the area that it looked at starts again with a wider one, so many times at most.
const MAX_WIDENINGS: usize = 4;

impl World {
    /// Whether a character has no room left between things that do not give way.
    pub fn is_crushed(&self, id: BodyId) -> bool {
        self.characters.get(id).is_some_and(|character| character.is_crushed)
    }

    /// One of the crushes that began in the last step and that this has not given yet.
    pub fn take_crush(&mut self) -> Option<Crush> {
        self.strides.crushes.pop()
    }

    /// Moves every character. All other bodies must be where the step leaves them.
    #[inline(never)]
    pub(in crate::dynamics) fn move_characters(&mut self, dt: f32) {
        if self.strides.all.is_empty() {
            return;
        }
        self.review_meetings();
        self.hold_crowd(dt);
        let (strides, mut neighbours) = (take(&mut self.strides.all), take(&mut self.strides.neighbours));
        for stride in &strides {
            let walked = self.walk_stride(stride, &mut neighbours, dt);
            self.arrive(stride, &walked, dt);
            self.hold_character(stride, &walked.met, &neighbours);
        }
        self.strides.crushes.reverse();
        self.strides.all = strides;
        self.strides.neighbours = neighbours;
    }

    fn walk_stride(&mut self, stride: &Stride, neighbours: &mut Vec<Neighbour>, dt: f32) -> Walked {
        let course = self.course_of(stride, dt);
        let mut widenings = 0;
        loop {
            self.find_pairs();
            self.list_neighbours(stride, neighbours);
            let walked = Walk::new(self, stride, neighbours, course.velocity).follow(&course, dt);
            if widenings == MAX_WIDENINGS || !self.widen_to(stride.body, walked.roamed) {
                return walked;
            }
            widenings += 1;
        }
    }

    /// Has the broadphase look at a character at all offsets in `roamed`. Says whether it did not already.
    fn widen_to(&mut self, id: BodyId, roamed: Aabb) -> bool {
        let mut is_widened = false;
        self.for_colliders_of(id, |world, collider| {
            let (bounds, fat) = (world.areas[collider].bounds, world.colliders[collider].fat_bounds);
            let area = bounds.moved(roamed.min).union(bounds.moved(roamed.max));
            if world.roles[collider].is_solid && !fat.is_empty() && !fat.contains(area) {
                world.reserve(collider, area.union(fat), Vec2::ZERO);
                is_widened = true;
            }
        });
        is_widened
    }

    /// Puts a character where its walk ended.
    fn arrive(&mut self, stride: &Stride, walked: &Walked, dt: f32) {
        let (id, up) = (stride.body, self.up());
        let footing = walked.ground.map(|ground| self.footing(ground.collider, ground.point, ground.face_normal));
        let body = &mut self.bodies[id];
        body.position += walked.offset;
        // Sideways speed is the game's to set, but a jump from a lift must clear it as from the ground.
        let risen = (stride.carry - body.shift.travel).dot(up).min(walked.offset.dot(up));
        let lift = if footing.is_none() { risen.max(0.0) / dt } else { 0.0 };
        body.velocity = (walked.velocity + up * lift).clamp_length_max(MAX_SPEED);
        // The walk may have put it where the solver did not.
        body.arrival = if self.solver.was_pushed_out(body.slot()) { Arrival::PushedOut } else { Arrival::Placed };

        let mut bearing = stride.felt.bearing;
        walked.met.iter().for_each(|obstacle| bearing.rest_against(obstacle.normal, up));
        body.support = bearing.support;
        if stride.has_weight {
            body.support.set_ground(walked.ground.map(|ground| ground.face_normal));
        }

        let (key, thinnest, before) = (body.def.key, body.mass.thinnest, self.characters[id]);
        let crusher =
            walked.crusher.or(self.passed_through(stride, walked.offset)).or(stride.squeezer(&before, thinnest));
        if let Some(by) = crusher.filter(|_| !before.is_crushed) {
            self.strides.crushes.push(Crush { body: key, by: self.roles[by].key });
        }
        let climb = if stride.is_walking { walked.offset.dot(up) / dt } else { 0.0 };
        let squeeze = stride.felt.squeeze.map_or(0.0, |(depth, _)| depth);
        self.characters[id] = Character { footing, is_crushed: crusher.is_some(), squeeze, climb };

        self.carry_colliders(id, Movement::Travel);
        if stride.is_idle && walked.offset.length() > RESTING_GAP {
            // Its contacts have woken nothing, as it was not expected to move.
            self.for_colliders_of(id, Self::disturb);
        }
    }

    /// Marks what a character ran into, or still rests against, as in contact.
    fn hold_character(&mut self, stride: &Stride, met: &[Obstacle], neighbours: &[Neighbour]) {
        for &Neighbour { pair, visitor, collider, firmness } in neighbours {
            if let Some(obstacle) = met.iter().find(|obstacle| obstacle.pair == pair) {
                self.holds[pair].details = self.details_of(stride, obstacle, collider);
                self.pairs[pair].is_held = true;
            } else if self.pairs[pair].is_held
                && (firmness >= Firmness::Terrain || self.details[collider].def.is_one_way)
            {
                // The solver may have held it against a step that it has climbed, or on a one-way lift that has passed it.
                let deepest = if self.details[collider].def.is_one_way { ONE_WAY_DEPTH } else { f32::INFINITY };
                let touch = self.placed(visitor).penetration(self.placed(collider), RESTING_GAP);
                self.pairs[pair].is_held = touch.is_some_and(|touch| touch.depth < deepest);
            }
        }
    }

    fn details_of(&self, stride: &Stride, obstacle: &Obstacle, other: ColliderId) -> ContactDetails {
        let normal = if self.pairs[obstacle.pair].colliders[0] == other { obstacle.normal } else { -obstacle.normal };
        let speed = (-stride.velocity.dot(obstacle.normal)).max(0.0);
        let impulse = speed * self.bodies[stride.body].mass.amount;
        ContactDetails { point: obstacle.point, normal, depth: 0.0, speed, impulse }
    }
}
