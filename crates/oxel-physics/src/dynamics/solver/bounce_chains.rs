//! Bounces that pass through several bodies, as in a rack of billiard balls.
//!
//! The substeps stop all of such a chain at once, and bouncing each contact after that loses most
//! of the energy. So the stop is undone, and the bodies strike each other two at a time.

use super::bodies::Bodies;
use super::bounce::{Impact, rebound};
use crate::dynamics::contact::{Contact, ContactPoint};
use crate::dynamics::union_find::Groups;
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
    load: f32,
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
        self.find_blows(contacts, bodies);
        for chain in self.blows.chunk_by(|a, b| a.chain == b.chain) {
            if can_be_undone(chain, contacts, bodies, is_jointed) {
                undo(chain, contacts, bodies, substep, dt);
                pass_through(chain, contacts, bodies);
            } else {
                for blow in chain {
                    if contacts[blow.contact].bounce > 0.0 {
                        rebound(&mut contacts[blow.contact], bodies, substep);
                    }
                }
            }
        }
    }

    fn find_blows(&mut self, contacts: &[Contact], bodies: &Bodies) {
        self.blows.clear();
        let is_impact = |contact: &Contact| contact.points().iter().any(ContactPoint::is_struck);
        if !contacts.iter().any(|contact| contact.bounce > 0.0 && is_impact(contact)) {
            return;
        }
        self.chains.reset(bodies.gives.len());
        for (index, (contact, &load)) in contacts.iter().zip(&self.loads).enumerate() {
            let impulse = (contact.points().iter().map(|point| point.total_impulse).sum::<f32>() - load).max(0.0);
            if is_impact(contact) || impulse > LEAST_BLOW * bodies.mass_at(contact, &contact.points[0]) {
                let [a, b] = contact.slots;
                let moves = contact.gives(&bodies.gives).map(|give| give.inverse_mass > 0.0);
                if moves == [true; 2] {
                    self.chains.join(a, b);
                }
                self.blows.push(Blow { chain: if moves[0] { a } else { b }, contact: index, impulse, load });
            }
        }
        self.blows.iter_mut().for_each(|blow| blow.chain = self.chains.root(blow.chain));
        self.blows.sort_unstable_by_key(|blow| (blow.chain, blow.contact));
    }
}

/// Whether a chain is several bodies that only single, bouncy points have acted on.
fn can_be_undone(chain: &[Blow], contacts: &[Contact], bodies: &Bodies, is_jointed: &[bool]) -> bool {
    let links = || chain.iter().map(|blow| &contacts[blow.contact]);
    let is_plain = |contact: &Contact| {
        let is_free = contact.slots.iter().all(|&slot| slot == 0 || !is_jointed[slot as usize]);
        is_free && contact.count == 1 && contact.bounce > 0.0 && contact.bounce <= 1.0
    };
    let both_move = |contact: &Contact| contact.gives(&bodies.gives).iter().all(|give| give.inverse_mass > 0.0);
    chain.len() > 1
        && links().all(is_plain)
        && links().any(both_move)
        && links().any(|contact| contact.points[0].is_struck())
}

/// Gives a chain the speeds that it had at the impact.
fn undo(chain: &[Blow], contacts: &mut [Contact], bodies: &mut Bodies, substep: f32, dt: f32) {
    for blow in chain {
        let contact = &contacts[blow.contact];
        bodies.push_apart(contact, &contact.points[0], -blow.impulse);
    }
    // Those are the speeds of a whole step without it. What gravity added after the impact would be height won,
    // and the half substep by which it is unsure is left out too.
    let share_of = |contact: &Contact| {
        let (point, unstopped) = (&contact.points[0], -bodies.parting(contact, &contact.points[0]));
        let impact = Impact::at(point, (unstopped - point.approach) / dt, substep);
        (point.is_struck() && unstopped > 0.0).then(|| (impact.speed - impact.lead.abs()) / unstopped)
    };
    let share = chain.iter().filter_map(|blow| share_of(&contacts[blow.contact])).fold(1.0, f32::min);
    for blow in chain {
        let contact = &mut contacts[blow.contact];
        contact.points[0].total_impulse -= blow.impulse;
        contact.points[0].impulses[0] = blow.load * (substep / dt);
        strike(contact, bodies, (1.0 - share) * blow.impulse);
    }
}

fn strike(contact: &mut Contact, bodies: &mut Bodies, impulse: f32) {
    bodies.push_apart(contact, &contact.points[0], impulse);
    contact.points[0].total_impulse += impulse;
}

fn pass_through(chain: &[Blow], contacts: &mut [Contact], bodies: &mut Bodies) {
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
