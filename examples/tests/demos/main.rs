//! The demos, played by input alone.

mod platformer;

use oxel::prelude::*;
use oxel_demos::kit::Round;
use oxel_demos::{Demo, arcade};

/// The arcade, at the title of a demo.
fn start(name: &str, seed: u64) -> Headless {
    arcade(Some(Demo::named(name).expect("there is such a demo")), seed).unwrap().headless()
}

fn round() -> Round {
    Round::current().expect("a demo is on screen")
}
