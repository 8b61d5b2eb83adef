//! A visitor who swings the ball into the pyramid, pours in a thousand grains, and blasts them.

use oxel::prelude::*;

use crate::Bot;

const PULLED_BACK: Vec2 = vec2(372.0, 190.0);
/// In pixels a frame.
const HAND_SPEED: f32 = 3.0;

pub fn new() -> Bot {
    let (mut frame, mut hand) = (0, Vec2::ZERO);
    Bot::in_round(move |game, round| {
        frame += 1;
        match frame {
            20 => {
                hand = round.child::<Node>("ball").map_or(hand, Node::position);
                game.move_pointer(hand);
                game.press(MouseButton::Left);
            }
            21..100 => {
                hand = hand.move_towards(PULLED_BACK, HAND_SPEED);
                game.move_pointer(hand);
            }
            100 => game.release(MouseButton::Left),
            200 => game.tap(Key::Space),
            380 => {
                game.move_pointer([430, 330]);
                game.tap(MouseButton::Right);
            }
            _ => {}
        }
    })
}
