//! The frame, and drawing a list into it band by band.

use std::io;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use image::ImageEncoder;
use image::codecs::png::PngEncoder;
use rayon::prelude::*;

use crate::DrawList;
use crate::band::Band;
use crate::blend::{Pixels, blend_span};
use crate::draw_list::Command;
use crate::occlusion::{MIN_OVERDRAW, Pass};
use crate::pixel_rect::PixelRect;
use crate::spans::Scratch;

/// Rows in a band. A band stays in cache while all that touches it is drawn, and is one thread's job.
const BAND_ROWS: usize = 64;

/// A list that [costs](Command::cost) less than this is drawn on one thread, as waking others would take longer.
const PARALLEL_PIXELS: usize = 2_000_000;

/// An opaque RGBA8 picture.
pub struct Frame {
    width: u32,
    height: u32,
    pixels: Vec<u32>,
    jobs: Vec<BandJob>,
}

/// What there is to do in one band, and the storage for it.
#[derive(Default)]
struct BandJob {
    /// The indices of the commands that touch the band.
    commands: Vec<u32>,
    /// The area of the sprites that [can occlude](crate::sprite::SpriteCommand::can_occlude) others.
    occluder_pixels: usize,
    scratch: Scratch,
}

impl Frame {
    /// A frame with nothing drawn yet. Neither side may be zero.
    pub fn new(width: u32, height: u32) -> Self {
        let jobs = (0..(height as usize).div_ceil(BAND_ROWS)).map(|_| BandJob::default()).collect();
        Self { width, height, pixels: vec![0; width as usize * height as usize], jobs }
    }

    /// Replaces the picture with that of a list of the same size.
    pub fn draw(&mut self, list: &DrawList) {
        // Use no threads when called on a rayon worker. It would run other jobs while it waits, and one of them could
        // start a second game on this thread.
        self.draw_with(list, Level::new(), rayon::current_thread_index().is_none());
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

    fn draw_with(&mut self, list: &DrawList, level: Level, may_use_threads: bool) {
        let (cost, width) = (self.assign_to_bands(list), self.width as usize);
        let draw = |(index, (pixels, job)): (usize, (&mut [u32], &mut BandJob))| {
            let mut band = Band { pixels, width, top: (index * BAND_ROWS) as i32 };
            dispatch!(level, simd => draw_band(simd, &mut band, list, job));
        };
        if cost > PARALLEL_PIXELS && may_use_threads && rayon::current_num_threads() > 1 {
            self.pixels
                .par_chunks_mut(width * BAND_ROWS)
                .zip(&mut self.jobs)
                .enumerate()
                .with_max_len(1)
                .for_each(draw);
        } else {
            self.pixels.chunks_mut(width * BAND_ROWS).zip(&mut self.jobs).enumerate().for_each(draw);
        }
    }

    /// Gives each band its commands, and adds up what all cost.
    fn assign_to_bands(&mut self, list: &DrawList) -> usize {
        for job in &mut self.jobs {
            job.commands.clear();
            job.occluder_pixels = 0;
        }
        let mut cost = 0;
        for (index, (area, command)) in (0..).zip(&list.commands) {
            let pixels = (area.max - area.min).element_product() as usize;
            let jobs = &mut self.jobs[area.min.y as usize / BAND_ROWS..=(area.max.y as usize - 1) / BAND_ROWS];
            let occluder_pixels = if matches!(command, Command::Sprite(sprite) if sprite.can_occlude(&list.sources)) {
                pixels / jobs.len()
            } else {
                0
            };
            for job in jobs {
                job.commands.push(index);
                job.occluder_pixels += occluder_pixels;
            }
            cost += command.cost(pixels);
        }
        cost
    }
}

#[inline(always)]
fn draw_band<S: Simd>(
    simd: S,
    band: &mut Band<'_>,
    list: &DrawList,
    BandJob { commands, occluder_pixels, scratch }: &mut BandJob,
) {
    band.pixels.fill(list.background);
    let (top, bottom) = (band.top, band.top + (band.pixels.len() / band.width) as i32);
    // Touch all commands first, so that their cache misses overlap.
    for (area, command) in commands.iter().map(|&index| &list.commands[index as usize]) {
        std::hint::black_box((area.min, std::mem::discriminant(command)));
    }
    let has_overdraw = *occluder_pixels > MIN_OVERDRAW * band.pixels.len();
    if has_overdraw {
        scratch.occlusion.reset(band.pixels.len());
    }
    for &pass in if has_overdraw { &[Pass::FindHidden, Pass::DrawVisible][..] } else { &[Pass::DrawAll] } {
        scratch.occlusion.pass = pass;
        for turn in 0..commands.len() {
            let place = if pass == Pass::FindHidden { commands.len() - 1 - turn } else { turn };
            let (area, command) = &list.commands[commands[place] as usize];
            let area =
                PixelRect { min: area.min.with_y(area.min.y.max(top)), max: area.max.with_y(area.max.y.min(bottom)) };
            match command {
                Command::Sprite(sprite) => sprite.draw(simd, band, area, &list.sources, scratch),
                _ if pass == Pass::FindHidden => {}
                Command::Fill(color) => fill(simd, band, area, *color),
                Command::Path(path) => path.draw(band),
            }
        }
    }
}

#[inline(always)]
fn fill<S: Simd>(simd: S, band: &mut Band<'_>, area: PixelRect, color: u32) {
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
