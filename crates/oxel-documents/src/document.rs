//! A file of either format.

use crate::json::Json;
use crate::xml::Element;

/// What a file holds.
pub enum Document {
    /// Its root.
    Xml(Element),
    /// Its one value.
    Json(Json),
}

impl Document {
    /// Reads UTF-8, or UTF-16 with a byte-order mark. The first character tells the format.
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        match text.trim_start().chars().next() {
            Some('<' | '{') if is_malformed => Err("it is not in UTF-8; save it as that".to_owned()),
            Some('<') => Element::parse(&text).map(Self::Xml),
            Some('{') => Json::parse(&text).map(Self::Json),
            Some(_) => Err("it is not XML or JSON; give the file that the editor saved".to_owned()),
            None => Err("it is empty; save or copy it again".to_owned()),
        }
    }

    /// Reads a file that can only be JSON.
    pub fn parse_json(bytes: &[u8]) -> Result<Json, String> {
        match Self::parse(bytes)? {
            Self::Json(json) => Ok(json),
            Self::Xml(_) => Err("it is XML; give a file in JSON".to_owned()),
        }
    }
}
