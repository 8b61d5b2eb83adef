//! Reads from the solver what became of each stride.

use glam::Vec2;
use oxel_geometry::TOUCH_TOLERANCE;

use super::contact_role::Role;
use super::feedback::Pusher;
use super::move_plan::Stride;
use super::state::Character;
use crate::tuning::{CHARACTER_SKIN, CRUSH_DEPTH, LEAST_INTRUSION};
use crate::{ColliderId, World};

/// A stride that the solver changed by fewer pixels than this stays as it was, so that nothing creeps.
const LEAST_PUSH: f32 = 0.005;

/// What a character is to walk.
pub(super) struct Course {
    /// How far its ground has taken it.
    pub carry: Vec2,
    /// Where it goes from there.
    pub travel: Vec2,
    pub velocity: Vec2,
    /// Others had a part in it, so it leads to where they left room, however much of `carry` is free.
    pub is_solved: bool,
    /// It is to end on the ground, if there is any near.
    pub keeps_ground: bool,
}

impl Stride {
    /// The movable body that is being forced into it.
    pub fn squeezer(&self, before: &Character, thinnest: f32) -> Option<ColliderId> {
        // A body that it was only put into comes out of it; one that cannot goes deeper.
        let is_forced = self.is_driven || self.carry != Vec2::ZERO;
        let deepens =
            |depth: f32| is_forced && before.squeeze > LEAST_INTRUSION && depth > before.squeeze + CHARACTER_SKIN;
        let squeeze = self
            .felt
            .squeeze
            .filter(|&(depth, _)| depth > CRUSH_DEPTH.max(0.5 * thinnest) && (before.is_crushed || deepens(depth)));
        squeeze.map(|(_, collider)| collider)
    }
}

impl World {
    /// The pusher that has gone into a character which got only as far as `offset`, or right through it.
    pub(super) fn passed_through(&self, stride: &Stride, offset: Vec2) -> Option<ColliderId> {
        let has_passed = |pusher: &&Pusher| {
            let visitor = self.placed(pusher.visitor);
            let is_in_its_path = || {
                self.placed(pusher.collider).cast(visitor.form.at(visitor.position + offset), pusher.travel).is_some()
            };
            offset.dot(pusher.normal) < pusher.clear_at - CRUSH_DEPTH && is_in_its_path()
        };
        stride.felt.pushers.iter().find(has_passed).map(|pusher| pusher.collider)
    }

    pub(super) fn review_meetings(&mut self) {
        let up = self.up();
        for meeting in &self.strides.meetings {
            let (contact, side) = (&self.contacts[meeting.contact as usize], usize::from(meeting.side));
            let (stride, normal) = (&mut self.strides.all[meeting.stride as usize], contact.normal_from(1 - side));
            let (felt, other) = (&mut stride.felt, || self.pairs[contact.pair].colliders[1 - side]);
            if meeting.role == Role::Body && -contact.gap() > felt.squeeze.map_or(LEAST_INTRUSION, |(depth, _)| depth) {
                felt.squeeze = Some((-contact.gap(), other()));
            }
            let has_acted = contact.points().iter().any(|point| point.total_impulse > 0.0 || point.intrusion > 0.0);
            if !(has_acted && contact.yields[side]) {
                continue;
            }
            match meeting.role {
                Role::Terrain if stride.has_weight && felt.bearing.is_ground(normal, up) => {
                    felt.is_borne |= stride.is_walking;
                }
                Role::Terrain | Role::Step => felt.walls.push(normal),
                Role::Platform => {
                    felt.is_pushed = true;
                    felt.is_borne = true;
                }
                Role::Pusher | Role::Body => felt.stop_at(normal, up),
            }
            if meeting.role == Role::Pusher && !self.details[other()].def.is_one_way {
                let gap =
                    contact.points().iter().map(|point| point.final_separation - point.intrusion).fold(0.0, f32::min);
                let clear_at = self.solver.body(stride.slot).moved.dot(normal) - gap;
                let (visitor, pusher) = (self.pairs[contact.pair].colliders[side], &self.gathering.sides[other()]);
                let travel = pusher.travel + contact.points[0].arms[1 - side].perp() * pusher.turn;
                felt.pushers.push(Pusher { collider: other(), normal, clear_at, visitor, travel });
            }
        }
    }

    pub(super) fn course_of(&self, stride: &Stride, dt: f32) -> Course {
        let (up, felt, solved) = (self.up(), &stride.felt, self.solver.body(stride.slot));
        let carry =
            self.bodies[stride.body].shift.travel + stride.footing.map_or(Vec2::ZERO, |footing| self.carry(footing));
        let alone = Course {
            carry,
            travel: stride.intent,
            velocity: stride.velocity,
            is_solved: false,
            keeps_ground: stride.is_walking,
        };
        if !(felt.is_pushed || stride.is_jointed) {
            return alone;
        }
        let moved = felt.without_walls(solved.moved, stride.plan);
        let push = moved - stride.plan;
        let lift = stride.footing.map_or(0.0, |footing| push.dot(footing.normal));
        if stride.is_walking && lift < CHARACTER_SKIN && push.perp_dot(up).abs() < LEAST_PUSH {
            return alone;
        }
        let unhindered = if stride.is_walking { stride.plan / dt } else { stride.velocity + stride.carry / dt };
        let change = felt.without_walls(solved.velocity, unhindered) - unhindered;
        let velocity = if stride.swings() { stride.velocity + change } else { slowed(stride.velocity, change, up) };
        // Being stopped on its way up a slope seems to lift it too.
        let keeps_ground = felt.is_borne || (stride.is_walking && (lift < TOUCH_TOLERANCE || !stride.is_jointed));
        Course { carry, travel: moved - stride.carry, velocity, is_solved: true, keeps_ground }
    }
}

/// Changes a character's own velocity only towards rest: it is moved by a push, and does not keep its speed.
fn slowed(velocity: Vec2, change: Vec2, up: Vec2) -> Vec2 {
    let along = |axis: Vec2| {
        let own = velocity.dot(axis);
        axis * (own + change.dot(axis)).max(own.min(0.0)).min(own.max(0.0))
    };
    along(up) + along(up.perp())
}
