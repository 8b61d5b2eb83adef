//! Fails when an import points the wrong way. The order of Oxel's modules is the table in docs/architecture.md.

mod circles;
mod modules;
mod order;
mod resolve;
mod samples;
mod tokens;

use std::fs;
use std::path::Path;

use modules::{Crate, Sources};

#[test]
fn imports_point_one_way() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let architecture = fs::read_to_string(root.join("docs/architecture.md")).unwrap();
    let mut names: Vec<_> =
        fs::read_dir(root.join("crates")).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    let (mut report, mut count) = (String::new(), 0);
    for name in names {
        let folder = format!("crates/{}/src", name.display());
        let mut sources = Sources::new();
        read(&root.join(&folder), "", &mut sources);
        for violation in violations(&sources, (name == "oxel").then_some(&architecture)) {
            report += &format!("\n{folder}: {violation}\n");
            count += 1;
        }
    }
    assert!(count == 0, "{report}\n{count} in all");
}

fn read(folder: &Path, prefix: &str, sources: &mut Sources) {
    for entry in fs::read_dir(folder).into_iter().flatten().map(Result::unwrap) {
        let (path, name) = (entry.path(), format!("{prefix}{}", entry.file_name().display()));
        if path.is_dir() {
            read(&path, &format!("{name}/"), sources);
        } else if name.ends_with(".rs") {
            sources.insert(name, fs::read_to_string(path).unwrap());
        }
    }
}

/// All that is wrong in one package. `architecture` is the page with its layers, if it has any.
fn violations(sources: &Sources, architecture: Option<&str>) -> Vec<String> {
    let mut found = Vec::new();
    let is_root = |file: &&String| match file.strip_prefix("bin/") {
        Some(program) => !program.trim_end_matches("/main.rs").contains('/'),
        None => ["lib.rs", "main.rs"].contains(&file.as_str()),
    };
    for root in sources.keys().filter(is_root) {
        let krate = Crate::parse(sources, root, &mut found);
        let imports = resolve::imports(&krate, &mut found);
        if let Some(page) = architecture {
            found.extend(order::violations(&krate, &imports, page));
            found.extend(order::stray_impls(&krate));
        }
        found.extend(circles::violations(&imports));
    }
    found
}
