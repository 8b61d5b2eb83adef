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
mod vectors;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use self::bodies::Bodies;
pub(crate) use self::bodies::{InverseMass, SolvedBody, SolverBody};
use self::bounce_chains::BounceChains;
use self::colours::Colours;
pub(crate) use self::joints::{JointConstraint, JointImpulses, JointParts, JointResult, joint_solver};
use self::joints::{JointPass, JointSolver};
use self::push_out::PushOut;
use self::softness::Softness;
use super::contact::Contact;
use crate::tuning::{CONTACT_DAMPING, CONTACT_HERTZ, FIXED_CONTACT_HERTZ, SUBSTEP_RATE};

type MakeJointSolver = fn(Level) -> Box<dyn JointSolver>;

#[derive(Default)]
pub(crate) struct Solver {
    substeps: u32,
    /// The length of a substep, in seconds.
    substep: f32,
    bodies: Bodies,
    colours: Colours,
    is_jointed: Vec<bool>,
    joints: Vec<JointConstraint>,
    /// The first joint sets this to [`joint_solver`], so that a game without joints does not link their mathematics.
    pub make_joint_solver: Option<MakeJointSolver>,
    joint_solver: Option<Box<dyn JointSolver>>,
    bounce_chains: BounceChains,
    push_out: PushOut,
    /// Overrides the instruction set, for tests. With `None`, the processor's best is used.
    pub level: Option<Level>,
}

/// Runs a statement for every batch, colour by colour. A closure could not take batches of several types.
macro_rules! for_batches {
    ($batch:ident in $colours:expr => $run:expr) => {
        for colour in $colours.iter_mut() {
            for $batch in &mut colour.rigid.batches {
                $run;
            }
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
        let level = self.level.unwrap_or_else(Level::new);
        if let Some(make) = self.make_joint_solver {
            self.joint_solver.get_or_insert_with(|| make(level)).pack(&self.joints, &self.bodies, self.substep);
        }
        dispatch!(level, simd => self.run_substeps(simd, contacts));
        self.joint_solver.as_ref().inspect(|solver| solver.unpack(&mut self.joints));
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

    pub fn joint_results(&self) -> impl Iterator<Item = JointResult> {
        self.joints.iter().map(|&JointConstraint { slots, angle, impulses, total_impulse, .. }| {
            let [a, b] = slots.map(|slot| self.body(slot).turned);
            JointResult { impulses, total_impulse, angle: angle + b - a }
        })
    }

    #[inline(always)]
    fn run_substeps<S: Simd>(&mut self, simd: S, contacts: &mut [Contact]) {
        let (substep, rate) = (self.substep, 1.0 / self.substep);
        let softness = [CONTACT_HERTZ, FIXED_CONTACT_HERTZ].map(|hertz| Softness::new(hertz, CONTACT_DAMPING, substep));
        self.colours.pack(simd, contacts, &self.bodies, softness);
        self.run_joints(JointPass::Measure);
        for number in 0..self.substeps {
            self.bodies.accelerate();
            self.run_joints(JointPass::WarmStart);
            if number == 0 {
                for_batches!(batch in self.colours => batch.warm_start(simd, &mut self.bodies.speeds));
            }
            self.run_joints(JointPass::Push);
            let speeds = &mut self.bodies.speeds[..];
            for_batches!(batch in self.colours => batch.push(simd, speeds, rate));
            self.bodies.advance(substep);
            self.run_joints(JointPass::Measure);
            self.run_joints(JointPass::Relax);
            let (moves, speeds) = (&self.bodies.moves[..], &mut self.bodies.speeds[..self.bodies.moves.len()]);
            for_batches!(batch in self.colours => batch.relax(simd, speeds, moves, rate));
        }
        if self.colours.has_bounce {
            self.bounce_chains.note_loads(contacts, self.substeps);
        }
        self.colours.unpack(simd, contacts);
    }

    fn run_joints(&mut self, pass: JointPass) {
        if let Some(solver) = &mut self.joint_solver {
            solver.run(&mut self.bodies, pass, self.substep);
        }
    }
}
