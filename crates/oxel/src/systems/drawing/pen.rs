//! What a `<canvas>` or a texture is drawn on with.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use glam::{Affine2, Vec2};
use oxel_geometry::{IntoVec2, Number, Shape, ShapeKind, check_shape, contours, shapes};
use oxel_render::{BlendMode, Color, Crop, DrawList, Paint, ShapeStyle};

use super::geometry::CURVE_TOLERANCE;
use crate::assets::texture::{Image, Texture};
use crate::base::error::{Checked, Problem};
use crate::base::rect::Rect;
use crate::base::validate::Validate;
use crate::base::value::IntoValue;
use crate::base::warnings::warn;

/// Draws on a `<canvas>` or into a texture, in its own pixels. It starts white and one pixel wide.
pub struct Pen {
    color: Color,
    width: f32,
    blend: BlendMode,
    marks: Vec<Mark>,
    /// Where in `points` each outline is, and whether it is closed.
    outlines: Vec<(Range<usize>, bool)>,
    points: Vec<Vec2>,
}

enum Mark {
    Path { outlines: Range<usize>, style: ShapeStyle<'static> },
    Rectangle { corner: Vec2, size: Vec2, style: ShapeStyle<'static> },
    Circle { center: Vec2, radius: f32, style: ShapeStyle<'static> },
    Sprite { image: Arc<Image>, crop: Crop, position: Vec2, paint: Paint },
}

impl fmt::Debug for Pen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pen").field("color", &self.color).field("width", &self.width).finish_non_exhaustive()
    }
}

impl Default for Pen {
    fn default() -> Self {
        Self {
            color: Color::WHITE,
            width: 1.0,
            blend: BlendMode::Normal,
            marks: Vec::new(),
            outlines: Vec::new(),
            points: Vec::new(),
        }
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

    /// Sets how all that follows combines with what lies behind it. A bad name is refused with a warning.
    #[track_caller]
    pub fn blend<M>(&mut self, mode: impl IntoValue<BlendMode, M>) -> &mut Self {
        self.blend = accepted("blend", mode.into_value()).unwrap_or(self.blend);
        self
    }

    /// Draws a texture with its top-left corner at a position. The pen's colour multiplies it.
    #[track_caller]
    pub fn sprite<M>(&mut self, texture: impl IntoValue<Texture, M>, position: impl IntoVec2) {
        if let Some(texture) = accepted("sprite", texture.into_value()) {
            self.sprite_part(texture, Rect { min: Vec2::ZERO, max: texture.size() }, position);
        }
    }

    /// Likewise, a part of one.
    #[track_caller]
    pub fn sprite_part<M>(&mut self, texture: impl IntoValue<Texture, M>, source: Rect, position: impl IntoVec2) {
        let image =
            source.check().and(texture.into_value()).and_then(|texture: Texture| texture.image().map_err(Problem::new));
        let crop =
            Crop { origin: source.min.round().as_ivec2(), size: source.size().round().as_ivec2(), ..Crop::default() };
        let (position, paint) = (position.into_vec2(), Paint::tinted(self.color).blended(self.blend));
        self.marks.extend(accepted("sprite", image).map(|image| Mark::Sprite { image, crop, position, paint }));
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
        self.marks.push(Mark::Rectangle {
            corner: corner.into_vec2(),
            size: size.into_vec2(),
            style: self.style(false),
        });
    }

    /// Fills a rectangle, from its top-left corner.
    pub fn fill_rectangle(&mut self, corner: impl IntoVec2, size: impl IntoVec2) {
        self.marks.push(Mark::Rectangle {
            corner: corner.into_vec2(),
            size: size.into_vec2(),
            style: self.style(true),
        });
    }

    /// Fills one pixel.
    pub fn pixel(&mut self, position: impl IntoVec2) {
        self.fill_rectangle(position.into_vec2().floor(), Vec2::ONE);
    }

    fn style(&self, is_filled: bool) -> ShapeStyle<'static> {
        let style =
            if is_filled { ShapeStyle::filled(self.color) } else { ShapeStyle::stroked(self.color, self.width) };
        ShapeStyle { blend: self.blend, ..style }
    }

    #[track_caller]
    fn trace_shape(&mut self, shape: &Shape, position: Vec2, is_filled: bool) {
        if accepted("shape", check_shape(shape).map_err(Problem::new)).is_none() {
            return;
        }
        if let ShapeKind::Circle { radius, .. } = *shape.kind() {
            self.marks.push(Mark::Circle { center: position + shape.origin(), radius, style: self.style(is_filled) });
        } else {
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
        self.marks.push(Mark::Path { outlines: first..self.outlines.len(), style: self.style(is_filled) });
    }

    pub(crate) fn draw(&self, list: &mut DrawList, transform: Affine2) {
        let Self { marks, outlines, points, .. } = self;
        for mark in marks {
            match *mark {
                Mark::Rectangle { corner, size, style } => list.rectangle(transform, [corner, size], 0.0, &style),
                Mark::Circle { center, radius, style } => list.circle(transform, center, radius, &style),
                Mark::Sprite { ref image, crop, position, ref paint } => {
                    let transform = transform * Affine2::from_translation(position);
                    image.with(|bitmap| list.sprite(transform, bitmap, crop, crop.size.as_vec2(), Some(paint)));
                }
                Mark::Path { outlines: ref own, style } => {
                    let contours =
                        outlines[own.clone()].iter().map(|(range, is_closed)| (&points[range.clone()], *is_closed));
                    list.path(transform, contours, &style);
                }
            }
        }
    }

    pub(super) fn clear(&mut self) {
        self.color = Color::WHITE;
        self.width = 1.0;
        self.blend = BlendMode::Normal;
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
