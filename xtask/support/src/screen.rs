//! A virtual display, with no window manager.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use image::{Rgb, RgbImage};

use crate::process::{Outcome, Process, output, until};

pub struct VirtualScreen {
    _server: Process,
    display: String,
    file: PathBuf,
}

impl VirtualScreen {
    /// It keeps its pixels in a folder.
    pub fn start(folder: &Path) -> Outcome<Self> {
        let mut server = Command::new("Xvfb");
        server
            .args("-displayfd 1 -screen 0 1440x900x24 -nolisten tcp -noreset -nocursor -fbdir".split(' '))
            .arg(folder);
        let mut server = Process::start(server.stdout(Stdio::piped()).stderr(Stdio::null()))?;
        let number =
            BufReader::new(server.0.stdout.take().ok_or("it is piped")?).lines().next().ok_or("Xvfb failed")??;
        let screen = Self { _server: server, display: format!(":{number}"), file: folder.join("Xvfb_screen0") };
        // In the middle of the screen, it would choose something in a game's menu.
        screen.xdotool(&["mousemove", "1439", "899"])?;
        Ok(screen)
    }

    /// Has a program open its windows here.
    pub fn show<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY")
    }

    pub fn xdotool(&self, arguments: &[&str]) -> Outcome<String> {
        output(self.show(&mut Command::new("xdotool")).args(arguments))
    }

    /// Those that show, with a title that starts so.
    pub fn windows(&self, title: &str) -> Vec<String> {
        let found = self.xdotool(&["search", "--onlyvisible", "--name", &format!("^{title}")]).unwrap_or_default();
        found.lines().map(str::to_owned).collect()
    }

    /// Waits for such a window, and gives it the keyboard.
    pub fn turn_to(&self, title: &str) -> Outcome<String> {
        let window = until(title, || Ok(self.windows(title).into_iter().next()))?;
        self.xdotool(&["windowfocus", "--sync", &window]).map(|_| window)
    }

    /// Out of the XWD file in which Xvfb keeps its screen.
    pub fn screenshot(&self) -> Outcome<RgbImage> {
        let file = std::fs::read(&self.file)?;
        let field = |index: usize| u32::from_be_bytes(file.as_chunks().0[index]);
        let pixels = file[(field(0) + 12 * field(19)) as usize..].as_chunks().0;
        let bytes = pixels.iter().flat_map(|&[blue, green, red, _]| [red, green, blue]).collect();
        Ok(RgbImage::from_vec(field(4), field(5), bytes).ok_or("the screen has another layout")?)
    }
}

/// A GPU's way through sRGB and back may be off by one.
pub fn is_alike(a: &Rgb<u8>, b: Rgb<u8>) -> bool {
    a.0.iter().zip(b.0).all(|(a, b)| a.abs_diff(b) <= 1)
}
