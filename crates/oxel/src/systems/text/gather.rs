//! Joins the words of a text with those of its spans, whenever they are needed.

use std::mem::take;

use glam::Vec2;
use oxel_render::TextLayout;

use super::handles::Text;
use super::span::{SpanState, SpannedTexts};
use super::style::SpanStyle;
use super::tag::TextState;
use crate::tree::node::NodeId;
use crate::world::runtime::Runtime;
use crate::world::watches::Dependency;

impl Text {
    /// All its words, with those of its spans.
    #[track_caller]
    pub fn text(self) -> String {
        self.read(self.dependency(), |runtime, id| gathered(runtime, id).words())
    }

    /// The width of its longest line and the height of all, in pixels.
    #[track_caller]
    pub fn size(self) -> Vec2 {
        self.read(self.dependency(), |runtime, id| {
            runtime.flush_layout();
            gathered(runtime, id).lay_out().map_or(Vec2::ZERO, TextLayout::size)
        })
    }

    /// How many letters it has, as `reveal` counts them: with spaces, and an accent with its letter.
    #[track_caller]
    pub fn letter_count(self) -> usize {
        self.read(self.dependency(), |runtime, id| gathered(runtime, id).lay_out().map_or(0, TextLayout::letter_count))
    }

    /// Spans change, come, go and are reordered without a word to their text.
    fn dependency(self) -> Dependency {
        let has_children = self.visit(|runtime, _| runtime.tree.has_children(self.key));
        if has_children == Some(true) { Dependency::World } else { Dependency::Own }
    }
}

/// Brings all texts that have spans up to date, before a picture.
pub(crate) fn gather_spans(runtime: &mut Runtime) {
    let SpannedTexts(mut texts) = take(runtime.resources.get_mut());
    texts.retain(|&id| runtime.tree.is_alive(id) && gather(runtime, id));
    *runtime.resources.get_mut() = SpannedTexts(texts);
}

/// The words of a text or a span, if the same input always leads to them.
pub(crate) fn repeatable_words(runtime: &Runtime, id: NodeId) -> Option<&str> {
    let span = runtime.state::<SpanState>(id);
    let text = runtime.state::<TextState>(span.map_or(id, |span| span.owner)).filter(|text| !text.is_volatile)?;
    Some(span.map_or(&text.text, |span| &span.text).repeatable())
}

pub(super) fn gathered(runtime: &mut Runtime, id: NodeId) -> &mut TextState {
    gather(runtime, id);
    runtime.state_of(id)
}

/// Says whether the text has any children.
fn gather(runtime: &mut Runtime, id: NodeId) -> bool {
    let (tree, mut pieces) = (&runtime.tree, Vec::new());
    let mut open = vec![(tree.children(id), SpanStyle::default())];
    while let Some((children, outer)) = open.last_mut() {
        let Some(child) = children.next() else {
            open.pop();
            continue;
        };
        if let Some(span) = runtime
            .state::<SpanState>(child)
            .filter(|_| !tree[child].is_hidden && runtime.info[child].own_pace.is_active)
        {
            let style = span.style().inside(outer);
            pieces.extend((!span.text.shown.is_empty()).then(|| (span.text.shown.clone(), style.clone())));
            open.push((tree.children(child), style));
        }
    }
    drop(open);
    if runtime.state::<TextState>(id).is_some_and(|text| text.pieces != pieces) {
        let text = runtime.state_of::<TextState>(id);
        text.pieces = pieces;
        text.is_laid_out = false;
    }
    runtime.tree.has_children(id)
}
