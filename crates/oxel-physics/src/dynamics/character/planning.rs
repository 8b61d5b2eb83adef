//! Plans the move of each character before the solver runs.

use std::ops::Range;

use glam::Vec2;
use smallvec::SmallVec;

use super::feedback::Felt;
use super::ground_anchor::Footing;
use super::move_plan::{Stride, sideways};
use super::state::Character;
use crate::dynamics::contact_side::Side;
use crate::dynamics::solver::{Give, SolverBody};
use crate::tuning::{MAX_SPEED, SLEEP_SPEED, SPECULATIVE_DISTANCE, STEERING_RATE};
use crate::{BodyId, Motion, World};

/// Characters further apart than this get no contact in case one stops, as it would deflect near misses.
const MAX_SLACK: f32 = 4.0;

impl World {
    /// Plans the strides of the characters among some awake bodies. The others must be predicted already.
    pub(in crate::dynamics) fn plan_strides(&mut self, bodies: Range<usize>, dt: f32) {
        let (up, mut riders) = (self.up(), std::mem::take(&mut self.late));
        let height_on_another = |world: &Self, id: BodyId| {
            let footing = world.lasting_footing_of(id)?;
            (world.bodies[footing.body?].def.motion == Motion::Character).then(|| footing.point.dot(up))
        };
        for index in bodies {
            let id = self.awake[index];
            if self.bodies[id].def.motion == Motion::Character {
                if height_on_another(self, id).is_some() { riders.push(id) } else { self.plan_stride(id, up, dt) }
            }
        }
        let height = |id| height_on_another(self, id).unwrap_or_default();
        riders.sort_unstable_by(|&a, &b| height(a).total_cmp(&height(b)).then(a.cmp(&b)));
        riders.drain(..).for_each(|id| self.plan_stride(id, up, dt));
        self.late = riders;
    }

    fn plan_stride(&mut self, id: BodyId, up: Vec2, dt: f32) {
        if !self.characters.contains_key(id) {
            self.characters.insert(id, Character::default());
        }
        let (body, footing) = (&self.bodies[id], self.lasting_footing_of(id));
        let has_weight = self.gravity * body.def.gravity_scale != Vec2::ZERO;
        let decay = 1.0 / (1.0 + dt * body.def.linear_damping);
        let velocity =
            ((body.velocity + body.total_acceleration(self.gravity) * dt) * decay).clamp_length_max(MAX_SPEED);
        // The mean of the two gives the same arc as the solver's substeps do.
        let intent = body.velocity.midpoint(velocity) * dt;
        let walked_on = footing.filter(|_| has_weight && intent.dot(up) <= 0.0);
        let own = walked_on.map_or(intent, |Footing { normal, .. }| {
            let across = sideways(intent, up);
            across - up * (across.dot(normal) / normal.dot(up).max(body.ground_cosine))
        });
        let carry = body.shift.travel + footing.map_or(Vec2::ZERO, |footing| self.expected_carry(footing, dt));
        // Each step gives it its momentum anew, so more steps would make it stronger.
        let is_steered = body.is_steered && (walked_on.is_some() || !has_weight);
        let stride = Stride {
            body: id,
            slot: body.slot(),
            mass: body.mass.amount * if is_steered { dt * STEERING_RATE } else { 1.0 },
            velocity,
            intent,
            carry,
            plan: carry + own,
            braced: Vec2::ZERO,
            footing,
            has_weight,
            is_walking: walked_on.is_some(),
            is_idle: own == Vec2::ZERO && carry.length() < SLEEP_SPEED * dt,
            is_jointed: false,
            is_driven: false,
            steps: SmallVec::new(),
            felt: Felt::of(body),
        };
        let walking_reach = intent.length() + body.def.step_height.max(body.def.snap_distance);
        self.bodies[id].travel = stride.plan;
        let slack = own.length().min(MAX_SLACK);
        let margin = SPECULATIVE_DISTANCE + if has_weight { walking_reach } else { 0.5 * slack };
        self.look_ahead(id, margin, |side| Side { is_idle: stride.is_idle, slack, ..side });
        self.strides.all.push(stride);
    }

    /// The character in a slot, as the solver takes it.
    #[inline(never)]
    pub(in crate::dynamics) fn solver_character(&self, slot: u32, dt: f32) -> SolverBody {
        let Some(stride) = self.strides.index_of(slot).map(|index| &self.strides.all[index]) else {
            return SolverBody::default();
        };
        let body = &self.bodies[stride.body];
        let give = Give { inverse_mass: 1.0 / stride.mass, inverse_inertia: 0.0 };
        let Some(ground) = stride.footing.filter(|_| stride.is_walking) else {
            let velocity = body.velocity + (stride.carry + stride.braced) / dt;
            return SolverBody {
                velocity,
                give,
                acceleration: (stride.velocity - body.velocity) / dt,
                ..SolverBody::default()
            };
        };
        // Only a joint can lift it, against its weight. That goes straight into the ground, so it does not slide down a slope.
        let weight = if stride.is_jointed { body.total_acceleration(self.gravity) } else { Vec2::ZERO };
        let acceleration = weight.project_onto_normalized(ground.normal);
        SolverBody { velocity: (stride.plan + stride.braced) / dt, give, acceleration, ..SolverBody::default() }
    }
}
