//! `<wheel-joint>`.

use glam::Vec2;
use oxel_macros::Props;
use oxel_physics::{JointKind, Motor, Rail, Spring};

use super::ends::{JointEnds, NeedsBodyA, Pin, joint_tag, pose_of};
use super::limits::{direction, distance, frequency, travel_limits};
use crate::base::validate::not_negative;
use crate::markup::tag::Tag;
use crate::systems::physics::handles::WheelJoint;
use crate::tree::node::NodeId;
use crate::world::runtime::Runtime;

/// `<wheel-joint>` hangs the wheel `bodyA` on the vehicle `bodyB` by a spring, where the wheel stands. The wheel turns
/// about its own origin, if it `canRotate`.
#[track_caller]
pub fn wheel_joint() -> Tag<WheelJoint, NeedsBodyA> {
    Tag::new("wheel-joint", WheelState::default())
}

#[derive(Props)]
#[props(handle = WheelJoint)]
pub(crate) struct WheelState {
    #[prop(flatten)]
    ends: JointEnds,
    /// The direction in which the spring gives, in the joint's own space. It turns with `bodyB`.
    #[prop(default = Vec2::Y, check = direction)]
    axis: Vec2,
    /// The least and the most that the wheel goes along the `axis` from where it starts, in pixels.
    #[prop(check = travel_limits)]
    limits: Option<[f32; 2]>,
    /// How many times a second the wheel alone swings on the spring. A vehicle that is much heavier needs more.
    #[prop(default = 6.0, check = frequency)]
    frequency: f32,
    /// How fast the spring settles: 0 swings on, 1 does not overshoot.
    #[prop(default = 0.7, check = distance)]
    damping_ratio: f32,
    /// Drives the wheel at this many degrees a second, clockwise. With 0 it brakes, and with `None` it rolls freely.
    #[prop]
    motor_speed: Option<f32>,
    /// The most that the motor exerts, in mass × px²/s². Default: no limit.
    #[prop(check = not_negative)]
    motor_torque: Option<f32>,
}

joint_tag!(WheelState, WheelJoint);

impl WheelJoint {
    /// How many pixels `bodyA` is along the `axis` from where it started.
    #[track_caller]
    pub fn translation(self) -> f32 {
        pose_of(self).map_or(0.0, |pose| pose.translation)
    }
}

impl WheelState {
    fn attach(&mut self, runtime: &mut Runtime, id: NodeId) -> Option<()> {
        let ends = self.ends.pinned(runtime, id, Pin::AtBodyA)?;
        let rail = Rail { axis: self.ends.world_axis(runtime, &ends, self.axis)?, limits: self.limits };
        let spring = Spring { frequency: self.frequency, damping_ratio: self.damping_ratio };
        let strength = self.motor_torque.unwrap_or(f32::MAX);
        let motor = self.motor_speed.map(|speed| Motor { speed: speed.to_radians(), strength });
        self.ends.attach(runtime, id, JointKind::Wheel { rail, spring, motor }, &ends)
    }
}
