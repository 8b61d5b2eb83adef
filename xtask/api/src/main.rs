//! Rewrites the list of Oxel's public API, or with `--check` compares it with the sources. With `--calls` it
//! looks for public functions that no test calls.

mod calls;
mod command;
mod exports;
mod functions;
mod impls;
mod list;
mod rustdoc;

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use oxel_files::Overwrite;
use similar::TextDiff;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const LIST: &str = "crates/oxel/public-api.txt";

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("xtask-api: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run() -> Outcome {
    if let Some(outcome) = rustdoc::stand_in().or_else(calls::stand_in) {
        return outcome;
    }
    let root = root();
    let current = || list::render(&rustdoc::document(root)?);
    match &env::args_os().skip(1).collect::<Vec<_>>()[..] {
        [] => Ok(oxel_files::write(&root.join(LIST), current()?.as_bytes(), Overwrite::Any)?),
        [flag] if flag == "--check" => compare(&fs::read_to_string(root.join(LIST)).unwrap_or_default(), &current()?),
        [flag] if flag == "--calls" => calls::check(root, &fs::read_to_string(root.join(LIST))?),
        _ => Err("the only arguments are `--check` and `--calls`".into()),
    }
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("it lies in xtask")
}

fn compare(listed: &str, current: &str) -> Outcome {
    // Git may check the list out with either line ending.
    let listed = listed.replace("\r\n", "\n");
    if listed == current {
        return Ok(());
    }
    let diff = TextDiff::from_lines(listed.as_str(), current).unified_diff().header(LIST, "the sources").to_string();
    Err(format!(
        "the public API has changed:\n\n{diff}\nIf that is meant, run `cargo xtask api` and commit {LIST}. \
         A line that goes or changes may break games: see docs/compatibility.md."
    )
    .into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_shows_as_a_diff_with_its_remedy() {
        assert!(compare("a\r\nb\r\n", "a\nb\n").is_ok());
        let error = compare("a\nb\n", "a\nc\n").unwrap_err().to_string();
        assert!(error.contains(" a\n-b\n+c\n") && error.contains("run `cargo xtask api`"), "{error}");
    }
}
