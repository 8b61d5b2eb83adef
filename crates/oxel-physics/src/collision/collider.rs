//! Adding, changing, moving and removing colliders.

use glam::{Affine2, Vec2};
use oxel_geometry::{Aabb, Form, Placed, Primitive};

use super::grid::Proxy;
use crate::tuning::{PROXY_LOOKAHEAD, PROXY_MARGIN, PROXY_MAX_LEAD};
use crate::{BodyId, Filter, World};

slotmap::new_key_type! {
    /// Names a collider in a [`World`].
    pub struct ColliderId;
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

/// How something gets to a new place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Movement {
    /// Through all that lies between.
    Travel,
    /// Without passing anything.
    Teleport,
}

/// What the passes over many colliders read. The rest is in [`ColliderDetail`].
pub(crate) struct Collider {
    pub position: Vec2,
    /// In world space; empty while the collider meets nothing.
    pub bounds: Aabb,
    /// The wider box that the broadphase knows.
    pub fat_bounds: Aabb,
    pub primitive: Primitive,
    pub proxy: Option<Proxy>,
    /// How far a swept collider has come since the last detection.
    pub sweep: Vec2,
    pub birth: u64,
    pub visited: u64,
    pub is_changed: bool,
    pub is_unpaired: bool,
}

pub(crate) struct ColliderDetail {
    pub def: ColliderDef,
    pub form: Form,
    /// Its place in its body's frame.
    pub local: Affine2,
    pub index_in_body: usize,
}

impl World {
    /// Adds a collider with the origin of `form` at `position`.
    pub fn add_collider(&mut self, def: ColliderDef, form: Form, position: Vec2) -> ColliderId {
        let birth = self.tick();
        let id = self.colliders.insert(Collider {
            position,
            bounds: Aabb::EMPTY,
            fat_bounds: Aabb::EMPTY,
            primitive: Primitive::Other,
            proxy: None,
            sweep: Vec2::ZERO,
            birth,
            visited: 0,
            is_changed: false,
            is_unpaired: false,
        });
        if def.reports_stay {
            self.stay_reporters.push(id);
        }
        self.details.insert(id, ColliderDetail { def, form, local: Affine2::IDENTITY, index_in_body: 0 });
        self.attach_to_body(id);
        self.refit(id, Vec2::ZERO);
        id
    }

    /// Removes a collider, ending its contacts.
    pub fn remove_collider(&mut self, id: ColliderId) {
        self.leave_broadphase(id);
        self.detach_from_body(id);
        self.colliders.remove(id);
        self.details.remove(id);
    }

    /// Changes a collider's settings. Only the contacts that they rule out or alter in kind end.
    pub fn configure_collider(&mut self, id: ColliderId, def: ColliderDef) {
        let old = &self.details[id].def;
        if def == *old {
            return;
        }
        if def.reports_stay && !old.reports_stay && !self.stay_reporters.contains(&id) {
            self.stay_reporters.push(id);
        }
        if (def.body, def.is_sensor, def.is_static) != (old.body, old.is_sensor, old.is_static) {
            self.leave_broadphase(id);
        }
        self.detach_from_body(id);
        self.details[id].def = def;
        self.attach_to_body(id);
        self.refilter(id);
        self.refit(id, Vec2::ZERO);
        self.disturb(id);
    }

    /// Gives a collider another shape, keeping the contacts that still hold.
    pub fn set_form(&mut self, id: ColliderId, form: Form) {
        self.details[id].form = form;
        self.fix_in_body(id);
        self.refit(id, Vec2::ZERO);
        self.disturb(id);
    }

    /// Moves, turns and scales a collider.
    #[inline]
    pub fn place_collider(&mut self, id: ColliderId, transform: Affine2, movement: Movement) {
        let detail = &mut self.details[id];
        detail.form.set_linear(transform.matrix2);
        let (is_solid, has_body) = (detail.def.is_solid(), detail.def.body.is_some());
        self.move_collider(id, transform.translation, movement);
        if has_body {
            self.fix_in_body(id);
        }
        if is_solid {
            self.disturb(id);
        }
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

    #[inline]
    pub(crate) fn move_collider(&mut self, id: ColliderId, position: Vec2, movement: Movement) {
        let collider = &mut self.colliders[id];
        let travel = position - std::mem::replace(&mut collider.position, position);
        if movement == Movement::Teleport {
            collider.sweep = Vec2::ZERO;
            self.release_holds(id);
            self.shake_off(id);
            return self.refit(id, Vec2::ZERO);
        }
        if self.details[id].def.is_swept {
            collider.sweep += travel;
        }
        self.refit(id, travel);
    }

    /// Makes the broadphase box of a collider hold `area`. `heading` is its motion in one step.
    #[inline]
    pub(crate) fn reserve(&mut self, id: ColliderId, area: Aabb, heading: Vec2) {
        let collider = &mut self.colliders[id];
        let Some(proxy) = collider.proxy else { return };
        let fat = collider.fat_bounds;
        if fat.contains(area) && area.grown(4.0 * PROXY_MAX_LEAD + heading.abs().max_element()).contains(fat) {
            return;
        }
        let lead = (heading * PROXY_LOOKAHEAD).clamp(Vec2::splat(-PROXY_MAX_LEAD), Vec2::splat(PROXY_MAX_LEAD));
        collider.fat_bounds = area.grown(PROXY_MARGIN).swept(lead);
        self.grid.update(proxy, collider.fat_bounds);
        self.mark_unpaired(id);
    }

    #[inline]
    pub(crate) fn mark_changed(&mut self, id: ColliderId) {
        if !std::mem::replace(&mut self.colliders[id].is_changed, true) {
            self.changed.push(id);
        }
    }

    /// Ends the pairs that may no longer meet, and looks for those that now may.
    pub(crate) fn refilter(&mut self, id: ColliderId) {
        let mut cursor = self.pairs.cursor(id);
        while let Some((pair, other)) = cursor.next(&self.pairs) {
            if !self.may_meet(id, other) {
                self.remove_pair(pair);
            }
        }
        self.mark_unpaired(id);
    }

    fn mark_unpaired(&mut self, id: ColliderId) {
        if !std::mem::replace(&mut self.colliders[id].is_unpaired, true) {
            self.unpaired.push(id);
        }
        self.mark_changed(id);
    }

    #[inline]
    fn refit(&mut self, id: ColliderId, heading: Vec2) {
        let (collider, detail) = (&mut self.colliders[id], &self.details[id]);
        let bounds = detail.form.at(collider.position).bounds();
        let Some(bounds) = bounds.filter(|bounds| !detail.def.is_disabled && bounds.size().is_finite()) else {
            return self.leave_broadphase(id);
        };
        (collider.bounds, collider.primitive) = (bounds, detail.form.primitive());
        if collider.proxy.is_some() {
            let area = bounds.swept(-collider.sweep);
            self.reserve(id, area, heading);
            self.mark_changed(id);
        } else {
            // No margin until it moves, so that tiles side by side make no pairs.
            (collider.fat_bounds, collider.sweep) = (bounds, Vec2::ZERO);
            collider.proxy = Some(self.grid.insert(id, bounds));
            self.mark_unpaired(id);
        }
    }

    fn leave_broadphase(&mut self, id: ColliderId) {
        let mut cursor = self.pairs.cursor(id);
        while let Some((pair, _)) = cursor.next(&self.pairs) {
            self.remove_pair(pair);
        }
        let collider = &mut self.colliders[id];
        (collider.bounds, collider.fat_bounds) = (Aabb::EMPTY, Aabb::EMPTY);
        if let Some(proxy) = collider.proxy.take() {
            self.grid.remove(proxy);
        }
    }
}
