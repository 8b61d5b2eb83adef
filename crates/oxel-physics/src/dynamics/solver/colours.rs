//! Sorts contacts into colours. Those of one colour share no body that they can move, so any of
//! them can be solved at once.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;

use super::batch::Batch;
use super::bodies::{Bodies, InverseMass};
use super::lanes::WIDTH;
use super::softness::Softness;
use crate::dynamics::contact::{Contact, ManifoldSource};

const COLOURS: usize = u32::BITS as usize;

#[derive(Default)]
pub(super) struct Colours {
    /// For each body, the colours that its contacts have taken.
    taken: Vec<u32>,
    /// Contacts that found no colour come last, and are solved one by one.
    all: Vec<Colour>,
    pub has_bounce: bool,
    pub has_intrusion: bool,
}

#[derive(Default)]
pub(super) struct Colour {
    pub rigid: Group<1, 0>,
    pub one_point: Group<1, 2>,
    pub two_points: Group<2, 2>,
}

/// The contacts of one colour that make one type of [`Batch`].
#[derive(Default)]
pub(super) struct Group<const POINTS: usize, const TURNING: usize> {
    contacts: Vec<u32>,
    pub batches: Vec<Batch<POINTS, TURNING>>,
}

impl Colours {
    /// Colours the contacts and lays them out in batches.
    #[inline(always)]
    pub fn pack<S: Simd>(&mut self, simd: S, contacts: &mut [Contact], bodies: &Bodies, softness: [Softness; 2]) {
        self.assign(contacts, &bodies.inverse_masses);
        for (number, colour) in self.all.iter_mut().enumerate() {
            colour.rigid.pack(simd, batch_width(number), contacts, bodies, softness);
            colour.one_point.pack(simd, batch_width(number), contacts, bodies, softness);
            colour.two_points.pack(simd, batch_width(number), contacts, bodies, softness);
        }
    }

    /// Writes the results into the contacts.
    #[inline(always)]
    pub fn unpack<S: Simd>(&self, simd: S, contacts: &mut [Contact]) {
        for (number, colour) in self.all.iter().enumerate() {
            colour.rigid.unpack(simd, batch_width(number), contacts);
            colour.one_point.unpack(simd, batch_width(number), contacts);
            colour.two_points.unpack(simd, batch_width(number), contacts);
        }
    }

    #[inline(always)]
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Colour> {
        self.all.iter_mut()
    }

    /// Whether a body that contacts can move has any.
    #[inline]
    pub fn has_contact(&self, slot: usize) -> bool {
        self.taken[slot] != 0
    }

    fn assign(&mut self, contacts: &[Contact], inverse_masses: &[InverseMass]) {
        self.has_bounce = false;
        self.has_intrusion = false;
        self.taken.clear();
        self.taken.resize(inverse_masses.len(), 0);
        for colour in &mut self.all {
            colour.rigid.contacts.clear();
            colour.one_point.contacts.clear();
            colour.two_points.contacts.clear();
        }
        for (index, contact) in (0..).zip(contacts) {
            self.has_bounce |= contact.bounce > 0.0;
            self.has_intrusion |= contact.source == ManifoldSource::Intrusion;
            let [a, b] = contact.slots.map(|slot| slot as usize);
            let number = (self.taken[a] | self.taken[b]).trailing_ones();
            for slot in [a, b] {
                self.taken[slot] |= u32::from(inverse_masses[slot].linear > 0.0).wrapping_shl(number);
            }
            if number as usize >= self.all.len() {
                self.all.resize_with(number as usize + 1, Colour::default);
            }
            let Colour { rigid, one_point, two_points } = &mut self.all[number as usize];
            let turning = select_unpredictable(contact.count == 1, &mut one_point.contacts, &mut two_points.contacts);
            select_unpredictable(contact.is_rigid, &mut rigid.contacts, turning).push(index);
        }
    }
}

fn batch_width(colour: usize) -> usize {
    if colour < COLOURS { WIDTH } else { 1 }
}

impl<const POINTS: usize, const TURNING: usize> Group<POINTS, TURNING> {
    #[inline(always)]
    fn pack<S: Simd>(
        &mut self,
        simd: S,
        width: usize,
        contacts: &mut [Contact],
        bodies: &Bodies,
        softness: [Softness; 2],
    ) {
        self.batches.clear();
        for indices in self.contacts.chunks(width) {
            self.batches.push(Batch::pack(simd, indices, contacts, bodies, softness));
        }
    }

    #[inline(always)]
    fn unpack<S: Simd>(&self, simd: S, width: usize, contacts: &mut [Contact]) {
        for (batch, indices) in self.batches.iter().zip(self.contacts.chunks(width)) {
            batch.unpack(simd, indices, contacts);
        }
    }
}
