//! Shortens the strides of characters that would walk into each other.
//!
//! To the solver each step of a crowd is a pile-up, which it would settle by shoving those in front.
//! Here each only gives up its own move, so a queue stands still however long it is. Only a
//! kinematic body moves them on, and a whole row at once.

use std::mem::take;

use glam::Vec2;

use super::contact_role::{Meeting, Role};
use super::crowd_constraint::{Block, Blocker, Goer};
use crate::tuning::{CHARACTER_SKIN, RESTING_GAP};
use crate::{ContactDetails, World};

/// What is left after so many passes is the solver's.
const MAX_PASSES: usize = 16;

/// The passes end once none takes this many pixels off a move.
const SETTLED: f32 = 0.002;

impl World {
    pub(super) fn make_way(&mut self, up: Vec2) {
        self.list_blocks(up);
        let strides = &mut self.strides;
        // Front first, so that one pass takes a stop down a whole queue.
        strides.blocks.sort_unstable_by(|a, b| b.lead.total_cmp(&a.lead).then(a.contact.cmp(&b.contact)));
        for _ in 0..MAX_PASSES {
            let mut most: f32 = 0.0;
            for block in &mut strides.blocks {
                let taken = block.apply(&mut strides.goers);
                block.taken = block.taken + taken;
                most = most.max(taken);
            }
            if most < SETTLED {
                break;
            }
        }
        for block in strides.blocks.iter().filter(|block| block.taken > 0.0) {
            let felt = &mut strides.all[block.stride as usize].felt;
            match block.by {
                Blocker::Terrain => felt.walls.push(-block.ahead),
                Blocker::Rider(_) | Blocker::Driven(_) | Blocker::Pusher(_) => felt.stop_at(-block.ahead, up),
                Blocker::Character(other) => {
                    for (index, ahead) in [(block.stride, block.ahead), (other, -block.ahead)] {
                        let stride = &mut strides.all[index as usize];
                        stride.felt.is_pushed = true;
                        if (stride.plan - stride.carry).dot(ahead) > 0.0 {
                            stride.felt.stop_at(-ahead, up);
                        }
                    }
                }
            }
        }
        for (stride, goer) in strides.all.iter_mut().zip(&strides.goers).filter(|(_, goer)| goer.is_in_crowd) {
            stride.braced = goer.travel() - stride.plan;
        }
    }

    fn list_blocks(&mut self, up: Vec2) {
        let (mut goers, mut blocks) = (take(&mut self.strides.goers), take(&mut self.strides.blocks));
        goers.clear();
        goers.extend(self.strides.all.iter().map(Goer::of));
        blocks.clear();
        let by_contact = || self.strides.meetings.chunk_by(|a, b| a.contact == b.contact);
        for pair in by_contact() {
            let [a, b] = pair else { continue };
            blocks.push(match [a.role, b.role] {
                [Role::Body, Role::Body] if self.is_driven_at(a) => self.block(a, Blocker::Driven(b.stride)),
                [Role::Body, Role::Body] if self.is_driven_at(b) => self.block(b, Blocker::Driven(a.stride)),
                [Role::Body, Role::Body] => self.block(a, Blocker::Character(b.stride)),
                [Role::Body, _] => self.block(a, Blocker::Rider(b.stride)),
                [_, Role::Body] => self.block(b, Blocker::Rider(a.stride)),
                _ => continue,
            });
            [a, b].into_iter().for_each(|meeting| goers[meeting.stride as usize].is_in_crowd = true);
        }
        for single in by_contact() {
            if let [meeting] = single
                && goers[meeting.stride as usize].is_in_crowd
            {
                blocks.extend(self.outside_blocker(meeting, up).map(|by| self.block(meeting, by)));
            }
        }
        self.strides.goers = goers;
        self.strides.blocks = blocks;
    }

    /// What something that is no character is to one in a crowd, unless that is left to the solver.
    fn outside_blocker(&self, meeting: &Meeting, up: Vec2) -> Option<Blocker> {
        let (contact, other) = (&self.contacts[meeting.contact as usize], 1 - usize::from(meeting.side));
        let (stride, normal) = (&self.strides.all[meeting.stride as usize], contact.normal_from(other));
        let (travel, is_ground) =
            (self.travel_at(contact, other), stride.has_weight && stride.felt.bearing.is_ground(normal, up));
        match meeting.role {
            // What it rides moves as it does, and ground only bends its way.
            Role::Terrain => (travel == Vec2::ZERO && !is_ground).then_some(Blocker::Terrain),
            Role::Pusher => Some(Blocker::Pusher(travel.dot(normal))),
            Role::Body => self.is_driven_at(meeting).then(|| Blocker::Pusher(travel.dot(normal))),
            Role::Step | Role::Platform => None,
        }
    }

    fn block(&self, meeting: &Meeting, by: Blocker) -> Block {
        let contact = &self.contacts[meeting.contact as usize];
        let ahead = contact.normal_from(meeting.side.into());
        let (room, way) = match by {
            // The solver is left the last of a push, so that it knows of it.
            Blocker::Pusher(_) => (contact.gap().max(0.0) + CHARACTER_SKIN, ahead),
            Blocker::Driven(_) => (contact.gap(), ahead),
            Blocker::Character(_) => (contact.gap() - CHARACTER_SKIN, self.strides.all[meeting.stride as usize].plan),
            Blocker::Terrain | Blocker::Rider(_) => (contact.gap(), self.strides.all[meeting.stride as usize].plan),
        };
        let lead = contact.point.dot(way.normalize_or_zero());
        Block { contact: meeting.contact, ahead, room: room.max(0.0), lead, stride: meeting.stride, by, taken: 0.0 }
    }

    /// Marks characters that have stopped each other as in contact, though the solver had nothing left to do.
    pub(super) fn hold_crowd(&mut self, dt: f32) {
        for block in self.strides.blocks.iter().filter(|block| block.taken > 0.0 && block.by != Blocker::Terrain) {
            let contact = &self.contacts[block.contact as usize];
            let (pair, speed) = (&mut self.pairs[contact.pair], (block.taken + block.room) / dt);
            let gap = contact.points().iter().map(|point| point.final_separation).fold(f32::INFINITY, f32::min);
            if gap < RESTING_GAP && !std::mem::replace(&mut pair.is_held, true) {
                let impulse = speed * self.strides.all[block.stride as usize].mass;
                self.holds[contact.pair].details =
                    ContactDetails { point: contact.point, normal: contact.normal, depth: 0.0, speed, impulse };
            }
        }
    }
}
