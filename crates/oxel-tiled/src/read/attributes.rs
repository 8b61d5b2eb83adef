//! Reads the attributes of an element as numbers, flags and colours.

use std::fmt::Display;

use glam::Vec2;
use oxel_documents::Element;
use oxel_render::Color;

use crate::budget::MAX_NUMBER;
use crate::properties::parse_color;

/// An attribute that is left out or empty gives `None`, or the default.
pub(super) trait Attributes {
    fn text(&self, name: &str) -> Option<&str>;

    /// The message for something that is wrong with the element.
    fn error(&self, cause: impl Display) -> String;

    fn bad_attribute(&self, name: &str, wanted: &str) -> String;

    fn parsed<T>(&self, name: &str, wanted: &str, parse: impl Fn(&str) -> Option<T>) -> Result<Option<T>, String> {
        self.text(name).map(|text| parse(text.trim()).ok_or_else(|| self.bad_attribute(name, wanted))).transpose()
    }

    fn number(&self, name: &str, default: f32) -> Result<f32, String> {
        Ok(self.parsed(name, "a number such as 1.5, within ±1e7", parse_number)?.unwrap_or(default))
    }

    fn pair(&self, [x, y]: [&str; 2], default: Vec2) -> Result<Vec2, String> {
        Ok(Vec2::new(self.number(x, default.x)?, self.number(y, default.y)?))
    }

    fn integer(&self, name: &str) -> Result<i32, String> {
        let parse = |text: &str| parse_number(text).filter(|number| number.fract() == 0.0).map(|number| number as i32);
        Ok(self.parsed(name, "a whole number within ±1e7", parse)?.unwrap_or(0))
    }

    fn at_least(&self, name: &str, least: u32) -> Result<u32, String> {
        let count = u32::try_from(self.integer(name)?).ok().filter(|&count| count >= least);
        count.ok_or_else(|| self.bad_attribute(name, &format!("{least} or more")))
    }

    /// The number of a tile or of an object, which may use all 32 bits.
    fn id(&self, name: &str) -> Result<Option<u32>, String> {
        self.parsed(name, "a whole number", parse_id)
    }

    fn flag(&self, name: &str, default: bool) -> Result<bool, String> {
        Ok(self.parsed(name, "0 or 1", parse_flag)?.unwrap_or(default))
    }

    fn color(&self, name: &str) -> Result<Option<Color>, String> {
        self.parsed(name, "a colour such as #ff8800", parse_color)
    }

    fn one_of<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>, String> {
        let Some(word) = self.text(name) else { return Ok(None) };
        let chosen = choices.iter().find(|(known, _)| *known == word).map(|&(_, value)| Some(value));
        chosen.ok_or_else(|| {
            let words: Vec<&str> = choices.iter().map(|&(known, _)| known).collect();
            self.bad_attribute(name, &format!("one of {}", words.join(", ")))
        })
    }

    /// Only Tiled 1.9 calls that of an object or a tile `class`.
    fn class(&self) -> Option<&str> {
        self.text("type").or(self.text("class"))
    }
}

impl Attributes for Element {
    fn text(&self, name: &str) -> Option<&str> {
        self.get(name).filter(|value| !value.is_empty())
    }

    fn error(&self, cause: impl Display) -> String {
        if self.line == 0 { cause.to_string() } else { format!("at line {}, {cause}", self.line) }
    }

    fn bad_attribute(&self, name: &str, wanted: &str) -> String {
        let found = self.get(name).map_or_else(|| "missing".to_owned(), |value| format!("\"{value:.40}\""));
        self.error(format_args!("the `{name}` of a <{}> is {found}; give {wanted}", self.name))
    }
}

pub(super) fn parse_number(text: &str) -> Option<f32> {
    text.parse().ok().filter(|number: &f32| number.abs() <= MAX_NUMBER)
}

/// A language without unsigned numbers writes a flipped tile as a negative one.
pub(super) fn parse_id(text: &str) -> Option<u32> {
    text.parse().or_else(|_| text.parse().map(i32::cast_unsigned)).ok()
}

pub(super) fn parse_flag(text: &str) -> Option<bool> {
    match &*text.to_ascii_lowercase() {
        "1" | "true" => Some(true),
        "0" | "false" => Some(false),
        _ => None,
    }
}
