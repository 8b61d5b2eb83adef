//! Spikes that come out of the floor now and then.

use oxel::prelude::*;

use super::THINGS;
use super::quest::{QUEST, Zone};

/// In seconds.
const CYCLE: f32 = 2.6;
/// The shares of a cycle after which they stir as a warning, and are up.
const STIRRING: f32 = 0.5;
const UP: f32 = 0.65;

#[component]
pub fn Spikes(position: Vec2) -> Element {
    let (quest, cycle) = (use_context(QUEST), use_timer());
    let stab = move || {
        if cycle.progress() >= UP {
            quest.hurt("Those spikes were sharp.");
        }
    };
    let frame = move || match cycle.progress() {
        ..STIRRING => 4,
        STIRRING..UP => 5,
        _ => 6,
    };

    scene! {
        <detector position={position} onBodyInside={stab}>
            <Zone shape={shapes::cuboid(4, 8)} group="spikes" />
            <sprite centered sheet={THINGS} frame={frame} />
            <timer ref={cycle} id="cycle" duration={CYCLE} autoPlay looping />
        </detector>
    }
}
