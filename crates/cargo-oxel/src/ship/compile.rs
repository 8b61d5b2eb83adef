//! Has cargo build a game for its players.

use std::env;
use std::io::BufReader;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use cargo_metadata::{Message, PackageId};

use super::options::{Options, Platform};
use super::package::GamePackage;
use crate::report::{Outcome, read, status};

/// What a program has on Linux, so that markup nests as deep everywhere. Windows and wasm give it one or two MiB.
const STACK_BYTES: u32 = 8 << 20;

/// A download must be small, so only what runs for each pixel or contact is compiled for speed.
const WEB_PROFILE: [&str; 9] = [
    "profile.web.inherits='release'",
    "profile.web.opt-level='s'",
    "profile.web.lto=true",
    "profile.web.codegen-units=1",
    "profile.web.debug=false",
    "profile.web.strip='debuginfo'",
    "profile.web.package.oxel-geometry.opt-level=3",
    "profile.web.package.oxel-physics.opt-level=3",
    "profile.web.package.oxel-render.opt-level=3",
];

pub struct Build {
    pub program: Vec<u8>,
    /// The files of local packages that went into it: sources, and what they embed.
    pub inputs: Vec<PathBuf>,
    /// Those that are linked into it.
    pub packages: Vec<PackageId>,
}

pub fn cargo(game: &GamePackage, subcommand: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.arg(subcommand).current_dir(&game.folder);
    command
}

pub fn compile(options: &Options, game: &GamePackage) -> Outcome<Build> {
    let target = options.target();
    let for_target = |subcommand| {
        let mut command = cargo(game, subcommand);
        command.args(["--target", &target, "--target-dir"]).arg(&game.metadata.target_directory);
        if options.platform == Platform::Web {
            command.args(["--profile", "web"]).args(WEB_PROFILE.iter().flat_map(|line| ["--config", line]));
        } else {
            command.args(["--release", "--config", "profile.release.strip='debuginfo'"]);
        }
        command
    };
    // Cargo goes by the times of files, and would keep an embedded asset that has been replaced by an older one.
    for_target("clean").args(["--quiet", "--package", &game.package.name]).status()?;

    status("Building", format_args!("{} for {target}; the first time, this takes some minutes", game.program));
    let mut build = for_target("rustc");
    build.args(["--bin", &game.program, "--features", &game.features.join(",")]).env("OXEL_SHIPPED", "1");
    add_rustflags(&mut build, &target)?;
    build.args(["--message-format", "json-render-diagnostics", "--"]).args(link_arguments(&target));
    let mut cargo = build.stdout(Stdio::piped()).spawn()?;

    let (mut program, mut packages) = (None, Vec::new());
    for message in Message::parse_stream(BufReader::new(cargo.stdout.take().expect("it is piped"))) {
        let Message::CompilerArtifact(artifact) = message? else { continue };
        // Macros and build scripts are compiled for this computer, into another folder.
        if artifact.filenames.iter().any(|file| file.iter().any(|part| part == target)) {
            program = artifact.executable.or(program);
            packages.push(artifact.package_id);
        }
    }
    let is_built = cargo.wait()?.success();
    let program = program.filter(|_| is_built).ok_or("the game does not build; mend what cargo says above")?;
    let inputs = listed_inputs(&String::from_utf8_lossy(&read(program.with_extension("d").as_ref())?));
    Ok(Build { program: read(program.as_ref())?, inputs, packages })
}

/// Cargo takes its flags from only one place, so ours join the author's where those are.
fn add_rustflags(build: &mut Command, target: &str) -> Outcome {
    let encoded = env::var("CARGO_ENCODED_RUSTFLAGS").map(|flags| flags.split('\x1f').map(String::from).collect());
    let theirs: Result<Vec<_>, _> =
        encoded.or_else(|_| env::var("RUSTFLAGS").map(|flags| flags.split_whitespace().map(String::from).collect()));
    if let Ok(theirs) = theirs {
        let all: Vec<_> = theirs.into_iter().filter(|flag| !flag.is_empty()).chain(rustflags(target)).collect();
        build.env("CARGO_ENCODED_RUSTFLAGS", all.join("\x1f"));
    } else {
        let ours = serde_json::to_string(&rustflags(target))?;
        build.arg("--config").arg(format!("target.'{target}'.rustflags={ours}"));
    }
    Ok(())
}

fn rustflags(target: &str) -> Vec<String> {
    let feature = match target.split('-').collect::<Vec<_>>()[..] {
        ["wasm32", ..] => Some("simd128"),
        // Otherwise the game needs VCRUNTIME140.dll, which Windows does not come with.
        [.., "msvc"] => Some("crt-static"),
        _ => None,
    };
    // Each place where a game can panic holds the path of its source, and so the author's user name.
    let home = env::home_dir().filter(|home| home.parent().is_some());
    let hidden = home.map(|home| format!("--remap-path-prefix={}=~", home.display()));
    feature.map(|feature| format!("-Ctarget-feature=+{feature}")).into_iter().chain(hidden).collect()
}

fn link_arguments(target: &str) -> Option<String> {
    match target.split('-').collect::<Vec<_>>()[..] {
        ["wasm32", ..] => Some(format!("-Clink-arg=-zstack-size={STACK_BYTES}")),
        [.., "msvc"] => Some(format!("-Clink-arg=/STACK:{STACK_BYTES}")),
        [.., "windows", _] => Some(format!("-Clink-arg=-Wl,--stack,{STACK_BYTES}")),
        _ => None,
    }
}

/// From the rule for make that cargo writes beside a program.
fn listed_inputs(rule: &str) -> Vec<PathBuf> {
    let rule = rule.replace("\\ ", "\0");
    let inputs = rule.lines().next().and_then(|line| line.split_once(": ")).map_or("", |(_, inputs)| inputs);
    inputs.split(' ').map(|path| path.replace('\0', " ").into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_msvc_build_needs_no_runtime_and_the_web_has_simd() {
        assert!(rustflags("x86_64-pc-windows-msvc").contains(&"-Ctarget-feature=+crt-static".to_owned()));
        assert!(rustflags("wasm32-unknown-unknown").contains(&"-Ctarget-feature=+simd128".to_owned()));
    }

    #[test]
    fn inputs_may_have_spaces_and_drives() {
        let inputs = listed_inputs("C:\\my\\ game\\hop.exe: C:\\my\\ game\\main.rs /a/b:\\ c.png\n");
        assert_eq!(inputs, ["C:\\my game\\main.rs", "/a/b: c.png"].map(PathBuf::from));
    }
}
