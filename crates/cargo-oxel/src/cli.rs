//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use lexopt::Arg::{Long, Short, Value};
use lexopt::{Parser, ValueExt};
use oxel_template::Tool;

use crate::dev::options::DevOptions;
use crate::report::Outcome;
use crate::ship::options::{Options, Platform};

const HELP: &str = "\
Makes an Oxel game, and hands it to players.

Usage: cargo oxel COMMAND

  new DIR         Make a small game to start from
  dev             Play the game in this folder, and follow each edit to it
  fmt             Format its source, and the markup in that
  port SRC DEST   Turn a Fraxel or tiny-engine project into a game
  ship PLATFORM   Build the game in this folder for web, linux, windows or macos

`cargo oxel COMMAND --help` tells more, and `cargo oxel --version` which Oxel this is.";

const NEW_HELP: &str = "\
Makes a small game to start from, which depends on the Oxel that this tool came from.

Usage: cargo oxel new DIR

DIR must be new or empty, and gives the game its name.";

const DEV_HELP: &str = "\
Plays the game in this folder, and follows each edit to its source and its assets. F12 opens the inspector.

Usage: cargo oxel dev [OPTIONS] [-- ARGUMENTS..]

  -p, --package NAME   Which game, in a workspace of several
  --bin NAME           Which program, in a package of several
  -F, --features LIST  Features to turn on, as for `cargo run`
  -r, --release        Build it optimised, which makes each rebuild slower

ARGUMENTS go to the game.";

const FMT_HELP: &str = "\
Runs rustfmt on the packages of this workspace, and lays out the markup inside `scene!` too.

Usage: cargo oxel fmt [--check]

  --check   Change nothing, but list the files that are not formatted, and then fail";

const PORT_HELP: &str = "\
Turns a Fraxel or tiny-engine project into a game that plays the same, with a module for each file.

Usage: cargo oxel port SRC DEST

SRC is the folder with the project's package.json, and is only read. DEST must be new or empty, and gives the game its name.
What cannot be translated stays in place as a comment with a `compile_error!`. Each is listed, and the exit code is then 1.";

const SHIP_HELP: &str = r#"Builds the game in this folder into dist/PLATFORM/, and a zip beside that.

Usage: cargo oxel ship web|linux|windows|macos [OPTIONS]

  --serve             Then serve the web build to this computer alone, until Ctrl+C
  --port NUMBER       The port for that; by default 8000, or any that is free
  --target TRIPLE     Build for another processor or toolchain, such as x86_64-apple-darwin
  --no-gamepads       Build for Linux without gamepads, and so without udev's headers
  -p, --package NAME  Which game, in a workspace of several
  --bin NAME          Which program, in a package of several

Cargo.toml may say more. Each line is optional:

  [package.metadata.oxel]
  title = "Hop"                   # by default that of <Game>, or the package's name
  icon = "art/icon.png"           # by default that of <Game>, or assets/icon.png
  assets = ["assets", "levels"]   # what is loaded at run time; by default assets/
  identifier = "com.example.hop"  # what macOS knows the app by
  fonts = ["serif"]               # web: built-in fonts that the source does not name
  letters = "Ж♞"                  # web: a letter of each script that no string or asset shows"#;

pub enum Request {
    Print(String),
    New { folder: PathBuf, tool: Tool },
    Dev(DevOptions),
    Format,
    CheckFormat,
    Port { from: PathBuf, to: PathBuf, tool: Tool },
    Ship(Options),
}

impl Request {
    pub fn parse(arguments: impl Iterator<Item = OsString>) -> Outcome<Self> {
        let mut arguments = arguments.peekable();
        // Cargo hands an installed tool its own name, and an alias does not.
        let tool = if arguments.next_if_eq("oxel").is_some() { Tool::Installed } else { Tool::FromCheckout };
        let mut parser = Parser::from_args(arguments);
        let (request, command) = match parser.next()? {
            None | Some(Short('h') | Long("help")) => return Ok(Self::Print(HELP.to_owned())),
            Some(Short('V') | Long("version")) => {
                return Ok(Self::Print(concat!("cargo-oxel ", env!("CARGO_PKG_VERSION")).to_owned()));
            }
            Some(Value(command)) if command == "help" => {
                return Self::parse(
                    parser.raw_args()?.take(1).chain(["--help".into()]).collect::<Vec<_>>().into_iter(),
                );
            }
            Some(Value(command)) if command == "new" => (parse_new(&mut parser, tool), "new "),
            Some(Value(command)) if command == "dev" => (parse_dev(&mut parser), "dev "),
            Some(Value(command)) if command == "fmt" => (parse_fmt(&mut parser), "fmt "),
            Some(Value(command)) if command == "port" => (parse_port(&mut parser, tool), "port "),
            Some(Value(command)) if command == "ship" => (parse_ship(&mut parser), "ship "),
            Some(Value(other)) => (Err(format!("there is no command {other:?}").into()), ""),
            Some(other) => (Err(other.unexpected().into()), ""),
        };
        request.map_err(|error| format!("{error}; see `cargo oxel {command}--help`").into())
    }
}

fn parse_new(parser: &mut Parser, tool: Tool) -> Outcome<Request> {
    let mut folder = None;
    while let Some(argument) = parser.next()? {
        match argument {
            Short('h') | Long("help") => return Ok(Request::Print(NEW_HELP.to_owned())),
            Value(name) if folder.is_none() && !name.is_empty() => folder = Some(name.into()),
            other => return Err(other.unexpected().into()),
        }
    }
    Ok(Request::New { folder: folder.ok_or("`new` takes a folder, as in `cargo oxel new my-game`")?, tool })
}

fn parse_dev(parser: &mut Parser) -> Outcome<Request> {
    let mut options = DevOptions::default();
    loop {
        if let Some(mut rest) = parser.try_raw_args()
            && rest.next_if(|argument| argument == "--").is_some()
        {
            options.arguments = rest.collect();
        }
        match parser.next()? {
            None => return Ok(Request::Dev(options)),
            Some(Short('h') | Long("help")) => return Ok(Request::Print(DEV_HELP.to_owned())),
            Some(Short('p') | Long("package")) => options.choice.package = Some(parser.value()?.string()?),
            Some(Long("bin")) => options.choice.program = Some(parser.value()?.string()?),
            Some(Short('F') | Long("features")) => options.features.push(parser.value()?.string()?),
            Some(Short('r') | Long("release")) => options.is_release = true,
            Some(other) => return Err(other.unexpected().into()),
        }
    }
}

fn parse_fmt(parser: &mut Parser) -> Outcome<Request> {
    let mut request = Request::Format;
    while let Some(argument) = parser.next()? {
        match argument {
            Short('h') | Long("help") => return Ok(Request::Print(FMT_HELP.to_owned())),
            Long("check") => request = Request::CheckFormat,
            other => return Err(other.unexpected().into()),
        }
    }
    Ok(request)
}

fn parse_port(parser: &mut Parser, tool: Tool) -> Outcome<Request> {
    let mut folders = Vec::new();
    while let Some(argument) = parser.next()? {
        match argument {
            Short('h') | Long("help") => return Ok(Request::Print(PORT_HELP.to_owned())),
            Value(name) if folders.len() < 2 && !name.is_empty() => folders.push(PathBuf::from(name)),
            other => return Err(other.unexpected().into()),
        }
    }
    let [from, to] =
        folders.try_into().map_err(|_| "`port` takes two folders, as in `cargo oxel port old-game my-game`")?;
    Ok(Request::Port { from, to, tool })
}

fn parse_ship(parser: &mut Parser) -> Outcome<Request> {
    let (mut options, mut platform) = (Options::default(), None);
    while let Some(argument) = parser.next()? {
        match argument {
            Short('h') | Long("help") => return Ok(Request::Print(SHIP_HELP.to_owned())),
            Long("serve") => options.serves = true,
            Long("port") => options.port = Some(parser.value()?.parse()?),
            Long("target") => options.target = Some(parser.value()?.string()?),
            Long("no-gamepads") => options.lacks_gamepads = true,
            Short('p') | Long("package") => options.choice.package = Some(parser.value()?.string()?),
            Long("bin") => options.choice.program = Some(parser.value()?.string()?),
            Value(name) if platform.is_none() => platform = Some(Platform::named(&name.to_string_lossy())?),
            other => return Err(other.unexpected().into()),
        }
    }
    options.platform = platform.ok_or("`ship` takes a platform: web, linux, windows or macos")?;
    options.check()?;
    Ok(Request::Ship(options))
}
