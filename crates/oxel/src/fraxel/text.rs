//! Fraxel's text styles, which name a browser's fonts.

use oxel_geometry::Number;
use oxel_render::{Color, TextAlign};

use crate::assets::font::Font;
use crate::systems::text::style::{FontWeight, TextStyle};

/// Fraxel's look for text, which is black, as a `theme` for `<Game>`.
pub const DEFAULT_THEME: TextStyle = TextStyle { fill_color: Color::BLACK, ..TextStyle::DEFAULT };

/// As `new TextStyle(..)`.
pub fn text_style(
    fill_color: Color,
    font_size: impl Number,
    font_family: Font,
    font_weight: FontWeight,
    text_align: TextAlign,
) -> TextStyle {
    TextStyle { fill_color, font_size: font_size.to_f32(), font_family, font_weight, text_align, ..TextStyle::DEFAULT }
}

/// The built-in font that is most like a CSS list of families, such as `"'Courier New', monospace"`.
pub fn font_family(families: &str) -> Font {
    let families = families.to_lowercase();
    let names = |words: &[&str]| words.iter().any(|word| families.contains(word));
    if names(&["mono", "courier", "consolas", "menlo"]) {
        Font::MONO
    } else if names(&["serif", "times", "georgia"]) && !names(&["sans"]) {
        Font::SERIF
    } else {
        Font::SANS
    }
}
