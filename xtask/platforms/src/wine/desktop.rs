//! Wine, on a virtual display.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use image::RgbImage;

use crate::play::{Key, Seat};
use crate::process::{Outcome, Process, output, until};
use crate::workshop::Workshop;

pub struct Desktop {
    _server: Process,
    display: String,
    pub prefix: PathBuf,
    screen_file: PathBuf,
    /// The one that is played in.
    pub window: String,
}

impl Desktop {
    pub fn start(workshop: &Workshop) -> Outcome<Self> {
        let (screen, prefix) = (workshop.empty_folder("wine-screen")?, workshop.empty_folder("wine-prefix")?);
        let mut server = Command::new("Xvfb");
        server
            .args("-displayfd 1 -screen 0 1440x900x24 -nolisten tcp -noreset -nocursor -fbdir".split(' '))
            .arg(&screen);
        let mut server = Process::start(server.stdout(Stdio::piped()).stderr(Stdio::null()))?;
        let number =
            BufReader::new(server.0.stdout.take().ok_or("it is piped")?).lines().next().ok_or("Xvfb failed")??;
        let screen_file = screen.join("Xvfb_screen0");
        let desktop =
            Self { _server: server, display: format!(":{number}"), prefix, screen_file, window: String::new() };
        let speakers = format!("pcm.default {{ type file file {:?} slave.pcm {{ type null }} }}", desktop.heard());
        std::fs::write(desktop.prefix.join("alsa.conf"), speakers)?;
        // In the middle of the screen, it would choose a card of the arcade's menu.
        desktop.xdotool(&["mousemove", "1439", "899"])?;
        // There is no window manager, so Wine is to draw title bars and drag windows itself, as Windows does.
        let mut settings = desktop.wine("reg");
        settings.args(["add", r"HKCU\Software\Wine\X11 Driver", "/v", "Decorated", "/d", "N", "/f"]);
        settings.stdout(Stdio::null()).stderr(Stdio::null()).status()?;
        desktop.end_programs();

        let library = desktop.prefix.join("drive_c/windows/system32/bcryptprimitives.dll");
        if !library.exists() {
            let source = workshop.root.join("xtask/platforms/src/wine/process_prng.c");
            output(Command::new("x86_64-w64-mingw32-gcc").arg("-shared").arg(source).arg("-o").arg(library))?;
        }
        Ok(desktop)
    }

    /// The file that stands in for the speakers.
    pub fn heard(&self) -> PathBuf {
        self.prefix.join("heard.raw")
    }

    /// Its working directory is not that of any game.
    pub fn wine(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new("wine");
        command.arg(program.as_ref()).current_dir(&self.prefix).env("WINEPREFIX", &self.prefix);
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY").env("WINEDEBUG", "-all,err+module");
        command.env("ALSA_CONFIG_PATH", self.prefix.join("alsa.conf"));
        command.env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=");
        command
    }

    /// Waits for a window with a title that starts so, and gives it the keyboard, as there is no window manager.
    pub fn turn_to(&mut self, title: &str) -> Outcome {
        let search = || Ok(self.xdotool(&["search", "--onlyvisible", "--name", &format!("^{title}")]).ok());
        self.window = until(title, search)?.lines().next().unwrap_or_default().to_owned();
        self.xdotool(&["windowfocus", "--sync", &self.window]).map(drop)
    }

    pub fn xdotool(&self, arguments: &[&str]) -> Outcome<String> {
        output(Command::new("xdotool").env("DISPLAY", &self.display).args(arguments))
    }

    /// Ends all that runs in it.
    pub fn end_programs(&self) {
        _ = Command::new("wineserver").arg("--kill").env("WINEPREFIX", &self.prefix).status();
        _ = Command::new("wineserver").arg("--wait").env("WINEPREFIX", &self.prefix).status();
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        self.end_programs();
    }
}

impl Seat for Desktop {
    fn tap(&mut self, key: Key) -> Outcome {
        let name = match key {
            Key::C => "c",
            Key::D => "d",
            Key::N => "n",
            Key::Enter => "Return",
            Key::Escape => "Escape",
        };
        self.xdotool(&["keydown", name, "sleep", "0.2", "keyup", name]).map(drop)
    }

    /// Out of the XWD file in which Xvfb keeps its screen.
    fn screenshot(&mut self) -> Outcome<RgbImage> {
        let file = std::fs::read(&self.screen_file)?;
        let field = |index: usize| u32::from_be_bytes(file.as_chunks().0[index]);
        let pixels = file[(field(0) + 12 * field(19)) as usize..].as_chunks().0;
        let bytes = pixels.iter().flat_map(|&[blue, green, red, _]| [red, green, blue]).collect();
        Ok(RgbImage::from_vec(field(4), field(5), bytes).ok_or("the screen has another layout")?)
    }

    fn title(&mut self) -> Outcome<String> {
        self.xdotool(&["getwindowname", &self.window])
    }
}
