//! Reads Aseprite's files and JSON atlases into plain data.
//!
//! This crate is internal to Oxel and changes without notice: use `oxel`.
//!
//! Both give one bitmap in which each frame is whole and upright, and an [`Atlas`] that says what is where.
//! Every error is a message that says what is wrong and what to do about it.

mod aseprite;
mod atlas;
mod json;
mod packing;

pub use aseprite::read_aseprite;
pub use atlas::{Atlas, Frame, Region, Slice, SliceKey, Tag};
pub use json::read_json_atlas;
