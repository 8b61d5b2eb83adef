//! A substepped, warm-started solver of soft constraints, after the "soft step" that Erin Catto
//! describes for Box2D.
//!
//! Each substep applies the last impulses again, solves with a spring that closes errors, moves
//! the bodies, then solves without the spring. That last pass takes out the speed that the spring
//! added, so that pushing bodies apart leaves none.

mod batch;
mod bounce;
mod joints;
mod lanes;
mod softness;

use glam::Vec2;

use self::batch::Batch;
pub(crate) use self::joints::{JointConstraint, JointImpulses};
use self::lanes::WIDTH;
use self::softness::Softness;
use super::contacts::Contact;
use crate::tuning::{CONTACT_DAMPING, CONTACT_HERTZ, FIXED_CONTACT_HERTZ, JOINT_DAMPING, JOINT_HERTZ, SUBSTEP_RATE};

/// A body as the solver takes it. The default cannot move.
#[derive(Clone, Copy, Default)]
pub(crate) struct SolverBody {
    pub velocity: Vec2,
    pub spin: f32,
    pub inverse_mass: f32,
    pub inverse_inertia: f32,
    pub acceleration: Vec2,
    pub angular_acceleration: f32,
    /// Linear and angular, per second.
    pub damping: [f32; 2],
}

/// What the substeps change of a body. It fills half a cache line.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub(crate) struct State {
    pub velocity: Vec2,
    pub spin: f32,
    pub moved: Vec2,
    pub turned: f32,
}

/// What each substep does to a body's velocity and spin: multiply, then add.
#[derive(Clone, Copy)]
struct Drive {
    decay: [f32; 2],
    gain: Vec2,
    spin_gain: f32,
}

/// Which of the two solves of a substep this is.
#[derive(Clone, Copy, PartialEq)]
enum Pass {
    Push,
    Relax,
}

/// Contacts of one colour share no body that they can move, so any of them can be solved at once.
const COLOURS: usize = 32;

#[derive(Default)]
pub(crate) struct Solver {
    substeps: u32,
    /// The length of a substep, in seconds.
    substep: f32,
    bodies: Vec<SolverBody>,
    states: Vec<State>,
    drives: Vec<Drive>,
    /// For each body, the colours that its contacts have taken.
    colours: Vec<u32>,
    is_jointed: Vec<bool>,
    /// Contact indices by colour. Those that found none are last, and solved one by one.
    by_colour: Vec<Vec<u32>>,
    batches: Vec<Batch>,
    joints: Vec<JointConstraint>,
}

impl Solver {
    /// Starts a step of `dt` seconds. The bodies take the slots from 1 on.
    pub fn begin(&mut self, dt: f32, bodies: impl Iterator<Item = SolverBody>) {
        self.substeps = (dt * SUBSTEP_RATE - 0.01).ceil().max(1.0) as u32;
        let substep = dt / self.substeps as f32;
        self.substep = substep;
        self.bodies.clear();
        self.bodies.extend(std::iter::once(SolverBody::default()).chain(bodies));
        self.states.clear();
        self.states.extend(self.bodies.iter().map(|body| State {
            velocity: body.velocity,
            spin: body.spin,
            ..State::default()
        }));
        self.drives.clear();
        self.drives.extend(self.bodies.iter().map(|body| Drive {
            decay: body.damping.map(|rate| 1.0 / (1.0 + substep * rate)),
            gain: body.acceleration * substep,
            spin_gain: body.angular_acceleration * substep,
        }));
        self.is_jointed.clear();
        self.is_jointed.resize(self.bodies.len(), false);
        self.joints.clear();
    }

    pub fn add_joint(&mut self, joint: JointConstraint) {
        joint.slots.into_iter().for_each(|slot| self.is_jointed[slot as usize] = true);
        self.joints.push(joint);
    }

    /// Runs the step, and writes the results into `contacts`.
    pub fn solve(&mut self, contacts: &mut [Contact]) {
        self.pack(contacts);
        let joint_softness = Softness::new(JOINT_HERTZ, JOINT_DAMPING, self.substep);
        for _ in 0..self.substeps {
            for (state, drive) in self.states.iter_mut().zip(&self.drives) {
                state.velocity = state.velocity * drive.decay[0] + drive.gain;
                state.spin = state.spin * drive.decay[1] + drive.spin_gain;
            }
            self.joints.iter().for_each(|joint| joint.warm_start(&self.bodies, &mut self.states));
            self.batches.iter().for_each(|batch| batch.warm_start(&mut self.states));
            self.run(Pass::Push, joint_softness);
            for state in &mut self.states {
                state.moved += state.velocity * self.substep;
                state.turned += state.spin * self.substep;
            }
            self.run(Pass::Relax, joint_softness);
        }
        self.batches.iter().for_each(|batch| batch.unpack(&self.states, contacts));
        bounce::rebound(contacts, &self.bodies, &mut self.states, self.substep);
    }

    pub fn body(&self, slot: u32) -> State {
        self.states[slot as usize]
    }

    /// Whether a body had any contact or joint.
    pub fn is_linked(&self, slot: u32) -> bool {
        self.colours[slot as usize] != 0 || self.is_jointed[slot as usize]
    }

    pub fn joint_slots(&self) -> impl Iterator<Item = [u32; 2]> {
        self.joints.iter().map(|joint| joint.slots)
    }

    pub fn joint_impulses(&self) -> impl Iterator<Item = JointImpulses> {
        self.joints.iter().map(|joint| joint.impulses)
    }

    fn run(&mut self, pass: Pass, joint_softness: Softness) {
        let softness = if pass == Pass::Push { joint_softness } else { Softness::RIGID };
        // There and back, so that a pull crosses a whole chain whichever end it comes from.
        for index in (0..self.joints.len()).chain((0..self.joints.len()).rev()) {
            self.joints[index].solve(&self.bodies, &mut self.states, softness, self.substep);
        }
        for batch in &mut self.batches {
            batch.solve(&mut self.states, pass, 1.0 / self.substep);
        }
    }

    /// Colours the contacts and lays them out in batches.
    fn pack(&mut self, contacts: &mut [Contact]) {
        self.colours.clear();
        self.colours.resize(self.bodies.len(), 0);
        self.by_colour.resize_with(COLOURS + 1, Vec::new);
        self.by_colour.iter_mut().for_each(Vec::clear);
        for (index, contact) in (0..).zip(contacts.iter()) {
            let [a, b] = contact.slots.map(|slot| slot as usize);
            let colour = (self.colours[a] | self.colours[b]).trailing_ones();
            for slot in [a, b] {
                if self.bodies[slot].inverse_mass > 0.0 {
                    self.colours[slot] |= 1u32.checked_shl(colour).unwrap_or(1);
                }
            }
            self.by_colour[colour as usize].push(index);
        }

        let softness =
            [CONTACT_HERTZ, FIXED_CONTACT_HERTZ].map(|hertz| Softness::new(hertz, CONTACT_DAMPING, self.substep));
        self.batches.clear();
        for (colour, members) in self.by_colour.iter().enumerate() {
            for indices in members.chunks(if colour < COLOURS { WIDTH } else { 1 }) {
                self.batches.push(Batch::pack(indices, contacts, &self.bodies, softness));
            }
        }
    }
}
