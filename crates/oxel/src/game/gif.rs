//! Writes a game's pictures to a GIF while it runs. The file is whole at every moment.

use std::borrow::Cow;
use std::io;
use std::mem::take;
use std::path::Path;

use gif::{Encoder, Repeat};
use glam::UVec2;
use oxel_files::{OutputFile, Overwrite};
use oxel_platform::{Picture, Scaling, Viewport};

use super::output::Output;
use crate::base::error::Error;

/// Browsers slow down a GIF that is much faster.
const PICTURES_PER_SECOND: f64 = 30.0;
/// For a picture of more than 256 colours: from 1, the best palette, to 30, the soonest.
const PALETTE_SPEED: i32 = 10;

/// The byte that ends a GIF. Readers ignore what follows it.
const TRAILER: u8 = b';';
/// Where a picture's delay lies in its block.
const DELAY_OFFSET: u64 = 4;
/// In hundredths of a second. A delay has 16 bits, so a longer standstill takes several pictures.
const LONGEST_DELAY: u16 = 60_000;

pub(crate) struct Gif {
    output: Output,
    encoder: Encoder<Vec<u8>>,
    /// Where the trailer is in the file.
    end: u64,
    size: UVec2,
    step: f64,
    frames_per_picture: u64,
    frames: u64,
    /// The last picture, as RGBA.
    shown: Vec<u8>,
    /// Where its block is in the file.
    shown_at: u64,
    /// How many frames had run before it.
    shown_since: u64,
}

impl Gif {
    pub const OWN_KIND: Overwrite = Overwrite::Only(|start| start.starts_with(b"GIF8"));

    /// Starts a file for pictures of `size`, from frames of `step` seconds. It takes its place with the first.
    pub fn create(path: &Path, overwrite: Overwrite, size: UVec2, step: f32) -> Result<Self, Error> {
        let mut encoder = Encoder::new(Vec::new(), size.x as u16, size.y as u16, &[])
            .and_then(|mut encoder| encoder.set_repeat(Repeat::Infinite).map(|()| encoder))
            .map_err(|cause| Error::unwritable(path, io::Error::other(cause)))?;
        let header = take(encoder.get_mut());
        let step = f64::from(step);
        Ok(Self {
            output: Output::create(path, overwrite, |file| file.write_at(0, &header))?,
            encoder,
            end: header.len() as u64,
            size,
            step,
            frames_per_picture: (1.0 / (PICTURES_PER_SECOND * step) - 1e-3).ceil() as u64,
            frames: 0,
            shown: Vec::new(),
            shown_at: 0,
            shown_since: 0,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.frames == 0
    }

    /// Counts a frame, and takes its picture if one is due.
    pub fn end_frame<'a>(&mut self, picture: impl FnOnce() -> Picture<'a>) {
        if self.output.has_failed() {
            return;
        }
        if self.frames.is_multiple_of(self.frames_per_picture) {
            if self.delay() > LONGEST_DELAY {
                self.shown.clear();
            }
            let picture = self.fitted(picture());
            if let Some(change) = self.change_to(&picture) {
                self.add(&change);
                picture[..].clone_into(&mut self.shown);
            }
        }
        self.frames += 1;
        let delay = self.delay().to_le_bytes();
        self.output.write(|file| file.write_at(self.shown_at + DELAY_OFFSET, &delay).and_then(|()| file.publish()));
    }

    pub fn finish(self) -> Result<(), Error> {
        self.output.close()
    }

    /// A picture in the size that the file began with, which a window may have changed since.
    fn fitted<'a>(&self, picture: Picture<'a>) -> Cow<'a, [u8]> {
        let viewport = Viewport::fit(picture.size, self.size, Scaling::Fit).filter(|_| picture.size != self.size);
        viewport.map_or(Cow::Borrowed(picture.bytes), |viewport| {
            let mut pixels = vec![0; self.size.element_product() as usize];
            viewport.blit(&Picture { resolution: 1.0, ..picture }, &mut pixels);
            pixels.into_iter().flat_map(|pixel| (pixel << 8 | 0xff).to_be_bytes()).collect()
        })
    }

    /// How many hundredths of a second the last picture has lasted.
    fn delay(&self) -> u16 {
        // Rounding the times, not their difference, keeps the whole at the game's speed.
        let hundredths = |frames: u64| (frames as f64 * self.step * 100.0).round();
        (hundredths(self.frames) - hundredths(self.shown_since)) as u16
    }

    fn add(&mut self, change: &gif::Frame) {
        self.shown_at = self.end;
        self.shown_since = self.frames;
        self.output.write(|file| {
            self.encoder.write_frame(change).map_err(io::Error::other)?;
            self.end = append(file, self.end, take(self.encoder.get_mut()))?;
            Ok(())
        });
    }

    /// The smallest rectangle of `picture` that holds all that differs from the last one.
    fn change_to(&self, picture: &[u8]) -> Option<gif::Frame<'static>> {
        let (pixels, shown) = (picture.as_chunks::<4>().0, self.shown.as_chunks::<4>().0);
        let width = self.size.x as usize;
        let (min, max) = (0..pixels.len())
            .filter(|&index| shown.get(index) != Some(&pixels[index]))
            .map(|index| UVec2::new((index % width) as u32, (index / width) as u32))
            .fold(None, |area: Option<(UVec2, UVec2)>, at| {
                Some(area.map_or((at, at), |(min, max)| (min.min(at), max.max(at))))
            })?;
        let rows = pixels.chunks(width).take(max.y as usize + 1).skip(min.y as usize);
        let mut part = rows.map(|row| row[min.x as usize..=max.x as usize].as_flattened()).collect::<Vec<_>>().concat();
        let size = max - min + 1;
        let frame = gif::Frame::from_rgba_speed(size.x as u16, size.y as u16, &mut part, PALETTE_SPEED);
        Some(gif::Frame { left: min.x as u16, top: min.y as u16, ..frame })
    }
}

/// Puts a block in place of the trailer at `end`, and says where the new trailer is.
fn append(file: &mut OutputFile, end: u64, mut block: Vec<u8>) -> io::Result<u64> {
    block.push(TRAILER);
    // The old trailer hides the block until all of that is there.
    file.write_at(end + 1, &block[1..]).inspect_err(|_| _ = file.truncate(end + 1))?;
    file.write_at(end, &block[..1])?;
    Ok(end + block.len() as u64 - 1)
}
