//! The lines of a replay file, which docs/replays.md describes. Every version must stay readable for good.

use std::fmt::{self, Display, Write};
use std::sync::Arc;
use std::time::Duration;

use oxel_platform::InputEvent;

use crate::base::outside::{Answers, Fact};
use crate::game::random::Seeds;
use crate::game::state_hash::Coverage;
use crate::systems::debug::timings::FrameTimings;

const MAGIC: &str = "oxel-replay";
/// It rises only for a change that an older reader would misread. A new kind of line is none, as
/// that is refused by name, and nor is a new kind of note, which is skipped.
pub(super) const VERSION: u32 = 2;

pub(super) const ENGINE_VERSION: &str = env!("CARGO_PKG_VERSION");

/// One line after the head.
#[derive(Clone, Copy)]
pub(super) enum Line<'a> {
    /// A name and a text that playing back does not need. Since version 2 the text is [`quoted`].
    Note(&'a str, &'a str),
    Seeds(Seeds),
    /// The window gave this seed to a game that had none. The hash before it no longer counts.
    Reseed(u64),
    /// The game has learned this at some time.
    Fact(&'a Fact),
    /// It arrives before the next frame.
    Input(InputEvent),
    /// The frame of this number runs. The first is 1.
    Frame(u32),
    /// That frame read these.
    Timings(FrameTimings),
    /// The state hash is this.
    Hash(u64),
}

impl Display for Line<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Note(name, text) => write!(f, "note {name} {text}"),
            Self::Seeds(Seeds { game, fresh }) => write!(f, "seeds {game} {fresh}"),
            Self::Reseed(seed) => write!(f, "reseed {seed}"),
            Self::Fact(Fact { topic, subject, answer }) => {
                // The subject ends at the first space.
                write!(f, "fact {topic} {} {}", quoted(subject).replace(' ', r"\u{20}"), quoted(answer))
            }
            Self::Input(event) => event.fmt(f),
            Self::Frame(number) => write!(f, "frame {number}"),
            Self::Timings(FrameTimings { update, collision, physics, draw }) => {
                f.write_str("timings")?;
                [update, collision, physics, draw].iter().try_for_each(|time| write!(f, " {}", time.as_nanos()))
            }
            Self::Hash(hash) => write!(f, "hash {hash:016x}"),
        }
    }
}

impl<'a> Line<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let (word, rest) = line.split_once(' ')?;
        let (first, second) = rest.split_once(' ').unwrap_or((rest, ""));
        Some(match word {
            "note" => Self::Note(first, second),
            "seeds" => Self::Seeds(Seeds { game: first.parse().ok()?, fresh: second.parse().ok()? }),
            "reseed" => Self::Reseed(rest.parse().ok()?),
            "timings" => Self::Timings(parse_timings(rest)?),
            "frame" => Self::Frame(rest.parse().ok()?),
            "hash" => Self::Hash(u64::from_str_radix(rest, 16).ok()?),
            _ => Self::Input(InputEvent::parse(line)?),
        })
    }
}

fn parse_fact(line: &str) -> Option<Fact> {
    let [topic, subject, answer] = line.strip_prefix("fact ")?.splitn(3, ' ').collect::<Vec<_>>()[..] else {
        return None;
    };
    Some(Fact { topic: topic.to_owned(), subject: unquoted(subject)?, answer: unquoted(answer)? })
}

fn parse_timings(text: &str) -> Option<FrameTimings> {
    let times: Option<Vec<_>> = text.split(' ').map(|word| word.parse().ok().map(Duration::from_nanos)).collect();
    let [update, collision, physics, draw] = times?[..] else { return None };
    Some(FrameTimings { update, collision, physics, draw })
}

/// Between quotes, and with `\u{..}` for all that an editor might change.
pub(super) fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for letter in text.chars() {
        if letter == '\\' || letter.is_control() || (letter.is_whitespace() && letter != ' ') {
            _ = write!(quoted, "{}", letter.escape_unicode());
        } else {
            quoted.push(letter);
        }
    }
    quoted + "\""
}

fn unquoted(quoted: &str) -> Option<String> {
    let mut pieces = quoted.strip_prefix('"')?.strip_suffix('"')?.split('\\');
    let mut text = pieces.next()?.to_owned();
    for piece in pieces {
        let (code, rest) = piece.strip_prefix("u{")?.split_once('}')?;
        text.push(char::from_u32(u32::from_str_radix(code, 16).ok()?)?);
        text.push_str(rest);
    }
    Some(text)
}

/// Whether a file that starts with these bytes is a replay of any version, whole or not.
pub(super) fn is_replay(start: &[u8]) -> bool {
    encoding_rs::UTF_8.decode(start).0.trim_start().starts_with(MAGIC)
}

/// The first two lines, which say how many others count.
///
/// They have a fixed length, and are written anew after the lines that they count. So a file that
/// holds too few was cut short later, and one that holds more was left by a kill.
#[derive(Clone, Default)]
pub(super) struct Head {
    lines: u32,
    checksum: crc32fast::Hasher,
}

impl Head {
    /// Counts a line, and writes it at the end of `text`.
    pub fn add(&mut self, line: Line<'_>, text: &mut String) {
        let line = line.to_string();
        self.count(&line);
        text.extend([&line, "\n"]);
    }

    fn count(&mut self, line: &str) {
        self.lines = self.lines.saturating_add(1);
        self.checksum.update(line.as_bytes());
        self.checksum.update(b"\n");
    }

    fn crc(&self) -> u32 {
        self.checksum.clone().finalize()
    }
}

impl Display for Head {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{MAGIC} {VERSION}\nlines {:010} crc {:08x}", self.lines, self.crc())
    }
}

/// What a file holds.
#[derive(Default)]
pub(super) struct Recording {
    /// Of the format.
    pub version: u32,
    pub engine: String,
    pub title: String,
    pub scene: Option<String>,
    pub seeds: Seeds,
    pub reseed: Option<u64>,
    pub answers: Arc<Answers>,
    pub frames: u32,
    /// Each with how many frames ran before it, in order.
    pub events: Vec<(u32, InputEvent)>,
    /// Likewise.
    pub hashes: Vec<(u32, u64)>,
    /// Each with the number of the frame that read them, in order.
    pub timings: Vec<(u32, FrameTimings)>,
}

impl Recording {
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        // Replays travel through editors and bug trackers, which change encodings and white space.
        let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
        let (version, lines) = checked_lines(text.trim_start())?;
        let mut recording = Self { version, ..Self::default() };
        for (line, number) in lines.zip(3_u64..) {
            let fact = parse_fact(line);
            if fact
                .as_ref()
                .map(Line::Fact)
                .or_else(|| Line::parse(line))
                .and_then(|line| recording.add(line))
                .is_none()
            {
                return Err(format!(
                    "its line {number}, \"{line:.60}\", means nothing there to Oxel {ENGINE_VERSION}; \
                     play it with the version that recorded it, {}",
                    recording.engine
                ));
            }
        }
        Ok(recording)
    }

    /// What its hashes stand for.
    pub fn coverage(&self) -> Coverage {
        if self.version == 1 { Coverage::Nodes } else { Coverage::SceneAndTexts }
    }

    /// What a title or a name would have come back as from a file of its version.
    pub fn as_stored(&self, text: &str) -> String {
        if self.version == 1 { text.replace(char::is_control, " ").trim_end().to_owned() } else { text.to_owned() }
    }

    /// `None` if the line makes no sense after those so far.
    fn add(&mut self, line: Line) -> Option<()> {
        let version = self.version;
        let read = |text: &str| if version == 1 { Some(text.to_owned()) } else { unquoted(text) };
        match line {
            Line::Note("engine", engine) => self.engine = read(engine)?,
            Line::Note("title", title) => self.title = read(title)?,
            Line::Note("scene", scene) => self.scene = Some(read(scene)?),
            Line::Note(..) => {}
            Line::Seeds(seeds) => self.seeds = seeds,
            Line::Reseed(seed) if self.frames == 0 => {
                self.reseed = Some(seed);
                self.hashes.clear();
            }
            Line::Fact(Fact { topic, subject, answer }) => {
                Arc::make_mut(&mut self.answers).insert((topic.clone(), subject.clone()), answer.clone());
            }
            Line::Input(event) => self.events.push((self.frames, event)),
            Line::Frame(frame) if frame == self.frames + 1 => self.frames = frame,
            Line::Timings(timings) => self.timings.push((self.frames, timings)),
            Line::Hash(hash) => {
                // A game that is mounted anew has two before its first frame.
                self.hashes.pop_if(|(frame, _)| *frame == self.frames);
                self.hashes.push((self.frames, hash));
            }
            Line::Reseed(_) | Line::Frame(_) => return None,
        }
        Some(())
    }
}

/// The version, and the lines that the head counts, once they are known to be as they were written.
fn checked_lines(text: &str) -> Result<(u32, impl Iterator<Item = &str>), String> {
    let cut_short = |detail: &str| format!("it is cut short{detail}; copy the whole file again");
    let damaged = || "it has been changed or damaged since it was recorded; copy the file again".to_owned();
    let (mut lines, ended_lines) = (text.lines().map(str::trim), text.matches('\n').count());
    if !text.starts_with(MAGIC) && !MAGIC.starts_with(text) {
        return Err(format!(
            "it does not start with \"{MAGIC}\", so it is no replay; give a file that a game recorded"
        ));
    }
    let version = lines.next().filter(|_| ended_lines > 0).ok_or_else(|| cut_short(""))?;
    let version = match version[MAGIC.len()..].trim().parse::<u32>() {
        Ok(known @ 1..=VERSION) => known,
        Ok(later) if later > VERSION => {
            return Err(format!(
                "its format is version {later}, and Oxel {ENGINE_VERSION} reads up to {VERSION}; use a later Oxel"
            ));
        }
        _ => return Err(damaged()),
    };
    let counts = lines.next().filter(|_| ended_lines > 1).ok_or_else(|| cut_short(""))?;
    let parse_counts = || {
        let (count, crc) = counts.strip_prefix("lines ")?.split_once(" crc ")?;
        Some((count.parse::<u32>().ok()?, u32::from_str_radix(crc, 16).ok()?))
    };
    let (count, crc) = parse_counts().ok_or_else(damaged)?;
    let (lines, mut found) = (lines.take(count as usize), Head::default());
    lines.clone().for_each(|line| found.count(line));
    // A last line without its end is whole only if the checksum says so.
    match ended_lines - 2 {
        _ if (found.lines, found.crc()) == (count, crc) => Ok((version, lines)),
        whole if whole < count as usize => Err(cut_short(&format!(", with {whole} of its {count} lines"))),
        _ => Err(damaged()),
    }
}
