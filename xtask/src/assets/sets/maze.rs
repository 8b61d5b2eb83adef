//! The maze's pictures and sounds. Keys and locks are pale, for the game to tint.

use crate::assets::Asset::{self, Painting, Picture, Sound};
use crate::assets::painting::{grain, in_disc};
use crate::assets::sound::{noise, square, triangle};

pub const ASSETS: &[(&str, Asset)] = &[
    ("stone", Painting(8 * 16, 3 * 16, stone)),
    ("things", Picture(THINGS)),
    ("explorer", Picture(EXPLORER)),
    ("watcher", Picture(WATCHER)),
    ("key", Picture(KEY)),
    ("lock", Picture(LOCK)),
    ("door", Painting(32, 22, door)),
    ("gate", Painting(32, 22, gate)),
    ("stairs", Painting(32, 32, stairs)),
    ("gem", Sound(&[triangle(1175, 1175, 0.05), triangle(1568, 1568, 0.16)])),
    ("key", Sound(&[square(659, 659, 0.07), square(831, 831, 0.07), square(988, 988, 0.22)])),
    ("locked", Sound(&[square(130, 110, 0.06), square(110, 90, 0.1)])),
    ("door", Sound(&[square(700, 500, 0.03), noise(260, 120, 0.45)])),
    ("plate", Sound(&[noise(2400, 1200, 0.03), triangle(200, 150, 0.08)])),
];

/// Two rows of the tops of walls, then bricks, mossy bricks, four floors and a floor in a wall's shadow.
fn stone(x: i32, y: i32) -> char {
    let (tile, x, y) = (x / 16 + y / 16 * 8, x % 16, y % 16);
    match tile {
        0..16 => wall_top(x, y, tile),
        17 if grain(x, y / 2) < 9 * (y as u32).saturating_sub(8) => ['q', 'h'][usize::from(grain(y, x) < 30)],
        16 | 17 if y % 4 == 1 || (x + (y + 2) / 4 * 4) % 8 == 0 => 'e',
        16 | 17 => ['d', 'f'][usize::from(y % 4 == 2 && grain(x / 2, y) < 60)],
        19 if (3..11).contains(&y) && x == 4 + y / 2 + (grain(0, y) % 2) as i32 => 'k',
        20 if in_disc(x, y, [11, 11, 4]) && grain(x, y) < 45 => 'q',
        21 if x == 7 || y == 7 => 'k',
        22 if y < 4 || (y == 4 && x % 2 == 0) => 'k',
        18..=22 if x == 15 || y == 15 || grain(x + 16 * tile, y) < 2 => 'k',
        18..=22 => 'u',
        _ => '.',
    }
}

/// The bits of `open` say which sides have no wall: above, right, below and left.
fn wall_top(x: i32, y: i32, open: i32) -> char {
    let is_rim =
        |width| [y, 15 - x, 15 - y, x].iter().zip(0..).any(|(&gap, side)| open >> side & 1 == 1 && gap < width);
    match () {
        () if is_rim(1) && (y < 15 || open & 4 == 0) => 'e',
        () if is_rim(2) => 's',
        () if y % 8 == 7 || (x + y / 8 * 8) % 16 == 11 || grain(x, y) < 3 => 'd',
        () => 'f',
    }
}

fn door(x: i32, y: i32) -> char {
    match (x, y) {
        (0 | 31, _) | (_, 0 | 21) => 'n',
        (_, 1 | 2) => 'm',
        (_, 3) => 'k',
        (_, 7 | 17) if x % 5 == 3 => 'w',
        (_, 7 | 17) => 'm',
        (_, 8 | 18) => 'k',
        _ if x % 5 == 0 || x == 31 => 'u',
        _ => 'a',
    }
}

fn gate(x: i32, y: i32) -> char {
    match (x % 5, y) {
        (_, 0) => 'w',
        (_, 1 | 11) | (0, _) => 'm',
        (_, 2 | 12) | (1, _) => 'a',
        (2, _) | (_, 3 | 13) => 'n',
        _ => '.',
    }
}

/// Steps up into daylight.
fn stairs(x: i32, y: i32) -> char {
    /// From the top step down: its edge, its tread and its riser.
    const STEPS: [[char; 3]; 5] = [['w', 'w', 'y'], ['w', 'y', 'o'], ['w', 's', 'd'], ['s', 'f', 'e'], ['m', 'a', 'k']];
    let (step, row) = ((y / 6).min(4), y - (y / 6).min(4) * 6);
    let [edge, tread, riser] = STEPS[step as usize];
    // The higher steps are narrower, and the walls beside them thicker.
    match (x.min(31 - x) - (6 - step), row) {
        (..-1, _) => 'e',
        (-1, _) | (_, 7..) => 'n',
        (0, _) | (_, 4..) => riser,
        (_, 3) => edge,
        _ => tread,
    }
}

/// Two frames of a torch; a plate, up and down; spikes, down, stirring and up; two frames of a gem.
const THINGS: &[&str] = &[
    "................ ................ ................ ................ ................ ................ ...w.......w.... ................ ................",
    "................ ................ .nnnnnnnnnnnnnn. ................ .nnnnnnnnnnnnnn. .nnnnnnnnnnnnnn. .nnwxnnnnnnwxnn. ................ ................",
    "........j....... .......j........ .nllllllllllllh. .nnnnnnnnnnnnnn. .nxxxxxxxxxxxxn. .nxxxxxxxxxxxxn. .nwmaxxxxxwmaxn. ................ ..........w.....",
    ".......jj....... .......jj.j..... .nlggggggggggqn. .nnnnnnnnnnnnnn. .nxxxxxxxxxxxxn. .nxwxxxxxxxwxxn. .nwmaxxxxxwmaxn. .....nnnnnn..... .....nnnnwww....",
    "......jyjj...... ......jjyj...... .nlgggggwggggqn. .nqqqqqqqqqqqqn. .nnnnxxxxxnnnxn. .nnwnxxxxxnwnxn. .nwmaxxxxxwmaxn. ....nwllllgn.... ....nlllllwn....",
    "......jywj...... ......jwyj...... .nlggggwwwgggqn. .nqhhhhhlhhhhhn. .nnnnxxxxxnnnxn. .nnnnxxxxxnnnxn. .nnnnxxxxxnnnxn. ...nwllllgghn... ...nllllwlghn...",
    "......ywwy...... ......ywwy...... .nlgggwwwwwggqn. .nqhhhhlllhhhhn. .nxxxxxxxxxxxxn. .nxxxxxxxxxxxxn. .nxxxxxxxxxxxxn. ...nllgggghhn... ...nllgggghhn...",
    "......nnnn...... ......nnnn...... .nlgggggwggggqn. .nqhhhlllllhhhn. .nxxxxxxxxxxxxn. .nxxxxxxxxxxxxn. .nxwxxxxxxxwxxn. ....nlggghhn.... ....nlggghhn....",
    "......naun...... ......naun...... .nlgggggwggggqn. .nqhhhhhlhhhhhn. .nxxxxxxxxxxxxn. .nxxxxxxxxxxxxn. .nxwaxxxxxxwaxn. .....nlghhn..... .....nlghhn.....",
    ".......nn....... .......nn....... .nlggggggggggqn. .nqhhhhhlhhhhhn. .nxxxxxxxxxxxxn. .nxxxxxxxxxxxxn. .nwmaxxxxxwmaxn. ......nghn...... ......nghn......",
    ".......un....... .......un....... .nlggggggggggqn. .nqhhhhhhhhhhhn. .nxxxxxxxxxxxxn. .nxwxxxxxxxwxxn. .nwmaxxxxxwmaxn. .......nn....... .......nn.......",
    ".......nn....... .......nn....... .nhhhhhhhhhhhqn. .nqhhhhhhhhhhhn. .nnnnxxxxxnnnxn. .nnwnxxxxxnwnxn. .nwmaxxxxxwmaxn. ................ ................",
    "................ ................ .nqqqqqqqqqqqqn. .nqhhhhhhhhhhhn. .nnnnxxxxxnnnxn. .nnnnxxxxxnnnxn. .nnnnxxxxxnnnxn. ................ ................",
    "................ ................ .nqqqqqqqqqqqqn. .nqhhhhhhhhhhhn. .nxxxxxxxxxxxxn. .nxxxxxxxxxxxxn. .nxxxxxxxxxxxxn. .....kkkkkk..... .....kkkkkk.....",
    "................ ................ .nnnnnnnnnnnnnn. .nnnnnnnnnnnnnn. .nnnnnnnnnnnnnn. .nnnnnnnnnnnnnn. .nnnnnnnnnnnnnn. ......kkkk...... ......kkkk......",
    "................ ................ ................ ................ ................ ................ ................ ................ ................",
];

/// Standing and two steps: from the front, from behind, and facing right.
const EXPLORER: &[&str] = &[
    "....nnnn.... ....nnnn.... ....nnnn.... ....nnnn.... ....nnnn.... ....nnnn.... ...nnnnn.... ...nnnnn.... ...nnnnn....",
    "...nllggn... ...nllggn... ...nllggn... ...nllggn... ...nllggn... ...nllggn... ..nllgggn... ..nllgggn... ..nllgggn...",
    "..nlgggggn.. ..nlgggggn.. ..nlgggggn.. ..nlgggggn.. ..nlgggggn.. ..nlgggggn.. .nlggggggn.. .nlggggggn.. .nlggggggn..",
    ".nlghhhhggn. .nlghhhhggn. .nlghhhhggn. .nlggggggghn .nlggggggghn .nlggggggghn nggggghhhhn. nggggghhhhn. nggggghhhhn.",
    ".ngssssssgn. .ngssssssgn. .ngssssssgn. .nggggggghn. .nggggggghn. .nggggggghn. nhggghssssn. nhggghssssn. nhggghssssn.",
    ".ngsnssnsgn. .ngsnssnsgn. .ngsnssnsgn. .nggggggghn. .nggggggghn. .nggggggghn. .nhgghssnsn. .nhgghssnsn. .nhgghssnsn.",
    ".nhsnssnshn. .nhsnssnshn. .nhsnssnshn. .nhggggghhn. .nhggggghhn. .nhggggghhn. ..nhghssnsn. ..nhghssnsn. ..nhghssnsn.",
    "..nhsssshn.. ..nhsssshn.. ..nhsssshn.. ..nhhgghhn.. ..nhhgghhn.. ..nhhgghhn.. ..nhhhsssn.. ..nhhhsssn.. ..nhhhsssn..",
    "..nghyyhgn.. ..nghyyhgn.. ..nghyyhgn.. ..ngfhhfgn.. ..ngfhhfgn.. ..ngfhhfgn.. .nffngggn... .nffngggn... .nffngggn...",
    ".nggggggggn. .nsgggggggn. .ngggggggsn. .ngfffffdgn. .nsfffffdgn. .ngfffffdsn. .nfdngggn... .nfdnggggsn. .nfdsgggn...",
    ".nsggggggsn. ..nggggggsn. .nsggggggn.. .nsfdyyddsn. ..nfdyyddsn. .nsfdyyddn.. .nddngsgn... .nddngggnn.. .nddngggn...",
    "..nhhhhhhn.. ..nhhhhhhn.. ..nhhhhhhn.. ..nddddddn.. ..nddddddn.. ..nddddddn.. ..nnhhhhn... ..nnhhhhhn.. ..nnhhhhn...",
    "..nfdnnfdn.. ..nfdnnnn... ...nnnnfdn.. ..nfdnnfdn.. ..nfdnnnn... ...nnnnfdn.. ...nfffdn... .nfdnnnffdn. ...ndnffn...",
    "...nn..nn... ...nn....... .......nn... ...nn..nn... ...nn....... .......nn... ....nnnn.... ..nn...nnn.. ....n.nn....",
];

/// The game draws its pupil.
const WATCHER: &[&str] = &[
    ".n...nnnnnn...n.",
    "nvn.nvvvvvvn.nvn",
    "nvvnvvwwwwvvnvvn",
    ".nvvvwwwwwwvvvn.",
    "..nvwwwwwwwwvn..",
    "..nvwwwwwwwwpn..",
    "..nvwwwwwwwwpn..",
    "..nvmwwwwwwmpn..",
    "..npvmwwwwmppn..",
    "..nppvmmmmpppn..",
    "...nppppppppn...",
    "...npnnppnnpn...",
    "....n..nn..n....",
    "................",
];

const KEY: &[&str] = &[
    ".nnnnn........",
    "nwwwwwn.......",
    "nwwnwwwnnnnnn.",
    "nwn.nwwwwwwwwn",
    "nwwnwwmnnwnwmn",
    "nmwwwmn.nmnmmn",
    ".nnnnn...n.nn.",
];

const LOCK: &[&str] = &[
    ".nnnnnnnnnn.",
    "nwwwwwwwwwwn",
    "nwwwwnnwwwmn",
    "nwwwnnnnwwmn",
    "nwwwnnnnwwmn",
    "nwwwwnnwwwmn",
    "nwwwwnnwwwmn",
    "nwwwwnnwwwmn",
    "nwwwwwwwwwmn",
    "nmmmmmmmmmmn",
    ".nnnnnnnnnn.",
];
