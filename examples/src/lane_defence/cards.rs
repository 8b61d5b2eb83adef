//! The shelf at the top: the player's sun, and a card for each species.

use oxel::prelude::*;

use super::garden::GARDEN;
use super::lawn::CORNER;
use super::plants::{SHEET, SPECIES};
use super::sun::{self, BANK};
use crate::kit::{FIELD, Label};
use crate::palette::{DUSK, GOLD, INK, NIGHT, PAPER, RED, SAND, SOIL};

const PICK: Sound = sound!("assets/kit/tick.wav");
const REFUSE: Sound = sound!("assets/kit/refuse.wav");

pub const KEYS: [Key; SPECIES.len()] = [Key::Digit1, Key::Digit2, Key::Digit3, Key::Digit4, Key::Digit5];
const CARD: Vec2 = vec2(44.0, 50.0);
const CARD_PITCH: f32 = 50.0;

#[component]
pub fn Cards() -> Element {
    let garden = use_context(GARDEN);
    let hint = use_signal("");
    let cards = (0..SPECIES.len())
        .map(|index| scene! { <Card index={index} onNotice={move || hint.set(SPECIES[index].hint)} /> });

    scene! {
        <rectangle id="shelf" size={[FIELD.x, CORNER.y]} fillColor={INK}>
            <sprite position={BANK} texture={sun::PICTURE} scale={2} centered />
            <Label id="sun" position={[BANK.x, 40]} align="center" color={GOLD} text={garden.sun} />
            {cards}
            <text position={[CORNER.x + SPECIES.len() as f32 * CARD_PITCH + 8.0, 42]} text={hint} />
        </rectangle>
    }
}

#[component]
fn Card(
    index: usize,
    /// The player has pointed at it, or tried to pick it.
    on_notice: Callback,
) -> Element {
    let (garden, species, cooldown) = (use_context(GARDEN), &SPECIES[index], use_timer());
    let is_in_hand = use_computed(move || garden.card.get() == Some(index));
    let is_affordable = use_computed(move || garden.sun.get() >= species.cost);
    let is_ready = use_computed(move || is_affordable.get() && !cooldown.is_playing());

    let pick = move || {
        on_notice.call(());
        garden.card.set((is_ready.get() && !is_in_hand.get()).then_some(index));
        let sound = if is_ready.get() { PICK } else { REFUSE };
        sound.play();
    };
    use_press(KEYS[index], pick);
    use_trigger(garden.planted, move |card| {
        if card == index {
            cooldown.play();
        }
    });

    let wait = move || if cooldown.is_playing() { 1.0 - cooldown.progress() } else { 0.0 };
    scene! {
        <clickable
            id={format!("card-{index}")}
            position={[CORNER.x + 2.0 + index as f32 * CARD_PITCH, 6]}
            size={CARD}
            onPointerPress={pick}
            onPointerEnter={on_notice}
        >
            <rectangle position={-3} size={CARD + 6.0} fillColor={GOLD} visible={is_in_hand} />
            <rectangle size={CARD} fillColor={use_when(is_ready, SAND, DUSK)} />
            <sprite
                position={[6, 3]}
                sheet={SHEET}
                frame={species.frame}
                scale={2}
                grayscale={use_when(is_ready, 0.0, 0.7)}
            />
            <rectangle position={[0, 38]} size={[CARD.x, 12]} fillColor={use_when(is_ready, SOIL, NIGHT)} />
            <text
                position={[CARD.x / 2.0, 39]}
                textAlign="center"
                text={species.cost}
                fillColor={use_when(is_affordable, PAPER, RED)}
            />
            <rectangle size={move || [CARD.x, 38.0 * wait()]} fillColor={NIGHT.with_alpha(0.65)} />
            <timer ref={cooldown} id="cooldown" duration={species.cooldown} />
        </clickable>
    }
}
