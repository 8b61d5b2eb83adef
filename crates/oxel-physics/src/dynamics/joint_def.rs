//! A joint's settings.

/// A joint's settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JointDef {
    /// What it holds constant.
    pub kind: JointKind,
    /// The two bodies still meet each other.
    pub collide_connected: bool,
    /// It keeps its anchors but holds nothing.
    pub is_disabled: bool,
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
    /// The anchors stay together.
    Hinge {
        /// The least and the most that the second body turns against the first, from the start.
        limits: Option<[f32; 2]>,
        /// Turns the second body against the first.
        motor: Option<Motor>,
    },
}

/// A spring, described so that it behaves alike for any mass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spring {
    /// Swings a second.
    pub frequency: f32,
    /// 0 swings for ever; 1 settles without overshoot.
    pub damping_ratio: f32,
}

/// Drives a hinge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motor {
    /// In radians a second.
    pub speed: f32,
    /// In mass × px²/s².
    pub max_torque: f32,
}
