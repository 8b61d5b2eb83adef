//! The files that a program was built from, and how they differ now.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use oxel_live::{Edit, History, Site, Stamp};
use proc_macro2::TokenTree;

use super::outline::Outline;
use crate::source::{for_each_token, with_tokens};

/// A game reads files of these kinds from the disk while it is being edited, though it embeds them.
const ASSET_ENDINGS: &[&str] = &[
    "ase",
    "aseprite",
    "gif",
    "jpeg",
    "jpg",
    "json",
    "mp3",
    "oga",
    "ogg",
    "otf",
    "png",
    "tiled-project",
    "tj",
    "tmj",
    "tmx",
    "tsj",
    "tsx",
    "ttf",
    "tx",
    "wav",
    "world",
];

/// What these embed is only bytes to the engine.
const INCLUDING_MACROS: [&str; 3] = ["include_bytes", "include_str", "translations"];

pub struct Inputs {
    /// The compiler is given the paths in it without it.
    workspace: PathBuf,
    files: BTreeMap<PathBuf, Input>,
}

struct Input {
    stamp: Option<Stamp>,
    bytes: Vec<u8>,
}

impl Inputs {
    /// Leaves out the assets, which the game follows by itself.
    pub fn read(workspace: &Path, paths: Vec<PathBuf>) -> Self {
        let (assets, code): (Vec<_>, Vec<_>) =
            paths.into_iter().filter(|path| !path.is_dir()).partition(|path| is_asset(path));
        let with_input = |path: PathBuf| {
            let input = Input::read(&path);
            (path, input)
        };
        let mut files: BTreeMap<_, _> = code.into_iter().map(with_input).collect();
        let included: String = files.values().filter_map(Input::text).flat_map(included_paths).collect();
        let is_included =
            |path: &PathBuf| path.file_name().is_some_and(|name| included.contains(&*name.to_string_lossy()));
        files.extend(assets.into_iter().filter(is_included).map(with_input));
        Self { workspace: workspace.to_owned(), files }
    }

    /// The same files, as they are now.
    pub fn read_again(&self) -> Self {
        let files = self.files.keys().map(|path| (path.clone(), Input::read(path))).collect();
        Self { workspace: self.workspace.clone(), files }
    }

    pub fn stamps(&self) -> impl Iterator<Item = (&Path, Option<Stamp>)> {
        self.files.iter().map(|(path, input)| (&**path, input.stamp))
    }

    /// Whether one was saved after `start`, with other contents than it has in `earlier`.
    pub fn has_news(&self, start: SystemTime, earlier: Option<&Self>) -> bool {
        self.files.iter().any(|(path, input)| {
            input.stamp.is_some_and(|stamp| (start..=SystemTime::now()).contains(&stamp.modified))
                && earlier.and_then(|earlier| earlier.files.get(path)).is_none_or(|known| known.bytes != input.bytes)
        })
    }

    /// Those that have been replaced by a file from before `time`, which cargo takes for no change.
    pub fn replaced_by_older(&self, time: SystemTime) -> impl Iterator<Item = &Path> {
        self.changed().filter(move |(_, now)| now.stamp.is_some_and(|now| now.modified < time)).map(|(path, _)| path)
    }

    /// What a game with this history must be sent to show the files as they are now. `None` if that takes a build.
    pub fn edits_for(&self, history: &History) -> Option<Vec<Edit>> {
        let (shown, mut edits) = (history.last_values(), Vec::new());
        let changed: HashMap<&Path, Input> = self.changed().collect();
        for (path, built) in &self.files {
            // A file that is as it was built may still have to take an edit back.
            if !changed.contains_key(&**path) && !shown.keys().any(|site| site.file == self.name_of(path)) {
                continue;
            }
            let outline = self.outline(path, built)?;
            let wanted = outline.with_values_of(self.outline(path, changed.get(&**path).unwrap_or(built))?)?;
            let differs =
                |(built, wanted): &(&Edit, Edit)| **shown.get(&built.site).unwrap_or(&&built.value) != wanted.value;
            edits.extend(outline.literals.iter().zip(wanted).filter(differs).map(|(_, wanted)| wanted));
        }
        Some(edits)
    }

    /// Makes a history of this build one of a later build.
    pub fn hand_over(&self, history: &mut History, later: &Self) {
        let shown = history.last_values();
        let edited = self.files.iter().filter(|(path, _)| shown.keys().any(|site| site.file == self.name_of(path)));
        let sites = edited.filter_map(|(path, built)| {
            Some(self.outline(path, built)?.sites_in(&later.outline(path, later.files.get(path)?)?, &shown))
        });
        let moved: HashMap<Site, Edit> = sites.flatten().collect();
        history.rebase(|site| moved.get(site).cloned());
    }

    /// Each with what it is now.
    fn changed(&self) -> impl Iterator<Item = (&Path, Input)> {
        let touched = self.files.iter().filter(|(path, built)| Stamp::of(path) != built.stamp);
        touched.filter_map(|(path, built)| {
            let now = Input::read(path);
            (now.stamp.is_none() || now.bytes != built.bytes).then_some((&**path, now))
        })
    }

    fn outline(&self, path: &Path, input: &Input) -> Option<Outline> {
        Outline::read(self.name_of(path), input.text().filter(|_| input.stamp.is_some() && has_ending(path, "rs"))?)
    }

    fn name_of<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(&self.workspace).unwrap_or(path)
    }
}

impl Input {
    fn read(path: &Path) -> Self {
        // If it changes between the two, its stamp is out of date and it is read again.
        let stamp = Stamp::of(path);
        Self { stamp, bytes: std::fs::read(path).unwrap_or_default() }
    }

    fn text(&self) -> Option<&str> {
        str::from_utf8(&self.bytes).ok()
    }
}

fn is_asset(path: &Path) -> bool {
    ASSET_ENDINGS.iter().any(|ending| has_ending(path, ending))
}

fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

/// The arguments of the macros that embed plain bytes.
fn included_paths(text: &str) -> Option<String> {
    INCLUDING_MACROS.iter().find(|name| text.contains(*name))?;
    let (mut found, mut is_next) = (String::new(), false);
    with_tokens(text, |tokens| {
        for_each_token(tokens, &mut |token, _| match token {
            TokenTree::Ident(name) => is_next = INCLUDING_MACROS.iter().any(|known| name == known),
            TokenTree::Group(arguments) if std::mem::take(&mut is_next) => found += &arguments.to_string(),
            _ => {}
        });
    })?;
    Some(found)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use oxel_live::{Entry, Literal};

    use super::*;

    const SOURCE: &str = r#"texture!("hero.png"); include_str!("waves.json"); scene! { <text fontSize={8} /> }"#;

    fn built(folder: &Path) -> Inputs {
        let files = ["main.rs", "hero.png", "waves.json"].map(|name| folder.join(name));
        files.iter().for_each(|file| fs::write(file, SOURCE).unwrap());
        Inputs::read(folder, files.into())
    }

    #[test]
    fn an_edit_that_is_undone_is_taken_back() {
        let (folder, mut history) = (tempfile::tempdir().unwrap(), History::default());
        let inputs = built(folder.path());
        for size in [100, 8] {
            fs::write(folder.path().join("main.rs"), SOURCE.replace('8', &size.to_string())).unwrap();
            let edits = inputs.edits_for(&history).unwrap();
            assert_eq!(Vec::from_iter(edits.iter().map(|edit| &edit.value)), [&Literal::Int(size)]);
            assert_eq!(edits[0].site.file, Path::new("main.rs"));
            history.extend(edits.into_iter().map(Entry::Edit));
            assert_eq!(inputs.edits_for(&history), Some(Vec::new()));
        }
    }

    #[test]
    fn an_undo_during_a_build_is_news() {
        let folder = tempfile::tempdir().unwrap();
        let (previous, file) = (built(folder.path()), folder.path().join("main.rs"));
        fs::write(&file, "edited").unwrap();
        let compiled = previous.read_again();
        assert!(!previous.read_again().has_news(SystemTime::UNIX_EPOCH, Some(&compiled)));
        fs::write(&file, SOURCE).unwrap();
        assert!(previous.read_again().has_news(SystemTime::UNIX_EPOCH, Some(&compiled)));
    }

    #[test]
    fn an_asset_needs_no_build_but_plain_bytes_and_half_a_file_do() {
        for (name, text, needs_build) in
            [("hero.png", "", false), ("waves.json", "", true), ("main.rs", &SOURCE[..70], true)]
        {
            let folder = tempfile::tempdir().unwrap();
            let inputs = built(folder.path());
            fs::write(folder.path().join(name), text).unwrap();
            assert_eq!(inputs.edits_for(&History::default()).is_none(), needs_build, "{name}");
        }
    }
}
