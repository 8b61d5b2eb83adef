//! Moves each character once the solver has run, and records what it touched.

use std::mem::take;

use glam::Vec2;
use oxel_geometry::Aabb;

use super::move_plan::MovePlan;
use super::obstacle::{BlockPriority, Neighbour, Obstacle};
use super::state::CharacterState;
use super::walker::{WalkResult, Walker};
use crate::dynamics::body::Placement;
use crate::tuning::{MAX_SPEED, ONE_WAY_DEPTH, RESTING_GAP};
use crate::{BodyId, ColliderId, ContactDetails, Crush, Movement, World};

/// A walk that leaves its broadphase box is repeated with a wider box, at most this many times.
const MAX_WIDENINGS: usize = 4;

impl World {
    /// Whether a character has no room left between things that do not give way.
    pub fn is_crushed(&self, id: BodyId) -> bool {
        self.characters.get(id).is_some_and(|character| character.is_crushed)
    }

    /// One of the crushes that began in the last step and that this has not given yet.
    pub fn take_crush(&mut self) -> Option<Crush> {
        self.character_scratch.crushes.pop()
    }

    /// Moves every character. All other bodies must be where the step leaves them.
    #[inline(never)]
    pub(in crate::dynamics) fn move_characters(&mut self, dt: f32) {
        if self.character_scratch.plans.is_empty() {
            return;
        }
        self.collect_feedback();
        self.record_crowd_contacts(dt);
        let (plans, mut neighbours) =
            (take(&mut self.character_scratch.plans), take(&mut self.character_scratch.neighbours));
        for plan in &plans {
            let walked = self.walk_plan(plan, &mut neighbours, dt);
            self.apply_walk_result(plan, &walked, dt);
            self.record_character_contacts(plan, &walked.met, &neighbours);
        }
        self.character_scratch.crushes.reverse();
        self.character_scratch.plans = plans;
        self.character_scratch.neighbours = neighbours;
    }

    fn walk_plan(&mut self, plan: &MovePlan, neighbours: &mut Vec<Neighbour>, dt: f32) -> WalkResult {
        let solved_move = self.solved_move_of(plan, dt);
        let mut widenings = 0;
        loop {
            self.find_pairs();
            self.list_neighbours(plan, neighbours);
            let walked = Walker::new(self, plan, neighbours, solved_move.velocity).follow(&solved_move, dt);
            if widenings == MAX_WIDENINGS || !self.widen_proxies(plan.body, walked.explored) {
                return walked;
            }
            widenings += 1;
        }
    }

    /// Widens a character's broadphase boxes to cover all offsets in `explored`. Returns whether any had to grow.
    fn widen_proxies(&mut self, id: BodyId, explored: Aabb) -> bool {
        let mut is_widened = false;
        self.for_colliders_of(id, |world, collider| {
            let (bounds, fat) = (world.overlap_data[collider].bounds, world.colliders[collider].fat_bounds);
            let area = bounds.moved(explored.min).union(bounds.moved(explored.max));
            if world.summaries[collider].is_solid && !fat.is_empty() && !fat.contains(area) {
                world.reserve(collider, area.union(fat), Vec2::ZERO);
                is_widened = true;
            }
        });
        is_widened
    }

    /// Puts a character where its walk ended.
    fn apply_walk_result(&mut self, plan: &MovePlan, walked: &WalkResult, dt: f32) {
        let (id, up) = (plan.body, plan.up);
        let anchor =
            walked.ground.map(|ground| self.new_ground_anchor(ground.collider, ground.point, ground.face_normal));
        let body = &mut self.bodies[id];
        body.position += walked.offset;
        // Sideways speed is the game's to set, but a jump from a lift must clear it as from the ground.
        let risen = (plan.carry - body.shift.travel).dot(up).min(walked.offset.dot(up));
        let lift = if anchor.is_none() { risen.max(0.0) / dt } else { 0.0 };
        body.velocity = (walked.velocity + up * lift).clamp_length_max(MAX_SPEED);
        // The walk may have put it where the solver did not.
        body.placement = if self.solver.was_pushed_out(body.slot()) { Placement::PushedOut } else { Placement::Placed };

        let mut support_tracker = plan.feedback.support_tracker;
        walked.met.iter().for_each(|obstacle| support_tracker.rest_against(obstacle.normal));
        body.support = support_tracker.support();
        if plan.has_gravity {
            body.support.set_ground(walked.ground.map(|ground| ground.face_normal));
        }

        let (key, thinnest, before) = (body.def.key, body.mass.thinnest, self.characters[id]);
        let crusher =
            walked.crusher.or(self.crushing_pusher(plan, walked.offset)).or(plan.crushing_body(&before, thinnest));
        if let Some(by) = crusher.filter(|_| !before.is_crushed) {
            self.character_scratch.crushes.push(Crush { body: key, by: self.summaries[by].key });
        }
        let climb = if plan.is_walking { walked.offset.dot(up) / dt } else { 0.0 };
        let squeeze = plan.feedback.squeeze.map_or(0.0, |(depth, _)| depth);
        self.characters[id] = CharacterState { anchor, is_crushed: crusher.is_some(), squeeze, climb };

        self.sync_colliders(id, Movement::Travel);
        if plan.is_idle && walked.offset.length() > RESTING_GAP {
            // Its contacts have woken nothing, as it was not expected to move.
            self.for_colliders_of(id, Self::wake_neighbours);
        }
    }

    /// Marks what a character ran into, or still rests against, as in contact.
    fn record_character_contacts(&mut self, plan: &MovePlan, met: &[Obstacle], neighbours: &[Neighbour]) {
        for &Neighbour { pair, visitor, collider, priority } in neighbours {
            if let Some(obstacle) = met.iter().find(|obstacle| obstacle.pair == pair) {
                self.contact_caches[pair].details = self.details_of(plan, obstacle, collider);
                self.pairs[pair].is_in_contact = true;
            } else if self.pairs[pair].is_in_contact
                && (priority >= BlockPriority::Terrain || self.details[collider].def.is_one_way)
            {
                // Check that the contact still exists. The character may have climbed the step, or a one-way lift may
                // have passed it.
                let deepest = if self.details[collider].def.is_one_way { ONE_WAY_DEPTH } else { f32::INFINITY };
                let touch = self.placed(visitor).penetration(self.placed(collider), RESTING_GAP);
                self.pairs[pair].is_in_contact = touch.is_some_and(|touch| touch.depth < deepest);
            }
        }
    }

    fn details_of(&self, plan: &MovePlan, obstacle: &Obstacle, other: ColliderId) -> ContactDetails {
        let normal = if self.pairs[obstacle.pair].colliders[0] == other { obstacle.normal } else { -obstacle.normal };
        let speed = (-plan.velocity.dot(obstacle.normal)).max(0.0);
        let impulse = speed * self.bodies[plan.body].mass.amount;
        ContactDetails { point: obstacle.point, normal, depth: 0.0, speed, impulse }
    }
}
