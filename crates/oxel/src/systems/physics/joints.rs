//! `<distance-joint>`, `<spring-joint>` and `<hinge-joint>`.

use std::mem::take;

use glam::Vec2;
use oxel_geometry::CompactSort;
use oxel_macros::Props;
use oxel_physics::{JointDef, JointId, JointKind, Motor, Spring};

use super::handles::{DistanceJoint, HingeJoint, RigidBody};
use super::moves::{physics, physics_and_tree};
use super::rigid_body::body_id;
use crate::base::error::{Checked, Problem};
use crate::base::validate::{Amounts, Validate, not_negative, require, require_each};
use crate::markup::tag::Tag;
use crate::tree::node::NodeId;
use crate::world::runtime::{Kind, Mount, Runtime};
use crate::world::watches::Dependency;

/// `<distance-joint>` keeps a point of `bodyA` at a distance from a point of `bodyB`, as a rod
/// does. Without `bodyB` the other end is the joint's own node, and follows it.
#[track_caller]
pub fn distance_joint() -> Tag<DistanceJoint, NeedsBodyA> {
    Tag::new("distance-joint", DistanceState::default())
}

/// `<spring-joint>` is a [`distance_joint`] with a `frequency` of 2.
#[track_caller]
pub fn spring_joint() -> Tag<DistanceJoint, NeedsBodyA> {
    Tag::new("spring-joint", DistanceState { frequency: Some(2.0), ..DistanceState::default() })
}

/// `<hinge-joint>` pins `bodyA` to `bodyB` at the joint's own position. Without `bodyB` the pin is
/// in the world, and follows the joint's node. A body turns on it only if it `canRotate`.
#[track_caller]
pub fn hinge_joint() -> Tag<HingeJoint, NeedsBodyA> {
    Tag::new("hinge-joint", HingeState::default())
}

/// What every joint has.
#[derive(Props)]
#[props(part_of(DistanceJoint, HingeJoint))]
pub(crate) struct JointEnds {
    /// The body that the joint holds. The joint ends when either body does.
    #[prop(required, fixed, takes = RigidBody, no_getter)]
    body_a: Option<RigidBody>,
    /// The body that it is held to. Default: the world.
    #[prop(fixed, no_getter)]
    body_b: Option<RigidBody>,
    /// The two bodies still collide with each other.
    #[prop]
    collide_connected: bool,
    joint: Option<JointId>,
}

#[derive(Props)]
#[props(handle = DistanceJoint)]
pub(crate) struct DistanceState {
    #[prop(flatten)]
    ends: JointEnds,
    /// The point on `bodyA`, in its own pixels, so it follows that body's scale.
    #[prop]
    anchor_a: Vec2,
    /// The point on `bodyB`, or without one on the joint's node, likewise.
    #[prop]
    anchor_b: Vec2,
    /// The distance to keep, in pixels. Default: what it is when both bodies are first there.
    #[prop(check = distance)]
    length: Option<f32>,
    /// Makes it a spring that swings this many times a second, whatever the masses. A `<spring-joint>` starts with 2.
    #[prop(check = frequency)]
    frequency: Option<f32>,
    /// How fast a spring settles: 0 swings on, 1 does not overshoot.
    #[prop(default = 0.3, check = distance)]
    damping_ratio: f32,
}

#[derive(Props)]
#[props(handle = HingeJoint)]
pub(crate) struct HingeState {
    #[prop(flatten)]
    ends: JointEnds,
    /// The least and the most that `bodyA` turns against `bodyB` from how they start, in degrees, clockwise.
    #[prop]
    limits: Option<[f32; 2]>,
    /// Drives `bodyA` against `bodyB` at this many degrees a second, clockwise.
    #[prop]
    motor_speed: Option<f32>,
    /// The most that the motor exerts, in mass × px²/s². Default: no limit.
    #[prop(check = not_negative)]
    motor_torque: Option<f32>,
    /// The pin in the space of each end, once it has attached.
    pins: Option<[Vec2; 2]>,
}

fn distance(value: &impl Amounts) -> Checked {
    require_each(value, |amount| (0.0..=1e7).contains(&amount), "a number from 0 to 1e7")
}

fn frequency(hertz: &Option<f32>) -> Checked {
    require_each(hertz, |amount| (1e-3..=1e4).contains(&amount), "hertz from 0.001 to 10000")
}

impl Validate for [f32; 2] {
    fn check(&self) -> Checked {
        let [least, most] = *self;
        require(
            -178.0 <= least && least <= most && most <= 178.0,
            &format_args!("[{least}, {most}]"),
            "the lesser first, both within ±178 degrees",
        )
    }
}

impl DistanceJoint {
    /// Where its two ends are in the world, `bodyA`'s first: to draw it. `None` until the step in which it attaches.
    #[track_caller]
    pub fn ends(self) -> Option<[Vec2; 2]> {
        self.read(Dependency::World, |runtime, id| {
            let joint = runtime.state::<DistanceState>(id)?.ends.joint?;
            physics(runtime).world.joint_pose(joint).map(|([b, a], _)| [a, b])
        })
    }
}

impl HingeJoint {
    /// How far `bodyA` has turned against `bodyB` since the start, in degrees from -180 to 180.
    #[track_caller]
    pub fn angle(self) -> f32 {
        let radians = self.read(Dependency::World, |runtime, id| {
            let joint = runtime.state::<HingeState>(id)?.ends.joint?;
            physics(runtime).world.joint_pose(joint).map(|(_, angle)| angle)
        });
        radians.map_or(0.0, f32::to_degrees)
    }
}

impl Kind for DistanceState {
    fn enter(&mut self, runtime: &mut Runtime, id: NodeId, _: &mut Mount) -> Checked {
        self.ends.enter(runtime, id)
    }

    fn sync(&mut self, runtime: &mut Runtime, id: NodeId) -> Checked {
        physics(runtime).stale_joints.insert(id);
        Ok(())
    }

    fn leave(&mut self, runtime: &mut Runtime, id: NodeId) {
        self.ends.leave(runtime, id);
    }
}

impl DistanceState {
    fn attach(&mut self, runtime: &mut Runtime, id: NodeId) {
        runtime.watches.touch(id);
        let Some(nodes) = self.ends.nodes(runtime, id) else { return };
        let anchors = [self.anchor_a, self.anchor_b];
        let [a, b] = [0, 1].map(|end| runtime.tree[nodes[end]].global.transform_point2(anchors[end]));
        let length = *self.length.get_or_insert(a.distance(b));
        let spring = self.frequency.map(|frequency| Spring { frequency, damping_ratio: self.damping_ratio });
        self.ends.attach(runtime, id, JointKind::Distance { length, spring }, nodes, anchors);
    }
}

impl Kind for HingeState {
    fn enter(&mut self, runtime: &mut Runtime, id: NodeId, _: &mut Mount) -> Checked {
        self.ends.enter(runtime, id)
    }

    fn sync(&mut self, runtime: &mut Runtime, id: NodeId) -> Checked {
        physics(runtime).stale_joints.insert(id);
        Ok(())
    }

    fn leave(&mut self, runtime: &mut Runtime, id: NodeId) {
        self.ends.leave(runtime, id);
    }
}

impl HingeState {
    fn attach(&mut self, runtime: &mut Runtime, id: NodeId) {
        runtime.watches.touch(id);
        let Some(nodes) = self.ends.nodes(runtime, id) else { return };
        let pin_in = |node: NodeId| {
            let space = runtime.tree[node].global;
            if node == id {
                Vec2::ZERO
            } else {
                space.matrix2.inverse() * (runtime.tree[id].global.translation - space.translation)
            }
        };
        let pins = self.pins.filter(|_| self.ends.joint.is_some()).unwrap_or_else(|| nodes.map(pin_in));
        self.pins = Some(pins);
        let max_torque = self.motor_torque.unwrap_or(f32::MAX);
        let motor = self.motor_speed.map(|speed| Motor { speed: speed.to_radians(), max_torque });
        let kind = JointKind::Hinge { limits: self.limits.map(|limits| limits.map(f32::to_radians)), motor };
        self.ends.attach(runtime, id, kind, nodes, pins);
    }
}

impl JointEnds {
    fn bodies(&self) -> [Option<RigidBody>; 2] {
        [self.body_a, self.body_b]
    }

    /// The nodes whose moves change how it is attached: its own, and those of its bodies, which may be mounted later.
    fn watched_nodes(&self, id: NodeId) -> impl Iterator<Item = NodeId> + use<> {
        self.bodies().into_iter().flatten().map(|body| body.key).chain([id])
    }

    fn enter(&self, runtime: &mut Runtime, id: NodeId) -> Checked {
        if self.body_a == self.body_b {
            return Err(
                Problem::new("it is the same body as `bodyA`; give another, or none for the world").of("body_b")
            );
        }
        let (physics, tree) = physics_and_tree(runtime);
        for node in self.watched_nodes(id) {
            physics.joints_at.entry(node).or_default().insert(id);
            physics.change_link(tree, node, |link| link.has_joints = true);
        }
        Ok(())
    }

    fn leave(&mut self, runtime: &mut Runtime, id: NodeId) {
        self.detach(runtime);
        let (physics, tree) = physics_and_tree(runtime);
        physics.stale_joints.remove(&id);
        for node in self.watched_nodes(id) {
            if physics.joints_at.get_mut(&node).is_some_and(|joints| joints.remove(&id) && joints.is_empty()) {
                physics.joints_at.remove(&node);
                physics.change_link(tree, node, |link| link.has_joints = false);
            }
        }
    }

    /// The nodes at its two ends, while they are there.
    fn nodes(&mut self, runtime: &mut Runtime, id: NodeId) -> Option<[NodeId; 2]> {
        let is_there = |body: &RigidBody| runtime.living(**body).is_some();
        if self.bodies().iter().flatten().all(is_there) {
            return Some(self.bodies().map(|body| body.map_or(id, |body| body.key)));
        }
        self.detach(runtime);
        None
    }

    /// Each anchor is in the space of its node. The physics world measures the second body against
    /// the first, so it gets the ends the other way round.
    fn attach(&mut self, runtime: &mut Runtime, id: NodeId, kind: JointKind, nodes: [NodeId; 2], anchors: [Vec2; 2]) {
        let [a, b] = self.bodies().map(|body| body_id(runtime, body?.key));
        let [on_a, on_b] = [(a, 0), (b, 1)].map(|(body, end)| {
            let space = runtime.tree[nodes[end]].global;
            if body.is_some() { space.transform_vector2(anchors[end]) } else { space.transform_point2(anchors[end]) }
        });
        if !on_a.is_finite() || !on_b.is_finite() {
            return;
        }
        let def =
            JointDef { kind, collide_connected: self.collide_connected, is_disabled: !runtime.tree[id].pace.is_active };
        let joint = *self.joint.get_or_insert_with(|| physics(runtime).world.add_joint(def, [b, a], [on_b, on_a]));
        physics(runtime).world.configure_joint(joint, def, [on_b, on_a]);
    }

    fn detach(&mut self, runtime: &mut Runtime) {
        self.joint.take().inspect(|&joint| physics(runtime).world.remove_joint(joint));
    }
}

/// Brings the joints up to date whose props, nodes or bodies have changed, in the order of mounting.
pub(super) fn attach_joints(runtime: &mut Runtime) {
    let mut stale: Vec<NodeId> = take(&mut physics(runtime).stale_joints).into_iter().collect();
    stale.compact_sort_by_key(|&id| runtime.info[id].serial);
    for id in stale {
        if runtime.state::<HingeState>(id).is_some() {
            runtime.with_state(id, HingeState::attach);
        } else {
            runtime.with_state(id, DistanceState::attach);
        }
    }
}
