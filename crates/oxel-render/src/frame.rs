//! The frame, and drawing a list into it band by band.

use std::io;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use image::ImageEncoder;
use image::codecs::png::PngEncoder;
use rayon::prelude::*;

use crate::DrawList;
use crate::blend::{Pixels, blend_span};
use crate::draw_list::{Area, Command};
use crate::spans::Scratch;

/// Rows in a band. A band stays in cache while all that touches it is drawn, and is one thread's job.
const BAND_ROWS: usize = 64;

/// A list that covers fewer pixels is drawn faster than other threads wake.
const PARALLEL_PIXELS: usize = 2_000_000;

/// An opaque RGBA8 picture.
pub struct Frame {
    width: u32,
    height: u32,
    pixels: Vec<u32>,
    /// For each band, the commands that touch it.
    bins: Vec<Vec<u32>>,
}

/// Some whole rows of a frame.
pub(crate) struct Band<'a> {
    pub pixels: &'a mut [u32],
    pub width: usize,
    pub top: i32,
}

impl Band<'_> {
    /// Where a pixel of the frame is in `pixels`.
    #[inline(always)]
    pub fn index_of(&self, x: i32, y: i32) -> usize {
        (y - self.top) as usize * self.width + x as usize
    }
}

impl Frame {
    /// A frame with nothing drawn yet. Neither side may be zero.
    pub fn new(width: u32, height: u32) -> Self {
        let bins = vec![Vec::new(); (height as usize).div_ceil(BAND_ROWS)];
        Self { width, height, pixels: vec![0; width as usize * height as usize], bins }
    }

    /// Replaces the picture with that of a list of the same size.
    pub fn draw(&mut self, list: &DrawList) {
        self.draw_with(list, Level::new());
    }

    /// Red, green, blue and alpha of each pixel, row by row from the top left.
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.pixels)
    }

    /// One pixel, or `None` outside the frame.
    pub fn pixel(&self, x: u32, y: u32) -> Option<[u8; 4]> {
        (x < self.width && y < self.height).then(|| self.pixels[(y * self.width + x) as usize].to_le_bytes())
    }

    /// Encodes the picture as a PNG.
    pub fn write_png(&self, output: impl io::Write) -> io::Result<()> {
        let encoder = PngEncoder::new(output);
        encoder
            .write_image(self.bytes(), self.width, self.height, image::ExtendedColorType::Rgba8)
            .map_err(io::Error::other)
    }

    fn draw_with(&mut self, list: &DrawList, level: Level) {
        self.bins.iter_mut().for_each(Vec::clear);
        let mut covered = 0;
        for (index, (area, _)) in (0..).zip(&list.commands) {
            covered += (area.max - area.min).element_product() as usize;
            let bands = area.min.y as usize / BAND_ROWS..=(area.max.y as usize - 1) / BAND_ROWS;
            self.bins[bands].iter_mut().for_each(|bin| bin.push(index));
        }
        let (width, bins) = (self.width as usize, &self.bins);
        let draw = |(index, pixels): (usize, &mut [u32])| {
            let mut band = Band { pixels, width, top: (index * BAND_ROWS) as i32 };
            dispatch!(level, simd => draw_band(simd, &mut band, list, &bins[index]));
        };
        if covered > PARALLEL_PIXELS && rayon::current_num_threads() > 1 {
            self.pixels.par_chunks_mut(width * BAND_ROWS).enumerate().with_max_len(1).for_each(draw);
        } else {
            self.pixels.chunks_mut(width * BAND_ROWS).enumerate().for_each(draw);
        }
    }
}

#[inline(always)]
fn draw_band<S: Simd>(simd: S, band: &mut Band<'_>, list: &DrawList, commands: &[u32]) {
    band.pixels.fill(list.background);
    let (top, bottom) = (band.top, band.top + (band.pixels.len() / band.width) as i32);
    let mut scratch = Scratch::default();
    for (turn, &index) in commands.iter().enumerate() {
        // Reading a later command now has it in cache when its turn comes.
        std::hint::black_box(
            commands
                .get(turn + 2)
                .map(|&later| &list.commands[later as usize])
                .map(|(area, command)| (area.min, std::mem::discriminant(command))),
        );
        let (area, command) = &list.commands[index as usize];
        let area = Area { min: area.min.with_y(area.min.y.max(top)), max: area.max.with_y(area.max.y.min(bottom)) };
        match command {
            Command::Fill(color) => fill(simd, band, area, *color),
            Command::Sprite(sprite) => sprite.draw(simd, band, area, list, &mut scratch),
            Command::Path(path) => path.draw(band),
        }
    }
}

#[inline(always)]
fn fill<S: Simd>(simd: S, band: &mut Band<'_>, area: Area, color: u32) {
    let count = (area.max.x - area.min.x) as usize;
    for y in area.min.y..area.max.y {
        let start = band.index_of(area.min.x, y);
        let target = &mut band.pixels[start..];
        if color >> 24 == 0xff {
            target[..count].fill(color);
        } else {
            blend_span(
                simd,
                target,
                count,
                #[inline(always)]
                |_| Pixels::splat(simd, color),
            );
        }
    }
}

#[cfg(test)]
mod tests;
