//! Where a character stands, so that it is taken along when that moves.

use glam::Vec2;
use oxel_geometry::{direction_at, unrotate};

use super::ground_anchor::GroundAnchor;
use crate::tuning::MAX_CARRY;
use crate::{BodyId, ColliderId, Motion, World};

impl World {
    /// The key of the collider that a character stands on.
    pub fn ground_of(&self, id: BodyId) -> Option<u64> {
        self.ground_anchor_of(id).map(|anchor| self.summaries[anchor.ground].key)
    }

    /// Anchors a character to its ground anew, so that the ground's move since the last step does not carry it again.
    pub fn renew_footing(&mut self, id: BodyId) {
        if let Some(old) = self.ground_anchor_of(id) {
            self.characters[id].anchor =
                Some(self.new_ground_anchor(old.ground, old.point + self.carry(old), old.normal));
        }
    }

    /// Leaves behind the characters that stand on a collider.
    pub(crate) fn detach_riders(&mut self, ground: ColliderId) {
        for (_, other) in self.pairs.of(ground) {
            if let Some(character) = self.summaries[other].body.and_then(|id| self.characters.get_mut(id)) {
                character.anchor.take_if(|anchor| anchor.ground == ground);
            }
        }
    }

    /// Takes a character off its ground if that is one-way. Gives how fast the ground was taking it up or down.
    pub(crate) fn step_off_one_way(&mut self, id: BodyId) -> Option<Vec2> {
        self.ground_anchor_of(id).filter(|anchor| self.details[anchor.ground].def.is_one_way)?;
        let (up, character) = (self.bodies[id].up, &mut self.characters[id]);
        character.anchor = None;
        // Ground that sinks, or slopes down, would otherwise get away from under it.
        self.bodies[id].velocity += up * character.climb.min(0.0);
        Some(up * character.climb)
    }

    /// A character's ground anchor, unless the ground was removed or has jumped too far to carry it.
    pub(super) fn valid_ground_anchor_of(&self, id: BodyId) -> Option<GroundAnchor> {
        self.ground_anchor_of(id).filter(|&anchor| {
            let replayed = anchor.body.map_or(Vec2::ZERO, |ground| self.bodies[ground].shift.travel);
            (self.carry(anchor) + replayed).length() < MAX_CARRY
        })
    }

    fn ground_anchor_of(&self, id: BodyId) -> Option<GroundAnchor> {
        let is_there = |anchor: &GroundAnchor| {
            let ground = &self.summaries[anchor.ground];
            (ground.serial, ground.body) == (anchor.serial, anchor.body)
        };
        self.characters.get(id)?.anchor.filter(is_there)
    }

    pub(super) fn new_ground_anchor(&self, ground: ColliderId, point: Vec2, normal: Vec2) -> GroundAnchor {
        GroundAnchor {
            ground,
            body: self.summaries[ground].body,
            point,
            normal,
            serial: self.summaries[ground].serial,
            ground_position: self.colliders[ground].position,
            ground_rotation: self.body_of(ground).map_or(Vec2::X, |body| body.rotation),
        }
    }

    /// How far the ground has taken the point that a character stood on.
    pub(super) fn carry(&self, anchor: GroundAnchor) -> Vec2 {
        let rotation = self.body_of(anchor.ground).map_or(Vec2::X, |body| body.rotation);
        let mut carry = self.colliders[anchor.ground].position - anchor.ground_position;
        if rotation != anchor.ground_rotation {
            let arm = anchor.point - anchor.ground_position;
            carry += rotation.rotate(unrotate(anchor.ground_rotation, arm)) - arm;
        }
        carry
    }

    /// How far the surface of the ground runs in a step of `dt`.
    pub(super) fn belt_travel(&self, anchor: GroundAnchor, dt: f32) -> Vec2 {
        anchor.normal.perp() * (self.details[anchor.ground].def.surface_speed * dt)
    }

    /// What [`carry`](Self::carry) will be after a step of `dt`, if the ground goes on as it does.
    pub(super) fn expected_carry(&self, anchor: GroundAnchor, dt: f32) -> Vec2 {
        let so_far = self.carry(anchor);
        let Some(ground) = self.body_of(anchor.ground).filter(|ground| ground.is_awake()) else { return so_far };
        // A dynamic body's predicted travel includes a fall, but ground is usually at rest. Use its velocity instead.
        let is_dynamic = ground.def.motion == Motion::Dynamic;
        let travel = if is_dynamic { ground.velocity * dt + ground.shift.travel } else { ground.travel };
        let arm = anchor.point + so_far - ground.center();
        so_far + travel + (direction_at(ground.turn).rotate(arm) - arm)
    }
}
