//! Which Oxel a new game depends on: the one that this tool came from.

use std::path::Path;

use oxel_template::Source;

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn own_source() -> Source {
    let record = std::env::current_exe()
        .ok()
        .and_then(|tool| std::fs::read_to_string(tool.parent()?.parent()?.join(".crates.toml")).ok());
    let sources = Path::new(env!("CARGO_MANIFEST_DIR"));
    let checkout = sources.ancestors().nth(2).filter(|root| root.join("crates/oxel/Cargo.toml").is_file());
    (record.as_deref().and_then(git_source))
        .or(checkout.map(|root| Source::Checkout(root.to_owned())))
        .unwrap_or_else(|| Source::Registry(VERSION.to_owned()))
}

/// From the list that `cargo install` keeps, if that says that it came from git.
fn git_source(record: &str) -> Option<Source> {
    let start = format!("\"cargo-oxel {VERSION} (git+");
    let (address, _) = record.lines().find_map(|line| line.strip_prefix(&start))?.rsplit_once(")\"")?;
    let (url, rev) = address.rsplit_once('#')?;
    // The commit says all that a branch or a tag would.
    let url = url.split_once('?').map_or(url, |(url, _)| url);
    Some(Source::Git { url: url.to_owned(), rev: rev.to_owned() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tool_from_git_knows_its_commit() {
        let record =
            |source| format!("[v1]\n\"other 1.0.0 (git+file:///x#1)\" = []\n\"cargo-oxel {VERSION} ({source})\" = []");
        let expected = Source::Git { url: "file:///my%20(2)/oxel".to_owned(), rev: "abc".to_owned() };
        assert_eq!(git_source(&record("git+file:///my%20(2)/oxel?branch=main#abc")), Some(expected));
        assert_eq!(git_source(&record("path+file:///oxel")), None);
    }
}
