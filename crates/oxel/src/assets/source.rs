//! Where an asset's bytes come from.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use super::file::{read_file, shortest, unusable};
use crate::base::error::Error;

/// The name and the bytes of a file, and then of each that it needs.
pub type Bundle = &'static [(&'static str, &'static [u8])];

pub enum Source {
    Embedded(&'static [u8]),
    Bundled(Bundle),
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
            Self::Bundled(files) => Ok(Cow::Borrowed(files[0].1)),
            Self::BuiltIn(read) => read(),
            Self::File(path) => read_file(noun, path).map(Cow::Owned),
            Self::Memory => unreachable!("no slot keeps such a source"),
        }
    }

    /// The bytes of a `noun` that the asset's own file names, by a path from its folder.
    pub(crate) fn read_beside(&self, noun: &str, relative: &Path) -> Result<Cow<'static, [u8]>, Error> {
        let beside = |own: &Path| own.parent().unwrap_or(Path::new("")).join(relative);
        let bundled = match self {
            Self::File(own) => return read_file(noun, &beside(own)).map(Cow::Owned),
            Self::Bundled(files) => {
                let wanted = shortest(&beside(Path::new(files[0].0)));
                files.iter().find(|(name, _)| shortest(Path::new(name)) == wanted)
            }
            Self::Embedded(_) | Self::BuiltIn(_) | Self::Memory => None,
        };
        bundled.map(|&(_, bytes)| Cow::Borrowed(bytes)).ok_or_else(|| {
            let cause = "what names it has no folder to find it in; load that from its file, or embed it";
            unusable(noun, &relative.to_string_lossy(), cause)
        })
    }
}
