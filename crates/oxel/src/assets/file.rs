//! Reading an asset's file, and saying why one cannot be used.

use std::fmt::Display;
use std::path::Path;

use crate::base::error::{Error, ErrorKind};

/// The largest file that is read as an asset.
const MAX_FILE_BYTES: u64 = 256 << 20;

/// The bytes of a file that is to be a `noun`.
pub(crate) fn read_file(noun: &str, path: &Path) -> Result<Vec<u8>, Error> {
    let metadata = path.metadata().map_err(|cause| unreadable(noun, path, &cause))?;
    if !metadata.is_file() || metadata.len() > MAX_FILE_BYTES {
        return Err(unusable(
            noun,
            &path.to_string_lossy(),
            format_args!("it is not a file of at most {} MiB; name one that is", MAX_FILE_BYTES >> 20),
        ));
    }
    std::fs::read(path).map_err(|cause| unreadable(noun, path, &cause))
}

pub(crate) fn unreadable(noun: &str, path: &Path, cause: &std::io::Error) -> Error {
    let start = std::env::current_dir().ok().filter(|_| path.is_relative());
    let start = start.map(|folder| format!(", which starts at {}", folder.display())).unwrap_or_default();
    unusable(noun, &path.to_string_lossy(), format_args!("{cause}; check the path{start}"))
}

pub(crate) fn unusable(noun: &str, name: &str, cause: impl Display) -> Error {
    Error::new(ErrorKind::File, format!("the {noun} \"{name}\" cannot be used: {cause}"))
}
