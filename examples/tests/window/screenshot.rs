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

/// A GPU's way through sRGB and back may be off by so much.
const ROUNDING: u8 = 1;

fn is_alike(seen: [u8; 3], wanted: &[u8]) -> bool {
    seen.iter().zip(wanted).all(|(seen, &wanted)| seen.abs_diff(wanted) <= ROUNDING)
}

impl Screenshot {
    /// Where the platformer's player is, as shares of the window's sides. Only there does a red hood meet a face.
    pub fn player(&self) -> Option<[f32; 2]> {
        let [hood, face] = [RED, SAND].map(Color::to_bytes);
        let index = self.pixels.windows(2).position(|pair| is_alike(pair[0], &hood) && is_alike(pair[1], &face))?;
        Some([(index % self.width) as f32 / self.width as f32, (index / self.width) as f32 / self.height as f32])
    }

    /// Whether it shows some `rows` of a frame: centred, as large as fits, with black all around. A pixel of the window
    /// that lies on the edge between those of the frame may be a mix of them.
    pub fn shows(&self, frame: &[u8], rows: Range<usize>) -> bool {
        let scale = (self.width as f32 / SCREEN.x).min(self.height as f32 / SCREEN.y);
        let covered = |at: usize, side: usize, count: usize| {
            let size = count as f32 * scale;
            let at = at.checked_sub((side as f32 - size) as usize / 2).filter(|&at| at as f32 + 0.5 < size)? as f32;
            Some([(at / scale) as usize, (((at + 1.0) / scale).ceil() as usize).min(count) - 1])
        };
        let is_right = |(index, &pixel): (usize, &[u8; 3])| {
            let place =
                covered(index % self.width, self.width, WIDTH).zip(covered(index / self.width, self.height, HEIGHT));
            let Some((xs, ys)) = place else { return pixel == [0; 3] };
            let is_between = |channel: usize| {
                let corners =
                    [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(x, y)| frame[4 * (ys[y] * WIDTH + xs[x]) + channel]);
                corners.iter().any(|corner| corner.saturating_sub(ROUNDING) <= pixel[channel])
                    && corners.iter().any(|corner| corner.saturating_add(ROUNDING) >= pixel[channel])
            };
            !ys.iter().all(|y| rows.contains(y)) || (0..3).all(is_between)
        };
        scale >= 1.0 && self.pixels.iter().enumerate().all(is_right)
    }

    pub fn save(&self, path: &Path) {
        let mut encoder =
            png::Encoder::new(std::fs::File::create(path).unwrap(), self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fastest);
        encoder.write_header().unwrap().write_image_data(self.pixels.as_flattened()).unwrap();
    }
}
