//! Shortens the moves of characters that would walk into each other.
//!
//! The solver would treat a crowd as a pile-up and shove those in front. Here each character only shortens its own
//! move, so a queue of any length stands still. Only a kinematic body can push a row of them along.

use std::mem::take;

use glam::Vec2;
use oxel_geometry::CompactSort;

use super::contact_role::{CharacterContact, ContactRole};
use super::crowd_constraint::{Blocker, CrowdConstraint, CrowdMember};
use crate::tuning::{CHARACTER_SKIN, RESTING_GAP};
use crate::{ContactDetails, World};

/// The most passes over the constraints. The solver handles any overlap that is left.
const MAX_PASSES: usize = 16;

/// The passes end once none takes this many pixels off a move.
const CONVERGED: f32 = 0.002;

impl World {
    pub(super) fn resolve_crowds(&mut self) {
        self.list_crowd_constraints();
        let scratch = &mut self.character_scratch;
        // Front first, so that one pass takes a stop down a whole queue.
        scratch.constraints.compact_sort_by(|a, b| b.lead.total_cmp(&a.lead).then(a.contact.cmp(&b.contact)));
        for _ in 0..MAX_PASSES {
            let mut most: f32 = 0.0;
            for constraint in &mut scratch.constraints {
                let removed = constraint.apply(&mut scratch.members);
                constraint.removed += removed;
                most = most.max(removed);
            }
            if most < CONVERGED {
                break;
            }
        }
        for constraint in scratch.constraints.iter().filter(|constraint| constraint.removed > 0.0) {
            let feedback = &mut scratch.plans[constraint.plan_index as usize].feedback;
            match constraint.by {
                Blocker::Terrain => feedback.walls.push(-constraint.ahead),
                Blocker::Rider(_) | Blocker::PushChain(_) | Blocker::Pusher(_) => feedback.stop_at(-constraint.ahead),
                Blocker::Character(other) => {
                    for (index, ahead) in [(constraint.plan_index, constraint.ahead), (other, -constraint.ahead)] {
                        let plan = &mut scratch.plans[index as usize];
                        plan.feedback.is_pushed = true;
                        if (plan.travel - plan.carry).dot(ahead) > 0.0 {
                            plan.feedback.stop_at(-ahead);
                        }
                    }
                }
            }
        }
        for (plan, member) in scratch.plans.iter_mut().zip(&scratch.members).filter(|(_, member)| member.is_in_crowd) {
            plan.yielded = member.travel() - plan.travel;
        }
    }

    fn list_crowd_constraints(&mut self) {
        let (mut members, mut constraints) =
            (take(&mut self.character_scratch.members), take(&mut self.character_scratch.constraints));
        members.clear();
        members.extend(self.character_scratch.plans.iter().map(CrowdMember::of));
        constraints.clear();
        let by_contact = || self.character_scratch.character_contacts.chunk_by(|a, b| a.contact == b.contact);
        for pair in by_contact() {
            let [a, b] = pair else { continue };
            constraints.push(match [a.role, b.role] {
                [ContactRole::Body, ContactRole::Body] if self.is_pushed_into_character(a) => {
                    self.crowd_constraint(a, Blocker::PushChain(b.plan_index))
                }
                [ContactRole::Body, ContactRole::Body] if self.is_pushed_into_character(b) => {
                    self.crowd_constraint(b, Blocker::PushChain(a.plan_index))
                }
                [ContactRole::Body, ContactRole::Body] => self.crowd_constraint(a, Blocker::Character(b.plan_index)),
                [ContactRole::Body, _] => self.crowd_constraint(a, Blocker::Rider(b.plan_index)),
                [_, ContactRole::Body] => self.crowd_constraint(b, Blocker::Rider(a.plan_index)),
                _ => continue,
            });
            [a, b].into_iter().for_each(|view| members[view.plan_index as usize].is_in_crowd = true);
        }
        for single in by_contact() {
            if let [view] = single
                && members[view.plan_index as usize].is_in_crowd
            {
                constraints.extend(self.outside_blocker(view).map(|by| self.crowd_constraint(view, by)));
            }
        }
        self.character_scratch.members = members;
        self.character_scratch.constraints = constraints;
    }

    /// How something other than a character blocks one in a crowd. Returns `None` to leave the contact to the solver.
    fn outside_blocker(&self, view: &CharacterContact) -> Option<Blocker> {
        let (contact, other) = (&self.contacts[view.contact as usize], 1 - usize::from(view.side));
        let (plan, normal) = (&self.character_scratch.plans[view.plan_index as usize], contact.normal_from(other));
        let (travel, is_ground) =
            (self.travel_at(contact, other), plan.has_gravity && plan.feedback.support_tracker.is_ground(normal));
        match view.role {
            // Only still walls block it. What it rides moves along with it, and ground only changes its direction.
            ContactRole::Terrain => (travel == Vec2::ZERO && !is_ground).then_some(Blocker::Terrain),
            ContactRole::Pusher => Some(Blocker::Pusher(travel.dot(normal))),
            ContactRole::Body => self.is_pushed_into_character(view).then(|| Blocker::Pusher(travel.dot(normal))),
            ContactRole::Step | ContactRole::Platform => None,
        }
    }

    fn crowd_constraint(&self, view: &CharacterContact, by: Blocker) -> CrowdConstraint {
        let contact = &self.contacts[view.contact as usize];
        let ahead = contact.normal_from(view.side.into());
        let (room, way) = match by {
            // Leave a little of the push to the solver, so that it registers the contact.
            Blocker::Pusher(_) => (contact.gap().max(0.0) + CHARACTER_SKIN, ahead),
            Blocker::PushChain(_) => (contact.gap(), ahead),
            Blocker::Character(_) => {
                (contact.gap() - CHARACTER_SKIN, self.character_scratch.plans[view.plan_index as usize].travel)
            }
            Blocker::Terrain | Blocker::Rider(_) => {
                (contact.gap(), self.character_scratch.plans[view.plan_index as usize].travel)
            }
        };
        let lead = contact.point.dot(way.normalize_or_zero());
        CrowdConstraint {
            contact: view.contact,
            ahead,
            room: room.max(0.0),
            lead,
            plan_index: view.plan_index,
            by,
            removed: 0.0,
        }
    }

    /// Marks characters that have stopped each other as in contact, though the solver had nothing left to do.
    pub(super) fn record_crowd_contacts(&mut self, dt: f32) {
        for constraint in self
            .character_scratch
            .constraints
            .iter()
            .filter(|constraint| constraint.removed > 0.0 && constraint.by != Blocker::Terrain)
        {
            let contact = &self.contacts[constraint.contact as usize];
            let (pair, speed) = (&mut self.pairs[contact.pair], (constraint.removed + constraint.room) / dt);
            let gap = contact.points().iter().map(|point| point.final_separation).fold(f32::INFINITY, f32::min);
            if gap < RESTING_GAP && !std::mem::replace(&mut pair.is_in_contact, true) {
                let impulse = speed * self.character_scratch.plans[constraint.plan_index as usize].mass;
                self.contact_caches[contact.pair].details =
                    ContactDetails { point: contact.point, normal: contact.normal, depth: 0.0, speed, impulse };
            }
        }
    }
}
