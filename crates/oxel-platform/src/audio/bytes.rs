//! A sound's file, in memory or on the disk.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::{Deref, Range};
use std::panic::RefUnwindSafe;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

/// Bytes that can be read at any place.
pub trait Bytes: Send + Sync + RefUnwindSafe {
    /// How many there are.
    fn size(&self) -> u64;

    /// Fills all of `buffer`.
    fn read_at(&self, place: u64, buffer: &mut [u8]) -> io::Result<()>;
}

impl<T: AsRef<[u8]> + Send + Sync + RefUnwindSafe> Bytes for T {
    fn size(&self) -> u64 {
        self.as_ref().len() as u64
    }

    fn read_at(&self, place: u64, buffer: &mut [u8]) -> io::Result<()> {
        usize::try_from(place).ok().and_then(|place| self.as_ref().get(place..)).unwrap_or_default().read_exact(buffer)
    }
}

/// A file that stays open, so that a sound plays on if the file is moved or replaced.
pub struct OpenFile {
    file: Mutex<File>,
    size: u64,
}

impl OpenFile {
    /// Opens it for reading.
    pub fn new(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        Ok(Self { size: file.metadata()?.len(), file: Mutex::new(file) })
    }
}

impl Bytes for OpenFile {
    fn size(&self) -> u64 {
        self.size
    }

    fn read_at(&self, place: u64, buffer: &mut [u8]) -> io::Result<()> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(place))?;
        file.read_exact(buffer)
    }
}

/// Reads a part of some bytes from its start to its end.
pub(super) struct Section<B> {
    pub bytes: B,
    pub rest: Range<u64>,
}

impl<B: Deref<Target: Bytes>> Read for Section<B> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = (self.rest.end - self.rest.start).min(buffer.len() as u64);
        self.bytes.read_at(self.rest.start, &mut buffer[..count as usize])?;
        self.rest.start += count;
        Ok(count as usize)
    }
}
