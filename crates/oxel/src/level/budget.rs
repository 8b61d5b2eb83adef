//! The limits of a map, so that a small file cannot ask for all memory or time. docs/limits.md lists them.

use super::Refusable;

/// How far elements may lie inside each other. The `tiled` crate uses the stack for each.
pub(super) const MAX_DEPTH: usize = 40;
pub(super) const MAX_ATTRIBUTES: usize = 64;
/// Of any position or size, in pixels or cells.
pub(super) const MAX_NUMBER: f32 = 1e7;
/// Checking a polygon takes time by the square of this.
pub(super) const MAX_POLYGON_POINTS: usize = 1024;
/// Every collider keeps its own copy.
pub(super) const MAX_GROUP_BYTES: usize = 256;

/// What one map has used, with all its files.
pub(super) struct Budget {
    pub text_bytes: Allowance,
    pub elements: Allowance,
    pub layers: Allowance,
    pub cells: Allowance,
    pub tile_shapes: Allowance,
    pub collider_points: Allowance,
    pub pixels: Allowance,
}

pub(super) struct Allowance {
    most: u64,
    used: u64,
    unit: &'static str,
}

impl Default for Budget {
    fn default() -> Self {
        let allow = |most, unit| Allowance { most, used: 0, unit };
        Self {
            text_bytes: allow(1 << 28, "bytes of XML, counting its largest template once for each use of any"),
            elements: allow(1 << 20, "XML elements"),
            layers: allow(1 << 10, "layers"),
            cells: allow(1 << 24, "cells in all its layers"),
            tile_shapes: allow(1 << 24, "collision shapes in all its cells"),
            collider_points: allow(1 << 20, "corners in all its colliders"),
            pixels: allow(1 << 28, "pixels in all its images"),
        }
    }
}

impl Allowance {
    pub fn spend(&mut self, amount: u64) -> Refusable {
        self.used = self.used.saturating_add(amount);
        if self.used > self.most {
            return Err(format!("the map has more than {} {}; split it into several", self.most, self.unit));
        }
        Ok(())
    }
}
