//! Has cargo build a game for its players.

use std::collections::BTreeSet;
use std::io::BufReader;
use std::path::PathBuf;
use std::process::Stdio;

use cargo_metadata::{Message, Package};

use super::flags::{RustFlags, link_arguments};
use super::options::{Options, Platform};
use super::package::GamePackage;
use super::stale::InputHashes;
use crate::project::{cargo, inputs_of, owner_of};
use crate::report::{Outcome, read, status};

/// A download must be small, so only what runs for each pixel or contact gives up any size for speed.
const WEB_PROFILE: [&str; 9] = [
    "profile.web.inherits='release'",
    "profile.web.opt-level='z'",
    "profile.web.lto=true",
    "profile.web.codegen-units=1",
    "profile.web.debug=false",
    "profile.web.strip='debuginfo'",
    "profile.web.package.oxel-geometry.opt-level='s'",
    "profile.web.package.oxel-physics.opt-level='s'",
    "profile.web.package.oxel-render.opt-level='s'",
];

pub struct Build {
    pub program: Vec<u8>,
    /// The files of local packages that went into it: sources, and what they embed.
    pub inputs: Vec<PathBuf>,
    /// Those that are linked into it.
    pub packages: Vec<Package>,
}

pub fn compile(options: &Options, game: &GamePackage) -> Outcome<Build> {
    let target = options.target();
    let for_target = |subcommand| {
        let mut command = cargo(&game.folder, subcommand);
        command.args(["--target", &target, "--target-dir"]).arg(&game.metadata.target_directory);
        if options.platform == Platform::Web {
            command.args(["--profile", "web"]).args(WEB_PROFILE.iter().flat_map(|line| ["--config", line]));
        } else {
            command.args(["--release", "--config", "profile.release.strip='debuginfo'"]);
        }
        command
    };
    let hashes =
        InputHashes(game.metadata.target_directory.join(format!("oxel-inputs-{}-{target}", game.program)).into());
    let changed = hashes.changed();
    if changed.as_ref().is_none_or(|changed| !changed.is_empty()) {
        let owners = changed.iter().flatten().filter_map(|path| owner_of(&game.metadata, path)).chain([&game.package]);
        let names: BTreeSet<&str> = owners.map(|package| package.name.as_str()).collect();
        for_target("clean").arg("--quiet").args(names.iter().flat_map(|name| ["--package", name])).status()?;
    }

    status("Building", format_args!("{} for {target}; the first time, this takes some minutes", game.program));
    let mut build = for_target("rustc");
    build.args(["--bin", &game.program, "--features", &game.features.join(",")]).env("OXEL_SHIPPED", "1");
    let flags = RustFlags::of(&target);
    build.args(flags.arguments).envs(flags.variables);
    build.args(["--message-format", "json-render-diagnostics", "--"]).args(link_arguments(&target));
    let mut cargo = build.stdout(Stdio::piped()).spawn()?;

    let (mut program, mut packages) = (None, Vec::new());
    for message in Message::parse_stream(BufReader::new(cargo.stdout.take().expect("it is piped"))) {
        let Message::CompilerArtifact(artifact) = message? else { continue };
        // Macros and build scripts are compiled for this computer, into another folder.
        if artifact.filenames.iter().any(|file| file.iter().any(|part| part == target)) {
            program = artifact.executable.or(program);
            let package = game.metadata.packages.iter().find(|package| package.id == artifact.package_id);
            packages.push(package.cloned().ok_or(artifact.package_id));
        }
    }
    let is_built = cargo.wait()?.success();
    let program = program.filter(|_| is_built).ok_or("the game does not build; mend what cargo says above")?;
    let packages = packages.into_iter().collect::<Result<_, _>>().map_err(|id| {
        format!("{id} went into the game, but cargo does not list it, so its licence is unknown; run this again")
    })?;
    let inputs = inputs_of(program.as_ref())?;
    hashes.keep(&inputs);
    Ok(Build { program: read(program.as_ref())?, inputs, packages })
}
