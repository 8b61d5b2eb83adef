//! Notices that files have changed.
//!
//! It asks for their metadata, where a system's own events would also tell of reads, lose a file that an editor saves
//! by renaming, and say nothing in a folder that is shared with a container or a virtual machine.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// How often to [`look`](Watch::look).
pub const LOOK_INTERVAL: Duration = Duration::from_millis(80);

/// Changes whenever a file is written or replaced.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp {
    /// When it was last written, by its own account.
    pub modified: SystemTime,
    created: Option<SystemTime>,
    length: u64,
}

/// Some files, as they were last seen.
#[derive(Default)]
pub struct Watch {
    stamps: BTreeMap<PathBuf, Option<Stamp>>,
    changed: BTreeSet<PathBuf>,
}

impl Stamp {
    /// `None` if there is no such file.
    pub fn of(path: &Path) -> Option<Self> {
        let found = path.metadata().ok().filter(|found| found.is_file())?;
        Some(Self { modified: found.modified().ok()?, created: found.created().ok(), length: found.len() })
    }
}

impl Watch {
    /// Watches a file that had this stamp when it was read, unless it does so already.
    pub fn add(&mut self, path: PathBuf, stamp: Option<Stamp>) {
        self.stamps.entry(path).or_insert(stamp);
    }

    /// Takes a file as it is now for unchanged.
    pub fn accept(&mut self, path: &Path) {
        self.stamps.insert(path.to_owned(), Stamp::of(path));
    }

    /// The files that have changed. It holds them back while any goes on changing, as in a burst of saves.
    pub fn look(&mut self) -> BTreeSet<PathBuf> {
        let mut is_quiet = true;
        for (path, known) in &mut self.stamps {
            if std::mem::replace(known, Stamp::of(path)) != *known {
                self.changed.insert(path.clone());
                is_quiet = false;
            }
        }
        if is_quiet { std::mem::take(&mut self.changed) } else { BTreeSet::new() }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_burst_of_saves_is_one_change_and_a_read_is_none() {
        let folder = tempfile::tempdir().unwrap();
        let [file, draft] = ["main.rs", "main.rs~"].map(|name| folder.path().join(name));
        fs::write(&file, "old").unwrap();
        let mut watch = Watch::default();
        watch.add(file.clone(), Stamp::of(&file));

        fs::remove_file(&file).unwrap();
        assert!(watch.look().is_empty());
        fs::write(&draft, "newer").and(fs::rename(&draft, &file)).unwrap();
        assert!(watch.look().is_empty());
        assert_eq!(watch.look(), [file.clone()].into());

        fs::read(&file).unwrap();
        assert!(watch.look().is_empty() && watch.look().is_empty());
    }
}
