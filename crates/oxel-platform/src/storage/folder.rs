//! Storage in a folder, which is made by the first write.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use oxel_files::Overwrite;

use super::files::{MAX_STORED_BYTES, Storage};

struct Folder(PathBuf);

/// The storage of the game of this plain name, in the system's folder for data.
#[cfg(feature = "window")]
pub fn storage_of_game(name: &str) -> io::Result<Arc<dyn Storage>> {
    let data = dirs::data_dir().ok_or_else(|| io::Error::other("this user has no data folder"))?;
    storage_in(&data.join(name).join("saves"))
}

/// The storage in a folder.
pub fn storage_in(folder: &Path) -> io::Result<Arc<dyn Storage>> {
    Ok(Arc::new(Folder(std::path::absolute(folder)?)))
}

impl Storage for Folder {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let path = self.0.join(name);
        match unless_missing(path.metadata())? {
            Some(found) if !found.is_file() || found.len() > MAX_STORED_BYTES as u64 => {
                Err(io::Error::other(format!("it is not a file of at most {} MiB", MAX_STORED_BYTES >> 20)))
            }
            _ => unless_missing(fs::read(path)),
        }
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        oxel_files::write(&self.0.join(name), bytes, Overwrite::Any)
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        unless_missing(fs::remove_file(self.0.join(name))).map(drop)
    }

    fn names(&self) -> io::Result<Vec<String>> {
        let entries = unless_missing(fs::read_dir(&self.0))?.into_iter().flatten();
        entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
    }
}

fn unless_missing<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
        outcome => outcome.map(Some),
    }
}
