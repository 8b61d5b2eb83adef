//! A `<text>` as a container sees it.

use std::any::Any;
use std::cell::OnceCell;

use glam::Vec2;
use oxel_geometry::Aabb;
use oxel_render::{TextAlign, TextLayout, TextRuns, TextStyle};

use super::gather::gathered;
use super::tag::TextState;
use crate::tree::node::NodeId;
use crate::world::runtime::Runtime;

/// All that the size of a text depends on.
pub(crate) struct TextBlock {
    words: String,
    runs: TextRuns,
    style: TextStyle,
    natural_size: OnceCell<Vec2>,
    longest_word: OnceCell<f32>,
}

impl PartialEq for TextBlock {
    fn eq(&self, other: &Self) -> bool {
        (&self.words, &self.runs, self.style) == (&other.words, &other.runs, other.style)
    }
}

impl TextBlock {
    /// `None` if the node is no text.
    pub fn of(runtime: &mut Runtime, id: NodeId) -> Option<Self> {
        runtime.state::<TextState>(id)?;
        let text = gathered(runtime, id);
        text.load_fonts().ok()?;
        let style =
            TextStyle { line_height: text.looks.line_height, align: text.looks.text_align, max_width: text.max_width };
        Some(Self {
            words: text.words(),
            runs: text.runs(),
            style,
            natural_size: OnceCell::new(),
            longest_word: OnceCell::new(),
        })
    }

    /// Its size with so much room. That is in whole pixels, so that rounding its box never wraps a line.
    pub fn size_within(&self, width: f32) -> Vec2 {
        self.wrap_width(width).map_or_else(|| self.natural_size(), |width| self.size_at(Some(width))).ceil()
    }

    /// The least width that cuts no word.
    pub fn least_width(&self) -> f32 {
        self.longest_word.get_or_init(|| TextLayout::longest_word(&self.words, &self.runs)).ceil()
    }

    /// Where the node is in a box of some width.
    pub fn origin_in(&self, width: f32) -> Vec2 {
        let share = match self.style.align {
            TextAlign::Center => 0.5,
            TextAlign::End => 1.0,
            _ => 0.0,
        };
        Vec2::new((share * width).round(), 0.0)
    }

    /// `None` if its lines fit as they are.
    pub fn wrap_width(&self, width: f32) -> Option<f32> {
        (width < self.natural_size().x).then_some(width)
    }

    fn natural_size(&self) -> Vec2 {
        *self.natural_size.get_or_init(|| self.size_at(self.style.max_width))
    }

    fn size_at(&self, max_width: Option<f32>) -> Vec2 {
        TextLayout::new(self.words.clone(), self.runs.clone(), TextStyle { max_width, ..self.style }).size()
    }
}

/// Has a text break its lines as its container has measured them.
pub(crate) fn wrap_text(runtime: &mut Runtime, id: NodeId, width: Option<f32>) {
    let text = runtime.kind_untracked(id).and_then(|kind| (kind as &mut dyn Any).downcast_mut::<TextState>());
    if let Some(text) = text.filter(|text| text.wrap_width != width) {
        text.wrap_width = width;
        text.is_laid_out = false;
        runtime.tree.invalidate_bounds(id);
        runtime.watches.touch(id);
    }
}

/// The box that a text fills in its own pixels, and all its words. `None` for another kind of node.
pub(crate) fn area_and_words(runtime: &mut Runtime, id: NodeId) -> Option<(Aabb, String)> {
    let block = TextBlock::of(runtime, id)?;
    let size = gathered(runtime, id).lay_out()?.size();
    Some((Aabb { min: Vec2::ZERO, max: size }.moved(-block.origin_in(size.x)), block.words))
}
