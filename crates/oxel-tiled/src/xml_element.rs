//! One element of a map's XML, with the checks and rewrites that need no other element.

use std::collections::BTreeMap;

use quick_xml::events::BytesStart;

use crate::budget::{MAX_ATTRIBUTES, MAX_NUMBER, MAX_POLYGON_POINTS};
use crate::cell_data::Encoding;

/// The attributes that are positions, sizes or factors, on whichever element.
const NUMERIC_ATTRIBUTES: [&str; 16] = [
    "x",
    "y",
    "width",
    "height",
    "tilewidth",
    "tileheight",
    "margin",
    "spacing",
    "rotation",
    "opacity",
    "offsetx",
    "offsety",
    "parallaxx",
    "parallaxy",
    "parallaxoriginx",
    "parallaxoriginy",
];

pub(crate) struct XmlElement {
    pub name: String,
    pub attributes: BTreeMap<String, String>,
    pub text: String,
    /// If its text holds a layer's cells: their encoding, and how many there must be.
    pub cells: Option<(Encoding, u64)>,
}

impl XmlElement {
    pub fn new(start: &BytesStart<'_>) -> Result<Self, String> {
        let mut attributes = BTreeMap::new();
        for (index, attribute) in start.attributes().enumerate() {
            if index == MAX_ATTRIBUTES {
                return Err(format!("an element has more than {MAX_ATTRIBUTES} attributes; save it again from Tiled"));
            }
            let attribute = attribute.map_err(broken_xml)?;
            let value = attribute.unescape_value().map_err(broken_xml)?;
            attributes.insert(checked_name(attribute.key.local_name().as_ref())?, value.into_owned());
        }
        Ok(Self { name: checked_name(start.local_name().as_ref())?, attributes, text: String::new(), cells: None })
    }

    pub fn get(&self, attribute: &str) -> Option<&str> {
        self.attributes.get(attribute).map(String::as_str)
    }

    pub fn attribute_error(&self, attribute: &str, wanted: &str) -> String {
        let found = self.get(attribute).map_or_else(|| "missing".to_owned(), |value| format!("\"{value:.40}\""));
        format!("the `{attribute}` of a <{}> is {found}; give {wanted}", self.name)
    }

    pub fn integer(&self, attribute: &str) -> Result<i64, String> {
        self.get(attribute)
            .and_then(|value| value.parse().ok())
            .ok_or_else(|| self.attribute_error(attribute, "a whole number"))
    }

    pub fn positive_integer(&self, attribute: &str) -> Result<i64, String> {
        self.integer(attribute)
            .and_then(|side| if side > 0 { Ok(side) } else { Err(self.attribute_error(attribute, "1 or more")) })
    }

    pub fn encoding(&self) -> Result<Encoding, String> {
        Encoding::new(self.get("encoding"), self.get("compression"))
    }

    /// Whether it stands for a tileset in another file.
    pub fn is_tileset_reference(&self) -> bool {
        self.name == "tileset" && self.get("source").is_some()
    }

    /// Whether to leave it out, because it means nothing to a game and the `tiled` crate might fail on it.
    pub fn is_ignored(&self) -> bool {
        let is_unset_color = self.get("type") == Some("color") && self.get("value") == Some("");
        match &*self.name {
            "wangsets" => true,
            "property" | "item" => is_unset_color,
            "image" => self.get("source") == Some(""),
            _ => false,
        }
    }

    pub fn check_numbers(&self) -> Result<(), String> {
        let fits = |text: &str| text.parse::<f32>().is_ok_and(|number| number.abs() <= MAX_NUMBER);
        if let Some(name) = NUMERIC_ATTRIBUTES.into_iter().find(|name| self.get(name).is_some_and(|value| !fits(value)))
        {
            return Err(self.attribute_error(name, "a number such as 1.5, within ±1e7"));
        }
        let points = self.get("points").unwrap_or_default().split_whitespace();
        if self.name == "polygon" && points.clone().count() > MAX_POLYGON_POINTS {
            return Err(format!("a polygon has more than {MAX_POLYGON_POINTS} points; split it, or use a polyline"));
        }
        if !points.flat_map(|point| point.split(',')).all(fits) {
            return Err(self.attribute_error("points", "pairs such as 1.5,2 within ±1e7"));
        }
        Ok(())
    }

    /// Rewrites the attributes that Tiled accepts and the `tiled` crate would misread.
    pub fn normalize(&mut self) {
        let attributes = &mut self.attributes;
        for (name, value) in attributes.iter_mut() {
            match &**name {
                "source" | "template" => *value = value.replace('\\', "/"),
                "points" => *value = value.split_whitespace().collect::<Vec<_>>().join(" "),
                _ => {}
            }
        }
        attributes.retain(|name, value| name != "compression" || !value.is_empty());
        // Tiled 1.9 wrote `class` for `type`. Left as `class`, it would lose to a template's class in `tiled`.
        if let Some(class) = attributes.remove("class") {
            attributes.entry("type".to_owned()).or_insert(class);
        }
        // `tiled` allocates for as many tiles as `tilecount` claims, and requires attributes that old
        // files lack. Zero will do for all of them, as the true values come from the decoded images.
        attributes.remove("tilecount");
        let required: &[&str] = match &*self.name {
            "tileset" if !attributes.contains_key("source") => &["tilecount", "columns"],
            "image" => &["width", "height"],
            _ => &[],
        };
        for &name in required {
            attributes.entry(name.to_owned()).or_insert_with(|| "0".to_owned());
        }
    }
}

/// Refuses a name that could parse as something else once written out, so that `tiled` sees only what was checked.
fn checked_name(name: &[u8]) -> Result<String, String> {
    let name = String::from_utf8_lossy(name);
    if name.is_empty() || !name.chars().all(|letter| letter.is_alphanumeric() || "_-.".contains(letter)) {
        return Err(broken_xml(format_args!("\"{name:.40}\" is no name")));
    }
    Ok(name.into_owned())
}

pub(crate) fn broken_xml(cause: impl std::fmt::Display) -> String {
    format!("the XML is broken ({cause}); mend it, or save it again from Tiled")
}
