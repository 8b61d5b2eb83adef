//! Words that a widget draws itself.

use glam::{Affine2, Vec2};
use oxel_render::{Color, DrawList, TextAlign, TextLayout};

use super::style::TextStyle;
use super::tag::TextState;
use crate::base::error::{Checked, Origin};

#[derive(Default)]
pub(crate) struct Label(Box<TextState>);

impl Label {
    /// `origin` is blamed for a letter that the font lacks.
    pub fn set_style(&mut self, style: TextStyle, origin: Origin) -> Checked {
        let style = TextStyle { text_align: TextAlign::Start, fill_color: self.0.looks.fill_color, ..style };
        self.0.is_laid_out &= std::mem::replace(&mut self.0.looks, style) == style;
        self.0.origin = Some(origin);
        self.0.is_synced = true;
        self.0.load_fonts()
    }

    pub fn set_words(&mut self, words: &str) {
        if self.words() != words {
            self.0.text.shown = words.to_owned();
            self.0.is_laid_out = false;
        }
    }

    pub fn words(&self) -> &str {
        &self.0.text.shown
    }

    /// In whole pixels. Without words it is still a line high.
    pub fn size(&mut self) -> Vec2 {
        let line = Vec2::new(0.0, self.0.looks.font_size);
        self.0.lay_out().map_or(line, |layout| layout.size().max(line)).ceil()
    }

    pub fn letter_edges(&mut self) -> Vec<[f32; 2]> {
        self.0.lay_out().map(TextLayout::letter_edges).unwrap_or_default()
    }

    pub fn draw(&mut self, list: &mut DrawList, transform: Affine2, color: Color) {
        self.0.looks.fill_color = color;
        self.0.stamp(list, transform);
    }
}
