//! Which decoders an image is read with. A program carries only those that it names.

use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::codecs::jpeg::JpegDecoder;
use image::codecs::png::PngDecoder;
use image::{ImageDecoder, ImageFormat, ImageResult, Limits};

type Opened<'a> = ImageResult<Box<dyn ImageDecoder + 'a>>;

/// Some formats of image files.
#[derive(Clone, Copy)]
pub struct ImageFormats(fn(&[u8], ImageFormat) -> Opened<'_>);

impl ImageFormats {
    /// PNG, JPEG and GIF.
    pub const ALL: Self = Self(|file, format| match format {
        ImageFormat::Jpeg => jpeg(file, format),
        ImageFormat::Gif => gif(file, format),
        _ => png(file, format),
    });

    /// The one that a file needs. Call it in a constant.
    pub const fn of(file: &[u8]) -> Self {
        match file {
            [0xff, ..] => Self(jpeg),
            [b'G', ..] => Self(gif),
            _ => Self(png),
        }
    }

    pub(crate) fn open(self, file: &[u8], format: ImageFormat) -> Opened<'_> {
        let mut decoder = self.0(file, format)?;
        decoder.set_limits(Limits::default())?;
        Ok(decoder)
    }
}

fn png(file: &[u8], _: ImageFormat) -> Opened<'_> {
    Ok(Box::new(PngDecoder::with_limits(Cursor::new(file), Limits::default())?))
}

fn jpeg(file: &[u8], _: ImageFormat) -> Opened<'_> {
    Ok(Box::new(JpegDecoder::new(Cursor::new(file))?))
}

fn gif(file: &[u8], _: ImageFormat) -> Opened<'_> {
    Ok(Box::new(GifDecoder::new(Cursor::new(file))?))
}
