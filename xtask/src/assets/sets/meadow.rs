//! The platformer's landscape.

use crate::assets::Asset::{self, Painting, Picture};
use crate::assets::painting::{grain, in_disc, wave};

pub const ASSETS: &[(&str, Asset)] = &[
    ("ground", Painting(5 * 16, 3 * 16, ground)),
    ("props", Picture(PROPS)),
    ("brick", Painting(16, 16, brick)),
    ("tree", Painting(48, 64, tree)),
    ("bush", Painting(32, 14, bush)),
    ("clouds", Painting(400, 64, clouds)),
    ("mountains", Painting(384, 140, mountains)),
    ("woods", Painting(256, 100, woods)),
    ("haze", Painting(64, 64, |_, _| 'c')),
];

/// A row of level ground and its left edges, a row of slopes and what lies under them, and a row of water.
fn ground(x: i32, y: i32) -> char {
    let (tile, x, y) = (x / 16 + y / 16 * 5, x % 16, y % 16);
    let deep = 16;
    match tile {
        0 => soil(x, y, y),
        1 => match (x, y) {
            (0, 0 | 1) | (1, 0) => '.',
            (0, 2..=7) => 'h',
            (0, _) => 'e',
            (1, 1..=5) => 'l',
            (1, 8..) => 'f',
            _ => soil(x, y, y),
        },
        2 => soil(x, y, deep),
        3 if x < 2 => ['e', if y % 8 < 6 { 'f' } else { 'e' }][x as usize],
        3 => soil(x, y, deep),
        4 if in_disc(x, y, [7, 7, 3]) || in_disc(x, y, [9, 8, 2]) => ['m', 'a'][usize::from(x + y > 12)],
        4 if in_disc(x, y, [8, 8, 4]) => 'e',
        4 => soil(x, y, deep),
        5 => soil(x, y, y + x - 15),
        6 => soil(x, y, y + x + 1),
        7 => soil(x, y, y + x / 2 - 15),
        8 => soil(x, y, y + x / 2 - 7),
        9 => soil(x, y, y + x / 2 + 1),
        10..=13 => water(x - 4 * tile, y),
        _ => 'b',
    }
}

/// Turf over earth, at some `depth` below the surface.
fn soil(x: i32, y: i32, depth: i32) -> char {
    const PEBBLES: [(i32, i32); 4] = [(3, 2), (11, 5), (6, 10), (13, 13)];
    let turf = [3, 4, 4, 3, 2, 3, 3, 2][x as usize % 8];
    let is_pebble = |x, y| PEBBLES.contains(&(x, y)) || PEBBLES.contains(&(x - 1, y));
    match depth - turf {
        _ if depth < 0 => '.',
        _ if depth == 0 || (depth == 1 && x % 4 == 1) => 'l',
        ..=0 => 'g',
        1 => 'h',
        2 | 3 => 'e',
        _ if is_pebble(x, y) => 'f',
        _ if is_pebble(x, y - 1) || grain(x, y) < 3 => 'e',
        _ => 'd',
    }
}

/// Two courses of brickwork, lit from the top left.
fn brick(x: i32, y: i32) -> char {
    match ((x + y / 8 * 4) % 8, y % 8) {
        (7, _) | (_, 7) => 'e',
        (0, _) | (_, 0) => 'j',
        (_, 6) => 'd',
        _ => 'o',
    }
}

fn water(x: i32, y: i32) -> char {
    match y - 3 - (1.2 * wave(x, 16)).round() as i32 {
        ..0 => '.',
        0 => 'w',
        1 => 'c',
        2..=6 => 't',
        7 | 8 if (x + y) % 2 == 0 => 't',
        _ => 'b',
    }
}

/// Clumps of leaves, from the front to the back, each lit from its top left.
fn leaves(x: i32, y: i32, clumps: &[[i32; 3]]) -> Option<char> {
    let ragged = x + i32::from(grain(x / 2, y / 2) < 30);
    let &[centre_x, centre_y, radius] = clumps.iter().find(|&&clump| in_disc(ragged, y, clump))?;
    let shade = (x - centre_x + 2 * (y - centre_y)) * 10 / radius + grain(x / 2, y) as i32 / 14;
    Some(match shade {
        ..-11 => 'l',
        -11..4 => 'g',
        4..16 => 'h',
        _ => 'q',
    })
}

fn tree(x: i32, y: i32) -> char {
    const CLUMPS: [[i32; 3]; 6] = [[23, 12, 11], [13, 21, 10], [35, 21, 10], [24, 29, 11], [10, 33, 8], [38, 33, 8]];
    let half_trunk = 3 + (y - 58).max(0) / 2;
    leaves(x, y, &CLUMPS).unwrap_or(match x - 24 {
        side if y < 30 || side.abs() > half_trunk => '.',
        side if y < 44 || side > 0 || side == -half_trunk || grain(x, y / 3) < 15 => 'e',
        _ => 'd',
    })
}

fn bush(x: i32, y: i32) -> char {
    leaves(x, y, &[[7, 11, 6], [25, 11, 6], [16, 9, 8]]).unwrap_or('.')
}

fn clouds(x: i32, y: i32) -> char {
    const PUFFS: [[i32; 3]; 5] = [[6, -3, 6], [17, -7, 9], [29, -9, 11], [41, -4, 8], [50, -1, 5]];
    let in_cloud = |&(left, base, puffs): &(i32, i32, usize)| {
        y <= base && PUFFS[..puffs].iter().any(|&puff| in_disc(x - left, y - base, puff))
    };
    match [(20, 44, 5), (130, 22, 2), (205, 58, 4), (310, 30, 5)].into_iter().find(in_cloud) {
        Some((_, base, _)) if y == base || (y == base - 1 && x % 2 == 0) => 'm',
        Some(_) => 'w',
        None => '.',
    }
}

fn mountains(x: i32, y: i32) -> char {
    /// From the front to the back, and again past each end so that the picture repeats.
    const PEAKS: [(i32, i32); 7] = [(140, 38), (300, 44), (-84, 44), (60, 6), (444, 6), (228, 16), (362, 28)];
    let is_below = |&(peak, top): &(i32, i32)| y >= top + (x - peak).abs() * 4 / 5 + (1.5 * wave(x, 16)) as i32;
    let Some((peak, top)) = PEAKS.into_iter().chain([(-22, 28)]).find(is_below) else { return '.' };
    let is_lit = x - peak < (y - top) / 4 + (3.0 * wave(y, 22)) as i32;
    match (y < 36 + (4.0 * wave(x, 12) + 3.0 * wave(x, 32)) as i32, is_lit) {
        (true, true) => 'w',
        (true, false) => 'm',
        (false, true) => 'a',
        (false, false) => 'b',
    }
}

/// Hills with firs on them.
fn woods(x: i32, y: i32) -> char {
    let hill = |x| 34 + (9.0 * wave(x, 256) + 5.0 * wave(x + 30, 128)) as i32;
    let in_fir = |slot: i32| {
        let dice = grain(slot.rem_euclid(32), 7) as i32;
        let down = y - hill(8 * slot) + 12 + dice % 11;
        dice < 70 && down >= 0 && (x - 8 * slot).abs() <= down / 4 + down % 4 / 2
    };
    match y - hill(x) {
        _ if y > 62 + (6.0 * wave(x + 70, 128)) as i32 => 'q',
        0.. => 'h',
        _ if (x / 8 - 1..=x / 8 + 1).any(in_fir) => 'h',
        _ => '.',
    }
}

/// A plank and its left end, flowers, grass, spikes, a signpost and toadstools.
const PROPS: &[&str] = &[
    "ssssssssssssssse .sssssssssssssse ................ ................ ................ ................ ................",
    "fffffffffffffffe effffffffffffffe ................ ................ ................ ..eeeeeeeeee.... ................",
    "fefffddfffffdefe efeffffddfffdefe ................ ................ ................ .efffffwffffe... ................",
    "ddddddddddddddde edddddddddddddde ................ ................ ................ .efffffwwffffe.. ................",
    "eeeeeeeeeeeeeeee .eeeeeeeeeeeeeee ................ ................ ................ .efwwwwwwwffffe. ................",
    "................ ....edde........ ................ ................ ................ .efffffwwffffe.. ................",
    "................ .....ee......... ................ ................ ................ .edddddwdddde... ................",
    "................ ................ ................ ................ ..w....w....w... ..eeeeeeeeee.... ................",
    "................ ................ ................ ................ ..wk...wk...wk.. ......ee........ ................",
    "................ ................ ...w............ ................ .kwk..kwk..kwk.. ......de........ ....xrrx........",
    "................ ................ ..wyw......i.... ................ .kwak.kwak.kwak. ......de........ ...rrwrrr.......",
    "................ ................ ...w......iyi... ......l......... .kmak.kmak.kmak. ......de........ ..xrrrrwrx......",
    "................ ................ ...h.......i.... ...l..g..l...... kwmakkwmakkwmak. ......de........ ..xxxxxxxx.rwr..",
    "................ ................ ...h..l....h..l. ...g.hg.g....l.. kmmaukmmaukmmauk ......de........ .....ws...xxxxx.",
    "................ ................ .l.h..g..l.h..g. .l..ghghg..l.g.. kmaaukmaaukmaauk ....l.de.l...... .....ws.....s...",
    "................ ................ .g.hg.gl.g.h.lg. ..g.hhghh..ghg.. kkkkkkkkkkkkkkkk ....ghdehg...... ....gws.g...s...",
];
