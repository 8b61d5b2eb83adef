//! Anti-aliased outlines, through tiny-skia.

use fearless_simd::prelude::*;
use glam::{Affine2, Vec2};
use tiny_skia::{FillRule, IntSize, Mask, Path, PathBuilder, PixmapMut, Transform};

use crate::Ramp;
use crate::band::Band;
use crate::blend::{LANES, Pixels};
use crate::brush::Brush;
use crate::pixel_rect::PixelRect;
use crate::spans::{Scratch, Spans};

/// How many half widths a sharp corner of a stroke may stick out.
const MITER_LIMIT: f32 = 4.0;

/// tiny-skia works in fixed point, and gives up on coordinates far beyond this.
const FURTHEST: f32 = 1e8;

/// Some outlines in frame pixels.
pub(crate) struct Outlines {
    path: Path,
    is_closed: bool,
}

impl Outlines {
    /// Each contour comes with whether it is closed.
    pub fn new<'a>(transform: Affine2, contours: impl IntoIterator<Item = (&'a [Vec2], bool)>) -> Option<Self> {
        let mut builder = PathBuilder::new();
        let mut has_closed = false;
        for (points, is_closed) in contours {
            for (index, &point) in points.iter().enumerate() {
                let point = Some(transform.transform_point2(point)).filter(|point| !point.is_nan())?;
                let point = point.clamp(Vec2::splat(-FURTHEST), Vec2::splat(FURTHEST));
                if index == 0 { builder.move_to(point.x, point.y) } else { builder.line_to(point.x, point.y) }
            }
            if is_closed {
                builder.close();
                has_closed = true;
            }
        }
        Some(Self { path: builder.finish()?, is_closed: has_closed })
    }

    pub fn has_inside(&self) -> bool {
        self.is_closed && self.path.bounds().width() > 0.01 && self.path.bounds().height() > 0.01
    }

    /// The pixels that it may touch with a stroke of some width.
    pub fn area(&self, stroke_width: f32) -> PixelRect {
        let (bounds, margin) = (self.path.bounds(), 1.0 + 0.5 * MITER_LIMIT * stroke_width);
        let (min, max) = (Vec2::new(bounds.left(), bounds.top()), Vec2::new(bounds.right(), bounds.bottom()));
        PixelRect { min: (min - margin).floor().as_ivec2(), max: (max + margin).ceil().as_ivec2() }
    }

    /// The area that a stroke covers. tiny-skia's own way with thin lines loses pixels at the edges of a band.
    pub fn widened(&self, width: f32) -> Option<Self> {
        let stroke = tiny_skia::Stroke { width: width.min(FURTHEST), miter_limit: MITER_LIMIT, ..Default::default() };
        Some(Self { path: self.path.stroke(&stroke, 1.0)?, is_closed: true })
    }
}

/// Paints what some outlines wind around.
pub(crate) struct PathCommand {
    pub outlines: Outlines,
    pub brush: Brush,
    /// A clip cuts off some of it.
    pub is_clipped: bool,
}

impl PathCommand {
    #[inline(never)]
    pub fn draw<S: Simd>(
        &self,
        simd: S,
        band: &mut Band<'_>,
        area: PixelRect,
        gradients: &[Ramp],
        scratch: &mut Scratch,
    ) {
        if self.brush.is_plain() && !self.is_clipped {
            return self.draw_plain(band);
        }
        let Some(coverage) = self.coverage(area) else { return };
        let stride = area.width().next_multiple_of(LANES);
        self.brush.paint(
            simd,
            &mut Spans::new(band, scratch, None, None),
            area,
            gradients,
            #[inline(always)]
            |x, y| {
                let start = (y - area.min.y) as usize * stride + (x - area.min.x) as usize;
                let bytes = &coverage.data()[start..][..LANES];
                Pixels::load_array(simd, std::array::from_fn(|lane| bytes[lane].into()))
            },
        );
    }

    /// Quicker where it can be used, as it skips the pixels that the path misses.
    fn draw_plain(&self, band: &mut Band<'_>) {
        let shift = Transform::from_translate(0.0, -band.top as f32);
        let bytes = bytemuck::cast_slice_mut(band.pixels);
        let mut pixmap = PixmapMut::from_bytes(bytes, band.width as u32, band.rows as u32).expect("a band has pixels");
        let ([r, g, b, a], mut paint) = (self.brush.color, tiny_skia::Paint::default());
        paint.set_color_rgba8(r, g, b, a);
        pixmap.fill_path(&self.outlines.path, &paint, FillRule::Winding, shift, None);
    }

    /// Its rows are padded to whole vectors.
    fn coverage(&self, area: PixelRect) -> Option<Mask> {
        let size = IntSize::from_wh(area.width().next_multiple_of(LANES) as u32, (area.max.y - area.min.y) as u32)?;
        let mut mask = Mask::new(size.width(), size.height())?;
        let shift = Transform::from_translate(-area.min.x as f32, -area.min.y as f32);
        mask.fill_path(&self.outlines.path, FillRule::Winding, true, shift);
        Some(mask)
    }
}
