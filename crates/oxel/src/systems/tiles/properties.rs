//! The custom properties of maps and objects.

use std::fmt::Display;
use std::panic::Location;

use oxel_render::Color;

use crate::base::warnings::warn;

/// What a custom property of a Tiled map can be read as.
///
/// | In Rust | In Tiled |
/// | --- | --- |
/// | `bool` | bool |
/// | `i32` | int |
/// | `f32` | float, int |
/// | `String` | string, or file: its path from the map's folder |
/// | [`Color`] | color |
/// | `u32` | object: its [`id`](crate::MapObject::id) |
#[diagnostic::on_unimplemented(message = "a map's property cannot be read as `{Self}`")]
pub trait MapProperty: oxel_tiled::FromProperty {}

impl MapProperty for bool {}
impl MapProperty for i32 {}
impl MapProperty for f32 {}
impl MapProperty for String {}
impl MapProperty for Color {}
impl MapProperty for u32 {}

/// Turns a property of the wrong type, or a tile that is not there, into `None`, and a warning that names its `owner` and the game's call.
#[track_caller]
pub(super) fn found_or_warn<T>(found: Result<Option<T>, String>, owner: impl Display) -> Option<T> {
    let origin = Location::caller();
    found.unwrap_or_else(|cause| {
        warn(origin, format!("in {owner}, {cause} (at {origin})"));
        None
    })
}
