//! One step of the simulation, from prediction to sleep.

use std::mem::take;

use glam::Vec2;

use super::body::Placement;
use super::solver::{InverseMass, SolverBody};
use super::support::SupportTracker;
use crate::tuning::{MAX_BALL_SPIN, MAX_SPEED, ONE_WAY_DEPTH, SLEEP_SECONDS, SLEEP_SPEED, WORLD_LIMIT};
use crate::{Body, BodyId, Motion, Movement, Shift, World};

impl World {
    /// Advances all awake bodies by `dt` seconds.
    pub fn step(&mut self, dt: f32) {
        self.steps += 1;
        self.broken.clear();
        self.gather_constraints(dt);
        self.moved.clone_from(&self.awake);
        if self.moved.is_empty() {
            return;
        }

        self.assign_roles();
        let (mut solver, mut support_trackers) = (take(&mut self.solver), take(&mut self.support_trackers));
        support_trackers.clear();
        support_trackers.push(SupportTracker::default());
        let bodies = self
            .moved
            .iter()
            .map(|&id| &self.bodies[id])
            .inspect(|body| support_trackers.push(SupportTracker::new(body.up, body.ground_cosine)));
        solver.begin(dt, bodies.map(|body| self.solver_body(body, dt)));
        self.solver = solver;
        self.support_trackers = support_trackers;
        for &id in &self.active_joints {
            self.solver.add_joint(self.joints[id].constraint(&self.bodies));
        }
        self.solver.solve(&mut self.contacts);
        // Absurd masses or levers can make the solver diverge. Its impulses would then spoil every later step.
        let is_sound = !self.solver.reset_diverged();
        self.remember_joints(dt, is_sound);
        if is_sound {
            self.cache_contacts();
        }

        self.finish_bodies(dt);
        self.part_broken_joints();
    }

    /// The bodies that the last step may have moved.
    pub fn moved_bodies(&self) -> &[BodyId] {
        &self.moved
    }

    /// The key of a body that was stopped at the [`WORLD_LIMIT`] since the last call.
    pub fn take_escaped(&mut self) -> Option<u64> {
        self.escaped.take()
    }

    #[inline]
    fn solver_body(&self, body: &Body, dt: f32) -> SolverBody {
        match body.def.motion {
            Motion::Dynamic => SolverBody {
                velocity: body.velocity + body.shift_rate.travel,
                spin: body.own_spin() + body.shift_rate.turn,
                inverse_mass: InverseMass { linear: 1.0 / body.mass.amount, angular: body.mass.inverse_inertia },
                acceleration: body.total_acceleration(),
                angular_acceleration: (body.torque * body.mass.inverse_inertia)
                    .clamp(-1e3 * MAX_BALL_SPIN, 1e3 * MAX_BALL_SPIN),
                damping: [body.def.linear_damping, body.def.angular_damping],
            },
            Motion::Kinematic => {
                SolverBody { velocity: body.travel / dt, spin: body.turn / dt, ..SolverBody::default() }
            }
            Motion::Character => self.solver_character(body.slot(), dt),
            Motion::Static => SolverBody::default(),
        }
    }

    /// Applies the solver's results. Plain dynamic bodies take one pass. Bullets, characters and the rest wait for
    /// those.
    fn finish_bodies(&mut self, dt: f32) {
        let (mut deferred, mut are_any_sleepy) = (take(&mut self.deferred), false);
        for index in 0..self.moved.len() {
            let id = self.moved[index];
            self.finish_body(id, dt);
            let body = &mut self.bodies[id];
            are_any_sleepy |= body.rest_seconds >= SLEEP_SECONDS;
            if body.is_dynamic() && !body.def.is_bullet && !body.has_escaped() {
                body.end_step(dt)
            } else {
                deferred.push(id)
            }
        }
        for &id in &deferred {
            if self.bodies[id].is_dynamic() && self.bodies[id].def.is_bullet {
                self.stop_bullet(id);
            }
        }
        self.move_characters(dt);
        if are_any_sleepy {
            self.sleep_resting_islands();
        }
        for id in deferred.drain(..) {
            self.bodies[id].end_step(dt);
            self.deactivate_if_done(id);
        }
        self.deferred = deferred;
    }

    /// Copies the solver's result into a body.
    #[inline]
    fn finish_body(&mut self, id: BodyId, dt: f32) {
        let body = &self.bodies[id];
        let (mut solved, support_tracker) =
            (self.solver.body(body.slot()), self.support_trackers[body.slot() as usize]);
        let mut is_inside = self.solver.was_pushed_out(body.slot());
        let (moved, turned) = match body.def.motion {
            Motion::Dynamic => {
                let is_squeezed = is_inside
                    || body.placement == Placement::PushedOut
                    || support_tracker.tightest_gap < -0.5 * body.mass.thinnest;
                is_inside |= self.stop_tunnelling(body, &mut solved, is_squeezed);
                (solved.moved, solved.turned)
            }
            // Summed over substeps these would pick up rounding, and a platform would drift.
            Motion::Kinematic => (body.travel, body.turn),
            Motion::Static | Motion::Character => return,
        };
        let is_linked = self.solver.is_linked(body.slot());
        let body = &mut self.bodies[id];
        body.placement = if is_inside { Placement::PushedOut } else { Placement::Solved };
        let old_arm = body.rotation.rotate(body.mass.center);
        body.set_angle(body.angle + turned);
        body.position += moved + (old_arm - body.rotation.rotate(body.mass.center));
        if body.is_dynamic() {
            let max_spin = body.mass.max_spin();
            body.velocity = (solved.velocity - body.shift_rate.travel).clamp_length_max(MAX_SPEED);
            body.spin = (solved.spin - body.shift_rate.turn).max(-max_spin).min(max_spin);
            let speed =
                body.velocity.length().max(moved.length() / dt) + body.spin.abs() * body.mass.outer_radius.max(1.0);
            // A body with no contact or joint has nothing to slow it, so it sleeps only when it has all but stopped.
            let is_slow = if is_linked { speed < SLEEP_SPEED } else { speed < 1e-3 };
            let rests = body.def.can_sleep && is_slow && !support_tracker.is_on_belt;
            body.rest_seconds = if rests { body.rest_seconds + dt } else { 0.0 };
            body.travel = moved;
            body.support = support_tracker.support();
        }
        self.sync_colliders(id, Movement::Travel);
    }

    fn deactivate_if_done(&mut self, id: BodyId) {
        let body = &mut self.bodies[id];
        if body.has_escaped() {
            body.velocity = Vec2::ZERO;
            body.spin = 0.0;
            self.escaped = Some(body.def.key);
            self.deactivate(id);
        } else if body.def.motion == Motion::Kinematic && body.travel == Vec2::ZERO && body.turn == 0.0 {
            self.deactivate(id);
        }
    }
}

impl Body {
    /// Clears the state that lasts for one step.
    #[inline]
    fn end_step(&mut self, dt: f32) {
        self.acceleration = Vec2::ZERO;
        self.torque = 0.0;
        self.shift = Shift::ZERO;
        self.is_steered = false;
        self.drop.take_if(|drop| {
            drop.from += drop.velocity * dt;
            drop.seconds_left -= dt;
            drop.seconds_left <= 0.0 || (drop.from - self.position).dot(self.up) >= 2.0 * ONE_WAY_DEPTH
        });
    }

    #[inline]
    fn has_escaped(&self) -> bool {
        self.position.abs().max_element() > WORLD_LIMIT
    }
}
