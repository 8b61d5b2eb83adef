//! The game's package, as cargo describes it.

use std::collections::HashSet;
use std::path::PathBuf;

use cargo_metadata::{CargoOpt, Metadata, MetadataCommand, Package, PackageId};
use serde::Deserialize;

use super::flags::RustFlags;
use super::options::Options;
use crate::project::{Project, read_metadata, workspace};
use crate::report::Outcome;

/// What stands under `[package.metadata.oxel]`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub title: Option<String>,
    pub icon: Option<PathBuf>,
    pub assets: Option<Vec<String>>,
    pub identifier: Option<String>,
    pub fonts: Vec<BuiltInFont>,
    pub letters: String,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "kebab-case")]
pub enum BuiltInFont {
    SansSerif,
    Bold,
    Serif,
    Monospace,
}

pub struct GamePackage {
    pub package: Package,
    pub folder: PathBuf,
    /// The name of its binary.
    pub program: String,
    pub settings: Settings,
    /// What to turn on for this platform.
    pub features: Vec<String>,
    /// With every package that it is built from.
    pub metadata: Metadata,
}

impl GamePackage {
    /// The one that cargo would run in the working directory, unless the options name another.
    pub fn find(options: &Options) -> Outcome<Self> {
        let project = Project::find(&workspace()?, &options.choice)?;
        let (package, name, manifest) = (&project.package, &project.package.name, &project.package.manifest_path);
        let settings = package.metadata.get("oxel").map(Settings::deserialize).transpose().map_err(|error| {
            format!("`[package.metadata.oxel]` in {manifest} is wrong: {error}; see `cargo oxel ship --help`")
        })?;
        let features = Vec::from_iter(options.needs_udev().then(|| project.engine_feature("gamepad")));
        // Which packages a game needs can depend on the flags.
        let (flags, mut command) = (RustFlags::of(&options.target()), MetadataCommand::new());
        command.other_options([vec!["--filter-platform".to_owned(), options.target()], flags.arguments].concat());
        flags.variables.into_iter().for_each(|(name, value)| _ = command.env(name, value));
        command.manifest_path(manifest).features(CargoOpt::SomeFeatures(features.clone()));
        let metadata = read_metadata(command.verbose(true))?;
        let own = env!("CARGO_PKG_VERSION");
        if let Some(other) =
            metadata.packages.iter().find(|used| used.name == "oxel" && used.version.to_string() != own)
        {
            let theirs = &other.version;
            return Err(format!(
                "{name} uses Oxel {theirs}, and this tool is {own}; run `cargo install cargo-oxel@{theirs}`"
            )
            .into());
        }
        Ok(Self {
            folder: project.folder().into(),
            program: project.program,
            settings: settings.unwrap_or_default(),
            features,
            metadata,
            package: project.package,
        })
    }

    /// Oxel, and all that it is built from.
    pub fn engine(&self) -> HashSet<&PackageId> {
        let mut waiting =
            Vec::from_iter(self.metadata.packages.iter().filter(|used| used.name == "oxel").map(|oxel| &oxel.id));
        let mut found = HashSet::new();
        while let Some(id) = waiting.pop() {
            if found.insert(id) {
                waiting.extend(self.metadata.resolve.iter().flat_map(|resolve| &resolve[id].dependencies));
            }
        }
        found
    }
}
