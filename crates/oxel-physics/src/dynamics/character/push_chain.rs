//! Finds the bodies that a kinematic one is pushing, directly or through others.
//!
//! A dynamic body cannot push a character, but a crate in front of a piston must.

use glam::Vec2;
use oxel_geometry::TOUCH_TOLERANCE;

use super::contact_role::Meeting;
use crate::dynamics::contact::Contact;
use crate::{Motion, World};

/// A push goes on through a contact whose normal has at least this cosine with it.
const ALIGNED: f32 = 0.3;

/// It is followed through so many bodies at least.
const MAX_PASSES: usize = 16;

/// Whether a body that is driven along `drive` pushes what lies in `direction` from it.
pub(super) fn passes_on(drive: Vec2, direction: Vec2) -> bool {
    drive.dot(direction) > ALIGNED
}

impl World {
    pub(super) fn find_drives(&mut self) {
        let mut drives = std::mem::take(&mut self.strides.drives);
        drives.clear();
        drives.resize(self.awake.len() + 1, Vec2::ZERO);
        if self.gathering.has_kinematic {
            let mut has_spread = self.spread(&mut drives, |_, contact, side| self.is_shoving(contact, side));
            for _ in 0..MAX_PASSES {
                has_spread = has_spread
                    && self.spread(&mut drives, |drives, contact, side| {
                        passes_on(drives[contact.slots[side] as usize], contact.normal_from(side))
                    });
            }
        }
        self.strides.drives = drives;
    }

    /// Drives each body that the other side of a contact `pushes`. Says whether there was any.
    fn spread(&self, drives: &mut [Vec2], pushes: impl Fn(&[Vec2], &Contact, usize) -> bool) -> bool {
        let mut has_spread = false;
        for (contact, side) in self.contacts.iter().flat_map(|contact| [(contact, 0), (contact, 1)]) {
            let pushed = contact.slots[1 - side] as usize;
            if pushed > 0
                && drives[pushed] == Vec2::ZERO
                && pushes(drives, contact, side)
                && self.bodies[self.awake[pushed - 1]].is_movable()
            {
                drives[pushed] = contact.normal_from(side);
                has_spread = true;
            }
        }
        has_spread
    }

    /// Whether a side is a kinematic body that moves into the other, and is not just carrying a character.
    fn is_shoving(&self, contact: &Contact, side: usize) -> bool {
        let collider = self.pairs[contact.pair].colliders[side];
        let rider = self.strides.index_of(contact.slots[1 - side]).and_then(|index| self.strides.all[index].footing);
        !self.gathering.sides[collider].is_movable
            && self.body_of(collider).is_some_and(|body| body.def.motion == Motion::Kinematic)
            && rider.is_none_or(|footing| footing.body != self.roles[collider].body)
            && self.travel_at(contact, side).dot(contact.normal_from(side)) > TOUCH_TOLERANCE
    }

    /// Whether the other side of a meeting is being pushed into the character.
    pub(super) fn is_driven_at(&self, meeting: &Meeting) -> bool {
        let (contact, other) = (&self.contacts[meeting.contact as usize], 1 - usize::from(meeting.side));
        passes_on(self.strides.drives[contact.slots[other] as usize], contact.normal_from(other))
    }

    /// How far a side of a contact is expected to go, where they touch.
    pub(super) fn travel_at(&self, contact: &Contact, side: usize) -> Vec2 {
        let own = &self.gathering.sides[self.pairs[contact.pair].colliders[side]];
        own.travel + contact.points[0].arms[side].perp() * own.turn
    }
}
