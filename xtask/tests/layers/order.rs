//! In `oxel`, a module uses only itself and those above it in the table of layers.

use std::collections::BTreeSet;

use crate::modules::Crate;
use crate::resolve::Import;

const TABLE: &str = "the table under `## Layers` in docs/architecture.md";

/// Types that every layer holds, with their homes. A call of a method needs no import, and so would go unseen.
const HOMES: [(&str, &str); 2] = [("Runtime", "world"), ("Tree", "tree")];

pub fn violations(krate: &Crate, imports: &[Import], architecture: &str) -> Vec<String> {
    let layers = layers(architecture);
    if layers.is_empty() {
        return vec![format!("{TABLE} is missing; give it a row for each module, with its name in backticks first")];
    }
    let rank = |file: &str| layers.iter().position(|layer| is_in(file, layer));
    let is_facade = |file: &str| !file.contains('/') && rank(file).is_none();

    let unlisted = krate.modules.iter().filter(|module| rank(&module.file).is_none() && !is_facade(&module.file));
    let folders: BTreeSet<_> =
        unlisted.filter_map(|module| folder_to_list(&module.file, module.has_code, &layers)).collect();
    let mut found: Vec<_> = folders
        .iter()
        .map(|folder| format!("`{folder}` is no layer; add it to {TABLE}, or move it into one"))
        .collect();

    for import in imports {
        let Some(from) = rank(import.from) else { continue };
        let user = layers[from];
        let reason = match rank(import.to) {
            Some(to) if to > from => format!("`{user}` may not use `{}`, which comes later in {TABLE}", layers[to]),
            None if is_facade(import.to) => format!("`{user}` may not use what the facade defines"),
            _ => continue,
        };
        found.push(format!(
            "{import}, but {reason}.\n  Move the item to `{user}` or an earlier layer, or its user to a later one."
        ));
    }
    found
}

pub fn stray_impls(krate: &Crate) -> Vec<String> {
    let mut found = Vec::new();
    for module in &krate.modules {
        for (name, home) in HOMES.into_iter().filter(|(_, home)| !is_in(&module.file, home)) {
            for block in module.found.impls.iter().filter(|path| path.segments.last().is_some_and(|last| last == name))
            {
                found.push(format!(
                    "{}:{} has `impl {name}`, which stands only in `{home}`, since calling a method hides an import.\n  \
                     Make its methods functions that take the `{name}`, or move them to `{home}`.",
                    module.file, block.line
                ));
            }
        }
    }
    found
}

/// The first column of the first table in the section.
fn layers(page: &str) -> Vec<&str> {
    let section =
        page.lines().skip_while(|line| line.trim() != "## Layers").skip(1).take_while(|line| !line.starts_with("## "));
    let rows = section.skip_while(|line| !line.starts_with('|')).take_while(|line| line.starts_with('|'));
    rows.skip(2).filter_map(|row| row.split('|').nth(1)).map(|cell| cell.trim().trim_matches('`')).collect()
}

/// Whether a file's module is `module` or lies in it.
fn is_in(file: &str, module: &str) -> bool {
    file.strip_prefix(module).is_some_and(|rest| rest == ".rs" || rest.starts_with('/'))
}

/// What the table lacks for a file in no layer. A folder that only gathers layers, as `systems` does, needs no row.
fn folder_to_list<'a>(file: &'a str, has_code: bool, layers: &[&str]) -> Option<&'a str> {
    let module = file.trim_end_matches(".rs").trim_end_matches("/mod");
    let mut outermost_first = module.match_indices('/').map(|(end, _)| &module[..end]).chain([module]);
    outermost_first.find(|folder| !layers.iter().any(|layer| is_in(layer, folder))).or(has_code.then_some(file))
}
