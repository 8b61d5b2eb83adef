//! Images in memory, and decoding them.

use std::io::Cursor;

use glam::UVec2;
use image::{ImageDecoder, ImageReader};

use crate::blend::LANES;
use crate::color::premultiply;

/// The widest and tallest image, in pixels. A larger one is refused before it is decoded.
pub const MAX_IMAGE_SIDE: u32 = 8192;

/// Why some bytes are not an image.
#[derive(Clone, Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum ImageError {
    #[error("it is not a PNG, JPEG or GIF; save it as one of those")]
    UnknownFormat,
    #[error("it is {width}×{height} pixels; keep each side from 1 to {MAX_IMAGE_SIDE}")]
    BadSize { width: u32, height: u32 },
    #[error("it has {found} bytes; give 4 for each pixel, {expected} in all")]
    BadLength { found: usize, expected: usize },
    #[error("it is damaged ({0}); save it again")]
    Damaged(String),
}

/// An image, ready to be drawn.
#[derive(Debug)]
pub struct Bitmap {
    size: UVec2,
    /// Row by row, then one vector of padding, so that a load at any pixel is in bounds.
    pub(crate) pixels: Vec<u32>,
    /// A third of it or more is opaque.
    pub(crate) is_solid: bool,
}

impl Bitmap {
    /// Decodes a PNG, a JPEG or the first frame of a GIF.
    pub fn decode(bytes: &[u8]) -> Result<Self, ImageError> {
        let describe = |error: image::ImageError| match error {
            image::ImageError::Unsupported(_) => ImageError::UnknownFormat,
            other => ImageError::Damaged(other.to_string()),
        };
        let format = image::guess_format(bytes).map_err(describe)?;
        let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(describe)?;
        let (width, height) = decoder.dimensions();
        check_size(width, height)?;
        if format == image::ImageFormat::Jpeg && !is_whole_jpeg(bytes) {
            return Err(ImageError::Damaged("its end is missing".to_owned()));
        }
        Self::from_rgba(width, height, &image::DynamicImage::from_decoder(decoder).map_err(describe)?.into_rgba8())
    }

    /// From rows of red, green, blue and straight alpha bytes.
    pub fn from_rgba(width: u32, height: u32, bytes: &[u8]) -> Result<Self, ImageError> {
        check_size(width, height)?;
        let expected = 4 * width as usize * height as usize;
        if bytes.len() != expected {
            return Err(ImageError::BadLength { found: bytes.len(), expected });
        }
        Ok(Self::from_pixels(UVec2::new(width, height), bytes.as_chunks().0.iter().copied().map(premultiply)))
    }

    pub(crate) fn from_pixels(size: UVec2, pixels: impl Iterator<Item = u32>) -> Self {
        let pixels: Vec<u32> = pixels.chain([0; LANES]).collect();
        let is_solid = 3 * pixels.iter().filter(|&pixel| pixel >> 24 == 0xff).count() >= pixels.len() - LANES;
        Self { size, pixels, is_solid }
    }

    /// Width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }
}

/// Whether the pixels are followed by the end marker. The decoder would fill what is missing with grey.
fn is_whole_jpeg(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    // The segments before the pixels may hold a thumbnail with an end marker of its own.
    let mut rest = bytes.get(2..).unwrap_or_default();
    while let [0xff, marker, high, low, ..] = *rest
        && marker != START_OF_SCAN
    {
        let length = if marker == 0xff { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
        rest = rest.get(length..).unwrap_or_default();
    }
    rest.windows(2).any(|pair| pair == [0xff, 0xd9])
}

fn check_size(width: u32, height: u32) -> Result<(), ImageError> {
    let fits = |side| (1..=MAX_IMAGE_SIDE).contains(&side);
    if fits(width) && fits(height) { Ok(()) } else { Err(ImageError::BadSize { width, height }) }
}
