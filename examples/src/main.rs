//! The arcade as a program. `--help` tells how to use it.

mod cli;

use std::io::{self, Write};
use std::process::ExitCode;

use oxel_demos::DEMOS;

use self::cli::{HELP, Request};

/// The exit code for a command line that makes no sense, as opposed to a run that failed.
const BAD_USAGE: u8 = 2;

fn main() -> ExitCode {
    // `RUST_LOG=oxel=info` also tells how frames reach the window.
    env_logger::init_from_env(env_logger::Env::new().default_filter_or("oxel=warn"));
    match Request::from_arguments() {
        Ok(Request::Help) => print([HELP]),
        Ok(Request::List) => print(DEMOS.iter().map(|demo| demo.name)),
        Ok(Request::Play(run)) => match run.play() {
            Ok(picture) => print(picture.iter().map(|path| path.display())),
            Err(error) => fail(error, ExitCode::FAILURE),
        },
        Err(error) => fail(error, ExitCode::from(BAD_USAGE)),
    }
}

/// Unlike `println!`, this does not panic when the reader has gone, as in `--list | head -1`.
fn print(lines: impl IntoIterator<Item: std::fmt::Display>) -> ExitCode {
    match lines.into_iter().try_for_each(|line| writeln!(io::stdout(), "{line}")) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => fail(error, ExitCode::FAILURE),
        _ => ExitCode::SUCCESS,
    }
}

fn fail(error: impl std::fmt::Display, code: ExitCode) -> ExitCode {
    eprintln!("error: {error}");
    code
}
