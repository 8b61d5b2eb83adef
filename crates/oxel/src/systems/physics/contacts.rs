//! [`CollisionSystem`], the contacts of the whole game, and the test of one pair.

use glam::Vec2;
use oxel_physics::{ColliderId, ContactDetails, PairId, Touch};
use oxel_reactive::flush;

use super::handles::Collider;
use super::moves::{flushed_physics, physics};
use super::state::Physics;
use crate::tree::node::NodeId;
use crate::world::runtime::{Runtime, with_runtime};
use crate::world::watches::Dependency;

/// Where and how hard two colliders touch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The collider that was asked, or that hears of it.
    pub collider: Collider,
    /// What that touches.
    pub other: Collider,
    /// Midway between the two surfaces, in the world.
    pub point: Vec2,
    /// The unit vector from `other` towards `collider`: `(0, -1)` for a body on level ground.
    pub normal: Vec2,
    /// How many pixels they overlap along `normal`. For a concave shape, that of its deepest convex part.
    pub depth: f32,
    /// How fast they approached before the last step held them apart, in px/s. 0 if it did not.
    pub speed: f32,
    /// The momentum that the last step passed between them, in mass × px/s.
    pub impulse: f32,
    /// Where on `collider` and on `other` a sweep first touched.
    pub(crate) swept_points: Option<[Vec2; 2]>,
}

impl Contact {
    pub(crate) fn flipped(self) -> Self {
        let swept_points = self.swept_points.map(|[own, other]| [other, own]);
        Self { collider: self.other, other: self.collider, normal: -self.normal, swept_points, ..self }
    }
}

/// A contact as its older collider sees it.
pub(crate) fn describe_contact(runtime: &Runtime, pair: PairId, touch: Touch) -> Contact {
    let [collider, other] = touch.colliders.map(|key| runtime.handle(NodeId::from_key(key)));
    let world = &runtime.resources.get::<Physics>().world;
    let ContactDetails { point, normal, depth, speed, impulse } = world.contact_details(pair);
    Contact { collider, other, point, normal: -normal, depth, speed, impulse, swept_points: world.swept_points(pair) }
}

/// The contacts that have been reported and have not ended: all, or those of one collider.
pub(crate) fn contacts_of(runtime: &mut Runtime, collider: Option<ColliderId>) -> Vec<Contact> {
    let pairs = flushed_physics(runtime).world.contacts(collider).into_iter();
    let world = &runtime.resources.get::<Physics>().world;
    pairs.filter_map(|pair| Some(describe_contact(runtime, pair, world.touch(pair)?))).collect()
}

/// Finds what touches what, once a frame before [`PhysicsSystem`](crate::PhysicsSystem) runs, and answers queries at any moment.
///
/// A query sees every spawn and move that was made before it, in the same frame too.
#[derive(Debug)]
#[non_exhaustive]
pub struct CollisionSystem;

impl CollisionSystem {
    /// Each pair that has had its enter event and not yet its exit, once, oldest colliders first.
    #[track_caller]
    pub fn active_contacts() -> Vec<Contact> {
        flush();
        with_runtime(|runtime| contacts_of(runtime, None))
    }
}

/// The exact test of two colliders' shapes, where they are this moment.
///
/// It looks at shapes alone: groups, layers and `enabled` do not count.
#[derive(Debug)]
#[non_exhaustive]
pub struct Narrowphase;

impl Narrowphase {
    /// Whether the shapes overlap. Edges that only touch do not.
    #[track_caller]
    pub fn detect(a: Collider, b: Collider) -> bool {
        Self::contact(a, b).is_some()
    }

    /// Where and how deep the shapes overlap, as `a` sees it.
    #[track_caller]
    pub fn contact(a: Collider, b: Collider) -> Option<Contact> {
        let (first, second) = (in_physics(a)?, in_physics(b)?);
        with_runtime(|runtime| {
            let world = &flushed_physics(runtime).world;
            let (first, second) = (world.placed(first), world.placed(second));
            let found = second.overlaps(first).then(|| second.penetration(first, 1.0))??;
            Some(Contact {
                collider: a,
                other: b,
                point: found.point,
                normal: found.normal,
                depth: found.depth.max(0.0),
                speed: 0.0,
                impulse: 0.0,
                swept_points: None,
            })
        })
    }
}

#[track_caller]
fn in_physics(collider: Collider) -> Option<ColliderId> {
    collider.read(Dependency::Node, |runtime, id| physics(runtime).link(id).collider)
}
