//! `<span>`.

use oxel_macros::Props;
use oxel_render::Color;
use rustc_hash::FxHashSet;

use super::handles::Span;
use super::style::{FontWeight, SpanStyle, sensible};
use super::tag::TextState;
use super::words::{Wording, Words, follow_words};
use crate::assets::font::{Font, LoadedFont};
use crate::base::error::{Checked, Problem};
use crate::markup::tag::Tag;
use crate::tree::node::NodeId;
use crate::world::resources::resource;
use crate::world::runtime::{Kind, Runtime};

/// `<span>` gives some of the words of a `<text>` other looks. Spans may stand inside each other.
///
/// ```
/// # use oxel::prelude::*;
/// # Headless::new(320, 180).mount(
/// scene! { <text>"The " <span fillColor="#f44">"guards"</span> " took it."</text> }
/// # );
/// ```
#[track_caller]
pub fn span() -> Tag<Span> {
    Tag::new("span", SpanState::default())
}

#[derive(Props)]
#[props(handle = Span)]
pub(crate) struct SpanState {
    /// Its words, which come before those between its tags.
    #[prop(takes = Words, follows = follow_words, set = set_text, own_getter = text)]
    pub(super) text: Wording,
    /// The colour of its letters. Default: that of the words around it, as for its other looks.
    #[prop(alias = color)]
    fill_color: Option<Color>,
    /// The height of an em, in pixels. A line is as high as its largest letters.
    #[prop(check = sensible)]
    font_size: Option<f32>,
    /// A font to try before those of its text.
    #[prop(alias = font)]
    font_family: Option<Font>,
    /// `"normal"`, `"bold"`, or a number from 1 to 1000.
    #[prop]
    font_weight: Option<FontWeight>,
    loaded: Option<LoadedFont>,
    /// The text that it is a part of.
    pub(super) owner: NodeId,
}

/// The texts that have spans, and some that no longer do.
#[derive(Default)]
pub(super) struct SpannedTexts(pub FxHashSet<NodeId>);

resource!(SpannedTexts);

impl Span {
    /// Its `text` prop.
    #[track_caller]
    pub fn text(self) -> String {
        self.read_state(|state: &SpanState| state.text.shown.clone())
    }
}

fn set_text(runtime: &mut Runtime, id: NodeId, words: Words) -> Checked {
    let is_drawing = runtime.is_drawing;
    runtime.state_of::<SpanState>(id).text.set(words, is_drawing);
    Ok(())
}

impl SpanState {
    pub(super) fn style(&self) -> SpanStyle {
        SpanStyle { color: self.fill_color, size: self.font_size, font: self.loaded.clone(), weight: self.font_weight }
    }
}

impl Kind for SpanState {
    fn sync(&mut self, runtime: &mut Runtime, id: NodeId) -> Checked {
        let parent = runtime.tree[id].parent.unwrap_or_default();
        let owner =
            runtime.state::<TextState>(parent).map(|_| parent).or_else(|| Some(runtime.state::<Self>(parent)?.owner));
        self.owner = owner
            .ok_or_else(|| Problem::new("it is in no `<text>`; put it directly in one, or in another `<span>`"))?;
        runtime.resources.get_mut::<SpannedTexts>().0.insert(self.owner);
        runtime.watches.touch(self.owner);
        if self.font_family.map(Some) != self.loaded.as_ref().map(LoadedFont::font_if_current) {
            self.loaded = self
                .font_family
                .map(Font::loaded)
                .transpose()
                .map_err(|error| Problem::new(error).of("font_family"))?;
        }
        Ok(())
    }

    fn leave(&mut self, runtime: &mut Runtime, _: NodeId) {
        if !runtime.is_started(self.owner) {
            runtime.resources.get_mut::<SpannedTexts>().0.remove(&self.owner);
        }
    }
}
