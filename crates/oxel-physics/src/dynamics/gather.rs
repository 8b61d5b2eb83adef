//! Collects the contacts and joints of a step, waking what they reach.

use std::mem::take;
use std::ops::Range;

use glam::Vec2;

use super::body::Placement;
use super::contact_side::{ContactSide, corner_travel};
use crate::collision::pairs::Pair;
use crate::tuning::{DEFAULT_FRICTION, MAX_SPEED, PARALLEL_PAIRS, PREDICTED_GAIN, SPECULATIVE_DISTANCE};
use crate::{Body, BodyId, ColliderId, Motion, Movement, PairId, Shift, World};

impl World {
    /// Collects the step's contacts and joints in rounds. Each round handles the bodies that the one before woke.
    pub(super) fn gather_constraints(&mut self, dt: f32) {
        self.contacts.clear();
        self.active_joints.clear();
        self.character_scratch.clear();
        self.gather_scratch.meets_sleepers = false;
        self.gather_scratch.has_kinematic = false;
        self.gather_scratch.has_character = false;
        let (pass, mut pairs) = (self.next_stamp(), take(&mut self.gather_scratch.pairs));
        // Colliders changed since the collision pass may wake bodies too.
        self.find_pairs();
        let (awake_before, mut done) = (self.awake.len(), 0);
        while done < self.awake.len() {
            let (round, first_pair) = (done..self.awake.len(), pairs.len());
            done = round.end;
            round.clone().for_each(|index| self.predict(self.awake[index], dt));
            if self.gather_scratch.has_character {
                self.plan_character_moves(round.clone(), dt);
            }
            self.find_pairs();
            self.list_pairs(round.clone(), &mut pairs);
            self.gather_contacts(&pairs[first_pair..]);
            if !self.joints.is_empty() {
                round.for_each(|index| self.gather_joints(self.awake[index], pass));
            }
        }
        if self.awake.len() > awake_before {
            // Bodies that woke in a later round had no solver slot when their first contacts were made.
            for index in 0..self.contacts.len() {
                let colliders = self.pairs[self.contacts[index].pair].colliders;
                self.contacts[index].slots = colliders.map(|id| self.body_of(id).map_or(0, Body::slot));
            }
        }
        pairs.drain(..).for_each(|pair| self.pairs[pair].is_listed = false);
        self.gather_scratch.pairs = pairs;
    }

    /// Works out where a body is heading, and has the broadphase look that far.
    #[inline]
    fn predict(&mut self, id: BodyId, dt: f32) {
        self.refresh_mass(id);
        let body = &mut self.bodies[id];
        if body.spin.abs() > body.mass.max_spin() {
            body.spin = body.mass.max_spin().copysign(body.spin);
            self.too_fast = Some(body.def.key);
        }
        body.shift_rate = Shift::ZERO;
        if body.shift != Shift::ZERO {
            self.rewind(id, dt);
        }
        let body = &mut self.bodies[id];
        body.turn = body.own_spin() * dt + body.shift.turn;
        body.travel = match body.def.motion {
            Motion::Dynamic => (body.velocity + body.total_acceleration() * (PREDICTED_GAIN * dt)) * dt,
            Motion::Static | Motion::Kinematic => {
                self.gather_scratch.has_kinematic = true;
                body.velocity * dt
            }
            // A character is planned later, once the move of its ground is known.
            Motion::Character => return self.gather_scratch.has_character = true,
        } + body.shift.travel;
        let margin = SPECULATIVE_DISTANCE + corner_travel(body.turn, body.mass.corner_reach);
        self.look_ahead(id, margin, |side| side);
    }

    /// Widens a body's broadphase boxes to cover its travel plus `margin`, and records a [`ContactSide`] for each
    /// collider.
    #[inline]
    pub(super) fn look_ahead(&mut self, id: BodyId, margin: f32, amend: impl Fn(ContactSide) -> ContactSide) {
        let travel = self.bodies[id].travel;
        self.for_colliders_of(id, |world, collider| {
            let area = world.overlap_data[collider].bounds.swept(travel).swept(-world.colliders[collider].sweep);
            world.reserve(collider, area.grown(margin), travel);
            *world.gather_scratch.sides.get_or_default(collider) =
                amend(ContactSide { is_moving: true, ..world.side(collider) });
        });
    }

    #[inline]
    fn side(&self, collider: ColliderId) -> ContactSide {
        let (def, body, position) =
            (&self.details[collider].def, self.body_of(collider), self.colliders[collider].position);
        ContactSide {
            step: self.steps,
            drift: self.colliders[collider].drift,
            bounds: self.overlap_data[collider].bounds,
            position,
            arm: body.map_or(Vec2::ZERO, |body| position - body.center()),
            travel: body.map_or(Vec2::ZERO, |body| body.travel),
            angle: body.map_or(0.0, |body| body.angle),
            corner_reach: body.map_or(0.0, |body| body.mass.corner_reach),
            turn: body.map_or(0.0, |body| body.turn),
            friction: def.friction.unwrap_or(body.map_or(DEFAULT_FRICTION, |body| body.def.friction)),
            bounce: def.restitution.unwrap_or(body.map_or(0.0, |body| body.def.bounce)),
            surface_speed: def.surface_speed,
            slot: body.map_or(0, Body::slot),
            is_movable: body.is_some_and(Body::is_movable),
            is_idle: false,
            slack: 0.0,
            is_moving: false,
            placement: body.map_or(Placement::Solved, Body::placement),
            may_turn: body.is_some_and(|body| (body.def.can_rotate && body.is_dynamic()) || body.turn != 0.0),
            has_surface_rules: def.is_one_way || !self.is_seamless(collider),
        }
    }

    /// Takes a body back to where it was before it was moved by hand.
    fn rewind(&mut self, id: BodyId, dt: f32) {
        let body = &mut self.bodies[id];
        let most_turn = if body.def.motion == Motion::Character { 0.0 } else { body.mass.max_spin() * dt };
        body.shift.travel = body.shift.travel.clamp_length_max(MAX_SPEED * dt);
        body.shift.turn = body.shift.turn.clamp(-most_turn, most_turn);
        body.shift_rate = body.shift.times(1.0 / dt);
        body.position -= body.shift.travel;
        body.set_angle(body.angle - body.shift.turn);
        self.sync_colliders(id, Movement::Travel);
    }

    /// Adds the solid pairs of some awake bodies to those that are listed already.
    fn list_pairs(&mut self, bodies: Range<usize>, pairs: &mut Vec<PairId>) {
        if self.pairs.is_scan_cheaper(bodies.len()) {
            let is_moving =
                |id| self.gather_scratch.sides.get(id).is_some_and(|side| side.is_moving & (side.step == self.steps));
            return self.pairs.list_all(pairs, |&Pair { is_solid, colliders: [a, b], .. }| {
                is_solid && (is_moving(a) || is_moving(b))
            });
        }
        for body in self.awake[bodies].iter().map(|&id| &self.bodies[id]) {
            body.colliders.iter().for_each(|&id| self.pairs.list_of(id, pairs, |pair| pair.is_solid));
        }
    }

    fn gather_contacts(&mut self, pairs: &[PairId]) {
        for &pair in pairs {
            for id in self.pairs[pair].colliders {
                if self.gather_scratch.sides.get_or_default(id).step != self.steps {
                    self.gather_scratch.sides[id] = self.side(id);
                    self.gather_scratch.meets_sleepers |= self.body_of(id).is_some_and(Body::is_asleep);
                }
            }
        }
        let meets_sleepers = self.gather_scratch.meets_sleepers;

        let first_contact = self.contacts.len();
        self.find_all_contacts(pairs);
        for &id in pairs {
            let pair = &mut self.pairs[id];
            if self.gather_scratch.is_for_solver(pair) {
                pair.has_warm_start = false;
                pair.has_cached_manifold = false;
                if take(&mut pair.is_in_contact) && meets_sleepers {
                    self.wake_met(id);
                }
            }
        }
        if meets_sleepers {
            (first_contact..self.contacts.len()).for_each(|index| self.wake_met(self.contacts[index].pair));
        }
    }

    fn wake_met(&mut self, pair: PairId) {
        if !self.pairs[pair].colliders.iter().any(|&id| self.gather_scratch.sides[id].is_idle) {
            self.wake_bodies_of(pair);
        }
    }

    /// The contacts come in the order of their pairs, however many threads find them.
    fn find_all_contacts(&mut self, pairs: &[PairId]) {
        let mut jobs = take(&mut self.gather_scratch.contacts_by_job);
        // The first job adds to the list itself, so that with one thread nothing is copied.
        jobs.resize_with(jobs.len().max(1), Vec::new);
        jobs[0] = take(&mut self.contacts);
        self.threads
            .split(pairs.len(), PARALLEL_PAIRS, &mut jobs, |some, found| self.find_contacts(&pairs[some], found));
        self.contacts = take(&mut jobs[0]);
        jobs.iter_mut().for_each(|found| self.contacts.append(found));
        self.gather_scratch.contacts_by_job = jobs;
    }
}
