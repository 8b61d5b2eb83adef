//! What lies far behind the action. It is dim and has no outlines, so that it is not taken for a hazard.

use oxel::prelude::*;

use crate::kit::{FIELD, wave};
use crate::palette::{BLUE, DUSK, MIST, NIGHT, PLUM, SKY, SLATE};

/// Where the planet is in each sector, and its radius.
const PLANET: [(Vec2, f32); 3] = [(vec2(500.0, 96.0), 30.0), (vec2(170.0, 280.0), 64.0), (vec2(330.0, 190.0), 110.0)];
const APPROACH_SECONDS: f32 = 2.5;

#[component]
pub fn Sky(sector: Prop<usize>) -> Element {
    let position = use_transition(APPROACH_SECONDS, move || PLANET[sector.get()].0);
    let radius = use_transition(APPROACH_SECONDS, move || PLANET[sector.get()].1);
    scene! {
        <Stars />
        <canvas position={position} rotation={-16} draw={move |pen| draw_planet(pen, radius.get())} />
    }
}

#[component]
fn Stars() -> Element {
    let time = use_time();
    let places: Vec<Vec2> = (0..160).map(|_| (vec2(Random::value(), Random::value()) * FIELD).round()).collect();
    let draw = move |pen: &mut Pen| {
        let (bright, faint) = places.split_at(12);
        for (&place, color) in faint.iter().zip([DUSK, SLATE, SLATE, MIST].into_iter().cycle()) {
            pen.color(color).pixel(place);
        }
        for &place in bright {
            pen.color(SKY.with_alpha(0.35 + 0.25 * wave(0.3 * time.get() + place.x / 7.0)));
            pen.fill_rectangle(place - vec2(2.0, 0.0), [5, 1]);
            pen.fill_rectangle(place - vec2(0.0, 2.0), [1, 5]);
        }
    };
    scene! { <canvas draw={draw} /> }
}

fn draw_planet(pen: &mut Pen, radius: f32) {
    let arc = |from: i32, to: i32| {
        (from..=to).step_by(5).map(move |degrees| radius * Vec2::from_angle((degrees as f32).to_radians()))
    };
    let ring = |pen: &mut Pen, from| {
        for (reach, width) in [(1.5, 0.09), (1.8, 0.04)] {
            let points = arc(from, from + 180).map(|point| point * vec2(1.0, 0.26) * reach);
            pen.color(NIGHT.lerp(BLUE, 0.3)).width(width * radius).path(points);
        }
    };

    ring(pen, 180);
    pen.color(NIGHT.lerp(PLUM, 0.26)).fill_circle([0, 0], radius);
    for (top, bottom) in [(-55, -40), (-25, -15), (-5, 15), (35, 45)] {
        pen.color(NIGHT.lerp(PLUM, 0.38)).fill_polygon(arc(top, bottom).chain(arc(180 - bottom, 180 - top)));
    }
    let dusk = arc(-90, 90).map(|point| point * vec2(0.45, -1.0));
    pen.color(NIGHT.with_alpha(0.45)).fill_polygon(arc(-90, 90).chain(dusk));
    ring(pen, 0);
}
