//! Where a character stands, so that it is taken along when that moves.

use glam::Vec2;
use oxel_geometry::{direction_at, unrotate};

use super::ground_anchor::Footing;
use crate::tuning::MAX_CARRY;
use crate::{BodyId, ColliderId, Motion, World};

impl World {
    /// The key of the collider that a character stands on.
    pub fn ground_of(&self, id: BodyId) -> Option<u64> {
        self.footing_of(id).map(|footing| self.roles[footing.ground].key)
    }

    /// Takes a character to have been carried already, however its ground has moved since the last step.
    pub fn renew_footing(&mut self, id: BodyId) {
        if let Some(old) = self.footing_of(id) {
            self.characters[id].footing = Some(self.footing(old.ground, old.point + self.carry(old), old.normal));
        }
    }

    /// Leaves behind the characters that stand on a collider.
    pub(crate) fn shake_off(&mut self, ground: ColliderId) {
        for (_, other) in self.pairs.of(ground) {
            if let Some(character) = self.roles[other].body.and_then(|id| self.characters.get_mut(id)) {
                character.footing.take_if(|footing| footing.ground == ground);
            }
        }
    }

    /// Takes a character off its ground if that is one-way. Gives how fast the ground was taking it up or down.
    pub(crate) fn step_off_one_way(&mut self, id: BodyId) -> Option<Vec2> {
        self.footing_of(id).filter(|footing| self.details[footing.ground].def.is_one_way)?;
        let (up, character) = (self.up(), &mut self.characters[id]);
        character.footing = None;
        // Ground that sinks, or slopes down, would otherwise get away from under it.
        self.bodies[id].velocity += up * character.climb.min(0.0);
        Some(up * character.climb)
    }

    /// A character's footing, unless its ground is gone, or has jumped from under it.
    pub(super) fn lasting_footing_of(&self, id: BodyId) -> Option<Footing> {
        self.footing_of(id).filter(|&footing| {
            let replayed = footing.body.map_or(Vec2::ZERO, |ground| self.bodies[ground].shift.travel);
            (self.carry(footing) + replayed).length() < MAX_CARRY
        })
    }

    fn footing_of(&self, id: BodyId) -> Option<Footing> {
        let is_there = |footing: &Footing| {
            let ground = &self.roles[footing.ground];
            (ground.birth, ground.body) == (footing.birth, footing.body)
        };
        self.characters.get(id)?.footing.filter(is_there)
    }

    pub(super) fn footing(&self, ground: ColliderId, point: Vec2, normal: Vec2) -> Footing {
        Footing {
            ground,
            body: self.roles[ground].body,
            point,
            normal,
            birth: self.roles[ground].birth,
            ground_position: self.colliders[ground].position,
            ground_rotation: self.body_of(ground).map_or(Vec2::X, |body| body.rotation),
        }
    }

    /// How far the ground has taken the point that a character stood on.
    pub(super) fn carry(&self, footing: Footing) -> Vec2 {
        let rotation = self.body_of(footing.ground).map_or(Vec2::X, |body| body.rotation);
        let mut carry = self.colliders[footing.ground].position - footing.ground_position;
        if rotation != footing.ground_rotation {
            let arm = footing.point - footing.ground_position;
            carry += rotation.rotate(unrotate(footing.ground_rotation, arm)) - arm;
        }
        carry
    }

    /// What [`carry`](Self::carry) will be after a step of `dt`, if the ground goes on as it does.
    pub(super) fn expected_carry(&self, footing: Footing, dt: f32) -> Vec2 {
        let so_far = self.carry(footing);
        let Some(ground) = self.body_of(footing.ground).filter(|ground| ground.is_awake()) else { return so_far };
        // A dynamic body's own prediction has it fall, though it mostly rests.
        let is_dynamic = ground.def.motion == Motion::Dynamic;
        let travel = if is_dynamic { ground.velocity * dt + ground.shift.travel } else { ground.travel };
        let arm = footing.point + so_far - ground.center();
        so_far + travel + (direction_at(ground.turn).rotate(arm) - arm)
    }
}
