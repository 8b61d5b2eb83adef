//! Proves, outside the checkout, that Oxel works in each way in which people get it.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::Outcome;
use crate::command::{self, cargo};
use crate::unoptimised::make_unoptimised;

const VERSION: &str = env!("CARGO_PKG_VERSION");
const TUTORIAL: &str = include_str!("../../docs/tutorial.md");

struct Check<'a> {
    root: &'a Path,
    scratch: PathBuf,
    /// A git repository of the checkout's files as they are now, committed or not.
    repository: PathBuf,
}

pub fn run(root: &Path) -> Outcome {
    let scratch = env::temp_dir().join(format!("oxel-package-check-{}", std::process::id()));
    let check = Check { root, repository: scratch.join("oxel"), scratch };
    check.run().map_err(|error| format!("{error}; its files are in {}", check.scratch.display()))?;
    Ok(fs::remove_dir_all(&check.scratch)?)
}

impl Check<'_> {
    fn run(&self) -> Outcome {
        self.commit_a_copy()?;
        self.game_on_packages()?;
        self.forget_own_builds()?;
        self.games_on_git()?;
        self.demos_from_git()
    }

    fn commit_a_copy(&self) -> Outcome {
        copy_sources(self.root, &self.repository)?;
        let commit = "-c user.name=oxel -c user.email=oxel@localhost commit --quiet --no-gpg-sign --message copy";
        for arguments in ["init --quiet", "add --all", commit] {
            command::run(Command::new("git").args(arguments.split(' ')).current_dir(&self.repository))?;
        }
        Ok(())
    }

    /// The packages stand in for the registry's. Building a game on them verifies them.
    fn game_on_packages(&self) -> Outcome {
        let packages = self.scratch.join("package");
        let package = "package --workspace --exclude xtask-* --no-verify --target-dir";
        command::run(cargo(&self.repository, package).arg(&self.scratch))?;
        let mut patches = "[patch.crates-io]\n".to_owned();
        for entry in fs::read_dir(self.root.join("crates"))? {
            let name = entry?.file_name().to_string_lossy().into_owned();
            command::run(
                Command::new("tar").arg("-xzf").arg(format!("{name}-{VERSION}.crate")).current_dir(&packages),
            )?;
            patches += &format!("{name}.path = \"package/{name}-{VERSION}\"\n");
        }
        // Paths in it start at the folder that holds `.cargo`.
        let config = self.scratch.join(".cargo/config.toml");
        fs::create_dir(self.scratch.join(".cargo"))?;
        fs::write(&config, patches)?;
        command::run(self.install().arg("--path").arg(packages.join(format!("cargo-oxel-{VERSION}"))))?;
        self.test(&self.new_game("on-packages", &format!("oxel = \"{VERSION}\""))?)?;
        Ok(fs::remove_file(config)?)
    }

    /// Cargo takes a git checkout for unchanging, so `install` would use whatever was last built of these crates.
    fn forget_own_builds(&self) -> Outcome {
        let mut clean = cargo(self.root, "clean --quiet --package oxel-demos --target-dir target");
        for entry in fs::read_dir(self.root.join("crates"))? {
            clean.arg("--package").arg(entry?.file_name());
        }
        command::run(&mut clean)
    }

    /// The new game, and then the one that the tutorial ends with.
    fn games_on_git(&self) -> Outcome {
        command::run(self.install().args(["--locked", "cargo-oxel", "--git", &self.url()]))?;
        let game = self.new_game("on-git", &format!("oxel = {{ git = \"{}\", rev = ", self.url()))?;
        self.test(&game)?;
        let last_sample =
            TUTORIAL.rsplit_once("```rust").and_then(|(_, rest)| rest.split_once('\n')?.1.split("```").next());
        fs::write(game.join("src/main.rs"), last_sample.ok_or("the tutorial has no Rust sample")?)?;
        self.test(&game)
    }

    fn demos_from_git(&self) -> Outcome {
        command::run(self.install().args(["--locked", "oxel-demos", "--git", &self.url()]))?;

        let elsewhere = self.scratch.join("elsewhere");
        fs::create_dir(&elsewhere)?;
        fs::remove_dir_all(&self.repository)?;
        let program = self.scratch.join("bin/oxel-demos");
        let names = String::from_utf8(Command::new(&program).arg("--list").output()?.stdout)?;
        for name in names.lines() {
            let arguments = [name, "--headless", "--frames", "60", "--screenshot", &format!("{name}.png")];
            command::run(Command::new(&program).args(arguments).current_dir(&elsewhere))?;
        }
        match (names.lines().count(), fs::read_dir(elsewhere)?.count()) {
            (demos, pictures) if demos > 0 && pictures == demos => Ok(()),
            (demos, pictures) => Err(format!("{demos} installed demos made {pictures} pictures").into()),
        }
    }

    /// A dev build, which shares most of its work with that of the tests.
    fn install(&self) -> Command {
        let mut install = cargo(&self.scratch, "install --debug --force --root");
        install.arg(&self.scratch).arg("--target-dir").arg(self.root.join("target"));
        install
    }

    /// Makes a game with the installed tool, and checks that its manifest has the line that `dependency` starts.
    fn new_game(&self, name: &str, dependency: &str) -> Result<PathBuf, Box<dyn Error>> {
        let others = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths([self.scratch.join("bin")].into_iter().chain(env::split_paths(&others)))?;
        command::run(cargo(&self.scratch, "oxel new").arg(name).env("PATH", path))?;
        let game = self.scratch.join(name);
        if fs::read_to_string(game.join("Cargo.toml"))?.lines().any(|line| line.starts_with(dependency)) {
            return Ok(game);
        }
        Err(format!("the game {name} does not have `{dependency}`").into())
    }

    /// Builds a game and runs its headless test.
    fn test(&self, game: &Path) -> Outcome {
        make_unoptimised(game)?;
        command::run(cargo(game, "test --target-dir").arg(self.root.join("target")))
    }

    fn url(&self) -> String {
        format!("file://{}", self.repository.display())
    }
}

fn copy_sources(from: &Path, to: &Path) -> Outcome {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        match (from.join(&name), to.join(&name)) {
            _ if name == "target" || name == ".git" || name == "dist" => {}
            (from, to) if from.is_dir() => copy_sources(&from, &to)?,
            (from, to) => _ = fs::copy(from, to)?,
        }
    }
    Ok(())
}
