//! Anti-aliased outlines, through tiny-skia.

use glam::{Affine2, DVec2, Vec2};
use tiny_skia::{FillRule, PathBuilder, PixmapMut, Transform};

use crate::frame::Band;
use crate::{Color, Stroke};

/// How many half widths a sharp corner of a stroke may stick out.
const MITER_LIMIT: f32 = 4.0;

/// tiny-skia works in fixed point, and gives up on coordinates far beyond this.
const FURTHEST: f32 = 1e8;

/// Outlines in frame pixels.
pub(crate) struct PathCommand {
    path: tiny_skia::Path,
    fill: Option<Color>,
    stroke: Option<Stroke>,
}

impl PathCommand {
    /// The command, after the corners of the whole pixels that it may touch.
    pub fn new<'a>(
        transform: Affine2,
        contours: impl IntoIterator<Item = (&'a [Vec2], bool)>,
        fill: Option<Color>,
        stroke: Option<Stroke>,
    ) -> Option<(DVec2, DVec2, Self)> {
        let mut builder = PathBuilder::new();
        let mut has_inside = false;
        for (points, is_closed) in contours {
            for (index, &point) in points.iter().enumerate() {
                let point = transform.transform_point2(point).clamp(Vec2::splat(-FURTHEST), Vec2::splat(FURTHEST));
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
        Some((min, max, Self { path, fill: fill.filter(|_| has_area), stroke }))
    }

    pub fn draw(&self, band: &mut Band<'_>) {
        let (width, rows) = (band.width as u32, (band.pixels.len() / band.width) as u32);
        let shift = Transform::from_translate(0.0, -band.top as f32);
        let mut pixmap =
            PixmapMut::from_bytes(bytemuck::cast_slice_mut(band.pixels), width, rows).expect("a band has pixels");
        if let Some(color) = self.fill {
            pixmap.fill_path(&self.path, &solid(color), FillRule::Winding, shift, None);
        }
        if let Some(Stroke { color, width }) = self.stroke {
            let stroke = tiny_skia::Stroke { width, miter_limit: MITER_LIMIT, ..Default::default() };
            pixmap.stroke_path(&self.path, &solid(color), &stroke, shift, None);
        }
    }
}

fn solid(color: Color) -> tiny_skia::Paint<'static> {
    let [r, g, b, a] = color.to_bytes();
    let mut paint = tiny_skia::Paint::default();
    paint.set_color_rgba8(r, g, b, a);
    paint
}
