//! Tiles of the class `Brick` break when the player jumps into them from below.

use oxel::MapCell;
use oxel::prelude::*;

use crate::kit::{Burst, use_round};
use crate::palette::AMBER;

const CRUMBLE: Sound = sound!("assets/platformer/crumble.wav");

pub fn break_brick_overhead(contact: Contact) {
    let is_brick = |cell: &MapCell| cell.tile().is_some_and(|tile| tile.class() == "Brick");
    if let Some(brick) = contact.cell().filter(|cell| contact.normal.y > 0.7 && is_brick(cell)) {
        use_round().spawn(scene! { <Burst position={brick.center()} color={AMBER} count={12} /> });
        CRUMBLE.play();
        brick.clear();
    }
}
