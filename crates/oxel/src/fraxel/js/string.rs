//! The methods of strings that Rust lacks.

use super::array::Array;
use super::math::{exact, relative};

/// JavaScript's string methods. Lengths and indices count UTF-16 units, as they do there.
pub trait JsString: AsRef<str> {
    /// As `text.length`.
    fn length(&self) -> f64 {
        self.as_ref().encode_utf16().count() as f64
    }

    /// As `text[index]`.
    fn letter(&self, index: f64) -> Option<String> {
        self.as_ref().encode_utf16().nth(exact(index)?).map(|unit| String::from_utf16_lossy(&[unit]))
    }

    /// As `[...text]`.
    fn letters(&self) -> Array<String> {
        self.as_ref().chars().map(String::from).collect()
    }

    /// As `charCodeAt`.
    fn char_code_at(&self, index: f64) -> f64 {
        exact(index.trunc()).and_then(|index| self.as_ref().encode_utf16().nth(index)).map_or(f64::NAN, f64::from)
    }

    /// Where a part first stands, or -1.
    fn index_of(&self, part: &str) -> f64 {
        self.as_ref().find(part).map_or(-1.0, |at| self.as_ref()[..at].length())
    }

    /// Where a part last stands, or -1.
    fn last_index_of(&self, part: &str) -> f64 {
        self.as_ref().rfind(part).map_or(-1.0, |at| self.as_ref()[..at].length())
    }

    /// From `start` up to `end`, which count from the end if they are negative.
    fn slice(&self, start: f64, end: f64) -> String {
        let units: Vec<u16> = self.as_ref().encode_utf16().collect();
        let part = units.get(relative(start, units.len())..relative(end, units.len()));
        String::from_utf16_lossy(part.unwrap_or_default())
    }

    /// What lies between two indices, in either order.
    fn substring(&self, a: f64, b: f64) -> String {
        let (a, b) = (a.max(0.0), b.max(0.0));
        self.slice(a.min(b), a.max(b))
    }

    /// As `split`. An empty separator gives the letters.
    fn split_by(&self, separator: &str) -> Array<String> {
        if separator.is_empty() { self.letters() } else { self.as_ref().split(separator).map(String::from).collect() }
    }

    /// As `repeat`.
    fn repeated(&self, times: f64) -> String {
        self.as_ref().repeat(times as usize)
    }

    /// As `padStart`.
    fn pad_start(&self, length: f64, filler: &str) -> String {
        padding(length - self.length(), filler) + self.as_ref()
    }

    /// As `padEnd`.
    fn pad_end(&self, length: f64, filler: &str) -> String {
        self.as_ref().to_owned() + &padding(length - self.length(), filler)
    }
}

impl JsString for str {}

fn padding(length: f64, filler: &str) -> String {
    filler.chars().cycle().take(length as usize).collect()
}
