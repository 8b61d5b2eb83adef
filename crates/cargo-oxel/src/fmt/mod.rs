//! `cargo oxel fmt`: runs rustfmt, which leaves markup as it is, and lays that out.

mod file;
mod layout;
mod rustfmt;
mod style;
#[cfg(test)]
mod tests;
mod trivia;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use oxel_files::Overwrite;

use self::rustfmt::Rustfmt;
use crate::project::workspace;
use crate::report::{Outcome, read};

/// Markup that has got more lines may make rustfmt move it, and at another depth it may need others again.
const MAX_ROUNDS: usize = 8;

pub fn format() -> Outcome {
    untidy_files()?.into_iter().try_for_each(|(path, text)| {
        oxel_files::write(&path, text.as_bytes(), Overwrite::Any)
            .map_err(|cause| format!("{path:?} cannot be written: {cause}; check that you may write there").into())
    })
}

pub fn check() -> Outcome {
    let list: String = untidy_files()?.keys().map(|path| format!("\n  {}", path.display())).collect();
    if list.is_empty() { Ok(()) } else { Err(format!("these are not formatted; run `cargo oxel fmt`:{list}").into()) }
}

/// Those of the workspace, each with its text once it is formatted.
fn untidy_files() -> Outcome<BTreeMap<PathBuf, String>> {
    let mut untidy = BTreeMap::new();
    for package in workspace()?.workspace_packages() {
        let rustfmt = Rustfmt::of(package)?;
        for path in rustfmt.files()? {
            let text =
                String::from_utf8(read(&path)?).map_err(|_| format!("{path:?} is not UTF-8; save it as that"))?;
            let tidy = formatted(&rustfmt, &path, &text)?;
            untidy.extend((tidy != text).then_some((path, tidy)));
        }
    }
    Ok(untidy)
}

fn formatted(rustfmt: &Rustfmt<'_>, path: &Path, text: &str) -> Outcome<String> {
    let mut text = text.to_owned();
    for _ in 0..MAX_ROUNDS {
        let tidy = file::laid_out(&rustfmt.formatted(path, &text)?, rustfmt.style);
        if tidy == text {
            return Ok(tidy);
        }
        text = tidy;
    }
    Err(format!("{path:?} changes each time that it is formatted; put `#[rustfmt::skip]` on its longest markup").into())
}
