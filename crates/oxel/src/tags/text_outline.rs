//! The border around the letters of a `<text>`.

use std::f32::consts::SQRT_2;
use std::sync::Arc;

use glam::{Affine2, UVec2};
use oxel_render::{Bitmap, Crop, DrawList, Frame};

use super::text::Raster;
use crate::Color;

/// The widest border, in pixels of the raster. It bounds the memory that one takes.
const MAX_WIDTH: f32 = 256.0;

/// In white, what lies within `width` pixels of the letters. They are left out, so that it does not show through them.
pub(super) fn outline_of((letters, corner): &Raster, width: f32) -> Option<Raster> {
    let width = Some(width.min(MAX_WIDTH)).filter(|&width| width > 0.0)?;
    let margin = width.ceil() as u32;
    let size = letters.size() + 2 * margin;
    let coverage = coverage(letters, margin);

    let pixels = coverage.iter().zip(distances(&coverage, size.x as usize)).flat_map(|(&covered, distance)| {
        let within = (width + 1.0 - distance).clamp(0.0, 1.0);
        // So much that with the letters drawn over it, `within` of the pixel is covered.
        let alpha = if covered < 1.0 { (within - covered) / (1.0 - covered) } else { 0.0 };
        [255, 255, 255, (255.0 * alpha).round() as u8]
    });
    let border = Bitmap::from_rgba(size.x, size.y, &pixels.collect::<Vec<u8>>()).ok()?;
    Some((Arc::new(border), corner - margin as i32))
}

/// How much of each pixel the letters cover, from 0 to 1, with a margin on every side.
fn coverage(letters: &Arc<Bitmap>, margin: u32) -> Vec<f32> {
    let UVec2 { x: width, y: height } = letters.size() + 2 * margin;
    let (mut list, mut frame) = (DrawList::default(), Frame::new(width, height));
    let (inset, crop) = (UVec2::splat(margin).as_vec2(), Crop { size: letters.size().as_ivec2(), ..Crop::default() });
    list.reset(width, height, Color::BLACK);
    list.sprite(Affine2::from_translation(inset), letters, crop, letters.size().as_vec2(), None);
    frame.draw(&list);
    frame.bytes().iter().step_by(4).map(|&red| f32::from(red) / 255.0).collect()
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
