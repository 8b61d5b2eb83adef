//! The two bodies of a joint, and how they respond to its impulses.

use glam::{Mat2, Vec2};

use super::bodies::{InverseMass, Twist, effective_mass, velocity_at};

/// The two bodies of a joint as they stand now.
pub(super) struct JointBodies {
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
}

/// One way in which a joint's bodies can move against each other.
#[derive(Clone, Copy)]
pub(super) enum Freedom {
    /// Along the axis.
    Slide { mass: f32 },
    Turn {
        /// About the pin, and not about the centres of mass.
        inertia: f32,
        /// The impulse at the pin that keeps the anchors together, for each unit of angular impulse.
        reaction: Vec2,
    },
}

impl Freedom {
    /// The impulse that changes the speed by one.
    pub fn mass(self) -> f32 {
        match self {
            Self::Slide { mass } | Self::Turn { inertia: mass, .. } => mass,
        }
    }
}

impl JointBodies {
    /// The effective mass at the pin. It maps a relative velocity to the impulse that causes it.
    pub fn pin_mass(&self) -> Mat2 {
        let inverse_mass_of = |side: usize| {
            let (body, lever) = (self.inverse_masses[side], self.arms[side].perp());
            Mat2::IDENTITY * body.linear + outer_product(lever) * body.angular
        };
        let inverse_mass = inverse_mass_of(0) + inverse_mass_of(1);
        if inverse_mass.determinant() > 0.0 { inverse_mass.inverse() } else { Mat2::ZERO }
    }

    /// Like [`pin_mass`](Self::pin_mass), for a pin that is held only across the axis.
    pub fn rail_mass(&self) -> Mat2 {
        let across = self.axis.perp();
        outer_product(across) * effective_mass(self.inverse_masses, self.arms, across)
    }

    pub fn sliding(&self) -> Freedom {
        Freedom::Slide { mass: effective_mass(self.inverse_masses, self.arms, self.axis) }
    }

    pub fn turning(&self, pin_mass: Mat2) -> Freedom {
        let [a, b] = self.inverse_masses.map(|inverse_mass| inverse_mass.angular);
        let relative_velocity = self.arms[0].perp() * a + self.arms[1].perp() * b;
        let reaction = -(pin_mass * relative_velocity);
        // For a small body far from its pin, these terms cancel and leave only rounding error. Hence the lower bound.
        let inverse_mass = (a + b + relative_velocity.dot(reaction)).max(1e-4 * (a + b));
        Freedom::Turn { inertia: if inverse_mass > 0.0 { 1.0 / inverse_mass } else { 0.0 }, reaction }
    }

    pub fn relative_velocity(&self) -> Vec2 {
        velocity_at(self.speeds[1], self.arms[1]) - velocity_at(self.speeds[0], self.arms[0])
    }

    pub fn position(&self, freedom: Freedom) -> f32 {
        match freedom {
            Freedom::Slide { .. } => self.extent,
            Freedom::Turn { .. } => self.angle,
        }
    }

    pub fn speed(&self, freedom: Freedom) -> f32 {
        match freedom {
            Freedom::Slide { .. } => self.relative_velocity().dot(self.axis),
            Freedom::Turn { .. } => self.speeds[1].z - self.speeds[0].z,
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
