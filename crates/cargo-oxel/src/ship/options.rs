//! What is to be shipped, and for what.

use std::env::consts::{ARCH, OS};

use crate::project::Choice;
use crate::report::Outcome;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Platform {
    #[default]
    Web,
    Linux,
    Windows,
    MacOs,
}

#[derive(Default)]
pub struct Options {
    pub platform: Platform,
    pub serves: bool,
    pub port: Option<u16>,
    pub target: Option<String>,
    pub lacks_gamepads: bool,
    pub choice: Choice,
}

impl Platform {
    const ALL: [Self; 4] = [Self::Web, Self::Linux, Self::Windows, Self::MacOs];

    pub fn named(name: &str) -> Outcome<Self> {
        let found = Self::ALL.into_iter().find(|platform| platform.name() == name);
        found.ok_or_else(|| format!("there is no platform {name:?}; give web, linux, windows or macos").into())
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Web => "web",
            Self::Linux => "linux",
            Self::Windows => "windows",
            Self::MacOs => "macos",
        }
    }

    /// This computer's processor where it is such a system, and otherwise the one that most players have.
    fn usual_target(self) -> String {
        let arch = |usual| if OS == self.name() && matches!(ARCH, "x86_64" | "aarch64") { ARCH } else { usual };
        match self {
            Self::Web => "wasm32-unknown-unknown".to_owned(),
            Self::Linux => format!("{}-unknown-linux-gnu", arch("x86_64")),
            Self::Windows => format!("x86_64-pc-windows-{}", if cfg!(target_env = "msvc") { "msvc" } else { "gnu" }),
            Self::MacOs => format!("{}-apple-darwin", arch("aarch64")),
        }
    }

    fn has_target(self, target: &str) -> bool {
        match self {
            Self::Web => target == self.usual_target(),
            Self::Linux => target.contains("-linux-"),
            Self::Windows => target.contains("-windows-"),
            Self::MacOs => target.ends_with("-apple-darwin"),
        }
    }
}

impl Options {
    pub fn check(&self) -> Outcome {
        let (target, platform) = (self.target(), self.platform);
        if !platform.has_target(&target) {
            let usual = platform.usual_target();
            return Err(format!("{target:?} is no target for {}; give one such as {usual}", platform.name()).into());
        }
        if self.serves && platform != Platform::Web {
            return Err("only a web build can be served; leave out --serve".into());
        }
        if self.port.is_some() && !self.serves {
            return Err("--port is for a server; add --serve".into());
        }
        Ok(())
    }

    pub fn target(&self) -> String {
        self.target.clone().unwrap_or_else(|| self.platform.usual_target())
    }

    /// Every other platform has gamepads without being asked.
    pub fn needs_udev(&self) -> bool {
        self.platform == Platform::Linux && !self.lacks_gamepads
    }
}
