//! Writes files and folders without losing what was there.
//!
//! This crate is internal to Oxel and changes without notice: use `oxel`.
//!
//! All that is new is first a draft under a hidden name beside its place. It takes that place in
//! one step, once it is whole, so a failure or a kill leaves either the old or the new.

mod draft;
mod file;
mod folder;

pub use file::{OutputFile, Overwrite, write};
pub use folder::create_folder;
