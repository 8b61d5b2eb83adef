//! Starts a build, and has it play a history.

use std::process::Command;
use std::time::{Duration, Instant};

use oxel_live::{History, Order, Report, SceneStart, Standing, Start};

use super::process::{GameProcess, Heard};
use crate::report::Outcome;

/// How long a game may take to come back.
const MAX_CATCH_UP: Duration = Duration::from_secs(10);

/// For one that has nothing to play, and may take any time to start.
const NO_LIMIT: Duration = Duration::from_secs(24 * 60 * 60);

/// A game that has played its history, and has no window yet.
pub struct Arrival {
    pub process: GameProcess,
    pub history: History,
    pub standing: Standing,
    pub scene: SceneStart,
}

pub enum Failure {
    /// It has ended well, without a window.
    Done,
    /// With the cause.
    Failed(String),
}

pub fn launch(command: Command, start: Start) -> Outcome<Result<Arrival, Failure>> {
    let (mut process, mut history, mut trouble) = (GameProcess::start(command)?, start.history.clone(), None);
    let deadline = Instant::now() + if history.frames() > 0 { MAX_CATCH_UP } else { NO_LIMIT };
    let mut start = Some(start);
    loop {
        match process.listen(deadline)? {
            Heard::Report(Report::Hello(version)) => {
                check_version(&version)?;
                start.take().into_iter().for_each(|start| process.send(Order::Start(Box::new(start))));
            }
            Heard::Report(Report::Played(_, answers)) => history.answers.extend(answers),
            Heard::Report(Report::Trouble(cause)) => trouble = Some(cause),
            Heard::Report(Report::Arrived(standing, scene)) => {
                return Ok(Ok(Arrival { process, history, standing, scene }));
            }
            Heard::Report(_) => {}
            Heard::Ended(status) if status.success() && trouble.is_none() => return Ok(Err(Failure::Done)),
            Heard::Ended(status) => {
                return Ok(Err(Failure::Failed(trouble.unwrap_or_else(|| format!("it has ended with {status}")))));
            }
            Heard::Nothing => {
                let (frames, seconds) = (history.frames(), MAX_CATCH_UP.as_secs());
                return Ok(Err(Failure::Failed(format!("playing its {frames} frames again takes over {seconds} s"))));
            }
        }
    }
}

fn check_version(theirs: &str) -> Outcome {
    let own = env!("CARGO_PKG_VERSION");
    if theirs == own {
        Ok(())
    } else {
        Err(format!("the game uses Oxel {theirs}, and this tool is {own}; run `cargo install cargo-oxel@{theirs}`")
            .into())
    }
}
