//! The demos, played by input alone.

mod adventure;
mod coin_box;
mod every_demo;
mod examples;
mod lane_defence;
mod looking;
mod maze;
mod menu;
mod options;
mod platformer;
mod playground;
mod shooter;

use oxel::prelude::*;
use oxel_demos::kit::Round;
use oxel_demos::{DEMOS, Demo, arcade};

/// The demos that stand in a `<Cabinet>`.
fn cabinet_demos() -> impl Iterator<Item = &'static Demo> {
    DEMOS.iter().filter(|demo| demo.name != "adventure")
}

/// The arcade, at the title of a demo.
fn start(name: &str, seed: u64) -> Headless {
    arcade(Some(Demo::named(name).expect("there is such a demo")), seed).unwrap().headless()
}

fn round() -> Round {
    Round::current().expect("a demo is on screen")
}

/// A demo, just past its title.
fn begin(name: &str, seed: u64) -> Headless {
    let mut game = start(name, seed);
    hit(&mut game, Key::Enter);
    game
}

/// Taps a key or a button, and runs the frame that sees it.
fn hit(game: &mut Headless, control: impl oxel::Control) {
    game.tap(control);
    game.step(1);
}

/// What the `<text>` at a path of the level says.
fn text(path: &str) -> String {
    round().child::<Text>(path).unwrap_or_else(|| panic!("no text at {path}")).text()
}

fn children(path: &str) -> Vec<Node> {
    round().child::<Node>(path).unwrap_or_else(|| panic!("no node at {path}")).children()
}

fn descendants(node: Node) -> Vec<Node> {
    node.children().into_iter().flat_map(|child| [vec![child], descendants(child)].concat()).collect()
}

fn words_on_screen() -> Vec<String> {
    descendants(use_game().into()).into_iter().filter_map(Node::cast).map(Text::text).collect()
}
