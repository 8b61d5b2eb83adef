//! A file that grows while a game runs, and whose failure must not end the game.

use std::io;
use std::panic::Location;
use std::path::{Path, PathBuf};

use oxel_files::{OutputFile, Overwrite};

use crate::base::error::Error;
use crate::base::warnings::warn;

pub(crate) struct Output {
    path: PathBuf,
    /// Or why it is no longer written.
    file: Result<OutputFile, Error>,
}

impl Output {
    /// Makes a draft and has `start` write the first bytes. Unlike a later failure, this one is returned at once.
    pub fn create(
        path: &Path,
        overwrite: Overwrite,
        start: impl FnOnce(&mut OutputFile) -> io::Result<()>,
    ) -> Result<Self, Error> {
        let file = OutputFile::create(path, overwrite).and_then(|mut file| start(&mut file).map(|()| file));
        Ok(Self { path: path.to_owned(), file: Ok(file.map_err(|cause| Error::unwritable(path, cause))?) })
    }

    pub fn has_failed(&self) -> bool {
        self.file.is_err()
    }

    /// The first failure is warned of, and ends the writing.
    pub fn write(&mut self, write: impl FnOnce(&mut OutputFile) -> io::Result<()>) {
        if let Ok(file) = &mut self.file
            && let Err(cause) = write(file)
        {
            self.file = Err(failure(&self.path, cause));
        }
    }

    pub fn close(self) -> Result<(), Error> {
        self.file?.close().map_err(|cause| failure(&self.path, cause))
    }
}

/// Also warns, as a game that is dropped has nobody to return the error to.
fn failure(path: &Path, cause: io::Error) -> Error {
    let error = Error::unwritable(path, cause);
    warn(Location::caller(), format!("a recording has stopped, as {error}"));
    error
}
