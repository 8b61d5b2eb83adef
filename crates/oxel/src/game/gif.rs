//! Writes a game's pictures to a GIF while it runs.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use gif::{Encoder, EncodingError, Repeat};
use glam::UVec2;

use crate::Error;

/// Browsers slow down a GIF that is much faster.
const PICTURES_PER_SECOND: f64 = 30.0;
/// For a picture of more than 256 colours: from 1, the best palette, to 30, the soonest.
const PALETTE_SPEED: i32 = 10;

pub(super) struct Gif {
    path: PathBuf,
    /// `None` once it is finished, or has failed.
    encoder: Option<Encoder<BufWriter<File>>>,
    outcome: Result<(), Error>,
    size: UVec2,
    step: f64,
    frames_per_picture: u64,
    frames: u64,
    /// The last picture, as RGBA.
    shown: Vec<u8>,
    /// What changed to give that, and in which frame. It is written once it is known how long it lasts.
    pending: Option<(gif::Frame<'static>, u64)>,
}

impl Gif {
    /// Starts a file for pictures of `size`, from frames of `step` seconds.
    pub fn create(path: &Path, size: UVec2, step: f32) -> Result<Self, Error> {
        let start = || {
            let mut encoder = Encoder::new(BufWriter::new(File::create(path)?), size.x as u16, size.y as u16, &[])?;
            encoder.set_repeat(Repeat::Infinite).map(|()| encoder)
        };
        let step = f64::from(step);
        Ok(Self {
            path: path.to_owned(),
            encoder: Some(start().map_err(|cause: EncodingError| Error::unwritable(path, cause))?),
            outcome: Ok(()),
            size,
            step,
            frames_per_picture: (1.0 / (PICTURES_PER_SECOND * step) - 1e-3).ceil() as u64,
            frames: 0,
            shown: Vec::new(),
            pending: None,
        })
    }

    /// Counts a frame, and takes its picture if one is due.
    pub fn end_frame<'a>(&mut self, picture: impl FnOnce() -> &'a [u8]) {
        if self.encoder.is_some() && self.frames.is_multiple_of(self.frames_per_picture) {
            let picture = picture();
            if let Some(change) = self.change_to(picture) {
                self.write_pending();
                self.pending = Some((change, self.frames));
                picture.clone_into(&mut self.shown);
            }
        }
        self.frames += 1;
    }

    pub fn finish(&mut self) -> Result<(), Error> {
        self.write_pending();
        if let Some(encoder) = self.encoder.take() {
            let closed = encoder.into_inner().and_then(|mut file| Ok(file.flush()?));
            self.outcome = closed.map_err(|cause| Error::unwritable(&self.path, cause));
        }
        self.outcome.clone()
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

    fn write_pending(&mut self) {
        let (Some(encoder), Some((frame, since))) = (&mut self.encoder, self.pending.take()) else { return };
        // Rounding the times, not their difference, keeps the whole at the game's speed.
        let hundredths = |frames: u64| (frames as f64 * self.step * 100.0).round();
        let delay = (hundredths(self.frames) - hundredths(since)) as u16;
        if let Err(cause) = encoder.write_frame(&gif::Frame { delay, ..frame }) {
            (self.encoder, self.outcome) = (None, Err(Error::unwritable(&self.path, cause)));
        }
    }
}

impl Drop for Gif {
    fn drop(&mut self) {
        _ = self.finish();
    }
}
