//! Tells the `impl` blocks that a game can lean on from those that only Oxel can.

use rustdoc_types::{GenericArgs, GenericBound, Id, Impl, ItemEnum};
use serde_json::{Value, json};

use crate::exports::{self, Export, Exports};
use crate::rustdoc::Crates;

/// What `derive` implements besides, and a game cannot name.
const UNSTABLE_TRAITS: [&str; 2] = ["StructuralPartialEq", "TrivialClone"];

/// Whether a game can name the trait and the types of a block in the crate `home`.
pub fn is_public(block: &Impl, crates: &Crates, home: &str, exports: &Exports) -> bool {
    let index = &crates[home].json.index;
    let trait_of = |id: &Id| match &index.get(id)?.inner {
        ItemEnum::Trait(definition) => Some(definition),
        _ => None,
    };
    let can_name = |id: Id| {
        exports::definition(crates, home, id)
            .is_some_and(|item| matches!(item, Export::Foreign(_)) || exports.contains_key(&item))
    };
    let mut types = Vec::new();
    add_types(&json!(block.for_), &mut types);
    if let Some(name) = &block.trait_ {
        // A sealed supertrait shows through its associated types, as an event's payload does.
        let extends_it =
            |bound: &GenericBound| matches!(bound, GenericBound::TraitBound { trait_, .. } if trait_.id == name.id);
        let shows_through = || {
            block
                .items
                .iter()
                .filter_map(|id| index.get(id))
                .any(|item| matches!(item.inner, ItemEnum::AssocType { .. }))
                && index
                    .keys()
                    .any(|id| trait_of(id).is_some_and(|sub| sub.bounds.iter().any(extends_it)) && can_name(*id))
        };
        if UNSTABLE_TRAITS.iter().any(|unstable| name.path.ends_with(unstable))
            || !(can_name(name.id) || shows_through())
        {
            return false;
        }
        if let Some(GenericArgs::AngleBracketed { args, .. }) = name.args.as_deref() {
            // The compiler infers a conversion's marker, so a game need not name it.
            let marker =
                trait_of(&name.id).and_then(|it| it.generics.params.iter().position(|param| param.name == "Marker"));
            for (_, argument) in args.iter().enumerate().filter(|(place, _)| Some(*place) != marker) {
                add_types(&json!(argument), &mut types);
            }
        }
    }
    types.into_iter().all(can_name)
}

/// Finds each named type, however deep it lies.
fn add_types(json: &Value, types: &mut Vec<Id>) {
    types.extend(serde_json::from_value::<Id>(json["resolved_path"]["id"].clone()));
    match json {
        Value::Array(parts) => parts.iter().for_each(|part| add_types(part, types)),
        Value::Object(parts) => parts.values().for_each(|part| add_types(part, types)),
        _ => {}
    }
}
