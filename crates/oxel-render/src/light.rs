//! Lights, which are summed and then multiply what has been drawn.

use fearless_simd::prelude::*;
use glam::{Affine2, Vec2, Vec3};

use crate::Color;
use crate::band::Band;
use crate::blend::{BlendMode, amounts};
use crate::pixel_rect::PixelRect;
use crate::shadow_map::ShadowMap;
use crate::spans::{Scratch, Spans, centers, clamped};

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
    /// The cosines of the angles at which a cone has faded out, and begins to fade.
    cone: Option<[f32; 2]>,
    shadows: Option<ShadowMap>,
}

impl PlacedLight {
    pub(crate) fn new(transform: Affine2, source: LightSource, scissor: PixelRect) -> Option<Self> {
        let from_unit = transform * Affine2::from_scale(Vec2::splat(source.radius));
        let area = PixelRect::around(from_unit * Affine2::from_translation(Vec2::NEG_ONE), Vec2::splat(2.0));
        let cosine = |share: f32| Vec2::from_angle((0.5 * share * source.cone).to_radians()).x;
        let cone = (source.cone < 360.0).then(|| [cosine(1.0), cosine(CONE_CORE)]);
        let light = Self { source, area: area.within(scissor), to_unit: from_unit.inverse(), cone, shadows: None };
        (light.to_unit.is_finite() && !light.area.is_empty() && source.cone > 0.0).then_some(light)
    }

    /// What it was made from.
    pub fn source(&self) -> &LightSource {
        &self.source
    }

    /// Has some convex outlines, given before its transform, cast shadows.
    pub fn set_casters(&mut self, casters: impl IntoIterator<Item = Vec<Vec2>>) {
        let to_unit = |outline: Vec<Vec2>| outline.into_iter().map(|point| point / self.source.radius).collect();
        let pixels = self.to_unit.matrix2.determinant().abs().sqrt().recip().clamp(1e-3, 1e9);
        self.shadows = Some(ShadowMap::new(pixels, casters.into_iter().map(to_unit)));
    }

    /// Adds it to a band.
    #[inline(never)]
    pub(crate) fn draw<S: Simd>(&self, simd: S, band: &mut Band<'_>, area: PixelRect, scratch: &mut Scratch) {
        let LightSource { color, intensity, .. } = self.source;
        let color = Vec3::new(color.r, color.g, color.b).max(Vec3::ZERO) * color.a.max(0.0);
        let mut spans = Spans::new(band, scratch, None, None);
        spans.blend = BlendMode::Add;
        simd.vectorize(
            #[inline(always)]
            || {
                spans.draw_area(
                    simd,
                    area,
                    #[inline(always)]
                    |x, y| {
                        let [u, v] = centers(simd, &self.to_unit, x, y);
                        let (u, v) = (u.max(-2.0).min(2.0), v.max(-2.0).min(2.0));
                        let squared = u * u + v * v;
                        let (falloff, distance) = ((-squared + 1.0).max(0.0), squared.sqrt());
                        let mut share = falloff * falloff;
                        if let Some([outer, inner]) = self.cone {
                            share *= clamped((u / (distance + 1e-12) - outer) / (inner - outer).max(1e-6), 1.0);
                        }
                        // Before the colour comes in, so that a strong light keeps its hue.
                        share = (share * intensity.min(1e4)).min(1.0);
                        if let Some(shadows) = &self.shadows {
                            share *= shadows.light_at(simd, u, v, distance);
                        }
                        amounts((share * color.x).min(1.0))
                            | (amounts((share * color.y).min(1.0)) << 8)
                            | (amounts((share * color.z).min(1.0)) << 16)
                    },
                );
            },
        );
    }
}
