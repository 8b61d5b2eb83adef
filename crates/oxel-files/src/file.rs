//! One file, written at once or as it grows.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// How much of a file is read to tell its kind.
const SIGNATURE_BYTES: u64 = 4096;

/// Which files a new one may replace. An empty one holds nothing to lose, and is always replaced.
#[derive(Clone, Copy, Debug)]
pub enum Overwrite {
    /// Those whose first bytes this accepts. Any other gives [`ErrorKind::AlreadyExists`].
    Only(fn(&[u8]) -> bool),
    /// All.
    Any,
}

/// Writes a whole file.
pub fn write(path: &Path, bytes: &[u8], overwrite: Overwrite) -> io::Result<()> {
    let mut file = OutputFile::create(path, overwrite)?;
    file.write_at(0, bytes)?;
    file.publish()?;
    file.close()
}

/// A file that is being written. If it is dropped before it is [published](Self::publish), nothing has changed.
#[derive(Debug)]
pub struct OutputFile {
    file: File,
    destination: Destination,
}

#[derive(Debug)]
enum Destination {
    /// `draft` is the file's name until it is published.
    Path { path: PathBuf, overwrite: Overwrite, draft: Option<TempPath> },
    /// A pipe or a device, which must not be replaced and cannot seek. It gets the file on closing.
    Stream(File),
}

impl OutputFile {
    /// Starts an empty draft for `path`, or for the file that a link there leads to.
    pub fn create(path: &Path, overwrite: Overwrite) -> io::Result<Self> {
        if metadata(path)?.is_some_and(|found| !found.is_file()) {
            let stream = File::options().write(true).open(path)?;
            return Ok(Self { file: tempfile::tempfile()?, destination: Destination::Stream(stream) });
        }
        let path = follow_links(path)?;
        check_replaceable(&path, overwrite)?;
        // Unlike a temporary file of the usual kind, this has the permissions of any new file.
        let folder = path.parent().unwrap_or(&path);
        let (file, draft) = crate::draft::drafts().make_in(folder, |draft| File::create_new(draft))?.into_parts();
        Ok(Self { file, destination: Destination::Path { path, overwrite, draft: Some(draft) } })
    }

    /// Whether publishing it would replace nothing.
    pub fn is_path_free(&self) -> bool {
        matches!(&self.destination, Destination::Path { path, .. } if !path.exists())
    }

    /// Writes some bytes at an offset from its start. None are held back.
    pub fn write_at(&mut self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(offset))?;
        self.file.write_all(bytes)
    }

    /// Cuts it to a length.
    pub fn truncate(&mut self, length: u64) -> io::Result<()> {
        self.file.set_len(length)
    }

    /// Puts it in its place, unless it is there already. It must be whole now, and after each later write.
    pub fn publish(&mut self) -> io::Result<()> {
        if let Destination::Path { path, overwrite, draft } = &mut self.destination
            && let Some(draft) = draft.take()
        {
            // Another file may have come since the draft was begun.
            if let Some(old) = check_replaceable(path, *overwrite)? {
                self.file.set_permissions(old.permissions())?;
            }
            // Some file systems tell only now that they are full.
            self.file.sync_all()?;
            draft.persist(path)?;
        }
        Ok(())
    }

    /// Ends the writing. It is an error if another file has taken its place since it was published.
    pub fn close(mut self) -> io::Result<()> {
        match self.destination {
            Destination::Stream(mut stream) => {
                self.file.rewind()?;
                io::copy(&mut self.file, &mut stream).map(drop)
            }
            Destination::Path { path, draft: None, .. } => {
                let stamp = |file: Metadata| (file.len(), file.modified().ok());
                let own = stamp(self.file.metadata()?);
                if metadata(&path)?.is_some_and(|found| stamp(found) != own) {
                    return Err(io::Error::new(ErrorKind::ResourceBusy, "another file has taken its place meanwhile"));
                }
                Ok(())
            }
            Destination::Path { .. } => Ok(()),
        }
    }
}

/// `None` if nothing is there.
fn metadata(path: &Path) -> io::Result<Option<Metadata>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        found => found.map(Some),
    }
}

/// Unlike `canonicalize`, this follows a link to a file that is yet to be made. The links must not form a circle.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    while let Ok(target) = fs::read_link(&path) {
        path.pop();
        path.push(target);
    }
    Ok(path)
}

/// Describes the file that is there, if one is.
fn check_replaceable(path: &Path, overwrite: Overwrite) -> io::Result<Option<Metadata>> {
    let Some(old) = metadata(path)? else { return Ok(None) };
    // Opened for writing too, since a rename would not heed a file's protection.
    let mut start = Vec::new();
    File::options().read(true).write(true).open(path)?.take(SIGNATURE_BYTES).read_to_end(&mut start)?;
    match overwrite {
        Overwrite::Only(is_same_kind) if !start.is_empty() && !is_same_kind(&start) => {
            Err(io::Error::new(ErrorKind::AlreadyExists, "it holds another kind of file"))
        }
        _ => Ok(Some(old)),
    }
}
