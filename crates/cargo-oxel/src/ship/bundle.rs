//! The files that players get, and the zip of them.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, System, ZipWriter};

use crate::report::Outcome;

#[derive(Default)]
pub struct Bundle {
    /// By their paths, with `/` between the parts.
    pub files: BTreeMap<String, Vec<u8>>,
    /// Which of them can be run.
    pub program: Option<String>,
    /// The folder that holds them all in the zip, with its `/`, so that unpacking strews nothing about.
    pub zip_folder: String,
    /// What the author is told.
    pub advice: String,
}

impl Bundle {
    pub fn add(&mut self, path: impl Into<String>, contents: impl Into<Vec<u8>>) -> Outcome {
        let path = path.into();
        match self.files.insert(path.clone(), contents.into()) {
            Some(_) => {
                Err(format!("the asset {path:?} has the name of a file that is shipped with it; rename it").into())
            }
            None => Ok(()),
        }
    }

    pub fn add_program(&mut self, path: String, contents: Vec<u8>) -> Outcome {
        self.program = Some(path.clone());
        self.add(path, contents)
    }

    /// `folder` ends in `/`, unless it is empty.
    pub fn add_all(&mut self, folder: &str, files: BTreeMap<String, Vec<u8>>) -> Outcome {
        files.into_iter().try_for_each(|(path, contents)| self.add(format!("{folder}{path}"), contents))
    }

    /// The permissions of a file on Unix.
    pub fn mode(&self, path: &str) -> u32 {
        if self.program.as_deref() == Some(path) { 0o755 } else { 0o644 }
    }

    pub fn zip(&self) -> Outcome<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        // Unpackers heed a file's mode only if it is marked as from Unix, whatever system made the zip.
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated).system(System::Unix);
        for (path, contents) in &self.files {
            zip.start_file(format!("{}{path}", self.zip_folder), options.unix_permissions(self.mode(path)))?;
            zip.write_all(contents)?;
        }
        Ok(zip.finish()?.into_inner())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_program_is_zipped_as_a_plain_file_from_unix_that_can_be_run() {
        let mut bundle = Bundle { zip_folder: "hop/".to_owned(), ..Bundle::default() };
        bundle.add_program("hop".to_owned(), vec![1]).unwrap();
        let zip = bundle.zip().unwrap();
        let entry = &zip[zip.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap()..];
        let (system, mode) = (entry[5], u16::from_le_bytes([entry[40], entry[41]]));
        assert_eq!((system, mode, &entry[46..53]), (3, 0o100_755, &b"hop/hop"[..]));
    }
}
