//! The border around the letters of a text.

use std::f32::consts::SQRT_2;
use std::sync::Arc;

use super::raster::{Raster, TextLayer};
use crate::Bitmap;

/// The widest border, in pixels of the raster. It bounds the memory that one takes.
const MAX_WIDTH: f32 = 256.0;

/// A white image of all that is within `width` pixels of the letters. The letters themselves are cut out, so that the
/// border does not show through them.
pub fn outline_of(layers: &[TextLayer], width: f32) -> Option<Raster> {
    let Raster { bitmap: letters, corner } =
        Raster::sum(layers.iter().map(|layer| (&*layer.raster.bitmap, layer.raster.corner)))?;
    let width = Some(width.min(MAX_WIDTH)).filter(|&width| width > 0.0)?;
    let margin = width.ceil() as u32;
    let size = letters.size() + 2 * margin;
    let coverage = coverage(&letters, margin as usize);

    let pixels = coverage.iter().zip(distances(&coverage, size.x as usize)).map(|(&covered, distance)| {
        let within = (width + 1.0 - distance).clamp(0.0, 1.0);
        // Choose the alpha so that the border and the letters over it together cover `within` of the pixel.
        let alpha = if covered < 1.0 { (within - covered) / (1.0 - covered) } else { 0.0 };
        u32::from((255.0 * alpha).round() as u8) * 0x0101_0101
    });
    Some(Raster { bitmap: Arc::new(Bitmap::from_pixels(size, pixels)), corner: corner - margin as i32 })
}

/// How much of each pixel the letters cover, from 0 to 1, with a margin on every side.
fn coverage(letters: &Bitmap, margin: usize) -> Vec<f32> {
    let [columns, rows] = letters.size().to_array().map(|side| side as usize);
    let mut coverage = vec![0.0; (columns + 2 * margin) * (rows + 2 * margin)];
    let inner_rows = coverage.chunks_mut(columns + 2 * margin).skip(margin).take(rows);
    for (row, pixels) in inner_rows.zip(letters.pixels.chunks(columns)) {
        row[margin..].iter_mut().zip(pixels).for_each(|(covered, pixel)| *covered = (pixel >> 24) as f32 / 255.0);
    }
    coverage
}

/// How far each pixel is from a wholly covered one, by a chamfer transform, whose cost is the same for any width.
fn distances(coverage: &[f32], columns: usize) -> Vec<f32> {
    let mut distances: Vec<f32> =
        coverage.iter().map(|&covered| if covered > 0.0 { 1.0 - covered } else { f32::MAX }).collect();
    // One sweep from the top left, and by turning the picture round, one from the bottom right.
    for _ in 0..2 {
        for index in 0..distances.len() {
            let (has_left, has_right) = (index % columns > 0, index % columns + 1 < columns);
            let behind = [
                (has_left, 1, 1.0),
                (has_right, columns - 1, SQRT_2),
                (true, columns, 1.0),
                (has_left, columns + 1, SQRT_2),
            ];
            for (is_neighbour, back, step) in behind {
                if is_neighbour && back <= index {
                    distances[index] = distances[index].min(distances[index - back] + step);
                }
            }
        }
        distances.reverse();
    }
    distances
}
