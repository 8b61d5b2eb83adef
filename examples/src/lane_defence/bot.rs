//! A gardener that takes every sun, answers each threat, and otherwise builds up from the left.

use oxel::prelude::*;

use super::cards::KEYS;
use super::lawn::LANES;
use super::plants::SPECIES;
use crate::Bot;
use crate::kit::Round;

const SUNFLOWER: usize = 0;
const SPITTER: usize = 1;
const PUMPKIN: usize = 2;
const SNOWDROP: usize = 3;
const CHILLI: usize = 4;

/// It acts no faster than a quick player.
const FRAMES_PER_MOVE: u64 = 24;

/// A card, and the lane and column to play it on.
type Planting = (usize, usize, usize);

pub fn new() -> Bot {
    Bot::in_round(|game, round| {
        if !use_game().frame_count().is_multiple_of(FRAMES_PER_MOVE) {
            return;
        }
        let mut suns = children(round, "suns").into_iter().filter_map(Node::cast::<Clickable>);
        if let Some(sun) = suns.find(|sun| !sun.disabled() && sun.position().y > 70.0) {
            game.click(sun.position());
        } else if let Some((card, plot)) = next_planting(round) {
            game.tap(KEYS[card]);
            game.click(plot);
        }
    })
}

/// The first wish whose plot is free and whose card has cooled down, unless it must be saved up for.
fn next_planting(round: Round) -> Option<(usize, Vec2)> {
    let sun: u32 = round.child::<Text>("shelf/sun")?.text().parse().ok()?;
    let open = wishes(round).into_iter().find_map(|(card, lane, column)| {
        let bed = round.child::<Node>(&format!("lane-{lane}/plot-{column}/bed"))?;
        let cooldown = round.child::<Timer>(&format!("shelf/card-{card}/cooldown"))?;
        (bed.children().is_empty() && !cooldown.is_playing()).then(|| (card, bed.global_position()))
    });
    open.filter(|&(card, _)| sun >= SPECIES[card].cost)
}

fn wishes(round: Round) -> Vec<Planting> {
    let pests = |lane| children(round, &format!("lane-{lane}/pests"));
    let lanes_with_pest_before =
        |x| (0..LANES).filter(move |&lane| pests(lane).iter().any(|pest| pest.position().x < x));
    let column_of = |card, column| (0..LANES).map(move |lane| (card, lane, column));

    (lanes_with_pest_before(220.0).map(|lane| (CHILLI, lane, 8)))
        .chain(lanes_with_pest_before(f32::INFINITY).map(|lane| (SPITTER, lane, 1)))
        .chain(column_of(SUNFLOWER, 0))
        .chain(column_of(SPITTER, 1))
        .chain(column_of(SPITTER, 2))
        .chain(column_of(PUMPKIN, 5))
        .chain(column_of(SNOWDROP, 3))
        .collect()
}

fn children(round: Round, path: &str) -> Vec<Node> {
    round.child::<Node>(path).map(Node::children).unwrap_or_default()
}
