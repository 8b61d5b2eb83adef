//! `<hinge-joint>`.

use oxel_macros::Props;
use oxel_physics::{JointKind, Motor};

use super::ends::{JointEnds, NeedsBodyA, Pin, joint_tag, pose_of};
use super::limits::angle_limits;
use crate::base::validate::not_negative;
use crate::markup::tag::Tag;
use crate::systems::physics::handles::HingeJoint;
use crate::tree::node::NodeId;
use crate::world::runtime::Runtime;

/// `<hinge-joint>` pins `bodyA` to `bodyB` at the joint's own position. Without `bodyB` the pin is
/// in the world, and follows the joint's node. A body turns on it only if it `canRotate`.
#[track_caller]
pub fn hinge_joint() -> Tag<HingeJoint, NeedsBodyA> {
    Tag::new("hinge-joint", HingeState::default())
}

#[derive(Props)]
#[props(handle = HingeJoint)]
pub(crate) struct HingeState {
    #[prop(flatten)]
    ends: JointEnds,
    /// The least and the most that `bodyA` turns against `bodyB` from how they start, in degrees, clockwise.
    #[prop(check = angle_limits)]
    limits: Option<[f32; 2]>,
    /// Drives `bodyA` against `bodyB` at this many degrees a second, clockwise.
    #[prop]
    motor_speed: Option<f32>,
    /// The most that the motor exerts, in mass × px²/s². Default: no limit.
    #[prop(check = not_negative)]
    motor_torque: Option<f32>,
}

joint_tag!(HingeState, HingeJoint);

impl HingeJoint {
    /// How far `bodyA` has turned against `bodyB` since the start, in degrees from -180 to 180.
    #[track_caller]
    pub fn angle(self) -> f32 {
        pose_of(self).map_or(0.0, |pose| pose.angle.to_degrees())
    }
}

impl HingeState {
    fn attach(&mut self, runtime: &mut Runtime, id: NodeId) -> Option<()> {
        let ends = self.ends.pinned(runtime, id, Pin::AtJoint)?;
        let strength = self.motor_torque.unwrap_or(f32::MAX);
        let motor = self.motor_speed.map(|speed| Motor { speed: speed.to_radians(), strength });
        let kind = JointKind::Hinge { limits: self.limits.map(|limits| limits.map(f32::to_radians)), motor };
        self.ends.attach(runtime, id, kind, &ends)
    }
}
