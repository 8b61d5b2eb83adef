//! The icon of a new game: its orange hero, with a coin.

pub const ROWS: &[&str] = &[
    ".uuuuuuuuuuuuuu.",
    "uuuuuuuuuuuyyuuu",
    "uuuuuuuuuuywyyuu",
    "uuuuuuuuuuyyyouu",
    "uuuuuuuuuuuyouuu",
    "uuujjjjjjuuuuuuu",
    "uuujjjjjjuuuuuuu",
    "uuujjnjnjuuuuuuu",
    "uuujjnjnjuuuuuuu",
    "uuujjjjjjuuuuuuu",
    "uuujjjjjjuuuuuuu",
    "uuuoouuoouuuuuuu",
    "llllllllllllllll",
    "gggggggggggggggg",
    "gggggggggggggggg",
    ".hhhhhhhhhhhhhh.",
];
