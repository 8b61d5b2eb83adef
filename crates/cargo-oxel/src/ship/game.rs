//! All that is known of a game once it is built, whatever its platform.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use cargo_metadata::semver::Version;
use walkdir::WalkDir;

use super::compile::Build;
use super::icon::Icon;
use super::options::Platform;
use super::package::{BuiltInFont, GamePackage};
use super::sources::Findings;
use super::{assets, licences};
use crate::project::owner_of;
use crate::report::{Outcome, megabytes, read, status};

const USUAL_ICON: &str = "assets/icon.png";

pub struct Game {
    /// That of its program, without an ending.
    pub name: String,
    /// It has no control characters, which XML cannot hold.
    pub title: String,
    pub version: Version,
    pub identifier: Option<String>,
    pub program: Vec<u8>,
    pub icon: Icon,
    /// What it loads at run time, by the paths that it does so with.
    pub assets: BTreeMap<String, Vec<u8>>,
    pub licences: String,
    /// The built-in fonts that it uses, and the letters that it may show.
    pub fonts: BTreeSet<BuiltInFont>,
    pub letters: BTreeSet<char>,
}

impl Game {
    /// Fails as [`gather`](Self::gather) would for a path in the manifest, but before the wait for a build.
    pub fn check_settings(GamePackage { folder, settings, .. }: &GamePackage) -> Outcome {
        Icon::load(settings.icon.as_ref().map(|path| folder.join(path)).as_deref())?;
        assets::list(folder, settings.assets.as_deref().unwrap_or_default()).map(drop)
    }

    pub fn gather(platform: Platform, package: &GamePackage, build: Build) -> Outcome<Self> {
        let (GamePackage { folder, settings, .. }, inputs) = (package, own_inputs(package, &build));
        let mut findings = Findings::default();
        for path in &inputs {
            match (as_text(&read(path)?), path.extension().is_some_and(|ending| ending == "rs")) {
                (Some(source), true) => findings.add_source(&source),
                (text, _) => findings.add_text(&text.unwrap_or_default()),
            }
        }

        let roots = settings.assets.clone().map_or_else(|| assets::usual_roots(folder, &findings), Ok)?;
        let mut files = assets::list(folder, &roots)?;
        if settings.assets.is_none() && !findings.loads_files {
            files.retain(|_, path| findings.opens_files && platform != Platform::Web && !inputs.contains(path));
        }
        if findings.loads_files {
            files.extend(assets::projects_above(folder, &files));
        }
        let assets: BTreeMap<_, _> =
            files.into_iter().map(|(name, path)| Ok((name, read(&path)?))).collect::<Outcome<_>>()?;
        if !assets.is_empty() {
            let size = megabytes(assets.values().map(Vec::len).sum());
            status("Including", format_args!("{} files from {} ({size})", assets.len(), roots.join(", ")));
        }
        assets.values().filter_map(|bytes| as_text(bytes)).for_each(|text| findings.add_text(&text));
        findings.add_text(&settings.letters);

        let title = settings.title.as_deref().or(findings.title()).unwrap_or_default().replace(char::is_control, " ");
        let icon = settings.icon.as_ref().map(|path| folder.join(path));
        let found =
            findings.icon().into_iter().chain([USUAL_ICON]).map(|path| folder.join(path)).find(|path| path.is_file());
        Ok(Self {
            name: package.program.clone(),
            title: if title.trim().is_empty() { package.program.clone() } else { title },
            version: package.package.version.clone(),
            identifier: settings.identifier.clone(),
            icon: Icon::load(icon.or(found).as_deref())?,
            assets,
            licences: licences::collect(&build.packages)?,
            fonts: findings.fonts.into_iter().chain(settings.fonts.clone()).chain([BuiltInFont::SansSerif]).collect(),
            letters: findings.letters,
            program: build.program,
        })
    }

    #[cfg(test)]
    pub fn sample(title: &str, program: Vec<u8>) -> Self {
        Self {
            name: "hop".to_owned(),
            title: title.to_owned(),
            version: Version::new(1, 2, 3),
            identifier: None,
            program,
            icon: Icon::load(None).unwrap(),
            assets: [("assets/a.png".to_owned(), vec![1, 2])].into(),
            licences: "MIT".to_owned(),
            fonts: [BuiltInFont::SansSerif].into(),
            letters: BTreeSet::new(),
        }
    }
}

/// The real paths of the files that went into a game, without the engine's.
fn own_inputs(game: &GamePackage, build: &Build) -> BTreeSet<PathBuf> {
    let engine = game.engine();
    let is_engines = |path: &Path| owner_of(&game.metadata, path).is_some_and(|owner| engine.contains(&owner.id));
    // Cargo lists only local files, but a library for Oxel from elsewhere may show text too.
    let libraries = build
        .packages
        .iter()
        .filter(|package| package.source.is_some() && package.dependencies.iter().any(|used| used.name == "oxel"));
    let of_libraries =
        libraries.flat_map(|library| WalkDir::new(library.manifest_path.with_file_name("src"))).flatten();
    let paths = build.inputs.iter().cloned().chain(of_libraries.map(walkdir::DirEntry::into_path));
    paths.filter(|path| path.is_file() && !is_engines(path)).flat_map(|path| path.canonicalize()).collect()
}

fn as_text(bytes: &[u8]) -> Option<String> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    (!is_malformed).then(|| text.into_owned())
}
