//! Draws a list into some pixels, band by band.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use crate::DrawList;
use crate::band::Band;
use crate::command::Command;
use crate::cover::{MIN_COVER, Rows};
use crate::layer::Backdrops;
use crate::occlusion::{MIN_OVERDRAW, Pass};
use crate::spans::{Scratch, Spans};

/// A browser has none, and so need not download rayon.
const HAS_THREADS: bool = cfg!(not(target_family = "wasm"));

/// Rows in a band. A band stays in cache while all that touches it is drawn, and is one thread's job.
const BAND_ROWS: usize = Rows::BITS as usize;

/// A list that [costs](Command::cost) less than this is drawn on one thread, as waking others would take longer.
pub(crate) const PARALLEL_PIXELS: usize = 2_000_000;

/// The work of each band, whose storage lasts from one list to the next.
#[derive(Default)]
pub(crate) struct Bands {
    pub jobs: Vec<BandJob>,
}

/// What there is to do in one band, and the storage for it.
#[derive(Default)]
pub(crate) struct BandJob {
    /// The indices of the commands that touch the band.
    commands: Vec<u32>,
    /// The area of the sprites that [can occlude](crate::sprite::SpriteCommand::can_occlude) others.
    occluder_pixels: usize,
    /// The area of the [plain](crate::sprite::SpriteCommand::is_plain) ones.
    plain_pixels: usize,
    pub scratch: Scratch,
    backdrops: Backdrops,
}

impl Bands {
    /// Draws a list into as many pixels as it has.
    pub fn draw(&mut self, pixels: &mut [u32], list: &DrawList) {
        // Use no threads when called on a rayon worker. It would run other jobs while it waits, and one of them could
        // start a second game on this thread.
        self.draw_with(pixels, list, Level::new(), HAS_THREADS && rayon::current_thread_index().is_none());
    }

    pub fn draw_with(&mut self, pixels: &mut [u32], list: &DrawList, level: Level, may_use_threads: bool) {
        let width = list.size().x as usize;
        self.jobs.resize_with(pixels.len().div_ceil(width * BAND_ROWS), BandJob::default);
        let cost = self.assign_to_bands(list);
        let draw = |(index, (pixels, job)): (usize, (&mut [u32], &mut BandJob))| {
            let mut band = Band { rows: (pixels.len() / width) as i32, pixels, width, top: (index * BAND_ROWS) as i32 };
            dispatch!(level, simd => draw_band(simd, &mut band, list, job));
        };
        if HAS_THREADS && cost > PARALLEL_PIXELS && may_use_threads && rayon::current_num_threads() > 1 {
            pixels.par_chunks_mut(width * BAND_ROWS).zip(&mut self.jobs).enumerate().with_max_len(1).for_each(draw);
        } else {
            pixels.chunks_mut(width * BAND_ROWS).zip(&mut self.jobs).enumerate().for_each(draw);
        }
    }

    /// Gives each band its commands, and adds up what all cost.
    fn assign_to_bands(&mut self, list: &DrawList) -> usize {
        for job in &mut self.jobs {
            job.commands.clear();
            job.occluder_pixels = 0;
            job.plain_pixels = 0;
        }
        let mut cost = 0;
        for (index, (area, command)) in (0..).zip(&list.commands) {
            let pixels = (area.max - area.min).element_product() as usize;
            let jobs = &mut self.jobs[area.min.y as usize / BAND_ROWS..=(area.max.y as usize - 1) / BAND_ROWS];
            let (can_occlude, is_plain) = match command {
                Command::Sprite(sprite) => (sprite.can_occlude(&list.sources), sprite.is_plain()),
                _ => (false, false),
            };
            let share = (pixels as u32 / jobs.len() as u32) as usize;
            for job in jobs {
                job.commands.push(index);
                job.occluder_pixels += share * usize::from(can_occlude);
                job.plain_pixels += share * usize::from(is_plain);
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
    BandJob { commands, occluder_pixels, plain_pixels, scratch, backdrops }: &mut BandJob,
) {
    // Touch all commands first, so that their cache misses overlap.
    for (area, command) in commands.iter().map(|&index| &list.commands[index as usize]) {
        std::hint::black_box((area.min, std::mem::discriminant(command)));
    }
    scratch.cover.reset(if *plain_pixels > MIN_COVER * band.pixels.len() { band.width } else { 0 });
    if scratch.cover.is_on() {
        for (area, command) in commands.iter().rev().map(|&index| &list.commands[index as usize]) {
            if let Command::Sprite(sprite) = command {
                sprite.add_to_cover(&mut scratch.cover, band, band.part_of(*area), &list.sources);
            }
        }
    }
    if let Some(background) = list.background.filter(|_| !scratch.cover.hides_all(band.rows as u32)) {
        band.pixels.fill(background);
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
            let area = band.part_of(*area);
            match command {
                Command::Sprite(sprite) => sprite.draw(simd, band, area, &list.sources, scratch),
                _ if pass == Pass::FindHidden => {}
                Command::Fill(brush) => brush.fill(simd, band, area, &list.gradients, scratch),
                Command::Box(shape, brush) => {
                    let axes = shape.to_own_axes();
                    brush.paint(
                        simd,
                        &mut Spans::new(band, scratch, None, None),
                        area,
                        &list.gradients,
                        #[inline(always)]
                        |x, y| shape.coverage(simd, &axes, x, y),
                    );
                }
                Command::Path(path) => path.draw(simd, band, area, &list.gradients, scratch),
                Command::BeginLayer { is_isolated } => backdrops.begin(band, area, *is_isolated),
                Command::EndLayer(end) => backdrops.end(simd, band, area, end, scratch),
                Command::Lighting(lighting) => lighting.draw(simd.level(), band, area, &list.lights),
            }
        }
    }
}

#[cfg(test)]
mod tests;
