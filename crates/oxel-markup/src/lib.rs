//! The parser of the markup in `scene!`, for the macro and for the tool.
//!
//! This crate is internal to Oxel and changes without notice: use `oxel`.

mod parse;
mod syntax;
mod tokens;

pub use parse::parse;
pub use syntax::{Child, Extent, Name, NameKind, Prop, Tag, holds_words};
pub use tokens::is_mark;
