//! `<distance-joint>`, `<spring-joint>` and `<hinge-joint>`.

use glam::Vec2;
use oxel_physics::{JointDef, JointId, JointKind, Motor, Spring};

use super::needs;
use super::rigid_body::body_id;
use crate::error::{Checked, Problem};
use crate::markup::component::Given;
use crate::markup::define::{handle, props, write_only_props};
use crate::markup::rules::{Rule, not_negative, require, require_each};
use crate::runtime::Runtime;
use crate::tree::NodeId;
use crate::tree::kind::Kind;
use crate::{IntoValue, RigidBody, Tag};

handle! {
    /// A `<distance-joint>` or a `<spring-joint>`.
    DistanceJoint: DistanceState, use_distance_joint
}

handle! {
    /// A `<hinge-joint>`.
    HingeJoint: HingeState, use_hinge_joint
}

/// `<distance-joint>` keeps a point of `bodyA` at a distance from a point of `bodyB`, as a rod
/// does. Without `bodyB` the other end is the joint's own node, and follows it.
#[track_caller]
pub fn distance_joint() -> Tag<DistanceJoint, needs::bodyA> {
    Tag::new("distance-joint", DistanceState::default())
}

/// `<spring-joint>` is a [`distance_joint`] with a `frequency` of 2.
#[track_caller]
pub fn spring_joint() -> Tag<DistanceJoint, needs::bodyA> {
    Tag::new("spring-joint", DistanceState { frequency: Some(2.0), ..DistanceState::default() })
}

/// `<hinge-joint>` pins `bodyA` to `bodyB` at the joint's own position. Without `bodyB` the pin is
/// in the world, and follows the joint's node. A body turns on it only if it `canRotate`.
#[track_caller]
pub fn hinge_joint() -> Tag<HingeJoint, needs::bodyA> {
    Tag::new("hinge-joint", HingeState::default())
}

/// What every joint has.
#[derive(Default)]
struct Link {
    bodies: [Option<RigidBody>; 2],
    collide_connected: bool,
    joint: Option<JointId>,
}

struct DistanceState {
    link: Link,
    anchor_a: Vec2,
    anchor_b: Vec2,
    length: Option<f32>,
    frequency: Option<f32>,
    damping_ratio: f32,
}

impl Default for DistanceState {
    fn default() -> Self {
        Self {
            link: Link::default(),
            anchor_a: Vec2::ZERO,
            anchor_b: Vec2::ZERO,
            length: None,
            frequency: None,
            damping_ratio: 0.3,
        }
    }
}

#[derive(Default)]
struct HingeState {
    link: Link,
    /// The pin in the space of each end, once it has attached.
    pins: Option<[Vec2; 2]>,
    limits: Option<[f32; 2]>,
    motor_speed: Option<f32>,
    motor_torque: Option<f32>,
}

props!(DistanceJoint: DistanceState {
    /// The distance to keep, in pixels. Default: what it is when both bodies are first there.
    length: Option<f32> where distance => set_length;
    /// Makes it a spring that swings this many times a second, whatever the masses.
    frequency: Option<f32> where frequency => set_frequency;
    /// How fast a spring settles: 0 swings on, 1 does not overshoot. Default 0.3.
    damping_ratio: f32 where distance => set_damping_ratio;
    /// The two bodies still collide with each other. Default false.
    collide_connected in link: bool;
});

write_only_props!(DistanceJoint: DistanceState {
    /// The point on `bodyA`, in its own pixels, so it follows that body's scale. Default `[0, 0]`.
    anchor_a: Vec2;
    /// The point on `bodyB`, or without one on the joint's node, likewise. Default `[0, 0]`.
    anchor_b: Vec2;
});

props!(HingeJoint: HingeState {
    /// The least and the most that `bodyA` turns against `bodyB` from how they start, in degrees, clockwise.
    limits: Option<[f32; 2]> => set_limits;
    /// Drives `bodyA` against `bodyB` at this many degrees a second, clockwise.
    motor_speed: Option<f32> => set_motor_speed;
    /// The most that the motor exerts, in mass × px²/s². Default: no limit.
    motor_torque: Option<f32> where not_negative => set_motor_torque;
    /// The two bodies still collide with each other. Default false.
    collide_connected in link: bool;
});

fn distance(value: &impl crate::markup::rules::Amounts) -> Checked {
    require_each(value, |amount| (0.0..=1e7).contains(&amount), "a number from 0 to 1e7")
}

fn frequency(hertz: &Option<f32>) -> Checked {
    require_each(hertz, |amount| (1e-3..=1e4).contains(&amount), "hertz from 0.001 to 10000")
}

impl Rule for [f32; 2] {
    fn check(&self) -> Checked {
        let [least, most] = *self;
        require(
            -178.0 <= least && least <= most && most <= 178.0,
            &format_args!("[{least}, {most}]"),
            "the lesser first, both within ±178 degrees",
        )
    }
}

macro_rules! ends {
    ($($handle:ident: $state:ident),*) => {$(
        impl<A, B> Tag<$handle, A, B> {
            /// The body that the joint holds. The joint ends when either body does.
            #[track_caller]
            pub fn body_a<M>(self, body: impl IntoValue<RigidBody, M>) -> Tag<$handle, Given, B> {
                self.fixed_prop("body_a", |runtime, id, body| runtime.set_prop(id, |state: &mut $state| &mut state.link.bodies[0], Some(body)), body).needing()
            }

            /// The body that it is held to. Default: the world.
            #[track_caller]
            pub fn body_b<M>(self, body: impl IntoValue<Option<RigidBody>, M>) -> Self {
                self.fixed_prop("body_b", |runtime, id, body| runtime.set_prop(id, |state: &mut $state| &mut state.link.bodies[1], body), body)
            }
        }

        impl Kind for $state {
            fn enter(&mut self, runtime: &mut Runtime, id: NodeId) -> Checked {
                if self.link.bodies[0] == self.link.bodies[1] {
                    return Err(Problem::new("it is the same body as `bodyA`; give another, or none for the world").of("body_b"));
                }
                runtime.stage.joints.push((id, |runtime, id| runtime.with_state(id, Self::attach)));
                Ok(())
            }

            fn leave(&mut self, runtime: &mut Runtime, _: NodeId) {
                self.link.detach(runtime);
            }
        }
    )*};
}
ends!(DistanceJoint: DistanceState, HingeJoint: HingeState);

impl DistanceJoint {
    /// Where its two ends are in the world, `bodyA`'s first: to draw it. `None` until the step in which it attaches.
    #[track_caller]
    pub fn ends(self) -> Option<[Vec2; 2]> {
        self.read(|runtime, id| {
            runtime
                .state_of::<DistanceState>(id)
                .link
                .joint
                .and_then(|joint| runtime.physics.joint_pose(joint))
                .map(|([b, a], _)| [a, b])
        })
    }
}

impl HingeJoint {
    /// How far `bodyA` has turned against `bodyB` since the start, in degrees from -180 to 180.
    #[track_caller]
    pub fn angle(self) -> f32 {
        self.read(|runtime, id| {
            let pose =
                runtime.state_of::<HingeState>(id).link.joint.and_then(|joint| runtime.physics.joint_pose(joint));
            pose.map_or(0.0, |(_, angle)| angle.to_degrees())
        })
    }
}

impl DistanceState {
    fn attach(&mut self, runtime: &mut Runtime, id: NodeId) {
        let Some(nodes) = self.link.nodes(runtime, id) else { return };
        let anchors = [self.anchor_a, self.anchor_b];
        let [a, b] = [0, 1].map(|end| runtime.tree[nodes[end]].global.transform_point2(anchors[end]));
        let length = *self.length.get_or_insert(a.distance(b));
        let spring = self.frequency.map(|frequency| Spring { frequency, damping_ratio: self.damping_ratio });
        self.link.attach(runtime, id, JointKind::Distance { length, spring }, nodes, anchors);
    }
}

impl HingeState {
    fn attach(&mut self, runtime: &mut Runtime, id: NodeId) {
        let Some(nodes) = self.link.nodes(runtime, id) else { return };
        let pin_in = |node: NodeId| {
            let space = runtime.tree[node].global;
            if node == id {
                Vec2::ZERO
            } else {
                space.matrix2.inverse() * (runtime.tree[id].global.translation - space.translation)
            }
        };
        let pins = self.pins.filter(|_| self.link.joint.is_some()).unwrap_or_else(|| nodes.map(pin_in));
        self.pins = Some(pins);
        let max_torque = self.motor_torque.unwrap_or(f32::MAX);
        let motor = self.motor_speed.map(|speed| Motor { speed: speed.to_radians(), max_torque });
        let kind = JointKind::Hinge { limits: self.limits.map(|limits| limits.map(f32::to_radians)), motor };
        self.link.attach(runtime, id, kind, nodes, pins);
    }
}

impl Link {
    /// The nodes at its two ends, while they are there.
    fn nodes(&mut self, runtime: &mut Runtime, id: NodeId) -> Option<[NodeId; 2]> {
        let is_there = |body: &RigidBody| runtime.living(**body).is_some();
        if self.bodies.iter().flatten().all(is_there) {
            return Some(self.bodies.map(|body| body.map_or(id, |body| body.key)));
        }
        self.detach(runtime);
        None
    }

    /// Each anchor is in the space of its node. The physics world measures the second body against
    /// the first, so it gets the ends the other way round.
    fn attach(&mut self, runtime: &mut Runtime, id: NodeId, kind: JointKind, nodes: [NodeId; 2], anchors: [Vec2; 2]) {
        let [a, b] = self.bodies.map(|body| body_id(runtime, body?.key));
        let [on_a, on_b] = [(a, 0), (b, 1)].map(|(body, end)| {
            let space = runtime.tree[nodes[end]].global;
            if body.is_some() { space.transform_vector2(anchors[end]) } else { space.transform_point2(anchors[end]) }
        });
        if !on_a.is_finite() || !on_b.is_finite() {
            return;
        }
        let def =
            JointDef { kind, collide_connected: self.collide_connected, is_disabled: !runtime.tree[id].pace.is_active };
        let joint = *self.joint.get_or_insert_with(|| runtime.physics.add_joint(def, [b, a], [on_b, on_a]));
        runtime.physics.configure_joint(joint, def, [on_b, on_a]);
    }

    fn detach(&mut self, runtime: &mut Runtime) {
        self.joint.take().inspect(|&joint| runtime.physics.remove_joint(joint));
    }
}

impl Runtime {
    /// Brings every joint up to date. Their bodies may be mounted before or after them.
    pub fn attach_joints(&mut self) {
        self.stage.joints.retain(|&(id, _)| self.tree.is_alive(id));
        for index in 0..self.stage.joints.len() {
            let (id, attach) = self.stage.joints[index];
            attach(self, id);
        }
    }
}
