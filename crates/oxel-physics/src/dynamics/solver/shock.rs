//! Bounces that pass through several bodies, as in a rack of billiard balls.
//!
//! The substeps stop all of such a chain at once, and bouncing each contact after that loses most
//! of the energy. So the stop is undone, and the bodies strike each other two at a time.

use super::bodies::Bodies;
use super::bounce::{Impact, rebound};
use crate::dynamics::contacts::Contact;
use crate::dynamics::groups::Groups;
use crate::tuning::BOUNCE_THRESHOLD;

/// What a shock has not crossed after so many passes over its chain is left to the next step.
const MAX_PASSES: usize = 64;

/// A contact that changed the speed of its sides by less than this, in px/s, was not struck.
const LEAST_BLOW: f32 = 1.0;

/// Storage that is kept from step to step.
#[derive(Default)]
pub(super) struct Shocks {
    /// For each contact, the impulse that it would bear in this step without an impact.
    loads: Vec<f32>,
    /// Of slots.
    chains: Groups,
    blows: Vec<Blow>,
}

/// A contact that bore more than its load.
#[derive(Clone, Copy)]
struct Blow {
    chain: u32,
    contact: usize,
    impulse: f32,
}

impl Shocks {
    /// The contacts must still have the impulses that they started from.
    pub fn note_loads(&mut self, contacts: &[Contact], substeps: u32) {
        let load = |contact: &Contact| contact.points().iter().map(|point| point.impulses[0]).sum::<f32>();
        self.loads.clear();
        self.loads.extend(contacts.iter().map(|contact| load(contact) * substeps as f32));
    }

    /// Bounces every contact that was struck.
    pub fn run(&mut self, contacts: &mut [Contact], bodies: &mut Bodies, is_jointed: &[bool], substep: f32, dt: f32) {
        self.find_blows(contacts, bodies, substep);
        for chain in self.blows.chunk_by(|a, b| a.chain == b.chain) {
            if let Some(share) = share_to_undo(chain, contacts, bodies, is_jointed, [substep, dt]) {
                pass_through(chain, share, contacts, bodies);
            } else {
                for blow in chain {
                    if contacts[blow.contact].bounce > 0.0 {
                        rebound(&mut contacts[blow.contact], bodies, substep);
                    }
                }
            }
        }
    }

    fn find_blows(&mut self, contacts: &[Contact], bodies: &Bodies, substep: f32) {
        self.blows.clear();
        let is_impact = |contact: &Contact| {
            contact.points().iter().any(|point| Impact::at(contact, point, bodies, substep).is_some())
        };
        if !contacts.iter().any(|contact| contact.bounce > 0.0 && is_impact(contact)) {
            return;
        }
        self.chains.reset(bodies.gives.len());
        for (index, (contact, load)) in contacts.iter().zip(&self.loads).enumerate() {
            let impulse = (contact.points().iter().map(|point| point.total_impulse).sum::<f32>() - load).max(0.0);
            if is_impact(contact) || impulse > LEAST_BLOW * bodies.mass_at(contact, &contact.points[0]) {
                let [a, b] = contact.slots;
                let moves = contact.gives(&bodies.gives).map(|give| give.inverse_mass > 0.0);
                if moves == [true; 2] {
                    self.chains.join(a, b);
                }
                self.blows.push(Blow { chain: if moves[0] { a } else { b }, contact: index, impulse });
            }
        }
        self.blows.iter_mut().for_each(|blow| blow.chain = self.chains.root(blow.chain));
        self.blows.sort_unstable_by_key(|blow| (blow.chain, blow.contact));
    }
}

/// How much of its blows to undo for a chain to be as it was at the impact: less than all, as
/// gravity went on acting. `None` for one that cannot be undone, or that is one body alone.
fn share_to_undo(
    chain: &[Blow],
    contacts: &[Contact],
    bodies: &Bodies,
    is_jointed: &[bool],
    [substep, dt]: [f32; 2],
) -> Option<f32> {
    let links = || chain.iter().map(|blow| &contacts[blow.contact]);
    let is_plain = |contact: &Contact| {
        contact.bounce > 0.0
            && contact.bounce <= 1.0
            && contact.count == 1
            && !contact.slots.iter().any(|&slot| slot > 0 && is_jointed[slot as usize])
    };
    let both_move = |contact: &Contact| contact.gives(&bodies.gives).iter().all(|give| give.inverse_mass > 0.0);
    if chain.len() < 2 || !links().all(is_plain) || !links().any(both_move) {
        return None;
    }
    let share = |contact: &Contact| {
        let point = &contact.points[0];
        let impact = Impact::at(contact, point, bodies, substep)?;
        let unstopped = point.approach + impact.closing_acceleration * dt;
        Some(impact.speed / unstopped.max(impact.speed))
    };
    links().filter_map(share).reduce(f32::min)
}

fn pass_through(chain: &[Blow], share: f32, contacts: &mut [Contact], bodies: &mut Bodies) {
    let strike = |contact: &mut Contact, bodies: &mut Bodies, impulse: f32| {
        bodies.push_apart(contact, &contact.points[0], impulse);
        contact.points[0].total_impulse += impulse;
    };
    for blow in chain {
        strike(&mut contacts[blow.contact], bodies, -share * blow.impulse);
    }
    for _ in 0..MAX_PASSES {
        let mut is_over = true;
        for blow in chain {
            let impulse = bounce_impulse(&contacts[blow.contact], bodies);
            strike(&mut contacts[blow.contact], bodies, impulse);
            is_over &= impulse == 0.0;
        }
        if is_over {
            return;
        }
    }
}

/// The impulse with which the two sides of a contact would bounce if they were alone.
fn bounce_impulse(contact: &Contact, bodies: &Bodies) -> f32 {
    let point = &contact.points[0];
    let approach = -bodies.parting(contact, point);
    let bounce = if approach < BOUNCE_THRESHOLD { 0.0 } else { contact.bounce };
    if approach < LEAST_BLOW { 0.0 } else { (1.0 + bounce) * approach * bodies.mass_at(contact, point) }
}
