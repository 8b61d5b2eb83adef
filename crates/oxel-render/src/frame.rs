//! The finished picture.

use std::io;

use glam::UVec2;
use image::ImageEncoder;
use image::codecs::png::PngEncoder;

use crate::bands::Bands;
use crate::{Bitmap, DrawList};

/// An opaque RGBA8 picture.
#[derive(Default)]
pub struct Frame {
    size: UVec2,
    pixels: Vec<u32>,
    bands: Bands,
}

impl Frame {
    /// Replaces the picture with that of a list, in that one's size.
    pub fn draw(&mut self, list: &DrawList) {
        self.size = list.size().as_uvec2();
        self.pixels.resize(self.size.element_product() as usize, 0);
        self.bands.draw(&mut self.pixels, list);
    }

    /// Width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Red, green, blue and alpha of each pixel, row by row from the top left.
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.pixels)
    }

    /// Lets `change` rewrite the pixels. They stay opaque whatever it does.
    pub fn edit(&mut self, change: impl FnOnce(&mut [[u8; 4]])) {
        change(bytemuck::cast_slice_mut(&mut self.pixels));
        self.pixels.iter_mut().for_each(|pixel| *pixel |= 0xff00_0000);
    }

    /// One pixel, or `None` outside the frame.
    pub fn pixel(&self, x: u32, y: u32) -> Option<[u8; 4]> {
        (x < self.size.x && y < self.size.y).then(|| self.pixels[(y * self.size.x + x) as usize].to_le_bytes())
    }

    /// Encodes the picture as a PNG.
    pub fn write_png(&self, output: impl io::Write) -> io::Result<()> {
        let encoder = PngEncoder::new(output);
        encoder
            .write_image(self.bytes(), self.size.x, self.size.y, image::ExtendedColorType::Rgba8)
            .map_err(io::Error::other)
    }
}

impl Bitmap {
    /// Draws a list of the same size into it.
    pub fn draw(&mut self, list: &DrawList) {
        let count = self.size().element_product() as usize;
        Bands::default().draw(&mut self.pixels[..count], list);
    }

    /// Clears what a list of the same size would cover, as strongly as that would.
    pub fn erase(&mut self, list: &DrawList) {
        let mut mask = Self::clear(self.size());
        mask.draw(list);
        for (pixel, covering) in self.pixels.iter_mut().zip(&mask.pixels).filter(|(_, covering)| **covering != 0) {
            let kept = |channel: u8| ((u32::from(channel) * (255 - (covering >> 24)) + 127) / 255) as u8;
            *pixel = u32::from_le_bytes(pixel.to_le_bytes().map(kept));
        }
    }
}
