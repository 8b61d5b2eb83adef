//! Multiplies what has been drawn by the sum of the lights.
//!
//! It goes tile by tile. A tile's sum stays in the nearest cache, and most tiles lie wholly in or out of each shadow.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use glam::IVec2;
use smallvec::SmallVec;

use crate::band::Band;
use crate::blend::{BlendMode, LANES, Pixels, blend_span};
use crate::light::{PlacedLight, TILE_ROWS, TileSums};
use crate::pixel_rect::PixelRect;

/// Multiplies by the sum of an opaque pixel and the lights of one view.
pub(crate) struct Lighting {
    ambient: u32,
    view: usize,
    /// Called through this, the code of lights and shadows is linked only into games that have lighting.
    draw: fn(&Self, Level, &mut Band<'_>, PixelRect, &Lights),
}

/// Each with its view.
pub(crate) type Lights = [(usize, PlacedLight)];

impl Lighting {
    pub fn new(ambient: u32, view: usize) -> Self {
        Self { ambient, view, draw: Self::draw_tiles }
    }

    /// Lights an area of a band.
    pub fn draw(&self, level: Level, band: &mut Band<'_>, area: PixelRect, lights: &Lights) {
        (self.draw)(self, level, band, area, lights);
    }

    fn draw_tiles(&self, level: Level, band: &mut Band<'_>, area: PixelRect, lights: &Lights) {
        let reaching = lights.iter().filter(|(view, light)| *view == self.view && !light.area.within(area).is_empty());
        let lights: SmallVec<[&PlacedLight; 64]> = reaching.map(|(_, light)| light).collect();
        dispatch!(level, simd => {
            for top in (area.min.y..area.max.y).step_by(TILE_ROWS) {
                for left in (area.min.x..area.max.x).step_by(LANES) {
                    let corner = IVec2::new(left, top);
                    let tile = PixelRect { min: corner, max: corner + IVec2::new(LANES as i32, TILE_ROWS as i32) };
                    let (tile, mut sums) = (tile.within(area), [Pixels::splat(simd, self.ambient); TILE_ROWS]);
                    for light in &lights {
                        light.add_to(simd, tile, &mut sums);
                    }
                    multiply(simd, band, tile, &sums);
                }
            }
        });
    }
}

#[inline(always)]
fn multiply<S: Simd>(simd: S, band: &mut Band<'_>, tile: PixelRect, sums: &TileSums<S>) {
    for (y, &sum) in (tile.min.y..tile.max.y).zip(sums) {
        let start = band.index_of(tile.min.x, y);
        blend_span(
            simd,
            BlendMode::Multiply,
            &mut band.pixels[start..],
            tile.width().min(LANES),
            #[inline(always)]
            |_| sum | 0xff00_0000,
        );
    }
}
