//! `<text>`.

use std::fmt::Display;
use std::panic::Location;
use std::sync::Arc;

use glam::{Affine2, Vec2};
use oxel_render::{DrawList, TextLayout, Typeface};

use super::needs;
use super::text_image::{self, TextImage};
use crate::error::{Checked, Origin, Problem};
use crate::markup::component::Given;
use crate::markup::define::{handle, props};
use crate::markup::rules::{Rule, not_negative, require_each};
use crate::markup::value::{Converted, conversions, one_of};
use crate::runtime::Runtime;
use crate::tree::NodeId;
use crate::tree::kind::Kind;
use crate::warnings::warn;
use crate::{Color, Error, Font, IntoProp, IntoValue, Tag, TextAlign};

handle! {
    /// A `<text>`.
    Text: TextState, use_text
}

/// `<text>` draws words, from left to right, with the top of the first line at the node.
///
/// It is white unless a `fillColor` or the game's `theme` says otherwise.
#[track_caller]
pub fn text() -> Tag<Text, needs::text> {
    Tag::new("text", TextState { origin: Some(Location::caller()), ..TextState::default() }).fixed_prop(
        "theme",
        |runtime, id, ()| set_style(runtime, id, runtime.settings.theme),
        (),
    )
}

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

impl Rule for FontWeight {}
conversions!(FontWeight { [] &str, |word| one_of(word, &[("normal", FontWeight::Normal), ("bold", FontWeight::Bold)])?; });

/// All the looks of a text in one value: for the `style` of several, or the `theme` of the game.
///
/// Each field is the prop of the same name. Start from [`TextStyle::new`] and set any others.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextStyle {
    /// Default white.
    pub fill_color: Color,
    /// Default 16.
    pub font_size: f32,
    /// Default [`Font::SANS`].
    pub font_family: Font,
    /// Default normal.
    pub font_weight: FontWeight,
    /// Default start.
    pub text_align: TextAlign,
    /// Default 1.2.
    pub line_height: f32,
    /// Default none.
    pub outline_color: Option<Color>,
    /// Default 1.
    pub outline_width: f32,
}

impl TextStyle {
    /// The default style, in a size and a colour.
    pub const fn new(font_size: f32, fill_color: Color) -> Self {
        Self {
            fill_color,
            font_size,
            font_family: Font::SANS,
            font_weight: FontWeight::Normal,
            text_align: TextAlign::Start,
            line_height: 1.2,
            outline_color: None,
            outline_width: 1.0,
        }
    }
}

impl Default for TextStyle {
    fn default() -> Self {
        Self::new(16.0, Color::WHITE)
    }
}

impl Rule for TextStyle {
    fn check(&self) -> Checked {
        self.fill_color.check().and(self.outline_color.check())?;
        [self.font_size, self.line_height, self.outline_width].iter().try_for_each(sensible)
    }
}

fn sensible(size: &f32) -> Checked {
    require_each(size, |amount| (0.0..=1e5).contains(&amount), "a number from 0 to 100000")
}

/// What a `<text>` shows: anything that implements `Display`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Words(String);

#[diagnostic::do_not_recommend]
impl<T: Display> IntoValue<Words, Converted> for T {
    fn into_value(self) -> Checked<Words> {
        Ok(Words(self.to_string()))
    }
}

#[derive(Default)]
pub(crate) struct TextState {
    text: String,
    style: TextStyle,
    max_width: Option<f32>,
    is_volatile: bool,
    /// What it showed before a callback that draws changed it.
    text_before_drawing: Option<String>,
    /// Where its tag is written.
    origin: Option<Origin>,
    /// The font's data, which the text keeps even if the font is unloaded.
    loaded: Option<(Font, Arc<Typeface>)>,
    laid_out: Option<LaidOut>,
}

/// The text as last laid out, with all that went into that.
struct LaidOut {
    text: String,
    font: Font,
    style: oxel_render::TextStyle,
    typeface: Arc<Typeface>,
    layout: TextLayout,
    image: Option<TextImage>,
}

props!(Text: TextState {
    /// The colour of the letters. Default white.
    fill_color | foreground_color | color in style: Color => set_fill_color;
    /// The height of an em, in pixels. Default 16.
    font_size in style: f32 where sensible => set_font_size;
    /// A [`Font`], or `"sans-serif"`, `"serif"` or `"monospace"` for one that is built in. Default sans-serif.
    font_family | font in style: Font => set_font_family;
    /// `"normal"` or `"bold"`. Default normal.
    font_weight in style: FontWeight => set_font_weight;
    /// Whether each line starts, is centred or ends at the node: `"start"`, `"center"` or `"end"`. Default start.
    text_align in style: TextAlign => set_text_align;
    /// The distance from one line to the next, in ems. Default 1.2.
    line_height in style: f32 where sensible => set_line_height;
    /// The colour of a border around the letters, which keeps them readable on any background. Default none.
    outline_color in style: Option<Color> => set_outline_color;
    /// How far that border reaches out from the letters, in pixels. It does not count in [`Text::size`]. Default 1.
    outline_width in style: f32 where sensible => set_outline_width;
    /// Breaks lines, at spaces where it can, to stay within this many pixels. Default none.
    max_width: Option<f32> where not_negative => set_max_width;
    /// Its words come from outside the game, as from a clock or a file, so a replay does not check them. Default false.
    is_volatile: bool => set_volatile;
});

impl<A, B> Tag<Text, A, B> {
    /// What to show: a string, a number, anything that implements `Display`. `\n` starts a new line.
    #[track_caller]
    pub fn text<M>(self, words: impl IntoProp<Words, M>) -> Tag<Text, Given, B> {
        self.prop("text", set_text, words).needing()
    }

    /// All its looks at once. Props that come after this override it.
    #[track_caller]
    pub fn style<M>(self, style: impl IntoProp<TextStyle, M>) -> Self {
        self.prop("style", set_style, style)
    }
}

impl Text {
    /// What it shows.
    #[track_caller]
    pub fn text(self) -> String {
        self.read_state(|state: &TextState| state.text.clone())
    }

    /// Changes what it shows.
    #[track_caller]
    pub fn set_text(self, words: impl Display) {
        let words = Words(words.to_string());
        self.write("set_text", |runtime, id| set_text(runtime, id, words));
    }

    /// The width of its longest line and the height of all, in pixels.
    #[track_caller]
    pub fn size(self) -> Vec2 {
        self.read(|runtime, id| {
            runtime.state_of::<TextState>(id).lay_out().map_or(Vec2::ZERO, |laid_out| laid_out.layout.size())
        })
    }
}

fn set_text(runtime: &mut Runtime, id: NodeId, words: Words) -> Checked {
    let is_drawing = runtime.stage.is_drawing;
    let state = runtime.state_of::<TextState>(id);
    if is_drawing {
        state.text_before_drawing.get_or_insert_with(|| state.text.clone());
    } else {
        state.text_before_drawing = None;
    }
    runtime.set_prop(id, |state: &mut TextState| &mut state.text, words.0)
}

fn set_style(runtime: &mut Runtime, id: NodeId, style: TextStyle) -> Checked {
    runtime.set_prop(id, |state: &mut TextState| &mut state.style, style)
}

impl TextState {
    /// A line of text for the engine's own use.
    pub fn plain(text: String, font_size: f32, fill_color: Color) -> Self {
        Self { text, style: TextStyle::new(font_size, fill_color), ..Self::default() }
    }

    /// The words that the same input always leads to, if there are such.
    pub fn repeatable_words(&self) -> Option<&str> {
        (!self.is_volatile).then(|| self.text_before_drawing.as_deref().unwrap_or(&self.text))
    }

    /// The font to draw with, and whether to thicken it.
    fn face(&self) -> (Font, bool) {
        let (font, is_bold) = (self.style.font_family, self.style.font_weight == FontWeight::Bold);
        font.bold().filter(|_| is_bold).map_or((font, is_bold), |bold| (bold, false))
    }

    fn load(&mut self, font: Font) -> Result<Arc<Typeface>, Error> {
        match &self.loaded {
            Some((known, typeface)) if *known == font => Ok(typeface.clone()),
            _ => Ok(self.loaded.insert((font, font.typeface()?)).1.clone()),
        }
    }

    fn lay_out(&mut self) -> Option<&mut LaidOut> {
        let (font, embolden) = self.face();
        let TextStyle { font_size: size, line_height, text_align: align, .. } = self.style;
        let style = oxel_render::TextStyle { size, line_height, align, max_width: self.max_width, embolden };
        if self
            .laid_out
            .as_ref()
            .is_none_or(|known| (&known.text, known.font, known.style) != (&self.text, font, style))
        {
            let typeface = self.load(font).ok()?;
            let layout = TextLayout::new(&self.text, &typeface, style);
            if let Some((letter, origin)) = layout.missing_letter().zip(self.origin) {
                warn_of_missing(letter, font, origin);
            }
            self.laid_out = Some(LaidOut { text: self.text.clone(), font, style, typeface, layout, image: None });
        }
        self.laid_out.as_mut()
    }
}

#[cold]
fn warn_of_missing(letter: char, font: Font, origin: Origin) {
    let code = u32::from(letter);
    let remedy = "give it a `fontFamily` with that letter";
    warn(
        origin,
        format!("<text> shows {letter:?} (U+{code:04X}), which {font:?} has no glyph for; {remedy} (at {origin})"),
    );
}

impl Kind for TextState {
    fn sync(&mut self, _: &mut Runtime, _: NodeId) -> Checked {
        let (font, _) = self.face();
        self.load(font).map(drop).map_err(|error| Problem::new(error).of("font_family"))
    }

    fn draw(&mut self, list: &mut DrawList, transform: Affine2) {
        let style = self.style;
        if let Some(LaidOut { layout, typeface, image, .. }) = self.lay_out() {
            text_image::draw(image, layout, typeface, &style, list, transform);
        }
    }
}
