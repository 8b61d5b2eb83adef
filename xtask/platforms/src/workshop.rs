//! The three games, and the tool that ships them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use image::{Rgb, RgbImage};
use xtask_support::process::{Outcome, ensure, output, passed};

#[derive(Clone, Copy)]
pub enum Game {
    New,
    Arcade,
    Probe,
}

pub struct Workshop {
    pub root: PathBuf,
    pub scratch: PathBuf,
    pub screenshots: PathBuf,
    /// A replay that the probe has recorded on this machine, and the hashes that it ends with here.
    pub replay: PathBuf,
    pub verdict: String,
}

impl Game {
    pub fn name(self) -> &'static str {
        match self {
            Self::New => "new-game",
            Self::Arcade => "oxel-demos",
            Self::Probe => "oxel-probe",
        }
    }
}

/// What the probe loads as a world.
const ROOMS: [(&str, &str); 3] = [
    ("rooms/all.world", r#"{"patterns": [{"regexp": "(\\d)-(\\d)\\.tmx"}]}"#),
    ("rooms/1-0.tmx", r#"<map class="Room" orientation="orthogonal" tilewidth="8" tileheight="8"/>"#),
    ("probe.tiled-project", r#"{"propertyTypes": [{"name": "Room", "members": [{"name": "lamps", "value": 3}]}]}"#),
];

impl Workshop {
    pub fn open(root: &Path) -> Outcome<Self> {
        let (scratch, assets) = (root.join("target/platforms"), root.join("xtask/probe/assets"));
        let (screenshots, replay) = (scratch.join("screenshots"), assets.join("run.replay"));
        let mut workshop = Self { root: root.to_owned(), scratch, screenshots, replay, verdict: String::new() };
        fs::create_dir_all(&workshop.screenshots).and(fs::create_dir_all(&assets))?;

        let new_game = workshop.empty_folder(Game::New.name())?;
        output(workshop.cargo(root).args(["xtask", "new"]).arg(&new_game))?;
        // With the same versions, it shares most of its build with the other two.
        fs::copy(root.join("Cargo.lock"), new_game.join("Cargo.lock"))?;

        RgbImage::from_pixel(12, 12, Rgb([255, 0, 255])).save(assets.join("swatch.png"))?;
        fs::create_dir_all(assets.join("rooms"))?;
        ROOMS.iter().try_for_each(|(name, text)| fs::write(assets.join(name), text))?;
        output(workshop.probe_here().arg("record").arg(&workshop.replay))?;
        workshop.verdict = output(workshop.probe_here().arg("verify").arg(&workshop.replay))?;
        Ok(workshop)
    }

    pub fn cargo(&self, folder: &Path) -> Command {
        let mut command = Command::new(env!("CARGO"));
        command.current_dir(folder).env("CARGO_TARGET_DIR", self.root.join("target"));
        command
    }

    pub fn folder(&self, game: Game) -> PathBuf {
        match game {
            Game::New => self.scratch.join(game.name()),
            Game::Arcade => self.root.join("examples"),
            Game::Probe => self.root.join("xtask/probe"),
        }
    }

    /// Ships a game, and gives the folder into which its zip is unpacked, as a player would.
    pub fn ship(&self, game: Game, platform: &str) -> Outcome<PathBuf> {
        println!("{}", output(self.cargo(&self.folder(game)).args(["oxel", "ship", platform]))?);
        let name = format!("{}-{platform}", game.name());
        let (zip, unpacked) = (self.folder(game).join(format!("dist/{name}.zip")), self.empty_folder(&name)?);
        output(Command::new("unzip").arg("-q").arg(zip).arg("-d").arg(&unpacked))?;
        let folder = if platform == "web" { unpacked } else { unpacked.join(game.name()) };
        let licences = fs::read_to_string(folder.join("LICENSES.txt"))?;
        ensure(
            ["Bitstream", "Mozilla Public License", "glam "].iter().all(|words| licences.contains(words))
                && !licences.contains("GNU GENERAL PUBLIC"),
            "licences",
        )?;
        Ok(folder)
    }

    pub fn empty_folder(&self, name: &str) -> Outcome<PathBuf> {
        let folder = self.scratch.join(name);
        _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder)?;
        Ok(folder)
    }

    /// Checks what the probe says of the replay on another platform.
    pub fn check_verdict(&self, said: &str) -> Outcome {
        ensure(said.contains(&self.verdict), format_args!("{:?}, and not {said:?}", self.verdict))?;
        passed(format_args!("the replay ends as on x86-64 Linux, with {}", self.verdict));
        Ok(())
    }

    /// Checks that the report of the probe's crash tells of it, and that its replay crashes here too.
    pub fn check_crash(&self, report: &str, replay: &Path) -> Outcome {
        let again = self.probe_here().arg("verify").arg(replay).output()?;
        for said in [report, &String::from_utf8_lossy(&again.stderr)] {
            ensure(
                said.contains("told to <b>crash</b>") && said.contains("status.rs"),
                format_args!("the crash in {said:?}"),
            )?;
        }
        passed("a crash leaves a report, and a replay that crashes on x86-64 Linux too");
        Ok(())
    }

    /// Likewise, for the only crash in a player's data folder.
    pub fn check_crash_in(&self, data: &Path) -> Outcome {
        let files = fs::read_dir(data.join("oxel-probe/crashes"))?.flatten().map(|entry| entry.path());
        let reports: Vec<_> = files.filter(|path| path.extension().is_some_and(|ending| ending == "txt")).collect();
        ensure(reports.len() == 1, format_args!("one report, and not {reports:?}"))?;
        let report = fs::read_to_string(&reports[0])?;
        ensure(report.contains("run_updates"), format_args!("a backtrace in {report:?}"))?;
        self.check_crash(&report, &reports[0].with_extension("replay"))
    }

    fn probe_here(&self) -> Command {
        let mut command = self.cargo(&self.folder(Game::Probe));
        command.args(["run", "--quiet", "--package", "oxel-probe", "--no-default-features", "--"]);
        command
    }
}
