//! Anti-aliased outlines, through tiny-skia.

use glam::{Affine2, DVec2, Vec2};
use tiny_skia::{FillRule, Path, PathBuilder, PixmapMut, Transform};

use crate::Color;
use crate::band::Band;

/// How many half widths a sharp corner of a stroke may stick out.
const MITER_LIMIT: f32 = 4.0;

/// tiny-skia works in fixed point, and gives up on coordinates far beyond this.
const FURTHEST: f32 = 1e8;

/// A line along an outline, half inside it and half outside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    /// Its colour.
    pub color: Color,
    /// Before the transform.
    pub width: f32,
}

/// Areas in frame pixels: the inside of some outlines, and then the line along them.
pub(crate) struct PathCommand {
    layers: [Option<(Path, Color)>; 2],
}

impl PathCommand {
    /// Returns the top-left and bottom-right corners of the pixels that the path may touch, and the command.
    pub fn new<'a>(
        frame: Vec2,
        transform: Affine2,
        contours: impl IntoIterator<Item = (&'a [Vec2], bool)>,
        fill: Option<Color>,
        stroke: Option<Stroke>,
    ) -> Option<(DVec2, DVec2, Self)> {
        let mut builder = PathBuilder::new();
        let mut has_inside = false;
        for (points, is_closed) in contours {
            for (index, &point) in points.iter().enumerate() {
                let point = Some(transform.transform_point2(point)).filter(|point| !point.is_nan())?;
                let point = point.clamp(Vec2::splat(-FURTHEST), Vec2::splat(FURTHEST));
                if index == 0 { builder.move_to(point.x, point.y) } else { builder.line_to(point.x, point.y) }
            }
            if is_closed {
                builder.close();
                has_inside = true;
            }
        }
        let path = builder.finish()?;
        let scale = transform.matrix2.determinant().abs().sqrt();
        let stroke = stroke.map(|stroke| Stroke { width: (stroke.width * scale).min(FURTHEST), ..stroke });
        let stroke = stroke.filter(|stroke| stroke.width > 0.0);
        let bounds = path.bounds();
        let margin = 1.0 + stroke.map_or(0.0, |stroke| 0.5 * MITER_LIMIT * stroke.width);
        let min = (Vec2::new(bounds.left(), bounds.top()) - margin).floor().as_dvec2();
        let max = (Vec2::new(bounds.right(), bounds.bottom()) + margin).ceil().as_dvec2();
        let has_area = has_inside && bounds.width() > 0.01 && bounds.height() > 0.01;
        let is_shown = max.cmpgt(DVec2::ZERO).all() && min.cmplt(frame.as_dvec2()).all();
        let line = stroke.filter(|_| is_shown).and_then(|stroke| widened(&path, stroke));
        Some((min, max, Self { layers: [fill.filter(|_| has_area).map(|color| (path, color)), line] }))
    }

    pub fn draw(&self, band: &mut Band<'_>) {
        let (width, rows) = (band.width as u32, (band.pixels.len() / band.width) as u32);
        let shift = Transform::from_translate(0.0, -band.top as f32);
        let mut pixmap =
            PixmapMut::from_bytes(bytemuck::cast_slice_mut(band.pixels), width, rows).expect("a band has pixels");
        for (path, color) in self.layers.iter().flatten() {
            pixmap.fill_path(path, &solid(*color), FillRule::Winding, shift, None);
        }
    }
}

/// The area that a stroke covers. tiny-skia's own way with thin lines loses pixels at the edges of a band.
fn widened(path: &Path, Stroke { color, width }: Stroke) -> Option<(Path, Color)> {
    // A line thinner than a pixel could fall between samples, so it is drawn fainter instead.
    let stroke = tiny_skia::Stroke { width: width.max(1.0), miter_limit: MITER_LIMIT, ..Default::default() };
    Some((path.stroke(&stroke, 1.0)?, color.with_alpha(color.a.min(1.0) * width.min(1.0))))
}

fn solid(color: Color) -> tiny_skia::Paint<'static> {
    let [r, g, b, a] = color.to_bytes();
    let mut paint = tiny_skia::Paint::default();
    paint.set_color_rgba8(r, g, b, a);
    paint
}
