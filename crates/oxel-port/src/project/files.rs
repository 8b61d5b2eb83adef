//! The files of a project. This is all that reads from it, and it follows no link that leads out.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::media::Media;

const MOST_FILES: usize = 100_000;
const MOST_SOURCE_BYTES: u64 = 2 << 20;

pub(crate) struct Files {
    /// By their paths from the project's folder, with `/` between the parts.
    paths: BTreeMap<String, PathBuf>,
}

impl Files {
    pub fn list(folder: &Path) -> Result<Self, String> {
        let root = folder.canonicalize().ok().filter(|root| root.is_dir());
        let root =
            root.ok_or_else(|| format!("{folder:?} is no folder; name the one that holds the game's package.json"))?;
        let mut paths = BTreeMap::new();
        for entry in WalkDir::new(&root).into_iter().filter_entry(|entry| !is_generated(entry)) {
            let entry =
                entry.map_err(|cause| format!("{folder:?} cannot be read: {cause}; check that you may read it"))?;
            let target =
                entry.path().canonicalize().ok().filter(|target| target.starts_with(&root) && target.is_file());
            let parts =
                entry.path().strip_prefix(&root).unwrap_or(entry.path()).iter().map(|part| part.to_string_lossy());
            paths.extend(target.map(|target| (parts.collect::<Vec<_>>().join("/"), target)));
            if paths.len() > MOST_FILES {
                return Err(format!("{folder:?} holds over {MOST_FILES} files; name the folder of one game"));
            }
        }
        Ok(Self { paths })
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.paths.keys().map(String::as_str)
    }

    /// The path as it is spelled on disk. Its case may differ, as Windows and macOS let it.
    pub fn find(&self, path: &str) -> Option<&str> {
        let exact = self.paths.get_key_value(path).map(|(path, _)| path.as_str());
        exact.or_else(|| self.all().find(|other| other.eq_ignore_ascii_case(path)))
    }

    pub fn bytes(&self, path: &str) -> Result<Vec<u8>, String> {
        fs::read(&self.paths[path])
            .map_err(|cause| format!("{path} cannot be read: {cause}; check that you may read it"))
    }

    pub fn text(&self, path: &str) -> Result<String, String> {
        let size = fs::metadata(&self.paths[path]).map_or(0, |file| file.len());
        if size > MOST_SOURCE_BYTES {
            return Err(format!("{path} has {size} bytes, and the most is {MOST_SOURCE_BYTES}; split it up"));
        }
        let bytes = self.bytes(path)?;
        match encoding_rs::UTF_8.decode(&bytes) {
            (text, _, false) => Ok(text.replace("\r\n", "\n").replace('\r', "\n")),
            _ => Err(format!("{path} is not UTF-8; save it as that")),
        }
    }

    /// Each picture, sound and font, with its path in the port.
    pub fn assets(&self) -> BTreeMap<String, String> {
        let mut assets = BTreeMap::<String, String>::new();
        let mut taken = std::collections::BTreeSet::new();
        for path in self.all().filter(|path| Media::of(path).is_some()) {
            let short =
                ["public/", "src/", "assets/"].iter().fold(path, |path, top| path.strip_prefix(top).unwrap_or(path));
            let copy = if taken.insert(short.to_lowercase()) { short } else { path };
            assets.insert(path.to_owned(), format!("assets/{copy}"));
        }
        assets
    }
}

fn is_generated(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let is_output = entry.depth() == 1 && ["dist", "build", "coverage", "target"].contains(&&*name);
    entry.depth() > 0 && (name.starts_with('.') || name == "node_modules" || is_output)
}
