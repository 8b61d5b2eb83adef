//! What a `<rigid-body>` can tell of the surfaces that hold it.

use glam::Vec2;
use oxel_physics::Support;

use super::handles::{Collider, RigidBody};
use super::moves::physics;
use super::rigid_body::{body_id, body_of};
use crate::tree::node::NodeId;
use crate::world::runtime::Runtime;
use crate::world::watches::Dependency;

impl RigidBody {
    /// Whether something within its `slopeLimit` held it up in the last step, asleep or not.
    #[track_caller]
    pub fn is_grounded(self) -> bool {
        self.read(Dependency::Own, |runtime, id| {
            body_of(runtime, id).is_some_and(|body| body.support().ground().is_some())
        })
    }

    /// Whether something too steep to stand on held it back in the last step.
    #[track_caller]
    pub fn is_on_wall(self) -> bool {
        self.read(Dependency::Own, |runtime, id| {
            body_of(runtime, id).is_some_and(|body| body.support().wall().is_some())
        })
    }

    /// Whether something above it held it down in the last step.
    #[track_caller]
    pub fn is_on_ceiling(self) -> bool {
        self.read(Dependency::Own, |runtime, id| {
            body_of(runtime, id).is_some_and(|body| body.support().ceiling().is_some())
        })
    }

    /// The unit vector out of the ground that it stands on.
    #[track_caller]
    pub fn ground_normal(self) -> Option<Vec2> {
        self.read(Dependency::Own, |runtime, id| body_of(runtime, id)?.support().ground())
    }

    /// The unit vector out of the wall that holds it back: the way to go in a wall jump.
    #[track_caller]
    pub fn wall_normal(self) -> Option<Vec2> {
        self.read(Dependency::Own, |runtime, id| body_of(runtime, id)?.support().wall())
    }

    /// The collider that it stands on; of several, the one that it is mostly on.
    #[track_caller]
    pub fn ground(self) -> Option<Collider> {
        self.read(Dependency::Own, |runtime, id| {
            // A round character on a ledge touches it with another normal than the ledge's own.
            surface_of(runtime, id, Support::ground).or_else(|| {
                let body = body_id(runtime, id)?;
                let key = physics(runtime).world.ground_of(body)?;
                Some(runtime.handle(NodeId::from_key(key)))
            })
        })
    }

    /// The collider beside it that holds it back.
    #[track_caller]
    pub fn wall(self) -> Option<Collider> {
        self.read(Dependency::Own, |runtime, id| surface_of(runtime, id, Support::wall))
    }

    /// The collider above it that holds it down: the block that a jump has bumped.
    #[track_caller]
    pub fn ceiling(self) -> Option<Collider> {
        self.read(Dependency::Own, |runtime, id| surface_of(runtime, id, Support::ceiling))
    }

    /// Whether it is a character that has no room left between things that do not give way.
    #[track_caller]
    pub fn is_crushed(self) -> bool {
        self.read(Dependency::Own, |runtime, id| {
            body_id(runtime, id).is_some_and(|body| physics(runtime).world.is_crushed(body))
        })
    }
}

fn surface_of(runtime: &mut Runtime, id: NodeId, side: fn(Support) -> Option<Vec2>) -> Option<Collider> {
    let (body, normal) = (body_id(runtime, id)?, side(body_of(runtime, id)?.support())?);
    let key = physics(runtime).world.surface_with(body, normal)?;
    Some(runtime.handle(NodeId::from_key(key)))
}
