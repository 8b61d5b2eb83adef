//! A new game to work on.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use xtask_support::process::{Outcome, ensure, output};

pub struct NewGame {
    pub root: PathBuf,
    pub scratch: PathBuf,
    pub folder: PathBuf,
}

impl NewGame {
    pub const NAME: &str = "edited";

    pub fn make() -> Outcome<Self> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).ok_or("it lies in the workspace")?;
        let scratch = root.join("target/editing");
        let game = Self { root: root.to_owned(), folder: scratch.join(Self::NAME), scratch };
        output(
            Command::new(env!("CARGO")).current_dir(root).args(["xtask", "new"]).arg(game.empty_folder(Self::NAME)?),
        )?;
        fs::copy(root.join("Cargo.lock"), game.folder.join("Cargo.lock"))?;
        Ok(game)
    }

    pub fn empty_folder(&self, name: &str) -> Outcome<PathBuf> {
        let folder = self.scratch.join(name);
        _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder)?;
        Ok(folder)
    }

    /// A program that works on the game, with a build folder that outlasts it.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(&self.folder).env("CARGO_TARGET_DIR", self.scratch.join("target"));
        command
    }

    pub fn source_file(&self) -> PathBuf {
        self.folder.join("src/main.rs")
    }

    pub fn source(&self) -> Outcome<String> {
        Ok(fs::read_to_string(self.source_file())?)
    }

    /// Changes the first place in the source that reads so.
    pub fn edit(&self, from: &str, to: &str) -> Outcome {
        let source = self.source()?;
        ensure(source.contains(from), format_args!("{from:?} in the source"))?;
        self.save("src/main.rs", source.replacen(from, to, 1))
    }

    /// By renaming, as many editors do.
    pub fn save(&self, name: &str, bytes: impl AsRef<[u8]>) -> Outcome {
        let (file, draft) = (self.folder.join(name), self.folder.join(format!("{name}~")));
        Ok(fs::write(&draft, bytes).and(fs::rename(draft, file))?)
    }
}
