//! Writes the list, so that it depends neither on private modules nor on the order of the sources.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use public_api::PublicItem;
use public_api::tokens::Token;
use rustdoc_types::{Id, ItemEnum};

use crate::Outcome;
use crate::exports::{self, Export, Exports};
use crate::impls;
use crate::rustdoc::{Crates, Docs};

const HEADING: &str =
    "# The public API of `oxel` with all features: each item under its paths. `cargo xtask api` writes it.\n";

/// Lines, each with those below it. Equal lines merge, and so do the `impl` blocks that they head.
#[derive(Default)]
struct Outline(BTreeMap<String, Outline>);

impl Outline {
    fn add(&mut self, line: String) -> &mut Self {
        self.0.entry(line).or_default()
    }

    fn write(&self, depth: usize, text: &mut String) {
        let mut lines: Vec<_> = self.0.iter().collect();
        lines.sort_by_key(|(line, _)| (line.starts_with("impl"), line.contains(" for ")));
        for (line, below) in lines {
            *text += &format!("{}{line}\n", "  ".repeat(depth));
            below.write(depth + 1, text);
        }
    }
}

pub fn render(crates: &Crates) -> Outcome<String> {
    let exports = exports::find(crates)?;
    let listers: HashMap<_, _> =
        crates.keys().map(|name| (name.as_str(), Lister::new(crates, name, &exports))).collect();
    let mut outline = Outline::default();
    for (export, mut paths) in exports {
        paths.sort_by_key(|path| (path.matches("::").count(), path.contains("::prelude::"), path.clone()));
        paths.dedup();
        let entry = outline.add(paths.join(", "));
        match export {
            Export::Ours(home, id) => listers[home].add(id, entry),
            Export::Foreign(path) => _ = entry.add(format!("pub use {path}")),
        }
    }
    let mut text = HEADING.to_owned();
    outline.write(0, &mut text);
    Ok(text)
}

/// Describes the items of one crate.
struct Lister<'a> {
    docs: &'a Docs,
    /// An item has a line for each of its names.
    lines: HashMap<Id, BTreeSet<String>>,
    children: HashMap<Id, BTreeSet<Id>>,
}

impl<'a> Lister<'a> {
    fn new(crates: &'a Crates, name: &str, exports: &Exports) -> Self {
        let docs = &crates[name];
        let dependencies = docs.json.external_crates.values().map(|dependency| dependency.name.as_str());
        let foreign = dependencies.filter(|name| !crates.contains_key(*name)).collect();
        let mut lister = Self { docs, lines: HashMap::new(), children: HashMap::new() };
        for item in docs.api.items() {
            if matches!(lister.inner(item.id()), ItemEnum::Impl(block) if !impls::is_public(block, crates, name, exports))
            {
                continue;
            }
            lister.lines.entry(item.id()).or_default().insert(line(item, &foreign));
            if let Some(parent) = item.parent_id() {
                lister.children.entry(parent).or_default().insert(item.id());
            }
        }
        lister
    }

    fn inner(&self, id: Id) -> &ItemEnum {
        &self.docs.json.index[&id].inner
    }

    fn children(&self, id: Id) -> impl Iterator<Item = Id> {
        self.children.get(&id).into_iter().flatten().copied()
    }

    fn add(&self, id: Id, outline: &mut Outline) {
        let members: Vec<_> = match self.inner(id) {
            ItemEnum::Module(_) => {
                outline.add("pub mod".to_owned());
                return;
            }
            // The trait says all about the rest.
            ItemEnum::Impl(block) if block.trait_.is_some() => {
                self.children(id).filter(|id| matches!(self.inner(*id), ItemEnum::AssocType { .. })).collect()
            }
            ItemEnum::Impl(_) if self.children(id).next().is_none() => return,
            _ => self.children(id).collect(),
        };
        for line in self.lines.get(&id).into_iter().flatten() {
            let below = outline.add(line.clone());
            members.iter().for_each(|member| self.add(*member, below));
        }
    }
}

/// An item's signature, with no modules in its paths. A dependency's types keep the name of their crate.
fn line(item: &PublicItem, foreign: &BTreeSet<&str>) -> String {
    let tokens: Vec<_> = item.tokens().collect();
    let (mut text, mut rest) = (String::new(), &tokens[..]);
    loop {
        let mut modules = Vec::new();
        while let [Token::Identifier(module), Token::Symbol(colons), after @ ..] = rest
            && colons == "::"
            && !text.ends_with("::")
        {
            modules.push(module.as_str());
            rest = after;
        }
        let Some((token, after)) = rest.split_first() else { return text };
        match modules[..] {
            // Several modules of std have these, and so has Oxel.
            ["std" | "core" | "alloc", module, ..]
                if ["Error", "Result"].contains(&token.text()) && module != "result" =>
            {
                text += &format!("{module}::");
            }
            ["std" | "core" | "alloc", ..] => {}
            [name, ..] if foreign.contains(name) => text += &format!("{name}::"),
            _ => {}
        }
        text += token.text();
        rest = after;
    }
}
