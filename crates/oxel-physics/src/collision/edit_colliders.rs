//! Adding, changing and removing colliders.

use glam::Vec2;
use oxel_geometry::{Aabb, Form, Placed, Primitive};

use super::collider::{Collider, ColliderDetail, ColliderSummary, OverlapData, filter_classes};
use super::filter::FilterClass;
use super::search_job::NO_TURN;
use crate::tuning::RESTING_GAP;
use crate::{ColliderDef, ColliderId, World};

impl World {
    /// Adds a collider with the origin of `form` at `position`.
    pub fn add_collider(&mut self, def: ColliderDef, form: Form, position: Vec2) -> ColliderId {
        let (id, serial) = (self.collider_ids.take(), self.next_stamp());
        let (form_bounds, fat_bounds, sweep) = (Aabb::EMPTY, Aabb::EMPTY, Vec2::ZERO);
        self.colliders.put(id, Collider { position, form_bounds, fat_bounds, sweep, drift: 0.0 });
        self.overlap_data.put(
            id,
            OverlapData { bounds: Aabb::EMPTY, primitive: Primitive::OTHER, is_changed: false, is_plain: false },
        );
        self.search_turns.put(id, NO_TURN);
        self.pairs.add_collider(id);
        self.update_summary(id, serial, &def);
        self.details.put(id, ColliderDetail { def, form });
        self.attach_to_body(id);
        self.refit(id, Vec2::ZERO);
        id
    }

    /// Removes a collider, ending its contacts.
    pub fn remove_collider(&mut self, id: ColliderId) {
        self.note_if_terrain(id);
        self.leave_broadphase(id);
        self.detach_from_body(id);
        self.summaries[id].serial = 0;
        self.summaries[id].body = None;
        self.details[id] = ColliderDetail::default();
        self.collider_ids.release(id);
    }

    /// Changes a collider's settings. Its contacts go on, unless the new settings rule them out or change their kind.
    pub fn configure_collider(&mut self, id: ColliderId, def: ColliderDef) {
        if def == self.details[id].def {
            return;
        }
        self.note_if_terrain(id);
        let old = &self.details[id].def;
        if (def.body, def.is_sensor, def.is_static) != (old.body, old.is_sensor, old.is_static) {
            self.leave_broadphase(id);
        }
        self.detach_from_body(id);
        self.update_summary(id, self.summaries[id].serial, &def);
        self.details[id].def = def;
        if !self.colliders[id].fat_bounds.is_empty() {
            self.grid.set_filter(id, self.filter_class(id));
        }
        self.attach_to_body(id);
        self.refilter(id);
        self.refit(id, Vec2::ZERO);
        self.wake_neighbours(id);
    }

    /// Gives a collider another shape, keeping the contacts that still hold.
    pub fn set_form(&mut self, id: ColliderId, form: Form) {
        self.replace_form(id, form);
        self.wake_neighbours(id);
    }

    /// Like [`set_form`](Self::set_form), for a form that, as far as it is touched, differs only within `area`. What
    /// rests elsewhere sleeps on.
    pub fn carve_form(&mut self, id: ColliderId, form: Form, area: Aabb) {
        self.replace_form(id, form);
        let mut cursor = self.pairs.cursor(id);
        while let Some((pair, other)) = cursor.next(&self.pairs) {
            self.pairs[pair].has_cached_manifold = false;
            if self.pairs[pair].is_solid && self.overlap_data[other].bounds.overlaps(area.grown(RESTING_GAP)) {
                self.wake_body_of_as_placed(other);
            }
        }
    }

    /// The boxes within which the colliders that are near one may move without the broadphase noticing.
    pub fn neighbourhoods(&mut self, id: ColliderId) -> Vec<Aabb> {
        self.find_pairs();
        let movers = self
            .pairs
            .of(id)
            .filter(|&(pair, other)| self.pairs[pair].is_reported || !self.details[other].def.is_static);
        movers.map(|(_, other)| self.colliders[other].fat_bounds).collect()
    }

    fn replace_form(&mut self, id: ColliderId, form: Form) {
        self.details[id].form = form;
        let mut cursor = self.pairs.cursor(id);
        while let Some((pair, _)) = cursor.next(&self.pairs) {
            self.pairs[pair].has_cached_separation = false;
        }
        self.update_attachment(id);
        self.refit(id, Vec2::ZERO);
    }

    /// A collider's settings.
    pub fn collider_def(&self, id: ColliderId) -> &ColliderDef {
        &self.details[id].def
    }

    /// A collider's shape, where it is.
    #[inline]
    pub fn placed(&self, id: ColliderId) -> Placed<'_> {
        self.details[id].form.at(self.colliders[id].position)
    }

    pub(crate) fn filter_class(&self, id: ColliderId) -> FilterClass {
        filter_classes(&self.summaries, &self.details)(id)
    }

    fn update_summary(&mut self, id: ColliderId, serial: u64, def: &ColliderDef) {
        let (filter_bits, is_solid) = (self.group_bits.encode(&def.filter), def.is_solid());
        self.summaries.put(
            id,
            ColliderSummary { key: def.key, serial, body: def.body, filter_bits, is_solid, is_sensor: def.is_sensor },
        );
        if def.reports_stay && !std::mem::replace(self.is_stay_reporter.get_or_default(id), true) {
            self.stay_reporters.push(id);
        }
    }
}
