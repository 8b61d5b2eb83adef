//! Gives Tiled's JSON the form of its XML, so that one reader serves both.
//!
//! The two agree on the names of nearly all plain values, which become attributes. Only the rest needs a rule.

use std::mem::take;

use oxel_documents::{Element, Json};

/// What a property that has no type in the file gets for one.
pub(super) const UNTYPED_NUMBER: &str = "untyped number";
pub(super) const UNTYPED_TEXT: &str = "untyped text";

/// `expected` is the root's name if the file does not say what it is, as old ones do not.
pub(super) fn root_element(json: Json, expected: &str) -> Element {
    let name = json.get("type").text().unwrap_or(expected).to_owned();
    element(&name, json)
}

fn element(name: &str, mut json: Json) -> Element {
    let (name, has_class) = match (name, json.get("type").text()) {
        ("layer", Some(kind)) if kind != "tilelayer" => (kind, false),
        _ => (name, matches!(name, "object" | "tile")),
    };
    let mut element = named(name);
    element.children.extend(properties(json.get("properties"), json.get("propertytypes")));
    element.children.extend(image(&json));
    move_old_tile_properties(&mut json);
    let Json::Object(entries) = json else { return element };
    let mut data = named("data");
    for (key, value) in entries {
        let items =
            |name: &'static str, list: Json| into_items(list).into_iter().map(move |item| self::element(name, item));
        match (&*key, value) {
            ("layers", list) => element.children.extend(items("layer", list)),
            ("tilesets", list) => element.children.extend(items("tileset", list)),
            ("objects", list) => element.children.extend(items("object", list)),
            ("tiles", list) => element.children.extend(items("tile", list)),
            ("animation", list) => {
                element.children.push(Element { children: items("frame", list).collect(), ..named(&key) })
            }
            ("tileoffset" | "grid" | "objectgroup" | "object" | "tileset" | "text", inner @ Json::Object(_)) => {
                element.children.push(self::element(&key, inner));
            }
            ("text", Json::Text(words)) => element.text = words,
            ("ellipse" | "capsule" | "point", Json::Bool(true)) => element.children.push(named(&key)),
            ("polygon" | "polyline", Json::List(points)) => element.children.push(polygon(&key, &points)),
            ("chunks", list) => data.children.extend(items("chunk", list)),
            ("data", Json::Cells(cells)) => data.cells = cells,
            ("data", Json::Text(text)) => data.text = text,
            ("encoding" | "compression", Json::Text(word)) if word != "csv" => data.attributes.push((key, word)),
            ("type", _) if !has_class => {}
            (_, value) => element.attributes.extend(plain_text(&value).map(|text| (key, text))),
        }
    }
    match &*element.name {
        "layer" => element.children.push(data),
        "chunk" => (element.cells, element.text) = (data.cells, data.text),
        _ => {}
    }
    element
}

fn named(name: &str) -> Element {
    Element { name: name.to_owned(), ..Element::default() }
}

fn with_attributes<'a>(name: &str, attributes: impl IntoIterator<Item = (&'a str, &'a Json)>) -> Element {
    let attribute = |(name, value): (&str, &Json)| Some((name.to_owned(), plain_text(value)?));
    Element { attributes: attributes.into_iter().filter_map(attribute).collect(), ..named(name) }
}

fn plain_text(value: &Json) -> Option<String> {
    match value {
        Json::Bool(flag) => Some(flag.to_string()),
        Json::Number(number) => Some(number.to_string()),
        Json::Text(text) => Some(text.clone()),
        _ => None,
    }
}

/// Before Tiled 1.2, a tileset's tiles were an object with their IDs for keys.
fn into_items(list: Json) -> Vec<Json> {
    let with_id =
        |(id, tile): (String, Json)| Json::Object([&[("id".to_owned(), Json::Text(id))], tile.entries()].concat());
    match list {
        Json::List(items) => items,
        Json::Object(entries) => entries.into_iter().map(with_id).collect(),
        _ => Vec::new(),
    }
}

/// Those tiles' properties and their types stood apart from them. Each becomes one more entry for its tile.
fn move_old_tile_properties(tileset: &mut Json) {
    let types: rustc_hash::FxHashMap<_, _> = tileset.get("tilepropertytypes").entries().iter().cloned().collect();
    let Json::Object(entries) = tileset else { return };
    for (key, tiles) in entries.iter_mut().filter(|(key, _)| key == "tileproperties") {
        *key = "tiles".to_owned();
        let Json::Object(tiles) = tiles else { continue };
        for (id, tile) in tiles {
            let types = types.get(id).cloned().unwrap_or_default();
            *tile = Json::Object(vec![("properties".to_owned(), take(tile)), ("propertytypes".to_owned(), types)]);
        }
    }
}

fn image(owner: &Json) -> Option<Element> {
    let keys = [("source", "image"), ("width", "imagewidth"), ("height", "imageheight"), ("trans", "transparentcolor")];
    owner.get("image").text().map(|_| with_attributes("image", keys.map(|(name, key)| (name, owner.get(key)))))
}

fn polygon(name: &str, points: &[Json]) -> Element {
    let pair = |point: &Json| ["x", "y"].map(|axis| plain_text(point.get(axis)).unwrap_or_default()).join(",");
    let points = Json::Text(points.iter().map(pair).collect::<Vec<_>>().join(" "));
    with_attributes(name, [("points", &points)])
}

/// A list of properties. The members of a class are an object instead, as were all before Tiled 1.2, with `types`.
pub(super) fn properties(list: &Json, types: &Json) -> Option<Element> {
    let types: rustc_hash::FxHashMap<_, _> = types.entries().iter().map(|(name, kind)| (name, kind)).collect();
    let listed = list.items().iter().map(|item| typed_property("property", item));
    let keyed = list.entries().iter().map(|(name, value)| {
        let mut property = property("property", types.get(name).and_then(|kind| kind.text()), value);
        property.attributes.push(("name".to_owned(), name.clone()));
        property
    });
    let children: Vec<Element> = listed.chain(keyed).collect();
    (!children.is_empty()).then(|| Element { children, ..named("properties") })
}

/// The project file spells `propertytype` with a capital.
fn typed_property(name: &str, item: &Json) -> Element {
    let mut property = property(name, item.get("type").text(), item.get("value"));
    let keys = [("name", "name"), ("propertytype", "propertytype"), ("propertytype", "propertyType")];
    property.attributes.extend(with_attributes(name, keys.map(|(name, key)| (name, item.get(key)))).attributes);
    property
}

fn property(name: &str, kind: Option<&str>, value: &Json) -> Element {
    let kind = kind.unwrap_or(match value {
        Json::Bool(_) => "bool",
        Json::Number(_) => UNTYPED_NUMBER,
        Json::Object(_) => "class",
        Json::List(_) => "list",
        _ => UNTYPED_TEXT,
    });
    let children = match value {
        Json::List(items) => items.iter().map(|item| typed_property("item", item)).collect(),
        _ => Vec::from_iter(properties(value, &Json::Null)),
    };
    Element { children, ..with_attributes(name, [("type", &Json::Text(kind.to_owned())), ("value", value)]) }
}
