//! Turns shapes into commands, each by the quickest way that can draw it.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine2, DVec2, IVec2, Vec2};

use crate::brush::Brush;
use crate::command::Command;
use crate::path::{Outlines, PathCommand};
use crate::pixel_rect::{PixelRect, is_upright, snapped};
use crate::rounded_box::RoundedBox;
use crate::{DrawList, ShapeStyle, Stroke};

/// A shape that reaches further than so many pixels from its centre is drawn as a path, which skips what it misses.
const MAX_SMALL_REACH: f32 = 48.0;

/// How many pixels a rounded corner may stray from its arc.
const CORNER_TOLERANCE: f32 = 0.05;

impl DrawList {
    /// A rectangle from its top-left corner and its size, whose corners are rounded by `radius`.
    #[inline]
    pub fn rectangle(&mut self, transform: Affine2, [corner, size]: [Vec2; 2], radius: f32, style: &ShapeStyle<'_>) {
        if (transform.translation + corner + size).is_nan() {
            return;
        }
        if is_upright(transform) && radius == 0.0 {
            self.upright_rectangle(transform, [corner, size], style);
        } else {
            self.smooth_rectangle(transform, [corner, size], radius, style);
        }
    }

    /// A circle. It does not snap.
    #[inline]
    pub fn circle(&mut self, transform: Affine2, center: Vec2, radius: f32, style: &ShapeStyle<'_>) {
        self.rounded_box(transform, [center - radius, Vec2::splat(2.0 * radius)], radius, style);
    }

    /// Draws a rectangle with rounded corners, such as a circle, if it is small and not stretched.
    /// Says whether it did. It does not snap.
    #[inline]
    pub fn try_small_box(
        &mut self,
        transform: Affine2,
        [corner, size]: [Vec2; 2],
        radius: f32,
        style: &ShapeStyle<'_>,
    ) -> bool {
        let Some(inside) = RoundedBox::new(from_corner(transform, corner), size, radius) else { return false };
        let stroke = scaled_stroke(transform, style);
        let edge = inside.stroked(stroke.map_or(0.0, |stroke| stroke.width));
        if edge.reach().max_element() > MAX_SMALL_REACH {
            return false;
        }
        if let Some(brush) = self.fill_brush(transform, style) {
            self.push(inside.area(), Command::Box(inside, brush));
        }
        if let Some(stroke) = stroke {
            self.push(edge.area(), Command::Box(edge, Brush::solid(stroke.color, style.blend)));
        }
        true
    }

    /// Anti-aliased outlines, each with whether it is closed. The fill covers what they wind around.
    pub fn path<'a>(
        &mut self,
        transform: Affine2,
        contours: impl IntoIterator<Item = (&'a [Vec2], bool)>,
        style: &ShapeStyle<'_>,
    ) {
        let (Some(outlines), stroke) = (Outlines::new(transform, contours), scaled_stroke(transform, style)) else {
            return;
        };
        let is_shown = |stroke: &Stroke| !outlines.area(stroke.width).within(self.scissor).is_empty();
        // A line thinner than a pixel could fall between samples, so it is drawn fainter instead.
        let line = stroke.filter(is_shown).and_then(|Stroke { color, width }| {
            Some((outlines.widened(width.max(1.0))?, color.with_alpha(color.a.min(1.0) * width.min(1.0))))
        });
        if let Some(brush) = self.fill_brush(transform, style).filter(|_| outlines.has_inside()) {
            self.push_path(outlines, brush);
        }
        if let Some((outlines, color)) = line {
            self.push_path(outlines, Brush::solid(color, style.blend));
        }
    }

    #[inline]
    fn upright_rectangle(&mut self, transform: Affine2, [corner, size]: [Vec2; 2], style: &ShapeStyle<'_>) {
        let (min, max) = snapped(from_corner(transform, corner), size);
        if let Some(brush) = self.fill_brush(transform, style) {
            self.push(PixelRect::between(min, max), Command::Fill(brush));
        }
        let Some(Stroke { color, width }) = style.stroke.filter(|_| scaled_stroke(transform, style).is_some()) else {
            return;
        };
        let scale = DVec2::new(transform.matrix2.x_axis.x.into(), transform.matrix2.y_axis.y.into()).abs();
        let thickness = (scale * f64::from(width)).round().max(DVec2::ONE);
        let (min, max) = (min - (thickness * 0.5).floor(), max + (thickness * 0.5).floor());
        let inner_min = (min + thickness).min(max);
        let inner_max = (max - thickness).max(inner_min);
        let mut fill =
            |min, max| self.push(PixelRect::between(min, max), Command::Fill(Brush::solid(color, style.blend)));
        fill(min, max.with_y(inner_min.y));
        fill(min.with_y(inner_max.y), max);
        fill(min.with_y(inner_min.y), DVec2::new(inner_min.x, inner_max.y));
        fill(DVec2::new(inner_max.x, inner_min.y), max.with_y(inner_max.y));
    }

    fn smooth_rectangle(
        &mut self,
        mut transform: Affine2,
        [corner, mut size]: [Vec2; 2],
        radius: f32,
        style: &ShapeStyle<'_>,
    ) {
        if is_upright(transform) {
            // Its straight sides lie on whole pixels, and so do those of its stroke, as without rounded corners.
            let (min, max) = snapped(from_corner(transform, corner), size);
            let scale = Vec2::new(transform.matrix2.x_axis.x, transform.matrix2.y_axis.y);
            let inset = scaled_stroke(transform, style).map_or(0.0, |stroke| stroke.width.round().max(1.0) % 2.0 * 0.5);
            let (min, max) = (min.as_vec2() + inset, max.as_vec2() - inset);
            transform.translation = Vec2::select(scale.cmplt(Vec2::ZERO), max, min) - scale * corner;
            size = (max - min).max(Vec2::ZERO) / scale.abs();
        }
        self.rounded_box(transform, [corner, size], radius, style);
    }

    #[inline]
    fn rounded_box(&mut self, transform: Affine2, place: [Vec2; 2], radius: f32, style: &ShapeStyle<'_>) {
        if !self.try_small_box(transform, place, radius, style) {
            self.large_box(transform, place, radius, style);
        }
    }

    fn large_box(&mut self, transform: Affine2, [corner, size]: [Vec2; 2], radius: f32, style: &ShapeStyle<'_>) {
        let radius = radius.min(0.5 * size.abs().min_element());
        let pixels = radius * transform.matrix2.abs().to_cols_array().into_iter().fold(0.0, f32::max);
        let steps = (FRAC_PI_2 * (pixels / (8.0 * CORNER_TOLERANCE)).sqrt()).ceil().min(128.0) as u32;
        let (near, far) = (corner + radius, corner + size - radius);
        let corners = (0..).zip([far, far.with_x(near.x), near, far.with_y(near.y)]);
        let arc = |(quarter, center): (u32, Vec2)| {
            let angle = move |step| FRAC_PI_2 * (quarter as f32 + step as f32 / steps.max(1) as f32);
            (0..=steps).map(move |step| center + Vec2::from_angle(angle(step)) * radius)
        };
        self.path(transform, [(&corners.flat_map(arc).collect::<Vec<_>>()[..], true)], style);
    }

    fn push_path(&mut self, outlines: Outlines, brush: Brush) {
        let area = outlines.area(0.0);
        let frame = PixelRect { min: IVec2::ZERO, max: self.size().as_ivec2() };
        let is_clipped = area.within(frame) != area.within(self.scissor);
        self.push(area, Command::Path(Box::new(PathCommand { outlines, brush, is_clipped })));
    }

    #[inline]
    fn fill_brush(&mut self, transform: Affine2, style: &ShapeStyle<'_>) -> Option<Brush> {
        let Some(gradient) = style.gradient else { return style.fill.map(|color| Brush::solid(color, style.blend)) };
        self.gradients.push(gradient.placed(transform)?);
        Some(Brush { color: [0; 4], gradient: Some(self.gradients.len() as u32 - 1), blend: style.blend })
    }
}

#[inline]
fn from_corner(transform: Affine2, corner: Vec2) -> Affine2 {
    Affine2 { translation: transform.transform_point2(corner), ..transform }
}

/// A style's stroke in pixels of the frame, if it has any width.
#[inline]
fn scaled_stroke(transform: Affine2, style: &ShapeStyle<'_>) -> Option<Stroke> {
    let stroke = style.stroke?;
    let width = stroke.width * transform.matrix2.determinant().abs().sqrt();
    (width > 0.0).then_some(Stroke { width, ..stroke })
}
