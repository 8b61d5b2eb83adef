//! Reads back what the solver made of each character's plan.

use glam::Vec2;
use oxel_geometry::TOUCH_TOLERANCE;

use super::contact_role::ContactRole;
use super::feedback::Pusher;
use super::move_plan::MovePlan;
use super::state::CharacterState;
use crate::tuning::{CHARACTER_SKIN, CRUSH_DEPTH, LEAST_INTRUSION};
use crate::{ColliderId, World};

/// If the solver changed a plan by fewer pixels than this, the plan is kept. This stops characters from creeping.
const LEAST_PUSH: f32 = 0.005;

/// The move that a character is to walk.
pub(super) struct SolvedMove {
    /// How far its ground has taken it.
    pub carry: Vec2,
    /// Where it goes from there.
    pub travel: Vec2,
    pub velocity: Vec2,
    /// Other bodies changed the move. It then ends where the solver left room, even if part of `carry` is blocked.
    pub is_solved: bool,
    /// It is to end on the ground, if there is any near.
    pub keeps_ground: bool,
}

impl MovePlan {
    /// The movable body that is being forced into it.
    pub fn crushing_body(&self, before: &CharacterState, thinnest: f32) -> Option<ColliderId> {
        // An overlap from placing a body gets shallower. Only one that keeps getting deeper is a crush.
        let is_forced = self.is_in_push_chain || self.carry != Vec2::ZERO;
        let deepens =
            |depth: f32| is_forced && before.squeeze > LEAST_INTRUSION && depth > before.squeeze + CHARACTER_SKIN;
        let squeeze = self
            .feedback
            .squeeze
            .filter(|&(depth, _)| depth > CRUSH_DEPTH.max(0.5 * thinnest) && (before.is_crushed || deepens(depth)));
        squeeze.map(|(_, collider)| collider)
    }
}

impl World {
    /// The kinematic collider that has moved into or through a character, which could move only by `offset`.
    pub(super) fn crushing_pusher(&self, plan: &MovePlan, offset: Vec2) -> Option<ColliderId> {
        let has_passed = |pusher: &&Pusher| {
            let visitor = self.placed(pusher.visitor);
            let is_in_its_path = || {
                self.placed(pusher.collider).cast(visitor.form.at(visitor.position + offset), pusher.travel).is_some()
            };
            offset.dot(pusher.normal) < pusher.clear_at - CRUSH_DEPTH && is_in_its_path()
        };
        plan.feedback.pushers.iter().find(has_passed).map(|pusher| pusher.collider)
    }

    pub(super) fn collect_feedback(&mut self) {
        for view in &self.character_scratch.character_contacts {
            let (contact, side) = (&self.contacts[view.contact as usize], usize::from(view.side));
            let (plan, normal) =
                (&mut self.character_scratch.plans[view.plan_index as usize], contact.normal_from(1 - side));
            let (feedback, other) = (&mut plan.feedback, || self.pairs[contact.pair].colliders[1 - side]);
            if view.role == ContactRole::Body
                && -contact.gap() > feedback.squeeze.map_or(LEAST_INTRUSION, |(depth, _)| depth)
            {
                feedback.squeeze = Some((-contact.gap(), other()));
            }
            let has_acted = contact.points().iter().any(|point| point.total_impulse > 0.0 || point.intrusion > 0.0);
            if !(has_acted && contact.yields[side]) {
                continue;
            }
            match view.role {
                ContactRole::Terrain if plan.has_gravity && feedback.support_tracker.is_ground(normal) => {
                    feedback.is_supported |= plan.is_walking;
                }
                ContactRole::Terrain | ContactRole::Step => feedback.walls.push(normal),
                ContactRole::Platform => {
                    feedback.is_pushed = true;
                    feedback.is_supported = true;
                }
                ContactRole::Pusher | ContactRole::Body => feedback.stop_at(normal),
            }
            if view.role == ContactRole::Pusher && !self.details[other()].def.is_one_way {
                let gap =
                    contact.points().iter().map(|point| point.final_separation - point.intrusion).fold(0.0, f32::min);
                let clear_at = self.solver.body(plan.slot).moved.dot(normal) - gap;
                let (visitor, pusher) = (self.pairs[contact.pair].colliders[side], &self.gather_scratch.sides[other()]);
                let travel = pusher.travel + contact.points[0].arms[1 - side].perp() * pusher.turn;
                feedback.pushers.push(Pusher { collider: other(), normal, clear_at, visitor, travel });
            }
        }
    }

    pub(super) fn solved_move_of(&self, plan: &MovePlan, dt: f32) -> SolvedMove {
        let (up, feedback, solved) = (plan.up, &plan.feedback, self.solver.body(plan.slot));
        let by_ground = plan.anchor.map_or(Vec2::ZERO, |anchor| self.carry(anchor) + self.belt_travel(anchor, dt));
        let carry = self.bodies[plan.body].shift.travel + by_ground;
        let alone = SolvedMove {
            carry,
            travel: plan.own_travel,
            velocity: plan.velocity,
            is_solved: false,
            keeps_ground: plan.is_walking,
        };
        if !(feedback.is_pushed || plan.is_jointed) {
            return alone;
        }
        let moved = feedback.without_walls(solved.moved, plan.travel);
        let push = moved - plan.travel;
        let lift = plan.anchor.map_or(0.0, |anchor| push.dot(anchor.normal));
        if plan.is_walking && lift < CHARACTER_SKIN && push.perp_dot(up).abs() < LEAST_PUSH {
            return alone;
        }
        let unhindered = if plan.is_walking { plan.travel / dt } else { plan.velocity + plan.carry / dt };
        let change = feedback.without_walls(solved.velocity, unhindered) - unhindered;
        let velocity = if plan.swings() { plan.velocity + change } else { slowed(plan.velocity, change, up) };
        // Being stopped on its way up a slope seems to lift it too.
        let keeps_ground = feedback.is_supported || (plan.is_walking && (lift < TOUCH_TOLERANCE || !plan.is_jointed));
        SolvedMove { carry, travel: moved - plan.carry, velocity, is_solved: true, keeps_ground }
    }
}

/// Applies `change` only as far as it slows the character. A push moves a character but gives it no speed.
fn slowed(velocity: Vec2, change: Vec2, up: Vec2) -> Vec2 {
    let along = |axis: Vec2| {
        let own = velocity.dot(axis);
        axis * (own + change.dot(axis)).max(own.min(0.0)).min(own.max(0.0))
    };
    along(up) + along(up.perp())
}
