//! `<text>`.

use std::panic::Location;

use glam::{Affine2, Vec2};
use oxel_geometry::Aabb;
use oxel_macros::Props;
use oxel_render::{Color, DrawList, TextLayout, TextRun, TextRuns};
use smallvec::SmallVec;

use super::handles::Text;
use super::image::TextImage;
use super::style::{SpanStyle, TextStyle, Theme};
use super::words::{Wording, Words, follow_words};
use crate::assets::font::{Font, LoadedFont};
use crate::base::error::{Checked, Origin, Problem};
use crate::base::validate::not_negative;
use crate::base::warnings::warn;
use crate::markup::props::Derived;
use crate::markup::tag::{FollowUp, Tag};
use crate::tree::node::{Bounds, NodeId};
use crate::world::runtime::{DrawContext, Kind, Runtime};

/// `<text>` draws words, with the top of the first line at the node.
///
/// They are its `text`, and then those between its tags, where a `<span>` gives some other looks. It is white unless a
/// `fillColor` or the game's `theme` says otherwise.
#[track_caller]
pub fn text() -> Tag<Text, NeedsText> {
    Tag::new("text", TextState { origin: Some(Location::caller()), ..TextState::default() }).fixed_prop(
        "theme",
        |runtime, id, ()| set_style(runtime, id, runtime.resources.get::<Theme>().0).map(FollowUp::from),
        (),
    )
}

#[derive(Props)]
#[props(handle = Text)]
pub(crate) struct TextState {
    /// What to show: a string, a number, anything that implements `Display`. `\n` starts a new line. Words between its
    /// tags can stand in for it.
    #[prop(required, takes = Words, follows = follow_words, set = set_text, own_getter = text)]
    pub(super) text: Wording,
    /// All its looks at once. Props that come after this override it. Default: the game's `theme`.
    #[prop(set = set_style, own_getter = style)]
    style: Derived<TextStyle>,
    #[prop(flatten)]
    pub(super) looks: TextStyle,
    /// Breaks lines to stay within this many pixels.
    #[prop(check = not_negative)]
    pub(super) max_width: Option<f32>,
    /// Shows only the first so many letters, in the places that they have when all show. Spaces count.
    #[prop]
    reveal: Option<f32>,
    /// Its words come from outside the game, as from a clock or a file, so a replay does not check them.
    #[prop]
    pub(super) is_volatile: bool,
    /// The words of its spans, as they were last gathered.
    pub(super) pieces: Vec<(String, SpanStyle)>,
    /// The width that a container has squeezed it into, if it has.
    pub(super) wrap_width: Option<f32>,
    /// Where its tag is written.
    pub(super) origin: Option<Origin>,
    /// Its own and then its fallbacks.
    fonts: SmallVec<[LoadedFont; 1]>,
    layout: Option<TextLayout>,
    /// No prop has changed since it was laid out.
    pub(super) is_laid_out: bool,
    /// It hears of each change to its props, which it does not while it is being mounted.
    pub(super) is_synced: bool,
    /// One for each view that has shown it, as a minimap does at another scale.
    images: SmallVec<[(usize, Option<TextImage>); 1]>,
}

impl Text {
    /// All its looks.
    #[track_caller]
    pub fn style(self) -> TextStyle {
        self.read_state(|state: &TextState| state.looks)
    }
}

fn set_text(runtime: &mut Runtime, id: NodeId, words: Words) -> Checked {
    let is_drawing = runtime.is_drawing;
    let state = runtime.state_of::<TextState>(id);
    state.text.set(words, is_drawing);
    state.is_laid_out = false;
    Ok(())
}

fn set_style(runtime: &mut Runtime, id: NodeId, style: TextStyle) -> Checked {
    runtime.store_prop(id, |state: &mut TextState| &mut state.looks, style)
}

impl TextState {
    /// A line of text for the engine's own use.
    pub fn plain(text: String, font_size: f32, fill_color: Color) -> Self {
        let mut state = Self { looks: TextStyle::new(font_size, fill_color), ..Self::default() };
        state.text.shown = text;
        state
    }

    /// Draws it.
    pub fn stamp(&mut self, list: &mut DrawList, transform: Affine2) {
        self.lay_out();
        let Self { layout: Some(layout), images, looks, pieces, reveal, .. } = self else { return };
        let letters = reveal.map_or(usize::MAX, |letters| letters as usize).min(layout.letter_count());
        let color_of =
            |run: usize| pieces.get(run.wrapping_sub(1)).and_then(|(_, style)| style.color).unwrap_or(looks.fill_color);
        let index = images.iter().position(|&(view, _)| view == list.view).unwrap_or_else(|| {
            images.push((list.view, None));
            images.len() - 1
        });
        let image = &mut images[index].1;
        if let Some(image) = TextImage::refresh(image, layout, letters, looks.outline_width, list.size(), transform) {
            image.stamp(list, transform, looks, color_of);
        }
    }

    /// All its words.
    pub(super) fn words(&self) -> String {
        self.pieces.iter().fold(self.text.shown.clone(), |words, (more, _)| words + more)
    }

    pub(super) fn lay_out(&mut self) -> Option<&TextLayout> {
        if !self.is_laid_out {
            self.load_fonts().ok()?;
            let TextStyle { line_height, text_align: align, .. } = self.looks;
            let (words, runs) = (self.words(), self.runs());
            let style = oxel_render::TextStyle { line_height, align, max_width: self.wrap_width.or(self.max_width) };
            if self.layout.as_ref().is_none_or(|layout| layout.source() != (&words, &runs[..], style)) {
                self.images.clear();
                let missing = self.layout.insert(TextLayout::new(words, runs, style)).missing_letter();
                missing.inspect(|&(letter, run)| self.warn_of_missing(letter, run));
            }
            self.is_laid_out = self.is_synced;
        }
        self.layout.as_ref()
    }

    /// One for its `text`, and one for each piece.
    pub(super) fn runs(&self) -> TextRuns {
        let (plain, mut end) = (SpanStyle::default(), 0);
        let run = |(words, style): (&String, &SpanStyle)| {
            end += words.len();
            let weight = style.weight.unwrap_or(self.looks.font_weight).number();
            let faces = style.font.iter().chain(&self.fonts).map(|font| font.face(weight)).collect();
            TextRun { end, size: style.size.unwrap_or(self.looks.font_size), faces }
        };
        let pieces = self.pieces.iter().map(|(words, style)| (words, style));
        std::iter::once((&self.text.shown, &plain)).chain(pieces).map(run).collect()
    }

    pub(super) fn load_fonts(&mut self) -> Checked {
        let wanted = || std::iter::once(self.looks.font_family).chain(self.looks.fallback_fonts.0.iter().copied());
        if !wanted().map(Some).eq(self.fonts.iter().map(LoadedFont::font_if_current)) {
            let load = |(index, font): (usize, Font)| {
                let known = self.fonts.iter().find(|loaded| loaded.font_if_current() == Some(font)).cloned();
                let prop = if index == 0 { "font_family" } else { "fallback_fonts" };
                known.map_or_else(|| font.loaded(), Ok).map_err(|error| Problem::new(error).of(prop))
            };
            self.fonts = wanted().enumerate().map(load).collect::<Checked<_>>()?;
            self.is_laid_out = false;
        }
        Ok(())
    }

    #[cold]
    fn warn_of_missing(&self, letter: char, run: usize) {
        let Some(origin) = self.origin else { return };
        let of_span = self.pieces.get(run.wrapping_sub(1)).and_then(|(_, style)| style.font.as_ref());
        let (font, code) = (of_span.unwrap_or(&self.fonts[0]).font, u32::from(letter));
        let remedy = if self.runs()[run].faces.iter().any(|face| face.typeface.has_left_out(letter)) {
            "it was left out when the game was shipped, so add it to `letters` under `[package.metadata.oxel]` in Cargo.toml"
        } else {
            "give it a `fontFamily` or `fallbackFonts` with that letter"
        };
        warn(
            origin,
            format!("<text> shows {letter:?} (U+{code:04X}), which {font:?} has no glyph for; {remedy} (at {origin})"),
        );
    }
}

impl Kind for TextState {
    fn sync(&mut self, runtime: &mut Runtime, id: NodeId) -> Checked {
        self.wrap_width.take_if(|_| !runtime.tree[id].layout.is_measured);
        self.is_synced = true;
        self.is_laid_out = false;
        self.load_fonts()
    }

    fn bounds(&mut self) -> Bounds {
        let reach = self.lay_out().map_or(0.0, TextLayout::reach);
        Bounds::Within(Aabb::at(Vec2::ZERO).grown(reach + self.looks.outline_width))
    }

    fn draw(&mut self, list: &mut DrawList, transform: Affine2, _: &DrawContext) {
        self.stamp(list, transform);
    }
}
