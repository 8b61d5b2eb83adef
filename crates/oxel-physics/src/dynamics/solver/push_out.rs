//! Separates bodies that were placed inside each other. It changes only their positions, so they gain no speed.

use glam::Vec4Swizzles;

use super::bodies::{Bodies, Twist, effective_mass, velocity_at};
use crate::dynamics::contact::{Contact, ManifoldSource};
use crate::tuning::PUSH_OUT_SPEED;

const ROUNDS: usize = 8;

/// Storage that is kept from step to step.
#[derive(Default)]
pub(super) struct PushOut {
    /// By slot.
    bodies: Vec<BodyCorrection>,
    /// The intrusions, and the other contacts of their bodies, which must not be pushed into something else.
    contacts: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct BodyCorrection {
    intrudes: bool,
    moved: Twist,
    /// The sum and the number of the moves that its contacts ask for in this round.
    correction_sum: Twist,
    correction_count: f32,
}

impl PushOut {
    pub fn has_pushed(&self, slot: usize) -> bool {
        self.bodies[slot].intrudes || self.bodies[slot].moved != Twist::ZERO
    }

    pub fn run(&mut self, contacts: &[Contact], bodies: &mut Bodies, dt: f32) {
        self.bodies.clear();
        self.bodies.resize(bodies.inverse_masses.len(), BodyCorrection::default());
        for slot in contacts
            .iter()
            .filter(|contact| contact.source == ManifoldSource::Intrusion)
            .flat_map(|contact| contact.slots)
        {
            self.bodies[slot as usize].intrudes = bodies.inverse_masses[slot as usize].linear > 0.0;
        }
        let is_involved = |contact: &Contact| contact.slots.iter().any(|&slot| self.bodies[slot as usize].intrudes);
        self.contacts.clear();
        self.contacts.extend((0..).zip(contacts).filter(|(_, contact)| is_involved(contact)).map(|(index, _)| index));

        let furthest = PUSH_OUT_SPEED * dt;
        for _ in 0..ROUNDS {
            for &index in &self.contacts {
                accumulate_correction(&contacts[index as usize], bodies, &mut self.bodies, furthest);
            }
            // Taking the mean leaves a body that is wedged where it is, instead of throwing it to and fro.
            for slot in self.contacts.iter().flat_map(|&index| contacts[index as usize].slots) {
                let body = &mut self.bodies[slot as usize];
                body.moved += body.correction_sum / body.correction_count.max(1.0);
                body.correction_sum = Twist::ZERO;
                body.correction_count = 0.0;
            }
        }
        for (moved, body) in bodies.moves.iter_mut().zip(&self.bodies) {
            *moved += body.moved * (furthest / body.moved.xy().length()).min(1.0);
        }
    }
}

/// Notes on both sides of a contact the moves that would satisfy it.
fn accumulate_correction(contact: &Contact, bodies: &Bodies, pushed: &mut [BodyCorrection], furthest: f32) {
    let slots = contact.slots.map(|slot| slot as usize);
    let inverse_masses = contact.inverse_masses(&bodies.inverse_masses);
    for point in contact.points() {
        let moved = |side: usize| velocity_at(pushed[slots[side]].moved, point.arms[side]);
        let wanted = (point.intrusion - point.final_separation.max(0.0)).min(furthest);
        let missing = wanted - (moved(1) - moved(0)).dot(contact.normal);
        if missing > 1e-4 {
            let push = contact.normal * (missing * effective_mass(inverse_masses, point.arms, contact.normal));
            for (side, push) in [-push, push].into_iter().enumerate() {
                pushed[slots[side]].correction_sum += inverse_masses[side].response(point.arms[side], push, 0.0);
                pushed[slots[side]].correction_count += f32::from(inverse_masses[side].linear > 0.0);
            }
        }
    }
}
