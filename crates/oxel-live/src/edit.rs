//! A change to a literal in markup.

use std::panic::Location;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::literal::Literal;

/// A prop gets another value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edit {
    /// Which prop.
    pub site: Site,
    /// What it is to be.
    pub value: Literal,
}

/// Where a prop stands in the source that a program was built from.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Site {
    /// As the compiler was given it.
    pub file: PathBuf,
    /// The name of its tag.
    pub tag: String,
    /// Where that is.
    pub tag_spot: Spot,
    /// In snake_case.
    pub prop: String,
    /// Where that is.
    pub prop_spot: Spot,
}

/// A line and a column, as a [`Location`] counts them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Spot(pub u32, pub u32);

impl Site {
    /// Whether a tag that was written at `origin` is this one's.
    pub fn is_on_tag_at(&self, origin: &Location<'_>) -> bool {
        self.tag_spot == Spot::of(origin) && self.file == Path::new(origin.file())
    }
}

impl Spot {
    /// That of a location.
    pub fn of(origin: &Location<'_>) -> Self {
        Self(origin.line(), origin.column())
    }
}
