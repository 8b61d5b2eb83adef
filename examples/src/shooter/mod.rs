//! A line-art shooter: clear the asteroids, break a spinning shield, then land.
//!
//! It has no collider and no body. Every hit and bounce is one of the pure functions of [`oxel::hit`].

mod asteroids;
mod bot;
mod flight;
mod fortress;
mod landing;
mod look;
mod motion;
mod ship;
mod sky;

use oxel::prelude::*;

use self::asteroids::AsteroidField;
use self::flight::{FLIGHT, Flight};
use self::fortress::Fortress;
use self::landing::Landing;
use self::look::Neon;
use self::ship::Fighter;
use self::sky::Sky;
use crate::Demo;
use crate::kit::{Cabinet, Controls, FIELD, Label, MEDIUM, Popup, SCREEN, use_round};
use crate::palette::{GOLD, LIME, MIST, ORANGE, PINK, SKY, VIOLET};

/// Its entry in the arcade.
pub const DEMO: Demo = Demo {
    name: "shooter",
    title: "Shooter",
    blurb: "Split rocks, break a shield, land in one piece.",
    cover,
    scene: || scene! { <Cabinet name={DEMO.name} title={DEMO.title} goal={GOAL} controls={CONTROLS} level={Level} /> },
    bot: bot::new,
    poster_frame: 1560,
};

const GOAL: &str = "Clear the asteroids, destroy the fortress,\nthen land gently on the pad.";
const CONTROLS: Controls = &[("A D  ← →", "turn"), ("W  ↑", "thrust"), ("Space", "fire")];
const CLEARED: Sound = sound!("assets/shooter/cleared.wav");

const ORDERS: [&str; 3] = ["Clear the asteroids", "Destroy the core", "Land on the pad"];
/// Seconds between two sectors.
const BREATHER: f32 = 1.8;

#[component]
fn Level() -> Element {
    let (round, flight, sector) = (use_round(), Flight::new(), use_signal(0));
    let fly_on = move || {
        // A shot can still land after the last ship is lost.
        if !round.is_playing() {
            return;
        }
        flight.ship.lives.update(|lives| *lives += 1);
        round.spawn(scene! {
            <Popup position={FIELD / 2.0} text="Sector clear: +1 ship" color={LIME} size={MEDIUM} seconds={BREATHER} />
        });
        CLEARED.play();
        wait(BREATHER).on_complete(move || sector.update(|sector| *sector += 1));
    };
    use_effect(move || round.keep_score(flight.score.get()));
    let finish = move || round.win(format!("Touchdown, with {} points.", flight.score.get()));

    let spare_ships = move || {
        let icon = |index| {
            scene! {
                <Neon position={[18 + 18 * index, 44]} rotation={-90} shape={ship::hull()} color={SKY} />
            }
        };
        (0..flight.ship.lives.get()).map(icon).collect::<Element>()
    };

    scene! {
        <FLIGHT.Provider value={flight}>
            <Sky sector={sector} />
            {move || match sector.get() {
                0 => scene! { <AsteroidField onClear={fly_on} /> },
                1 => scene! { <Fortress onClear={fly_on} /> },
                _ => scene! { <Landing onLand={finish} /> },
            }}
            <group ref={flight.shots} id="shots" />
            <Fighter />
        </FLIGHT.Provider>
        <camera ref={flight.camera} position={SCREEN / 2.0} />
        <view id="hud">
            <Label id="score" position={[10, 8]} color={GOLD} text={move || format!("{:05}", flight.score.get())} />
            <Label
                id="order"
                position={[FIELD.x - 10.0, 8]}
                align="end"
                color={MIST}
                text={move || ORDERS[sector.get()]}
            />
            <group id="ships">{spare_ships}</group>
        </view>
    }
}

fn cover() -> Element {
    let rock = [[-16, -8], [-4, -18], [2, -8], [15, -12], [19, 3], [8, 7], [9, 17], [-12, 14]];
    let shield = |pen: &mut Pen| {
        for (radius, color, start) in [(20, PINK, 20), (29, VIOLET, 50)] {
            for from in (start..360 + start).step_by(60) {
                pen.color(color).width(2).arc([0, 0], radius, from, from + 48);
            }
        }
        for x in [-52, -74] {
            pen.color(GOLD).line([x, 0], [x + 7, 0]);
        }
    };
    scene! {
        <Neon position={[-46, 8]} shape={ship::hull()} color={SKY} />
        <Neon position={[-14, -13]} shape={shapes::polygon(rock)} color={ORANGE} />
        <canvas position={[52, 0]} rotation={-5} draw={shield} />
        <Neon position={[52, 0]} shape={shapes::regular_polygon(6, 9)} color={GOLD} />
    }
}
