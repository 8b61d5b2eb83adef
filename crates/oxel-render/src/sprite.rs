//! The sprite blitter.

use std::sync::Arc;

use fearless_simd::prelude::*;
use glam::{Affine2, BVec2, DMat2, DVec2, IVec2, UVec2, Vec2};

use crate::band::Band;
use crate::blend::{BlendMode, blend_row};
use crate::cover::{Cover, STRIP_WIDTH, Strip, each_row, first_rows};
use crate::occlusion::Pass;
use crate::pixel_rect::{PixelRect, floor, is_upright, snapped};
use crate::resample::{OVERLAP, Resampling};
use crate::sampler::Sampler;
use crate::spans::{BATCH_PIXELS, Scratch, Spans};
use crate::{Bitmap, Paint};

/// The part of an image to draw.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Crop {
    /// Its top-left pixel.
    pub origin: IVec2,
    /// Its width and height. What lies outside the image is clear.
    pub size: IVec2,
    /// Mirrors it in place, left to right.
    pub flip_x: bool,
    /// Mirrors it in place, top to bottom.
    pub flip_y: bool,
}

impl Crop {
    /// Where its top-left corner lands when it is drawn at `size`, if each texel then takes one pixel, unmirrored.
    #[inline]
    pub(crate) fn corner_if_unscaled(self, transform: Affine2, size: Vec2) -> Option<DVec2> {
        let is_reversed = (transform.matrix2.diagonal() * size).cmplt(Vec2::ZERO);
        if !is_upright(transform) || is_reversed != BVec2::new(self.flip_x, self.flip_y) {
            return None;
        }
        let (min, max) = snapped(transform, size);
        (max - min == self.size.as_dvec2()).then_some(min)
    }
}

/// The images and paints of a draw list, which its sprites name by index.
#[derive(Default)]
pub(crate) struct SpriteSources {
    pub bitmaps: Vec<Arc<Bitmap>>,
    pub paints: Vec<Paint>,
}

pub(crate) struct SpriteCommand {
    pub bitmap: u32,
    pub paint: Option<u32>,
    pub is_smooth: bool,
    /// What becomes of its pixels is not known until its layer ends.
    pub is_in_layer: bool,
    mapping: Mapping,
}

/// How a pixel of the frame finds its pixel of the image.
enum Mapping {
    /// By adding this.
    Shifted(IVec2),
    Affine(Resampling),
}

impl SpriteCommand {
    /// A sprite whose pixels are those of the image that lie `shift` further on.
    #[inline]
    pub fn shifted(shift: IVec2) -> Self {
        Self::with(Mapping::Shifted(shift))
    }

    #[inline]
    fn with(mapping: Mapping) -> Self {
        Self { bitmap: 0, paint: None, is_smooth: false, is_in_layer: false, mapping }
    }

    /// Returns the top-left and bottom-right corners of the pixels that the sprite may touch, and the command.
    /// An `image` of no size stands for one that is repeated without end.
    #[inline]
    pub fn new(transform: Affine2, image: Option<UVec2>, crop: Crop, size: Vec2) -> Option<(DVec2, DVec2, Self)> {
        let cropped = PixelRect { min: crop.origin, max: crop.origin.saturating_add(crop.size) };
        let texels = image.map_or(cropped, |size| cropped.within(PixelRect { min: IVec2::ZERO, max: size.as_ivec2() }));
        if texels.is_empty() {
            return None;
        }
        if image.is_some()
            && let Some(corner) = crop.corner_if_unscaled(transform, size)
        {
            let shift = crop.origin.as_dvec2() - corner;
            return Some((
                texels.min.as_dvec2() - shift,
                texels.max.as_dvec2() - shift,
                Self::shifted(shift.as_ivec2()),
            ));
        }
        Self::resampled(transform, texels, crop, size)
    }

    fn resampled(transform: Affine2, texels: PixelRect, crop: Crop, size: Vec2) -> Option<(DVec2, DVec2, Self)> {
        let (mut corner, mut sides) = (transform.translation.as_dvec2(), transform.matrix2.as_dmat2());
        sides.x_axis *= f64::from(size.x);
        sides.y_axis *= f64::from(size.y);
        if is_upright(transform) {
            let (min, max) = snapped(transform, size);
            let is_reversed = DVec2::new(sides.x_axis.x, sides.y_axis.y).cmplt(DVec2::ZERO);
            corner = DVec2::select(is_reversed, max, min);
            sides = DMat2::from_diagonal(DVec2::select(is_reversed, min - max, max - min));
        } else if sides.x_axis.x == 0.0 && sides.y_axis.y == 0.0 {
            // Otherwise a quarter turn at half a pixel would take in the pixels on both of its edges.
            corner += 2.0 * OVERLAP;
        }
        if crop.flip_x {
            corner += sides.x_axis;
            sides.x_axis = -sides.x_axis;
        }
        if crop.flip_y {
            corner += sides.y_axis;
            sides.y_axis = -sides.y_axis;
        }

        let to_texels = DMat2::from_diagonal(crop.size.as_dvec2()) * sides.inverse();
        let start = crop.origin.as_dvec2() + to_texels * (0.5 - corner);
        let (step_x, step_y) = (to_texels.x_axis.as_vec2(), to_texels.y_axis.as_vec2());
        let min = corner + sides.x_axis.min(DVec2::ZERO) + sides.y_axis.min(DVec2::ZERO);
        let max = corner + sides.x_axis.max(DVec2::ZERO) + sides.y_axis.max(DVec2::ZERO);
        (start.is_finite() && step_x.is_finite() && step_y.is_finite()).then(|| {
            (
                min.map(floor),
                -(-max).map(floor),
                Self::with(Mapping::Affine(Resampling { start, step_x, step_y, texels })),
            )
        })
    }

    #[inline]
    pub fn is_resampled(&self) -> bool {
        matches!(self.mapping, Mapping::Affine(_))
    }

    /// Whether it is likely to hide much of the sprites behind it that are costly to draw.
    #[inline]
    pub fn can_occlude(&self, sources: &SpriteSources) -> bool {
        self.is_resampled()
            && !self.is_in_layer
            && sources.bitmaps[self.bitmap as usize].is_occluder
            && self.paint.is_none_or(|index| sources.paints[index as usize].keeps_opacity())
    }

    /// Whether it is drawn texel for pixel, as its image is.
    #[inline]
    pub fn is_plain(&self) -> bool {
        !self.is_resampled() && self.paint.is_none()
    }

    /// Adds the part that lies in an area of a band to that one's cover, if it can be culled.
    #[inline(always)]
    pub fn add_to_cover(&self, cover: &mut Cover, band: &Band<'_>, area: PixelRect, sources: &SpriteSources) {
        if let (Mapping::Shifted(shift), None) = (&self.mapping, self.paint)
            && let Some(image) = sources.bitmaps[self.bitmap as usize].silhouette()
        {
            let rows = (area.min.y - band.top) as u32..(area.max.y - band.top) as u32;
            cover.add(image, area.min + shift, area.min.x as usize..area.max.x as usize, rows, !self.is_in_layer);
        }
    }

    #[inline(always)]
    pub fn draw<S: Simd>(
        &self,
        simd: S,
        band: &mut Band<'_>,
        area: PixelRect,
        sources: &SpriteSources,
        scratch: &mut Scratch,
    ) {
        let (bitmap, paint) =
            (&*sources.bitmaps[self.bitmap as usize], self.paint.map(|index| &sources.paints[index as usize]));
        let (stride, width) = (bitmap.size().x as usize, (area.max.x - area.min.x) as usize);
        let row =
            |shift: IVec2, y: i32| &bitmap.pixels[(y + shift.y) as usize * stride + (area.min.x + shift.x) as usize..];
        let pass = scratch.occlusion.pass;
        match self.mapping {
            Mapping::Shifted(_) if pass == Pass::FindHidden => {}
            Mapping::Shifted(shift) if paint.is_none() => {
                let (start, band_width) = (band.index_of(area.min.x, area.min.y), band.width);
                let (target, source) = (&mut band.pixels[start..], row(shift, area.min.y));
                let is_culled = scratch.cover.is_on() && bitmap.silhouette.is_some();
                let whole = Strip { blended: first_rows((area.max.y - area.min.y) as u32), copied: 0 };
                let strip_width = if is_culled { STRIP_WIDTH } else { width };
                let mut left = 0;
                while left < width {
                    let Strip { blended, copied } = if is_culled { scratch.cover.take_strip() } else { whole };
                    let (target, source, count) = (&mut target[left..], &source[left..], strip_width.min(width - left));
                    for y in each_row(blended) {
                        blend_row(simd, BlendMode::Normal, &mut target[y * band_width..], &source[y * stride..], count);
                    }
                    for y in each_row(copied) {
                        target[y * band_width..][..count].copy_from_slice(&source[y * stride..][..count]);
                    }
                    left += count;
                }
            }
            Mapping::Shifted(shift) => {
                let mut spans = Spans::new(band, scratch, None, paint);
                for y in area.min.y..area.max.y {
                    for (x, pixels) in
                        (area.min.x..).step_by(BATCH_PIXELS).zip(row(shift, y)[..width].chunks(BATCH_PIXELS))
                    {
                        spans.add(simd, x, y, pixels.len())[..pixels.len()].copy_from_slice(pixels);
                    }
                }
                spans.flush(simd);
            }
            Mapping::Affine(ref resampling) => {
                if !scratch.occlusion.skips(band, area) {
                    let tile = paint.and_then(|paint| paint.tile);
                    let mut sampler = Sampler::new(bitmap, tile.unwrap_or(resampling.texels));
                    // Along an axis with only one copy, its far side must not blend into its near one.
                    sampler.wraps = tile.map(|tile| resampling.texels.max.cmpgt(tile.max - tile.min));
                    let is_plain = !self.is_smooth && tile.is_none();
                    let mut spans = Spans::new(band, scratch, is_plain.then_some(&bitmap.pixels), paint);
                    spans.is_wanted = pass != Pass::FindHidden || self.can_occlude(sources);
                    if is_plain {
                        resampling.queue(
                            simd,
                            area,
                            &mut spans,
                            #[inline(always)]
                            |u, v| sampler.indices(u, v),
                        );
                    } else {
                        self.queue_sampled(simd, resampling, &sampler, area, &mut spans);
                    }
                    spans.flush(simd);
                }
                scratch.occlusion.end_sprite((area.max.y - area.min.y) as usize);
            }
        }
    }

    #[inline(never)]
    fn queue_sampled<S: Simd>(
        &self,
        simd: S,
        resampling: &Resampling,
        sampler: &Sampler<'_>,
        area: PixelRect,
        spans: &mut Spans<'_, '_>,
    ) {
        simd.vectorize(
            #[inline(always)]
            || {
                resampling.queue(
                    simd,
                    area,
                    spans,
                    #[inline(always)]
                    |u, v| if self.is_smooth { sampler.bilinear(u, v) } else { sampler.nearest(u, v) },
                );
            },
        );
    }
}
