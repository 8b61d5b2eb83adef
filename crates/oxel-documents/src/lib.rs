//! Reads the XML and JSON that editors save, and finds the files that those name.
//!
//! This crate is internal to Oxel and changes without notice: use `oxel`.
//!
//! The importers read from these trees, and the macros that embed a map or an atlas follow the same names.
//! Every error is a message that says what is wrong and what to do about it.

mod document;
mod json;
mod paths;
mod references;
mod world;
mod xml;

pub use document::Document;
pub use json::Json;
pub use paths::{files_in, is_project_file, path_beside, project_above, shortest};
pub use references::{Reference, references};
pub use world::{WorldEntry, world_entries};
pub use xml::{Element, MAX_ELEMENTS};
