//! `<weld-joint>`.

use oxel_macros::Props;
use oxel_physics::JointKind;

use super::ends::{JointEnds, NeedsBodyA, Pin, joint_tag};
use crate::markup::tag::Tag;
use crate::systems::physics::handles::WeldJoint;
use crate::tree::node::NodeId;
use crate::world::runtime::Runtime;

/// `<weld-joint>` fixes `bodyA` to `bodyB` as they stand. Without `bodyB` it is fixed to the joint's own node, and
/// follows where that goes and turns.
#[track_caller]
pub fn weld_joint() -> Tag<WeldJoint, NeedsBodyA> {
    Tag::new("weld-joint", WeldState::default())
}

#[derive(Props)]
#[props(handle = WeldJoint)]
pub(crate) struct WeldState {
    #[prop(flatten)]
    ends: JointEnds,
}

joint_tag!(WeldState, WeldJoint);

impl WeldState {
    fn attach(&mut self, runtime: &mut Runtime, id: NodeId) -> Option<()> {
        let ends = self.ends.pinned(runtime, id, Pin::AtBodyA)?;
        self.ends.attach(runtime, id, JointKind::Weld, &ends)
    }
}
