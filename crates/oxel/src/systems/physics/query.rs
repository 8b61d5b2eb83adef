//! Asking the world what lies at a point, in a shape or along a line.

use std::panic::Location;

use glam::{Mat2, Vec2};
use oxel_geometry::{Form, IntoVec2, Number, Shape};
use oxel_physics::{ColliderDef, QueryHit, World};
use oxel_reactive::flush;

use super::contacts::CollisionSystem;
use super::handles::Collider;
use super::layers::Layers;
use super::moves::flushed_physics;
use super::state::Physics;
use crate::base::error::Checked;
use crate::base::validate::Validate;
use crate::base::value::Groups;
use crate::base::warnings::warn;
use crate::tree::node::NodeId;
use crate::world::node::{Handle, Node};
use crate::world::runtime::{Runtime, with_runtime};

/// Where a ray or a moving shape meets a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// What it met.
    pub collider: Collider,
    /// On that collider's surface, in the world.
    pub point: Vec2,
    /// The unit vector out of that surface. From inside, a ray gives its own direction reversed.
    pub normal: Vec2,
    /// How many pixels it travelled: 0 if it began inside.
    pub distance: f32,
}

/// Which colliders a query sees. [`QueryFilter::all`] sees every one that is enabled, and each method narrows that.
///
/// ```
/// # use oxel::prelude::*;
/// # let _game = Headless::new(320, 180);
/// let walls = QueryFilter::all().groups(["wall"]).without_sensors();
/// let is_in_sight = CollisionSystem::cast_ray([0, 0], [100, 0], &walls).is_none();
/// # assert!(is_in_sight);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct QueryFilter {
    pub(crate) groups: Option<Groups>,
    pub(crate) mask: Layers,
    pub(crate) skips_sensors: bool,
    excluded: Vec<Node>,
}

impl Default for QueryFilter {
    fn default() -> Self {
        Self::all()
    }
}

impl QueryFilter {
    /// Sees every collider.
    pub const fn all() -> Self {
        Self { groups: None, mask: Layers::ALL, skips_sensors: false, excluded: Vec::new() }
    }

    /// Sees only colliders in one of these groups.
    pub fn groups(self, names: impl IntoIterator<Item: AsRef<str>>) -> Self {
        Self { groups: Some(Groups(names.into_iter().collect())), ..self }
    }

    /// Sees only colliders on one of these layers.
    pub fn mask(self, mask: Layers) -> Self {
        Self { mask, ..self }
    }

    /// Does not see sensors, or the colliders of detectors.
    pub fn without_sensors(self) -> Self {
        Self { skips_sensors: true, ..self }
    }

    /// Does not see this collider, or the colliders that this body owns, or any below this node.
    pub fn without(mut self, node: impl Handle) -> Self {
        self.excluded.push(node.into());
        self
    }

    #[inline]
    pub(crate) fn sees(&self, runtime: &Runtime, collider: &ColliderDef) -> bool {
        let holds = |node: &Node| {
            let owner = collider.body.map(|body| runtime.resources.get::<Physics>().node_of(body));
            runtime
                .tree
                .lineage(NodeId::from_key(collider.key))
                .chain(owner)
                .any(|up| runtime.handle::<Node>(up) == *node)
        };
        self.mask.bits() & collider.filter.layer != 0
            && !(self.skips_sensors && collider.is_sensor)
            && self.groups.as_ref().is_none_or(|groups| collider.filter.is_in(&groups.0))
            && !self.excluded.iter().any(holds)
    }
}

pub(crate) fn ray_hit(runtime: &Runtime, hit: QueryHit, travel: Vec2) -> RayHit {
    RayHit {
        collider: runtime.handle(NodeId::from_key(hit.key)),
        point: hit.point,
        normal: hit.normal,
        distance: hit.fraction * travel.length(),
    }
}

pub(crate) fn collider_handles(runtime: &Runtime, keys: Vec<u64>) -> Vec<Collider> {
    keys.into_iter().map(|key| runtime.handle(NodeId::from_key(key))).collect()
}

impl CollisionSystem {
    /// The colliders that hold a point in the world, edges included, oldest first.
    #[track_caller]
    pub fn query_point(point: impl IntoVec2, filter: &QueryFilter) -> Vec<Collider> {
        let point = point.into_vec2();
        query("query_point", point.check(), filter, |runtime, world| {
            collider_handles(runtime, world.at_point(point, |def| filter.sees(runtime, def)))
        })
    }

    /// The colliders that overlap a shape at a position, turned by some degrees, oldest first.
    #[track_caller]
    pub fn query_shape(
        shape: &Shape,
        position: impl IntoVec2,
        degrees: impl Number,
        filter: &QueryFilter,
    ) -> Vec<Collider> {
        let (position, degrees) = (position.into_vec2(), degrees.to_f32());
        query("query_shape", shape.check().and(position.check()).and(degrees.check()), filter, |runtime, world| {
            collider_handles(
                runtime,
                world.overlapping(turned(shape, degrees).at(position), |def| filter.sees(runtime, def)),
            )
        })
    }

    /// The nearest hit of a ray from `origin` to `origin + direction`. A ray of no length misses.
    #[track_caller]
    pub fn cast_ray(origin: impl IntoVec2, direction: impl IntoVec2, filter: &QueryFilter) -> Option<RayHit> {
        let (origin, travel) = (origin.into_vec2(), direction.into_vec2());
        query("cast_ray", origin.check().and(travel.check()), filter, |runtime, world| {
            world.cast_ray(origin, travel, |def| filter.sees(runtime, def)).map(|hit| ray_hit(runtime, hit, travel))
        })
    }

    /// Where a ray enters each collider on its way, nearest first.
    #[track_caller]
    pub fn cast_ray_all(origin: impl IntoVec2, direction: impl IntoVec2, filter: &QueryFilter) -> Vec<RayHit> {
        let (origin, travel) = (origin.into_vec2(), direction.into_vec2());
        query("cast_ray_all", origin.check().and(travel.check()), filter, |runtime, world| {
            let hits = world.cast_ray_all(origin, travel, |def| filter.sees(runtime, def));
            hits.into_iter().map(|hit| ray_hit(runtime, hit, travel)).collect()
        })
    }

    /// The first hit of a shape, turned by some degrees, on its way from `position` to
    /// `position + direction`. It misses a surface that it only slides along or leaves.
    #[track_caller]
    pub fn cast_shape(
        shape: &Shape,
        position: impl IntoVec2,
        degrees: impl Number,
        direction: impl IntoVec2,
        filter: &QueryFilter,
    ) -> Option<RayHit> {
        let (position, degrees, travel) = (position.into_vec2(), degrees.to_f32(), direction.into_vec2());
        query(
            "cast_shape",
            shape.check().and(position.check()).and(degrees.check()).and(travel.check()),
            filter,
            |runtime, world| {
                let hit =
                    world.cast_shape(turned(shape, degrees).at(position), travel, |def| filter.sees(runtime, def));
                hit.map(|hit| ray_hit(runtime, hit, travel))
            },
        )
    }
}

fn turned(shape: &Shape, degrees: f32) -> Form {
    Form::new(shape, Vec2::ZERO, Mat2::from_angle(degrees.to_radians()))
}

/// Runs a query on the world as it is now. One with a bad argument finds nothing, and is warned of.
#[track_caller]
fn query<R: Default>(
    name: &'static str,
    arguments: Checked,
    filter: &QueryFilter,
    ask: impl FnOnce(&Runtime, &World) -> R,
) -> R {
    if let Err(problem) = arguments.and(filter.mask.check()) {
        warn(Location::caller(), problem.of(name).refusal("CollisionSystem", Location::caller()));
        return R::default();
    }
    flush();
    with_runtime(|runtime| {
        flushed_physics(runtime);
        ask(runtime, &runtime.resources.get::<Physics>().world)
    })
}
