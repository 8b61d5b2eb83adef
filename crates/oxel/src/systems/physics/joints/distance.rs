//! `<distance-joint>` and `<spring-joint>`.

use glam::Vec2;
use oxel_macros::Props;
use oxel_physics::{JointKind, Spring};

use super::ends::{JointEnds, NeedsBodyA, anchors_of, joint_tag};
use super::limits::{distance, frequency};
use crate::markup::tag::Tag;
use crate::systems::physics::handles::DistanceJoint;
use crate::tree::node::NodeId;
use crate::world::runtime::Runtime;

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

joint_tag!(DistanceState, DistanceJoint);

impl DistanceJoint {
    /// Where its two ends are in the world, `bodyA`'s first: to draw it. `None` until the step in which it attaches,
    /// and once it has broken.
    #[track_caller]
    pub fn ends(self) -> Option<[Vec2; 2]> {
        anchors_of(self)
    }
}

impl DistanceState {
    fn attach(&mut self, runtime: &mut Runtime, id: NodeId) -> Option<()> {
        let ends = self.ends.anchored(runtime, id, [self.anchor_a, self.anchor_b])?;
        let length = *self.length.get_or_insert(ends.length(runtime));
        let spring = self.frequency.map(|frequency| Spring { frequency, damping_ratio: self.damping_ratio });
        self.ends.attach(runtime, id, JointKind::Distance { length, spring }, &ends)
    }
}
