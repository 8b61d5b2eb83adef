//! The shooter's sounds. All that it shows is lines.

use crate::assets::Asset::{self, Sound};
use crate::assets::sound::{noise, square, triangle};

pub const ASSETS: &[(&str, Asset)] = &[
    ("laser", Sound(&[square(1400, 300, 0.09)])),
    ("engine", Sound(&[noise(500, 400, 0.05), noise(380, 450, 0.04), noise(560, 420, 0.06)])),
    ("boom", Sound(&[noise(1400, 100, 0.4)])),
    ("clang", Sound(&[triangle(1900, 1700, 0.07)])),
    ("launch", Sound(&[triangle(160, 640, 0.25)])),
    ("cleared", Sound(&[triangle(440, 440, 0.1), triangle(659, 659, 0.1), triangle(880, 1320, 0.35)])),
];
