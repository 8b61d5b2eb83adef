//! `cargo oxel`: makes or ports an Oxel game, follows edits to it, and ships it. `cargo oxel --help` tells how.

mod cli;
mod dev;
mod fmt;
mod origin;
mod port;
mod project;
mod report;
mod ship;
mod source;

use std::io::Write;
use std::process::ExitCode;

use self::cli::Request;

/// The exit code for a command line that makes no sense, as opposed to work that failed.
const BAD_USAGE: u8 = 2;

fn main() -> ExitCode {
    let outcome = match Request::parse(std::env::args_os().skip(1)) {
        Ok(Request::Print(text)) => Ok(text),
        Ok(Request::New { folder, tool }) => {
            oxel_template::write(&folder, &origin::own_source(), tool).map_err(Into::into)
        }
        Ok(Request::Dev(options)) => dev::run(options).map(|()| String::new()),
        Ok(Request::Format) => fmt::format().map(|()| String::new()),
        Ok(Request::CheckFormat) => fmt::check().map(|()| String::new()),
        Ok(Request::Port { from, to, tool }) => port::run(&from, &to, tool),
        Ok(Request::Ship(options)) => ship::run(&options),
        Err(error) => return fail(&error, ExitCode::from(BAD_USAGE)),
    };
    match outcome {
        Ok(text) if text.is_empty() => ExitCode::SUCCESS,
        Ok(text) => {
            _ = writeln!(std::io::stdout(), "{text}");
            ExitCode::SUCCESS
        }
        Err(error) => fail(&error, ExitCode::FAILURE),
    }
}

fn fail(error: &dyn std::fmt::Display, code: ExitCode) -> ExitCode {
    eprintln!("error: {error}");
    code
}
