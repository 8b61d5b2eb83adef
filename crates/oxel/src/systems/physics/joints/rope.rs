//! `<rope-joint>`.

use glam::Vec2;
use oxel_macros::Props;
use oxel_physics::JointKind;

use super::ends::{JointEnds, NeedsBodyA, anchors_of, joint_tag};
use super::limits::distance;
use crate::markup::tag::Tag;
use crate::systems::physics::handles::RopeJoint;
use crate::tree::node::NodeId;
use crate::world::runtime::Runtime;

/// `<rope-joint>` keeps a point of `bodyA` within a distance of a point of `bodyB`, and lets them come nearer. Without
/// `bodyB` the other end is the joint's own node, and follows it.
#[track_caller]
pub fn rope_joint() -> Tag<RopeJoint, NeedsBodyA> {
    Tag::new("rope-joint", RopeState::default())
}

#[derive(Props)]
#[props(handle = RopeJoint)]
pub(crate) struct RopeState {
    #[prop(flatten)]
    ends: JointEnds,
    /// The point on `bodyA`, in its own pixels, so it follows that body's scale.
    #[prop]
    anchor_a: Vec2,
    /// The point on `bodyB`, or without one on the joint's node, likewise.
    #[prop]
    anchor_b: Vec2,
    /// The furthest that they get apart, in pixels. Default: their distance when both bodies are first there.
    #[prop(check = distance)]
    length: Option<f32>,
}

joint_tag!(RopeState, RopeJoint);

impl RopeJoint {
    /// Where its two ends are in the world, `bodyA`'s first: to draw it. `None` until the step in which it attaches,
    /// and once it has broken.
    #[track_caller]
    pub fn ends(self) -> Option<[Vec2; 2]> {
        anchors_of(self)
    }
}

impl RopeState {
    fn attach(&mut self, runtime: &mut Runtime, id: NodeId) -> Option<()> {
        let ends = self.ends.anchored(runtime, id, [self.anchor_a, self.anchor_b])?;
        let length = *self.length.get_or_insert(ends.length(runtime));
        self.ends.attach(runtime, id, JointKind::Rope { length }, &ends)
    }
}
