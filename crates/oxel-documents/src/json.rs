//! JSON as a tree of values. Unlike `serde_json::Value`, it keeps the order of an object's keys, takes four bytes for
//! each of a map's cells, and stops at a limit.

use std::cell::Cell;
use std::fmt;

use serde_core::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

/// The most values in one file, not counting those of a [`Json::Cells`].
const MAX_VALUES: usize = 1 << 23;

/// A value with all that is in it.
#[derive(Clone, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "these are JSON's own types")]
pub enum Json {
    #[default]
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Json>),
    /// The list under a key `data`.
    Cells(Vec<u32>),
    Object(Vec<(String, Json)>),
}

impl Json {
    /// The value under a key of an object, or else null.
    pub fn get(&self, key: &str) -> &Self {
        self.entries().iter().find(|(name, _)| name == key).map_or(&Self::Null, |(_, value)| value)
    }

    /// Those of an object. Any other value has none.
    pub fn entries(&self) -> &[(String, Self)] {
        if let Self::Object(entries) = self { entries } else { &[] }
    }

    /// Those of a list. Any other value has none.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// Its number, if it is one.
    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = *self { Some(number) } else { None }
    }

    /// Its text, if it is a string.
    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let (mut reader, count) = (serde_json::Deserializer::from_str(text), Cell::new(0));
        let value = ValueReader { count: &count, is_data: false }.deserialize(&mut reader);
        value.and_then(|value| reader.end().map(|()| value)).map_err(|cause| match cause.classify() {
            serde_json::error::Category::Eof => "the file is cut short; save or copy it again".to_owned(),
            _ if count.get() > MAX_VALUES => {
                format!("it has more than {MAX_VALUES} values; split it into several files")
            }
            _ => format!("the JSON is broken ({cause}); mend it, or save it again"),
        })
    }
}

#[derive(Clone, Copy)]
struct ValueReader<'a> {
    count: &'a Cell<usize>,
    is_data: bool,
}

impl<'de> DeserializeSeed<'de> for ValueReader<'_> {
    type Value = Json;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Json, D::Error> {
        self.count.set(self.count.get() + 1);
        if self.count.get() > MAX_VALUES { Err(D::Error::custom("")) } else { deserializer.deserialize_any(self) }
    }
}

impl<'de> Visitor<'de> for ValueReader<'_> {
    type Value = Json;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Json, E> {
        Ok(Json::Bool(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Json, E> {
        Ok(Json::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Json, E> {
        Ok(Json::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Json, E> {
        Ok(Json::Number(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Json, E> {
        Ok(Json::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Json, A::Error> {
        let (mut cells, mut items) = (Vec::new(), Vec::new());
        while let Some(item) = list.next_element_seed(Self { is_data: false, ..self })? {
            // A language without unsigned numbers writes a flipped tile as a negative one.
            match item
                .number()
                .filter(|&number| number == f64::from(number as u32) || number == f64::from(number as i32))
            {
                Some(number) if self.is_data && items.is_empty() => {
                    self.count.set(self.count.get() - 1);
                    cells.push(number as i64 as u32);
                }
                _ => items.push(item),
            }
        }
        Ok(if items.is_empty() && !cells.is_empty() { Json::Cells(cells) } else { Json::List(items) })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Json, A::Error> {
        let mut entries = Vec::new();
        while let Some(key) = object.next_key::<String>()? {
            let value = object.next_value_seed(Self { is_data: key == "data", ..self })?;
            entries.push((key, value));
        }
        Ok(Json::Object(entries))
    }
}
