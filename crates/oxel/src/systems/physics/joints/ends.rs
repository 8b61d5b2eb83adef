//! What every joint has: two ends, which it is attached to once both are there.

use std::mem::take;

use glam::{Affine2, Vec2};
use oxel_macros::Props;
use oxel_physics::{JointDef, JointId, JointKind, JointPose};
use slotmap::SecondaryMap;

use crate::base::error::{Checked, Problem};
use crate::base::validate::not_negative;
use crate::markup::props::HasProps;
use crate::systems::physics::events::JointBroke;
use crate::systems::physics::handles::{
    DistanceJoint, HingeJoint, RigidBody, RopeJoint, SliderJoint, WeldJoint, WheelJoint,
};
use crate::systems::physics::moves::{physics, physics_and_tree};
use crate::systems::physics::rigid_body::body_id;
use crate::tree::node::NodeId;
use crate::world::node::Node;
use crate::world::resources::resource;
use crate::world::runtime::Runtime;
use crate::world::watches::Dependency;

#[derive(Props)]
#[props(part_of(DistanceJoint, RopeJoint, HingeJoint, WeldJoint, SliderJoint, WheelJoint))]
#[event(JointBroke, on_break)]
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
    /// It breaks for good when it has to exert more than this, in mass × px/s². Default: it never breaks.
    #[prop(check = not_negative)]
    break_force: Option<f32>,
    joint: Option<JointId>,
    /// From the joint's pin to the space of each end, as they stood when it attached.
    pin_frames: Option<[Affine2; 2]>,
}

/// Where the two ends of a joint are pinned together.
#[derive(Clone, Copy)]
pub(super) enum Pin {
    AtJoint,
    AtBodyA,
}

/// The two ends of a joint, `bodyA`'s first.
pub(super) struct Attachment {
    nodes: [NodeId; 2],
    /// Each in the space of its node.
    anchors: [Vec2; 2],
}

impl Attachment {
    pub fn length(&self, runtime: &Runtime) -> f32 {
        let [a, b] = [0, 1].map(|end| runtime.tree.global(self.nodes[end]).transform_point2(self.anchors[end]));
        a.distance(b)
    }
}

/// Brings one joint up to date in the physics world.
type Attach = fn(&mut Runtime, NodeId);

#[derive(Default)]
struct JointTags(SecondaryMap<NodeId, Attach>);

resource!(JointTags);

/// Makes a state with `ends` and a method `attach` that of a joint's tag.
macro_rules! joint_tag {
    ($state:ident, $handle:ident) => {
        const _: () = {
            use $crate::base::error::Checked;
            use $crate::world::runtime::{Kind, Mount};

            impl Kind for $state {
                fn enter(&mut self, runtime: &mut Runtime, id: NodeId, _: &mut Mount) -> Checked {
                    self.ends.enter(runtime, id, |runtime, id| _ = runtime.with_state(id, Self::attach))
                }

                fn sync(&mut self, runtime: &mut Runtime, id: NodeId) -> Checked {
                    $crate::systems::physics::moves::physics(runtime).stale_joints.insert(id);
                    Ok(())
                }

                fn leave(&mut self, runtime: &mut Runtime, id: NodeId) {
                    self.ends.leave(runtime, id);
                }
            }
        };

        impl $handle {
            /// Whether it has been pulled past its `breakForce`. It then holds nothing.
            #[track_caller]
            pub fn is_broken(self) -> bool {
                self.read($crate::world::watches::Dependency::World, |runtime, id| {
                    $crate::systems::physics::moves::physics(runtime).broken_joints.contains(&id)
                })
            }
        }
    };
}
pub(super) use joint_tag;

/// How a joint stands, once it has attached.
#[track_caller]
pub(super) fn pose_of<H: HasProps<JointEnds>>(joint: H) -> Option<JointPose> {
    Into::<Node>::into(joint).read(Dependency::World, |runtime, id| {
        let joint = H::props(runtime.state(id)?).joint?;
        physics(runtime).world.joint_pose(joint)
    })
}

/// Where a joint's ends are in the world, `bodyA`'s first, while it holds.
#[track_caller]
pub(super) fn anchors_of<H: HasProps<JointEnds>>(joint: H) -> Option<[Vec2; 2]> {
    pose_of(joint).filter(|pose| !pose.is_broken).map(|JointPose { anchors: [b, a], .. }| [a, b])
}

impl JointEnds {
    fn bodies(&self) -> [Option<RigidBody>; 2] {
        [self.body_a, self.body_b]
    }

    /// The nodes whose moves change how it is attached: its own, and those of its bodies, which may be mounted later.
    fn watched_nodes(&self, id: NodeId) -> impl Iterator<Item = NodeId> + use<> {
        self.bodies().into_iter().flatten().map(|body| body.key).chain([id])
    }

    pub fn enter(&self, runtime: &mut Runtime, id: NodeId, attach: Attach) -> Checked {
        if self.body_a == self.body_b {
            return Err(
                Problem::new("it is the same body as `bodyA`; give another, or none for the world").of("body_b")
            );
        }
        runtime.resources.get_mut::<JointTags>().0.insert(id, attach);
        let (physics, tree) = physics_and_tree(runtime);
        physics.attach_joints = Some(attach_joints);
        for node in self.watched_nodes(id) {
            physics.joints_at.entry(node).or_default().insert(id);
            physics.change_link(tree, node, |link| link.has_joints = true);
        }
        Ok(())
    }

    pub fn leave(&mut self, runtime: &mut Runtime, id: NodeId) {
        self.detach(runtime);
        runtime.resources.get_mut::<JointTags>().0.remove(id);
        let (physics, tree) = physics_and_tree(runtime);
        physics.stale_joints.remove(&id);
        physics.broken_joints.remove(&id);
        for node in self.watched_nodes(id) {
            if physics.joints_at.get_mut(&node).is_some_and(|joints| joints.remove(&id) && joints.is_empty()) {
                physics.joints_at.remove(&node);
                physics.change_link(tree, node, |link| link.has_joints = false);
            }
        }
    }

    /// Its ends with some anchors, while both are there.
    pub(super) fn anchored(&mut self, runtime: &mut Runtime, id: NodeId, anchors: [Vec2; 2]) -> Option<Attachment> {
        let is_there = |body: &RigidBody| runtime.living(**body).is_some();
        if self.bodies().iter().flatten().all(is_there) {
            return Some(Attachment { nodes: self.bodies().map(|body| body.map_or(id, |body| body.key)), anchors });
        }
        self.detach(runtime);
        None
    }

    /// Its ends, with both anchors where the pin was when it first attached.
    pub(super) fn pinned(&mut self, runtime: &mut Runtime, id: NodeId, pin: Pin) -> Option<Attachment> {
        let nodes = self.anchored(runtime, id, [Vec2::ZERO; 2])?.nodes;
        let at = match pin {
            Pin::AtJoint => id,
            Pin::AtBodyA => nodes[0],
        };
        let frame_in = |node: NodeId| {
            let [own, pin, space] = [id, at, node].map(|node| runtime.tree.global(node));
            let inverse = space.matrix2.inverse();
            let translation = if node == at { Vec2::ZERO } else { inverse * (pin.translation - space.translation) };
            Affine2::from_mat2_translation(inverse * own.matrix2, translation)
        };
        let frames = self.pin_frames.filter(|_| self.joint.is_some()).unwrap_or_else(|| nodes.map(frame_in));
        self.pin_frames = Some(frames);
        Some(Attachment { nodes, anchors: frames.map(|frame| frame.translation) })
    }

    /// Where a direction points in the world that is given in the joint's space, and has since turned with `bodyB`.
    pub(super) fn world_axis(&self, runtime: &Runtime, attachment: &Attachment, axis: Vec2) -> Option<Vec2> {
        let on_b = self.pin_frames?[1].transform_vector2(axis.normalize());
        runtime.tree.global(attachment.nodes[1]).transform_vector2(on_b).try_normalize()
    }

    /// The physics world measures the second body against the first, so it gets the ends the other way round.
    pub(super) fn attach(
        &mut self,
        runtime: &mut Runtime,
        id: NodeId,
        kind: JointKind,
        ends: &Attachment,
    ) -> Option<()> {
        let [a, b] = self.bodies().map(|body| body_id(runtime, body?.key));
        let [on_a, on_b] = [(a, 0), (b, 1)].map(|(body, end)| {
            let (space, anchor) = (runtime.tree.global(ends.nodes[end]), ends.anchors[end]);
            if body.is_some() { space.transform_vector2(anchor) } else { space.transform_point2(anchor) }
        });
        if !on_a.is_finite() || !on_b.is_finite() {
            return None;
        }
        // The y axis is the one that a mirror from left to right leaves alone.
        let frame_angle = (-runtime.tree.global(id).matrix2.y_axis.perp()).to_angle();
        let turns_with_node = matches!(kind, JointKind::Weld | JointKind::Slider { .. }) && b.is_none();
        let def = JointDef {
            key: id.to_key(),
            kind,
            collide_connected: self.collide_connected,
            is_disabled: !runtime.tree[id].pace.is_active || physics(runtime).broken_joints.contains(&id),
            world_angle: if turns_with_node { frame_angle } else { 0.0 },
            break_force: self.break_force,
        };
        let joint = *self.joint.get_or_insert_with(|| physics(runtime).world.add_joint(def, [b, a], [on_b, on_a]));
        physics(runtime).world.configure_joint(joint, def, [on_b, on_a]);
        Some(())
    }

    fn detach(&mut self, runtime: &mut Runtime) {
        self.joint.take().inspect(|&joint| physics(runtime).world.remove_joint(joint));
    }
}

/// Brings the joints up to date whose props, nodes or bodies have changed, in the order of mounting.
fn attach_joints(runtime: &mut Runtime) {
    let mut stale: Vec<NodeId> = take(&mut physics(runtime).stale_joints).into_iter().collect();
    stale.sort_unstable_by_key(|&id| runtime.info[id].serial);
    for id in stale {
        runtime.watches.touch(id);
        runtime.resources.get::<JointTags>().0[id](runtime, id);
    }
}
