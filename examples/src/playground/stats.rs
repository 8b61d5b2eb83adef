//! How many bodies there are, and how long the engine takes over them.
//!
//! Timings differ from run to run, so they go only into words. Nothing is moved by them, and replays stay exact.

use std::time::Duration;

use oxel::prelude::*;

use crate::palette::{GOLD, MIST, NIGHT, SKY};

/// The figures are the mean of this many frames, so that they can be read.
const FRAMES_PER_READING: u32 = 20;
const PHASES: &str = "Update\nCollision\nPhysics\nDrawing";

#[component]
pub fn Stats(bodies: Prop<usize>, has_gravity: Prop<bool>, is_slow: Prop<bool>) -> Element {
    let (game, figures) = (use_game(), use_signal(String::new()));
    let (mut sums, mut frames) = ([Duration::ZERO; 4], 0);
    use_update(move |_| {
        let last = game.timings();
        for (sum, time) in sums.iter_mut().zip([last.update, last.collision, last.physics, last.draw]) {
            *sum += time;
        }
        frames += 1;
        if frames == FRAMES_PER_READING {
            figures.set(sums.map(|sum| figure(sum / frames)).join("\n"));
            (sums, frames) = Default::default();
        }
    });

    scene! {
        <rectangle id="stats" position={[6, 6]} size={[112, 70]} fillColor={NIGHT.with_alpha(0.85)}>
            <text position={[6, 5]} fillColor={GOLD} text="Loose bodies" />
            <text id="bodies" position={[106, 5]} textAlign="end" fillColor={GOLD} text={bodies} />
            <text position={[6, 19]} fillColor={MIST} text={PHASES} />
            <text id="timings" position={[106, 19]} textAlign="end" text={figures} />
            <text position={[120, 5]} fillColor={SKY} text="No gravity" visible={move || !has_gravity.get()} />
            <text position={[120, 19]} fillColor={SKY} text="Slow motion" visible={is_slow} />
        </rectangle>
    }
}

/// A dash stands for a phase that has not run, such as drawing in a game without a window.
fn figure(time: Duration) -> String {
    if time.is_zero() { "-".to_owned() } else { format!("{:.2} ms", time.as_secs_f32() * 1000.0) }
}
