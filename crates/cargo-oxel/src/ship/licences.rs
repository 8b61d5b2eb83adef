//! The notices that a game must carry for the code and the fonts in it.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::PathBuf;

use cargo_metadata::Package;
use walkdir::WalkDir;

use crate::report::{Outcome, read};

pub const FILE_NAME: &str = "LICENSES.txt";

const FILE_STARTS: [&str; 5] = ["license", "licence", "copying", "copyright", "notice"];

const HEAD: &str = "\
This program holds the Rust standard library (MIT OR Apache-2.0, copyright The Rust Project Contributors) and the
packages below. The source of each is at its address. The texts of their licences follow the list.

";

/// The text of the file, for the packages that are linked into a game.
pub fn collect(linked: &[Package]) -> Outcome<String> {
    let mut packages: Vec<&Package> = linked.iter().collect();
    packages.sort_by_key(|package| (&package.name, &package.version));
    packages.dedup_by_key(|package| &package.id);
    let mut list = HEAD.to_owned();
    // Many have the same text, or do but for its white space. In the order of their lengths, the variants of one
    // licence lie together, and so compress well.
    let mut texts = BTreeMap::<(usize, String), (String, Vec<&str>)>::new();
    for package in packages {
        if let Some(licence) = &package.license {
            writeln!(list, "{} {} ({licence}) {}", package.name, package.version, address(package))?;
        }
        let own = licence_texts(package)?;
        for text in standard_text(package).filter(|_| own.is_empty()).into_iter().chain(own) {
            let letters: String = text.split_whitespace().collect();
            let (_, owners) = texts.entry((letters.len(), letters)).or_insert((text, Vec::new()));
            owners.push(&package.name);
        }
    }
    for (text, mut owners) in texts.into_values() {
        owners.dedup();
        write!(list, "\n{}\n{}\n\n{}\n", "-".repeat(80), owners.join(", "), text.trim_matches('\n'))?;
    }
    Ok(list)
}

/// For a package that comes without the text of its licence.
fn standard_text(package: &Package) -> Option<String> {
    let mit = include_str!("../../LICENSE");
    let holders = Some(package.authors.join(", ")).filter(|authors| !authors.is_empty());
    let holders = holders.unwrap_or_else(|| format!("the authors of {}", package.name));
    let terms = &mit[mit.find("Permission is hereby granted")?..];
    package.license.as_ref()?.contains("MIT").then(|| format!("Copyright (c) {holders}\n\n{terms}"))
}

fn address(package: &Package) -> String {
    match &package.source {
        Some(source) if source.is_crates_io() => {
            format!("https://crates.io/crates/{}/{}", package.name, package.version)
        }
        _ => package.repository.clone().unwrap_or_default(),
    }
}

/// From the files at the top of a package, and in a folder of licences there.
fn licence_texts(package: &Package) -> Outcome<Vec<String>> {
    let is_licence = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        entry.depth() != 1 || FILE_STARTS.iter().any(|start| name.starts_with(start))
    };
    let entries = WalkDir::new(package.manifest_path.with_file_name("")).max_depth(2).sort_by_file_name();
    let files = entries.into_iter().filter_entry(is_licence).flatten().map(walkdir::DirEntry::into_path);
    let files = files.chain(package.license_file().map(Into::into)).filter(|path| path.is_file());
    // Where there is a choice, the short MIT licence will do.
    let is_named = |path: &PathBuf, word| {
        path.file_name().is_some_and(|name| name.to_string_lossy().to_uppercase().contains(word))
    };
    let mut files: Vec<PathBuf> = files.collect();
    if files.iter().any(|path| is_named(path, "MIT"))
        && package.license.as_ref().is_some_and(|terms| !terms.contains("AND"))
    {
        files.retain(|path| !is_named(path, "APACHE"));
    }
    // Nor must a game seem to be under the GPL, where that is only one of the choices.
    if files.iter().any(|path| is_named(path, "APACHE"))
        && package.license.as_ref().is_some_and(|terms| terms.contains(" OR ") && !terms.contains("AND"))
    {
        files.retain(|path| !is_named(path, "GPL"));
    }
    files.into_iter().map(|path| Ok(encoding_rs::UTF_8.decode(&read(&path)?).0.replace("\r\n", "\n"))).collect()
}
