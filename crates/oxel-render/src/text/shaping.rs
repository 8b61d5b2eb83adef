//! Turns letters into glyphs, each stretch in its own script, direction and font.

use std::cell::RefCell;
use std::ops::Range;

use glam::Vec2;
use smallvec::SmallVec;
use swash::GlyphId;
use swash::shape::cluster::GlyphCluster;
use swash::shape::{Direction, ShapeContext};
use swash::text::cluster::{CharCluster, Emoji, Parser, Status, Token};
use swash::text::{Codepoint as _, Script};
use unicode_bidi::Level;

use super::typeface::Face;

/// A tab is as wide as so many spaces.
const TAB_WIDTH: f32 = 4.0;

/// Makes an emoji of the digit before it.
const KEYCAP: char = '\u{20e3}';

thread_local! {
    static CONTEXT: RefCell<ShapeContext> = RefCell::default();
}

/// A stretch of a text in one style. It starts where the one before it ends.
#[derive(Clone, PartialEq)]
pub struct TextRun {
    /// In bytes.
    pub end: usize,
    /// Pixels per em.
    pub size: f32,
    /// At least one. Each letter comes from the first that has it.
    pub faces: SmallVec<[Face; 1]>,
}

/// Most texts have one.
pub type TextRuns = SmallVec<[TextRun; 1]>;

/// Glyphs that stay together, such as a letter and its accent, or a ligature.
pub(super) struct Cluster {
    /// In the whole text.
    pub bytes: Range<usize>,
    pub glyphs: Range<usize>,
    pub advance: f32,
    /// Its run, and which face of that.
    pub run: usize,
    pub face: usize,
    pub is_space: bool,
}

/// One paragraph, in the order of reading.
#[derive(Default)]
pub(super) struct Shaped {
    pub clusters: SmallVec<[Cluster; 16]>,
    /// Each with its offset from the left of its cluster.
    pub glyphs: SmallVec<[(GlyphId, Vec2); 16]>,
    /// The first letter that no face has, and its run.
    pub missing: Option<(char, usize)>,
}

/// What the letters that are shaped together have in common.
#[derive(Clone, Copy, PartialEq)]
struct Item {
    script: Script,
    is_rtl: bool,
    /// The first of the runs in a row that differ only in colour, across which letters still join.
    run: usize,
}

impl Shaped {
    /// Replaces the clusters with those of a paragraph. `levels` has one for each of its bytes, unless all are 0.
    pub fn shape(&mut self, text: &str, paragraph: Range<usize>, levels: Option<&[Level]>, runs: &[TextRun]) {
        self.clusters.clear();
        self.glyphs.clear();
        if self.add_number(text, paragraph.clone(), runs).is_none() {
            self.add_items(text, paragraph, levels, runs);
        }
    }

    /// `None` unless the paragraph is only digits, of one run, that need no shaping.
    fn add_number(&mut self, text: &str, paragraph: Range<usize>, runs: &[TextRun]) -> Option<()> {
        let (digits, run) = (&text.as_bytes()[paragraph.clone()], run_at(runs, paragraph.start));
        let TextRun { end, size, ref faces } = runs[run];
        let is_number = paragraph.end <= end && size > 0.0 && digits.iter().all(u8::is_ascii_digit);
        let plain = is_number.then(|| faces[0].typeface.plain_digits())??;
        for (index, (at, &digit)) in paragraph.zip(digits).enumerate() {
            let ((id, advance), glyphs) = (plain.glyph(digit, size), index..index + 1);
            self.glyphs.push((id, Vec2::ZERO));
            self.clusters.push(Cluster { bytes: at..at + 1, glyphs, advance, run, face: 0, is_space: false });
        }
        Some(())
    }

    fn add_items(&mut self, text: &str, paragraph: Range<usize>, levels: Option<&[Level]>, runs: &[TextRun]) {
        let own_script = |letter: char| {
            let script = if letter.is_ascii_alphabetic() { Script::Latin } else { letter.script() };
            (!matches!(script, Script::Common | Script::Inherited | Script::Unknown)).then_some(script)
        };
        let script = text[paragraph.clone()].chars().find_map(own_script).unwrap_or(Script::Latin);
        let mut run = run_at(runs, paragraph.start);
        let (mut start, mut item) = (paragraph.start, Item { script, is_rtl: false, run });
        for (offset, letter) in text[paragraph.clone()].char_indices() {
            let at = paragraph.start + offset;
            let mut next = Item {
                script: own_script(letter).unwrap_or(item.script),
                is_rtl: levels.is_some_and(|levels| levels[offset].is_rtl()),
                ..item
            };
            if at >= runs[run].end {
                run = run_at(runs, at);
                if (runs[run].size, &runs[run].faces) != (runs[item.run].size, &runs[item.run].faces) {
                    next.run = run;
                }
            }
            if next != item {
                self.shape_item(text, std::mem::replace(&mut start, at)..at, item, runs);
                item = next;
            }
        }
        self.shape_item(text, start..paragraph.end, item, runs);
    }

    fn shape_item(&mut self, text: &str, bytes: Range<usize>, item: Item, runs: &[TextRun]) {
        let TextRun { size, ref faces, .. } = runs[item.run];
        // To swash a size of zero means font units.
        if size <= 0.0 {
            return;
        }
        let token = |(offset, letter): (usize, char)| {
            let shown = if letter == '\t' { ' ' } else { letter };
            let shown = if item.is_rtl { shown.mirror().unwrap_or(shown) } else { shown };
            let (offset, len) = ((bytes.start + offset) as u32, letter.len_utf8() as u8);
            Token { ch: shown, offset, len, info: shown.properties().into(), data: 0 }
        };
        let is_shown = |&(offset, letter): &(usize, char)| !is_idle_selector(letter, &text[..bytes.start + offset]);
        let mut parser = Parser::new(item.script, text[bytes.clone()].char_indices().filter(is_shown).map(token));
        let mut letters = CharCluster::new();
        let mut next_face = |letters: &mut CharCluster| parser.next(letters).then(|| choose_face(letters, faces));
        let mut wanted = next_face(&mut letters);
        CONTEXT.with_borrow_mut(|context| {
            while let Some(face) = wanted {
                let mut shaper = context
                    .builder(faces[face].typeface.font())
                    .script(item.script)
                    .direction(if item.is_rtl { Direction::RightToLeft } else { Direction::LeftToRight })
                    .size(size)
                    .variations(faces[face].variation())
                    .build();
                while wanted == Some(face) {
                    shaper.add_cluster(&letters);
                    wanted = next_face(&mut letters);
                }
                shaper.shape_with(|shaped| self.add(text, shaped, face, item.is_rtl, runs));
            }
        });
    }

    fn add(&mut self, text: &str, shaped: &GlyphCluster<'_>, face: usize, is_rtl: bool, runs: &[TextRun]) {
        let (bytes, first) = (shaped.source.to_range(), self.glyphs.len());
        let (letters, run, advance) = (&text[bytes.clone()], run_at(runs, bytes.start), shaped.advance());
        let (mut passed, mut base_right) = (0.0, 0.0);
        let typeface = &runs[run].faces[face].typeface;
        for glyph in shaped.glyphs {
            let id = if typeface.is_left_out(glyph.id) { 0 } else { glyph.id };
            if id == 0 && self.missing.is_none() {
                let is_missing = |&letter: &char| typeface.charmap().map(letter) == 0 || typeface.has_left_out(letter);
                self.missing = letters.chars().find(is_missing).map(|letter| (letter, run));
            }
            let left = if is_rtl { advance - passed - glyph.advance } else { passed };
            if glyph.advance != 0.0 {
                base_right = left + glyph.advance;
            }
            // swash measures an attached mark from the right edge of its letter, in either direction.
            let origin = if is_rtl && glyph.info.is_mark() { base_right } else { left };
            self.glyphs.push((id, Vec2::new(origin + glyph.x, -glyph.y)));
            passed += glyph.advance;
        }
        let (is_space, width) =
            (letters.starts_with([' ', '\t', '\u{3000}']), if letters == "\t" { TAB_WIDTH } else { 1.0 });
        self.clusters.push(Cluster {
            bytes,
            glyphs: first..self.glyphs.len(),
            advance: advance * width,
            run,
            face,
            is_space,
        });
    }
}

pub(super) fn run_at(runs: &[TextRun], byte: usize) -> usize {
    runs.partition_point(|run| run.end <= byte).min(runs.len() - 1)
}

/// swash knows a variation selector only after a pictograph, and would draw a box for any other.
fn is_idle_selector(letter: char, before: &str) -> bool {
    matches!(letter, '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}')
        && !before.chars().next_back().is_some_and(|base| base.is_extended_pictographic())
}

/// Maps some letters to the glyphs of the first face that has most of them. An emoji tries the colour faces first.
fn choose_face(letters: &mut CharCluster, faces: &[Face]) -> usize {
    let is_emoji = match letters.info().emoji() {
        Emoji::Color => true,
        // The older symbols, such as a heart or a digit, are text unless a variation selector follows.
        Emoji::Default => letters.chars().iter().any(|letter| letter.ch >= '\u{1f000}'),
        Emoji::None => letters.chars().iter().any(|letter| letter.ch == KEYCAP),
        Emoji::Text => false,
    };
    let colored = (0..faces.len()).filter(|&index| is_emoji && faces[index].typeface.has_color);
    let mut best = 0;
    for index in colored.chain(0..faces.len()) {
        let charmap = faces[index].typeface.charmap();
        match letters.map(|letter| charmap.map(letter)) {
            Status::Complete => return index,
            Status::Keep => best = index,
            Status::Discard => {}
        }
    }
    best
}
