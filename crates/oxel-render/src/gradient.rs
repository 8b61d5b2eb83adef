//! Colours that change across a shape.

use std::sync::Arc;

use fearless_simd::i32x16;
use fearless_simd::prelude::*;
use glam::{Affine2, Mat2, Vec2};

use crate::Color;
use crate::blend::{Pixels, gather};
use crate::color::premultiply;
use crate::spans::{centers, clamped};

/// A gradient is looked up among so many colours.
const STEPS: usize = 512;

/// Colours along a line or out from a centre. Beyond its ends the first and the last go on.
#[derive(Clone, Debug, PartialEq)]
pub struct Ramp {
    colors: Arc<[u32]>,
    /// To the space in which it runs from 0 to 1.
    to_unit: Affine2,
    is_radial: bool,
}

impl Ramp {
    /// From one point to another. Each stop is a colour and how far along it lies, from 0 to 1, in order.
    pub fn linear(from: Vec2, to: Vec2, stops: &[(f32, Color)]) -> Self {
        let from_unit = Affine2::from_mat2_translation(Mat2::from_cols(to - from, (to - from).perp()), from);
        Self { colors: colors_between(stops), to_unit: from_unit.inverse(), is_radial: false }
    }

    /// From a centre out to a radius.
    pub fn radial(center: Vec2, radius: f32, stops: &[(f32, Color)]) -> Self {
        Self { is_radial: true, ..Self::linear(center, center + Vec2::X * radius, stops) }
    }

    /// The same for a shape that `transform` takes to the frame.
    pub(crate) fn placed(&self, transform: Affine2) -> Option<Self> {
        Some(Self { to_unit: self.to_unit * transform.inverse(), ..self.clone() })
            .filter(|ramp| ramp.to_unit.is_finite())
    }

    #[inline(always)]
    pub(crate) fn pixels_at<S: Simd>(&self, simd: S, x: i32, y: i32) -> Pixels<S> {
        let [u, v] = centers(simd, &self.to_unit, x, y);
        let along = clamped(if self.is_radial { (u * u + v * v).sqrt() } else { u }, 1.0);
        let indices: Pixels<S> = (along * (STEPS - 1) as f32 + 0.5).to_int::<i32x16<S>>().bitcast();
        Pixels::load_array(simd, gather(&self.colors, indices.to_array()))
    }
}

/// Premultiplied colours are mixed, so that a fade to transparent does not pass through grey.
fn colors_between(stops: &[(f32, Color)]) -> Arc<[u32]> {
    let color_at = |step: usize| {
        let along = step as f32 / (STEPS - 1) as f32;
        let next = stops.partition_point(|&(place, _)| place <= along);
        let [(start, from), (end, to)] = [next.saturating_sub(1), next.min(stops.len() - 1)].map(|index| stops[index]);
        let share = if end > start { (along - start) / (end - start) } else { 0.0 };
        let [from, to] = [from, to].map(|color| premultiply(color.to_bytes()).to_le_bytes().map(f32::from));
        u32::from_le_bytes(
            [0, 1, 2, 3].map(|channel| (from[channel] + (to[channel] - from[channel]) * share + 0.5) as u8),
        )
    };
    (0..STEPS).map(|step| if stops.is_empty() { 0 } else { color_at(step) }).collect()
}
