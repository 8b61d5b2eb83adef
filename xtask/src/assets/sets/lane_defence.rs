//! The pictures and sounds of lane defence.

use crate::assets::Asset::{self, Picture, Sound};
use crate::assets::sound::{noise, square, triangle};

pub const ASSETS: &[(&str, Asset)] = &[
    ("plants", Picture(PLANTS)),
    ("pests", Picture(PESTS)),
    ("scenery", Picture(SCENERY)),
    ("sun", Picture(SUN)),
    ("pips", Picture(PIPS)),
    ("sun", Sound(&[triangle(988, 988, 0.05), triangle(1480, 1480, 0.16)])),
    ("dig", Sound(&[noise(1200, 400, 0.07), triangle(220, 440, 0.1)])),
    ("spit", Sound(&[triangle(520, 240, 0.05)])),
    ("munch", Sound(&[noise(1500, 700, 0.04), noise(900, 500, 0.05)])),
    ("squish", Sound(&[triangle(340, 90, 0.08), noise(900, 200, 0.1)])),
    ("blaze", Sound(&[noise(3000, 200, 0.7)])),
    ("horn", Sound(&[square(147, 147, 0.18), square(196, 196, 0.45)])),
    ("alarm", Sound(&[square(440, 330, 0.14), square(440, 220, 0.25)])),
];

/// Sunflower, spitter, pumpkin, snowdrop, chilli.
#[rustfmt::skip]
const PLANTS: &[&str] = &[
    "......kkkk...... ..kk............ ................ ..kk............ .........kk.....",
    "....kkyyyykk.... .kiikkkkk....... ........kk...... .kwwkkkkk....... ........kggk....",
    "...kyjyyyyjyk... kirikllllk...kk. .......khgkk.... kwwwkwwwwk...kk. ......kkghkk....",
    "..kyyyooooyyyk.. .krllllllgk.kllk ....kkkhhkllk... .kwwwwwwwck.kwwk .....kgggghhk...",
    "..kjyoffffoyjk.. ..kllllwkggklggk ..kkjjohhojjkk.. ..kwwwwwkcckwcck ....krrgrhrrxk..",
    ".kyyofkffkfoyyk. ..klllgwkggggqgk .kjjyjojjojjjok. ..kwwwcwkccccbck ....krirrrrrxk..",
    ".kyyofkffkfoyyk. ..kllggggggggqgk .kjyjojjjjojjok. ..kwwccccccccbck ....kikkrrkkxk..",
    "..kjyoffffoyjk.. ..klgggggggghqhk kjyjjojjjjojjjok ..kwcccccccctbtk ....kiwkrrkwxk..",
    "..kyyyoddoyyyk.. ..kgggggghhkhhhk kjjjkkjjjjkkjjok ..kccccccttktttk ....krirrrrrxk..",
    "...kyjyyyyjyk... ...khhhhhhk.khhk kjjjwkjjjjwkjjok ...kttttttk.kttk ....krrrkkrrxk..",
    "...kkkyyyykkk... ...kkkkhhk.kkkk. kjjjjojjjjojjjok ...kkkkhhk.kkkk. ....krrrrrrxk...",
    "..kllkkhhkkllk.. ..kllkkghkkllk.. kjjjjojkkjojjook ..kllkkghkkllk.. .k.krrrrrrxxk...",
    "..kglgkghkglgk.. ..kglgkghkglgk.. .kjjjojjjjojook. ..kglgkghkglgk.. krkrrrrrrxxk....",
    "...kggggghggk... ...kggggghggk... .kojjjojjojoook. ...kggggghggk... kxrrrrxxxxk.....",
    "....kkkghkkk.... ....kkkghkkk.... ..kkooooooookk.. ....kkkghkkk.... .kxxxxxkkk......",
    ".......kk....... .......kk....... ....kkkkkkkk.... .......kk....... ..kkkkk.........",
];

/// Two frames each of slug, beetle and snail.
#[rustfmt::skip]
const PESTS: &[&str] = &[
    "................ ................ ................ ................ ................ ................",
    "................ ................ ................ ................ ................ ................",
    "................ ................ ................ ................ .kk.....kkkk.... ..kk....kkkk....",
    ".kk..kk......... ................ .k.............. .k.............. kwwk..kkffffkk.. .kwwk.kkffffkk..",
    "kwwkkwwk........ ..kk..kk........ kmk....kkkkk.... kmk....kkkkk.... kkwk.kffssfffdk. .kkwkkffssfffdk.",
    "kkwkkkwk........ .kwwkkwwk....... kmk..kkrrrrrkk.. kmk..kkrrrrrkk.. .kmk.kfsddddfdk. .kmk.kfsddddfdk.",
    ".kvkkvk......... .kkwkkkwk....... .kmkkrriirrrrrk. .kmkkrriirrrrrk. .kmkkfsdffffdfdk .kmkkfsdffffdfdk",
    ".kvkkvk......... .kvkkkvk........ .kmkkriirrkkrrk. .kmkkriirrkkrrk. .kmkkfsdfddfdfdk .kmkkfsdfddfdfdk",
    ".kvvvvvk........ .kvvvvvkkkk..... .kuuurrrrrkkrrxk .kuuurrrrrkkrrxk kmmmkffdfdffdfdk kmmmkffdfdffdfdk",
    "kvivvvvvkkk..... kvivvvvkvvvk.... kuwwurrkkrrrrrxk kuwwurrkkrrrrrxk kmwmmffdffddffdk kmwmmffdffddffdk",
    "kvvvvvvvvvvkk... kvvvvvvvvipvk... kukwurrkkrrrkrxk kukwurrkkrrrkrxk kmmmmdffdffffddk kmmmmdffdffffddk",
    "kkkvvvpvvipvvk.. kkkvvvpvvvvvvk.. kuuuuxrrrrrrrxxk kuuuuxrrrrrrrxxk kkkmmkdffdddddk. kkkmmkdffdddddk.",
    "kvvvvvvvvvvvpvk. kkkvvvvvvvvpvvk. kwuuukxxxxxxxxk. kwuuukxxxxxxxxk. kmmmmmkddddddk.. kmmmmmkddddddk..",
    "kpvvvvvvvvvvvvvk kpvvvvvppvvvvvk. .kkkkukkkukkkuk. .kkkkkukkkukkuk. kammmmmmmmmmmmk. kammmmmmmmmmmk..",
    ".kpppppppppppppk .kpppppkkpppppk. ...kuukkuukkuuk. .....kuukkuukuuk .kaaaaaaaaaaaaak .kaaaakkaaaaaak.",
    "..kkkkkkkkkkkkk. ..kkkkk..kkkkk.. ....kk..kk..kk.. ......kk..kk.kk. ..kkkkkkkkkkkkk. ..kkkk..kkkkkk..",
];

/// Cabbage, grass, daisy, pebbles.
#[rustfmt::skip]
const SCENERY: &[&str] = &[
    "................ ................ ................ ................",
    "................ ................ ................ ................",
    "......kkkk...... ................ ................ ................",
    "....kkllllkk.... ..h.h........... ............w... ....ss..........",
    "...kllwwllllk... ...h............ ...........wyw.. ...sssd.........",
    "..klllwlllllgk.. ................ ............w... ....dd..........",
    ".khglllllgllghk. ................ ............h... ................",
    "kggggllllgllgggk ................ ................ ................",
    "kglgghllgllhgggk ................ ................ ............d...",
    "kgglgghgllhgghgk ................ ................ ................",
    "khgglgghhhgghghk ................ ................ ................",
    ".khggggghgggghk. ................ ................ ................",
    "..khhgghhhghhk.. ...........l.l.. ................ .........sd.....",
    "...kkhhhqhhkk... ............l... ..h..h.......... ..d.............",
    ".....kkkkkk..... ................ ...hh........... ................",
    "................ ................ ................ ................",
];

#[rustfmt::skip]
const SUN: &[&str] = &[
    ".......oo.......",
    "...o..oyyo..o...",
    "..oyo.oyyo.oyo..",
    ".oyyyojjjjoyyyo.",
    "..oyjjyyyyjjyo..",
    "...ojywwyyyjo...",
    ".oojywwyyyyyjoo.",
    "oyyjywyyyyyyjyyo",
    "oyyjyyyyyyyyjyyo",
    ".oojyyyyyyyyjoo.",
    "...ojyyyyyyjo...",
    "..oyjjyyyyjjyo..",
    ".oyyyojjjjoyyyo.",
    "..oyo.oyyo.oyo..",
    "...o..oyyo..o...",
    ".......oo.......",
];

/// Plain and icy.
#[rustfmt::skip]
const PIPS: &[&str] = &[
    "..kkk.. ..kkk..",
    ".klllk. .kccck.",
    "klwllgk kcwcctk",
    "kllllgk kcccctk",
    "klllggk kcccttk",
    ".kgggk. .ktttk.",
    "..kkk.. ..kkk..",
];
