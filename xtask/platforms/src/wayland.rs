//! Linux builds, in a Wayland compositor without a screen.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use image::RgbImage;
use serde_json::Value;
use xtask_support::machine::{is_root, need_packages};
use xtask_support::process::{Outcome, Process, ensure, output, passed, until};

use crate::play::{Key, Seat, look_at_probe, play_arcade, play_new_game};
use crate::workshop::{Game, Workshop};

const CONFIG: &str = "output HEADLESS-1 resolution 1280x720\ndefault_border none\nxwayland disable\n";

pub fn check(workshop: &Workshop) -> Outcome {
    need_packages(&[
        "sway",
        "grim",
        "wtype",
        "unzip",
        "libudev-dev",
        "pkg-config",
        "mesa-vulkan-drivers",
        "libvulkan1",
    ])?;
    let ship = |game: Game| workshop.ship(game, "linux").map(|folder| folder.join(game.name()));
    let (new_game, arcade, probe) = (ship(Game::New)?, ship(Game::Arcade)?, ship(Game::Probe)?);
    let readme = fs::read_to_string(new_game.with_file_name("README.txt"))?;
    ensure(readme.contains("needs glibc 2."), format_args!("the version of glibc in {readme:?}"))?;
    ensure(output(Command::new("ldd").arg(&new_game))?.contains("libudev"), "a build with gamepads")?;

    let (mut sway, data) = (Sway::start()?, workshop.empty_folder("linux-data")?);
    // Linux has no DirectX, so wgpu finds no adapter.
    for (place, backend) in [("wayland", "vulkan"), ("wayland-without-gpu", "dx12")] {
        let _game = Process::start(sway.client(&new_game).env("WGPU_BACKEND", backend).env("XDG_DATA_HOME", &data))?;
        play_new_game(&mut sway, workshop, place)?;
    }

    let mut game = Process::start(sway.client(&arcade).env("XDG_DATA_HOME", &data))?;
    play_arcade(&mut sway, workshop, "wayland")?;
    sway.tap(Key::Escape)?;
    ensure(game.wait()?, "the arcade to quit")?;

    let mut game = Process::start(sway.client(&probe).env("XDG_DATA_HOME", &data))?;
    look_at_probe(&mut sway, workshop, "wayland")?;
    sway.command("workspace 2")?;
    let hidden_at = sway.number("frame")?;
    until("a hidden game go on", || Ok((sway.number("frame")? > hidden_at + 120).then_some(())))?;
    passed("a game that gets no pictures runs on");
    sway.command("workspace 1")?;
    sway.tap(Key::C)?;
    ensure(!game.wait()?, "the probe to crash")?;
    workshop.check_crash_in(&data)
}

struct Sway {
    _server: Process,
    /// It lies where any user can reach it.
    folder: PathBuf,
}

impl Sway {
    fn start() -> Outcome<Self> {
        let folder = std::env::temp_dir().join(format!("oxel-sway-{}", std::process::id()));
        fs::create_dir(&folder)?;
        fs::write(folder.join("config"), CONFIG)?;
        let mut command = Command::new("setpriv");
        // It refuses to run as root.
        if is_root() {
            output(Command::new("chown").arg("nobody").arg(&folder))?;
            command.args(["--reuid=nobody", "--regid=nogroup", "--clear-groups"]);
        }
        command.args(["sway", "--config"]).arg(folder.join("config")).stderr(Stdio::null());
        command.envs([("WLR_BACKENDS", "headless"), ("WLR_RENDERER", "pixman"), ("WLR_LIBINPUT_NO_DEVICES", "1")]);
        command.env("XDG_RUNTIME_DIR", &folder).env("SWAYSOCK", folder.join("sway.sock"));
        let sway = Self { _server: Process::start(&mut command)?, folder };
        until("sway start", || {
            Ok(["sway.sock", "wayland-1"].iter().all(|name| sway.folder.join(name).exists()).then_some(()))
        })?;
        Ok(sway)
    }

    /// Its working directory is not that of any game.
    fn client(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.env_remove("DISPLAY").env("XDG_RUNTIME_DIR", &self.folder).env("WAYLAND_DISPLAY", "wayland-1");
        command.env("SWAYSOCK", self.folder.join("sway.sock")).current_dir(&self.folder);
        command
    }

    fn command(&self, words: &str) -> Outcome<String> {
        output(self.client("swaymsg").args(words.split(' ')))
    }
}

impl Drop for Sway {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.folder);
    }
}

impl Seat for Sway {
    fn tap(&mut self, key: Key) -> Outcome {
        let code = match key {
            Key::Escape => 1,
            Key::Enter => 28,
            Key::D => 32,
            Key::C => 46,
            Key::N => 49,
            Key::Space => 57,
            Key::Left => 105,
            Key::Right => 106,
            Key::Down => 108,
        };
        // wtype numbers keys by their first mention, and games go by those numbers. So all before ours are released.
        let name = |code: u32| format!("U{:04X}", 0x100 + code);
        let mut wtype = self.client("wtype");
        wtype.args((1..=code).flat_map(|earlier| ["-p".to_owned(), name(earlier)]));
        output(wtype.args(["-s", "200", "-P", &name(code), "-s", "200", "-p", &name(code), "-s", "50"])).map(drop)
    }

    fn screenshot(&mut self) -> Outcome<RgbImage> {
        let path = self.folder.join("screenshot.png");
        output(self.client("grim").args(["-l", "0"]).arg(&path))?;
        Ok(image::open(path)?.into_rgb8())
    }

    fn title(&mut self) -> Outcome<String> {
        fn window_name(node: &Value) -> Option<&str> {
            node.get("pid")
                .and(node["name"].as_str())
                .or_else(|| node["nodes"].as_array()?.iter().find_map(window_name))
        }
        Ok(window_name(&serde_json::from_str(&self.command("--type get_tree")?)?).unwrap_or_default().to_owned())
    }
}
