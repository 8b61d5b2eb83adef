//! Moves a character through one step, and passes on to the world what it stood on and pushed.

use glam::Vec2;
use oxel_geometry::unrotate;
use smallvec::SmallVec;

use super::support::Bearing;
use super::walk::{Obstacle, Walk};
use crate::tuning::{MAX_CARRY, MAX_SPEED, RESTING_GAP};
use crate::{BodyId, ColliderId, ContactDetails, Movement, World};

/// Where a character stood, so that it can be taken along when that moves.
#[derive(Clone, Copy)]
pub(crate) struct Footing {
    ground: ColliderId,
    /// Tells the ground from a later collider with the same id.
    birth: u64,
    ground_position: Vec2,
    ground_rotation: Vec2,
    point: Vec2,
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
        let footing = self.footing_of(id);
        let carry = footing.map_or(Vec2::ZERO, |footing| self.carry(footing));
        let reach = carry.length() + 2.0 * travel.length() + body.def.step_height + body.def.snap_distance + 1.0;
        self.for_colliders_of(id, |world, collider| {
            world.reserve(collider, world.areas[collider].bounds.grown(reach), travel)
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

        let footing = ground.map(|ground| self.footing(ground.collider, ground.point));
        let body = &mut self.bodies[id];
        body.position += offset;
        let mut bearing = Bearing::of(body);
        met.iter().for_each(|obstacle| bearing.rest_against(obstacle.normal, up));
        (body.velocity, body.footing, body.support) = (velocity_left, footing, bearing.support);
        if has_weight {
            body.support.set_ground(ground.map(|ground| ground.face_normal));
        }
        self.carry_colliders(id, Movement::Travel);
        self.for_colliders_of(id, |world, collider| {
            world.hold_character(collider, &met, velocity, offset != Vec2::ZERO)
        });
        for obstacle in met.iter().filter(|obstacle| !has_weight || obstacle.normal.dot(up).abs() < 0.5) {
            self.push(id, obstacle, velocity);
        }
    }

    /// The key of the collider that a character stands on.
    pub fn ground_of(&self, id: BodyId) -> Option<u64> {
        self.footing_of(id).map(|footing| self.roles[footing.ground].key)
    }

    /// Takes a character to have been carried already, however its ground has moved since the last step.
    pub fn renew_footing(&mut self, id: BodyId) {
        let footing = self.footing_of(id);
        self.bodies[id].footing = footing.map(|old| self.footing(old.ground, old.point + self.carry(old)));
    }

    /// Leaves behind the characters that stand on a collider.
    pub(crate) fn shake_off(&mut self, ground: ColliderId) {
        for (_, other) in self.pairs.of(ground) {
            if let Some(id) = self.details[other].def.body {
                self.bodies[id].footing.take_if(|footing| footing.ground == ground);
            }
        }
    }

    /// A character's footing, unless its ground is gone.
    fn footing_of(&self, id: BodyId) -> Option<Footing> {
        self.bodies[id].footing.filter(|footing| self.roles[footing.ground].birth == footing.birth)
    }

    fn footing(&self, ground: ColliderId, point: Vec2) -> Footing {
        let ground_rotation = self.body_of(ground).map_or(Vec2::X, |body| body.rotation);
        Footing {
            ground,
            birth: self.roles[ground].birth,
            ground_position: self.colliders[ground].position,
            ground_rotation,
            point,
        }
    }

    /// How far the ground has taken the point that a character stood on.
    fn carry(&self, footing: Footing) -> Vec2 {
        let rotation = self.body_of(footing.ground).map_or(Vec2::X, |body| body.rotation);
        let mut carry = self.colliders[footing.ground].position - footing.ground_position;
        if rotation != footing.ground_rotation {
            let arm = footing.point - footing.ground_position;
            carry += rotation.rotate(unrotate(footing.ground_rotation, arm)) - arm;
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
                let normal = if self.pairs[pair].colliders[0] == other { obstacle.normal } else { -obstacle.normal };
                let speed = (-velocity.dot(obstacle.normal)).max(0.0);
                let impulse = speed * self.body_of(collider).map_or(1.0, |body| body.mass.amount);
                let hold = &mut self.holds[pair];
                hold.details = ContactDetails { point: obstacle.point, normal, depth: 0.0, speed, impulse };
                (hold.step, self.pairs[pair].is_held) = (self.steps, true);
            } else if self.pairs[pair].is_held && self.holds[pair].step != self.steps {
                self.pairs[pair].is_held = self.placed(collider).penetration(self.placed(other), RESTING_GAP).is_some();
            }
        }
    }
}
