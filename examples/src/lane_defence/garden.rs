//! What all parts of the level share.

use oxel::prelude::*;

use super::pests::Breed;
use super::plants::{SPECIES, Species};

pub const GARDEN: Context<Garden> = create_context(|| panic!("the level provides the garden"));

const FIRST_SUN: u32 = 150;
pub const LIVES: usize = 3;

#[derive(Clone, Copy)]
pub struct Garden {
    /// What the player has to spend.
    pub sun: Signal<u32>,
    pub lives: Signal<usize>,
    /// How many pests are on the lawn.
    pub pests: Signal<u32>,
    /// The card in the player's hand, as an index of [`SPECIES`].
    pub card: Signal<Option<usize>>,
    /// That card has been played.
    pub planted: Trigger<usize>,
    /// A pest is to enter the lane of this number.
    pub invaded: Trigger<(usize, Breed)>,
    /// A sun is to fall from one place to another.
    pub shone: Trigger<(Vec2, Vec2)>,
}

impl Garden {
    pub fn new() -> Self {
        Self {
            sun: use_signal(FIRST_SUN),
            lives: use_signal(LIVES),
            pests: use_signal(0),
            card: use_signal(None),
            planted: create_trigger(),
            invaded: create_trigger(),
            shone: create_trigger(),
        }
    }

    /// Pays for the card in hand, if there is one, and gives what it grows.
    pub fn play_card(self) -> Option<&'static Species> {
        let card = self.card.get()?;
        self.card.set(None);
        self.sun.update(|sun| *sun -= SPECIES[card].cost);
        self.planted.emit(card);
        Some(&SPECIES[card])
    }
}
