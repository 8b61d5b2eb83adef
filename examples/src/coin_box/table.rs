//! One puzzle. Each box's sum is made of coins that are then scattered, so there is always a solution.

use oxel::prelude::*;

use super::chest::Chest;
use super::coin::{Button, LooseCoin, VALUES};
use crate::kit::FIELD;
use crate::palette::{DUSK, INK, MOSS, PINE, SOIL, TAN, WOOD};

/// The y of the board that the boxes stand on.
const SHELF: f32 = 150.0;
const CHEST_PITCH: f32 = 152.0;

/// Coins start in the cells of a grid, so that none hides another.
const COLUMNS: usize = 9;
const ROWS: usize = 2;
const FIRST_CELL: Vec2 = vec2(64.0, 218.0);
const CELL: Vec2 = vec2(64.0, 76.0);

#[component]
pub fn Table(
    /// How many coins each box's sum is made of.
    shares: &'static [usize],
    /// Gives where a box was offered too much.
    on_overpay: Callback<Vec2>,
    on_clear: Callback,
) -> Element {
    let draw_coins = |&count| (0..count).map(|_| VALUES[Random::index(VALUES.len())]).collect();
    let purses: Vec<Vec<u32>> = shares.iter().map(draw_coins).collect();

    let filled = use_signal(0);
    let count_filled = move |is_full| {
        filled.update(|filled| if is_full { *filled += 1 } else { *filled -= 1 });
        if filled.get() == shares.len() {
            on_clear.call(());
        }
    };
    let chests = purses.iter().enumerate().map(|(index, purse)| {
        let x = FIELD.x / 2.0 + (index as f32 - (shares.len() - 1) as f32 / 2.0) * CHEST_PITCH;
        scene! {
            <Chest
                position={[x, SHELF]}
                price={purse.iter().sum::<u32>()}
                isLocked={move || filled.get() == shares.len()}
                onOverpay={on_overpay}
                onFullChange={count_filled}
            />
        }
    });

    let mut places = scattered();
    let coins: Element = (purses.concat().into_iter().zip(&mut places))
        .map(|(value, position)| scene! { <LooseCoin value={value} position={position} /> })
        .collect();
    let buttons = places.take(shares.len() - 1).map(|position| scene! { <Button position={position} /> });

    scene! {
        <group id="chests">{chests}</group>
        <group id="coins">{coins}{buttons}</group>
    }
}

/// A place in each cell, in a random order.
fn scattered() -> impl Iterator<Item = Vec2> {
    let mut cells = Vec::from_iter(0..COLUMNS * ROWS);
    Random::shuffle(&mut cells);
    cells.into_iter().map(|cell| {
        let jitter = vec2(Random::range(-8..8), Random::range(-14..14));
        FIRST_CELL + vec2((cell % COLUMNS) as f32, (cell / COLUMNS) as f32) * CELL + jitter
    })
}

/// The wall, the shelf and the cloth.
#[component]
pub fn Backdrop() -> Element {
    let stripes = (0..20).map(|index| {
        scene! {
            <rectangle position={[8 + 32 * index, 36]} size={[16, SHELF - 36.0]} fillColor={INK.lerp(DUSK, 0.7)} />
        }
    });
    let cloth = region(10, SHELF + 22.0, FIELD.x - 20.0, FIELD.y - SHELF - 32.0);
    scene! {
        <rectangle size={FIELD} fillColor={DUSK} />
        <rectangle size={[FIELD.x, 36]} fillColor={INK} />
        {stripes}
        <rectangle position={[0, SHELF]} size={FIELD} fillColor={WOOD}>
            <rectangle size={[FIELD.x, 4]} fillColor={TAN} />
            <rectangle position={[0, 10]} size={[FIELD.x, 4]} fillColor={SOIL} />
        </rectangle>
        <rectangle position={cloth.min} size={cloth.size()} fillColor={MOSS} strokeColor={PINE} strokeWidth={4} />
        <rectangle
            position={cloth.min + 8.0}
            size={cloth.size() - 16.0}
            fillColor={MOSS}
            strokeColor={MOSS.lerp(TAN, 0.4)}
            strokeWidth={2}
        />
    }
}
