//! The looks of a `<text>`.

use std::hash::Hash;

use oxel_macros::Props;
use oxel_render::{Color, TextAlign};

use super::handles::Text;
use crate::assets::font::Font;
use crate::base::error::Checked;
use crate::base::validate::{Validate, require_each};
use crate::base::value::{conversions, one_of};
use crate::world::resources::resource;

/// How heavy letters are. Markup also takes `"normal"` and `"bold"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FontWeight {
    /// As the font is.
    #[default]
    Normal,
    /// Heavier. A game's own font is thickened; for its true bold, load that file.
    Bold,
}

impl Validate for FontWeight {}

conversions!(FontWeight { [] &str, |word| one_of(word, &[("normal", FontWeight::Normal), ("bold", FontWeight::Bold)])?; });

/// All the looks of a text in one value: for the `style` of several, or the `theme` of the game.
///
/// Each field is the prop of the same name. Start from [`TextStyle::new`] and set any others.
#[derive(Clone, Copy, Debug, PartialEq, Props)]
#[props(part_of(Text), const_default)]
#[non_exhaustive]
pub struct TextStyle {
    /// The colour of the letters.
    #[prop(alias = color, alias = foreground_color, default = Color::WHITE)]
    pub fill_color: Color,
    /// The height of an em, in pixels.
    #[prop(default = 16.0, check = sensible)]
    pub font_size: f32,
    /// A [`Font`], or `"sans-serif"`, `"serif"` or `"monospace"` for one that is built in.
    #[prop(alias = font, default = Font::SANS)]
    pub font_family: Font,
    /// `"normal"` or `"bold"`.
    #[prop(default = FontWeight::Normal)]
    pub font_weight: FontWeight,
    /// Whether each line starts, is centred or ends at the node: `"start"`, `"center"` or `"end"`.
    #[prop(default = TextAlign::Start)]
    pub text_align: TextAlign,
    /// The distance from one line to the next, in ems.
    #[prop(default = 1.2, check = sensible)]
    pub line_height: f32,
    /// The colour of a border around the letters, which keeps them readable on any background.
    #[prop(default = None)]
    pub outline_color: Option<Color>,
    /// How far that border reaches out from the letters, in pixels. It does not count in [`Text::size`].
    #[prop(default = 1.0, check = sensible)]
    pub outline_width: f32,
}

impl TextStyle {
    /// The default style, in a size and a colour.
    pub const fn new(font_size: f32, fill_color: Color) -> Self {
        Self { fill_color, font_size, ..Self::DEFAULT }
    }
}

/// The style that every `<text>` starts from.
#[derive(Default)]
pub(crate) struct Theme(pub TextStyle);

resource!(Theme);

impl Validate for TextStyle {
    fn check(&self) -> Checked {
        self.fill_color.check().and(self.outline_color.check())?;
        [self.font_size, self.line_height, self.outline_width].iter().try_for_each(sensible)
    }
}

fn sensible(size: &f32) -> Checked {
    require_each(size, |amount| (0.0..=1e5).contains(&amount), "a number from 0 to 100000")
}
