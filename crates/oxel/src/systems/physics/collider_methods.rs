//! What a game asks of a `<collider>`.

use glam::Vec2;
use oxel_geometry::{Shape, shapes};

use super::collider::{ColliderState, hears_of};
use super::contacts::{Contact, contacts_of};
use super::handles::{Collider, Detector, RigidBody};
use super::layers::Layers;
use super::moves::{flushed_physics, physics};
use super::query::collider_handles;
use crate::tree::node::NodeId;
use crate::world::node::Node;
use crate::world::runtime::Runtime;
use crate::world::watches::Dependency;

impl Collider {
    /// Its outline, its own or its sibling's.
    #[track_caller]
    pub fn shape(self) -> Shape {
        let built = self.read(Dependency::Node, |runtime, id| {
            Some(runtime.state::<ColliderState>(id)?.built.as_ref()?.shape.clone())
        });
        built.unwrap_or_else(|| shapes::rectangle(0, 0))
    }

    /// The width and height of its shape, before scaling.
    #[track_caller]
    pub fn size(self) -> Vec2 {
        self.shape().size()
    }

    /// The groups that it is in.
    #[track_caller]
    pub fn groups(self) -> Vec<String> {
        self.read_state(|state: &ColliderState| {
            state.group.iter().flat_map(|names| names.0.iter()).map(str::to_owned).collect()
        })
    }

    /// Whether it is in a group.
    #[track_caller]
    pub fn is_in(self, group: &str) -> bool {
        self.read_state(|state: &ColliderState| state.group.clone())
            .is_some_and(|names| names.0.iter().any(|name| name == group))
    }

    /// The layers that it is on.
    #[track_caller]
    pub fn layer(self) -> Layers {
        self.read(Dependency::Node, |runtime, id| {
            runtime.state::<ColliderState>(id).map(|state| state.layers(runtime).0)
        })
        .unwrap_or(Layers::DEFAULT)
    }

    /// The layers that it meets.
    #[track_caller]
    pub fn mask(self) -> Layers {
        self.read(Dependency::Node, |runtime, id| {
            runtime.state::<ColliderState>(id).map(|state| state.layers(runtime).1)
        })
        .unwrap_or(Layers::ALL)
    }

    /// The body that owns it.
    #[track_caller]
    pub fn body(self) -> Option<RigidBody> {
        self.owner()?.cast()
    }

    /// The detector that owns it.
    #[track_caller]
    pub fn detector(self) -> Option<Detector> {
        self.owner()?.cast()
    }

    /// The colliders that it meets this moment, oldest first. Unlike events, this does not wait for the next frame.
    #[track_caller]
    pub fn overlaps(self) -> Vec<Collider> {
        self.read(Dependency::World, |runtime, id| {
            let keys = keys_met(runtime, id);
            collider_handles(runtime, keys)
        })
    }

    /// Whether it meets any collider this moment.
    #[track_caller]
    pub fn is_colliding(self) -> bool {
        self.read(Dependency::World, |runtime, id| !keys_met(runtime, id).is_empty())
    }

    /// Where and how hard it touches each collider that has entered and not exited.
    #[track_caller]
    pub fn contacts(self) -> Vec<Contact> {
        self.read(Dependency::World, |runtime, id| {
            let Some(collider) = physics(runtime).link(id).collider else { return Vec::new() };
            let as_own = |contact: Contact| if contact.collider.key == id { contact } else { contact.flipped() };
            contacts_of(runtime, Some(collider)).into_iter().map(as_own).collect()
        })
    }

    /// Its [contact](Self::contacts) with one collider.
    #[track_caller]
    pub fn contact_with(self, other: Collider) -> Option<Contact> {
        self.contacts().into_iter().find(|contact| contact.other == other)
    }

    #[track_caller]
    fn owner(self) -> Option<Node> {
        self.read(Dependency::Node, |runtime, id| Some(runtime.handle(runtime.state::<ColliderState>(id)?.owner?)))
    }
}

fn keys_met(runtime: &mut Runtime, id: NodeId) -> Vec<u64> {
    let physics = flushed_physics(runtime);
    let mut keys = physics.link(id).collider.map(|collider| physics.world.meeting(collider)).unwrap_or_default();
    keys.retain(|&key| hears_of(runtime, id, NodeId::from_key(key)));
    keys
}
