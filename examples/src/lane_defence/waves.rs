//! When the pests come, and how far the player has got.

use oxel::prelude::*;

use super::garden::{GARDEN, LIVES};
use super::lawn::LANES;
use super::pests::{BEETLE, Breed, SLUG, SNAIL};
use crate::kit::{FIELD, LARGE, Label, Popup, use_round};
use crate::palette::{DUSK, NIGHT, ORANGE, PAPER, RED};

const HORN: Sound = sound!("assets/lane-defence/horn.wav");

struct Wave {
    /// Seconds of peace before it.
    lull: f32,
    /// Seconds between two pests.
    gap: f32,
    /// How many of each breed, in turn.
    pests: &'static [(usize, Breed)],
}

const WAVES: [Wave; 5] = [
    Wave { lull: 14.0, gap: 6.0, pests: &[(3, SLUG)] },
    Wave { lull: 6.0, gap: 3.0, pests: &[(3, SLUG), (2, BEETLE)] },
    Wave { lull: 6.0, gap: 2.0, pests: &[(2, SNAIL), (4, SLUG), (2, BEETLE)] },
    Wave { lull: 6.0, gap: 1.2, pests: &[(3, SNAIL), (4, SLUG), (5, BEETLE)] },
    Wave { lull: 7.0, gap: 0.6, pests: &[(7, SNAIL), (8, SLUG), (8, BEETLE)] },
];

const METER_WIDTH: f32 = 120.0;

#[component]
pub fn Waves() -> Element {
    let (round, garden) = (use_round(), use_context(GARDEN));
    let (wave, progress) = (use_signal(1), use_signal(0.0));

    let mut steps = Vec::new();
    for (number, Wave { lull, gap, pests }) in (1..).zip(WAVES) {
        steps.push(wait(lull).on_complete(move || {
            wave.set(number);
            announce(number);
        }));
        let breeds = pests.iter().flat_map(|&(count, breed)| std::iter::repeat_n(breed, count));
        for (breed, lane) in breeds.zip(fair_lanes()) {
            steps.push(wait(gap).on_complete(move || garden.invaded.emit((lane, breed))));
        }
    }
    let schedule = sequence(steps);

    use_update(move |_| {
        progress.set(schedule.progress());
        if !schedule.is_playing() && garden.pests.get() == 0 {
            let remark = match LIVES - garden.lives.get() {
                0 => "Not one leaf was nibbled.",
                _ => "The cabbages are safe, if a little chewed.",
            };
            round.keep_score(garden.lives.get() as u32);
            round.win(remark);
        }
    });

    let hearts = (0..LIVES).map(|heart| {
        let color = use_when(move || heart < garden.lives.get(), RED, DUSK);
        scene! { <Label position={[322 + 20 * heart, 12]} color={color} text="♥" /> }
    });
    scene! {
        {hearts}
        <group id="waves" position={[FIELD.x - METER_WIDTH - 12.0, 12]}>
            <Label
                id="number"
                position={[METER_WIDTH, 0]}
                align="end"
                text={move || format!("Wave {} / {}", wave.get(), WAVES.len())}
            />
            <rectangle position={[0, 30]} size={[METER_WIDTH, 8]} fillColor={NIGHT}>
                <rectangle size={move || [METER_WIDTH * progress.get(), 8]} fillColor={ORANGE} />
            </rectangle>
        </group>
    }
}

fn announce(number: usize) {
    let (text, color) =
        if number == WAVES.len() { ("Last wave!".into(), RED) } else { (format!("Wave {number}"), PAPER) };
    use_round().spawn(scene! {
        <Popup position={FIELD / 2.0 + vec2(0.0, 50.0)} text={text} color={color} size={LARGE} seconds={2} />
    });
    HORN.play();
}

/// Lanes at random, but each once before any comes again.
fn fair_lanes() -> impl Iterator<Item = usize> {
    let turn = || {
        let mut lanes = Vec::from_iter(0..LANES);
        Random::shuffle(&mut lanes);
        lanes
    };
    std::iter::repeat_with(turn).flatten()
}
