//! The workloads on Oxel, written as a game would be: markup, and a component for each thing that moves.

mod collision;
mod drawing;
mod entities;
mod game_frame;
mod idle;
mod maps;
mod sprites;
mod stack;

use oxel::prelude::*;
use workloads::worker::Contender;
use workloads::{Outline, Workload};

pub fn contender(workload: &str) -> Box<dyn Contender> {
    match workload {
        "game-frame" => game_frame::game(),
        "picture-copy" => game_frame::picture_copy(),
        "off-screen" => idle::off_screen(),
        "asleep" => idle::asleep(),
        "chasers" => maps::chasers(true),
        "straight-chasers" => maps::chasers(false),
        "dig-10k" => maps::digging(100),
        "dig-1m" => maps::digging(1000),
        "still-text" => drawing::numbers(false),
        "changing-text" => drawing::numbers(true),
        "small-sprites" => drawing::small_sprites(10_000),
        "small-sprites-50k" => drawing::small_sprites(50_000),
        "small-circles" => drawing::small_circles(),
        "turned-rectangles" => drawing::turned_rectangles(),
        "particles" => drawing::particles(),
        _ => with_peer(Workload::named(workload).expect("a known workload")),
    }
}

fn with_peer(workload: Workload) -> Box<dyn Contender> {
    match workload {
        Workload::Swarm(swarm) => collision::swarm(swarm),
        Workload::Entities(swarm) => entities::swarm(swarm),
        Workload::Rays(rays) => collision::rays(rays),
        Workload::Churn(churn) => collision::churn(churn),
        Workload::Mixed(mixed) => collision::mixed(mixed),
        Workload::Stack(stack) => stack::bodies(stack),
        Workload::Sprites(sprites) => sprites::discs(sprites),
        Workload::Shapes(drifters) => sprites::drifting_shapes(drifters),
    }
}

fn shape_of(outline: Outline) -> Shape {
    match outline {
        Outline::Circle { radius } => shapes::circle(radius),
        Outline::Box { half } => shapes::cuboid(half.x, half.y),
    }
}
