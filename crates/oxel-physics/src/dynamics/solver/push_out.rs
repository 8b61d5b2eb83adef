//! Parts bodies that were put inside each other. It changes only where they are, so they keep no speed from it.

use glam::Vec4Swizzles;

use super::bodies::{Bodies, Twist, effective_mass, speed_at};
use crate::dynamics::contact::{Contact, Source};
use crate::tuning::PUSH_OUT_SPEED;

const ROUNDS: usize = 8;

/// Storage that is kept from step to step.
#[derive(Default)]
pub(super) struct PushOut {
    /// By slot.
    bodies: Vec<Pushed>,
    /// The intrusions, and the other contacts of their bodies, which must not be pushed into something else.
    contacts: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct Pushed {
    intrudes: bool,
    moved: Twist,
    /// The sum and the number of the moves that its contacts ask for in this round.
    asked: Twist,
    askers: f32,
}

impl PushOut {
    pub fn has_pushed(&self, slot: usize) -> bool {
        self.bodies[slot].intrudes || self.bodies[slot].moved != Twist::ZERO
    }

    pub fn run(&mut self, contacts: &[Contact], bodies: &mut Bodies, dt: f32) {
        self.bodies.clear();
        self.bodies.resize(bodies.gives.len(), Pushed::default());
        for slot in
            contacts.iter().filter(|contact| contact.source == Source::Intrusion).flat_map(|contact| contact.slots)
        {
            self.bodies[slot as usize].intrudes = bodies.gives[slot as usize].inverse_mass > 0.0;
        }
        let is_involved = |contact: &Contact| contact.slots.iter().any(|&slot| self.bodies[slot as usize].intrudes);
        self.contacts.clear();
        self.contacts.extend((0..).zip(contacts).filter(|(_, contact)| is_involved(contact)).map(|(index, _)| index));

        let furthest = PUSH_OUT_SPEED * dt;
        for _ in 0..ROUNDS {
            for &index in &self.contacts {
                ask(&contacts[index as usize], bodies, &mut self.bodies, furthest);
            }
            // Taking the mean leaves a body that is wedged where it is, instead of throwing it to and fro.
            for slot in self.contacts.iter().flat_map(|&index| contacts[index as usize].slots) {
                let body = &mut self.bodies[slot as usize];
                body.moved += body.asked / body.askers.max(1.0);
                body.asked = Twist::ZERO;
                body.askers = 0.0;
            }
        }
        for (moved, body) in bodies.moves.iter_mut().zip(&self.bodies) {
            *moved += body.moved * (furthest / body.moved.xy().length()).min(1.0);
        }
    }
}

/// Notes on both sides of a contact the moves that would satisfy it.
fn ask(contact: &Contact, bodies: &Bodies, pushed: &mut [Pushed], furthest: f32) {
    let slots = contact.slots.map(|slot| slot as usize);
    let gives = contact.gives(&bodies.gives);
    for point in contact.points() {
        let moved = |side: usize| speed_at(pushed[slots[side]].moved, point.arms[side]);
        let wanted = (point.intrusion - point.final_separation.max(0.0)).min(furthest);
        let missing = wanted - (moved(1) - moved(0)).dot(contact.normal);
        if missing > 1e-4 {
            let push = contact.normal * (missing * effective_mass(gives, point.arms, contact.normal));
            for (side, push) in [-push, push].into_iter().enumerate() {
                pushed[slots[side]].asked += gives[side].response(point.arms[side], push, 0.0);
                pushed[slots[side]].askers += f32::from(gives[side].inverse_mass > 0.0);
            }
        }
    }
}
