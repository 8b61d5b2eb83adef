//! The one error type, and the pieces that its messages are made from.

use std::hash::Hash;
use std::panic::Location;
use std::path::Path;
use std::{fmt, io};

/// A place in a game's source.
pub(crate) type Origin = &'static Location<'static>;

/// Why something could not be done. Its message names the thing, the value and the remedy.
#[derive(Clone, PartialEq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// What an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Markup or an argument holds a bad value, or tags are put together wrongly.
    BadValue,
    /// A file cannot be read or written, or holds something else than it should.
    File,
    /// There is no display, or a library that a window needs is missing. The game can still run headless.
    NoDisplay,
    /// The window failed, or was opened in a way that the system does not allow.
    Window,
    /// There is no sound device. The game runs silent.
    NoSound,
    /// This thread already has a game.
    SecondGame,
    /// A game that played a [`Replay`](crate::Replay) did not reach the state that was recorded.
    ReplayDiffers,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let message = message.into();
        // What `main` prints of its error is lost in a browser, and on Windows without a console.
        oxel_platform::host::note_error(&message);
        Self { kind, message }
    }

    pub(crate) fn unwritable(path: &Path, cause: io::Error) -> Self {
        let remedy = match cause.kind() {
            io::ErrorKind::AlreadyExists => "it was left as it is, so give another path or delete that file",
            io::ErrorKind::ResourceBusy => "give each running game a path of its own",
            io::ErrorKind::IsADirectory => "give the path of a file",
            io::ErrorKind::PermissionDenied => "give a path that you may write to",
            _ => "check that its folder exists and has room",
        };
        Self::new(ErrorKind::File, format!("\"{}\" cannot be written: {cause}; {remedy}", path.display()))
    }

    /// What the error is about.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// The same as `Display`, as this is what `unwrap` and a `main` that fails print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// What is wrong with a value and how to mend it, before it is known whose value it is.
#[derive(Clone, Debug)]
pub struct Problem(Box<Fault>);

/// Boxed, so that a check that passes returns in a register.
#[derive(Clone, Debug)]
struct Fault {
    /// The prop or method at fault.
    name: Option<&'static str>,
    text: String,
}

pub(crate) type Checked<T = ()> = Result<T, Problem>;

impl Problem {
    #[cold]
    pub(crate) fn new(text: impl fmt::Display) -> Self {
        Self(Box::new(Fault { name: None, text: text.to_string() }))
    }

    pub(crate) fn into_text(self) -> String {
        self.0.text
    }

    /// Blames a prop or a method, unless one is blamed already.
    pub(crate) fn of(mut self, name: &'static str) -> Self {
        self.0.name.get_or_insert(name);
        self
    }

    /// The error of `subject` having this problem in markup, where props are in camelCase.
    #[cold]
    pub(crate) fn in_markup(self, subject: &str, origin: Origin) -> Error {
        let prop = self.0.name.map(|name| format!(" has a bad `{}`", camel_case(name))).unwrap_or_default();
        Error::new(ErrorKind::BadValue, format!("{subject}{prop}: {} (at {origin})", self.0.text))
    }

    /// The warning for a call on `subject` that this problem stopped.
    #[cold]
    pub(crate) fn refusal(self, subject: &str, origin: Origin) -> String {
        format!("`{}` on {subject} was refused: {} (at {origin})", self.0.name.unwrap_or("a change"), self.0.text)
    }
}

fn camel_case(name: &str) -> String {
    let mut words = name.trim_start_matches("r#").split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..])
}
