//! Pixel art with frames and tags, as a file of Aseprite.

use std::error::Error;

use super::aseprite_file::{self, Layer, RGBA, cel, tags};
use super::picture;

/// How long each frame lasts in milliseconds, and each tag with its first and its last frame.
#[derive(Clone, Copy)]
pub struct Timeline {
    pub millis: i32,
    pub tags: &'static [(&'static str, [i32; 2])],
}

pub fn encode(rows: &[&str], timeline: Timeline) -> Result<Vec<u8>, Box<dyn Error>> {
    let (mut frames, mut size) = (Vec::new(), [0; 2]);
    for index in 0..rows.first().map_or(0, |row| row.split(' ').count()) {
        let own: Vec<&str> = rows.iter().map(|row| row.split(' ').nth(index).unwrap_or_default()).collect();
        let (width, pixels) = picture::pixels(&own)?;
        size = [width, rows.len()].map(|side| side as i32);
        frames.push((timeline.millis, vec![cel(0, [0, 0], size, &pixels)]));
    }
    let looping: Vec<_> = timeline.tags.iter().map(|&(name, range)| (name, range, 0, 0)).collect();
    frames.first_mut().ok_or("it has no rows")?.1.splice(..0, [Layer::PLAIN.chunk(), tags(&looping)]);
    Ok(aseprite_file::file(size, RGBA, &frames))
}
