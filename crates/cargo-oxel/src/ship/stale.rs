//! Notices what cargo does not: that an input has been replaced by an older file, as by `mv` or by unpacking.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// The hashes of the files that a program was last built from. They are a cache, and lie in cargo's build folder.
pub struct InputHashes(pub PathBuf);

impl InputHashes {
    /// The files that differ now. `None` if nothing is known.
    pub fn changed(&self) -> Option<Vec<PathBuf>> {
        let known: BTreeMap<PathBuf, Option<u64>> = serde_json::from_slice(&fs::read(&self.0).ok()?).ok()?;
        Some(known.into_iter().filter(|(path, known)| hash_of(path) != *known).map(|(path, _)| path).collect())
    }

    /// If this fails, the next build only takes longer.
    pub fn keep(&self, inputs: &[PathBuf]) {
        let hashes: BTreeMap<_, _> = inputs.iter().map(|path| (path, hash_of(path))).collect();
        _ = fs::write(&self.0, serde_json::to_vec(&hashes).unwrap_or_default());
    }
}

fn hash_of(path: &Path) -> Option<u64> {
    fs::read(path).ok().map(|contents| xxhash_rust::xxh3::xxh3_64(&contents))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_known_by_its_contents() {
        let folder = tempfile::tempdir().unwrap();
        let [hero, older, hashes] = ["hero.png", "older.png", "hashes"].map(|name| folder.path().join(name));
        fs::write(&older, "old").and(fs::write(&hero, "new")).unwrap();
        let hashes = InputHashes(hashes);
        assert_eq!(hashes.changed(), None);
        hashes.keep(&[hero.clone(), folder.path().to_owned()]);
        assert_eq!(hashes.changed(), Some(Vec::new()));
        fs::rename(older, &hero).unwrap();
        assert_eq!(hashes.changed(), Some(vec![hero]));
    }
}
