//! Running programs, and waiting for what they do.

use std::error::Error;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

pub type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// Only a bound on a hang. Nothing here asserts a speed.
const PATIENCE: Duration = Duration::from_secs(60);

/// A process that ends with the check, however that goes.
pub struct Process(pub Child);

impl Process {
    pub fn start(command: &mut Command) -> Outcome<Self> {
        command.spawn().map(Self).map_err(|cause| format!("{command:?} cannot start: {cause}").into())
    }

    /// Says whether it ended well.
    pub fn wait(&mut self) -> Outcome<bool> {
        until("a game end", || Ok(self.0.try_wait()?.map(|status| status.success())))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// Runs a command to its end, and gives what it printed.
pub fn output(command: &mut Command) -> Outcome<String> {
    let output = command.stdin(Stdio::null()).stderr(Stdio::inherit()).output();
    let output = output.map_err(|cause| format!("{command:?} cannot start: {cause}"))?;
    ensure(output.status.success(), format_args!("{command:?} to succeed"))?;
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

pub fn ensure(holds: bool, expected: impl std::fmt::Display) -> Outcome {
    if holds { Ok(()) } else { Err(format!("expected {expected}").into()) }
}

pub fn until<T>(awaited: &str, mut look: impl FnMut() -> Outcome<Option<T>>) -> Outcome<T> {
    let start = Instant::now();
    loop {
        if let Some(found) = look()? {
            return Ok(found);
        }
        ensure(start.elapsed() < PATIENCE, format_args!("to see {awaited}"))?;
        pause(20);
    }
}

pub fn pause(milliseconds: u64) {
    std::thread::sleep(Duration::from_millis(milliseconds));
}

pub fn passed(what: impl std::fmt::Display) {
    println!("ok: {what}");
}
