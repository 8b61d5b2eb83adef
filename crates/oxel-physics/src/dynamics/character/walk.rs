//! Works out one character's move: sideways, then up or down, sliding along what it meets.
//!
//! Keeping the two apart is what lets it stand still on a slope and walk up and down that at one speed.

use glam::Vec2;
use oxel_geometry::{Aabb, TOUCH_TOLERANCE, direction_and_length};

use super::move_plan::sideways;
use super::obstacle::{BlockPriority, Obstacle};
use super::solved_move::SolvedMove;
use super::walker::{WalkResult, Walker};
use crate::tuning::{CHARACTER_SKIN, SPECULATIVE_DISTANCE};

/// The most surfaces that one move slides along.
const MAX_SLIDES: usize = 5;

/// The most slopes and stairs that it climbs in one step.
const MAX_CLIMBS: usize = 128;

/// How far ahead it goes at least, to get its feet over a step.
const SHORTEST_STEP: f32 = 0.25;

impl Walker<'_> {
    pub fn follow(mut self, solved_move: &SolvedMove, dt: f32) -> WalkResult {
        if self.neighbours.is_empty() {
            self.result.offset = solved_move.carry + solved_move.travel;
            self.result.explored = Aabb::around(&[Vec2::ZERO, solved_move.carry, self.result.offset]);
            return self.result;
        }
        self.ignored = self.plan.anchor.map(|anchor| anchor.ground);
        self.slide(solved_move.carry);
        self.ignored = None;
        self.result.velocity = solved_move.velocity;
        let travel = solved_move.travel
            + if solved_move.is_solved { solved_move.carry - self.result.offset } else { Vec2::ZERO };
        self.depenetrate(BlockPriority::Terrain);

        let across = sideways(travel, self.up);
        if self.plan.has_gravity {
            let start = self.result.offset;
            self.walk(across);
            // The solver's move has the slopes in it, which the walk has now climbed by itself.
            let climbed = if solved_move.is_solved { (self.result.offset - start).dot(self.up) } else { 0.0 };
            self.fall(travel.dot(self.up) - climbed);
            if (solved_move.is_solved || !self.result.met.is_empty()) && !self.plan.swings() {
                self.limit_fall((start - self.result.offset).dot(self.up), dt);
            }
        } else {
            self.slide(travel);
        }
        self.min_priority = BlockPriority::Terrain;
        self.result.crusher = self.depenetrate(BlockPriority::Moving);
        if solved_move.keeps_ground && self.result.ground.is_none() {
            self.snap(across.length(), solved_move.is_solved);
        }
        self.result
    }

    /// Moves sideways, up slopes and steps.
    fn walk(&mut self, across: Vec2) {
        let (ahead, mut left) = (direction_and_length(across).0, across);
        for _ in 0..MAX_CLIMBS {
            let Some(obstacle) = self.advance(&mut left) else { return };
            let rest = left.dot(ahead);
            if self.is_ground(obstacle.normal) && obstacle.normal.dot(ahead) < 0.0 {
                let along = obstacle.normal.perp();
                left = along * (rest / along.dot(ahead));
                self.foothold = obstacle.point.dot(self.up);
            } else if let Some(gone) = self.step_up(ahead, rest) {
                left = ahead * (rest - gone).max(0.0);
            } else if self.plan.is_walking || !self.slip_past_corner(&obstacle, ahead) {
                self.result.velocity -= ahead * self.result.velocity.dot(ahead).max(0.0);
                return self.result.met.push(obstacle);
            }
            if left.length() < TOUCH_TOLERANCE {
                return;
            }
        }
    }

    /// Tries to go on from a step higher, and keeps that if it ends on ground. Gives how far ahead it got.
    fn step_up(&mut self, ahead: Vec2, rest: f32) -> Option<f32> {
        let (height, mut lifted) =
            (self.body.def.step_height, self.plan.is_walking.then(|| self.trial(BlockPriority::Moving))?);
        lifted.advance(&mut (self.up * height));
        // Measured at the contact, as round feet come down beside a step lower than its top.
        let highest = self.lowest_point().max(self.foothold) + height + CHARACTER_SKIN;
        // A long way ahead it could land on a later stair, which is too high.
        for reach in [(0.5 * height).max(SHORTEST_STEP), SHORTEST_STEP] {
            let mut tried = lifted.clone();
            tried.advance(&mut (ahead * rest.min(reach)));
            let gone = (tried.result.offset - lifted.result.offset).dot(ahead);
            let ground = tried.ground_within((lifted.result.offset - self.result.offset).dot(self.up) + CHARACTER_SKIN);
            self.result.explored = self.result.explored.union(tried.result.explored);
            let ground = ground.filter(|_| gone > TOUCH_TOLERANCE)?;
            if ground.point.dot(self.up) <= highest {
                self.result.offset = tried.result.offset - self.up * ground.distance;
                self.foothold = ground.point.dot(self.up);
                return Some(gone);
            }
        }
        None
    }

    /// Moves up or down, stopping at ground and ceilings and sliding along all else.
    fn fall(&mut self, rise: f32) {
        let mut left = self.up * rise;
        let mut last_normal: Option<Vec2> = None;
        for _ in 0..MAX_SLIDES {
            let Some(obstacle) = self.advance(&mut left) else { return };
            let is_wedged =
                last_normal.is_some_and(|last| last.perp_dot(self.up) * obstacle.normal.perp_dot(self.up) < 0.0);
            if rise < 0.0 && (self.is_ground(obstacle.face_normal) || is_wedged) {
                return self.land(obstacle);
            }
            if rise > 0.0 && last_normal.is_none() && self.slip_past_corner(&obstacle, self.up) {
                continue;
            }
            self.result.met.push(obstacle);
            if is_wedged || self.is_ground(-obstacle.normal) {
                self.result.velocity -= self.up * self.result.velocity.dot(self.up).max(0.0);
                return;
            }
            left = left.reject_from_normalized(obstacle.normal);
            // The solver has not checked this direction, so movable bodies block it too.
            last_normal = Some(obstacle.normal);
            self.min_priority = BlockPriority::Movable;
        }
    }

    /// After something has slowed a fall, limits the falling speed to what the actual `drop` could have given.
    fn limit_fall(&mut self, drop: f32, dt: f32) {
        let [before, unhindered, now] =
            [self.body.velocity, self.plan.velocity, self.result.velocity].map(|velocity| -velocity.dot(self.up));
        if before >= 0.0 && unhindered > before {
            let fastest = (before * before + 2.0 * drop * (unhindered - before) / dt).max(0.0).sqrt();
            self.result.velocity += self.up * (now - fastest).max(0.0);
        }
    }

    /// Snaps down to the ground, by at most the drop of the steepest slope that it could have walked.
    fn snap(&mut self, walked: f32, is_solved: bool) {
        let cosine = self.body.ground_cosine;
        let steepest_drop = walked * ((1.0 - cosine * cosine).sqrt() / cosine).min(4.0);
        let distance = match self.body.def.snap_distance {
            0.0 if is_solved => SPECULATIVE_DISTANCE,
            0.0 => return,
            // Stairs go down a whole one at a time.
            stair => stair * (steepest_drop / stair).ceil().max(1.0) + CHARACTER_SKIN,
        };
        if let Some(ground) = self.ground_within(distance) {
            self.result.offset -= self.up * ground.distance;
            self.land(ground);
        }
    }

    fn ground_within(&mut self, distance: f32) -> Option<Obstacle> {
        self.first_obstacle(-self.up, distance).filter(|found| self.is_ground(found.face_normal))
    }

    fn land(&mut self, ground: Obstacle) {
        let normal = if self.is_ground(ground.normal) { ground.normal } else { ground.face_normal };
        self.result.velocity = self.result.velocity.reject_from_normalized(self.up);
        self.result.ground = Some(ground);
        self.result.met.push(Obstacle { normal, ..ground });
    }

    /// Moves along everything alike, and round corners.
    fn slide(&mut self, travel: Vec2) {
        let mut left = travel;
        for _ in 0..MAX_SLIDES {
            let heading = direction_and_length(left).0;
            let Some(obstacle) = self.advance(&mut left) else { return };
            if self.slip_past_corner(&obstacle, heading) {
                continue;
            }
            self.result.velocity -= obstacle.normal * self.result.velocity.dot(obstacle.normal).min(0.0);
            self.result.met.push(obstacle);
            left = left.reject_from_normalized(obstacle.normal);
            // In a corner, sliding on would lead back the way it came.
            if left.dot(travel) <= 0.0 {
                return;
            }
        }
    }

    /// The height of the character's feet, along up.
    fn lowest_point(&self) -> f32 {
        let solids = self.body.colliders.iter().filter(|&&id| self.world.details[id].def.is_solid());
        let heights = solids.map(|&id| self.world.placed(id)).flat_map(|placed| {
            let height = (placed.position + self.result.offset).dot(self.up);
            placed.form.parts().iter().map(move |part| height - part.reach(-self.up))
        });
        heights.fold(f32::INFINITY, f32::min)
    }
}
