//! Images.

use std::fmt::Display;
use std::sync::Arc;

use glam::Vec2;
use oxel_render::Bitmap;

use super::copies::Copies;
use super::handle::asset;
use super::slot::Decode;
use super::source::Source;
use crate::base::error::Error;

asset! {
    /// An image: a PNG, a JPEG or the first frame of a GIF, up to 8192 pixels a side. A photo is turned
    /// upright, as its EXIF data says.
    ///
    /// Embed one with [`texture!`](crate::texture), or read one with [`load_texture`].
    Texture(Bitmap),
    /// Reads an image file now.
    load_texture
}

/// Embeds an image in the program: `const PLAYER: Texture = texture!("assets/player.png");`.
///
/// The path starts at the folder of the game's `Cargo.toml`. A missing file is a compile error:
///
/// ```compile_fail
/// const PLAYER: oxel::Texture = oxel::texture!("assets/no-such-file.png");
/// ```
#[macro_export]
macro_rules! texture {
    ($path:literal) => {
        $crate::__embed!(Texture, TextureSlot, $path)
    };
}

impl Decode for Bitmap {
    const NOUN: &'static str = "texture";

    fn decode(bytes: &[u8], _: &Source) -> Result<Self, impl Display> {
        Self::decode(bytes)
    }
}

impl Texture {
    /// A texture from red, green, blue and alpha bytes, row by row from the top left.
    ///
    /// It is kept until [`unload`](Self::unload), and the same pixels given again share its memory.
    pub fn from_rgba(width: u32, height: u32, bytes: &[u8]) -> Result<Self, Error> {
        static COPIES: Copies<Bitmap> = Copies::new();
        let size = u64::from(width) << 32 | u64::from(height);
        COPIES.slot("from_rgba", bytes, size, || Bitmap::from_rgba(width, height, bytes)).map(Self)
    }

    /// Its width and height in pixels; zero if it cannot be decoded.
    pub fn size(self) -> Vec2 {
        self.bitmap().map_or(Vec2::ZERO, |bitmap| bitmap.size().as_vec2())
    }

    pub(crate) fn bitmap(self) -> Result<Arc<Bitmap>, Error> {
        self.0.get()
    }
}
