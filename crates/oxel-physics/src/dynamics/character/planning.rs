//! Plans the move of each character before the solver runs.

use std::ops::Range;

use glam::Vec2;
use oxel_geometry::CompactSort;
use smallvec::SmallVec;

use super::feedback::ContactFeedback;
use super::ground_anchor::GroundAnchor;
use super::move_plan::{MovePlan, sideways};
use super::state::CharacterState;
use crate::dynamics::contact_side::ContactSide;
use crate::dynamics::solver::{InverseMass, SolverBody};
use crate::tuning::{MAX_SPEED, SLEEP_SPEED, SPECULATIVE_DISTANCE, STEERING_RATE};
use crate::{BodyId, Motion, World};

/// Characters this close get a contact in case one of them stops. A longer reach would deflect near misses.
const MAX_SLACK: f32 = 4.0;

impl World {
    /// Plans the moves of the characters among some awake bodies. The other bodies must be predicted already.
    pub(in crate::dynamics) fn plan_character_moves(&mut self, bodies: Range<usize>, dt: f32) {
        let mut riders = std::mem::take(&mut self.deferred);
        let height_on_another = |world: &Self, id: BodyId| {
            let anchor = world.valid_ground_anchor_of(id)?;
            (world.bodies[anchor.body?].def.motion == Motion::Character).then(|| anchor.point.dot(world.bodies[id].up))
        };
        for index in bodies {
            let id = self.awake[index];
            if self.bodies[id].def.motion == Motion::Character {
                if height_on_another(self, id).is_some() { riders.push(id) } else { self.plan_move(id, dt) }
            }
        }
        let height = |id| height_on_another(self, id).unwrap_or_default();
        riders.compact_sort_by(|&a, &b| height(a).total_cmp(&height(b)).then(a.cmp(&b)));
        riders.drain(..).for_each(|id| self.plan_move(id, dt));
        self.deferred = riders;
    }

    fn plan_move(&mut self, id: BodyId, dt: f32) {
        if !self.characters.contains_key(id) {
            self.characters.insert(id, CharacterState::default());
        }
        let (body, anchor) = (&self.bodies[id], self.valid_ground_anchor_of(id));
        let (up, has_gravity) = (body.up, body.gravity * body.def.gravity_scale != Vec2::ZERO);
        let decay = 1.0 / (1.0 + dt * body.def.linear_damping);
        let velocity = ((body.velocity + body.total_acceleration() * dt) * decay).clamp_length_max(MAX_SPEED);
        // The mean of the two gives the same arc as the solver's substeps do.
        let own_travel = body.velocity.midpoint(velocity) * dt;
        let walked_on = anchor.filter(|_| has_gravity && own_travel.dot(up) <= 0.0);
        let own = walked_on.map_or(own_travel, |GroundAnchor { normal, .. }| {
            let across = sideways(own_travel, up);
            across - up * (across.dot(normal) / normal.dot(up).max(body.ground_cosine))
        });
        let by_ground = |anchor| self.expected_carry(anchor, dt) + self.belt_travel(anchor, dt);
        let carry = body.shift.travel + anchor.map_or(Vec2::ZERO, by_ground);
        // Setting its velocity gives it fresh momentum in every step. Its mass is scaled so that a higher step rate
        // does not make it push harder.
        let is_steered = body.is_steered && (walked_on.is_some() || !has_gravity);
        let plan = MovePlan {
            body: id,
            slot: body.slot(),
            up,
            mass: body.mass.amount * if is_steered { dt * STEERING_RATE } else { 1.0 },
            velocity,
            own_travel,
            carry,
            travel: carry + own,
            yielded: Vec2::ZERO,
            anchor,
            has_gravity,
            is_walking: walked_on.is_some(),
            is_idle: own == Vec2::ZERO && carry.length() < SLEEP_SPEED * dt,
            is_jointed: false,
            is_in_push_chain: false,
            steps: SmallVec::new(),
            feedback: ContactFeedback::of(body),
        };
        let walking_reach = own_travel.length() + body.def.step_height.max(body.def.snap_distance);
        self.bodies[id].travel = plan.travel;
        let slack = own.length().min(MAX_SLACK);
        let margin = SPECULATIVE_DISTANCE + if has_gravity { walking_reach } else { 0.5 * slack };
        self.look_ahead(id, margin, |side| ContactSide { is_idle: plan.is_idle, slack, ..side });
        self.character_scratch.plans.push(plan);
    }

    /// The character in a slot, as the solver takes it.
    #[inline(never)]
    pub(in crate::dynamics) fn solver_character(&self, slot: u32, dt: f32) -> SolverBody {
        let Some(plan) = self.character_scratch.index_of(slot).map(|index| &self.character_scratch.plans[index]) else {
            return SolverBody::default();
        };
        let body = &self.bodies[plan.body];
        let inverse_mass = InverseMass { linear: 1.0 / plan.mass, angular: 0.0 };
        let Some(ground) = plan.anchor.filter(|_| plan.is_walking) else {
            let velocity = body.velocity + (plan.carry + plan.yielded) / dt;
            return SolverBody {
                velocity,
                inverse_mass,
                acceleration: (plan.velocity - body.velocity) / dt,
                ..SolverBody::default()
            };
        };
        // Only a joint can lift it, so only then does it need weight. The weight acts along the ground's normal, so
        // that it does not slide down a slope.
        let weight = if plan.is_jointed { body.total_acceleration() } else { Vec2::ZERO };
        let acceleration = weight.project_onto_normalized(ground.normal);
        SolverBody { velocity: (plan.travel + plan.yielded) / dt, inverse_mass, acceleration, ..SolverBody::default() }
    }
}
