//! The adventure's pictures, sounds and music.

mod large;
mod music;
mod sprites;
mod tiles;

use crate::assets::Asset::{self, Music, Painting, Picture, Sound};
use crate::assets::sound::{noise, square, triangle};

pub const ASSETS: &[(&str, Asset)] = &[
    ("wren", Picture(sprites::HERO)),
    ("pip", Painting(3 * 16, 3 * 16, second_hero)),
    ("folk", Picture(sprites::FOLK)),
    ("foes", Picture(sprites::FOES)),
    ("items", Picture(sprites::ITEMS)),
    ("things", Picture(sprites::THINGS)),
    ("tiles", Painting(16 * 16, 5 * 16, tiles::tiles)),
    ("tree", Painting(32, 40, large::tree)),
    ("house", Painting(48, 48, large::house)),
    ("beacon", Painting(32, 48, large::beacon)),
    ("pillar", Painting(16, 32, large::pillar)),
    ("arch", Painting(64, 40, large::arch)),
    ("gate", Painting(32, 24, large::gate)),
    ("moth-king", Painting(2 * 64, 40, large::moth_king)),
    ("slash", Painting(3 * 48, 48, large::slash)),
    ("valley", Music(music::VALLEY)),
    ("crypt", Music(music::CRYPT)),
    ("battle", Music(music::BATTLE)),
    ("swing", Sound(&[noise(7000, 2500, 0.1)])),
    ("hit", Sound(&[noise(2600, 900, 0.03), square(330, 110, 0.09)])),
    ("hurt", Sound(&[square(392, 131, 0.2)])),
    ("smash", Sound(&[noise(3000, 500, 0.16)])),
    ("dash", Sound(&[noise(1500, 6000, 0.14)])),
    ("spit", Sound(&[triangle(620, 240, 0.1)])),
    ("ignite", Sound(&[noise(500, 2600, 0.1), noise(2600, 700, 0.25)])),
    ("gate", Sound(&[noise(300, 180, 0.4), square(98, 82, 0.1)])),
    ("roar", Sound(&[square(150, 210, 0.18), square(210, 70, 0.55)])),
    ("pickup", Sound(&[triangle(988, 988, 0.04), triangle(1319, 1319, 0.12)])),
    ("blip", Sound(&[triangle(520, 500, 0.025)])),
    ("fanfare", Sound(&[square(587, 587, 0.1), square(740, 740, 0.1), square(880, 880, 0.1), square(1175, 1175, 0.4)])),
];

/// The first, in red and green.
fn second_hero(x: i32, y: i32) -> char {
    match sprites::HERO[y as usize].chars().filter(|&letter| letter != ' ').nth(x as usize).unwrap_or('.') {
        't' => 'r',
        'b' => 'x',
        'j' => 'l',
        'o' => 'g',
        other => other,
    }
}
