//! The tilesets, templates and images that a map names.

use std::borrow::Cow;
use std::fmt::Display;
use std::path::Path;

/// Gives the bytes of a file that a map names, or a complete error message.
///
/// It gets what to call the file in that message, `"file"` or `"image"`, and a path that starts at the map's folder.
pub type ReadFile<'a> = &'a dyn Fn(&str, &Path) -> Result<Cow<'static, [u8]>, String>;

/// The message for a file whose contents are at fault, worded as `oxel` words it for any asset.
pub(crate) fn unusable_file(noun: &str, path: &Path, cause: impl Display) -> String {
    format!("the {noun} \"{}\" cannot be used: {cause}", path.to_string_lossy())
}
