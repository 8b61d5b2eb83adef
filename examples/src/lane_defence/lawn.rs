//! The lanes, and the plots that plants grow on.

use oxel::prelude::*;

use super::ART_SCALE;
use super::garden::GARDEN;
use super::pests::Pest;
use super::plants::{self, SPECIES};
use crate::kit::{Burst, FIELD, MEDIUM, Popup, use_round};
use crate::palette::{GREEN, LIME, MOSS, PAPER, RED, SOIL, TAN, WOOD};

const SCENERY: Sheet = Sheet::new(texture!("assets/lane-defence/scenery.png"), 4, 1);
const DIG: Sound = sound!("assets/lane-defence/dig.wav");
const ALARM: Sound = sound!("assets/lane-defence/alarm.wav");

pub const LANES: usize = 5;
pub const COLUMNS: usize = 9;
pub const CELL: f32 = 56.0;
/// The top-left corner of the first plot. The cabbages lie to the left of it.
pub const CORNER: Vec2 = vec2(64.0, FIELD.y - LANES as f32 * CELL);

pub const LANE: Context<Lane> = create_context(|| Lane(0));

/// A lane's number, from the top.
#[derive(Clone, Copy)]
pub struct Lane(pub usize);

impl Lane {
    /// The collision group of its plants.
    pub fn plants(self) -> String {
        format!("plants-{}", self.0)
    }

    /// The collision group of its pests.
    pub fn pests(self) -> String {
        format!("pests-{}", self.0)
    }
}

#[component]
pub fn Lawn() -> Element {
    (0..LANES).map(|number| scene! { <LANE.Provider value={Lane(number)}><Row /></LANE.Provider> }).collect()
}

/// One lane. Its origin is at the left of the screen, halfway down the lane.
#[component]
fn Row() -> Element {
    let (garden, lane, pests) = (use_context(GARDEN), use_context(LANE), use_group());
    let spawner = use_spawn(pests);
    use_trigger(garden.invaded, move |(number, breed)| {
        if number == lane.0 {
            spawner.spawn(scene! { <Pest breed={breed} /> });
        }
    });

    let path = CORNER.x + COLUMNS as f32 * CELL;
    scene! {
        <group id={format!("lane-{}", lane.0)} position={[0, CORNER.y + (lane.0 as f32 + 0.5) * CELL]}>
            <Cabbage />
            <rectangle position={[path, -CELL / 2.0]} size={[FIELD.x - path, CELL]} fillColor={TAN} />
            <Scenery frame={3} position={[Random::range(path + 20.0..FIELD.x - 20.0), 0]} />
            {(0..COLUMNS).map(|column| scene! { <Plot column={column} /> })}
            <group ref={pests} id="pests" />
        </group>
    }
}

/// A pest that gets this far costs a life.
#[component]
fn Cabbage() -> Element {
    let (round, garden, lane) = (use_round(), use_context(GARDEN), use_context(LANE));
    let nibbled = move |pest: Collider| {
        let position = pest.global_position();
        round.spawn(scene! {
            <Burst position={position} color={LIME} count={24} reach={50} size={8} />
            <Popup position={position} text="-♥" color={RED} size={MEDIUM} />
        });
        pest.destroy();
        ALARM.play();
        garden.lives.update(|lives| *lives = lives.saturating_sub(1));
        if garden.lives.get() == 0 {
            round.lose("The pests have eaten the cabbages.");
        }
    };

    scene! {
        <rectangle position={[0, -CELL / 2.0]} size={[CORNER.x, CELL]} fillColor={SOIL} />
        <rectangle position={[CORNER.x - 6.0, -CELL / 2.0]} size={[6, CELL]} fillColor={WOOD} />
        <Scenery frame={0} position={[29, 0]} />
        <collider shape={shapes::cuboid(36, 4)} collidesWith={lane.pests()} onColliderEnter={nibbled} />
    }
}

#[component]
fn Plot(column: usize) -> Element {
    let (garden, lane) = (use_context(GARDEN), use_context(LANE));
    let (plot, bed) = (use_clickable(), use_group());
    let is_free = move || bed.children().is_empty();
    let sow = move || {
        if is_free()
            && let Some(species) = garden.play_card()
        {
            bed.spawn((species.grow)());
            DIG.play();
        }
    };

    let offer = use_computed(move || garden.card.get().filter(|_| plot.is_hovered() && is_free()));
    let preview = move || {
        offer.get().map(|card| {
            scene! {
                <rectangle position={-CELL / 2.0} size={CELL} fillColor={PAPER.with_alpha(0.25)} />
                <sprite sheet={plants::SHEET} frame={SPECIES[card].frame} scale={ART_SCALE} centered opacity={0.6} />
            }
        })
    };
    let grass = if (column + lane.0).is_multiple_of(2) { GREEN } else { GREEN.lerp(MOSS, 0.3) };
    let weed = Random::chance(0.4).then(|| scene! { <Scenery frame={1 + Random::index(2) as u32} /> });

    scene! {
        <clickable
            ref={plot}
            id={format!("plot-{column}")}
            position={[CORNER.x + (column as f32 + 0.5) * CELL, 0]}
            shape={shapes::rectangle(CELL, CELL).centered()}
            onPointerPress={sow}
        >
            <rectangle position={-CELL / 2.0} size={CELL} fillColor={grass} />
            {weed}
            {preview}
            <group ref={bed} id="bed" />
        </clickable>
    }
}

#[component]
fn Scenery(frame: u32, #[prop(default)] position: Vec2) -> Element {
    scene! {
        <sprite position={position} sheet={SCENERY} frame={frame} scale={ART_SCALE} centered />
    }
}
