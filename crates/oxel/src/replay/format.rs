//! The lines of a replay file, which docs/testing.md describes. Every version must stay readable for good.

use std::fmt::{self, Display};

use oxel_platform::InputEvent;

use crate::random::Seeds;

const MAGIC: &str = "oxel-replay";
/// It rises only for a change that an older reader would misread. A new kind of line is none, as
/// that is refused by name, and nor is a new kind of note, which is skipped.
const VERSION: u32 = 1;

pub(super) const ENGINE_VERSION: &str = env!("CARGO_PKG_VERSION");

/// One line after the head.
#[derive(Clone, Copy)]
pub(super) enum Line<'a> {
    /// A name and a text that playing back does not need.
    Note(&'a str, &'a str),
    Seeds(Seeds),
    /// It arrives before the next frame.
    Input(InputEvent),
    /// The frame of this number runs. The first is 1.
    Frame(u32),
    /// The state hash is this.
    Hash(u64),
}

impl Display for Line<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Note(name, text) => f.write_str(&on_one_line(&format!("note {name} {text}"))),
            Self::Seeds(Seeds { game, fresh }) => write!(f, "seeds {game} {fresh}"),
            Self::Input(event) => event.fmt(f),
            Self::Frame(number) => write!(f, "frame {number}"),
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
            "frame" => Self::Frame(rest.parse().ok()?),
            "hash" => Self::Hash(u64::from_str_radix(rest, 16).ok()?),
            _ => Self::Input(InputEvent::parse(line)?),
        })
    }
}

/// It ends in no space, which an editor might strip.
pub(super) fn on_one_line(text: &str) -> String {
    text.replace(char::is_control, " ").trim_end().to_owned()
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
    pub fn count(&mut self, line: &str) {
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
    pub engine: String,
    pub title: String,
    pub scene: Option<String>,
    pub seeds: Seeds,
    pub frames: u32,
    /// Each with how many frames ran before it, in order.
    pub events: Vec<(u32, InputEvent)>,
    /// Likewise.
    pub hashes: Vec<(u32, u64)>,
}

impl Recording {
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        // Replays travel through editors and bug trackers, which change encodings and white space.
        let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
        let mut recording = Self::default();
        for (line, number) in checked_lines(text.trim_start())?.zip(3_u64..) {
            match Line::parse(line) {
                Some(Line::Note("engine", version)) => recording.engine = version.to_owned(),
                Some(Line::Note("title", title)) => recording.title = title.to_owned(),
                Some(Line::Note("scene", scene)) => recording.scene = Some(scene.to_owned()),
                Some(Line::Note(..)) => {}
                Some(Line::Seeds(seeds)) => recording.seeds = seeds,
                Some(Line::Input(event)) => recording.events.push((recording.frames, event)),
                Some(Line::Frame(frame)) if frame == recording.frames + 1 => recording.frames = frame,
                Some(Line::Hash(hash)) => recording.hashes.push((recording.frames, hash)),
                Some(Line::Frame(_)) | None => {
                    return Err(format!(
                        "its line {number}, \"{line:.60}\", means nothing there to Oxel {ENGINE_VERSION}; \
                         play it with the version that recorded it, {}",
                        recording.engine
                    ));
                }
            }
        }
        Ok(recording)
    }
}

/// The lines that the head counts, once they are known to be as they were written.
fn checked_lines(text: &str) -> Result<impl Iterator<Item = &str>, String> {
    let cut_short = |detail: &str| format!("it is cut short{detail}; copy the whole file again");
    let damaged = || "it has been changed or damaged since it was recorded; copy the file again".to_owned();
    let (mut lines, ended_lines) = (text.lines().map(str::trim), text.matches('\n').count());
    if !text.starts_with(MAGIC) && !MAGIC.starts_with(text) {
        return Err(format!(
            "it does not start with \"{MAGIC}\", so it is no replay; give a file that a game recorded"
        ));
    }
    let version = lines.next().filter(|_| ended_lines > 0).ok_or_else(|| cut_short(""))?;
    match version[MAGIC.len()..].trim().parse::<u32>() {
        Ok(VERSION) => {}
        Ok(later) if later > VERSION => {
            return Err(format!(
                "its format is version {later}, and Oxel {ENGINE_VERSION} reads up to {VERSION}; use a later Oxel"
            ));
        }
        _ => return Err(damaged()),
    }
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
        _ if (found.lines, found.crc()) == (count, crc) => Ok(lines),
        whole if whole < count as usize => Err(cut_short(&format!(", with {whole} of its {count} lines"))),
        _ => Err(damaged()),
    }
}
