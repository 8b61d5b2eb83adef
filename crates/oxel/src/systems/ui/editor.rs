//! One line of text with a caret and a selection. It goes by whole letters, as a reader counts them.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

#[derive(Default)]
pub(super) struct Editor {
    text: String,
    /// In bytes, as is the other end of the selection.
    caret: usize,
    anchor: usize,
}

impl Editor {
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Another text has the caret at its end.
    pub fn set_text(&mut self, text: &str) {
        if self.text != text {
            *self = Self { text: text.to_owned(), caret: text.len(), anchor: text.len() };
        }
    }

    pub fn caret(&self) -> usize {
        self.caret
    }

    pub fn selection(&self) -> Range<usize> {
        self.caret.min(self.anchor)..self.caret.max(self.anchor)
    }

    pub fn selected(&self) -> &str {
        &self.text[self.selection()]
    }

    /// Puts the caret at a byte between two letters.
    pub fn move_to(&mut self, byte: usize, selects: bool) {
        self.caret = byte;
        self.anchor = if selects { self.anchor } else { byte };
    }

    pub fn select_all(&mut self) {
        self.anchor = 0;
        self.caret = self.text.len();
    }

    /// The byte at which the next letter or word ends, or the one before the caret starts.
    pub fn next_stop(&self, is_forwards: bool, by_words: bool) -> usize {
        let starts: Vec<usize> = self.text.grapheme_indices(true).map(|(start, _)| start).collect();
        let is_space_at = |byte: usize| self.text[byte..].starts_with(char::is_whitespace);
        let starts_word = |index: usize| !is_space_at(starts[index]) && is_space_at(starts[index - 1]);
        let mut stops = (1..starts.len()).filter(|&index| !by_words || starts_word(index)).map(|index| starts[index]);
        match is_forwards {
            true => stops.find(|&stop| stop > self.caret).unwrap_or(self.text.len()),
            false => stops.rfind(|&stop| stop < self.caret).unwrap_or(0),
        }
    }

    /// Deletes the selection, or else up to the next stop.
    pub fn delete(&mut self, is_forwards: bool, by_words: bool) {
        if self.selection().is_empty() {
            self.caret = self.next_stop(is_forwards, by_words);
        }
        self.insert("", usize::MAX);
    }

    /// Puts as much of `typed` in place of the selection as leaves at most `most` letters in all.
    pub fn insert(&mut self, typed: &str, most: usize) {
        let one_line = typed
            .trim_end_matches(['\r', '\n'])
            .replace("\r\n", " ")
            .replace(['\r', '\n', '\t', '\u{2028}', '\u{2029}'], " ");
        let one_line = one_line.replace(char::is_control, "");
        let (before, after) = (&self.text[..self.selection().start], &self.text[self.selection().end..]);
        // An accent that joins the letter before it takes no room.
        let (joined, room) = (before.to_owned() + &one_line, most.saturating_sub(count_letters(after)));
        let end = joined.grapheme_indices(true).nth(room).map_or(joined.len(), |(start, _)| start).max(before.len());
        self.text = joined[..end].to_owned() + after;
        let ends = self.text.grapheme_indices(true).map(|(start, _)| start);
        self.move_to(ends.into_iter().find(|&start| start >= end).unwrap_or(self.text.len()), false);
    }
}

pub(super) fn count_letters(text: &str) -> usize {
    text.graphemes(true).count()
}

/// The byte at which the letter of some index starts, or the end.
pub(super) fn byte_of_letter(text: &str, index: usize) -> usize {
    text.grapheme_indices(true).nth(index).map_or(text.len(), |(start, _)| start)
}
