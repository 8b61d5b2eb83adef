//! Runs rustfmt on the files of a package.

use std::collections::BTreeSet;
use std::io::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use cargo_metadata::Package;
use proc_macro2::TokenTree;

use super::style::Style;
use crate::project::{cargo, folder_of};
use crate::report::Outcome;
use crate::source::{for_each_token, is_crlf, with_tokens};

const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct Rustfmt<'a> {
    package: &'a Package,
    pub style: Style,
    /// The settings ask for no kind of line end.
    keeps_line_ends: bool,
}

impl<'a> Rustfmt<'a> {
    pub fn of(package: &'a Package) -> Outcome<Self> {
        let output = rustfmt().args(["--print-config", "current"]).arg(&package.manifest_path).output();
        let output =
            output.map_err(|cause| format!("rustfmt cannot start: {cause}; run `rustup component add rustfmt`"))?;
        let config = String::from_utf8_lossy(&output.stdout);
        let setting = |name| config.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(" = "));
        let style = || {
            Some(Style {
                max_width: setting("max_width")?.parse().ok()?,
                tab_spaces: setting("tab_spaces")?.parse().ok()?,
                hard_tabs: setting("hard_tabs")?.parse().ok()?,
            })
        };
        let style = style().ok_or_else(|| failure(&output))?;
        Ok(Self { package, style, keeps_line_ends: setting("newline_style") == Some("\"Auto\"") })
    }

    /// Each that is one of the package's modules.
    pub fn files(&self) -> Outcome<BTreeSet<PathBuf>> {
        let mut command = cargo(folder_of(self.package), "fmt");
        let output = command.args(["--package", &self.package.name, "--", "--check", "--verbose"]).output()?;
        // It ends alike for a file that is untidy and for one that it cannot read.
        if String::from_utf8_lossy(&output.stderr).lines().any(|line| line.to_lowercase().starts_with("error")) {
            return Err(failure(&output));
        }
        let said = String::from_utf8_lossy(&output.stdout);
        Ok(said.lines().filter_map(|line| line.strip_prefix("Formatting ")).map(PathBuf::from).collect())
    }

    /// Left to itself, rustfmt would change a file's line ends, and move the lines of some strings in markup.
    pub fn formatted(&self, path: &Path, text: &str) -> Outcome<String> {
        let mut command = rustfmt();
        command.args(["--edition", self.package.edition.as_str()]).current_dir(path.with_file_name(""));
        if self.keeps_line_ends && is_crlf(text) {
            command.args(["--config", "newline_style=Windows"]);
        }
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        // It reads all before it writes anything.
        child.stdin.take().expect("it is piped").write_all(text.as_bytes())?;
        let output = child.wait_with_output()?;
        if !output.status.success() {
            return Err(format!("in {path:?}, {}", failure(&output)).into());
        }
        let mark = if text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK } else { "" };
        let tidy = [mark, String::from_utf8(output.stdout)?.trim_start_matches(BYTE_ORDER_MARK)].concat();
        Ok(with_strings_of(text, tidy))
    }
}

/// Gives each string of several lines the bytes that it has in `original`.
fn with_strings_of(original: &str, mut tidy: String) -> String {
    let (old, new) = (long_strings(original), long_strings(&tidy));
    if old.len() != new.len() {
        return original.to_owned();
    }
    old.into_iter().zip(new).rev().for_each(|(old, new)| tidy.replace_range(new, &original[old]));
    tidy
}

fn long_strings(text: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    with_tokens(text, |tokens| {
        for_each_token(tokens, &mut |token, bytes| {
            let source = &text[bytes.clone()];
            let is_string = matches!(token, TokenTree::Literal(_)) && !source.starts_with("/*");
            found.extend((is_string && source.contains('\n')).then_some(bytes));
        });
    });
    found
}

fn rustfmt() -> Command {
    Command::new(std::env::var_os("RUSTFMT").unwrap_or("rustfmt".into()))
}

fn failure(output: &Output) -> Box<dyn std::error::Error> {
    format!("rustfmt has failed; mend what it says:\n{}", String::from_utf8_lossy(&output.stderr).trim_end()).into()
}
