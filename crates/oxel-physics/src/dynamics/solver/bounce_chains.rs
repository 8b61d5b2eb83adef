//! Bounces that pass through several bodies, as in a rack of billiard balls.
//!
//! The substeps stop all of such a chain at once, and bouncing each contact after that loses most
//! of the energy. So the stop is undone, and the bodies strike each other two at a time.

use oxel_geometry::CompactSort;

use super::bodies::Bodies;
use super::bounce::{Impact, rebound};
use crate::dynamics::contact::{Contact, ContactPoint};
use crate::dynamics::union_find::UnionFind;
use crate::tuning::BOUNCE_THRESHOLD;

/// The most passes over a chain. An impact that has not crossed it by then goes on in the next step.
const MAX_PASSES: usize = 64;

/// A contact that changed the speed of its sides by less than this, in px/s, was not struck.
const MIN_IMPACT_SPEED: f32 = 1.0;

/// Storage that is kept from step to step.
#[derive(Default)]
pub(super) struct BounceChains {
    /// For each contact, the impulse that it would bear in this step without an impact.
    loads: Vec<f32>,
    /// Of slots.
    chains: UnionFind,
    links: Vec<ChainContact>,
}

/// A contact in a chain: one that took more impulse than its resting load.
#[derive(Clone, Copy)]
struct ChainContact {
    chain: u32,
    contact: usize,
    impulse: f32,
    load: f32,
}

impl BounceChains {
    /// The contacts must still have the impulses that they started from.
    pub fn note_loads(&mut self, contacts: &[Contact], substeps: u32) {
        let load = |contact: &Contact| contact.points().iter().map(|point| point.impulses[0]).sum::<f32>();
        self.loads.clear();
        self.loads.extend(contacts.iter().map(|contact| load(contact) * substeps as f32));
    }

    /// Bounces every contact that was struck.
    pub fn run(&mut self, contacts: &mut [Contact], bodies: &mut Bodies, is_jointed: &[bool], substep: f32, dt: f32) {
        self.find_chains(contacts, bodies);
        for chain in self.links.chunk_by(|a, b| a.chain == b.chain) {
            if can_be_undone(chain, contacts, bodies, is_jointed) {
                undo(chain, contacts, bodies, substep, dt);
                propagate_impacts(chain, contacts, bodies);
            } else {
                for link in chain {
                    if contacts[link.contact].bounce > 0.0 {
                        rebound(&mut contacts[link.contact], bodies, substep);
                    }
                }
            }
        }
    }

    fn find_chains(&mut self, contacts: &[Contact], bodies: &Bodies) {
        self.links.clear();
        let is_impact = |contact: &Contact| contact.points().iter().any(ContactPoint::is_struck);
        if !contacts.iter().any(|contact| contact.bounce > 0.0 && is_impact(contact)) {
            return;
        }
        self.chains.reset(bodies.inverse_masses.len());
        for (index, (contact, &load)) in contacts.iter().zip(&self.loads).enumerate() {
            let impulse = (contact.points().iter().map(|point| point.total_impulse).sum::<f32>() - load).max(0.0);
            if is_impact(contact) || impulse > MIN_IMPACT_SPEED * bodies.mass_at(contact, &contact.points[0]) {
                let [a, b] = contact.slots;
                let moves =
                    contact.inverse_masses(&bodies.inverse_masses).map(|inverse_mass| inverse_mass.linear > 0.0);
                if moves == [true; 2] {
                    self.chains.join(a, b);
                }
                self.links.push(ChainContact { chain: if moves[0] { a } else { b }, contact: index, impulse, load });
            }
        }
        self.links.iter_mut().for_each(|link| link.chain = self.chains.root(link.chain));
        self.links.compact_sort_by_key(|link| (link.chain, link.contact));
    }
}

/// Whether a chain has several moving bodies, no joints, and only bouncy contacts of one point each.
fn can_be_undone(chain: &[ChainContact], contacts: &[Contact], bodies: &Bodies, is_jointed: &[bool]) -> bool {
    let links = || chain.iter().map(|link| &contacts[link.contact]);
    let is_plain = |contact: &Contact| {
        let is_free = contact.slots.iter().all(|&slot| slot == 0 || !is_jointed[slot as usize]);
        is_free && contact.count == 1 && contact.bounce > 0.0 && contact.bounce <= 1.0
    };
    let both_move = |contact: &Contact| {
        contact.inverse_masses(&bodies.inverse_masses).iter().all(|inverse_mass| inverse_mass.linear > 0.0)
    };
    chain.len() > 1
        && links().all(is_plain)
        && links().any(both_move)
        && links().any(|contact| contact.points[0].is_struck())
}

/// Gives a chain the speeds that it had at the impact.
fn undo(chain: &[ChainContact], contacts: &mut [Contact], bodies: &mut Bodies, substep: f32, dt: f32) {
    for link in chain {
        let contact = &contacts[link.contact];
        bodies.push_apart(contact, &contact.points[0], -link.impulse);
    }
    // The bodies now have the speeds of a whole step without the impact. Remove what gravity added after the impact, or
    // they would bounce too high. Remove half a substep more, as the time of impact is no more exact than that.
    let share_of = |contact: &Contact| {
        let (point, unstopped) = (&contact.points[0], -bodies.relative_velocity(contact, &contact.points[0]));
        let impact = Impact::at(point, (unstopped - point.approach) / dt, substep);
        (point.is_struck() && unstopped > 0.0).then(|| (impact.speed - impact.lead.abs()) / unstopped)
    };
    let share = chain.iter().filter_map(|link| share_of(&contacts[link.contact])).fold(1.0, f32::min);
    for link in chain {
        let contact = &mut contacts[link.contact];
        contact.points[0].total_impulse -= link.impulse;
        contact.points[0].impulses[0] = link.load * (substep / dt);
        apply_impulse(contact, bodies, (1.0 - share) * link.impulse);
    }
}

fn apply_impulse(contact: &mut Contact, bodies: &mut Bodies, impulse: f32) {
    bodies.push_apart(contact, &contact.points[0], impulse);
    contact.points[0].total_impulse += impulse;
}

fn propagate_impacts(chain: &[ChainContact], contacts: &mut [Contact], bodies: &mut Bodies) {
    for _ in 0..MAX_PASSES {
        let mut is_over = true;
        for link in chain {
            let impulse = bounce_impulse(&contacts[link.contact], bodies);
            apply_impulse(&mut contacts[link.contact], bodies, impulse);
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
    let approach = -bodies.relative_velocity(contact, point);
    let bounce = if approach < BOUNCE_THRESHOLD { 0.0 } else { contact.bounce };
    if approach < MIN_IMPACT_SPEED { 0.0 } else { (1.0 + bounce) * approach * bodies.mass_at(contact, point) }
}
