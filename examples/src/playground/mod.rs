//! A physics playground: shapes, joints and a car, a hand to throw them with, and a thousand bodies at a key.

mod bot;
mod car;
mod contraptions;
mod hand;
mod scenery;
mod stats;
mod toys;

use oxel::prelude::*;

use self::car::Car;
use self::contraptions::{Bridge, Paddle, Seesaw, SpringBox, WreckingBall};
use self::hand::Hand;
use self::scenery::{BRIDGE, CRANE, FLOOR, PADDLE, SPRING, Scenery};
use self::stats::Stats;
use self::toys::{Grains, Pyramid, Toy};
use crate::Demo;
use crate::kit::{Cabinet, Controls, FIELD, MEDIUM, Popup, use_round};
use crate::palette::{DUSK, INK, RED};

/// Its entry in the arcade.
pub const DEMO: Demo = Demo {
    name: "playground",
    title: "Playground",
    blurb: "Shapes, joints and thousands of bodies to throw.",
    cover,
    scene: || scene! { <Cabinet name={DEMO.name} title={DEMO.title} controls={CONTROLS} level={Level} /> },
    bot: bot::new,
    poster_frame: 400,
};

const CONTROLS: Controls = &[
    ("Drag", "grab"),
    ("Right click", "blast"),
    ("A D", "drive"),
    ("Space", "+1,000"),
    ("E", "toy"),
    ("G", "gravity"),
    ("T", "slow"),
];
const POUR: Sound = sound!("assets/playground/pour.wav");
const REFUSE: Sound = sound!("assets/kit/refuse.wav");

/// In px/s².
const GRAVITY: f32 = 600.0;
const SLOW_MOTION: f32 = 0.25;
/// The room is about full with this many bodies.
const CAPACITY: usize = 4100;

#[component]
fn Level() -> Element {
    let (game, round, bodies) = (use_game(), use_round(), use_group());
    let (has_gravity, is_slow) = (use_signal(true), use_signal(false));
    use_effect(move || PhysicsSystem::set_gravity([0.0, if has_gravity.get() { GRAVITY } else { 0.0 }]));
    use_effect(move || game.set_time_scale(if is_slow.get() { SLOW_MOTION } else { 1.0 }));

    let count = use_computed(move || bodies.children().len());
    let add = move |amount: usize, element: Element| {
        if count.get() + amount <= CAPACITY {
            bodies.spawn(element);
            POUR.play();
        } else {
            round.spawn(scene! { <Popup position={FIELD / 2.0} text="The room is full" color={RED} size={MEDIUM} /> });
            REFUSE.play();
        }
    };
    use_press(Key::Space, move || add(toys::GRAINS, scene! { <Grains /> }));
    use_press(Key::E, move || {
        let position = Input::pointer().unwrap_or(FIELD / 2.0).clamp(Vec2::splat(20.0), FIELD - 20.0);
        add(1, scene! { <Toy position={position} kind={count.get()} /> });
    });
    use_press(Key::G, move || has_gravity.set(!has_gravity.get()));
    use_press(Key::T, move || is_slow.set(!is_slow.get()));

    scene! {
        <Scenery />
        <Bridge from={BRIDGE[0]} to={BRIDGE[1]} />
        <Paddle position={PADDLE} />
        <Seesaw position={[316, FLOOR - 22.0]} />
        <SpringBox anchor={SPRING} />
        <WreckingBall anchor={CRANE} />
        <Car foot={[468, FLOOR]} />
        <group ref={bodies} id="bodies">
            <Pyramid foot={[560, FLOOR]} />
            {(0..toys::KINDS).map(|kind| scene! { <Toy position={[40 + 34 * kind, 110]} kind={kind} /> })}
        </group>
        <Hand />
        <Stats bodies={count} hasGravity={has_gravity} isSlow={is_slow} />
    }
}

fn cover() -> Element {
    let heap = [
        (0, [-62, 13], 0),
        (1, [-32, 13], 0),
        (3, [2, 12], 0),
        (4, [64, 12], 0),
        (2, [-46, -12], 75),
        (5, [34, 10], 0),
        (6, [22, -18], 20),
    ];
    scene! {
        <rectangle position={[-88, -36]} size={[176, 72]} fillColor={INK} />
        <rectangle position={[-88, 26]} size={[176, 10]} fillColor={DUSK} />
        {heap.map(|(kind, position, rotation)| scene! {
            <group position={position} rotation={rotation}>{toys::picture(kind)}</group>
        })}
    }
}
