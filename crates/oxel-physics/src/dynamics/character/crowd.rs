//! Shortens the strides of characters that would walk into each other.
//!
//! To the solver each step of a crowd is a pile-up, which it would settle by shoving those in front.
//! Here each only gives up its own move, so a queue stands still however long it is. Only a
//! kinematic body moves them on, and a whole row at once.

use std::mem::take;

use glam::Vec2;

use super::roles::{Meeting, Role};
use super::stride::Stride;
use crate::tuning::{CHARACTER_SKIN, RESTING_GAP};
use crate::{ContactDetails, World};

/// What is left after so many passes is the solver's.
const MAX_PASSES: usize = 16;

/// The passes end once none takes this many pixels off a move.
const SETTLED: f32 = 0.002;

/// Something in the way of a character in a crowd.
#[derive(Clone, Copy)]
pub(super) struct Block {
    contact: u32,
    /// From the character to it.
    ahead: Vec2,
    room: f32,
    /// How far it lies along the way that the character is going, or towards what pushes that.
    lead: f32,
    stride: u32,
    by: Blocker,
    /// How many pixels it has taken off their moves.
    taken: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Blocker {
    Terrain,
    Character(u32),
    /// A character on its head, who is lifted if there is room above.
    Rider(u32),
    /// A character that a kinematic body is pushing this way.
    Driven(u32),
    /// Any other body that pushes it, with how far that comes.
    Pusher(f32),
}

/// A character's move as the passes go on, kept apart from its stride so that all fit in cache.
#[derive(Clone, Copy)]
pub(super) struct Goer {
    own: Vec2,
    carry: Vec2,
    is_walking: bool,
    is_in_crowd: bool,
}

impl Goer {
    fn of(stride: &Stride) -> Self {
        Self {
            own: stride.plan + stride.braced - stride.carry,
            carry: stride.carry,
            is_walking: stride.is_walking,
            is_in_crowd: false,
        }
    }

    fn travel(&self) -> Vec2 {
        self.own + self.carry
    }

    fn heading(&self, ahead: Vec2) -> f32 {
        self.own.dot(ahead).max(0.0)
    }

    /// Goes `length` less far `ahead`. One that walks stays on its ground, as far as its own move can pay.
    fn hold_back(&mut self, ahead: Vec2, length: f32) {
        let heading = self.heading(ahead);
        let walked = if self.is_walking && heading > 0.0 { length.min(heading) } else { 0.0 };
        if walked > 0.0 {
            self.own *= 1.0 - walked / heading;
        }
        self.own -= ahead * (length - walked);
    }
}

impl Block {
    /// Gives how much it took off.
    #[inline]
    fn apply(&self, goers: &mut [Goer]) -> f32 {
        let (own, ahead) = (self.stride as usize, self.ahead);
        let reach = goers[own].travel().dot(ahead) - self.room;
        let excess = match self.by {
            Blocker::Terrain => reach,
            Blocker::Pusher(oncoming) => reach + oncoming,
            Blocker::Driven(other) => reach - goers[other as usize].travel().dot(ahead),
            Blocker::Rider(other) => reach - goers[other as usize].travel().dot(ahead).max(0.0),
            Blocker::Character(other) => {
                let other = other as usize;
                let (heading, oncoming) = (goers[own].heading(ahead), goers[other].heading(-ahead));
                let excess = (reach - goers[other].travel().dot(ahead)).min(heading + oncoming);
                if excess > 0.0 {
                    goers[own].hold_back(ahead, excess * heading / (heading + oncoming));
                    goers[other].hold_back(-ahead, excess * oncoming / (heading + oncoming));
                }
                return excess.max(0.0);
            }
        };
        if excess > 0.0 {
            goers[own].hold_back(ahead, excess);
        }
        excess.max(0.0)
    }
}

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
                (block.taken, most) = (block.taken + taken, most.max(taken));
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
        (self.strides.goers, self.strides.blocks) = (goers, blocks);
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
