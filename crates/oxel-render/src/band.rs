//! The rows of a frame that one thread draws into.

use crate::pixel_rect::PixelRect;

/// Some whole rows of a frame.
pub(crate) struct Band<'a> {
    pub pixels: &'a mut [u32],
    pub width: usize,
    pub top: i32,
    pub rows: i32,
}

impl Band<'_> {
    /// Where a pixel of the frame is in `pixels`.
    #[inline(always)]
    pub fn index_of(&self, x: i32, y: i32) -> usize {
        (y - self.top) as usize * self.width + x as usize
    }

    /// The part of an area that lies in it.
    #[inline(always)]
    pub fn part_of(&self, area: PixelRect) -> PixelRect {
        let bottom = self.top + self.rows;
        PixelRect { min: area.min.with_y(area.min.y.max(self.top)), max: area.max.with_y(area.max.y.min(bottom)) }
    }

    /// Each row of an area that lies in it.
    #[inline(always)]
    pub fn rows_of(&mut self, area: PixelRect) -> impl Iterator<Item = &mut [u32]> {
        let start = self.index_of(area.min.x, area.min.y);
        let rows = self.pixels[start..].chunks_mut(self.width).take((area.max.y - area.min.y) as usize);
        rows.map(move |row| &mut row[..area.width()])
    }
}
