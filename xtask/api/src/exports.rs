//! Finds every path by which a game can name an item. Rustdoc's JSON ends at a crate's edge, and this goes on.

use std::collections::BTreeMap;

use rustdoc_types::{Id, ItemEnum};

use crate::Outcome;
use crate::rustdoc::Crates;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Export<'a> {
    /// An item in the crate of that name.
    Ours(&'a str, Id),
    /// A dependency's item, such as `glam::Vec2`.
    Foreign(String),
}

pub type Exports<'a> = BTreeMap<Export<'a>, Vec<String>>;

pub fn find(crates: &Crates) -> Outcome<Exports<'_>> {
    let mut exports = Exports::new();
    add(crates, Export::Ours("oxel", crates["oxel"].json.root), "oxel".to_owned(), &mut exports)?;
    Ok(exports)
}

fn add<'a>(crates: &'a Crates, export: Export<'a>, path: String, exports: &mut Exports<'a>) -> Outcome {
    let paths = exports.entry(export.clone()).or_default();
    // A module may export one that holds it.
    let is_inside_itself = paths.iter().any(|outer| path.starts_with(&format!("{outer}::")));
    paths.push(path.clone());
    if !is_inside_itself {
        for (name, member) in members(crates, &export)? {
            add(crates, member, format!("{path}::{name}"), exports)?;
        }
    }
    Ok(())
}

/// What a module exports, by name.
fn members<'a>(crates: &'a Crates, module: &Export<'a>) -> Outcome<Vec<(&'a str, Export<'a>)>> {
    let Export::Ours(home, id) = *module else { return Ok(Vec::new()) };
    let index = &crates[home].json.index;
    let ItemEnum::Module(module) = &index[&id].inner else { return Ok(Vec::new()) };
    let mut found = Vec::new();
    for item in module.items.iter().filter_map(|id| index.get(id)) {
        let ItemEnum::Use(import) = &item.inner else {
            found.extend(item.name.as_deref().map(|name| (name, Export::Ours(home, item.id))));
            continue;
        };
        let Some(target) = import.id.and_then(|id| definition(crates, home, id)) else { continue };
        if !import.is_glob {
            found.push((&import.name, target));
        } else if matches!(target, Export::Ours(home, id) if matches!(crates[home].json.index[&id].inner, ItemEnum::Module(_)))
        {
            found.extend(members(crates, &target)?);
        } else {
            return Err(format!("`pub use {}::*` cannot be listed; name each of its items", import.source).into());
        }
    }
    Ok(found)
}

/// The item behind an id of the crate `user`; none if it is hidden.
pub fn definition<'a>(crates: &'a Crates, user: &'a str, id: Id) -> Option<Export<'a>> {
    let json = &crates[user].json;
    if json.index.contains_key(&id) {
        return Some(Export::Ours(user, id));
    }
    let wanted = json.paths.get(&id)?;
    let Some((home, docs)) = crates.get_key_value(wanted.path.first()?) else {
        return Some(Export::Foreign(format!("{}::{}", wanted.path.first()?, wanted.path.last()?)));
    };
    let mut known = docs.json.paths.iter().filter(|(id, _)| docs.json.index.contains_key(id));
    known.find(|(_, item)| item.path == wanted.path && item.kind == wanted.kind).map(|(id, _)| Export::Ours(home, *id))
}
