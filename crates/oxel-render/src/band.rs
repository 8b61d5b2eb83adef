//! The rows of a frame that one thread draws into.

/// Some whole rows of a frame.
pub(crate) struct Band<'a> {
    pub pixels: &'a mut [u32],
    pub width: usize,
    pub top: i32,
}

impl Band<'_> {
    /// Where a pixel of the frame is in `pixels`.
    #[inline(always)]
    pub fn index_of(&self, x: i32, y: i32) -> usize {
        (y - self.top) as usize * self.width + x as usize
    }
}
