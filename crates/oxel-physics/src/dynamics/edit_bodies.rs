//! Adding, changing and removing bodies.

use glam::Vec2;
use oxel_geometry::direction_at;
use smallvec::SmallVec;

use super::body::{DropThrough, Placement, ground_cosine, wrap_angle};
use super::mass_properties::MassProperties;
use crate::tuning::DROP_SECONDS;
use crate::{Body, BodyDef, BodyId, ColliderId, ForceField, Motion, Movement, Shift, Support, World};

impl World {
    /// Adds a body with no colliders.
    pub fn add_body(&mut self, def: BodyDef, position: Vec2, angle: f32) -> BodyId {
        let id = self.bodies.insert(Body {
            def,
            position,
            angle: wrap_angle(angle),
            rotation: direction_at(angle),
            velocity: Vec2::ZERO,
            spin: 0.0,
            acceleration: Vec2::ZERO,
            torque: 0.0,
            field: ForceField::default(),
            gravity: Vec2::ZERO,
            up: Vec2::ZERO,
            mass: MassProperties::default(),
            is_mass_stale: true,
            ground_cosine: ground_cosine(&def),
            colliders: SmallVec::new(),
            joints: Vec::new(),
            awake_index: None,
            next_asleep: None,
            rest_seconds: 0.0,
            placement: Placement::Placed,
            travel: Vec2::ZERO,
            turn: 0.0,
            shift: Shift::ZERO,
            shift_rate: Shift::ZERO,
            support: Support::default(),
            drop: None,
            is_steered: false,
        });
        self.bodies[id].feel_gravity(self.gravity);
        self.wake(id);
        id
    }

    /// Removes a body and its joints. Its colliders stay, without a body.
    pub fn remove_body(&mut self, id: BodyId) {
        while let Some(&joint) = self.bodies[id].joints.last() {
            self.remove_joint(joint);
        }
        while let Some(&collider) = self.bodies[id].colliders.last() {
            self.configure_collider(collider, crate::ColliderDef { body: None, ..self.collider_def(collider).clone() });
        }
        self.deactivate(id);
        self.characters.remove(id);
        self.bodies.remove(id);
    }

    /// Changes a body's settings.
    pub fn configure_body(&mut self, id: BodyId, def: BodyDef) {
        let old = self.bodies[id].def;
        if def == old {
            return;
        }
        if (def.motion, def.is_disabled) != (old.motion, old.is_disabled) {
            self.deactivate(id);
            let body = &mut self.bodies[id];
            body.support = Support::default();
            body.shift = Shift::ZERO;
            self.characters.remove(id);
            if def.motion == Motion::Static {
                body.velocity = Vec2::ZERO;
                body.spin = 0.0;
            }
            self.for_colliders_of(id, Self::release_contacts);
            if [def.motion, old.motion].contains(&Motion::Static) {
                self.for_colliders_of(id, |world, collider| world.terrain.note(world.overlap_data[collider].bounds));
            }
        }
        let body = &mut self.bodies[id];
        body.def = def;
        body.ground_cosine = ground_cosine(&def);
        body.is_mass_stale = true;
        self.wake_around(id);
    }

    /// A body's state.
    #[inline]
    pub fn body(&self, id: BodyId) -> &Body {
        &self.bodies[id]
    }

    /// Puts a body and its colliders somewhere else. A kinematic body that travels carries and
    /// pushes others in the next step, as if its velocity had taken it there.
    pub fn place_body(&mut self, id: BodyId, position: Vec2, angle: f32, movement: Movement) {
        let body = &self.bodies[id];
        let shift = Shift { travel: position - body.position, turn: wrap_angle(angle - body.angle) };
        if movement == Movement::Travel && body.def.motion == Motion::Kinematic {
            self.replay_shift(id, shift);
        }
        let body = &mut self.bodies[id];
        if movement == Movement::Teleport {
            body.shift = Shift::ZERO;
            self.characters.remove(id);
        }
        body.position = position;
        body.set_angle(angle);
        self.sync_colliders(id, movement);
        self.wake_around(id);
    }

    /// Makes the next step replay a move that the body has already made, so that it pushes and carries others. Passing
    /// the opposite move cancels the replay.
    pub fn replay_shift(&mut self, id: BodyId, shift: Shift) {
        let body = &mut self.bodies[id];
        if body.def.motion != Motion::Static && !body.def.is_disabled {
            body.shift.travel += shift.travel;
            body.shift.turn += shift.turn;
        }
    }

    /// Lets a body fall through the one-way platforms that it stands on.
    pub fn drop_through(&mut self, id: BodyId) {
        let ride = self.step_off_one_way(id);
        let body = &mut self.bodies[id];
        let velocity = ride.unwrap_or(if body.support.ground().is_some() { body.velocity } else { Vec2::ZERO });
        body.drop = Some(DropThrough { from: body.position, velocity, seconds_left: DROP_SECONDS });
        self.wake(id);
    }

    pub(crate) fn body_of(&self, collider: ColliderId) -> Option<&Body> {
        self.summaries[collider].body.map(|id| &self.bodies[id])
    }

    /// Wakes a body that was changed by hand, and all that touches it or is joined to it.
    fn wake_around(&mut self, id: BodyId) {
        self.wake_as_placed(id);
        self.for_colliders_of(id, Self::wake_neighbours);
        for index in 0..self.bodies[id].joints.len() {
            self.joints[self.bodies[id].joints[index]].bodies.into_iter().flatten().for_each(|end| self.wake(end));
        }
    }
}
