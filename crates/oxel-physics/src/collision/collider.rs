//! Adding, changing and removing colliders.
//!
//! A collider is a row in several tables, one for each pass, so that a pass reads only what it needs.

use glam::Vec2;
use oxel_geometry::{Aabb, Form, Placed, Primitive};

use super::filter::{FilterClass, Sieve};
use crate::table::{Table, id_type};
use crate::{BodyId, Filter, World};

id_type! {
    /// Names a collider in a [`World`]. Once that is removed, the id may come to name another.
    pub ColliderId
}

/// All of a collider but its shape and place.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ColliderDef {
    /// The caller's own name for it, given back in events and hits.
    pub key: u64,
    /// Colliders of one body move with it and never meet.
    pub body: Option<BodyId>,
    /// Whom it meets.
    pub filter: Filter,
    /// It keeps its shape and place but meets nothing.
    pub is_disabled: bool,
    /// It never blocks.
    pub is_sensor: bool,
    /// It blocks although it has no body.
    pub is_static: bool,
    /// It blocks only what comes from its own top.
    pub is_one_way: bool,
    /// It also meets what it passed through since the last detection.
    pub is_swept: bool,
    /// Its lasting contacts are listed by [`World::staying`].
    pub reports_stay: bool,
    /// Overrides its body's.
    pub friction: Option<f32>,
    /// Overrides its body's bounce.
    pub restitution: Option<f32>,
    /// Mass per square pixel. Overrides its body's.
    pub density: Option<f32>,
}

impl ColliderDef {
    /// Whether it blocks others that do.
    pub fn is_solid(&self) -> bool {
        !self.is_disabled && !self.is_sensor && (self.is_static || self.body.is_some())
    }
}

/// What moving a collider needs.
pub(crate) struct Collider {
    pub position: Vec2,
    /// Around its form, without `position`.
    pub form_bounds: Aabb,
    /// The wider box that the broadphase knows; empty while the collider meets nothing.
    pub fat_bounds: Aabb,
    /// How far a swept collider has come since the last detection.
    pub sweep: Vec2,
    /// Adds up how far turning and scaling may have moved a point of its surface.
    pub drift: f64,
}

/// What the overlap test needs, and the flags that fit beside it.
#[derive(Clone, Copy)]
pub(crate) struct Area {
    /// In world space; empty while the collider meets nothing.
    pub bounds: Aabb,
    pub primitive: Primitive,
    /// Its pairs need a new overlap test.
    pub is_changed: bool,
    /// It meets others but neither blocks nor sweeps nor has a body, so a move changes only its place.
    pub is_plain: bool,
    /// It may have new neighbours.
    pub is_unpaired: bool,
}

/// What making a pair and reporting it need. All but `birth` follows from the [`ColliderDef`].
#[derive(Clone, Copy)]
pub(crate) struct Role {
    pub key: u64,
    /// Counts up from 1. It is 0 once the collider is removed.
    pub birth: u64,
    pub body: Option<BodyId>,
    pub sieve: Sieve,
    pub is_solid: bool,
    pub is_sensor: bool,
}

/// All the rest.
#[derive(Default)]
pub(crate) struct ColliderDetail {
    pub def: ColliderDef,
    pub form: Form,
}

/// Looks up the filter of any collider, for the broadphase. It borrows only the two tables that it reads.
#[inline]
pub(crate) fn filter_classes(
    roles: &Table<ColliderId, Role>,
    details: &Table<ColliderId, ColliderDetail>,
) -> impl Fn(ColliderId) -> FilterClass {
    |id| FilterClass::new(roles[id].sieve, &details[id].def.filter)
}

impl World {
    /// Adds a collider with the origin of `form` at `position`.
    pub fn add_collider(&mut self, def: ColliderDef, form: Form, position: Vec2) -> ColliderId {
        let (id, birth) = (self.collider_ids.take(), self.tick());
        let (form_bounds, fat_bounds, sweep) = (Aabb::EMPTY, Aabb::EMPTY, Vec2::ZERO);
        self.colliders.put(id, Collider { position, form_bounds, fat_bounds, sweep, drift: 0.0 });
        self.areas.put(
            id,
            Area {
                bounds: Aabb::EMPTY,
                primitive: Primitive::OTHER,
                is_changed: false,
                is_plain: false,
                is_unpaired: false,
            },
        );
        self.is_found.put(id, false);
        self.pairs.open(id);
        self.assign_role(id, birth, &def);
        self.details.put(id, ColliderDetail { def, form });
        self.attach_to_body(id);
        self.refit(id, Vec2::ZERO);
        id
    }

    /// Removes a collider, ending its contacts.
    pub fn remove_collider(&mut self, id: ColliderId) {
        self.leave_broadphase(id);
        self.detach_from_body(id);
        (self.roles[id].birth, self.roles[id].body, self.details[id]) = Default::default();
        self.collider_ids.give_back(id);
    }

    /// Changes a collider's settings. Only the contacts that they rule out or alter in kind end.
    pub fn configure_collider(&mut self, id: ColliderId, def: ColliderDef) {
        let old = &self.details[id].def;
        if def == *old {
            return;
        }
        if (def.body, def.is_sensor, def.is_static) != (old.body, old.is_sensor, old.is_static) {
            self.leave_broadphase(id);
        }
        self.detach_from_body(id);
        self.assign_role(id, self.roles[id].birth, &def);
        self.details[id].def = def;
        if !self.colliders[id].fat_bounds.is_empty() {
            self.grid.set_filter(id, self.filter_class(id));
        }
        self.attach_to_body(id);
        self.refilter(id);
        self.refit(id, Vec2::ZERO);
        self.disturb(id);
    }

    /// Gives a collider another shape, keeping the contacts that still hold.
    pub fn set_form(&mut self, id: ColliderId, form: Form) {
        self.details[id].form = form;
        let mut cursor = self.pairs.cursor(id);
        while let Some((pair, _)) = cursor.next(&self.pairs) {
            self.pairs[pair].has_clearance = false;
        }
        self.fix_in_body(id);
        self.refit(id, Vec2::ZERO);
        self.disturb(id);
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
        filter_classes(&self.roles, &self.details)(id)
    }

    fn assign_role(&mut self, id: ColliderId, birth: u64, def: &ColliderDef) {
        let (sieve, is_solid) = (self.group_bits.sieve(&def.filter), def.is_solid());
        self.roles.put(id, Role { key: def.key, birth, body: def.body, sieve, is_solid, is_sensor: def.is_sensor });
        if def.reports_stay && !std::mem::replace(self.is_stay_reporter.get_or_default(id), true) {
            self.stay_reporters.push(id);
        }
    }
}
