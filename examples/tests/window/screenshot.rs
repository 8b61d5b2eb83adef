//! What a window shows.

use std::ops::Range;
use std::path::Path;

use oxel::Color;
use oxel_demos::kit::{FIELD, SCREEN};
use oxel_demos::palette::{RED, SAND};

const WIDTH: usize = SCREEN.x as usize;
const HEIGHT: usize = SCREEN.y as usize;

/// Rows of the game's picture.
pub const WHOLE_SCREEN: Range<usize> = 0..HEIGHT;
pub const CONTROLS_BAR: Range<usize> = FIELD.y as usize..HEIGHT;

pub struct Screenshot {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<[u8; 3]>,
}

/// A GPU's way through sRGB and back may be off by one.
fn is_alike(seen: [u8; 3], wanted: &[u8]) -> bool {
    seen.iter().zip(wanted).all(|(seen, &wanted)| seen.abs_diff(wanted) <= 1)
}

impl Screenshot {
    /// Where the platformer's player is, as shares of the window's sides. Only there does a red hood meet a face.
    pub fn player(&self) -> Option<[f32; 2]> {
        let [hood, face] = [RED, SAND].map(Color::to_bytes);
        let index = self.pixels.windows(2).position(|pair| is_alike(pair[0], &hood) && is_alike(pair[1], &face))?;
        Some([(index % self.width) as f32 / self.width as f32, (index / self.width) as f32 / self.height as f32])
    }

    /// Whether it shows some `rows` of a frame: centred, in the largest whole pixels that fit, with black all around.
    pub fn shows(&self, frame: &[u8], rows: Range<usize>) -> bool {
        let scale = (self.width / WIDTH).min(self.height / HEIGHT);
        let in_frame = |at: usize, side: usize, count: usize| {
            at.checked_sub((side - count * scale) / 2).map(|at| at / scale).filter(|&at| at < count)
        };
        let is_right = |(index, &pixel): (usize, &[u8; 3])| match (
            in_frame(index % self.width, self.width, WIDTH),
            in_frame(index / self.width, self.height, HEIGHT),
        ) {
            (Some(x), Some(y)) => !rows.contains(&y) || is_alike(pixel, &frame[4 * (y * WIDTH + x)..]),
            _ => pixel == [0; 3],
        };
        scale > 0 && self.pixels.iter().enumerate().all(is_right)
    }

    pub fn save(&self, path: &Path) {
        let mut encoder =
            png::Encoder::new(std::fs::File::create(path).unwrap(), self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fastest);
        encoder.write_header().unwrap().write_image_data(self.pixels.as_flattened()).unwrap();
    }
}
