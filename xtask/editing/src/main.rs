//! Edits a new game as its author would. It runs on Debian or Ubuntu, and keeps its files in `target/editing`.

mod analyzer;
mod edit_loop;
mod game;

use std::process::ExitCode;

use xtask_support::process::Outcome;

use self::game::NewGame;

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("editing: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run() -> Outcome {
    match std::env::args().nth(1).as_deref() {
        Some("edit-loop") => edit_loop::check(&NewGame::make()?),
        Some("analyzer") => analyzer::check(&NewGame::make()?),
        _ => Err("give `edit-loop` or `analyzer`".into()),
    }
}
