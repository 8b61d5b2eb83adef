//! The settings and the state of a collider.
//!
//! A collider is a row in several tables, one for each pass, so that a pass reads only what it needs.

use glam::Vec2;
use oxel_geometry::{Aabb, Form, Primitive};

use super::filter::{FilterBits, FilterClass};
use crate::table::Table;
use crate::{BodyId, ColliderId, Filter};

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
    /// Its lasting contacts are listed by [`World::staying`](crate::World::staying).
    pub reports_stay: bool,
    /// Overrides its body's.
    pub friction: Option<f32>,
    /// Overrides its body's bounce.
    pub restitution: Option<f32>,
    /// Mass per square pixel. Overrides its body's.
    pub density: Option<f32>,
    /// How fast its surface runs clockwise round it, in px/s.
    pub surface_speed: f32,
}

impl ColliderDef {
    /// Whether it blocks others that do.
    pub fn is_solid(&self) -> bool {
        !self.is_disabled && !self.is_sensor && (self.is_static || self.body.is_some())
    }
}

/// The part of a collider that moving it reads and writes.
pub(crate) struct Collider {
    pub position: Vec2,
    /// The bounds of its form, not yet moved to `position`.
    pub form_bounds: Aabb,
    /// The wider box that the broadphase knows; empty while the collider meets nothing.
    pub fat_bounds: Aabb,
    /// How far a swept collider has come since the last detection.
    pub sweep: Vec2,
    /// A running total of how far turning and scaling may have moved any point of its surface.
    pub drift: f64,
}

/// The part of a collider that the overlap test reads, and some flags that fit in the same cache line.
#[derive(Clone, Copy)]
pub(crate) struct OverlapData {
    /// In world space; empty while the collider meets nothing.
    pub bounds: Aabb,
    pub primitive: Primitive,
    /// Its pairs need a new overlap test.
    pub is_changed: bool,
    /// It is enabled, is not static or swept, and has no body. Moving it changes only its position and bounds.
    pub is_plain: bool,
}

/// The part of a collider that making and reporting a pair reads. All but `serial` comes from the [`ColliderDef`].
#[derive(Clone, Copy)]
pub(crate) struct ColliderSummary {
    pub key: u64,
    /// Orders colliders by age, starting at 1. It is 0 once the collider is removed.
    pub serial: u64,
    pub body: Option<BodyId>,
    pub filter_bits: FilterBits,
    pub is_solid: bool,
    pub is_sensor: bool,
}

/// The parts of a collider that are seldom read.
#[derive(Default)]
pub(crate) struct ColliderDetail {
    pub def: ColliderDef,
    pub form: Form,
}

/// Looks up the filter of any collider, for the broadphase. It borrows only the two tables that it reads.
#[inline]
pub(crate) fn filter_classes(
    summaries: &Table<ColliderId, ColliderSummary>,
    details: &Table<ColliderId, ColliderDetail>,
) -> impl Fn(ColliderId) -> FilterClass {
    |id| FilterClass::new(summaries[id].filter_bits, &details[id].def.filter)
}
