//! `cargo oxel port`.

use std::path::Path;

use oxel_template::Tool;

use crate::origin::own_source;
use crate::report::Outcome;

pub fn run(from: &Path, to: &Path, tool: Tool) -> Outcome<String> {
    let report = oxel_port::port(from, to, &own_source(), tool)?;
    report.notes.iter().for_each(|note| eprintln!("note: {note}"));
    report.problems.iter().for_each(|problem| eprintln!("{problem}"));
    let (count, to) = (report.problems.len(), to.display());
    match count {
        0 => Ok(format!("Ported the game into {to}. In that folder, `cargo run` plays it.")),
        1 => Err(format!("1 place is not translated, and is a `compile_error!` in {to}; all else is there").into()),
        _ => {
            Err(format!("{count} places are not translated, and are `compile_error!`s in {to}; all else is there")
                .into())
        }
    }
}
