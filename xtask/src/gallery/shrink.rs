//! Makes a picture fit for the manual.

use std::io::Cursor;
use std::path::Path;

use oxel_files::Overwrite;

use crate::Outcome;

/// A narrower picture has each pixel doubled, as a browser would blur it.
const NARROW: u32 = 400;

/// Saves a PNG again in a smaller file: without alpha, and without the filters that only suit photographs.
pub fn shrink(path: &Path) -> Outcome {
    let mut reader = png::Decoder::new(Cursor::new(std::fs::read(path)?)).read_info()?;
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut pixels)?;
    let factor = if frame.width < NARROW { 2 } else { 1 };
    let widened = |row: &[u8]| -> Vec<u8> {
        row.chunks(frame.color_type.samples()).flat_map(|pixel| pixel[..3].repeat(factor as usize)).collect()
    };
    let opaque: Vec<u8> = pixels.chunks(frame.line_size).flat_map(|row| widened(row).repeat(factor as usize)).collect();

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, frame.width * factor, frame.height * factor);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::High);
    encoder.set_filter(png::Filter::NoFilter);
    encoder.write_header()?.write_image_data(&opaque)?;
    oxel_files::write(path, &file, Overwrite::Any)?;
    println!("wrote {}, {} KiB", path.display(), file.len() >> 10);
    Ok(())
}
