//! The manual's links lead somewhere, and `examples/src/lib.rs` compiles the samples of every page.

use std::fs;
use std::path::{Path, PathBuf};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The README comes first.
fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = [root().join("README.md")].into_iter().chain(docs.filter(|path| path.is_file()));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}

/// What a link calls each heading of a page.
fn anchors(page: &str) -> Vec<String> {
    let headings = page.lines().filter(|line| line.starts_with('#')).map(|line| line.trim_start_matches(['#', ' ']));
    let is_kept = |letter: char| letter.is_alphanumeric() || " -".contains(letter);
    headings.map(|heading| heading.to_lowercase().replace(|letter| !is_kept(letter), "").replace(' ', "-")).collect()
}

#[test]
fn every_link_leads_somewhere() {
    let mut broken = Vec::new();
    for (path, page) in pages() {
        let prose = page.split("```").step_by(2);
        let links = prose.flat_map(|text| text.split("](").skip(1)).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_anchor = || anchors(&fs::read_to_string(&target).unwrap()).iter().any(|known| known == anchor);
            if !target.exists() || !(anchor.is_empty() || has_anchor()) {
                broken.push(format!("{link} in {}", path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn every_page_is_in_the_readme_and_has_its_samples_compiled() {
    let (pages, compiler) = (pages(), fs::read_to_string(root().join("examples/src/lib.rs")).unwrap());
    let compiled: Vec<_> = words(compiler.split_once("mod manual").unwrap().1).collect();
    for (path, page) in &pages[1..] {
        let name = path.file_stem().unwrap().to_str().unwrap();
        assert!(pages[0].1.contains(&format!("(docs/{name}.md)")), "the README lacks {name}");
        assert!(
            !page.contains("```rust") || compiled.contains(&name.replace('-', "_").as_str()),
            "{name} is not compiled"
        );
        assert!(!page.contains(",ignore"), "{name} has a sample that is not compiled");
    }
}
