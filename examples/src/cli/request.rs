//! Reads the arguments.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use lexopt::Arg::{Long, Short, Value};
use lexopt::{Error, Parser};
use oxel_demos::{DEMOS, Demo};

use super::run::Run;

pub const HELP: &str = "\
An arcade of games made with Oxel.

Usage: oxel-demos [NAME] [OPTIONS]
   or: cargo arcade [NAME] [OPTIONS]

Opens the menu, or the demo NAME. Escape goes back, and F3 shows the colliders.
With no display, a script plays instead, and the path of a picture is printed.

Options:
  --list             Name the demos, one a line
  --headless         Open no window: the demo's script plays, or the replay
  --frames N         Stop after N frames, at 60 a second. Implies --headless
                     [default: all of a replay, or up to a good picture]
  --screenshot FILE  Save the last frame as a PNG. Implies --headless
  --record FILE      Write the seed and the input to a replay file
  --replay FILE      Play a replay file, and fail if any frame differs
  --gif FILE         Film the run as a GIF
  --force            Let those options replace a replay or another kind of file
  --seed N           Seed the random numbers [default: new in a window, else 0]
  -h, --help         Show this

Examples:
  oxel-demos platformer --headless --frames 600 --screenshot out.png
  oxel-demos maze --record bug.replay
  oxel-demos --replay bug.replay --headless --gif bug.gif";

pub enum Request {
    Help,
    List,
    Play(Run),
}

impl Request {
    pub fn from_arguments() -> Result<Self, Error> {
        let (mut parser, mut run) = (Parser::from_env(), Run::default());
        while let Some(argument) = parser.next()? {
            match argument {
                Short('h') | Long("help") => return Ok(Self::Help),
                Long("list") => return Ok(Self::List),
                Long("headless") => run.is_headless = true,
                Long("force") => run.is_forced = true,
                Long("frames") => run.frames = Some(number(&mut parser, "--frames", u32::MAX)?),
                Long("seed") => run.seed = Some(number(&mut parser, "--seed", u64::MAX)?),
                Long("screenshot") => run.screenshot = Some(file(&mut parser, "--screenshot")?),
                Long("record") => run.record = Some(file(&mut parser, "--record")?),
                Long("replay") => run.replay = Some(file(&mut parser, "--replay")?),
                Long("gif") => run.gif = Some(file(&mut parser, "--gif")?),
                Value(name) if run.demo.is_none() => run.demo = Some(demo(&name.to_string_lossy())?),
                other => return Err(format!("{}; --help tells what is understood", other.unexpected()).into()),
            }
        }
        run.is_headless |= run.frames.is_some() || run.screenshot.is_some();
        if run.seed.is_some() && run.replay.is_some() {
            return Err("a replay brings its own seed; leave out --seed".into());
        }
        check_files_differ(&run)?;
        if !run.is_forced {
            check_nothing_is_lost(&run)?;
        }
        Ok(Self::Play(run))
    }
}

fn demo(name: &str) -> Result<&'static Demo, Error> {
    Demo::named(name).ok_or_else(|| {
        let names: Vec<&str> = DEMOS.iter().map(|demo| demo.name).collect();
        format!("there is no demo {name:?}; give one of {}", names.join(", ")).into()
    })
}

fn number<T: FromStr + Display>(parser: &mut Parser, option: &str, most: T) -> Result<T, Error> {
    let text = parser.value().unwrap_or_default();
    let text = text.to_string_lossy();
    text.parse().map_err(|_| format!("{option} is {text:?}; give a whole number from 0 to {most}").into())
}

fn file(parser: &mut Parser, option: &str) -> Result<PathBuf, Error> {
    // Or else `--record --headless` would write a file of that name.
    let name = parser.value().ok().filter(|name| !name.is_empty() && !name.as_encoded_bytes().starts_with(b"--"));
    name.map(PathBuf::from).ok_or_else(|| format!("{option} has no file; give its path next").into())
}

/// Even `--force` does not let a run write over what it plays.
fn check_files_differ(run: &Run) -> Result<(), Error> {
    let files = [&run.replay, &run.record, &run.gif, &run.screenshot].into_iter().flatten();
    let mut seen = Vec::new();
    for path in files {
        let full = path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.clone());
        if seen.contains(&full) {
            return Err(format!("two options name the file \"{}\"; give each its own", path.display()).into());
        }
        seen.push(full);
    }
    Ok(())
}

/// A picture or a film can be made again, but a replay cannot, and `--record` is an easy slip for `--replay`.
fn check_nothing_is_lost(run: &Run) -> Result<(), Error> {
    let outputs: [(_, _, Option<&[u8]>, _); 3] = [
        ("--record", &run.record, None, "exists; play a replay with --replay,"),
        ("--gif", &run.gif, Some(b"GIF8"), "exists and is no GIF;"),
        ("--screenshot", &run.screenshot, Some(b"\x89PNG"), "exists and is no PNG;"),
    ];
    for (option, path, replaceable, problem) in outputs {
        if let Some(path) = path
            && let Some(start) = first_bytes(path)
            && replaceable != Some(&start)
        {
            let path = path.display();
            return Err(format!("the file \"{path}\" of {option} {problem} give another name, or add --force").into());
        }
    }
    Ok(())
}

/// `None` unless it is a plain file with something in it. One that cannot be read fails when it is written.
fn first_bytes(path: &Path) -> Option<Vec<u8>> {
    let mut start = Vec::new();
    path.is_file().then(|| File::open(path)?.take(4).read_to_end(&mut start))?.ok()?;
    Some(start).filter(|start| !start.is_empty())
}
