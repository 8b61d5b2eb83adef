//! The limits of a map, so that a small file cannot ask for all memory or time. docs/limits.md lists them.

/// The largest position or size, in pixels or cells.
pub(crate) const MAX_NUMBER: f32 = 1e7;
/// The time to check a polygon grows with the square of its number of points.
pub(crate) const MAX_POLYGON_POINTS: usize = 1024;
/// The longest `group` property. Every mounted collider keeps its own copy of the name.
pub(crate) const MAX_GROUP_BYTES: usize = 256;
/// The longest list of warnings.
pub(crate) const MAX_WARNINGS: usize = 16;

/// How much of each limit one map has used, with all its files.
pub(crate) struct Budget {
    pub text_bytes: Quota,
    pub elements: Quota,
    pub layers: Quota,
    pub cells: Quota,
    pub tile_shapes: Quota,
    pub collider_points: Quota,
    pub image_bytes: Quota,
    pub pixels: Quota,
}

pub(crate) struct Quota {
    limit: u64,
    used: u64,
    /// What is counted, as the error message words it.
    unit: &'static str,
}

impl Default for Budget {
    fn default() -> Self {
        let quota = |limit, unit| Quota { limit, used: 0, unit };
        Self {
            text_bytes: quota(1 << 28, "bytes of text, counting what an object takes from a template each time"),
            elements: quota(oxel_documents::MAX_ELEMENTS as u64, "elements"),
            layers: quota(1 << 10, "layers"),
            cells: quota(1 << 24, "cells in all its layers"),
            tile_shapes: quota(1 << 24, "collision shapes in all its cells"),
            collider_points: quota(1 << 20, "corners in all its colliders"),
            image_bytes: quota(1 << 30, "bytes in the files of its images"),
            pixels: quota(1 << 28, "pixels in the images that it uses"),
        }
    }
}

impl Quota {
    pub fn left(&self) -> u64 {
        self.limit.saturating_sub(self.used)
    }

    pub fn spend(&mut self, amount: u64) -> Result<(), String> {
        self.used = self.used.saturating_add(amount);
        if self.used > self.limit {
            return Err(format!("the map has more than {} {}; split it into several", self.limit, self.unit));
        }
        Ok(())
    }
}
