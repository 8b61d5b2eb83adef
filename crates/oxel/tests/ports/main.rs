//! Fraxel's sample games, ported: each is written as a game's author would, and played by input.

mod art;
mod coin_box;
mod dialect;
mod dialect_members;
mod empty;
mod javascript;
mod javascript_library;
mod lane_defence_fraxel;
mod lane_defence_tiny;
mod loose_values;
mod platformer;
mod readme;
mod spellings;
mod template;
mod top_down;

use oxel::prelude::*;

/// The node at a path of ids from the top of the game.
#[track_caller]
fn find<H: Handle>(path: &str) -> H {
    let Some(node) = use_game().child(path) else { panic!("there is no node of that kind at {path:?}") };
    node
}

fn current_scene() -> String {
    use_game().scene().expect("the game has scenes")
}

fn click(game: &mut Headless, position: impl oxel::IntoVec2) {
    game.click(position);
    game.step(1);
}

/// The box around the pixels of `area` that differ from its top-left one.
fn inked(game: &mut Headless, area: Rect) -> Option<Rect> {
    let (first, end) = (area.min.as_uvec2(), area.max.as_uvec2());
    let paper = game.pixel(first.x, first.y);
    (first.y..end.y)
        .flat_map(|y| (first.x..end.x).map(move |x| (x, y)))
        .filter(|&(x, y)| game.pixel(x, y) != paper)
        .map(|(x, y)| region(x, y, 1, 1))
        .reduce(|all, one| Rect { min: all.min.min(one.min), max: all.max.max(one.max) })
}

#[track_caller]
fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

#[track_caller]
fn assert_no_warnings(game: &Headless) {
    assert_eq!(game.warnings(), Vec::<String>::new());
}
