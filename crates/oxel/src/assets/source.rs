//! Where an asset's bytes come from.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use oxel_documents::{project_above, shortest};

use super::file::{files_near, names_in, read_file, unusable};
use crate::base::error::Error;

/// The name and the bytes of a file, and then of each that it needs.
pub type Bundle = &'static [(&'static str, &'static [u8])];

/// Tells the source of a file from all others: the address of its bundle, if it is in one, and its path.
pub(super) type Identity = (Option<usize>, PathBuf);

pub enum Source {
    Embedded(&'static [u8]),
    /// One file of a bundle, by its index.
    Bundled(Bundle, usize),
    /// A font that comes with Oxel.
    BuiltIn(fn() -> Result<Cow<'static, [u8]>, Error>),
    File(PathBuf),
    /// They were handed over, and cannot be read again.
    Memory,
}

impl Source {
    /// The bytes of the asset's own file, which is to be a `noun`.
    pub(super) fn read(&self, noun: &str) -> Result<Cow<'static, [u8]>, Error> {
        match self {
            Self::Embedded(bytes) => Ok(Cow::Borrowed(bytes)),
            &Self::Bundled(files, own) => Ok(Cow::Borrowed(files[own].1)),
            Self::BuiltIn(read) => read(),
            Self::File(path) => read_file(noun, path).map(Cow::Owned),
            Self::Memory => unreachable!("no slot keeps such a source"),
        }
    }

    /// The bytes of a `noun` that the asset's own file names, by a path from its folder.
    pub(crate) fn read_beside(&self, noun: &str, relative: &Path) -> Result<Cow<'static, [u8]>, Error> {
        self.beside(noun, relative)?.read(noun)
    }

    /// Where such a `noun` comes from.
    pub(crate) fn beside(&self, noun: &str, relative: &Path) -> Result<Self, Error> {
        let missing = |cause| unusable(noun, &relative.to_string_lossy(), cause);
        let wanted = self.path().map(|own| shortest(&own.with_file_name("").join(relative)));
        match (self, wanted) {
            (&Self::Bundled(files, _), Some(wanted)) => {
                let index = files.iter().position(|(name, _)| shortest(Path::new(name)) == wanted);
                let cause =
                    "it was missing when the game was built; check the path, and save the source that embeds it again";
                index.map(|index| Self::Bundled(files, index)).ok_or_else(|| missing(cause))
            }
            (_, Some(wanted)) => Ok(Self::File(wanted)),
            (_, None) => {
                Err(missing("what names it has no folder to find it in; load that from its file, or embed it"))
            }
        }
    }

    /// The sorted names of the files beside the asset's own.
    pub(crate) fn siblings(&self) -> Vec<String> {
        self.path().as_deref().and_then(Path::parent).map(|folder| self.files_in(folder)).unwrap_or_default()
    }

    /// Tiled's project file for the asset, by a path from its folder.
    pub(crate) fn tiled_project(&self) -> Option<PathBuf> {
        project_above(&self.path()?, |folder| self.files_in(folder))
    }

    pub(super) fn identity(&self) -> Identity {
        let bundle = if let Self::Bundled(files, _) = self { Some(files.as_ptr().addr()) } else { None };
        (bundle, self.path().unwrap_or_default())
    }

    fn path(&self) -> Option<PathBuf> {
        match self {
            Self::File(own) => Some(own.clone()),
            &Self::Bundled(files, own) => Some(shortest(Path::new(files[own].0))),
            Self::Embedded(_) | Self::BuiltIn(_) | Self::Memory => None,
        }
    }

    fn files_in(&self, folder: &Path) -> Vec<String> {
        match self {
            Self::File(own) => files_near(own, folder),
            Self::Bundled(files, _) => names_in(folder, files.iter().map(|&(name, _)| name)),
            Self::Embedded(_) | Self::BuiltIn(_) | Self::Memory => Vec::new(),
        }
    }
}
