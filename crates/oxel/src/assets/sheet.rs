//! Textures that hold several frames.

use glam::{UVec2, Vec2};
use oxel_atlas::{Atlas, Region};

use super::texture::Texture;
use crate::base::rect::Rect;
use crate::base::validate::Validate;

/// A texture with frames, counted from 0: a grid of equal ones along each row, or those of an
/// [Aseprite file](crate::aseprite) or an [atlas](crate::atlas).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sheet {
    texture: Texture,
    /// `None` if the texture lists its frames itself.
    grid: Option<UVec2>,
}

impl Sheet {
    /// A sheet of `columns` by `rows` frames.
    pub const fn new(texture: Texture, columns: u32, rows: u32) -> Self {
        Self { texture, grid: Some(UVec2::new(columns, rows)) }
    }

    #[doc(hidden)]
    pub const fn of_atlas(texture: Texture) -> Self {
        Self { texture, grid: None }
    }

    /// Its texture.
    pub const fn texture(self) -> Texture {
        self.texture
    }

    /// Where one frame is in the texture: the `source` of a sprite that shows it.
    pub fn frame(self, index: u32) -> Rect {
        let Some(grid) = self.grid.map(|grid| grid.max(UVec2::ONE)) else {
            return self
                .read_atlas(|atlas| Some(to_rect(atlas.frames.get(index as usize)?.region)))
                .unwrap_or_default();
        };
        let size = self.texture.size() / grid.as_vec2();
        let min = Vec2::new((index % grid.x) as f32, (index / grid.x) as f32) * size;
        Rect { min, max: min + size }
    }

    /// How many frames it has; 0 if it cannot be decoded.
    pub fn frame_count(self) -> u32 {
        match self.grid {
            // A grid has no more frames than pixels.
            Some(grid) => grid.min(self.texture.size().as_uvec2()).element_product(),
            None => self.read_atlas(|atlas| Some(atlas.frames.len() as u32)).unwrap_or(0),
        }
    }

    /// The index of the frame that a JSON atlas has under a name, such as `"sword.png"`.
    pub fn frame_named(self, name: &str) -> Option<u32> {
        self.read_atlas(|atlas| Some(atlas.frames.iter().position(|frame| frame.name == name)? as u32))
    }

    /// Its columns and rows, if it is a grid.
    pub(crate) fn grid(self) -> Option<UVec2> {
        self.grid
    }

    /// `None` for a grid, and for one that cannot be decoded.
    pub(crate) fn read_atlas<T>(self, read: impl FnOnce(&Atlas) -> Option<T>) -> Option<T> {
        read(self.texture.image().ok().filter(|_| self.grid.is_none())?.atlas()?)
    }
}

pub(crate) fn to_rect(Region { origin, size }: Region) -> Rect {
    Rect { min: origin.as_vec2(), max: (origin + size).as_vec2() }
}

impl Validate for Sheet {}
