//! The playground's sounds.

use crate::assets::Asset::{self, Sound};
use crate::assets::sound::{noise, triangle};

pub const ASSETS: &[(&str, Asset)] = &[
    ("knock", Sound(&[triangle(320, 140, 0.06)])),
    ("pour", Sound(&[noise(7000, 3000, 0.25)])),
    ("blast", Sound(&[noise(1800, 80, 0.5)])),
];
