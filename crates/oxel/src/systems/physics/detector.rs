//! `<detector>`.

use glam::Vec2;
use oxel_macros::Props;
use oxel_physics::{BodyDef, ForceField, Motion};
use smallvec::SmallVec;

use super::areas::set_area;
use super::events::{BodyCollided, BodyEntered, BodyExited, DetectorCollided, DetectorEntered, DetectorExited};
use super::handles::{Detector, RigidBody};
use super::layers::Layers;
use super::moves::physics;
use super::ownership::{claim, release};
use crate::base::error::Checked;
use crate::markup::tag::Tag;
use crate::tree::node::NodeId;
use crate::world::node::Node;
use crate::world::runtime::{Kind, Mount, Runtime};
use crate::world::watches::Dependency;

/// `<detector>` makes the colliders below it one sensor, which reports each body or detector that comes and goes.
/// With `gravity` or `wind` it is also an area that acts on the bodies in it.
#[track_caller]
pub fn detector() -> Tag<Detector> {
    Tag::new("detector", DetectorState::default())
}

#[derive(Props)]
#[props(handle = Detector)]
#[event(BodyEntered, on_body_enter)]
#[event(BodyCollided, on_body_inside, on_body_collide)]
#[event(BodyExited, on_body_exit)]
#[event(DetectorEntered, on_detector_enter)]
#[event(DetectorCollided, on_detector_inside, on_detector_collide)]
#[event(DetectorExited, on_detector_exit)]
pub(crate) struct DetectorState {
    /// The layers that its colliders are on, unless they say otherwise.
    #[prop(alias = collision_groups, default = Layers::DEFAULT)]
    pub layer: Layers,
    /// The layers that its colliders meet, unless they say otherwise.
    #[prop(alias = collision_filter, default = Layers::ALL)]
    pub mask: Layers,
    /// The gravity of the bodies in it, in px/s² in the world. Where areas overlap, the one mounted last counts.
    #[prop(set = set_gravity)]
    gravity: Option<Vec2>,
    /// Accelerates the bodies in it, whatever their mass, in px/s² in the world. Where areas overlap, their winds add up.
    #[prop(set = set_wind)]
    wind: Vec2,
    /// Its own node, while that is in the physics world.
    node: Option<NodeId>,
}

fn set_gravity(runtime: &mut Runtime, id: NodeId, gravity: Option<Vec2>) -> Checked {
    change_field(runtime, id, |state| state.gravity = gravity)
}

fn set_wind(runtime: &mut Runtime, id: NodeId, wind: Vec2) -> Checked {
    change_field(runtime, id, |state| state.wind = wind)
}

fn change_field(runtime: &mut Runtime, id: NodeId, change: impl FnOnce(&mut DetectorState)) -> Checked {
    let state = runtime.state_of(id);
    change(state);
    let field = ForceField { gravity: state.gravity, wind: state.wind };
    set_area(runtime, id, field);
    Ok(())
}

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
        self.read(Dependency::Node, |runtime, id| !nodes_inside(runtime, id).is_empty())
    }

    #[track_caller]
    fn inside(self) -> Vec<Node> {
        self.read(Dependency::Node, |runtime, id| {
            nodes_inside(runtime, id).into_iter().map(|id| runtime.handle(id)).collect()
        })
    }
}

fn nodes_inside(runtime: &mut Runtime, id: NodeId) -> Vec<NodeId> {
    let physics = physics(runtime);
    let bodies = physics.link(id).body.into_iter().flat_map(|body| physics.world.bodies_touching(body, |_| true));
    bodies.map(|body| physics.node_of(body)).collect()
}

/// To the physics world a detector is a static body whose colliders are all sensors.
impl Kind for DetectorState {
    fn enter(&mut self, runtime: &mut Runtime, id: NodeId, _: &mut Mount) -> Checked {
        claim(runtime, id, BodyDef { key: id.to_key(), motion: Motion::Static, ..BodyDef::default() })?;
        self.node = Some(id);
        Ok(())
    }

    fn dependents(&self) -> SmallVec<[NodeId; 1]> {
        self.node.into_iter().collect()
    }

    fn leave(&mut self, runtime: &mut Runtime, _: NodeId) {
        self.node.take().inspect(|&node| release(runtime, node));
    }
}
