//! What is larger than a tile.

use crate::assets::painting::{grain, in_disc};

/// The colour of a pixel of a shape, with a dark outline round it.
fn outlined(x: i32, y: i32, paint: impl Fn(i32, i32) -> char) -> char {
    let has_neighbour = || [(1, 0), (-1, 0), (0, 1), (0, -1)].iter().any(|(dx, dy)| paint(x + dx, y + dy) != '.');
    match paint(x, y) {
        '.' if has_neighbour() => 'n',
        letter => letter,
    }
}

/// 32 by 40.
pub fn tree(x: i32, y: i32) -> char {
    const CLUMPS: [[i32; 3]; 6] = [[15, 9, 8], [8, 15, 7], [23, 15, 7], [16, 17, 8], [9, 23, 7], [22, 23, 7]];
    outlined(x, y, |x, y| match CLUMPS.into_iter().find(|&clump| in_disc(x, y, clump)) {
        Some([middle_x, middle_y, _]) => {
            let shade = (x - middle_x) + 2 * (y - middle_y) + y / 3 + (grain(x / 2, y / 2) % 7) as i32;
            ['l', 'g', 'h', 'q'][((shade + 12) / 8).clamp(0, 3) as usize]
        }
        None if (26..39).contains(&y) && (2 * x - 31).abs() < 6 + 2 * (y - 35).max(0) => {
            ['d', 'e'][usize::from(x > 15 || y < 32)]
        }
        None => '.',
    })
}

/// 48 by 48.
pub fn house(x: i32, y: i32) -> char {
    outlined(x, y, |x, y| {
        let side = (2 * x - 47).abs() / 2;
        match (side, y) {
            (_, 1..7) if (33..38).contains(&x) => ['m', 'a'][usize::from(y > 1)],
            (_, 5..26) if side < 16 + (y - 5) / 3 => ['r', 'x'][usize::from(y % 4 == 1 || (x + y / 4 * 3) % 6 == 0)],
            (20.., _) | (_, ..26 | 47..) => '.',
            (_, 26 | 27) | (19, _) | (5, 31..) | (..5, 31) => 'e',
            (..5, 32..) => ['d', 'y'][usize::from(x == 26 && y == 39)],
            (9..16, 32..39) => ['y', 'e'][usize::from(side == 12 || y == 35)],
            (_, 44..) => 'a',
            _ => ['w', 's'][usize::from(y < 30 || grain(x, y) < 8)],
        }
    })
}

/// 32 by 48.
pub fn beacon(x: i32, y: i32) -> char {
    outlined(x, y, |x, y| match ((2 * x - 31).abs() / 2, y) {
        (..9, 2 | 3) => 'k',
        (..11, 1..6) => ['y', 'o'][usize::from(y == 5 || x > 20)],
        (side, 6..10) if side < 15 - y => 'o',
        (side, 10..47) if side < 5 + y / 6 + 2 * i32::from(y > 41) => masonry(x, y, 18),
        _ => '.',
    })
}

/// 16 by 32.
pub fn pillar(x: i32, y: i32) -> char {
    outlined(x, y, |x, y| match (x, y) {
        (1..15, 1..4 | 26..28) => 'm',
        (1..15, 4..7 | 28..31) => 'a',
        (3..13, 7) => 'k',
        (3..13, 8..26) => ['m', 'a', 'u'][(x / 10 + i32::from(x % 3 == 2)) as usize],
        _ => '.',
    })
}

/// 64 by 40: the way into the crypt, with a doorway of two tiles.
pub fn arch(x: i32, y: i32) -> char {
    outlined(x, y, |x, y| match ((2 * x - 63).abs() / 2, y) {
        (..15, 16..) => '.',
        (side, 1..39) if side < 31.min(10 + 3 * y) => {
            if grain(x / 2, y / 2) < 12 {
                'h'
            } else {
                masonry(x, y, 64)
            }
        }
        _ => '.',
    })
}

/// Stones, which lie in shade from `shade_x` on.
fn masonry(x: i32, y: i32, shade_x: i32) -> char {
    let is_joint = y % 5 == 0 || (x + y / 5 * 4) % 8 == 0;
    ['m', 'a', 'u'][usize::from(is_joint) + usize::from(x >= shade_x)]
}

/// 32 by 24.
pub fn gate(x: i32, y: i32) -> char {
    match (x % 4, y) {
        (_, 0 | 4 | 13 | 16) => 'n',
        (_, 1 | 14) => 'j',
        (_, 2 | 3 | 15) => 'o',
        (1, _) => 'm',
        (2, ..23) => 'a',
        _ => '.',
    }
}

/// Two frames of 64 by 40, with the wings up and down.
pub fn moth_king(x: i32, y: i32) -> char {
    let beat = x / 64;
    outlined(x % 64, y, |x, y| {
        let side = (2 * x - 63).abs() / 2;
        let (fore, hind) = ([18 - 2 * beat, 14 + 6 * beat], [13 - beat, 29 + beat]);
        let is_in = |[x, middle_y]: [i32; 2], radius| in_disc(side, y, [x, middle_y, radius]);
        match (side, y) {
            (0 | 1 | 4, 3..6) | (..5, 6 | 7) => 'y',
            (2 | 3, 11..14) => 'r',
            _ if in_disc(side, y, [0, 12, 6]) => 'w',
            _ if in_disc(side, y, [0, 19, 7]) => ['w', 'm'][usize::from(grain(side, y) < 35)],
            (_, 20..38) if side < 5.min(39 - y) => ['f', 'd'][usize::from(y % 3 == 0)],
            _ if is_in(fore, 2) => 'n',
            _ if is_in(fore, 4) || is_in(hind, 2) => 'y',
            _ if is_in(fore, 10) => ['v', 'p'][usize::from(grain(side, y) < 12 || is_in(fore, 5))],
            _ if is_in(fore, 12) => 'm',
            _ if is_in(hind, 8) => ['m', 'p'][usize::from(is_in(hind, 7))],
            _ => '.',
        }
    })
}

/// Three frames of 48 by 48, in which a blade sweeps past the right of the middle.
pub fn slash(x: i32, y: i32) -> char {
    let (frame, x) = (x / 48, x % 48);
    let is_in_arc = |thickness: i32| in_disc(x, y, [24, 24, 23]) && !in_disc(x, y, [24 - thickness, 24, 23]);
    let (rows, thickness) = [(0..26, 6), (0..48, 8), (22..48, 3)][frame as usize].clone();
    match () {
        () if x < 28 || !rows.contains(&y) || !is_in_arc(thickness) => '.',
        () if is_in_arc(thickness / 2 + 1) => 'w',
        () => 'c',
    }
}
