//! How much of a light falls on each pixel.

use std::sync::OnceLock;

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use glam::{Affine2, Vec2, Vec3};

use crate::Color;
use crate::blend::{LANES, Pixels, lane_numbers, sum};
use crate::pixel_rect::PixelRect;
use crate::shadow_map::{Exposure, ShadowMap};
use crate::spans::{centers, clamped};

/// A tile is so high, and one vector wide.
pub(crate) const TILE_ROWS: usize = 16;

/// The light that falls on each row of a tile. Alpha means nothing.
pub(crate) type TileSums<S> = [Pixels<S>; TILE_ROWS];

/// A light that is shrunk by more than this shows nothing, and the squares of its distances would overflow.
const MAX_SHRINKING: f32 = 1e12;

/// A cone is at full strength within this share of its angle, and fades out from there.
const CONE_CORE: f32 = 0.75;

/// A light at the origin, which fades to nothing at its radius.
#[derive(Clone, Copy, Debug)]
pub struct LightSource {
    /// Before the transform.
    pub radius: f32,
    /// Its alpha multiplies it.
    pub color: Color,
    /// Multiplies its strength, which goes no higher than the colour.
    pub intensity: f32,
    /// The whole angle that it shines over, in degrees, with +x in the middle.
    pub cone: f32,
    /// If it has shadows, the caller's own name for it.
    pub shadow_key: Option<u64>,
}

/// A light in the frame.
pub struct PlacedLight {
    source: LightSource,
    pub(crate) area: PixelRect,
    /// To the space in which its radius is 1.
    to_unit: Affine2,
    /// From the middle of a tile to its furthest corner, in that space.
    tile_radius: f32,
    /// The cosines of the angles at which a cone has faded out, and begins to fade.
    cone: Option<[f32; 2]>,
    /// Convex outlines, in that space.
    casters: Vec<Vec<Vec2>>,
    /// The first band that needs it makes it, so that threads share that work too.
    shadows: OnceLock<ShadowMap>,
}

impl PlacedLight {
    pub(crate) fn new(transform: Affine2, source: LightSource, scissor: PixelRect) -> Option<Self> {
        let from_unit = transform * Affine2::from_scale(Vec2::splat(source.radius));
        let area = PixelRect::around(from_unit * Affine2::from_translation(Vec2::NEG_ONE), Vec2::splat(2.0));
        let cosine = |share: f32| Vec2::from_angle((0.5 * share * source.cone).to_radians()).x;
        let cone = (source.cone < 360.0).then(|| [cosine(1.0), cosine(CONE_CORE)]);
        let (area, to_unit) = (area.within(scissor), from_unit.inverse());
        let (across, down) = (to_unit.x_axis * (0.5 * LANES as f32), to_unit.y_axis * (0.5 * TILE_ROWS as f32));
        let tile_radius = (across + down).length().max((across - down).length());
        let has_size = to_unit.to_cols_array().iter().all(|number| number.abs() <= MAX_SHRINKING);
        let light = Self { source, area, to_unit, tile_radius, cone, casters: Vec::new(), shadows: OnceLock::new() };
        (has_size && !area.is_empty() && source.cone > 0.0).then_some(light)
    }

    /// What it was made from.
    pub fn source(&self) -> &LightSource {
        &self.source
    }

    /// Has some convex outlines, given before its transform, cast shadows.
    pub fn set_casters(&mut self, mut casters: Vec<Vec<Vec2>>) {
        casters.iter_mut().flatten().for_each(|point| *point /= self.source.radius);
        self.casters = casters;
    }

    /// Adds it to the sums of a tile.
    #[inline(always)]
    pub(crate) fn add_to<S: Simd>(&self, simd: S, tile: PixelRect, sums: &mut TileSums<S>) {
        let part = self.area.within(tile);
        if part.is_empty() {
            return;
        }
        let shadows = match self.exposure(tile) {
            Exposure::None => return,
            Exposure::Part => self.shadows.get(),
            Exposure::Full => None,
        };
        let LightSource { color, intensity, .. } = self.source;
        let color = Vec3::new(color.r, color.g, color.b).max(Vec3::ZERO) * (255.0 * color.a.max(0.0));
        let columns = lane_numbers(simd) + tile.min.x as u32;
        let is_inside = columns.simd_ge(part.min.x as u32) & columns.simd_lt(part.max.x as u32);
        let intensity = is_inside.select(f32x16::splat(simd, intensity.min(1e4)), f32x16::splat(simd, 0.0));
        for (y, total) in (part.min.y..part.max.y).zip(&mut sums[(part.min.y - tile.min.y) as usize..]) {
            let [u, v] = centers(simd, &self.to_unit, tile.min.x, y);
            let squared = u * u + v * v;
            let falloff = (-squared + 1.0).max(0.0);
            let mut share = falloff * falloff;
            if let Some([outer, inner]) = self.cone {
                share *= clamped((u / (squared.sqrt() + 1e-12) - outer) / (inner - outer).max(1e-6), 1.0);
            }
            // Before the colour comes in, so that a strong light keeps its hue.
            share = (share * intensity).min(1.0);
            if let Some(shadows) = shadows {
                share *= shadows.light_at(simd, u, v, squared.sqrt());
            }
            let [red, green, blue] = [rounded(share * color.x), rounded(share * color.y), rounded(share * color.z)];
            *total = sum(*total, red | (green << 8) | (blue << 16));
        }
    }

    /// How much of a tile the light gets to, as far as can be told without going pixel by pixel.
    #[inline(always)]
    fn exposure(&self, tile: PixelRect) -> Exposure {
        let middle =
            self.to_unit.transform_point2(tile.min.as_vec2() + 0.5 * Vec2::new(LANES as f32, TILE_ROWS as f32));
        if middle.length_squared() >= (1.0 + self.tile_radius).powi(2) {
            return Exposure::None;
        }
        if self.casters.is_empty() {
            return Exposure::Full;
        }
        let radius_in_pixels = || self.to_unit.matrix2.determinant().abs().sqrt().recip().clamp(1e-3, 1e9);
        let shadows = self.shadows.get_or_init(|| ShadowMap::new(radius_in_pixels(), &self.casters));
        shadows.exposure(middle, self.tile_radius)
    }
}

/// Each number, up to 255, in the low byte of a lane. The two bytes above that are zero.
#[inline(always)]
fn rounded<S: Simd>(numbers: f32x16<S>) -> Pixels<S> {
    // A sum this large has no room for a fraction.
    (numbers.min(255.0) + (1 << 23) as f32).bitcast()
}
