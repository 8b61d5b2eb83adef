//! Project chores, run as `cargo xtask TASK`.

mod assets;
mod bench;
mod ci;
mod command;
mod fuzz;
mod gallery;
mod package_check;
mod ports;
mod soak;
mod unoptimised;

use std::error::Error;
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use oxel_template::{Source, Tool};

type Outcome = Result<(), Box<dyn Error>>;

const HELP: &str = "\
cargo xtask TASK

  new DIR                    Make a small game to start from
  ci                         Run every check that gates a change
  api                        Rewrite the list of Oxel's public API
  api-calls                  Fail if a public function is called by no test
  package-check              Install the tool and build its games, from packages and from a git URL
  platforms [PLATFORM..]     Ship games, and play them in a browser, under Wine, on Wayland and on ARM
  edit-loop                  Play a new game under `cargo oxel dev`, edit it, and look
  analyzer                   Ask a real rust-analyzer about markup
  ports [GAME..]             Port the porter's test games, and play each by the script of its original
  soak [SEED]                Run the abuse tests at length
  fuzz SECONDS [PARSER..]    Run libFuzzer on each of our parsers for so long
  bench [WORKLOAD] [--json]  Measure Oxel against its peers, or with `browser` in Chromium
  assets                     Make the demos' pictures and sounds, and a new game's icon, anew
  gallery                    Make the manual's pictures anew, by playing its samples and the demos";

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
        ["new", folder] if !folder.is_empty() && !folder.starts_with('-') => {
            let made = oxel_template::write(Path::new(folder), &Source::Checkout(root.to_owned()), Tool::FromCheckout);
            made.map(|advice| println!("{advice}")).map_err(Into::into)
        }
        ["new", ..] => Err("`new` takes one folder, such as `cargo xtask new ../my-game`".into()),
        ["package-check"] => package_check::run(root),
        ["platforms", ref names @ ..] => {
            command::run(command::cargo(root, "run --package xtask-platforms --").args(names))
        }
        [check @ ("edit-loop" | "analyzer")] => {
            command::run(command::cargo(root, "run --package xtask-editing --").arg(check))
        }
        ["ports", ref names @ ..] => ports::run(root, names),
        ["soak"] => soak::run(root, "1"),
        ["soak", seed] => soak::run(root, seed),
        ["fuzz", seconds, ref parsers @ ..] => fuzz::run(root, seconds, parsers),
        ["ci"] => ci::run(root),
        ["api"] => command::run(&mut command::cargo(root, "run --quiet --package xtask-api")),
        ["api-calls"] => command::run(&mut command::cargo(root, "run --quiet --package xtask-api -- --calls")),
        ["assets"] => assets::write_all(root),
        ["gallery"] => gallery::write_all(root),
        [] | ["help" | "--help" | "-h"] => {
            println!("{HELP}");
            Ok(())
        }
        _ => Err(format!("there is no task {:?}\n\n{HELP}", arguments.join(" ")).into()),
    };
    outcome.inspect_err(|error| eprintln!("xtask: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
