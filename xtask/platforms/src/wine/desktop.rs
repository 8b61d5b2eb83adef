//! Wine, on a virtual display.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use image::RgbImage;
use xtask_support::process::{Outcome, output};
use xtask_support::screen::VirtualScreen;

use crate::play::{Key, Seat};
use crate::workshop::Workshop;

pub struct Desktop {
    screen: VirtualScreen,
    pub prefix: PathBuf,
    /// The one that is played in.
    pub window: String,
}

impl Desktop {
    pub fn start(workshop: &Workshop) -> Outcome<Self> {
        let screen = VirtualScreen::start(&workshop.empty_folder("wine-screen")?)?;
        let desktop = Self { screen, prefix: workshop.empty_folder("wine-prefix")?, window: String::new() };
        let speakers = format!("pcm.default {{ type file file {:?} slave.pcm {{ type null }} }}", desktop.heard());
        std::fs::write(desktop.prefix.join("alsa.conf"), speakers)?;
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
        self.screen.show(&mut command).env("WINEDEBUG", "-all,err+module");
        command.env("ALSA_CONFIG_PATH", self.prefix.join("alsa.conf"));
        command.env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=");
        command
    }

    /// Waits for a window with a title that starts so, and gives it the keyboard, as there is no window manager.
    pub fn turn_to(&mut self, title: &str) -> Outcome {
        self.window = self.screen.turn_to(title)?;
        Ok(())
    }

    pub fn xdotool(&self, arguments: &[&str]) -> Outcome<String> {
        self.screen.xdotool(arguments)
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
            Key::Space => "space",
            Key::Down => "Down",
            Key::Left => "Left",
            Key::Right => "Right",
        };
        self.xdotool(&["keydown", name, "sleep", "0.2", "keyup", name]).map(drop)
    }

    fn screenshot(&mut self) -> Outcome<RgbImage> {
        self.screen.screenshot()
    }

    fn title(&mut self) -> Outcome<String> {
        self.xdotool(&["getwindowname", &self.window])
    }
}
