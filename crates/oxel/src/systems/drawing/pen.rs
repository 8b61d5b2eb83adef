//! What a `<canvas>` is drawn with.

use std::ops::Range;

use glam::{Affine2, Vec2};
use oxel_geometry::{IntoVec2, Number, Shape, check_shape, contours, shapes};
use oxel_render::{Color, DrawList, Stroke};

use super::geometry::CURVE_TOLERANCE;
use crate::base::error::{Checked, Problem};
use crate::base::validate::Validate;
use crate::base::value::IntoValue;
use crate::base::warnings::warn;

/// Draws on a `<canvas>`, in its own pixels. It starts white and one pixel wide.
#[derive(Debug)]
pub struct Pen {
    color: Color,
    width: f32,
    marks: Vec<Mark>,
    /// Where in `points` each outline is, and whether it is closed.
    outlines: Vec<(Range<usize>, bool)>,
    points: Vec<Vec2>,
}

#[derive(Debug)]
enum Mark {
    Path { outlines: Range<usize>, fill: Option<Color>, stroke: Option<Stroke> },
    Rectangle { corner: Vec2, size: Vec2, fill: Option<Color>, stroke: Option<Stroke> },
}

impl Default for Pen {
    fn default() -> Self {
        Self { color: Color::WHITE, width: 1.0, marks: Vec::new(), outlines: Vec::new(), points: Vec::new() }
    }
}

impl Pen {
    /// Sets the colour of all that follows. A bad one is refused with a warning.
    #[track_caller]
    pub fn color<M>(&mut self, color: impl IntoValue<Color, M>) -> &mut Self {
        self.color = accepted("color", color.into_value().and_then(|color: Color| color.check().map(|()| color)))
            .unwrap_or(self.color);
        self
    }

    /// Sets the width of the lines that follow, in pixels.
    pub fn width(&mut self, width: impl Number) -> &mut Self {
        self.width = width.to_f32();
        self
    }

    /// Draws a straight line.
    pub fn line(&mut self, from: impl IntoVec2, to: impl IntoVec2) {
        self.path([from.into_vec2(), to.into_vec2()]);
    }

    /// Draws lines through some points.
    pub fn path(&mut self, points: impl IntoIterator<Item: IntoVec2>) {
        self.trace([(points, false)], false);
    }

    /// Draws lines through some points and back to the first.
    pub fn polygon(&mut self, points: impl IntoIterator<Item: IntoVec2>) {
        self.trace([(points, true)], false);
    }

    /// Fills what some points wind around.
    pub fn fill_polygon(&mut self, points: impl IntoIterator<Item: IntoVec2>) {
        self.trace([(points, true)], true);
    }

    /// Draws part of a circle, between two angles in degrees, clockwise from +x.
    pub fn arc(&mut self, center: impl IntoVec2, radius: impl Number, from: impl Number, to: impl Number) {
        let (center, radius, from) = (center.into_vec2(), radius.to_f32(), from.to_f32().to_radians());
        let sweep = (to.to_f32().to_radians() - from).clamp(-std::f32::consts::TAU, std::f32::consts::TAU);
        let steps = (sweep.abs() * (radius.abs() / (8.0 * CURVE_TOLERANCE)).sqrt()).clamp(2.0, 512.0) as usize;
        self.path(
            (0..=steps).map(|step| center + Vec2::from_angle(from + sweep * step as f32 / steps as f32) * radius),
        );
    }

    /// Draws the outline of a circle.
    #[track_caller]
    pub fn circle(&mut self, center: impl IntoVec2, radius: impl Number) {
        self.shape(&shapes::circle(radius), center);
    }

    /// Fills a circle.
    #[track_caller]
    pub fn fill_circle(&mut self, center: impl IntoVec2, radius: impl Number) {
        self.fill_shape(&shapes::circle(radius), center);
    }

    /// Draws the outline of a shape.
    #[track_caller]
    pub fn shape(&mut self, shape: &Shape, position: impl IntoVec2) {
        self.trace_shape(shape, position.into_vec2(), false);
    }

    /// Fills a shape.
    #[track_caller]
    pub fn fill_shape(&mut self, shape: &Shape, position: impl IntoVec2) {
        self.trace_shape(shape, position.into_vec2(), true);
    }

    /// Draws the outline of a rectangle, from its top-left corner.
    pub fn rectangle(&mut self, corner: impl IntoVec2, size: impl IntoVec2) {
        let (fill, stroke) = self.ink(false);
        self.marks.push(Mark::Rectangle { corner: corner.into_vec2(), size: size.into_vec2(), fill, stroke });
    }

    /// Fills a rectangle, from its top-left corner.
    pub fn fill_rectangle(&mut self, corner: impl IntoVec2, size: impl IntoVec2) {
        let (fill, stroke) = self.ink(true);
        self.marks.push(Mark::Rectangle { corner: corner.into_vec2(), size: size.into_vec2(), fill, stroke });
    }

    /// Fills one pixel.
    pub fn pixel(&mut self, position: impl IntoVec2) {
        self.fill_rectangle(position.into_vec2().floor(), Vec2::ONE);
    }

    fn ink(&self, is_filled: bool) -> (Option<Color>, Option<Stroke>) {
        if is_filled { (Some(self.color), None) } else { (None, Some(Stroke { color: self.color, width: self.width })) }
    }

    #[track_caller]
    fn trace_shape(&mut self, shape: &Shape, position: Vec2, is_filled: bool) {
        if accepted("shape", check_shape(shape).map_err(Problem::new)).is_some() {
            let outlines = contours(shape, CURVE_TOLERANCE).into_iter();
            self.trace(
                outlines
                    .map(|contour| (contour.points.into_iter().map(move |point| point + position), contour.is_closed)),
                is_filled,
            );
        }
    }

    fn trace(
        &mut self,
        outlines: impl IntoIterator<Item = (impl IntoIterator<Item: IntoVec2>, bool)>,
        is_filled: bool,
    ) {
        let first = self.outlines.len();
        for (points, is_closed) in outlines {
            let start = self.points.len();
            self.points.extend(points.into_iter().map(IntoVec2::into_vec2));
            self.outlines.push((start..self.points.len(), is_closed));
        }
        let (fill, stroke) = self.ink(is_filled);
        self.marks.push(Mark::Path { outlines: first..self.outlines.len(), fill, stroke });
    }

    pub(super) fn draw(&self, list: &mut DrawList, transform: Affine2) {
        let Self { marks, outlines, points, .. } = self;
        for mark in marks {
            match *mark {
                Mark::Rectangle { corner, size, fill, stroke } => {
                    list.rectangle(transform * Affine2::from_translation(corner), size, fill, stroke)
                }
                Mark::Path { outlines: ref own, fill, stroke } => {
                    let contours =
                        outlines[own.clone()].iter().map(|(range, is_closed)| (&points[range.clone()], *is_closed));
                    list.path(transform, contours, fill, stroke);
                }
            }
        }
    }

    pub(super) fn clear(&mut self) {
        self.color = Color::WHITE;
        self.width = 1.0;
        self.marks.clear();
        self.outlines.clear();
        self.points.clear();
    }
}

#[track_caller]
fn accepted<T>(name: &'static str, value: Checked<T>) -> Option<T> {
    let origin = std::panic::Location::caller();
    value.map_err(|problem| warn(origin, problem.of(name).refusal("a `Pen`", origin))).ok()
}
