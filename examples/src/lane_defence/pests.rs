//! What comes for the cabbages.

use oxel::prelude::*;

use super::ART_SCALE;
use super::garden::GARDEN;
use super::health::{Health, hurt};
use super::lawn::LANE;
use crate::kit::FIELD;
use crate::palette::{NIGHT, RED, SKY, TAN, VIOLET};

pub const SHEET: Sheet = Sheet::new(texture!("assets/lane-defence/pests.png"), 6, 1);
const MUNCH: Sound = sound!("assets/lane-defence/munch.wav");

const SECONDS_PER_BITE: f32 = 0.5;
const CHILL_SECONDS: f32 = 1.5;

#[derive(Clone, Copy)]
pub struct Breed {
    health: u32,
    /// In px/s.
    speed: f32,
    color: Color,
    /// The first of its two frames.
    frame: u32,
}

pub const SLUG: Breed = Breed { health: 8, speed: 19.0, color: VIOLET, frame: 0 };
pub const BEETLE: Breed = Breed { health: 6, speed: 42.0, color: RED, frame: 2 };
pub const SNAIL: Breed = Breed { health: 26, speed: 15.0, color: TAN, frame: 4 };

/// Crawls to the left, and stops to eat any plant that its feeler touches.
#[component]
pub fn Pest(breed: Breed) -> Element {
    let (garden, lane) = (use_context(GARDEN), use_context(LANE));
    let (pest, sprite, feeler, thaw) = (use_collider(), use_sprite(), use_ray_cast(), use_timer());
    let is_chilled = use_computed(move || thaw.is_playing());

    garden.pests.update(|count| *count += 1);
    use_cleanup(move || garden.pests.update(|count| *count -= 1));
    use_update(move |delta| {
        if !feeler.is_detecting() {
            pest.translate((-breed.speed * delta, 0));
        }
    });
    let bite = move || {
        if let Some(plant) = feeler.get_collider() {
            hurt(plant, 1);
            MUNCH.play();
        }
    };

    let frames = breed.frame..breed.frame + 2;
    let crawl = Animation::new(breed.speed / 5.0, keyframes_from_sheet(sprite, SHEET, frames)).looping();
    scene! {
        <collider
            ref={pest}
            position={[FIELD.x + 24.0, Random::range(-3..3)]}
            shape={shapes::cuboid(18, 16)}
            group={lane.pests()}
            deltaIncrease={use_when(is_chilled, 0.5, 1.0)}
            script={Health::new(breed.health, sprite, breed.color)}
        >
            <geometry
                position={[0, 22]}
                shape={shapes::horizontal_capsule(48, 4).centered()}
                fillColor={NIGHT.with_alpha(0.25)}
            />
            <sprite ref={sprite} scale={ART_SCALE} centered tint={use_when(is_chilled, SKY, Color::WHITE)} />
            <animation-player animations={[("crawl", crawl)]} currentAnim="crawl" />
            <ray-cast ref={feeler} direction={[-22, 0]} collidesWith={lane.plants()} />
            <timer duration={SECONDS_PER_BITE} autoPlay loop onTimeout={bite} />
            <timer ref={thaw} id="thaw" duration={CHILL_SECONDS} />
        </collider>
    }
}

/// Halves the pace of all that a pest does, for a while.
pub fn chill(pest: Collider) {
    if let Some(thaw) = pest.child::<Timer>("thaw") {
        thaw.play_from(0);
    }
}
