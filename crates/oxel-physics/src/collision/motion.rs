//! Moving colliders, and keeping the broadphase's box around each.

use glam::{Affine2, Vec2};
use oxel_geometry::Aabb;

use super::collider::filter_classes;
use super::search_job::NO_TURN;
use crate::tuning::{CACHED_COLLIDERS, PROXY_LOOKAHEAD, PROXY_MARGIN, PROXY_MAX_LEAD, PROXY_SIZE_SHARE};
use crate::{ColliderId, World, prefetch};

/// How something gets to a new place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Movement {
    /// Through all that lies between.
    Travel,
    /// Without passing anything.
    Teleport,
}

impl World {
    /// Moves, turns and scales a collider.
    #[inline]
    pub fn place_collider(&mut self, id: ColliderId, transform: Affine2, movement: Movement) {
        self.move_collider(id, transform, movement);
        if self.summaries[id].body.is_some() {
            self.update_attachment(id);
        }
        if self.summaries[id].is_solid {
            self.wake_neighbours(id);
        }
    }

    /// Starts to fetch the forms that a loop over colliders is going to turn. `ahead` gives the collider of so many
    /// rounds later. Each stage reads what the one before fetched.
    #[inline(always)]
    pub fn prefetch_forms(&self, ahead: impl Fn(usize) -> Option<ColliderId>) {
        if self.colliders.len() <= CACHED_COLLIDERS {
            return;
        }
        if let Some(id) = ahead(6) {
            self.details[id].form.storage().into_iter().for_each(prefetch);
        }
        if let Some(id) = ahead(3) {
            self.details[id].form.outer_storage().flatten().filter_map(<[Vec2]>::first).for_each(prefetch);
        }
    }

    /// Has colliders travel to new positions, without turning or scaling them.
    #[inline]
    pub fn translate_colliders(&mut self, moves: impl IntoIterator<Item = (ColliderId, Vec2)>) {
        for (id, translation) in moves {
            if !self.try_translate_collider(id, translation) {
                std::hint::cold_path();
                self.refit_strays();
                self.place_collider(
                    id,
                    Affine2 { matrix2: self.details[id].form.linear(), translation },
                    Movement::Travel,
                );
            }
        }
        self.refit_strays();
    }

    /// The short way, for a collider that [`is_plain`](super::collider::OverlapData::is_plain).
    #[inline]
    fn try_translate_collider(&mut self, id: ColliderId, position: Vec2) -> bool {
        let (collider, area) = (&mut self.colliders[id], &mut self.overlap_data[id]);
        let bounds = collider.form_bounds.moved(position);
        if !area.is_plain {
            return false;
        }
        if !collider.fat_bounds.contains(bounds) {
            if !bounds.size().is_finite() {
                return false;
            }
            self.strays.push((id, fat_around(bounds, position - collider.position)));
        }
        collider.position = position;
        area.bounds = bounds;
        self.mark_changed(id);
        true
    }

    /// In a loop of its own, the cache misses of one overlap with those of the next.
    #[inline]
    fn refit_strays(&mut self) {
        for index in 0..self.strays.len() {
            if let [_, _, _, (soon, fat), _, _, (later, _), ..] = self.strays[index..] {
                self.grid.prefetch_location(later);
                self.grid.prefetch_update(soon, fat);
            }
            let (id, fat) = self.strays[index];
            // One that has moved twice may be back in its box, or need its later one.
            let (old, bounds) = (self.colliders[id].fat_bounds, self.overlap_data[id].bounds);
            if fat.contains(bounds) && !old.contains(bounds) {
                self.set_fat_bounds(id, fat);
            }
        }
        self.strays.clear();
    }

    #[inline]
    pub(crate) fn move_collider(&mut self, id: ColliderId, transform: Affine2, movement: Movement) {
        let (collider, position) = (&mut self.colliders[id], transform.translation);
        collider.drift += f64::from(self.details[id].form.set_linear(transform.matrix2));
        let travel = position - std::mem::replace(&mut collider.position, position);
        if movement == Movement::Teleport {
            collider.sweep = Vec2::ZERO;
            self.release_contacts(id);
            self.detach_riders(id);
            return self.refit(id, Vec2::ZERO);
        }
        if self.details[id].def.is_swept && travel != Vec2::ZERO {
            if collider.sweep == Vec2::ZERO {
                self.sweepers.push(id);
            }
            collider.sweep += travel;
        }
        self.refit(id, travel);
    }

    /// Makes the broadphase box of a collider hold `area`, and not much more. `heading` is its motion in one step.
    #[inline]
    pub(crate) fn reserve(&mut self, id: ColliderId, area: Aabb, heading: Vec2) {
        let fat = self.colliders[id].fat_bounds;
        let most_spare = 2.0 * margin_around(area) + 2.0 * PROXY_LOOKAHEAD * heading.abs().max_element();
        let fits = fat.contains(area) && area.grown(most_spare).contains(fat);
        if !fits && !fat.is_empty() {
            self.set_fat_bounds(id, fat_around(area, heading));
        }
    }

    #[inline]
    pub(crate) fn mark_changed(&mut self, id: ColliderId) {
        if !std::mem::replace(&mut self.overlap_data[id].is_changed, true) {
            self.changed.push(id);
        }
    }

    #[inline]
    pub(crate) fn mark_unpaired(&mut self, id: ColliderId) {
        if self.search_turns[id] == NO_TURN {
            self.search_turns[id] = self.unpaired.len() as u32;
            self.unpaired.push(id);
        }
        self.mark_changed(id);
    }

    /// Updates a collider's bounds and its broadphase box after its form, position or settings have changed.
    #[inline]
    pub(crate) fn refit(&mut self, id: ColliderId, heading: Vec2) {
        let is_terrain = self.note_if_terrain(id);
        let (collider, area, detail) = (&mut self.colliders[id], &mut self.overlap_data[id], &self.details[id]);
        let form_bounds = detail.form.bounds().unwrap_or(Aabb::EMPTY);
        let bounds = form_bounds.moved(collider.position);
        if detail.def.is_disabled || !bounds.size().is_finite() {
            return self.leave_broadphase(id);
        }
        collider.form_bounds = form_bounds;
        area.bounds = bounds;
        area.primitive = detail.form.primitive();
        area.is_plain = !(detail.def.is_swept || detail.def.is_static || detail.def.body.is_some() || is_terrain);
        if is_terrain {
            self.terrain.note(bounds);
        }
        if collider.fat_bounds.is_empty() {
            // No margin until it moves, so that tiles side by side make no pairs.
            collider.fat_bounds = bounds;
            collider.sweep = Vec2::ZERO;
            self.grid.insert(id, bounds, &filter_classes(&self.summaries, &self.details));
            return self.mark_unpaired(id);
        }
        let (fat, covered) = (collider.fat_bounds, bounds.swept(-collider.sweep));
        // The box that a step reserves is wider than `covered`. To keep that box, shrink only one that is far too wide.
        let most_spare = 4.0 * PROXY_MAX_LEAD + bounds.size().max_element() + heading.abs().max_element();
        if !(fat.contains(covered) && covered.grown(most_spare).contains(fat)) {
            self.set_fat_bounds(id, fat_around(covered, heading));
        }
        self.mark_changed(id);
    }

    pub(crate) fn leave_broadphase(&mut self, id: ColliderId) {
        let mut cursor = self.pairs.cursor(id);
        while let Some((pair, _)) = cursor.next(&self.pairs) {
            self.remove_pair(pair);
        }
        let collider = &mut self.colliders[id];
        self.overlap_data[id].bounds = Aabb::EMPTY;
        self.overlap_data[id].is_plain = false;
        if !std::mem::replace(&mut collider.fat_bounds, Aabb::EMPTY).is_empty() {
            self.grid.remove(id, &filter_classes(&self.summaries, &self.details));
        }
    }

    fn set_fat_bounds(&mut self, id: ColliderId, fat: Aabb) {
        self.colliders[id].fat_bounds = fat;
        self.grid.update(id, fat, &filter_classes(&self.summaries, &self.details));
        self.mark_unpaired(id);
    }
}

/// The broadphase box for an area that moves by `heading` in each step.
#[inline]
fn fat_around(area: Aabb, heading: Vec2) -> Aabb {
    let margin = margin_around(area);
    let most = Vec2::splat(PROXY_MAX_LEAD.max(2.0 * margin));
    area.grown(margin).swept((heading * PROXY_LOOKAHEAD).clamp(-most, most))
}

#[inline]
fn margin_around(area: Aabb) -> f32 {
    PROXY_MARGIN.max(PROXY_SIZE_SHARE * area.size().min_element())
}
