//! The files that a map, a tileset, a template or an atlas names.

use crate::{Document, Element, Json};

/// A file, by its path from the folder of the one that names it.
pub enum Reference {
    /// A tileset or a template, which may name more.
    Document(String),
    /// A picture.
    Image(String),
}

/// All that a document names.
pub fn references(document: &Document) -> Vec<Reference> {
    let mut found = Vec::new();
    match document {
        Document::Xml(root) => add_from_xml(root, &mut found),
        Document::Json(root) => add_from_json(root, &mut found),
    }
    found.retain(|(Reference::Document(name) | Reference::Image(name))| !name.is_empty());
    found
}

fn add_from_xml(element: &Element, found: &mut Vec<Reference>) {
    let named = |attribute| element.get(attribute).map(str::to_owned);
    found.extend(match &*element.name {
        "tileset" => named("source").map(Reference::Document),
        "object" => named("template").map(Reference::Document),
        "image" => named("source").map(Reference::Image),
        _ => None,
    });
    element.children.iter().for_each(|child| add_from_xml(child, found));
}

fn add_from_json(value: &Json, found: &mut Vec<Reference>) {
    value.items().iter().for_each(|item| add_from_json(item, found));
    for (key, value) in value.entries() {
        match (&**key, value) {
            ("source" | "template", Json::Text(name)) => found.push(Reference::Document(name.clone())),
            ("image", Json::Text(name)) => found.push(Reference::Image(name.clone())),
            // A game's own properties can have any names.
            ("properties" | "tileproperties" | "propertytypes" | "propertyTypes" | "tilepropertytypes", _) => {}
            _ => add_from_json(value, found),
        }
    }
}
