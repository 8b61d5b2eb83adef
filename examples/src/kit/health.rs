//! A hero's hearts, with a moment of mercy after each one that is lost.

use oxel::prelude::*;

use super::{Label, MEDIUM, Round, use_round};
use crate::palette::{DUSK, RED};

const HURT: Sound = sound!("assets/kit/hurt.wav");

const HEARTS: usize = 3;
/// For this many seconds after a wound, nothing hurts.
const MERCY: f32 = 1.5;
const BLINKS_PER_SECOND: f32 = 8.0;

/// What is left of a hero's hearts. It needs a [`Hearts`] on screen.
#[derive(Clone, Copy)]
pub struct Health {
    hearts: Signal<usize>,
    mercy: Timer,
    round: Round,
}

/// Full health, in the round of the calling component.
pub fn use_health() -> Health {
    Health { hearts: use_signal(HEARTS), mercy: use_timer(), round: use_round() }
}

impl Health {
    /// Takes a heart, and says whether it did. With the last, the round is lost and `epitaph` tells why.
    pub fn hurt(self, epitaph: &str) -> bool {
        if self.mercy.is_playing() || !self.round.is_playing() {
            return false;
        }
        self.hearts.update(|hearts| *hearts -= 1);
        self.mercy.play();
        HURT.play();
        if self.hearts.get() == 0 {
            self.round.lose(epitaph);
        }
        true
    }

    /// For the hero's picture, which blinks while nothing can hurt it.
    pub fn opacity(self) -> f32 {
        if (self.mercy.time() * BLINKS_PER_SECOND).fract() > 0.5 { 0.3 } else { 1.0 }
    }
}

/// Shows a [`Health`] in a `<view>`, as the `<text>` "hearts".
#[component]
pub fn Hearts(health: Health, position: Vec2) -> Element {
    scene! {
        <Label position={position} color={DUSK} text={"♥".repeat(HEARTS)} />
        <text
            id="hearts"
            position={position}
            fontSize={MEDIUM}
            fillColor={RED}
            text={move || "♥".repeat(health.hearts.get())}
        />
        <timer ref={health.mercy} duration={MERCY} />
    }
}
