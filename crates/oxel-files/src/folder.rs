//! A new folder with its files.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

/// Makes a folder, or fills an empty one. `files` gets its full path, and gives the relative path and the contents of each file.
///
/// A folder that holds anything gives [`ErrorKind::DirectoryNotEmpty`].
pub fn create_folder<N: AsRef<Path>, C: AsRef<[u8]>>(
    path: &Path,
    files: impl FnOnce(&Path) -> Vec<(N, C)>,
) -> io::Result<()> {
    let (existing, missing) = split_at_missing(path)?;
    if missing.as_os_str().is_empty() && fs::read_dir(&existing)?.next().is_some() {
        return Err(ErrorKind::DirectoryNotEmpty.into());
    }
    let draft = crate::draft::drafts().tempdir_in(&existing)?;
    for (name, contents) in files(&existing.join(&missing)) {
        let file = draft.path().join(&missing).join(name);
        fs::create_dir_all(file.parent().unwrap_or(draft.path()))?;
        fs::write(file, contents)?;
    }
    // An empty folder is filled and not replaced, as a shell may stand in it.
    for entry in fs::read_dir(draft.path())?.collect::<io::Result<Vec<_>>>()? {
        fs::rename(entry.path(), existing.join(entry.file_name()))?;
    }
    Ok(())
}

/// The full path of the last folder on the way that exists, and the names that follow it.
fn split_at_missing(path: &Path) -> io::Result<(PathBuf, PathBuf)> {
    let path = std::path::absolute(path)?;
    let existing = path.ancestors().find(|above| above.symlink_metadata().is_ok()).unwrap_or(&path);
    let missing: PathBuf = path.components().skip(existing.components().count()).collect();
    // Making the folder before the `..` would turn this into the path of one that was never looked at.
    if missing.components().any(|part| part == Component::ParentDir) {
        return Err(io::Error::new(ErrorKind::NotFound, "a folder before its `..` does not exist"));
    }
    Ok((existing.canonicalize()?, missing))
}
