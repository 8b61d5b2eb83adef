//! Project chores, run as `cargo xtask TASK`.

mod assets;
mod bench;
mod ci;
mod command;
mod gallery;
mod new;
mod package_check;
mod soak;

use std::error::Error;
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

type Outcome = Result<(), Box<dyn Error>>;

const HELP: &str = "\
cargo xtask TASK

  new DIR                    Make a small game to start from
  ci                         Run every check that gates a change
  api                        Rewrite the list of Oxel's public API
  package-check              Build games on Oxel's packages and on a git URL, and install the demos
  soak [SEED]                Run the abuse tests at length
  bench [WORKLOAD] [--json]  Measure Oxel against its peers
  assets                     Make the demos' pictures and sounds anew
  gallery                    Make the README's pictures anew, by playing the demos";

fn main() -> ExitCode {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the workspace");
    let arguments = match std::env::args_os().skip(1).map(OsString::into_string).collect::<Result<Vec<_>, _>>() {
        Ok(arguments) => arguments,
        Err(argument) => {
            eprintln!("xtask: {argument:?} is not Unicode; give a name that is");
            return ExitCode::FAILURE;
        }
    };
    let outcome = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["bench", ref arguments @ ..] => bench::run(root, arguments),
        ["new", folder] if !folder.is_empty() && !folder.starts_with('-') => new::run(root, Path::new(folder)),
        ["new", ..] => Err("`new` takes one folder, such as `cargo xtask new ../my-game`".into()),
        ["package-check"] => package_check::run(root),
        ["soak"] => soak::run(root, "1"),
        ["soak", seed] => soak::run(root, seed),
        ["ci"] => ci::run(root),
        ["api"] => command::run(&mut command::cargo(root, "run --quiet --package xtask-api")),
        ["assets"] => assets::write_all(&root.join("examples/assets")),
        ["gallery"] => gallery::write_all(root),
        [] | ["help" | "--help" | "-h"] => {
            println!("{HELP}");
            Ok(())
        }
        _ => Err(format!("there is no task {:?}\n\n{HELP}", arguments.join(" ")).into()),
    };
    outcome.inspect_err(|error| eprintln!("xtask: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
