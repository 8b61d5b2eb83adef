//! The sprite blitter.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};
use glam::{Affine2, DMat2, DVec2, IVec2, UVec2, Vec2};

use crate::blend::{LANES, Pixels, blend, lane_numbers};
use crate::draw_list::{Area, floor, is_upright, snapped};
use crate::frame::Band;
use crate::{Bitmap, Paint};

/// How many pixels an image reaches past its edges, so that rounding errors leave no holes between turned tiles.
const OVERLAP: f64 = 1.0 / 512.0;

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

pub(crate) struct SpriteCommand {
    pub bitmap: u32,
    pub paint: Option<u32>,
    mapping: Mapping,
}

/// How a pixel of the frame finds its pixel of the image.
enum Mapping {
    /// By adding this.
    Shifted(IVec2),
    /// `start + step_x · x + step_y · y` for its centre, if that falls in `texels`.
    Affine { start: DVec2, step_x: Vec2, step_y: Vec2, texels: Area },
}

impl SpriteCommand {
    /// The command, after the corners of the whole pixels that it may touch.
    #[inline]
    pub fn new(transform: Affine2, image: UVec2, crop: Crop, size: Vec2) -> Option<(DVec2, DVec2, Self)> {
        let end = crop.origin.saturating_add(crop.size);
        let texels = Area { min: crop.origin.max(IVec2::ZERO), max: end.min(image.as_ivec2()) };
        if !texels.min.cmplt(texels.max).all() {
            return None;
        }
        let command = |mapping| Self { bitmap: 0, paint: None, mapping };
        let (mut corner, mut sides) = (transform.translation.as_dvec2(), transform.matrix2.as_dmat2());
        (sides.x_axis, sides.y_axis) = (sides.x_axis * f64::from(size.x), sides.y_axis * f64::from(size.y));
        if is_upright(transform) {
            let (min, max) = snapped(transform, size);
            let is_reversed = DVec2::new(sides.x_axis.x, sides.y_axis.y).cmplt(DVec2::ZERO);
            if max - min == crop.size.as_dvec2() && is_reversed == glam::BVec2::new(crop.flip_x, crop.flip_y) {
                let shift = crop.origin.as_dvec2() - min;
                let mapping = Mapping::Shifted(shift.as_ivec2());
                return Some((texels.min.as_dvec2() - shift, texels.max.as_dvec2() - shift, command(mapping)));
            }
            corner = DVec2::select(is_reversed, max, min);
            sides = DMat2::from_diagonal(DVec2::select(is_reversed, min - max, max - min));
        } else if sides.x_axis.x == 0.0 && sides.y_axis.y == 0.0 {
            // Otherwise a quarter turn at half a pixel would take in the pixels on both of its edges.
            corner += 2.0 * OVERLAP;
        }
        if crop.flip_x {
            (corner, sides.x_axis) = (corner + sides.x_axis, -sides.x_axis);
        }
        if crop.flip_y {
            (corner, sides.y_axis) = (corner + sides.y_axis, -sides.y_axis);
        }

        let to_texels = DMat2::from_diagonal(crop.size.as_dvec2()) * sides.inverse();
        let start = crop.origin.as_dvec2() + to_texels * (0.5 - corner);
        let (step_x, step_y) = (to_texels.x_axis.as_vec2(), to_texels.y_axis.as_vec2());
        let min = corner + sides.x_axis.min(DVec2::ZERO) + sides.y_axis.min(DVec2::ZERO);
        let max = corner + sides.x_axis.max(DVec2::ZERO) + sides.y_axis.max(DVec2::ZERO);
        (start.is_finite() && step_x.is_finite() && step_y.is_finite())
            .then(|| (min.map(floor), -(-max).map(floor), command(Mapping::Affine { start, step_x, step_y, texels })))
    }

    #[inline(always)]
    pub fn draw<S: Simd>(&self, simd: S, band: &mut Band<'_>, area: Area, bitmap: &Bitmap, paint: Option<&Paint>) {
        let stride = bitmap.size().x as usize;
        match self.mapping {
            Mapping::Shifted(shift) => {
                let count = (area.max.x - area.min.x) as usize;
                for y in area.min.y..area.max.y {
                    let source = &bitmap.pixels[(y + shift.y) as usize * stride + (area.min.x + shift.x) as usize..];
                    let target = band.starting_at(area.min.x, y);
                    for done in (0..count).step_by(LANES) {
                        let pixels = Pixels::from_slice(simd, &source[done..done + LANES]);
                        put(simd, &mut target[done..], pixels, count - done, paint);
                    }
                }
            }
            Mapping::Affine { start, step_x, step_y, texels } => {
                let lanes: f32x16<S> = lane_numbers(simd).to_float();
                let (lowest, highest) = (texels.min.as_vec2(), (texels.max - 1).as_vec2());
                let per_texel = step_x.as_dvec2().recip();
                let overlap = step_x.abs().max(step_y.abs()).as_dvec2() * OVERLAP;
                let reach = (texels.min.as_dvec2() - overlap, texels.max.as_dvec2() + overlap);
                for y in area.min.y..area.max.y {
                    let row = start + step_y.as_dvec2() * f64::from(y);
                    let (left, right) = covered_span(row, per_texel, reach, area);
                    if left >= right {
                        continue;
                    }
                    let (first, count) =
                        ((row + step_x.as_dvec2() * f64::from(left)).as_vec2(), (right - left) as usize);
                    let target = band.starting_at(left, y);
                    for done in (0..count).step_by(LANES) {
                        let x = lanes + done as f32;
                        let u: i32x16<S> = (x * step_x.x + first.x).max(lowest.x).min(highest.x).to_int();
                        let v: i32x16<S> = (x * step_x.y + first.y).max(lowest.y).min(highest.y).to_int();
                        let pixels = fetch(simd, &bitmap.pixels, v * stride as i32 + u);
                        put(simd, &mut target[done..], pixels, count - done, paint);
                    }
                }
            }
        }
    }
}

/// The columns of `area` whose centres fall between two corners in the image, on a row whose column 0 falls on `row`.
#[inline(always)]
fn covered_span(row: DVec2, columns_per_texel: DVec2, (min, max): (DVec2, DVec2), area: Area) -> (i32, i32) {
    let (mut left, mut right) = (f64::from(area.min.x), f64::from(area.max.x));
    for axis in 0..2 {
        let (to_min, to_max) = (min[axis] - row[axis], max[axis] - row[axis]);
        if columns_per_texel[axis].is_finite() {
            let (a, b) = (to_min * columns_per_texel[axis], to_max * columns_per_texel[axis]);
            (left, right) = (left.max(a.min(b)), right.min(a.max(b)));
        } else if to_min > 0.0 || to_max <= 0.0 {
            return (0, 0);
        }
    }
    (left.ceil() as i32, right.ceil() as i32)
}

#[inline(always)]
fn fetch<S: Simd>(simd: S, pixels: &[u32], indices: i32x16<S>) -> Pixels<S> {
    let mut places = [0; LANES];
    indices.store_slice(&mut places);
    // `array::map` would not be inlined here.
    let mut fetched = [0; LANES];
    for (pixel, place) in fetched.iter_mut().zip(places) {
        *pixel = pixels[place as usize];
    }
    Pixels::from_slice(simd, &fetched)
}

#[inline(always)]
fn put<S: Simd>(simd: S, target: &mut [u32], pixels: Pixels<S>, count: usize, paint: Option<&Paint>) {
    let pixels = match paint {
        Some(paint) => paint.apply(simd, pixels),
        None => pixels,
    };
    blend(simd, target, pixels, count);
}
