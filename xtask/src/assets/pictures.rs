//! Pixel art, one letter of the palette for each pixel. Spaces only part the frames.

use std::error::Error;

pub const ALL: &[(&str, &[&str])] = &[("player", PLAYER), ("coin", COIN), ("tiles", TILES)];

const PALETTE: &[(char, u32)] = &[
    ('k', 0x2b2440),
    ('w', 0xfff6e0),
    ('r', 0xe4434b),
    ('s', 0xffc9a0),
    ('b', 0x3f5bb5),
    ('y', 0xffd447),
    ('o', 0xc9781f),
    ('l', 0xa5e06b),
    ('g', 0x5cb85a),
    ('h', 0x348553),
    ('f', 0xc99563),
    ('d', 0x96633f),
    ('e', 0x694232),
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

/// A PNG file. A letter that is not in the palette is clear.
pub fn encode(rows: &[&str]) -> Result<Vec<u8>, Box<dyn Error>> {
    let color =
        |letter| PALETTE.iter().find(|(known, _)| *known == letter).map_or(0, |(_, rgb)| rgb << 8 | 0xff).to_be_bytes();
    let pixels: Vec<u8> = rows.concat().chars().filter(|&letter| letter != ' ').flat_map(color).collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, (pixels.len() / 4 / rows.len()) as u32, rows.len() as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(&pixels)?;
    Ok(file)
}
