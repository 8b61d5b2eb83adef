//! Decodes a long sound as it is played, and keeps only the samples around that place.

use std::sync::Arc;

use kira::Frame;

use super::bytes::Bytes;
use super::container::Payload;
use super::error::ClipError;
use super::formats::ClipFormats;
use super::interpolate::sample_at;
use super::packets::{Decoder, Link, Reader};

/// So many samples are decoded before one that is wanted, and kept after it. A packet depends on those before it, an
/// MP3's on up to ten.
const HISTORY: usize = 16_384;

/// A file with one link.
#[derive(Clone)]
pub(super) struct Encoded {
    pub bytes: Arc<dyn Bytes>,
    pub payload: Payload,
    pub formats: ClipFormats,
    pub length: usize,
}

pub(super) struct Stream {
    encoded: Encoded,
    /// `None` before its first use, and once the file has ended or failed.
    reading: Option<Reading>,
    window: Vec<Frame>,
    /// The index of the window's first sample; `None` before its first use.
    start: Option<usize>,
}

struct Reading {
    reader: Reader<'static>,
    link: Link,
    decoder: Decoder,
}

impl Encoded {
    fn open(&self) -> Result<Reading, ClipError> {
        let (probe, codecs) = self.formats.readers();
        let mut reader = Reader::open(self.bytes.clone(), &self.payload, &probe)?;
        let link = reader.next_link()?.ok_or(ClipError::UnknownFormat)?;
        Ok(Reading { decoder: Decoder::new(&link, &codecs)?, reader, link })
    }

    /// Fails if not even its start can be played.
    pub fn check(&self) -> Result<(), ClipError> {
        let Reading { mut reader, link, mut decoder } = self.open()?;
        let mut outcome = Ok(());
        for _ in 0..16 {
            let Some(packet) = reader.next_packet(&link)? else { break };
            outcome = decoder.decode(&packet);
            if outcome.is_ok() {
                return decoder.frames().map(drop);
            }
        }
        Ok(outcome?)
    }
}

impl Stream {
    pub fn new(encoded: Encoded) -> Self {
        Self { encoded, reading: None, window: Vec::new(), start: None }
    }

    /// The sound at a position that counts samples. Going back reads the file from its start again.
    #[inline]
    pub fn sample_at(&mut self, position: f64) -> Frame {
        let wanted = (position as usize).saturating_sub(1)..(position as usize + 3).min(self.encoded.length);
        if self.start.is_none_or(|start| wanted.start < start || wanted.end > start + self.window.len()) {
            self.move_window(wanted.start, wanted.end);
        }
        match self.start.map(|start| position - start as f64).filter(|&within| (within as usize) < self.window.len()) {
            Some(within) => sample_at(&self.window, within, false),
            None => Frame::ZERO,
        }
    }

    #[cold]
    fn move_window(&mut self, first: usize, end: usize) {
        if self.start.is_none_or(|start| first < start) {
            self.reading = self.encoded.open().ok();
            self.window.clear();
            self.start = Some(0);
        }
        // A decoder may assert on a damaged packet, which must not end all sound.
        let decode = std::panic::AssertUnwindSafe(|| self.decode_until(first, end));
        if !matches!(std::panic::catch_unwind(decode), Ok(Some(()))) {
            self.reading = None;
        }
    }

    /// `None` if the file has no more.
    fn decode_until(&mut self, first: usize, end: usize) -> Option<()> {
        let (Reading { reader, link, decoder }, start) = (self.reading.as_mut()?, self.start.as_mut()?);
        let unwanted = first.saturating_sub(*start + HISTORY).min(self.window.len());
        if unwanted > HISTORY {
            self.window.drain(..unwanted);
            *start += unwanted;
        }
        while *start + self.window.len() < end {
            let packet = reader.next_packet(link).ok()??;
            let length = self.window.len() + link.samples_in(&packet) as usize;
            if *start + length + HISTORY < first {
                *start += length;
                self.window.clear();
                decoder.reset();
                continue;
            }
            // A packet that gives too little keeps its time, so that all after it is in its place.
            let decoded = decoder.decode(&packet).ok().and_then(|()| decoder.frames().ok());
            self.window.extend(decoded.into_iter().flatten());
            self.window.resize(length, Frame::ZERO);
        }
        self.window.truncate(self.encoded.length.saturating_sub(*start));
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::super::decode::{decode, measure};
    use super::*;

    #[test]
    fn a_stream_gives_the_samples_of_the_whole_file_from_any_place() {
        for name in
            ["tone.wav", "ima-adpcm.wav", "tone.ogg", "low-rate.ogg", "tone.mp3", "gapless.mp3", "vbr-no-xing.mp3"]
        {
            let mut bytes = std::fs::read(format!("../oxel/tests/tags/assets/{name}")).unwrap();
            if name.starts_with("vbr") {
                bytes = bytes.repeat(8);
            }
            let (payload, formats) = (Payload::find(&bytes).unwrap(), ClipFormats::ALL);
            let extent = measure(&bytes, &payload, formats).unwrap();
            let whole = decode(&bytes, &payload, formats, &extent).unwrap();
            assert_eq!(extent.length, whole.len(), "{name}");
            let mut stream = Stream::new(Encoded { bytes: Arc::new(bytes), payload, formats, length: extent.length });
            for start in [whole.len() * 9 / 10, 0, whole.len() / 2] {
                let differs = (start..whole.len()).find(|&index| stream.sample_at(index as f64) != whole[index]);
                assert_eq!(differs, None, "{name} from {start} of {}", whole.len());
            }
        }
    }
}
