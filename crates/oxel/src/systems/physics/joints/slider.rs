//! `<slider-joint>`.

use glam::Vec2;
use oxel_macros::Props;
use oxel_physics::{JointKind, Motor, Rail};

use super::ends::{JointEnds, NeedsBodyA, Pin, joint_tag, pose_of};
use super::limits::{direction, travel_limits};
use crate::base::validate::not_negative;
use crate::markup::tag::Tag;
use crate::systems::physics::handles::SliderJoint;
use crate::tree::node::NodeId;
use crate::world::runtime::Runtime;

/// `<slider-joint>` lets `bodyA` slide along one line of `bodyB` and not turn against it, as a piston or a lift does.
/// Without `bodyB` the line is in the world, and follows the joint's node.
#[track_caller]
pub fn slider_joint() -> Tag<SliderJoint, NeedsBodyA> {
    Tag::new("slider-joint", SliderState::default())
}

#[derive(Props)]
#[props(handle = SliderJoint)]
pub(crate) struct SliderState {
    #[prop(flatten)]
    ends: JointEnds,
    /// The direction of the line, in the joint's own space. It turns with `bodyB`.
    #[prop(default = Vec2::X, check = direction)]
    axis: Vec2,
    /// The least and the most that `bodyA` goes along the `axis` from where it starts, in pixels.
    #[prop(check = travel_limits)]
    limits: Option<[f32; 2]>,
    /// Drives `bodyA` along the `axis`, in px/s.
    #[prop]
    motor_speed: Option<f32>,
    /// The most that the motor exerts, in mass × px/s². Default: no limit.
    #[prop(check = not_negative)]
    motor_force: Option<f32>,
}

joint_tag!(SliderState, SliderJoint);

impl SliderJoint {
    /// How many pixels `bodyA` is along the `axis` from where it started.
    #[track_caller]
    pub fn translation(self) -> f32 {
        pose_of(self).map_or(0.0, |pose| pose.translation)
    }
}

impl SliderState {
    fn attach(&mut self, runtime: &mut Runtime, id: NodeId) -> Option<()> {
        let ends = self.ends.pinned(runtime, id, Pin::AtBodyA)?;
        let rail = Rail { axis: self.ends.world_axis(runtime, &ends, self.axis)?, limits: self.limits };
        let motor = self.motor_speed.map(|speed| Motor { speed, strength: self.motor_force.unwrap_or(f32::MAX) });
        self.ends.attach(runtime, id, JointKind::Slider { rail, motor }, &ends)
    }
}
