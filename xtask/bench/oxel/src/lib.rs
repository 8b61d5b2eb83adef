//! The workloads on Oxel, written as a game would be: markup, and a component for each thing that moves.

mod collision;
mod idle;
mod sprites;
mod stack;

use oxel::prelude::*;
use workloads::worker::Contender;
use workloads::{Outline, Workload};

pub fn contender(workload: &str) -> Box<dyn Contender> {
    match workload {
        "off-screen" => idle::off_screen(),
        "asleep" => idle::asleep(),
        _ => with_peer(Workload::named(workload).expect("a known workload")),
    }
}

fn with_peer(workload: Workload) -> Box<dyn Contender> {
    match workload {
        Workload::Swarm(swarm) => collision::swarm(swarm),
        Workload::Rays(rays) => collision::rays(rays),
        Workload::Churn(churn) => collision::churn(churn),
        Workload::Mixed(mixed) => collision::mixed(mixed),
        Workload::Stack(stack) => stack::bodies(stack),
        Workload::Sprites(sprites) => sprites::discs(sprites),
    }
}

fn shape_of(outline: Outline) -> Shape {
    match outline {
        Outline::Circle { radius } => shapes::circle(radius),
        Outline::Box { half } => shapes::cuboid(half.x, half.y),
    }
}
