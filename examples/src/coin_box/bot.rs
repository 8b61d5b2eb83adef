//! A cashier that works out where each coin belongs, and drags it there.

use oxel::prelude::*;

use super::coin::Coin;
use crate::Bot;
use crate::kit::Round;

/// In pixels a frame.
const HAND_SPEED: f32 = 9.0;

pub fn new() -> Bot {
    let mut hand = vec2(320.0, 320.0);
    Bot::in_round(move |game, round| {
        let Some((coin, chest)) = next_move(round) else { return };
        let goal = if coin.is_dragging() { chest } else { coin.position() };
        if hand != goal {
            hand = hand.move_towards(goal, HAND_SPEED);
            game.move_pointer(hand);
        } else if coin.is_dragging() {
            game.release(MouseButton::Left);
        } else {
            game.press(MouseButton::Left);
        }
    })
}

/// The largest loose coin, and the middle of a box that it can go into with the rest still fitting.
fn next_move(round: Round) -> Option<(Draggable, Vec2)> {
    let things = round.child::<Node>("coins")?.children().into_iter().filter_map(Node::cast::<Draggable>);
    let mut coins: Vec<(u32, Draggable)> = things
        .filter(|thing| !thing.disabled())
        .filter_map(|thing| Some((thing.drop_data::<Coin>()?.value, thing)))
        .collect();
    coins.sort_by_key(|&(value, _)| std::cmp::Reverse(value));

    let chests = round.child::<Node>("chests")?.children();
    let mut owed: Vec<u32> = chests.iter().map(|&chest| owed_to(chest)).collect::<Option<_>>()?;
    let values: Vec<u32> = coins.iter().map(|&(value, _)| value).collect();
    let chest = chests[place_first(&values, &mut owed)?];
    Some((coins[0].1, chest.position() - vec2(0.0, 60.0)))
}

/// Reads a front such as `12 / 30`.
fn owed_to(chest: Node) -> Option<u32> {
    let front = chest.child::<Text>("front/sum")?.text();
    let (paid, price) = front.split_once(" / ")?;
    Some(price.parse::<u32>().ok()? - paid.parse::<u32>().ok()?)
}

/// By backtracking, a box for the first coin that leaves room for all the others.
fn place_first(values: &[u32], owed: &mut [u32]) -> Option<usize> {
    let (&value, rest) = values.split_first()?;
    (0..owed.len()).find(|&chest| {
        if owed[chest] < value {
            return false;
        }
        owed[chest] -= value;
        let fits = rest.is_empty() || place_first(rest, owed).is_some();
        owed[chest] += value;
        fits
    })
}
