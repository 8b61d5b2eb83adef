//! The events of colliders, rays, bodies, detectors and joints.

use super::contacts::Contact;
use super::handles::{Collider, Detector, RigidBody};
use crate::tree::node::Life;
use crate::world::events::{EventKind, events, listen};
use crate::world::node::Node;
use crate::world::subscriber::{Handler, Subscriber};

events! {
    /// A collider has begun to touch another, or a ray to hit one. Gives the other collider.
    ColliderEntered(Collider);
    /// A collider has stopped touching another, or a ray hitting one, for whatever reason. Gives
    /// the other collider, which can be read even if it was destroyed.
    ColliderExited(Collider);
    /// After [`ColliderEntered`], for two colliders that block each other. Gives where and how hard they met.
    Impact(Contact);
    /// After [`ColliderEntered`], if either collider is a sensor. Gives the other collider.
    TriggerEntered(Collider);
    /// After [`ColliderExited`], if either collider is a sensor. Gives the other collider.
    TriggerExited(Collider);
    /// A body or a detector has begun to touch a body, however many colliders each has. Gives that body.
    BodyEntered(RigidBody);
    /// A body or a detector no longer touches any collider of a body. Gives that body.
    BodyExited(RigidBody);
    /// A body or a detector has begun to touch a detector. Gives that detector.
    DetectorEntered(Detector);
    /// A body or a detector no longer touches any collider of a detector. Gives that detector.
    DetectorExited(Detector);
    /// A character has begun to be crushed: something is 2 px deep in it, and it has no room to get
    /// out. It comes after the step, once for each crush. Gives the collider that presses into it.
    Crushed(Collider);
    /// A joint has been pulled past its `breakForce`. It comes after the step, once.
    JointBroke(());
    /// A ray has begun to hit another body or detector, or a collider that has neither. Gives that node.
    TargetEntered(Node);
    /// A ray has stopped hitting what [`TargetEntered`] gave. Gives that node.
    TargetExited(Node);
}

/// Events of every frame. Contacts are listed each frame only for nodes that have such a listener.
macro_rules! lasting_events {
    ($($(#[$doc:meta])* $event:ident($payload:ty);)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $event;

        impl EventKind for $event {
            type Payload = $payload;

            #[expect(private_interfaces, reason = "the trait is sealed")]
            fn subscribe(node: Node, subscriber: Subscriber, handler: Handler<$payload>) {
                listen::<Self>(node, subscriber, handler);
                node.visit(|runtime, life| life == Life::Alive && runtime.sync(node.key).is_ok());
            }
        }
    )*};
}

lasting_events! {
    /// A collider touches another: in the frame of [`ColliderEntered`] and every later one. Gives the other collider.
    Collided(Collider);
    /// After [`Collided`], if either collider is a sensor. Gives the other collider.
    TriggerStayed(Collider);
    /// A body or a detector touches a body: once a frame, from that of [`BodyEntered`] on. Gives that body.
    BodyCollided(RigidBody);
    /// A body or a detector touches a detector: once a frame, from that of [`DetectorEntered`] on. Gives that detector.
    DetectorCollided(Detector);
}
