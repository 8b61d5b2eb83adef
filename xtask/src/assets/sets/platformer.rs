//! The platformer's pictures and sounds.

use crate::assets::Asset::{self, Picture, Sound};
use crate::assets::sound::square;

pub const ASSETS: &[(&str, Asset)] = &[
    ("player", Picture(PLAYER)),
    ("coin", Picture(COIN)),
    ("tiles", Picture(TILES)),
    ("jump", Sound(&[square(260, 620, 0.14)])),
    ("coin", Sound(&[square(880, 880, 0.06), square(1320, 1320, 0.18)])),
];

/// Standing, two of running, jumping.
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

/// Grass, earth, a plank, flowers.
const TILES: &[&str] = &[
    "llllllllllllllll dddddddddddddddd ffffffffffffffff ................",
    "gglgggglggglgggg ddeddddddddddddd ddddddddddddddde ................",
    "gggggggggggggggg dddddddddffddddd dkdddddddddddkde ................",
    "hgghhgggghgghggh ddddddddffeddddd eeeeeeeeeeeeeeee ................",
    "ehheehhgheehehhe dddddddddeeddddd .ee..........ee. ................",
    "deeddeehedddeeed dddddddddddddded ..e..........e.. ................",
    "dfdddddddddddddd dfdddddddddddddd ................ ................",
    "dddddedddddddddd dddddedddddddddd ................ ................",
    "dddddddddddddddd dddddddddddddddd ................ ................",
    "ddddddddddddfddd ddddddddddddfddd ................ ................",
    "ddffdddddddddddd ddffdddddddddddd ................ ...w............",
    "dffeeddddedddddd dffeeddddedddddd ................ ..wyw......y....",
    "ddeedddddddddddd ddeedddddddddddd ................ ...w......yoy...",
    "dddddddddddddddd dddddddddddddddd ................ ...h..l....y..l.",
    "dddddddfdddddedd dddddddfdddddedd ................ .l.h..g..l.h..g.",
    "dddddddddddddddd dddddddddddddddd ................ .g.hg.gl.g.h.lg.",
];
