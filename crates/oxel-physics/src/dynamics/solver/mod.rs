//! A substepped, warm-started solver of soft constraints, after the "soft step" that Erin Catto
//! describes for Box2D.
//!
//! Each substep applies the last impulses again, solves with a spring that closes errors, moves
//! the bodies, then solves without the spring. That last pass takes out the speed that the spring
//! added, so that pushing bodies apart leaves none.

mod batch;
mod bodies;
mod bounce;
mod bounce_chains;
mod colours;
mod joints;
mod lanes;
mod push_out;
mod softness;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use self::bodies::Bodies;
pub(crate) use self::bodies::{InverseMass, SolvedBody, SolverBody};
use self::bounce_chains::BounceChains;
use self::colours::Colours;
pub(crate) use self::joints::{JointConstraint, JointImpulses};
use self::push_out::PushOut;
use self::softness::Softness;
use super::contact::Contact;
use crate::tuning::{CONTACT_DAMPING, CONTACT_HERTZ, FIXED_CONTACT_HERTZ, JOINT_DAMPING, JOINT_HERTZ, SUBSTEP_RATE};

#[derive(Default)]
pub(crate) struct Solver {
    substeps: u32,
    /// The length of a substep, in seconds.
    substep: f32,
    bodies: Bodies,
    colours: Colours,
    is_jointed: Vec<bool>,
    joints: Vec<JointConstraint>,
    bounce_chains: BounceChains,
    push_out: PushOut,
    /// Overrides the instruction set, for tests. With `None`, the processor's best is used.
    pub level: Option<Level>,
}

/// Runs a statement for every batch, colour by colour. A closure could not take batches of both types.
macro_rules! for_batches {
    ($batch:ident in $colours:expr => $run:expr) => {
        for colour in $colours.iter_mut() {
            for $batch in &mut colour.one_point.batches {
                $run;
            }
            for $batch in &mut colour.two_points.batches {
                $run;
            }
        }
    };
}

impl Solver {
    /// Starts a step of `dt` seconds. The bodies take the slots from 1 on.
    pub fn begin(&mut self, dt: f32, bodies: impl Iterator<Item = SolverBody>) {
        self.substeps = (dt * SUBSTEP_RATE - 0.01).ceil().max(1.0) as u32;
        self.substep = dt / self.substeps as f32;
        self.bodies.reset(self.substep, bodies);
        self.is_jointed.clear();
        self.is_jointed.resize(self.bodies.inverse_masses.len(), false);
        self.joints.clear();
    }

    pub fn add_joint(&mut self, joint: JointConstraint) {
        joint.slots.into_iter().for_each(|slot| self.is_jointed[slot as usize] = true);
        self.joints.push(joint);
    }

    /// Runs the step, and writes the results into `contacts`.
    pub fn solve(&mut self, contacts: &mut [Contact]) {
        dispatch!(self.level.unwrap_or_else(Level::new), simd => self.run_substeps(simd, contacts));
        let dt = self.substep * self.substeps as f32;
        if self.colours.has_bounce {
            self.bounce_chains.run(contacts, &mut self.bodies, &self.is_jointed, self.substep, dt);
        }
        if self.colours.has_intrusion {
            self.push_out.run(contacts, &mut self.bodies, dt);
        }
    }

    /// See [`Bodies::reset_diverged`].
    pub fn reset_diverged(&mut self) -> bool {
        self.bodies.reset_diverged()
    }

    #[inline]
    pub fn body(&self, slot: u32) -> SolvedBody {
        self.bodies.solved(slot as usize)
    }

    #[inline]
    pub fn was_pushed_out(&self, slot: u32) -> bool {
        self.colours.has_intrusion && self.push_out.has_pushed(slot as usize)
    }

    /// Whether a body had any contact or joint.
    #[inline]
    pub fn is_linked(&self, slot: u32) -> bool {
        self.colours.has_contact(slot as usize) || self.is_jointed[slot as usize]
    }

    pub fn joint_slots(&self) -> impl Iterator<Item = [u32; 2]> {
        self.joints.iter().map(|joint| joint.slots)
    }

    /// The impulses of each joint, and the angle that it ended at.
    pub fn joint_results(&self) -> impl Iterator<Item = (JointImpulses, f32)> {
        self.joints.iter().map(|joint| (joint.impulses, joint.angle_now(&self.bodies)))
    }

    #[inline(always)]
    fn run_substeps<S: Simd>(&mut self, simd: S, contacts: &mut [Contact]) {
        let (substep, rate) = (self.substep, 1.0 / self.substep);
        let joint_softness = Softness::new(JOINT_HERTZ, JOINT_DAMPING, substep);
        let softness = [CONTACT_HERTZ, FIXED_CONTACT_HERTZ].map(|hertz| Softness::new(hertz, CONTACT_DAMPING, substep));
        self.colours.pack(simd, contacts, &self.bodies, softness);
        for number in 0..self.substeps {
            self.bodies.accelerate();
            self.joints.iter_mut().for_each(|joint| joint.warm_start(&mut self.bodies));
            if number == 0 {
                for_batches!(batch in self.colours => batch.warm_start(simd, &mut self.bodies.speeds));
            }
            self.solve_joints(joint_softness);
            let speeds = &mut self.bodies.speeds[..];
            for_batches!(batch in self.colours => batch.push(simd, speeds, rate));
            self.bodies.advance(substep);
            self.solve_joints(Softness::RIGID);
            let (moves, speeds) = (&self.bodies.moves[..], &mut self.bodies.speeds[..self.bodies.moves.len()]);
            for_batches!(batch in self.colours => batch.relax(simd, speeds, moves, rate));
        }
        if self.colours.has_bounce {
            self.bounce_chains.note_loads(contacts, self.substeps);
        }
        self.colours.unpack(simd, contacts);
    }

    fn solve_joints(&mut self, softness: Softness) {
        // There and back, so that a pull crosses a whole chain whichever end it comes from.
        for index in (0..self.joints.len()).chain((0..self.joints.len()).rev()) {
            self.joints[index].solve(&mut self.bodies, softness, self.substep);
        }
    }
}
