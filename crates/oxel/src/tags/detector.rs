//! `<detector>`.

use oxel_physics::{BodyDef, Motion};
use smallvec::SmallVec;

use crate::error::Checked;
use crate::events::*;
use crate::markup::define::{handle, handlers, props};
use crate::runtime::Runtime;
use crate::tree::NodeId;
use crate::tree::kind::Kind;
use crate::{Layers, Node, RigidBody, Tag};

handle! {
    /// A `<detector>`.
    Detector: DetectorState, use_detector
}

/// `<detector>` makes the colliders below it one sensor, which reports each body or detector that comes and goes.
#[track_caller]
pub fn detector() -> Tag<Detector> {
    Tag::new("detector", DetectorState::default())
}

pub(crate) struct DetectorState {
    pub layer: Layers,
    pub mask: Layers,
    node: Option<NodeId>,
}

impl Default for DetectorState {
    fn default() -> Self {
        Self { layer: Layers::DEFAULT, mask: Layers::ALL, node: None }
    }
}

props!(Detector: DetectorState {
    /// The layers that its colliders are on, unless they say otherwise. Default [`Layers::DEFAULT`].
    layer | collision_groups: Layers => set_layer;
    /// The layers that its colliders meet, unless they say otherwise. Default [`Layers::ALL`].
    mask | collision_filter: Layers => set_mask;
});

handlers!(Detector {
    BodyEntered => on_body_enter;
    BodyCollided => on_body_inside | on_body_collide;
    BodyExited => on_body_exit;
    DetectorEntered => on_detector_enter;
    DetectorCollided => on_detector_inside | on_detector_collide;
    DetectorExited => on_detector_exit;
});

impl Detector {
    /// The bodies that have entered and not exited.
    #[track_caller]
    pub fn bodies(self) -> Vec<RigidBody> {
        self.inside().into_iter().filter_map(Node::cast).collect()
    }

    /// The detectors that have entered and not exited.
    #[track_caller]
    pub fn detectors(self) -> Vec<Detector> {
        self.inside().into_iter().filter_map(Node::cast).collect()
    }

    /// Whether any body or detector is inside.
    #[track_caller]
    pub fn is_detecting(self) -> bool {
        self.read(|runtime, id| {
            runtime.tree[id].body.is_some_and(|body| !runtime.physics.bodies_touching(body).is_empty())
        })
    }

    #[track_caller]
    fn inside(self) -> Vec<Node> {
        self.read(|runtime, id| {
            let keys = runtime.tree[id].body.map(|body| runtime.physics.bodies_touching(body)).unwrap_or_default();
            keys.into_iter().map(|key| runtime.handle(NodeId::from_key(key))).collect()
        })
    }
}

/// To the physics world a detector is a static body whose colliders are all sensors.
impl Kind for DetectorState {
    fn enter(&mut self, runtime: &mut Runtime, id: NodeId) -> Checked {
        runtime.claim(id, id, BodyDef { key: id.to_key(), motion: Motion::Static, ..BodyDef::default() })?;
        self.node = Some(id);
        Ok(())
    }

    fn dependents(&self) -> SmallVec<[NodeId; 1]> {
        self.node.into_iter().collect()
    }

    fn leave(&mut self, runtime: &mut Runtime, _: NodeId) {
        self.node.take().inspect(|&node| runtime.release(node));
    }
}
