//! What the player can grow.

use oxel::prelude::*;

use super::ART_SCALE;
use super::garden::GARDEN;
use super::health::{Health, hurt};
use super::lawn::{CELL, CORNER, LANE};
use super::pests::chill;
use crate::kit::{Burst, FIELD, use_round, wave};
use crate::palette::{GOLD, LIME, NIGHT, ORANGE, RED, SKY};

pub const SHEET: Sheet = Sheet::new(texture!("assets/lane-defence/plants.png"), 5, 1);
pub const PIPS: Sheet = Sheet::new(texture!("assets/lane-defence/pips.png"), 2, 1);
const SPIT: Sound = sound!("assets/lane-defence/spit.wav");
const BLAZE: Sound = sound!("assets/lane-defence/blaze.wav");

const SECONDS_PER_SUN: f32 = 8.0;
const SECONDS_PER_PIP: f32 = 1.1;
const PIP_SPEED: f32 = 280.0;
const CHILLI_FUSE: f32 = 0.7;

/// One card, and the plant that it grows.
pub struct Species {
    pub hint: &'static str,
    pub cost: u32,
    /// Seconds until the card can be played again.
    pub cooldown: f32,
    pub grow: fn() -> Element,
    /// Its picture in [`SHEET`].
    pub frame: u32,
    health: u32,
}

pub const SPECIES: [Species; 5] = [SUNFLOWER, SPITTER, PUMPKIN, SNOWDROP, CHILLI];

const SUNFLOWER: Species = Species {
    hint: "Sunflower: makes suns",
    cost: 50,
    cooldown: 4.0,
    grow: || scene! { <Sunflower /> },
    frame: 0,
    health: 6,
};
const SPITTER: Species = Species {
    hint: "Spitter: shoots along its lane",
    cost: 100,
    cooldown: 4.0,
    grow: || scene! { <Shooter species={&SPITTER} /> },
    frame: 1,
    health: 6,
};
const PUMPKIN: Species = Species {
    hint: "Pumpkin: takes long to eat",
    cost: 50,
    cooldown: 14.0,
    grow: || scene! { <Plant species={&PUMPKIN} /> },
    frame: 2,
    health: 36,
};
const SNOWDROP: Species = Species {
    hint: "Snowdrop: its shots slow pests",
    cost: 150,
    cooldown: 8.0,
    grow: || scene! { <Shooter species={&SNOWDROP} isIcy /> },
    frame: 3,
    health: 6,
};
const CHILLI: Species = Species {
    hint: "Chilli: burns a whole lane, once",
    cost: 125,
    cooldown: 25.0,
    grow: || scene! { <Chilli /> },
    frame: 4,
    health: 6,
};

/// What all plants have: a picture that sways, and a body to be eaten.
#[component]
fn Plant(
    species: &'static Species,
    /// From 0 to 1: how far it is puffed up with effort.
    #[prop(default)]
    swell: Prop<f32>,
    children: Element,
) -> Element {
    let (sprite, age) = (use_sprite(), use_time());
    let scale = move || {
        let grown = easing::ease_back_out((4.0 * age.get()).min(1.0));
        let sway = 0.04 * wave(0.6 * age.get());
        (vec2(1.0 - sway, 1.0 + sway) + 0.2 * swell.get()) * grown * ART_SCALE
    };

    scene! {
        <collider
            shape={shapes::cuboid(16, 16)}
            group={use_context(LANE).plants()}
            script={Health::new(species.health, sprite, LIME)}
        >
            <geometry
                position={[0, 22]}
                shape={shapes::horizontal_capsule(36, 4).centered()}
                fillColor={NIGHT.with_alpha(0.25)}
            />
            {/* It is scaled about its foot, so that it stays rooted. */}
            <transform position={[0, 24]} scale={scale}>
                <sprite ref={sprite} position={[0, -8]} sheet={SHEET} frame={species.frame} centered />
            </transform>
            {children}
        </collider>
    }
}

#[component]
fn Sunflower() -> Element {
    let (garden, timer) = (use_context(GARDEN), use_timer());
    let shine = move || {
        let from = timer.global_position();
        garden.shone.emit((from, from + vec2(Random::range(-20..20), 14.0)));
    };
    use_mount(move || timer.play_from(SECONDS_PER_SUN / 2.0));

    scene! {
        <Plant species={&SUNFLOWER} swell={move || wind_up(timer, 0.06)}>
            <timer ref={timer} duration={SECONDS_PER_SUN} loop onTimeout={shine} />
        </Plant>
    }
}

/// Fires for as long as its ray sees a pest.
#[component]
fn Shooter(species: &'static Species, #[prop(default)] is_icy: bool) -> Element {
    let (round, lane) = (use_round(), use_context(LANE));
    let (sight, reload) = (use_ray_cast(), use_timer());
    use_effect(move || if sight.is_detecting() { reload.play() } else { reload.stop() });
    let fire = move || {
        let muzzle = sight.global_position() + vec2(14.0, -8.0);
        round.spawn(scene! { <Pip position={muzzle} target={lane.pests()} isIcy={is_icy} /> });
        SPIT.play();
    };

    scene! {
        <Plant species={species} swell={move || wind_up(reload, 0.2)}>
            <ray-cast
                ref={sight}
                direction={move || [FIELD.x - sight.global_position().x, 0]}
                collidesWith={lane.pests()}
            />
            <timer ref={reload} duration={SECONDS_PER_PIP} loop onTimeout={fire} />
        </Plant>
    }
}

#[component]
fn Pip(position: Vec2, target: String, is_icy: bool) -> Element {
    let (round, pip) = (use_round(), use_collider());
    use_update(move |delta| {
        pip.translate((PIP_SPEED * delta, 0));
        if pip.position().x > FIELD.x {
            pip.destroy();
        }
    });
    use_event(pip, ColliderEntered, move |pest| {
        hurt(pest, 1);
        if is_icy {
            chill(pest);
        }
        round.spawn(
            scene! { <Burst position={pip.position()} color={if is_icy { SKY } else { LIME }} count={5} reach={14} /> },
        );
        pip.destroy();
    });

    scene! {
        <collider ref={pip} id="pip" position={position} shape={shapes::circle(5)} collidesWith={target}>
            <sprite sheet={PIPS} frame={u32::from(is_icy)} scale={2} centered />
        </collider>
    }
}

#[component]
fn Chilli() -> Element {
    let (round, lane, fuse) = (use_round(), use_context(LANE), use_timer());
    let blow = move || {
        let start = vec2(CORNER.x, fuse.global_position().y);
        let pests = QueryFilter::all().groups([lane.pests()]);
        for hit in CollisionSystem::cast_ray_all(start, [FIELD.x, 0.0], &pests) {
            hurt(hit.collider, u32::MAX);
        }
        for (step, color) in (0..21).zip([RED, ORANGE, GOLD].into_iter().cycle()) {
            let position = start + Vec2::X * step as f32 * CELL / 2.0;
            round.spawn(scene! { <Burst position={position} color={color} reach={30} size={18} /> });
        }
        BLAZE.play();
        if let Some(plant) = fuse.parent() {
            plant.destroy();
        }
    };

    scene! {
        <Plant species={&CHILLI} swell={move || 2.0 * fuse.progress()}>
            <timer ref={fuse} duration={CHILLI_FUSE} autoPlay onTimeout={blow} />
        </Plant>
    }
}

/// Rises from 0 to 1 over the last `share` of a timer's run.
fn wind_up(timer: Timer, share: f32) -> f32 {
    (1.0 + (timer.progress() - 1.0) / share).max(0.0)
}
