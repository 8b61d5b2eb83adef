//! Turns a Fraxel or tiny-engine project into an Oxel game, for `cargo oxel port`.
//!
//! | Step | Module |
//! | --- | --- |
//! | Read the project, and follow its imports | `project` |
//! | Parse each file into a small tree | `syntax` |
//! | Infer types and write Rust, with the engine's API as a table | `translate`, `api` |
//! | Lay out markup, add imports, and run rustfmt | `output` |
//!
//! This crate is internal to Oxel and changes without notice: use `cargo-oxel`.

mod api;
mod media;
mod output;
mod paths;
mod project;
mod report;
mod rust;
mod syntax;
mod translate;

use std::path::Path;

use oxel_template::{Source, Tool};

use self::output::rustfmt::{Rustfmt, SETTINGS};
use self::project::files::Files;
use self::project::program::Program;
pub use self::report::{Remark, Report};

/// The parser recurses as deep as its input is nested. Only what is used of this is ever touched.
const STACK_BYTES: usize = 1 << 30;

/// Writes the port of the project in `from` into the new or empty folder `to`. On an error it has written nothing.
pub fn port(from: &Path, to: &Path, source: &Source, tool: Tool) -> Result<Report, String> {
    oxel_template::check_empty(to)?;
    let (mut files, report) = std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || translate(from));
        let thread = thread.map_err(|cause| format!("no thread can be started: {cause}; free some memory"))?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })?;
    oxel_template::write_crate(to, source, tool, |name| {
        let main =
            format!("fn main() -> Result<(), oxel::Error> {{\n    {}::game()?.play()\n}}\n", name.replace('-', "_"));
        files.extend([("src/main.rs".to_owned(), main.into()), ("rustfmt.toml".to_owned(), SETTINGS.into())]);
        files
    })?;
    Ok(report)
}

fn translate(from: &Path) -> Result<(oxel_template::Files, Report), String> {
    let (files, rustfmt) = (Files::list(from)?, Rustfmt::find()?);
    let program = Program::read(&files)?;
    let mut draft = translate::passes::translate(&program);
    let mut contents = oxel_template::Files::new();
    for file in draft.files(&rustfmt) {
        if file.is_too_tangled {
            let message =
                "this file of the port is nested too deep for rustfmt; give some of its parts names of their own";
            draft.notes.push(Remark { file: file.path.clone(), line: 1, message: message.to_owned() });
        }
        contents.push((file.path, file.text.into()));
    }
    for (path, copy) in &program.assets {
        contents.push((copy.clone(), files.bytes(path)?));
    }
    contents.extend(draft.decoded);
    Ok((contents, Report { problems: draft.problems, notes: draft.notes }))
}
