//! A joint as the solver takes it. Each kind is put together from a pin, springs, a motor and limits.

use glam::Vec2;

use crate::{JointKind, Motor, Spring};

/// A joint as it stood at the start of the step. The solver updates `impulses` and `total_impulse`.
pub(crate) struct JointConstraint {
    pub parts: JointParts,
    pub slots: [u32; 2],
    /// From each side's centre of mass to its anchor.
    pub arms: [Vec2; 2],
    pub between_centers: Vec2,
    pub angle: f32,
    /// The direction of its rail, if it has one.
    pub axis: Vec2,
    pub impulses: JointImpulses,
    /// Its linear impulse, summed over the substeps.
    pub total_impulse: Vec2,
}

/// What a joint applied in the last substep, to start the next from.
#[derive(Clone, Copy, Default)]
pub(crate) struct JointImpulses {
    pub(super) pin: Vec2,
    /// By [`Freedom`].
    pub(super) freedoms: [FreedomImpulses<f32>; 2],
}

#[derive(Clone, Copy, Default)]
pub(super) struct FreedomImpulses<T> {
    pub hold: T,
    pub motor: T,
    pub limits: [T; 2],
}

/// What a step did with a joint.
#[derive(Clone, Copy, Default)]
pub(crate) struct JointResult {
    pub impulses: JointImpulses,
    pub total_impulse: Vec2,
    pub angle: f32,
}

/// One way in which a joint's bodies can move against each other.
#[derive(Clone, Copy)]
pub(super) enum Freedom {
    /// Along the rail, or without one between the anchors.
    Slide,
    Turn,
}

/// What keeps the anchors together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Pin {
    None,
    Point,
    /// It acts only across the rail.
    Rail,
}

pub(crate) struct JointParts {
    pub(super) pin: Pin,
    /// By [`Freedom`].
    pub(super) freedoms: [FreedomParts; 2],
    bears_torque: bool,
}

/// What acts on one [`Freedom`].
#[derive(Clone, Copy, Default)]
pub(super) struct FreedomParts {
    /// The position that it is kept at: rigidly, or by `spring`.
    pub target: Option<f32>,
    pub spring: Option<Spring>,
    pub motor: Option<Motor>,
    pub limits: Option<[f32; 2]>,
}

/// Which parts a joint has. Joints that agree in this can be solved side by side.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Makeup {
    pub pin: Pin,
    /// By [`Freedom`].
    pub freedoms: [FreedomMakeup; 2],
    pub bears_torque: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FreedomMakeup {
    pub has_target: bool,
    pub has_spring: bool,
    pub has_motor: bool,
    pub has_limits: bool,
}

impl JointParts {
    pub fn of(kind: JointKind) -> Self {
        let free = FreedomParts::default();
        let held = FreedomParts { target: Some(0.0), ..free };
        let (pin, freedoms) = match kind {
            JointKind::Distance { length, spring } => {
                (Pin::None, [FreedomParts { target: Some(length), spring, ..free }, free])
            }
            JointKind::Rope { length } => {
                (Pin::None, [FreedomParts { limits: Some([f32::MIN, length]), ..free }, free])
            }
            JointKind::Hinge { limits, motor } => (Pin::Point, [free, FreedomParts { motor, limits, ..free }]),
            JointKind::Weld => (Pin::Point, [free, held]),
            JointKind::Slider { rail, motor } => {
                (Pin::Rail, [FreedomParts { motor, limits: rail.limits, ..free }, held])
            }
            JointKind::Wheel { rail, spring, motor } => {
                let sprung = FreedomParts { spring: Some(spring), limits: rail.limits, ..held };
                (Pin::Rail, [sprung, FreedomParts { motor, ..free }])
            }
        };
        Self { pin, freedoms, bears_torque: kind.bears_torque() }
    }

    pub(super) fn makeup(&self) -> Makeup {
        let of_freedom = |parts: FreedomParts| FreedomMakeup {
            has_target: parts.target.is_some(),
            has_spring: parts.spring.is_some(),
            has_motor: parts.motor.is_some(),
            has_limits: parts.limits.is_some(),
        };
        Makeup { pin: self.pin, freedoms: self.freedoms.map(of_freedom), bears_torque: self.bears_torque }
    }
}
