//! Finds the bodies that a kinematic one is pushing, directly or through others.
//!
//! A dynamic body cannot push a character, but a crate in front of a piston must.

use glam::Vec2;
use oxel_geometry::TOUCH_TOLERANCE;

use super::contact_role::CharacterContact;
use crate::dynamics::contact::Contact;
use crate::{Motion, World};

/// A push goes on through a contact whose normal has at least this cosine with it.
const ALIGNED: f32 = 0.3;

/// A push is followed through at least this many bodies.
const MAX_PASSES: usize = 16;

/// Whether a body that is driven along `push_direction` pushes what lies in `direction` from it.
pub(super) fn transmits_push(push_direction: Vec2, direction: Vec2) -> bool {
    push_direction.dot(direction) > ALIGNED
}

impl World {
    pub(super) fn find_push_chains(&mut self) {
        let mut push_directions = std::mem::take(&mut self.character_scratch.push_directions);
        push_directions.clear();
        push_directions.resize(self.awake.len() + 1, Vec2::ZERO);
        if self.gather_scratch.has_kinematic {
            let mut has_propagated =
                self.propagate_pushes(&mut push_directions, |_, contact, side| self.is_kinematic_push(contact, side));
            for _ in 0..MAX_PASSES {
                has_propagated = has_propagated
                    && self.propagate_pushes(&mut push_directions, |push_directions, contact, side| {
                        transmits_push(push_directions[contact.slots[side] as usize], contact.normal_from(side))
                    });
            }
        }
        self.character_scratch.push_directions = push_directions;
    }

    /// Gives a push direction to each body that the other side of a contact `pushes`. Returns whether there was any.
    fn propagate_pushes(
        &self,
        push_directions: &mut [Vec2],
        pushes: impl Fn(&[Vec2], &Contact, usize) -> bool,
    ) -> bool {
        let mut has_propagated = false;
        for (contact, side) in self.contacts.iter().flat_map(|contact| [(contact, 0), (contact, 1)]) {
            let pushed = contact.slots[1 - side] as usize;
            if pushed > 0
                && push_directions[pushed] == Vec2::ZERO
                && pushes(push_directions, contact, side)
                && self.bodies[self.awake[pushed - 1]].is_movable()
            {
                push_directions[pushed] = contact.normal_from(side);
                has_propagated = true;
            }
        }
        has_propagated
    }

    /// Whether a side is a kinematic body that moves into the other, and is not just carrying a character.
    fn is_kinematic_push(&self, contact: &Contact, side: usize) -> bool {
        let collider = self.pairs[contact.pair].colliders[side];
        let rider = self
            .character_scratch
            .index_of(contact.slots[1 - side])
            .and_then(|index| self.character_scratch.plans[index].anchor);
        !self.gather_scratch.sides[collider].is_movable
            && self.body_of(collider).is_some_and(|body| body.def.motion == Motion::Kinematic)
            && rider.is_none_or(|anchor| anchor.body != self.summaries[collider].body)
            && self.travel_at(contact, side).dot(contact.normal_from(side)) > TOUCH_TOLERANCE
    }

    /// Whether the other side of a contact is being pushed into the character.
    pub(super) fn is_pushed_into_character(&self, view: &CharacterContact) -> bool {
        let (contact, other) = (&self.contacts[view.contact as usize], 1 - usize::from(view.side));
        transmits_push(
            self.character_scratch.push_directions[contact.slots[other] as usize],
            contact.normal_from(other),
        )
    }

    /// How far a side of a contact is expected to go, where they touch.
    pub(super) fn travel_at(&self, contact: &Contact, side: usize) -> Vec2 {
        let own = &self.gather_scratch.sides[self.pairs[contact.pair].colliders[side]];
        own.travel + contact.points[0].arms[side].perp() * own.turn
    }
}
