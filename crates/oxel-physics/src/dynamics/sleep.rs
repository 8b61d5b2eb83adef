//! Takes resting bodies out of the simulation, an island of touching ones at a time, and puts them back.

use glam::Vec2;

use super::body::Placement;
use crate::tuning::SLEEP_SECONDS;
use crate::{BodyId, ColliderId, Motion, PairId, Shift, World};

impl World {
    /// Makes a body, and all that fell asleep with it, take part in the next step.
    pub fn wake(&mut self, id: BodyId) {
        let body = &mut self.bodies[id];
        body.rest_seconds = 0.0;
        if body.def.motion == Motion::Static || body.def.is_disabled {
            return;
        }
        let mut next = Some(id);
        while let Some(id) = next.filter(|&id| !self.bodies[id].is_awake()) {
            let body = &mut self.bodies[id];
            body.awake_index = Some(self.awake.len() as u32);
            body.rest_seconds = 0.0;
            next = body.next_asleep.take();
            self.awake.push(id);
        }
    }

    pub(crate) fn wake_body_of(&mut self, collider: ColliderId) {
        if let Some(id) = self.summaries[collider].body.filter(|&id| self.bodies[id].is_asleep()) {
            self.wake(id);
        }
    }

    /// Wakes a body that may have been put into something.
    pub(crate) fn wake_as_placed(&mut self, id: BodyId) {
        self.bodies[id].placement = self.bodies[id].placement.max(Placement::Placed);
        self.wake(id);
    }

    /// Wakes the body of a collider that something may have been put into, if it sleeps.
    pub(crate) fn wake_body_of_as_placed(&mut self, collider: ColliderId) {
        if let Some(id) = self.summaries[collider].body {
            self.bodies[id].placement = self.bodies[id].placement.max(Placement::Placed);
        }
        self.wake_body_of(collider);
    }

    pub(crate) fn wake_bodies_of(&mut self, pair: PairId) {
        self.pairs[pair].colliders.into_iter().for_each(|collider| self.wake_body_of(collider));
    }

    /// Wakes the bodies near a collider that the game changed, as it may now block them or no longer support them.
    pub(crate) fn wake_neighbours(&mut self, collider: ColliderId) {
        let mut cursor = self.pairs.cursor(collider);
        while let Some((pair, other)) = cursor.next(&self.pairs) {
            if self.pairs[pair].is_solid {
                self.pairs[pair].has_cached_manifold = false;
                self.wake_body_of_as_placed(other);
            }
        }
    }

    /// Marks all of a collider's pairs as no longer in contact.
    pub(crate) fn release_contacts(&mut self, collider: ColliderId) {
        let mut cursor = self.pairs.cursor(collider);
        while let Some((pair, _)) = cursor.next(&self.pairs) {
            self.pairs[pair].is_in_contact = false;
        }
        self.mark_changed(collider);
    }

    /// Takes a body out of the awake list and out of any sleeping island, which wakes.
    pub(crate) fn deactivate(&mut self, id: BodyId) {
        if self.bodies[id].is_asleep() {
            self.wake(id);
        }
        let body = &mut self.bodies[id];
        let Some(index) = body.awake_index.take() else { return };
        body.travel = Vec2::ZERO;
        body.turn = 0.0;
        body.shift_rate = Shift::ZERO;
        self.awake.swap_remove(index as usize);
        if let Some(&swapped) = self.awake.get(index as usize) {
            self.bodies[swapped].awake_index = Some(index);
        }
    }

    /// Puts to sleep each island of which every body has rested long enough.
    pub(crate) fn sleep_resting_islands(&mut self) {
        // Bodies woken after the solver ran have no contacts in this step; they wait for the next.
        let solved = &self.moved;
        let is_sleepy = |id: BodyId| self.bodies[id].rest_seconds >= SLEEP_SECONDS;
        let islands = &mut self.islands;
        islands.sets.reset(solved.len());
        let links = self.contacts.iter().map(|contact| contact.slots).chain(self.solver.joint_slots());
        // A kinematic body is awake only while it moves, so it should keep its island awake. A character is always
        // awake, so it must not join an island.
        let joins = |slot: u32| slot > 0 && self.bodies[solved[slot as usize - 1]].def.motion != Motion::Character;
        for [a, b] in links.filter(|&[a, b]| joins(a) && joins(b)) {
            islands.sets.join(a - 1, b - 1);
        }
        islands.must_stay_awake.clear();
        islands.must_stay_awake.resize(solved.len(), false);
        for (index, &id) in (0..).zip(solved) {
            let root = islands.sets.root(index);
            islands.must_stay_awake[root as usize] |= !is_sleepy(id);
        }

        for index in 0..self.moved.len() {
            let root = self.islands.sets.root(index as u32) as usize;
            if !self.islands.must_stay_awake[root] {
                self.put_to_sleep(self.moved[index], self.moved[root]);
            }
        }
    }

    /// Adds a body to the ring of `first`, which is itself or already asleep.
    fn put_to_sleep(&mut self, id: BodyId, first: BodyId) {
        self.deactivate(id);
        let next = self.bodies[first].next_asleep.replace(id).unwrap_or(first);
        let body = &mut self.bodies[id];
        body.next_asleep = Some(next);
        body.velocity = Vec2::ZERO;
        body.spin = 0.0;
    }
}
