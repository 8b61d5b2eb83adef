//! The coin box's pictures and sounds.

use crate::assets::Asset::{self, Picture, Sound};
use crate::assets::sound::{square, triangle};

pub const ASSETS: &[(&str, Asset)] = &[
    ("coins", Picture(COINS)),
    ("chest", Picture(CHEST)),
    ("clink", Sound(&[triangle(2093, 2093, 0.04), triangle(2637, 2637, 0.05), triangle(2349, 2349, 0.14)])),
    ("full", Sound(&[square(784, 784, 0.07), square(1175, 1175, 0.25)])),
    (
        "spill",
        Sound(&[
            triangle(2349, 2349, 0.04),
            triangle(1760, 1760, 0.04),
            triangle(2093, 2093, 0.04),
            triangle(1397, 1397, 0.1),
        ]),
    ),
    ("cleared", Sound(&[triangle(523, 523, 0.1), triangle(784, 784, 0.1), triangle(1047, 1047, 0.3)])),
];

/// The coins from 1 to 20, without their numbers, and a button.
#[rustfmt::skip]
const COINS: &[&str] = &[
    "........................ ........................ ........................ ........................ ..........kkkk.......... ........................",
    "........................ ........................ ........................ ........kkkkkkkk........ .......kkkwwwwkkk....... ........................",
    "........................ .........kkkkkk......... .........kkkkkk......... .......kwwwwwwwwk....... ......kwwwyyyywwwk...... .........kkkkkk.........",
    ".........kkkkkk......... .......kksssssskk....... .......kkwwwwwwkk....... .....kkwwccttccwwkk..... ....kkwwyooooooywwkk.... .......kkiiiiiikk.......",
    ".......kksssssskk....... ......kssjjjjjjssk...... ......kwwmmmmmmwwk...... ....kwwctttccttcccck.... ...kwwyooyyyyyyyyyyyk... ......kiirrrrrriik......",
    "......ksssffffssfk...... .....kssoooooojjjjk..... .....kwwaaaaaammmmk..... ...kwwctcccccccccccck... ...kwyoyyyyyyyyyyyyyk... .....kiixxxxxxrrrrk.....",
    ".....kssfddddfffffk..... ....ksjoojjjjjjjjjjk.... ....kwmaammmmmmmmmmk.... ...kwctccccccccccccck... ..kwyoyyyyyyyyyyyyyyyk.. ....kirxxrrrrrrrrrrk....",
    ".....ksfdfffffffffk..... ...kssoojjjjjjjjjjjjk... ...kwwaammmmmmmmmmmmk... ..kwctccccccccccccccck.. ..kwoyyyyyyyyyyyyyyyyk.. ...kiixxrrrrrrrrrrrrk...",
    "....ksfdfffffffffffk.... ...ksjojjjjjjjjjjjjjk... ...kwmammmmmmmmmmmmmk... ..kwttcccccccccccccwck.. .kwyoyyyyyyyyyyyyyywyyk. ...kirxrrrrrrrrrrrrrk...",
    "....ksdffffffffffffk.... ...ksojjjjjjjjjjjjsjk... ...kwammmmmmmmmmmmwmk... ..kwtccccccccccccccwck.. .kwyoyyyyyyyyyyyyyywyyk. ...kixrrrkkrrkkrrrirk...",
    "...kssdffffffffffsffk... ..kssojjjjjjjjjjjjsjjk.. ..kwwammmmmmmmmmmmwmmk.. .kwwtccccccccccccccwcck. .kwoyyyyyyyyyyyyyyyywyk. ..kiixrrrkkrrkkrrrirrk..",
    "...kssdffffffffffsffk... ..kssojjjjjjjjjjjjsjjk.. ..kwwammmmmmmmmmmmwmmk.. .kwctccccccccccccccwcck. .kwoyyyyyyyyyyyyyyyywyk. ..kiixrrrrrrrrrrrrirrk..",
    "...kssdffffffffffsffk... ..kssojjjjjjjjjjjjsjjk.. ..kwwammmmmmmmmmmmwmmk.. .kwwtccccccccccccccwcck. .kwoyyyyyyyyyyyyyyyywyk. ..kiixrrrkkrrkkrrrirrk..",
    "...kdsfffffffffffsfdk... ..kosojjjjjjjjjjjjsjok.. ..kawammmmmmmmmmmmwmak.. .ktwtccccccccccccccwctk. .kwyoyyyyyyyyyyyyyywyyk. ..kxixrrrkkrrkkrrrirxk..",
    "....ksffffffffffsffk.... ...ksjjjjjjjjjjjjsjjk... ...kwmmmmmmmmmmmmwmmk... .ktwtcccccccccccccwwctk. .kwyoyyyyyyyyyyyyyywyyk. ...kirrrrrrrrrrrrirrk...",
    "....kdfffffffffsffdk.... ...kssjjjjjjjjjjssjjk... ...kwwmmmmmmmmmmwwmmk... ..kwccccccccccccccwcck.. .kowyyyyyyyyyyyyyyywyok. ...kiirrrrrrrrrriirrk...",
    "....kdfffffssssfffdk.... ...kojjjjjjjjjjssjjok... ...kammmmmmmmmmwwmmak... ..ktwccccccccccccwcctk.. .kowyyyyyyyyyyyyyywyyok. ...kxrrrrrrrrrriirrxk...",
    ".....kdffffffffffdk..... ....kojjjjssssssjjok.... ....kammmmwwwwwwmmak.... ...kccccccccccccwccck... ..koyyyyyyyyyyyyywyyok.. ....kxrrrriiiiiirrxk....",
    "......kddffffffddk...... .....kojjjjjjjjjjok..... .....kammmmmmmmmmak..... ...ktccccwwccwwwccctk... ..koyyyyyyyyyyywwyyyok.. .....kxrrrrrrrrrrxk.....",
    ".......kkddddddkk....... ......koojjjjjjook...... ......kaammmmmmaak...... ....kttccccwwccccttk.... ...kooyyywwwwwwyyyook... ......kxxrrrrrrxxk......",
    ".........kkkkkk......... .......kooooooook....... .......kaaaaaaaak....... .....kttccccccccttk..... ....kooyyyyyyyyyyook.... .......kxxxxxxxxk.......",
    "........................ ........kkkkkkkk........ ........kkkkkkkk........ ......kkttttttttkk...... .....kkoooyyyyoookk..... ........kkkkkkkk........",
    "........................ ........................ ........................ ........kkkkkkkk........ .......kkooooookk....... ........................",
    "........................ ........................ ........................ ........................ .........kkkkkk......... ........................",
];

#[rustfmt::skip]
const CHEST: &[&str] = &[
    "....kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk....",
    "..kksssssssssssssssssssssssssssssssssssssssssssssssssssskk..",
    ".kfyyyoffffffffffffffffffffffffffffffffffffffffffffffyyyofk.",
    ".kfyyyoffffffffffffyyyyyyyyyyyyyyyyyyyyyyffffffffffffyyyofk.",
    "kffyyyoffffffffffffyynnnnnnnnnnnnnnnnnnyyffffffffffffyyyoffk",
    "kffyoyoffffffffffffyynnnnnnnnnnnnnnnnnnyyffffffffffffyoyoffk",
    "kffyyyoffffffffffffyyyyyyyyyyyyyyyyyyyyyyffffffffffffyyyoffk",
    "kffyyyoffffffffffffooooooooooooooooooooooffffffffffffyyyoffk",
    "kffyyyoffffffffffffffffffffffffffffffffffffffffffffffyyyoffk",
    "kddyyyoddddddddddddddddddddddddddddddddddddddddddddddyyyoddk",
    "kddyyyoddddddddddddddddddddddddddddddddddddddddddddddyyyoddk",
    "kddyyyoddddddddddddddddddddddddddddddddddddddddddddddyyyoddk",
    "kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk",
    ".keyyyoeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeyyyoek.",
    ".kdyyyoddddddddddddddddddddddddddddddddddddddddddddddyyyodk.",
    ".kdyyyodyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyydyyyodk.",
    ".kdyyyodonnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnodyyyodk.",
    ".kdyoyodonnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnodyoyodk.",
    ".kdyyyodonnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnodyyyodk.",
    ".kdyyyodonnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnodyyyodk.",
    ".keyyyoeonnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnoeyyyoek.",
    ".kdyyyodonnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnodyyyodk.",
    ".kdyyyodonnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnodyyyodk.",
    ".kdyyyodonnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnodyyyodk.",
    ".kdyoyodonnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnodyoyodk.",
    ".kdyyyodonnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnodyyyodk.",
    ".kdyyyodonnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnodyyyodk.",
    ".keyyyoeonnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnoeyyyoek.",
    ".kdyyyodonnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnodyyyodk.",
    ".kdyyyodonuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuunodyyyodk.",
    ".kdyyyodonuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuunodyyyodk.",
    ".kdyyyodonnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnodyyyodk.",
    ".kdyoyodonnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnodyoyodk.",
    ".kdyyyodoooooooooooooooooooooooooooooooooooooooooooodyyyodk.",
    ".keyyyoeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeyyyoek.",
    ".kdyyyoddddddddddddddddddddddddddddddddddddddddddddddyyyodk.",
    ".keyyyoeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeyyyoek.",
    "..keeeeeeekkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkeeeeeeek..",
    "..keeeeeeek......................................keeeeeeek..",
    "...kkkkkkk........................................kkkkkkk...",
];
