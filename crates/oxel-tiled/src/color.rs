//! Converts the `tiled` crate's colours.

use oxel_render::Color;

pub(crate) fn to_color(color: tiled::Color) -> Color {
    Color::from_bytes([color.red, color.green, color.blue, color.alpha])
}
