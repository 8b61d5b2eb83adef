//! `<text>`.

use std::fmt::Display;
use std::panic::Location;
use std::sync::Arc;

use glam::{Affine2, Vec2};
use oxel_geometry::Aabb;
use oxel_macros::Props;
use oxel_render::{Color, DrawList, TextLayout, Typeface};

use super::handles::Text;
use super::text_image;
use super::text_image::TextImage;
use super::text_style::{FontWeight, TextStyle, Theme};
use crate::assets::font::Font;
use crate::base::error::{Checked, Error, Origin, Problem};
use crate::base::validate::{Validate, not_negative};
use crate::base::value::{Converted, IntoValue};
use crate::base::warnings::warn;
use crate::markup::props::Derived;
use crate::markup::tag::{FollowUp, Tag};
use crate::tree::node::{Bounds, NodeId};
use crate::world::runtime::{Kind, Runtime};
use crate::world::watches::Dependency;

/// `<text>` draws words, from left to right, with the top of the first line at the node.
///
/// It is white unless a `fillColor` or the game's `theme` says otherwise.
#[track_caller]
pub fn text() -> Tag<Text, NeedsText> {
    Tag::new("text", TextState { origin: Some(Location::caller()), ..TextState::default() }).fixed_prop(
        "theme",
        |runtime, id, ()| set_style(runtime, id, runtime.resources.get::<Theme>().0).map(FollowUp::from),
        (),
    )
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

impl Validate for Words {}

#[derive(Props)]
#[props(handle = Text)]
pub(crate) struct TextState {
    /// What to show: a string, a number, anything that implements `Display`. `\n` starts a new line.
    #[prop(required, takes = Words, set = set_text, own_getter = text, own_setter)]
    text: String,
    /// All its looks at once. Props that come after this override it. Default: the game's `theme`.
    #[prop(set = set_style, own_getter = style)]
    style: Derived<TextStyle>,
    #[prop(flatten)]
    looks: TextStyle,
    /// Breaks lines, at spaces where it can, to stay within this many pixels.
    #[prop(check = not_negative)]
    max_width: Option<f32>,
    /// Its words come from outside the game, as from a clock or a file, so a replay does not check them.
    #[prop]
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

    /// All its looks.
    #[track_caller]
    pub fn style(self) -> TextStyle {
        self.read_state(|state: &TextState| state.looks)
    }

    /// The width of its longest line and the height of all, in pixels.
    #[track_caller]
    pub fn size(self) -> Vec2 {
        self.read(Dependency::Own, |runtime, id| {
            runtime.state_of::<TextState>(id).lay_out().map_or(Vec2::ZERO, |laid_out| laid_out.layout.size())
        })
    }
}

fn set_text(runtime: &mut Runtime, id: NodeId, words: Words) -> Checked {
    let is_drawing = runtime.is_drawing;
    let state = runtime.state_of::<TextState>(id);
    if is_drawing {
        state.text_before_drawing.get_or_insert_with(|| state.text.clone());
    } else {
        state.text_before_drawing = None;
    }
    runtime.store_prop(id, |state: &mut TextState| &mut state.text, words.0)
}

fn set_style(runtime: &mut Runtime, id: NodeId, style: TextStyle) -> Checked {
    runtime.store_prop(id, |state: &mut TextState| &mut state.looks, style)
}

impl TextState {
    /// A line of text for the engine's own use.
    pub fn plain(text: String, font_size: f32, fill_color: Color) -> Self {
        Self { text, looks: TextStyle::new(font_size, fill_color), ..Self::default() }
    }

    /// The words that the same input always leads to, if there are such.
    pub fn repeatable_words(&self) -> Option<&str> {
        (!self.is_volatile).then(|| self.text_before_drawing.as_deref().unwrap_or(&self.text))
    }

    /// The font to draw with, and whether to thicken it.
    fn face(&self) -> (Font, bool) {
        let (font, is_bold) = (self.looks.font_family, self.looks.font_weight == FontWeight::Bold);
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
        let TextStyle { font_size: size, line_height, text_align: align, .. } = self.looks;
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

    fn bounds(&mut self) -> Bounds {
        // Letters may stick out of their lines, and alignment puts those on either side of the node.
        let overhang = self.looks.font_size + self.looks.outline_width;
        let reach = self.lay_out().map_or(0.0, |laid_out| laid_out.layout.size().element_sum());
        Bounds::Within(Aabb::at(Vec2::ZERO).grown(reach + overhang))
    }

    fn draw(&mut self, list: &mut DrawList, transform: Affine2) {
        let style = self.looks;
        if let Some(LaidOut { layout, typeface, image, .. }) = self.lay_out() {
            text_image::draw(image, layout, typeface, &style, list, transform);
        }
    }
}
