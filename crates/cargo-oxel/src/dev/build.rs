//! Has cargo build a game that follows edits.

use std::collections::BTreeSet;
use std::fs;
use std::io::{BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;

use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use cargo_metadata::{Message, Metadata};
use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

use super::inputs::Inputs;
use super::options::DevOptions;
use crate::project::{Project, cargo, inputs_of, owner_of, workspace};
use crate::report::Outcome;

/// So many show over the game. The terminal has all.
const MAX_ERRORS_SHOWN: usize = 4;

pub struct Builder {
    options: DevOptions,
    project: Project,
    workspace: Metadata,
}

pub struct Build {
    /// A copy, which stays as it is when cargo builds the next. Windows would not even let it replace one that runs.
    program: PathBuf,
    _folder: TempDir,
    pub inputs: Inputs,
    began: SystemTime,
}

/// What the compiler has against the source.
pub struct CompileErrors(pub String);

impl Builder {
    pub fn new(options: DevOptions) -> Outcome<Self> {
        let workspace = workspace()?;
        let builder = Self { project: Project::find(&workspace, &options.choice)?, options, workspace };
        // Ctrl+C leaves the last ones behind.
        _ = fs::remove_dir_all(builder.copies());
        Ok(builder)
    }

    /// Builds until no file has been saved meanwhile, as it is not known which text the compiler saw of such a one.
    pub fn build(&self, previous: Option<&Build>) -> Outcome<Result<Build, CompileErrors>> {
        previous.map_or(Ok(()), |previous| self.forget_replaced(previous))?;
        let mut earlier = previous.map(|previous| previous.inputs.read_again());
        loop {
            let began = SystemTime::now();
            let program = match self.compile()? {
                Ok(program) => program,
                Err(errors) => return Ok(Err(errors)),
            };
            let mut paths = inputs_of(&program)?;
            paths.retain(|path| !path.starts_with(&self.workspace.target_directory));
            paths.extend(self.workspace.packages.iter().map(|package| package.manifest_path.clone().into()));
            paths.push(self.workspace.workspace_root.join("Cargo.toml").into());
            let inputs = Inputs::read(self.workspace.workspace_root.as_ref(), paths);
            if !inputs.has_news(began, earlier.as_ref()) {
                return self.keep(&program, inputs, began).map(Ok);
            }
            earlier = Some(inputs);
        }
    }

    /// Starts a build as `cargo run` would.
    pub fn command(&self, build: &Build) -> Command {
        let mut command = Command::new(&build.program);
        command.args(&self.options.arguments).env("CARGO_MANIFEST_DIR", self.project.folder());
        command
    }

    /// All that a build which has failed may be waiting for, such as a new module or a missing picture.
    pub fn files_of_workspace(&self) -> impl Iterator<Item = PathBuf> {
        let counts = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            let is_output =
                entry.path() == self.workspace.target_directory || ["target", "dist", "Cargo.lock"].contains(&&*name);
            entry.depth() == 0
                || !(is_output || name.starts_with(['.', '#']) || name.ends_with('~') || name.ends_with(".log"))
        };
        WalkDir::new(&self.workspace.workspace_root).into_iter().filter_entry(counts).flatten().map(DirEntry::into_path)
    }

    fn compile(&self) -> Outcome<Result<PathBuf, CompileErrors>> {
        let features = [&self.options.features[..], &[self.project.engine_feature("dev")]].concat().join(",");
        let mut command = self.cargo("build");
        command.args([
            "--package",
            &self.project.package.name,
            "--bin",
            &self.project.program,
            "--features",
            &features,
        ]);
        let mut child = command.args(["--message-format", "json"]).stdout(Stdio::piped()).spawn()?;
        let (mut program, mut errors) = (None, Vec::new());
        for message in Message::parse_stream(BufReader::new(child.stdout.take().expect("it is piped"))) {
            match message? {
                Message::CompilerArtifact(artifact) => program = artifact.executable.or(program),
                Message::CompilerMessage(said) => {
                    _ = write!(std::io::stderr(), "{}", said.message);
                    errors.extend(summary(&said.message));
                }
                _ => {}
            }
        }
        let is_built = child.wait()?.success();
        errors.truncate(MAX_ERRORS_SHOWN);
        errors.extend(errors.is_empty().then(|| "The terminal has what cargo says.".to_owned()));
        Ok(program.filter(|_| is_built).map(Into::into).ok_or_else(|| CompileErrors(errors.join("\n"))))
    }

    fn forget_replaced(&self, previous: &Build) -> Outcome {
        let owners =
            previous.inputs.replaced_by_older(previous.began).filter_map(|path| owner_of(&self.workspace, path));
        for name in BTreeSet::from_iter(owners.map(|package| package.name.as_str())) {
            self.cargo("clean").args(["--quiet", "--package", name]).status()?;
        }
        Ok(())
    }

    fn keep(&self, program: &Path, inputs: Inputs, began: SystemTime) -> Outcome<Build> {
        let copy = || {
            fs::create_dir_all(self.copies())?;
            let folder = tempfile::tempdir_in(self.copies())?;
            let copy = folder.path().join(program.file_name().unwrap_or_default());
            fs::copy(program, &copy).map(|_| (folder, copy))
        };
        let (folder, copy) = copy().map_err(|cause| format!("{program:?} cannot be copied: {cause}; make room"))?;
        Ok(Build { program: copy, _folder: folder, inputs, began })
    }

    fn copies(&self) -> PathBuf {
        self.workspace.target_directory.join("oxel-dev").join(&self.project.program).into()
    }

    fn cargo(&self, subcommand: &str) -> Command {
        let mut command = cargo(self.project.folder(), subcommand);
        command.args(self.options.is_release.then_some("--release"));
        command
    }
}

/// An error with its file and line.
fn summary(diagnostic: &Diagnostic) -> Option<String> {
    let span =
        diagnostic.spans.iter().find(|span| span.is_primary).filter(|_| diagnostic.level == DiagnosticLevel::Error)?;
    // The author's own line is where a macro was called.
    let mut written = std::iter::successors(Some(span), |span| Some(&span.expansion.as_ref()?.span));
    let place = written.find(|span| Path::new(&span.file_name).is_relative()).unwrap_or(span);
    let label = span.label.as_ref().map(|label| format!(": {label}")).unwrap_or_default();
    Some(format!("{}:{}:{}: {}{label}", place.file_name, place.line_start, place.column_start, diagnostic.message))
}
