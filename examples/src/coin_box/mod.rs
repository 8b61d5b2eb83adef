//! Drag-and-drop: share the coins on a table among boxes that each want an exact sum, against the clock.

mod bot;
mod chest;
mod coin;
mod table;

use oxel::prelude::*;

use self::table::{Backdrop, Table};
use crate::Demo;
use crate::kit::{Cabinet, Controls, FIELD, Label, MEDIUM, Popup, use_round};
use crate::palette::{GOLD, LIME, MOSS, NIGHT, RED};

/// Its entry in the arcade.
pub const DEMO: Demo = Demo {
    name: "coin-box",
    title: "Coin Box",
    blurb: "Make exact change before the time runs out.",
    cover,
    scene: || scene! { <Cabinet name={DEMO.name} title={DEMO.title} goal={GOAL} controls={CONTROLS} level={Level} /> },
    bot: bot::new,
    poster_frame: 1650,
};

const GOAL: &str = "Drag coins to give each box its exact sum.\nToo much costs time. Buttons do not count.";
const CONTROLS: Controls = &[("Drag", "a coin to a box"), ("Click", "a box to empty it")];
const CLEARED: Sound = sound!("assets/coin-box/cleared.wav");

/// For each table, how many coins go into each of its boxes.
const TABLES: [&[usize]; 4] = [&[2, 2], &[2, 3, 2], &[3, 4, 3], &[3, 4, 4, 3]];
const SECONDS: f32 = 120.0;
/// What offering a box too much costs.
const PENALTY_SECONDS: f32 = 5.0;
const HURRY_SECONDS: f32 = 15.0;
/// Seconds between two tables, in which the clock stands still.
const BREATHER: f32 = 1.2;
const CLOCK_WIDTH: f32 = 300.0;

#[component]
fn Level() -> Element {
    let (round, table) = (use_round(), use_signal(0));
    let (seconds_left, is_solved) = (use_signal(SECONDS), use_signal(false));

    let spend = move |seconds: f32| {
        seconds_left.set((seconds_left.get() - seconds).max(0.0));
        if seconds_left.get() == 0.0 {
            round.lose("The time is up.");
        }
    };
    use_update(move |delta| {
        if !is_solved.get() {
            spend(delta);
        }
    });
    let penalise = move |position| {
        spend(PENALTY_SECONDS);
        round.spawn(scene! {
            <Popup position={position} text={format!("Too much! -{PENALTY_SECONDS} s")} color={RED} size={MEDIUM} />
        });
    };
    let go_on = move || {
        is_solved.set(true);
        CLEARED.play();
        if table.get() + 1 == TABLES.len() {
            let spare = seconds_left.get().ceil() as u32;
            round.keep_score(spare);
            return round.win(format!("Every coin banked, with {spare} seconds to spare."));
        }
        round.spawn(scene! {
            <Popup
                position={[FIELD.x / 2.0, 280]}
                text="All accounted for!"
                color={LIME}
                size={MEDIUM}
                seconds={BREATHER}
            />
        });
        wait(BREATHER).on_complete(move || {
            table.update(|table| *table += 1);
            is_solved.set(false);
        });
    };

    let clock_color = use_when(move || seconds_left.get() < HURRY_SECONDS, RED, GOLD);
    scene! {
        <Backdrop />
        {move || scene! { <Table shares={TABLES[table.get()]} onOverpay={penalise} onClear={go_on} /> }}
        <group id="hud" position={[0, 8]}>
            <Label
                id="table"
                position={[10, 0]}
                text={move || format!("Table {} / {}", table.get() + 1, TABLES.len())}
            />
            <rectangle position={[(FIELD.x - CLOCK_WIDTH) / 2.0, 5]} size={[CLOCK_WIDTH, 10]} fillColor={NIGHT}>
                <rectangle size={move || [CLOCK_WIDTH * seconds_left.get() / SECONDS, 10]} fillColor={clock_color} />
            </rectangle>
            <Label
                id="time"
                position={[FIELD.x - 10.0, 0]}
                align="end"
                color={clock_color}
                text={move || format!("{} s", seconds_left.get().ceil())}
            />
        </group>
    }
}

fn cover() -> Element {
    let coins = [(10, [-62, 8]), (5, [-28, -12]), (2, [-6, 13])];
    scene! {
        <rectangle position={[-88, -36]} size={[176, 72]} fillColor={MOSS} />
        {coins.map(|(value, position)| scene! { <group position={position}><coin::Face value={value} /></group> })}
        <sprite position={[50, 0]} texture={chest::PICTURE} centered>
            <text position={[0, -2]} textAlign="center" text="0 / 17" />
        </sprite>
    }
}
