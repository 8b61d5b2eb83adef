//! The last guard against tunnelling.
//!
//! Contacts cover the path that a body was expected to take. One that is knocked off that path
//! within the step, or crushed against a wall, is swept here, by a small circle in its middle that cannot catch on seams.

use std::cell::OnceCell;

use glam::Vec2;
use oxel_geometry::{Hull, cast_hull};

use super::solver::SolvedBody;
use crate::{Body, BodyId, Movement, World};

impl World {
    /// Shortens a body's solved move so that it ends in the first fixed collider on its way. Returns whether it did.
    /// The body must not have been moved yet.
    #[inline]
    pub(crate) fn stop_tunnelling(&self, body: &Body, solved: &mut SolvedBody, is_squeezed: bool) -> bool {
        let (moved, safe) = (solved.moved, (0.5 * body.mass.thinnest).powi(2));
        if !is_squeezed && (moved.length_squared() <= safe || moved.distance_squared(body.travel) <= safe) {
            return false;
        }
        // Characters are moved later, so only one that stands still is at its final position.
        let is_fixed = |other: &Body| !other.is_movable() || (!other.is_dynamic() && other.travel == Vec2::ZERO);
        let fraction = self.free_fraction(body, Vec2::ZERO, moved, |other| other.is_none_or(is_fixed));
        solved.moved *= fraction;
        // A body that was knocked keeps its speed for the next step's contact. One that is stuck must lose its speed,
        // or that would build up.
        if is_squeezed && fraction == 0.0 {
            solved.velocity = Vec2::ZERO;
        }
        fraction < 1.0
    }

    /// Moves a bullet back to the first dynamic body that it passed through in this step.
    pub(crate) fn stop_bullet(&mut self, id: BodyId) {
        let body = &self.bodies[id];
        let is_target = |other: Option<&Body>| other.is_some_and(|other| other.is_dynamic() && !other.def.is_bullet);
        let fraction = self.free_fraction(body, -body.travel, body.travel, is_target);
        if fraction < 1.0 {
            let body = &mut self.bodies[id];
            body.position -= body.travel * (1.0 - fraction);
            self.sync_colliders(id, Movement::Travel);
        }
    }

    /// The fraction of `travel` that is free for a small circle in each of a body's parts. The circles start at the
    /// offset `start` from where the parts are now.
    fn free_fraction(&self, body: &Body, start: Vec2, travel: Vec2, blocks: impl Fn(Option<&Body>) -> bool) -> f32 {
        let mut free: f32 = 1.0;
        for &collider in body.colliders.iter().filter(|&&id| self.details[id].def.is_solid()) {
            let placed = self.placed(collider);
            for (center, radius) in placed.form.parts().iter().map(Hull::inner_circle) {
                let (core, from) = (Hull::circle(center, 0.25 * radius), placed.position + start);
                // A part that is buried in tiles must pass through other tiles to get out.
                let is_buried = OnceCell::new();
                let is_passable = |part: &Hull| {
                    part.vertices().len() > 2 && *is_buried.get_or_init(|| self.is_in_level(collider, from + center))
                };
                let seeker = || Some(self.filter_class(collider));
                self.grid.sweep(core.bounds().moved(from), travel, seeker, |other| {
                    if self.details[other].def.is_solid()
                        && blocks(self.body_of(other))
                        && self.may_meet(collider, other)
                    {
                        let offset = from - self.colliders[other].position;
                        let is_near =
                            |bounds: oxel_geometry::Aabb| bounds.is_in_path(core.bounds().moved(offset), travel);
                        self.details[other].form.for_parts(is_near, |_, part| {
                            if let Some(hit) = cast_hull(part, &core, offset, travel)
                                && hit.normal.dot(travel) < 0.0
                                && part.distance_to(center + offset) > 0.0
                                && !self.lets_through(other, Some(body), hit.normal, hit.fraction == 0.0)
                                && !is_passable(part)
                            {
                                free = free.min(hit.fraction);
                            }
                        });
                    }
                    free
                });
            }
        }
        free
    }
}
