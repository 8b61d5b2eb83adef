//! The two bodies of a joint, and how they respond to its impulses.

use glam::{Mat2, Vec2};

use super::bodies::{InverseMass, Twist, effective_mass, velocity_at};
use crate::JointKind;

/// The two bodies of a joint as they stand now.
#[derive(Default)]
pub(crate) struct JointBodies {
    pub inverse_masses: [InverseMass; 2],
    pub speeds: [Twist; 2],
    /// From each centre of mass to where the joint acts on that body.
    pub arms: [Vec2; 2],
    /// From the first anchor to the second.
    pub span: Vec2,
    /// The direction of the joint's rail, or without one that of `span`.
    pub axis: Vec2,
    /// How much of `span` lies along that.
    pub extent: f32,
    /// Of the second body against the first.
    pub angle: f32,
    /// The effective mass at the pin. It maps a relative velocity to the impulse that causes it.
    pub pin_mass: Mat2,
    pub sliding_mass: f32,
    /// About the pin, and not about the centres of mass.
    pub inertia: f32,
    /// The impulse at the pin that keeps the anchors together, for each unit of angular impulse.
    pub reaction: Vec2,
}

/// One way in which a joint's bodies can move against each other.
#[derive(Clone, Copy)]
pub(super) enum Freedom {
    /// Along the axis.
    Slide,
    Turn,
}

impl JointBodies {
    /// Works out those of its masses that a kind of joint needs.
    pub fn weigh(&mut self, kind: JointKind) {
        let mass_along = |direction| effective_mass(self.inverse_masses, self.arms, direction);
        (self.pin_mass, self.sliding_mass) = match kind {
            JointKind::Distance { .. } | JointKind::Rope { .. } => (Mat2::ZERO, mass_along(self.axis)),
            JointKind::Hinge { .. } | JointKind::Weld => (self.point_mass(), 0.0),
            JointKind::Slider { .. } | JointKind::Wheel { .. } => {
                (outer_product(self.axis.perp()) * mass_along(self.axis.perp()), mass_along(self.axis))
            }
        };
        let [a, b] = self.inverse_masses.map(|inverse_mass| inverse_mass.angular);
        let relative_velocity = self.arms[0].perp() * a + self.arms[1].perp() * b;
        self.reaction = -(self.pin_mass * relative_velocity);
        // For a small body far from its pin, these terms cancel and leave only rounding error. Hence the lower bound.
        let inverse_mass = (a + b + relative_velocity.dot(self.reaction)).max(1e-4 * (a + b));
        self.inertia = if inverse_mass > 0.0 { 1.0 / inverse_mass } else { 0.0 };
    }

    fn point_mass(&self) -> Mat2 {
        let inverse_mass_of = |side: usize| {
            let (body, lever) = (self.inverse_masses[side], self.arms[side].perp());
            Mat2::IDENTITY * body.linear + outer_product(lever) * body.angular
        };
        let inverse_mass = inverse_mass_of(0) + inverse_mass_of(1);
        if inverse_mass.determinant() > 0.0 { inverse_mass.inverse() } else { Mat2::ZERO }
    }

    /// The impulse that changes the speed by one.
    pub(super) fn mass(&self, freedom: Freedom) -> f32 {
        match freedom {
            Freedom::Slide => self.sliding_mass,
            Freedom::Turn => self.inertia,
        }
    }

    pub fn relative_velocity(&self) -> Vec2 {
        velocity_at(self.speeds[1], self.arms[1]) - velocity_at(self.speeds[0], self.arms[0])
    }

    pub(super) fn position(&self, freedom: Freedom) -> f32 {
        match freedom {
            Freedom::Slide => self.extent,
            Freedom::Turn => self.angle,
        }
    }

    pub(super) fn speed(&self, freedom: Freedom) -> f32 {
        match freedom {
            Freedom::Slide => self.relative_velocity().dot(self.axis),
            Freedom::Turn => self.speeds[1].z - self.speeds[0].z,
        }
    }

    /// Applies an impulse at the anchor and an angular impulse to the second body, and their opposites to the first.
    pub fn apply(&mut self, impulse: Vec2, angular_impulse: f32) {
        self.speeds[0] -= self.inverse_masses[0].response(self.arms[0], impulse, angular_impulse);
        self.speeds[1] += self.inverse_masses[1].response(self.arms[1], impulse, angular_impulse);
    }
}

fn outer_product(vector: Vec2) -> Mat2 {
    Mat2::from_cols(vector * vector.x, vector * vector.y)
}
