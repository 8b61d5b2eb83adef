//! The bodies of a step, as one array for each quantity, by slot.

use glam::{Vec2, Vec4, Vec4Swizzles};

use crate::dynamics::contact::{Contact, ContactPoint};

/// The square of a speed or a move below this is still finite.
const DIVERGED: f32 = 1e18;

/// A velocity or a move: the linear part in x and y, and the angular part in z.
pub(super) type Twist = Vec4;

#[inline]
pub(super) fn twist(linear: Vec2, angular: f32) -> Twist {
    Vec4::new(linear.x, linear.y, angular, 0.0)
}

/// A body as the solver takes it. The default cannot move.
#[derive(Clone, Copy, Default)]
pub(crate) struct SolverBody {
    pub velocity: Vec2,
    pub spin: f32,
    pub inverse_mass: InverseMass,
    pub acceleration: Vec2,
    pub angular_acceleration: f32,
    /// Linear and angular, per second.
    pub damping: [f32; 2],
}

/// How much an impulse changes a body's velocity. Both parts are zero for a body that cannot be moved.
#[derive(Clone, Copy, Default)]
pub(crate) struct InverseMass {
    /// One over the mass.
    pub linear: f32,
    /// One over the moment of inertia.
    pub angular: f32,
}

impl InverseMass {
    /// The change of speed from an impulse at the end of `arm` and an angular one.
    #[inline]
    pub(super) fn response(self, arm: Vec2, impulse: Vec2, angular: f32) -> Twist {
        twist(impulse * self.linear, (arm.perp_dot(impulse) + angular) * self.angular)
    }
}

impl Contact {
    /// The inverse mass of each side. It is zero for a side that does not yield.
    #[inline(always)]
    pub(super) fn inverse_masses(&self, all: &[InverseMass]) -> [InverseMass; 2] {
        [self.inverse_mass(0, all), self.inverse_mass(1, all)]
    }

    #[inline(always)]
    pub(super) fn inverse_mass(&self, side: usize, all: &[InverseMass]) -> InverseMass {
        all[(self.slots[side] * u32::from(self.yields[side])) as usize]
    }
}

/// What a step did with a body.
pub(crate) struct SolvedBody {
    pub velocity: Vec2,
    pub spin: f32,
    pub moved: Vec2,
    pub turned: f32,
}

#[derive(Default)]
pub(crate) struct Bodies {
    pub inverse_masses: Vec<InverseMass>,
    pub speeds: Vec<Twist>,
    /// Since the start of the step.
    pub moves: Vec<Twist>,
    /// Each substep multiplies a speed by its decay, then adds its gain.
    decays: Vec<Twist>,
    pub gains: Vec<Twist>,
    /// The speeds in this substep before any constraint acted.
    free_speeds: Vec<Twist>,
}

impl Bodies {
    /// Slot 0 is the still world, and `bodies` take those from 1 on.
    pub fn reset(&mut self, substep: f32, bodies: impl Iterator<Item = SolverBody>) {
        self.inverse_masses.clear();
        [&mut self.speeds, &mut self.moves, &mut self.decays, &mut self.gains].into_iter().for_each(Vec::clear);
        for body in std::iter::once(SolverBody::default()).chain(bodies) {
            self.inverse_masses.push(body.inverse_mass);
            self.speeds.push(twist(body.velocity, body.spin));
            self.decays.push((1.0 + substep * twist(Vec2::splat(body.damping[0]), body.damping[1])).recip());
            self.gains.push(twist(body.acceleration, body.angular_acceleration) * substep);
        }
        self.moves.resize(self.speeds.len(), Twist::ZERO);
        self.free_speeds.clone_from(&self.speeds);
    }

    /// Applies forces, and repeats the change of velocity that constraints made in the last substep. This is warm
    /// starting, done in one pass over the bodies instead of one over the contacts.
    #[inline(always)]
    pub fn accelerate(&mut self) {
        let drives = self.decays.iter().zip(&self.gains);
        for ((speed, free), (&decay, &gain)) in self.speeds.iter_mut().zip(&mut self.free_speeds).zip(drives) {
            let constrained = *speed - *free;
            *free = *speed * decay + gain;
            *speed = *free + constrained;
        }
    }

    #[inline(always)]
    pub fn advance(&mut self, substep: f32) {
        for (moved, &speed) in self.moves.iter_mut().zip(&self.speeds) {
            *moved += speed * substep;
        }
    }

    /// Cancels the velocity and the move of each body whose numbers have diverged. Returns whether there was any.
    pub fn reset_diverged(&mut self) -> bool {
        let mut were_any = false;
        for (speed, moved) in self.speeds.iter_mut().zip(&mut self.moves) {
            if !(speed.abs() + moved.abs()).cmplt(Twist::splat(DIVERGED)).all() {
                *speed = Twist::ZERO;
                *moved = Twist::ZERO;
                were_any = true;
            }
        }
        were_any
    }

    /// How fast the sides of a contact leave each other at one of its points.
    pub fn relative_velocity(&self, contact: &Contact, point: &ContactPoint) -> f32 {
        let [a, b] = [0, 1].map(|side| velocity_at(self.speeds[contact.slots[side] as usize], point.arms[side]));
        (b - a).dot(contact.normal)
    }

    /// The effective mass at a point: the impulse that changes the relative velocity there by one.
    pub fn mass_at(&self, contact: &Contact, point: &ContactPoint) -> f32 {
        effective_mass(contact.inverse_masses(&self.inverse_masses), point.arms, contact.normal)
    }

    pub fn push_apart(&mut self, contact: &Contact, point: &ContactPoint, impulse: f32) {
        let inverse_masses = contact.inverse_masses(&self.inverse_masses);
        for (side, push) in [-contact.normal * impulse, contact.normal * impulse].into_iter().enumerate() {
            self.speeds[contact.slots[side] as usize] += inverse_masses[side].response(point.arms[side], push, 0.0);
        }
    }

    #[inline]
    pub fn solved(&self, slot: usize) -> SolvedBody {
        let (speed, moved) = (self.speeds[slot], self.moves[slot]);
        SolvedBody { velocity: speed.xy(), spin: speed.z, moved: moved.xy(), turned: moved.z }
    }
}

/// The velocity of the point at the end of `arm`.
#[inline]
pub(super) fn velocity_at(speed: Twist, arm: Vec2) -> Vec2 {
    speed.xy() + arm.perp() * speed.z
}

/// The impulse along `direction` that changes the relative velocity by one.
pub(super) fn effective_mass(sides: [InverseMass; 2], arms: [Vec2; 2], direction: Vec2) -> f32 {
    let of_side = |side: usize| {
        let lever = arms[side].perp_dot(direction);
        sides[side].linear + sides[side].angular * lever * lever
    };
    let inverse_mass = of_side(0) + of_side(1);
    if inverse_mass > 0.0 { 1.0 / inverse_mass } else { 0.0 }
}
