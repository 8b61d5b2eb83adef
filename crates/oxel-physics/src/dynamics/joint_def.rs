//! A joint's settings.

use glam::Vec2;

/// A joint's settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JointDef {
    /// The caller's own name for it, given back when it breaks.
    pub key: u64,
    /// What it holds constant.
    pub kind: JointKind,
    /// The two bodies still meet each other.
    pub collide_connected: bool,
    /// It keeps its anchors but holds nothing.
    pub is_disabled: bool,
    /// The angle of an end that is the world.
    pub world_angle: f32,
    /// It breaks when its mean force over a step is more than this, in mass × px/s².
    pub break_force: Option<f32>,
}

/// What a joint holds constant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum JointKind {
    /// The anchors keep a distance.
    Distance {
        /// In pixels.
        length: f32,
        /// Without one the joint is a rigid rod.
        spring: Option<Spring>,
    },
    /// The anchors stay within a distance.
    Rope {
        /// In pixels.
        length: f32,
    },
    /// The anchors stay together.
    Hinge {
        /// The least and the most that the second body turns against the first, from the start.
        limits: Option<[f32; 2]>,
        /// Turns the second body against the first.
        motor: Option<Motor>,
    },
    /// The anchors stay together, and the bodies keep their angle to each other.
    Weld,
    /// The second anchor stays on a rail, and the bodies keep their angle to each other.
    Slider {
        /// The line that it stays on.
        rail: Rail,
        /// Drives the second body along that.
        motor: Option<Motor>,
    },
    /// The second anchor stays on a rail, and its body turns freely.
    Wheel {
        /// The line that it stays on.
        rail: Rail,
        /// Pulls it back to the first anchor.
        spring: Spring,
        /// Turns the second body against the first.
        motor: Option<Motor>,
    },
}

impl JointKind {
    pub(crate) fn bears_torque(&self) -> bool {
        !matches!(self, Self::Distance { .. } | Self::Rope { .. } | Self::Hinge { limits: None, motor: None })
    }

    pub(crate) fn rail(&self) -> Option<&Rail> {
        match self {
            Self::Slider { rail, .. } | Self::Wheel { rail, .. } => Some(rail),
            _ => None,
        }
    }

    pub(crate) fn rail_mut(&mut self) -> Option<&mut Rail> {
        match self {
            Self::Slider { rail, .. } | Self::Wheel { rail, .. } => Some(rail),
            _ => None,
        }
    }

    pub(crate) fn motor(&self) -> Option<Motor> {
        match *self {
            Self::Hinge { motor, .. } | Self::Slider { motor, .. } | Self::Wheel { motor, .. } => motor,
            _ => None,
        }
    }
}

/// A line through a joint's first anchor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rail {
    /// A unit vector. It is given along the axes of the world, and from then on turns with the first body.
    pub axis: Vec2,
    /// The least and the most that the second anchor is from the first, along `axis`.
    pub limits: Option<[f32; 2]>,
}

/// A spring, described so that it behaves alike for any mass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spring {
    /// Swings a second.
    pub frequency: f32,
    /// 0 swings for ever; 1 settles without overshoot.
    pub damping_ratio: f32,
}

/// Drives a joint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motor {
    /// In radians a second, or along a rail in px/s.
    pub speed: f32,
    /// The most torque that it exerts, in mass × px²/s², or along a rail the most force.
    pub strength: f32,
}
