//! The game's package, as cargo describes it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use cargo_metadata::{CargoOpt, DependencyKind, Metadata, MetadataCommand, Package, PackageId};
use serde::Deserialize;

use super::flags::RustFlags;
use super::options::Options;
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
        let package = choose_package(&read_metadata(MetadataCommand::new().no_deps())?, options.package.as_deref())?;
        let (name, manifest) = (&package.name, &package.manifest_path);
        let settings = package.metadata.get("oxel").map(Settings::deserialize).transpose().map_err(|error| {
            format!("`[package.metadata.oxel]` in {manifest} is wrong: {error}; see `cargo oxel ship --help`")
        })?;
        let oxel = (package
            .dependencies
            .iter()
            .find(|used| used.name == "oxel" && used.kind == DependencyKind::Normal))
        .ok_or_else(|| {
            format!("{name} does not depend on Oxel; add `oxel` to its dependencies, or run this in a game's folder")
        })?;
        let gamepad = format!("{}/gamepad", oxel.rename.as_deref().unwrap_or("oxel"));
        let features = Vec::from_iter(options.needs_udev().then_some(gamepad));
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
            folder: manifest.parent().unwrap_or(manifest).into(),
            program: choose_program(&package, options.program.as_deref())?,
            settings: settings.unwrap_or_default(),
            features,
            metadata,
            package,
        })
    }

    /// The package in whose folder a file lies.
    pub fn owner_of(&self, path: &Path) -> Option<&Package> {
        let around =
            self.metadata.packages.iter().filter(|package| path.starts_with(package.manifest_path.with_file_name("")));
        around.max_by_key(|package| package.manifest_path.as_str().len())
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

fn read_metadata(command: &MetadataCommand) -> Outcome<Metadata> {
    command.exec().map_err(|error| {
        let cause = match error {
            cargo_metadata::Error::CargoMetadata { stderr } => stderr.trim().trim_start_matches("error: ").to_owned(),
            other => other.to_string(),
        };
        format!("cargo cannot read the game here; run this in a folder where `cargo run` plays one. {cause}").into()
    })
}

fn choose_package(workspace: &Metadata, wanted: Option<&str>) -> Outcome<Package> {
    let games: Vec<&Package> = match wanted {
        Some(name) => workspace.workspace_packages().into_iter().filter(|package| package.name == name).collect(),
        None => workspace.workspace_default_packages(),
    };
    let has_program = |package: &&Package| package.targets.iter().any(|target| target.is_bin());
    match games.into_iter().filter(has_program).collect::<Vec<_>>()[..] {
        [only] => Ok(only.clone()),
        _ => {
            let names: Vec<_> = workspace
                .workspace_packages()
                .into_iter()
                .filter(has_program)
                .map(|package| package.name.as_str())
                .collect();
            Err(match (wanted, names.join(", ")) {
                (_, names) if names.is_empty() => {
                    "no package here has a program; give the game a src/main.rs".to_owned()
                }
                (Some(name), names) => format!("no package {name:?} has a program; give --package one of {names}"),
                (None, names) => format!("it is not clear which game to ship; give --package one of {names}"),
            }
            .into())
        }
    }
}

fn choose_program(package: &Package, wanted: Option<&str>) -> Outcome<String> {
    let names: Vec<&str> =
        package.targets.iter().filter(|target| target.is_bin()).map(|target| &*target.name).collect();
    match (wanted.or(package.default_run.as_deref()), &names[..]) {
        (Some(name), _) if names.contains(&name) => Ok(name.to_owned()),
        (None, &[only]) => Ok(only.to_owned()),
        (Some(name), _) => {
            Err(format!("{} has no program {name:?}; give --bin one of {}", package.name, names.join(", ")).into())
        }
        (None, _) => {
            Err(format!("{} has several programs; give --bin one of {}", package.name, names.join(", ")).into())
        }
    }
}
