//! The colours of every demo. `cargo xtask assets` compiles this same file, and draws the pictures with it.

use super::Color;

macro_rules! palette {
    ($($letter:literal $name:ident $rgb:literal)*) => {
        $(
            #[doc = concat!("In pixel art, `", $letter, "`.")]
            pub const $name: Color = Color::hex($rgb);
        )*

        /// Each colour with the letter that stands for it in pixel art.
        pub const LETTERS: &[(char, Color)] = &[$(($letter, $name)),*];
    };
}

// Each family runs from dark to light.
palette! {
    'n' NIGHT  0x171326
    'k' INK    0x2b2440
    'u' DUSK   0x463c63
    'a' SLATE  0x746c94
    'm' MIST   0xb4b0cc
    'w' PAPER  0xfff6e0

    'x' WINE   0x942c4b
    'r' RED    0xe4434b
    'i' PINK   0xff8fa3

    'o' AMBER  0xc9781f
    'j' ORANGE 0xf59a3c
    'y' GOLD   0xffd447

    'q' PINE   0x235549
    'h' MOSS   0x348553
    'g' GREEN  0x5cb85a
    'l' LIME   0xa5e06b

    'b' BLUE   0x3f5bb5
    't' AZURE  0x4f9de0
    'c' SKY    0x8fd3f4

    'p' PLUM   0x6f3f9c
    'v' VIOLET 0xa873d9

    'e' SOIL   0x694232
    'd' WOOD   0x96633f
    'f' TAN    0xc99563
    's' SAND   0xffc9a0
}
