//! What moves in the platformer, and its sounds.

use crate::assets::Asset::{self, Aseprite, Painting, Picture, Sound};
use crate::assets::aseprite::Timeline;
use crate::assets::painting::wave;
use crate::assets::sound::{noise, square, triangle};

pub const ASSETS: &[(&str, Asset)] = &[
    (
        "player",
        Aseprite(PLAYER, Timeline { millis: 110, tags: &[("stand", [0, 0]), ("run", [1, 2]), ("jump", [3, 3])] }),
    ),
    ("coin", Picture(COIN)),
    ("creatures", Picture(CREATURES)),
    ("lift", Picture(LIFT)),
    ("lantern", Picture(LANTERN)),
    ("flag", Painting(4 * 32, 48, flag)),
    ("jump", Sound(&[square(260, 620, 0.14)])),
    ("coin", Sound(&[square(880, 880, 0.06), square(1320, 1320, 0.18)])),
    ("stomp", Sound(&[noise(900, 300, 0.05), triangle(300, 700, 0.12)])),
    ("crumble", Sound(&[noise(1600, 500, 0.06), noise(700, 200, 0.14)])),
    ("splash", Sound(&[noise(5000, 900, 0.35)])),
    ("lantern", Sound(&[triangle(587, 587, 0.09), triangle(880, 880, 0.25)])),
];

/// Four frames of a chequered flag in the wind, with its pole in the middle.
fn flag(x: i32, y: i32) -> char {
    let (frame, x) = (x / 32, x % 32);
    let cloth = y - 6 - (wave(x - 3 * frame, 12) * (x - 17).min(6) as f32 / 4.0).round() as i32;
    match (x, y) {
        (15 | 16, 0 | 3) | (14..=17, 1 | 2) => 'y',
        (12..=19, 44) => 'm',
        (11..=20, 45..) => 'a',
        (15, _) => 'w',
        (16, _) => 'a',
        _ if x > 16 && (0..12).contains(&cloth) => ['r', 'w'][((x - 17) / 3 + cloth / 3) as usize % 2],
        _ => '.',
    }
}

const PLAYER: &[&str] = &[
    "....kkkkk... ....kkkkk... ....kkkkk... ....kkkkk...",
    "...krrrrrk.. ...krrrrrk.. ...krrrrrk.. ...krrrrrk..",
    "..krrrrrrrk. ..krrrrrrrk. ..krrrrrrrk. ..krrrrrrrk.",
    "..krrssssk.. ..krrssssk.. ..krrssssk.. ..krrssssk..",
    "..krsskssk.. ..krsskssk.. ..krsskssk.. ..krsskssk..",
    "..krssssssk. ..krssssssk. ..krssssssk. ..krssssssk.",
    "...kkssssk.. ...kkssssk.. ...kkssssk.. ...kkssssk..",
    "..kyyyyyk... ..kyyyyyk... ..kyyyyyk... ..kyyyyyk...",
    ".kyrrrrrrk.. .kyrrrrrrk.. .kyrrrrrrk.. .kyrrrrrrk..",
    ".kskrrrrksk. kskrrrrrrksk ..krrssrrk.. kskrrrrrrksk",
    ".kskrrrrksk. .kkrrrrrrkk. ..krrssrrk.. kkkrrrrrrkkk",
    "..kkbbbbkk.. ..kbbbbbbk.. ..kkbbbbkk.. ..kbbbbbbk..",
    "...kbkkbk... .kbbkkkkbbk. ...kbbbk.... ..kbkkkbbwk.",
    "...kbkkbk... kwbk....kbwk ...kbbwk.... .kwbk..kwwk.",
    "..kwwkkwwk.. kwk.....kwwk ...kwwk..... .kwwk...kk..",
    "..kkkkkkkk.. .k.......kk. ...kkkk..... ..kk........",
];

const COIN: &[&str] = &[
    "..oooo.. ...oo... ...oo... ...oo...",
    ".oyyyyo. ..oyyo.. ...wo... ..oyyo..",
    "oywyyyyo .owyyyo. ...wo... .oyyywo.",
    "oywyoyyo .owyoyo. ...yo... .oyoywo.",
    "oyyyoyyo .oyyoyo. ...yo... .oyoyyo.",
    "oyyyyyyo .oyyyyo. ...yo... .oyyyyo.",
    ".oyyyyo. ..oyyo.. ...yo... ..oyyo..",
    "..oooo.. ...oo... ...oo... ...oo...",
];

/// Two frames of a beetle and two of a wasp, which face right.
const CREATURES: &[&str] = &[
    "................ ................ ................ ................",
    "................ ................ ....kk..kk...... ................",
    "................ ................ ...kwwkkwwk..... ................",
    "................ ................ ...kwwwkwwk..... ..kkkk.kkk......",
    "................ ................ ....kwwkwk...k.k .kwwwwkwwwk..k.k",
    "....kkkkk.....k. ................ ...kkkkkkk..k.k. ..kkkkkkkk..k.k.",
    "..kkvvvvvkk..k.. ....kkkkk.....k. ..kyykyykykkkkk. ..kyykyykykkkkk.",
    ".kvviivvvvpkkk.. ..kkvvvvvkk..k.. .kywykyykykjjjjk .kywykyykykjjjjk",
    ".kvivvvpvvpkuuk. .kvviivvvvpkkk.. kkyyykyykykjwkjk kkyyykyykykjwkjk",
    "kvvvvvvvvvpkwwkk .kvivvvpvvpkuuk. .kjyykyykykjwkjk .kjyykyykykjwkjk",
    "kvvpvvvvvppkwkkk kvvvvvvvvvpkwwkk ..kjjkjjkjkojjok ..kjjkjjkjkojjok",
    "kpvvvvpvpppkuuuk kvvpvvvvvppkwkkk ...kkkkkkk.kkkk. ...kkkkkkk.kkkk.",
    "kppppppppppkuuk. kppppppppppkuuuk .....k..k....... ....k..k........",
    ".kkkkkkkkkkkkk.. .kkkkkkkkkkkkkk. ................ ................",
    "..k...k...k..... ...k...k...k.... ................ ................",
    ".kk..kk..kk..... ...kk..kk..kk... ................ ................",
];

const LIFT: &[&str] = &[
    ".kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk.",
    "kwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwmk",
    "kmmmyykkyykkyykkyykkyykkyykkyykkyykkmmak",
    "kmkmykkyykkyykkyykkyykkyykkyykkyykkymkak",
    "kaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaak",
    ".kkkkkkkkkkkkkkkuuuuuuuukkkkkkkkkkkkkkk.",
    "................kuummuuk................",
    ".................kkkkkk.................",
];

/// Dark, and lit.
const LANTERN: &[&str] = &[
    ".......kk....... .......kk.......",
    ".....kkuukk..... .....kkuukk.....",
    "....kuuuuuuk.... ....kuuuuuuk....",
    "...kkkkkkkkkk... ...kkkkkkkkkk...",
    "....kamaaaak.... ....kjyyyyjk....",
    "....kmaaaaak.... ....kyywwyyk....",
    "....kaauuaak.... ....kywwwwyk....",
    "....kaauuaak.... ....kyywwyyk....",
    "....kuaaaauk.... ....kjyyyyjk....",
    ".....kkkkkk..... .....kkkkkk.....",
    ".......uk....... .......uk.......",
    "......kukk...... ......kukk......",
    ".......uk....... .......uk.......",
    ".......uk....... .......uk.......",
    ".......uk....... .......uk.......",
    ".......uk....... .......uk.......",
    ".......uk....... .......uk.......",
    ".......uk....... .......uk.......",
    ".......uk....... .......uk.......",
    ".......uk....... .......uk.......",
    ".......uk....... .......uk.......",
    "......uukk...... ......uukk......",
    "......uukk...... ......uukk......",
    ".....uuukkk..... .....uuukkk.....",
];
