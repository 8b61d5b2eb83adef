//! Images in memory, and decoding them.

use std::sync::OnceLock;

use glam::UVec2;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat};

use crate::blend::LANES;
use crate::color::{premultiply, unpremultiply};
use crate::cover::Silhouette;
use crate::image_formats::ImageFormats;
use crate::jpeg;

/// The widest and tallest image, in pixels. A larger one is refused before it is decoded.
pub const MAX_IMAGE_SIDE: u32 = 8192;

/// Why some bytes are not an image.
#[derive(Clone, Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum ImageError {
    #[error("it is not a PNG, JPEG or GIF; save it as one of those")]
    UnknownFormat,
    #[error("it is a {0} image, not a PNG, JPEG or GIF; save it as one of those")]
    OtherFormat(String),
    #[error("it is {0}, which is not supported; save it as a baseline or progressive JPEG, or as a PNG")]
    UnsupportedJpeg(&'static str),
    #[error("it uses what is not supported ({0}); save it as a plain PNG")]
    Unsupported(String),
    #[error("it is {width}×{height} pixels; keep each side from 1 to {MAX_IMAGE_SIDE}")]
    BadSize { width: u32, height: u32 },
    #[error("it has {found} bytes; give 4 for each pixel, {expected} in all")]
    BadLength { found: usize, expected: usize },
    #[error("it is damaged ({0}); save it again")]
    Damaged(String),
}

/// An image, ready to be drawn.
#[derive(Clone, Debug)]
pub struct Bitmap {
    size: UVec2,
    /// Row by row, then one vector of padding, so that a load at any pixel is in bounds.
    pub(crate) pixels: Vec<u32>,
    /// At least a third of its pixels are opaque, so it is likely to hide what lies behind it.
    pub(crate) is_occluder: bool,
    /// Made when it is first needed. An image that is drawn into has none, as that would not last.
    pub(crate) silhouette: Option<OnceLock<Silhouette>>,
}

impl Bitmap {
    /// Decodes a PNG, a JPEG or the first frame of a GIF, and turns it upright as its EXIF data says.
    pub fn decode(bytes: &[u8], formats: ImageFormats) -> Result<Self, ImageError> {
        let (mut image, orientation) = read(bytes, formats)?;
        image.apply_orientation(orientation);
        Self::from_image(image)
    }

    /// Like [`decode`](Self::decode), but leaves the pixels as they are stored, which is how Tiled shows them.
    /// Those of the colour `clear` become transparent.
    pub fn decode_as_stored(bytes: &[u8], clear: Option<[u8; 3]>) -> Result<Self, ImageError> {
        let mut image = read(bytes, ImageFormats::ALL)?.0.into_rgba8();
        if let Some([r, g, b]) = clear {
            image.pixels_mut().filter(|pixel| pixel.0 == [r, g, b, 255]).for_each(|pixel| pixel.0 = [0; 4]);
        }
        Self::from_rgba(image.width(), image.height(), &image)
    }

    /// The size that an image has as it is stored, from its head alone. `None` if it could not be decoded.
    pub fn size_of(bytes: &[u8]) -> Option<UVec2> {
        let (width, height) = ImageFormats::ALL.open(bytes, image::guess_format(bytes).ok()?).ok()?.dimensions();
        check_size(width, height).is_ok().then_some(UVec2::new(width, height))
    }

    fn from_image(image: DynamicImage) -> Result<Self, ImageError> {
        Self::from_rgba(image.width(), image.height(), &image.into_rgba8())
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

    /// An image that is clear.
    pub fn blank(width: u32, height: u32) -> Result<Self, ImageError> {
        check_size(width, height).map(|()| Self::clear(UVec2::new(width, height)))
    }

    pub(crate) fn clear(size: UVec2) -> Self {
        Self { size, pixels: vec![0; size.element_product() as usize + LANES], is_occluder: false, silhouette: None }
    }

    pub(crate) fn from_pixels(size: UVec2, pixels: impl Iterator<Item = u32>) -> Self {
        let pixels: Vec<u32> = pixels.chain([0; LANES]).collect();
        let is_occluder = 3 * pixels.iter().filter(|&pixel| pixel >> 24 == 0xff).count() >= pixels.len() - LANES;
        Self { size, pixels, is_occluder, silhouette: Some(OnceLock::new()) }
    }

    #[inline]
    pub(crate) fn silhouette(&self) -> Option<&Silhouette> {
        Some(self.silhouette.as_ref()?.get_or_init(|| Silhouette::of(self.size, &self.pixels)))
    }

    /// Width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Red, green, blue and straight alpha of one pixel, or `None` outside the image.
    pub fn pixel(&self, at: UVec2) -> Option<[u8; 4]> {
        at.cmplt(self.size).all().then(|| unpremultiply(self.pixels[(at.y * self.size.x + at.x) as usize]))
    }

    /// Changes one pixel, unless that is outside the image.
    #[inline]
    pub fn set_pixel(&mut self, at: UVec2, pixel: [u8; 4]) {
        if at.cmplt(self.size).all() {
            self.silhouette = None;
            self.pixels[(at.y * self.size.x + at.x) as usize] = premultiply(pixel);
        }
    }

    /// Sets every pixel.
    pub fn fill(&mut self, pixel: [u8; 4]) {
        self.silhouette = None;
        self.pixels[..self.size.element_product() as usize].fill(premultiply(pixel));
    }

    /// Rows of red, green, blue and straight alpha bytes.
    pub fn to_rgba(&self) -> Vec<u8> {
        self.pixels[..self.size.element_product() as usize].iter().copied().flat_map(unpremultiply).collect()
    }
}

/// The pixels as they are stored, and how to turn them upright.
fn read(bytes: &[u8], formats: ImageFormats) -> Result<(DynamicImage, Orientation), ImageError> {
    let describe = |error: image::ImageError| match error {
        image::ImageError::Unsupported(feature) => ImageError::Unsupported(feature.to_string()),
        other => ImageError::Damaged(other.to_string()),
    };
    let format = image::guess_format(bytes).map_err(|_| ImageError::UnknownFormat)?;
    if !matches!(format, ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::Gif) {
        let ending = format.extensions_str().first().ok_or(ImageError::UnknownFormat)?;
        return Err(ImageError::OtherFormat(format!(".{ending}")));
    }
    let is_jpeg = format == ImageFormat::Jpeg;
    if is_jpeg && let Some(variant) = jpeg::unsupported_variant(bytes) {
        return Err(ImageError::UnsupportedJpeg(variant));
    }
    let mut decoder = formats.open(bytes, format).map_err(describe)?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    if is_jpeg && !jpeg::is_whole(bytes) {
        return Err(ImageError::Damaged("its end is missing".to_owned()));
    }
    let orientation = decoder.orientation().map_err(describe)?;
    Ok((DynamicImage::from_decoder(decoder).map_err(describe)?, orientation))
}

fn check_size(width: u32, height: u32) -> Result<(), ImageError> {
    let fits = |side| (1..=MAX_IMAGE_SIDE).contains(&side);
    if fits(width) && fits(height) { Ok(()) } else { Err(ImageError::BadSize { width, height }) }
}
