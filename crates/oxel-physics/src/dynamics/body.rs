//! The settings and the state of a rigid body.

use std::f32::consts::{FRAC_PI_4, PI, TAU};

use glam::{Affine2, Mat2, Vec2};
use oxel_geometry::direction_at;
use smallvec::SmallVec;

use super::mass_properties::MassProperties;
use crate::tuning::{DEFAULT_FRICTION, MAX_SPEED};
use crate::{BodyId, ColliderId, JointId, Support};

/// What moves a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// Nothing.
    Static,
    /// Its velocity alone. It pushes dynamic bodies and nothing stops it.
    Kinematic,
    /// Gravity, forces, contacts and joints.
    Dynamic,
    /// Its velocity and gravity, sliding along what it meets. Dynamic bodies cannot push it by themselves.
    Character,
}

/// A body's settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodyDef {
    /// The caller's own name for it, given back in events.
    pub key: u64,
    /// What moves it.
    pub motion: Motion,
    /// It keeps its velocity but is left out of every step.
    pub is_disabled: bool,
    /// If absent, densities give the mass; with none of those it is 1.
    pub mass: Option<f32>,
    /// Mass per square pixel, for colliders without their own.
    pub density: Option<f32>,
    /// For colliders without their own.
    pub friction: f32,
    /// For colliders without their own restitution.
    pub bounce: f32,
    /// Multiplies gravity.
    pub gravity_scale: f32,
    /// The rate at which velocity decays, per second.
    pub linear_damping: f32,
    /// The rate at which spin decays, per second.
    pub angular_damping: f32,
    /// Contacts, joints and torque turn it.
    pub can_rotate: bool,
    /// It may leave the simulation while it rests.
    pub can_sleep: bool,
    /// After a deflection it is swept against moving bodies too.
    pub is_bullet: bool,
    /// The steepest surface that counts as ground.
    pub slope_limit: f32,
    /// The highest step that a character walks up.
    pub step_height: f32,
    /// How far a walking character follows the ground down.
    pub snap_distance: f32,
    /// How far a character moves aside to pass a corner that it clips.
    pub corner_slip: f32,
}

impl Default for BodyDef {
    fn default() -> Self {
        Self {
            key: 0,
            motion: Motion::Dynamic,
            is_disabled: false,
            mass: None,
            density: None,
            friction: DEFAULT_FRICTION,
            bounce: 0.0,
            gravity_scale: 1.0,
            linear_damping: 0.0,
            angular_damping: 0.0,
            can_rotate: false,
            can_sleep: true,
            is_bullet: false,
            slope_limit: FRAC_PI_4,
            step_height: 4.0,
            snap_distance: 4.0,
            corner_slip: 2.0,
        }
    }
}

/// What the areas that a body is in do to it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ForceField {
    /// In px/s², in place of the world's.
    pub gravity: Option<Vec2>,
    /// In px/s², whatever the body's mass and gravity scale.
    pub wind: Vec2,
}

/// A move and a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shift {
    /// In pixels.
    pub travel: Vec2,
    /// In radians.
    pub turn: f32,
}

impl Shift {
    /// None at all.
    pub const ZERO: Self = Self { travel: Vec2::ZERO, turn: 0.0 };

    /// So many times as much.
    #[must_use]
    pub fn times(self, factor: f32) -> Self {
        Self { travel: self.travel * factor, turn: self.turn * factor }
    }
}

/// How a body got to its position. This decides whether an overlap is an intrusion or comes from a load.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Placement {
    /// The solver moved it, so any overlap comes from a load.
    #[default]
    Solved,
    /// The game moved or changed it, or one of its neighbours.
    Placed,
    /// It is inside something, and the last step tried to push it out.
    PushedOut,
}

/// A drop through one-way platforms.
#[derive(Clone, Copy)]
pub(crate) struct DropThrough {
    /// Where the body would be if it still stood on the platforms.
    pub from: Vec2,
    /// How fast `from` moves.
    pub velocity: Vec2,
    pub seconds_left: f32,
}

/// A rigid body.
pub struct Body {
    pub(crate) def: BodyDef,
    pub(crate) position: Vec2,
    pub(crate) angle: f32,
    /// The cosine and sine of `angle`.
    pub(crate) rotation: Vec2,
    pub(crate) velocity: Vec2,
    pub(crate) spin: f32,
    /// For the next step only, as is `torque`.
    pub(crate) acceleration: Vec2,
    pub(crate) torque: f32,
    pub(crate) field: ForceField,
    /// That of its field, or else the world's.
    pub(crate) gravity: Vec2,
    /// The direction against `gravity`; the top of the screen when there is none.
    pub(crate) up: Vec2,
    pub(crate) mass: MassProperties,
    pub(crate) is_mass_stale: bool,
    /// The least cosine between a ground normal and up.
    pub(crate) ground_cosine: f32,
    pub(crate) colliders: SmallVec<[ColliderId; 2]>,
    pub(crate) joints: Vec<JointId>,
    pub(crate) awake_index: Option<u32>,
    /// The next body in the ring of its sleeping island.
    pub(crate) next_asleep: Option<BodyId>,
    pub(crate) rest_seconds: f32,
    pub(crate) placement: Placement,
    /// How far it is expected to move in this step.
    pub(crate) travel: Vec2,
    /// How far it is expected to turn in this step.
    pub(crate) turn: f32,
    /// How it was moved by hand since the last step. The next one replays that move, so that it carries and pushes.
    pub(crate) shift: Shift,
    /// The `shift` that the last step replayed, as a velocity.
    pub(crate) shift_rate: Shift,
    pub(crate) support: Support,
    pub(crate) drop: Option<DropThrough>,
    /// The game has set its velocity since the last step.
    pub(crate) is_steered: bool,
}

impl Body {
    /// Its settings.
    #[inline]
    pub fn def(&self) -> &BodyDef {
        &self.def
    }

    /// Where its origin is.
    #[inline]
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// Its rotation, within half a turn of zero.
    #[inline]
    pub fn angle(&self) -> f32 {
        self.angle
    }

    /// Of its centre of mass, in px/s.
    #[inline]
    pub fn velocity(&self) -> Vec2 {
        self.velocity
    }

    /// In radians a second.
    pub fn spin(&self) -> f32 {
        self.spin
    }

    /// The velocity and spin that it had in the last step from being moved by hand, on top of its own.
    pub fn shift_rate(&self) -> Shift {
        self.shift_rate
    }

    /// What holds it.
    pub fn support(&self) -> Support {
        self.support
    }

    /// Whether the next step will move it.
    pub fn is_awake(&self) -> bool {
        self.awake_index.is_some()
    }

    /// Whether it has come to rest and left the simulation.
    pub fn is_asleep(&self) -> bool {
        self.next_asleep.is_some()
    }

    pub(crate) fn is_dynamic(&self) -> bool {
        self.def.motion == Motion::Dynamic
    }

    /// Its placement, or `Solved` if it is not awake. No step resets that of a static body, so its neighbours are
    /// marked instead.
    #[inline]
    pub(crate) fn placement(&self) -> Placement {
        if self.is_awake() { self.placement } else { Placement::Solved }
    }

    /// Whether contacts and joints can move it.
    pub(crate) fn is_movable(&self) -> bool {
        matches!(self.def.motion, Motion::Dynamic | Motion::Character)
    }

    pub(crate) fn center(&self) -> Vec2 {
        self.position + self.rotation.rotate(self.mass.center)
    }

    /// Its index among the solver's bodies. All bodies that are not awake share slot 0, which never moves.
    pub(crate) fn slot(&self) -> u32 {
        self.awake_index.map_or(0, |index| index + 1)
    }

    pub(crate) fn frame(&self) -> Affine2 {
        Affine2::from_mat2_translation(Mat2::from_cols(self.rotation, self.rotation.perp()), self.position)
    }

    pub(crate) fn feel_gravity(&mut self, of_world: Vec2) {
        self.gravity = self.field.gravity.unwrap_or(of_world);
        let (up, strength) = oxel_geometry::direction_and_length(-self.gravity);
        self.up = if strength > 0.0 { up } else { Vec2::NEG_Y };
    }

    #[inline]
    pub(crate) fn total_acceleration(&self) -> Vec2 {
        // Any more would pass the speed limit within a millisecond.
        (self.gravity * self.def.gravity_scale + self.field.wind + self.acceleration).clamp_length_max(1e3 * MAX_SPEED)
    }

    /// Its spin, or zero if it cannot turn.
    #[inline]
    pub(crate) fn own_spin(&self) -> f32 {
        let turns = self.def.motion == Motion::Kinematic || (self.is_dynamic() && self.def.can_rotate);
        if turns { self.spin } else { 0.0 }
    }

    #[inline]
    pub(crate) fn set_angle(&mut self, angle: f32) {
        let angle = wrap_angle(angle);
        if angle != self.angle {
            self.angle = angle;
            self.rotation = direction_at(angle);
        }
    }
}

/// The same direction, within half a turn of zero.
pub(crate) fn wrap_angle(angle: f32) -> f32 {
    if angle.abs() <= PI { angle } else { libm::remainderf(angle, TAU) }
}

/// The least cosine between a ground normal and up. The slack lets a slope of exactly the limit count as ground.
pub(crate) fn ground_cosine(def: &BodyDef) -> f32 {
    (libm::cosf(def.slope_limit) - 1e-3).max(1e-3)
}

/// Where a collider is in its body.
#[derive(Default)]
pub(crate) struct Attachment {
    /// In the body's frame.
    pub local: Affine2,
    /// In the body's list.
    pub index: usize,
}
