//! Lane defence: spend sun on plants that keep five waves of pests from the cabbages.
//!
//! Each lane provides a context, and builds its collision groups from its number, so that no plant,
//! pip or pest needs to be told where it is.

mod bot;
mod cards;
mod garden;
mod health;
mod lawn;
mod pests;
mod plants;
mod sun;
mod waves;

use oxel::prelude::*;

use self::cards::Cards;
use self::garden::{GARDEN, Garden};
use self::lawn::Lawn;
use self::sun::Sky;
use self::waves::Waves;
use crate::kit::{Cabinet, Controls};
use crate::{Demo, palette};

/// Its entry in the arcade.
pub const DEMO: Demo = Demo {
    name: "lane-defence",
    title: "Lane Defence",
    blurb: "Grow a garden that fights back.",
    cover,
    scene: || scene! { <Cabinet name={DEMO.name} title={DEMO.title} goal={GOAL} controls={CONTROLS} level={Level} /> },
    bot: bot::new,
    poster_frame: 5900,
};

const GOAL: &str = "Click suns, and spend them on plants.\nKeep five waves of pests from the cabbages.";
const CONTROLS: Controls = &[("Click", "take a sun, pick a card, plant it"), ("1-5", "pick a card")];

/// How many pixels of the screen one pixel of the art covers.
const ART_SCALE: f32 = 3.0;

#[component]
fn Level() -> Element {
    let garden = Garden::new();
    scene! {
        <GARDEN.Provider value={garden}>
            <Lawn />
            <Cards />
            <Waves />
            <Sky />
        </GARDEN.Provider>
    }
}

fn cover() -> Element {
    let figures = [(plants::SHEET, 0, -62), (plants::SHEET, 1, -16), (pests::SHEET, 4, 58)].map(|(sheet, frame, x)| {
        scene! {
            <sprite position={[x, 2]} sheet={sheet} frame={frame} scale={ART_SCALE} centered />
        }
    });
    scene! {
        <rectangle position={[-88, -36]} size={[176, 72]} fillColor={palette::GREEN} />
        <rectangle position={[-88, 22]} size={[176, 14]} fillColor={palette::MOSS} />
        {figures}
        <sprite position={[22, -6]} sheet={plants::PIPS} frame={0} scale={2} centered />
    }
}
