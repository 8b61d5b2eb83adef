//! The looks of a `<text>`.

use std::hash::Hash;

use oxel_macros::Props;
use oxel_render::{Color, TextAlign};

use super::handles::Text;
use crate::assets::font::{Font, Fonts, LoadedFont};
use crate::base::error::Checked;
use crate::base::validate::{Amounts, Validate, require, require_each};
use crate::base::value::{conversions, one_of};
use crate::markup::optional::Plain;
use crate::world::resources::resource;

/// How heavy letters are. Markup also takes `"normal"`, `"bold"` and a number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FontWeight {
    /// 400.
    #[default]
    Normal,
    /// 700. A game's own font that is not variable is thickened; for its true bold, load that file.
    Bold,
    /// From 1 to 1000, for a variable font. Any other is bold from 600 up.
    Number(u16),
}

impl FontWeight {
    pub(super) fn number(self) -> u16 {
        match self {
            Self::Normal => 400,
            Self::Bold => 700,
            Self::Number(number) => number,
        }
    }
}

impl Plain for FontWeight {}
impl Plain for TextStyle {}
impl Validate for FontWeight {
    fn check(&self) -> Checked {
        is_weight(self.number().into())
    }
}

fn is_weight(number: i32) -> Checked {
    require((1..=1000).contains(&number), &number, "a number from 1 to 1000")
}

conversions!(FontWeight {
    [] &str, |word| one_of(word, &[("normal", FontWeight::Normal), ("bold", FontWeight::Bold)])?;
    [] i32, |number| is_weight(number).map(|()| FontWeight::Number(number as u16))?;
});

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
    /// The fonts to try, in order, for a letter that `fontFamily` lacks.
    #[prop(default = Fonts::NONE)]
    pub fallback_fonts: Fonts,
    /// `"normal"`, `"bold"`, or a number from 1 to 1000.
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

/// What a `<span>` has in place of its text's looks.
#[derive(Clone, Default, PartialEq)]
pub(super) struct SpanStyle {
    pub color: Option<Color>,
    pub size: Option<f32>,
    pub font: Option<LoadedFont>,
    pub weight: Option<FontWeight>,
}

impl SpanStyle {
    /// With what it lacks taken from a span around it.
    pub fn inside(self, outer: &Self) -> Self {
        let Self { color, size, font, weight } = outer.clone();
        Self {
            color: self.color.or(color),
            size: self.size.or(size),
            font: self.font.or(font),
            weight: self.weight.or(weight),
        }
    }
}

/// The style that every `<text>` starts from.
#[derive(Default)]
pub(crate) struct Theme(pub TextStyle);

resource!(Theme);

impl Validate for TextStyle {
    fn check(&self) -> Checked {
        self.fill_color.check().and(self.outline_color.check()).and(self.font_weight.check())?;
        [self.font_size, self.line_height, self.outline_width].iter().try_for_each(sensible)
    }
}

pub(super) fn sensible(size: &impl Amounts) -> Checked {
    require_each(size, |amount| (0.0..=1e5).contains(&amount), "a number from 0 to 100000")
}
