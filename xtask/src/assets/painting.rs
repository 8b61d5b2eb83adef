//! Pixel art that is worked out, for what is too large or too regular to type.

use std::error::Error;
use std::f32::consts::TAU;

use super::picture;

/// Gives the letter of the pixel at an x and a y.
pub type Brush = fn(i32, i32) -> char;

/// A PNG file.
pub fn encode(width: i32, height: i32, brush: Brush) -> Result<Vec<u8>, Box<dyn Error>> {
    let rows: Vec<String> = (0..height).map(|y| (0..width).map(|x| brush(x, y)).collect()).collect();
    picture::encode(&rows.iter().map(String::as_str).collect::<Vec<_>>())
}

/// From -1 to 1 and back, in each `period` of pixels.
pub fn wave(x: i32, period: i32) -> f32 {
    (x.rem_euclid(period) as f32 / period as f32 * TAU).sin()
}

/// A number from 0 to 99 that looks random, and is always the same for a pixel.
pub fn grain(x: i32, y: i32) -> u32 {
    let mixed = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca6b);
    ((mixed ^ (mixed >> 15)).wrapping_mul(0xc2b2_ae35) >> 16) % 100
}

/// Whether a pixel lies in a disc, given as its centre and radius.
pub fn in_disc(x: i32, y: i32, [centre_x, centre_y, radius]: [i32; 3]) -> bool {
    (x - centre_x).pow(2) + (y - centre_y).pow(2) < radius * radius + radius / 2
}
