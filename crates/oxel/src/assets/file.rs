//! Finding and reading an asset's file, and saying why one cannot be used.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use oxel_documents::shortest;
use oxel_platform::host;

use crate::base::error::{Error, ErrorKind};

/// Reads a file of any kind, such as a game's own data, from where [`load_texture`](crate::load_texture) would.
///
/// Unlike `std::fs`, it also works in a browser, and in a shipped game that was started from another folder.
pub fn load_bytes(path: impl AsRef<Path>) -> Result<Vec<u8>, Error> {
    find_and_read("file", path.as_ref())
}

/// The bytes of a `noun`, by the path that a game gives.
pub(crate) fn find_and_read(noun: &str, path: &Path) -> Result<Vec<u8>, Error> {
    read_file(noun, &locate(noun, path)?.0)
}

/// The path to read a `noun` by, and the one that tells it from all others.
#[cfg(not(target_family = "wasm"))]
pub(super) fn locate(noun: &str, path: &Path) -> Result<(PathBuf, PathBuf), Error> {
    let found = host::shipped_path(path).unwrap_or_else(|| path.to_owned());
    let full = found.canonicalize().map_err(|cause| unreadable(noun, path, &cause))?;
    Ok((found, full))
}

#[cfg(target_family = "wasm")]
pub(super) fn locate(_: &str, path: &Path) -> Result<(PathBuf, PathBuf), Error> {
    Ok((path.to_owned(), shortest(path)))
}

/// The bytes of a file that is to be a `noun`.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn read_file(noun: &str, path: &Path) -> Result<Vec<u8>, Error> {
    const MAX_FILE_BYTES: u64 = 256 << 20;

    #[cfg(feature = "dev")]
    super::reload::note_read(path);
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

#[cfg(target_family = "wasm")]
pub(crate) fn read_file(noun: &str, path: &Path) -> Result<Vec<u8>, Error> {
    let cause = "it was not shipped with the game; check the path, with its upper and lower case, and that its \
        folder is among the `assets` under `[package.metadata.oxel]` in Cargo.toml";
    host::shipped_file(&shortest(path).to_string_lossy()).ok_or_else(|| unusable(noun, &path.to_string_lossy(), cause))
}

#[cfg(not(target_family = "wasm"))]
fn unreadable(noun: &str, path: &Path, cause: &std::io::Error) -> Error {
    let start = std::env::current_dir().ok().filter(|_| path.is_relative());
    let start = start.map(|folder| format!(", which starts at {}", folder.display())).unwrap_or_default();
    unusable(noun, &path.to_string_lossy(), format_args!("{cause}; check the path{start}"))
}

pub(crate) fn unusable(noun: &str, name: &str, cause: impl Display) -> Error {
    Error::new(ErrorKind::File, format!("the {noun} \"{name}\" cannot be used: {cause}"))
}

/// The sorted names of the files in a folder at or above that of the file `own`.
#[cfg(not(target_family = "wasm"))]
pub(super) fn files_near(own: &Path, folder: &Path) -> Vec<String> {
    // What lies above a shipped game is the player's.
    let shipped = host::shipped_path(Path::new("")).filter(|shipped| own.starts_with(shipped));
    if shipped.is_none_or(|shipped| folder.starts_with(shipped)) {
        oxel_documents::files_in(folder)
    } else {
        Vec::new()
    }
}

#[cfg(target_family = "wasm")]
pub(super) fn files_near(_: &Path, folder: &Path) -> Vec<String> {
    names_in(folder, host::shipped_files().iter().map(String::as_str))
}

/// The sorted names of those of some files that are in a folder.
pub(super) fn names_in<'a>(folder: &Path, files: impl Iterator<Item = &'a str>) -> Vec<String> {
    let inside = files.map(|file| shortest(Path::new(file))).filter(|file| file.parent() == Some(folder));
    let mut names: Vec<String> = inside.filter_map(|file| Some(file.file_name()?.to_str()?.to_owned())).collect();
    names.sort_unstable();
    names
}
