//! The ground and the walls.

use crate::assets::painting::{grain, in_disc};

/// A row of plain tiles, and then one each of paths, ponds, the tops of walls and pools. In those four, the bits of a
/// tile's column say at which sides its kind ends: above, right, below and left.
pub fn tiles(x: i32, y: i32) -> char {
    let (column, row, x, y) = (x / 16, y / 16, x % 16, y % 16);
    let depth = depth(x, y, column);
    match row {
        0 => plain(x, y, column),
        1 if depth < 1 + (grain(x, y) % 3) as i32 => '.',
        1 => ['f', 'd'][usize::from(depth < 3 || grain(x / 2, y) < 6)],
        2 => match depth {
            0 => '.',
            1 => 'q',
            _ if column & 1 == 1 && y < 5 => 'e',
            2 => 'c',
            _ => ['b', 't'][usize::from(is_ripple(x, y))],
        },
        3 => match depth {
            0 => 'n',
            1 => 'm',
            2 | 3 => ['a', 'u'][usize::from((x + y) % 8 == 0)],
            _ => ['k', 'n'][usize::from(grain(x, y) < 4)],
        },
        _ => match depth {
            0 => 'm',
            _ if column & 1 == 1 && y < 5 => 'k',
            1 => 'k',
            _ => ['b', 't'][usize::from(is_ripple(x, y))],
        },
    }
}

/// How far a pixel is from the nearest side that is `open`, with round corners.
fn depth(x: i32, y: i32, open: i32) -> i32 {
    let gaps = [y, 15 - x, 15 - y, x];
    let [above, right, below, left] = [0, 1, 2, 3].map(|side| if open >> side & 1 == 1 { gaps[side] } else { 16 });
    let (across, down) = (right.min(left), above.min(below));
    across.min(down).min((across + down - 2).max(0))
}

fn is_ripple(x: i32, y: i32) -> bool {
    (y == 6 && (3..7).contains(&x)) || (y == 12 && (10..13).contains(&x))
}

/// Three of grass, two with flowers, undergrowth, four floors, a floor in a wall's shadow, two of bricks, and stairs.
fn plain(x: i32, y: i32, tile: i32) -> char {
    let speck = |y: i32| grain(x + 16 * tile, y);
    match tile {
        3 | 4 if in_disc(x % 8, (y + x / 8 * 7) % 16, [3, 4, 0]) => 'y',
        3 | 4 if (x % 8 - 3).abs() + ((y + x / 8 * 7) % 16 - 4).abs() <= 1 => ['w', 'i'][tile as usize - 3],
        0..=4 if speck(y) < tile.min(2) as u32 || speck(y - 1) < tile.min(2) as u32 => 'g',
        0..=4 => ['h', 'q'][usize::from(speck(y + 40) < 1)],
        5 => ['q', 'n'][usize::from(speck(y) < 8)],
        7 if (3..11).contains(&y) && x == 4 + y / 2 + (grain(0, y) % 2) as i32 => 'u',
        8 if in_disc(x, y, [11, 11, 4]) && speck(y) < 40 => 'h',
        9 if x == 7 || y == 7 => 'u',
        10 if y < 4 || (y == 4 && x % 2 == 0) => 'u',
        6..=10 => ['a', 'u'][usize::from(x == 15 || y == 15 || speck(y) < 2)],
        12 if speck(y / 2) < 7 * (y as u32).saturating_sub(7) => 'q',
        11 | 12 if y == 15 => 'n',
        11 | 12 if y % 5 == 4 || (x + y / 5 * 4) % 8 == 0 => 'k',
        11 | 12 => ['u', 'a'][usize::from(y % 5 == 0)],
        13 => ['n', 'k', 'u', 'a', 'm'][(y / 6 + [2, 1, 1, 0][y as usize % 4]) as usize],
        _ => '.',
    }
}
