//! Images.

use std::sync::{Arc, Mutex, PoisonError};

use glam::{UVec2, Vec2};
use oxel_atlas::Atlas;
use oxel_render::{Bitmap, ImageFormats};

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
    Texture(Image),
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
        $crate::__embed!(Texture, TextureSlot, $path, $crate::__private::Decode::decode, |bytes, _| {
            $crate::__private::decode_image(bytes, const { $crate::__private::ImageFormats::of(BYTES) })
        })
    };
}

/// The pixels of a texture.
pub enum Image {
    /// One from Aseprite or from a JSON atlas knows its frames.
    Fixed(Arc<Bitmap>, Option<Box<Atlas>>),
    /// Only a draw list shares the bitmap, and only until it is drawn, so a change is made in place.
    Dynamic(Mutex<Arc<Bitmap>>),
}

impl Image {
    /// Uses the pixels as they are now.
    #[inline]
    pub fn with<R>(&self, read: impl FnOnce(&Arc<Bitmap>) -> R) -> R {
        let guard;
        read(match self {
            Self::Fixed(bitmap, _) => bitmap,
            Self::Dynamic(bitmap) => {
                guard = bitmap.lock().unwrap_or_else(PoisonError::into_inner);
                &guard
            }
        })
    }

    #[inline]
    pub fn size(&self) -> UVec2 {
        self.with(|bitmap| bitmap.size())
    }

    pub(crate) fn atlas(&self) -> Option<&Atlas> {
        if let Self::Fixed(_, atlas) = self { atlas.as_deref() } else { None }
    }

    fn fixed(bitmap: Bitmap) -> Self {
        Self::Fixed(Arc::new(bitmap), None)
    }
}

impl Decode for Image {
    const NOUN: &'static str = "texture";

    fn decode(bytes: &[u8], _: &Source) -> Result<Self, String> {
        decode_image(bytes, ImageFormats::ALL)
    }

    /// Animations are made from tags and times once, while a frame's place is looked up whenever it is shown.
    #[cfg(feature = "dev")]
    fn can_replace(&self, old: &Self) -> bool {
        self.atlas().zip(old.atlas()).is_none_or(|(new, old)| new.animates_like(old))
    }
}

/// Decodes a texture's file.
pub fn decode_image(bytes: &[u8], formats: ImageFormats) -> Result<Image, String> {
    Bitmap::decode(bytes, formats).map(Image::fixed).map_err(|cause| cause.to_string())
}

impl Texture {
    /// A texture from red, green, blue and alpha bytes, row by row from the top left.
    ///
    /// It is kept until [`unload`](Self::unload), and the same pixels given again share its memory.
    pub fn from_rgba(width: u32, height: u32, bytes: &[u8]) -> Result<Self, Error> {
        static COPIES: Copies<Image> = Copies::new();
        let size = u64::from(width) << 32 | u64::from(height);
        COPIES
            .slot("from_rgba", bytes, size, || Bitmap::from_rgba(width, height, bytes).map(Image::fixed))
            .map(Self::embedded)
    }

    /// Its width and height in pixels; zero if it cannot be decoded.
    pub fn size(self) -> Vec2 {
        self.image().map_or(Vec2::ZERO, |image| image.size().as_vec2())
    }

    pub(crate) fn image(self) -> Result<Arc<Image>, Error> {
        self.0.get()
    }
}

/// A texture's pixels, which stay while this is held, even if the texture is unloaded.
pub(crate) struct LoadedTexture {
    texture: Texture,
    pub image: Arc<Image>,
}

impl LoadedTexture {
    pub fn new(texture: Texture) -> Result<Self, Error> {
        Ok(Self { texture, image: texture.image()? })
    }

    /// Makes `kept` hold the pixels of `wanted`. After an error it is as it was.
    #[inline]
    pub fn follow(kept: &mut Option<Self>, wanted: Option<Texture>) -> Result<(), Error> {
        if wanted != kept.as_ref().map(|kept| kept.texture) {
            *kept = wanted.map(Self::new).transpose()?;
        }
        kept.iter_mut().for_each(Self::follow_edit);
        Ok(())
    }

    /// Takes the new pixels, if the texture's file has been edited.
    #[inline]
    pub fn follow_edit(&mut self) {
        if self.texture.0.has_replaced(&self.image)
            && let Ok(image) = self.texture.image()
        {
            self.image = image;
        }
    }
}
