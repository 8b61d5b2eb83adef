//! The game in the working directory, as cargo describes it.

use std::path::{Path, PathBuf};
use std::process::Command;

use cargo_metadata::{DependencyKind, Metadata, MetadataCommand, Package};

use crate::report::{Outcome, read};

/// Which game is meant, where there are several.
#[derive(Default)]
pub struct Choice {
    pub package: Option<String>,
    pub program: Option<String>,
}

pub struct Project {
    pub package: Package,
    /// The name of its binary.
    pub program: String,
    /// What the package calls its dependency on Oxel.
    engine: String,
}

impl Project {
    /// The one that cargo would run, unless the choice names another.
    pub fn find(workspace: &Metadata, choice: &Choice) -> Outcome<Self> {
        let package = choose_package(workspace, choice.package.as_deref())?;
        let oxel = package.dependencies.iter().find(|used| used.name == "oxel" && used.kind == DependencyKind::Normal);
        let oxel = oxel.ok_or_else(|| {
            let name = &package.name;
            format!("{name} does not depend on Oxel; add `oxel` to its dependencies, or run this in a game's folder")
        })?;
        Ok(Self {
            engine: oxel.rename.clone().unwrap_or_else(|| "oxel".to_owned()),
            program: choose_program(&package, choice.program.as_deref())?,
            package,
        })
    }

    pub fn folder(&self) -> &Path {
        folder_of(&self.package)
    }

    /// One of Oxel's features, as cargo's `--features` takes it.
    pub fn engine_feature(&self, feature: &str) -> String {
        format!("{}/{feature}", self.engine)
    }
}

pub fn cargo(folder: &Path, subcommand: &str) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.arg(subcommand).current_dir(folder);
    command
}

/// That of the working directory, without what it depends on.
pub fn workspace() -> Outcome<Metadata> {
    read_metadata(MetadataCommand::new().no_deps())
}

/// The package in whose folder a file lies.
pub fn owner_of<'a>(metadata: &'a Metadata, path: &Path) -> Option<&'a Package> {
    let around = metadata.packages.iter().filter(|package| path.starts_with(folder_of(package)));
    around.max_by_key(|package| package.manifest_path.as_str().len())
}

/// The files of local packages that went into a program, from the rule for make that cargo writes beside it.
pub fn inputs_of(program: &Path) -> Outcome<Vec<PathBuf>> {
    Ok(listed_inputs(&String::from_utf8_lossy(&read(&program.with_extension("d"))?)))
}

pub fn folder_of(package: &Package) -> &Path {
    package.manifest_path.parent().unwrap_or(&package.manifest_path).as_std_path()
}

pub fn read_metadata(command: &MetadataCommand) -> Outcome<Metadata> {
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
                (None, names) => format!("it is not clear which game is meant; give --package one of {names}"),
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

fn listed_inputs(rule: &str) -> Vec<PathBuf> {
    let rule = rule.replace("\\ ", "\0");
    let inputs = rule.lines().next().and_then(|line| line.split_once(": ")).map_or("", |(_, inputs)| inputs);
    inputs.split(' ').map(|path| path.replace('\0', " ").into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inputs_may_have_spaces_and_drives() {
        let inputs = listed_inputs("C:\\my\\ game\\hop.exe: C:\\my\\ game\\main.rs /a/b:\\ c.png\n");
        assert_eq!(inputs, ["C:\\my game\\main.rs", "/a/b: c.png"].map(PathBuf::from));
    }
}
