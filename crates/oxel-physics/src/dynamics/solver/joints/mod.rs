//! Solves the joints of a step, as if one after the other.
//!
//! A joint's depth is one more than that of the last joint before it on either of its bodies. Those of one depth share
//! no body that they can move, so solving them at once gives what solving all in their order would.

mod batch;
mod constraint;
mod ends;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use oxel_geometry::CompactSort;

use self::batch::JointBatch;
use self::constraint::Makeup;
pub(crate) use self::constraint::{JointConstraint, JointImpulses, JointParts, JointResult};
use super::bodies::Bodies;
use super::lanes::WIDTH;
use super::softness::Softness;
use crate::tuning::{BRACING_JOINT_HERTZ, JOINT_DAMPING, JOINT_HERTZ};

/// The things that a substep does with joints.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum JointPass {
    Measure,
    WarmStart,
    Push,
    Relax,
}

/// Hides the instruction set.
pub(crate) trait JointSolver: Send + Sync {
    fn pack(&mut self, joints: &[JointConstraint], bodies: &Bodies, substep: f32);

    fn run(&mut self, bodies: &mut Bodies, pass: JointPass, substep: f32);

    /// Writes the results into the joints.
    fn unpack(&self, joints: &mut [JointConstraint]);
}

pub(crate) fn joint_solver(level: Level) -> Box<dyn JointSolver> {
    dispatch!(level, simd => Box::new(Batches { simd, batches: Vec::new(), order: Order::default() }))
}

struct Batches<S: Simd> {
    simd: S,
    batches: Vec<JointBatch<S>>,
    order: Order,
}

#[derive(Default)]
struct Order {
    /// For each body, the depth of its last joint so far.
    depths: Vec<u32>,
    /// Each joint's depth and makeup, and its index.
    joints: Vec<((u32, Makeup), u32)>,
    /// The same before sorting. It is mostly as in the last step, and then need not be sorted again.
    unsorted: Vec<((u32, Makeup), u32)>,
}

impl Order {
    fn sort(&mut self, joints: &[JointConstraint], bodies: &Bodies) {
        self.depths.clear();
        self.depths.resize(bodies.inverse_masses.len(), 0);
        let mut has_changed = self.unsorted.len() != joints.len();
        self.unsorted.truncate(joints.len());
        for (index, joint) in (0..).zip(joints) {
            let slots = joint.slots.map(|slot| slot as usize);
            let depth = 1 + self.depths[slots[0]].max(self.depths[slots[1]]);
            slots
                .into_iter()
                .filter(|&slot| bodies.inverse_masses[slot].linear > 0.0)
                .for_each(|slot| self.depths[slot] = depth);
            let entry = ((depth, joint.parts.makeup()), index);
            match self.unsorted.get_mut(index as usize) {
                Some(last) => has_changed |= std::mem::replace(last, entry) != entry,
                None => self.unsorted.push(entry),
            }
        }
        if has_changed {
            self.joints.clone_from(&self.unsorted);
            self.joints.compact_sort_by(Ord::cmp);
        }
    }

    /// The indices of the joints of each batch.
    fn batches(&self) -> impl Iterator<Item = [u32; WIDTH]> {
        let alike = self.joints.chunk_by(|a, b| a.0 == b.0).flat_map(|alike| alike.chunks(WIDTH));
        alike.map(|some| std::array::from_fn(|lane| some[lane.min(some.len() - 1)].1))
    }
}

impl<S: Simd> JointSolver for Batches<S> {
    fn pack(&mut self, joints: &[JointConstraint], bodies: &Bodies, substep: f32) {
        self.order.sort(joints, bodies);
        self.batches.clear();
        for indices in self.order.batches() {
            self.batches.push(JointBatch::pack(self.simd, indices, joints, bodies, substep));
        }
    }

    fn run(&mut self, bodies: &mut Bodies, pass: JointPass, substep: f32) {
        let (simd, batches) = (self.simd, &mut self.batches[..]);
        let [loose, bracing] = match pass {
            JointPass::Push => {
                [JOINT_HERTZ, BRACING_JOINT_HERTZ].map(|hertz| Softness::new(hertz, JOINT_DAMPING, substep))
            }
            _ => [Softness::RIGID; 2],
        };
        simd.vectorize(
            #[inline(always)]
            || match pass {
                JointPass::Measure => {
                    for batch in batches {
                        batch.measure(simd, &bodies.moves);
                    }
                }
                JointPass::WarmStart => {
                    for batch in batches {
                        batch.warm_start(simd, &mut bodies.speeds);
                    }
                }
                JointPass::Push | JointPass::Relax => {
                    // There and back, so that a pull crosses a whole chain whichever end it comes from.
                    for turn in 0..2 * batches.len() {
                        let index = turn.min(2 * batches.len() - 1 - turn);
                        let batch = &mut batches[index];
                        batch.solve(simd, &mut bodies.speeds, if batch.makeup.bears_torque { bracing } else { loose });
                        if pass == JointPass::Relax && turn != index {
                            batch.end_substep();
                        }
                    }
                }
            },
        );
    }

    fn unpack(&self, joints: &mut [JointConstraint]) {
        self.batches.iter().for_each(|batch| batch.unpack(joints));
    }
}
