//! Textures that hold several frames.

use glam::{UVec2, Vec2};

use super::texture::Texture;
use crate::base::rect::Rect;
use crate::base::validate::Validate;

/// A texture that is a grid of equal frames, counted from 0 along each row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sheet {
    texture: Texture,
    grid: UVec2,
}

impl Sheet {
    /// A sheet of `columns` by `rows` frames.
    pub const fn new(texture: Texture, columns: u32, rows: u32) -> Self {
        Self { texture, grid: UVec2::new(columns, rows) }
    }

    /// Its texture.
    pub const fn texture(self) -> Texture {
        self.texture
    }

    /// Where one frame is in the texture: the `source` of a sprite that shows it.
    pub fn frame(self, index: u32) -> Rect {
        let grid = self.grid.max(UVec2::ONE);
        let size = self.texture.size() / grid.as_vec2();
        let min = Vec2::new((index % grid.x) as f32, (index / grid.x) as f32) * size;
        Rect { min, max: min + size }
    }

    /// Its columns and rows.
    pub(crate) fn grid(self) -> UVec2 {
        self.grid
    }

    /// A sheet has no more frames than pixels.
    pub(crate) fn frame_count(self) -> u32 {
        self.grid.min(self.texture.size().as_uvec2()).element_product()
    }
}

impl Validate for Sheet {}
