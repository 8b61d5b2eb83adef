//! Runs workers in turns, so that a slow spell of the machine falls on all alike.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use workloads::worker::Work;

use crate::Outcome;

/// A run is cut into this many turns.
const TURNS: usize = 12;

/// Each run is made this often, in new processes. A turn counts with its best time.
const ROUNDS: usize = 3;

pub struct Entrant<'a> {
    pub program: &'a Path,
    pub arguments: Vec<String>,
    pub threads: u32,
}

pub struct Finish {
    pub frame_ms: f64,
    pub work: Work,
}

pub fn race<const N: usize>(entrants: [&Entrant; N], frames: u32) -> Outcome<[Finish; N]> {
    let mut best = [[f64::INFINITY; TURNS]; N];
    let mut works = Vec::new();
    for _ in 0..ROUNDS {
        let mut workers = entrants.iter().map(|entrant| entrant.start()).collect::<Outcome<Vec<_>>>()?;
        // No one may still be setting up while another is timed.
        workers.iter_mut().try_for_each(|worker| worker.run(0).map(drop))?;
        for turn in 0..TURNS {
            for (worker, best) in workers.iter_mut().zip(&mut best) {
                best[turn] = best[turn].min(worker.run(frames / TURNS as u32)?);
            }
        }
        works = workers.into_iter().map(Worker::finish).collect::<Outcome<_>>()?;
    }
    let mut works = works.into_iter();
    let frame_ms = |turns: [f64; TURNS]| 1e3 * turns.iter().sum::<f64>() / f64::from(frames);
    Ok(best.map(|turns| Finish { frame_ms: frame_ms(turns), work: works.next().expect("one for each entrant") }))
}

impl Entrant<'_> {
    /// What it has done after some frames, untimed.
    pub fn work_after(&self, frames: u32) -> Outcome<Work> {
        let mut worker = self.start()?;
        worker.run(frames)?;
        worker.finish()
    }

    fn start(&self) -> Outcome<Worker> {
        let mut command = Command::new(self.program);
        command.args(&self.arguments).env("RAYON_NUM_THREADS", self.threads.to_string());
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        Ok(Worker { answers: BufReader::new(process.stdout.take().expect("a pipe")), process })
    }
}

struct Worker {
    process: Child,
    answers: BufReader<ChildStdout>,
}

impl Worker {
    /// Gives the seconds that the frames took.
    fn run(&mut self, frames: u32) -> Outcome<f64> {
        writeln!(self.process.stdin.as_ref().expect("a pipe"), "{frames}")?;
        let mut line = String::new();
        self.answers.read_line(&mut line)?;
        Ok(line.trim().parse().map_err(|_| "a worker ended early")?)
    }

    fn finish(mut self) -> Outcome<Work> {
        drop(self.process.stdin.take());
        let work = serde_json::from_reader(self.answers)?;
        self.process.wait()?;
        Ok(work)
    }
}
