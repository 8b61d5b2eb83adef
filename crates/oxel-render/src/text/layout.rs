//! Puts glyphs in lines, by Unicode's rules for direction and for breaking lines.

use std::ops::Range;

use glam::Vec2;
use smallvec::SmallVec;
use swash::GlyphId;
use unicode_bidi::{BidiInfo, Level, ParagraphBidiInfo};
use unicode_segmentation::UnicodeSegmentation;

use super::shaping::{Cluster, Shaped, TextRun, TextRuns, run_at};

/// Where a line of text lies against its node's x.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TextAlign {
    /// It starts there.
    #[default]
    Start,
    /// Its middle is there.
    Center,
    /// It ends there.
    End,
}

/// What all the runs of a text share.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextStyle {
    /// The distance from one line to the next, in ems.
    pub line_height: f32,
    /// Where each line lies against x = 0.
    pub align: TextAlign,
    /// Lines break to stay within this many pixels.
    pub max_width: Option<f32>,
}

/// Glyphs in lines. The top of the first line is at y = 0.
pub struct TextLayout {
    text: String,
    pub(super) runs: TextRuns,
    style: TextStyle,
    pub(super) glyphs: Vec<PlacedGlyph>,
    size: Vec2,
    /// The least and the greatest x of any line.
    pub(super) sides: [f32; 2],
    letters: Letters,
    missing: Option<(char, usize)>,
}

pub(super) struct PlacedGlyph {
    pub id: GlyphId,
    pub at: Vec2,
    pub run: usize,
    pub face: usize,
    /// The letters that its cluster stands for.
    pub letters: Range<usize>,
    /// The x at which reading enters its cluster, and at which it leaves that.
    pub edges: [f32; 2],
}

/// What a reader takes for letters: an accent counts with its own.
enum Letters {
    /// Each of so many bytes is one.
    Bytes(usize),
    StartingAt(Vec<usize>),
}

/// A line whose glyphs still start at x = 0.
struct Line {
    glyphs: Range<usize>,
    width: f32,
    is_rtl: bool,
}

impl TextLayout {
    /// Breaks lines at `\n` and to fit the style's width. The first of `runs`, which may be empty, sets the baseline.
    pub fn new(text: String, runs: TextRuns, style: TextStyle) -> Self {
        let letters = Letters::of(&text);
        let (glyphs, size) = (Vec::with_capacity(letters.count()), Vec2::ZERO);
        let mut layout =
            Self { text: String::new(), runs, style, glyphs, size, sides: [0.0; 2], letters, missing: None };
        let (mut shaped, mut lines, mut top, mut start) = (Shaped::default(), SmallVec::<[Line; 4]>::new(), 0.0, 0);
        for (paragraph, with_end) in text.lines().zip(text.split_inclusive('\n')) {
            let bidi = (!paragraph.is_ascii()).then(|| ParagraphBidiInfo::new(paragraph, None));
            let bidi = bidi.filter(|bidi| bidi.levels.iter().any(|level| level.number() > 0));
            let levels = bidi.as_ref().map(|bidi| &bidi.levels[..]);
            let is_rtl = bidi.as_ref().is_some_and(|bidi| bidi.paragraph_level.is_rtl());
            shaped.shape(&text, start..start + paragraph.len(), levels, &layout.runs);
            for line in break_lines(&shaped.clusters, paragraph, start, style.max_width) {
                let (clusters, first) = (&shaped.clusters[line], layout.glyphs.len());
                let sizes = clusters.iter().map(|cluster| layout.runs[cluster.run].size);
                let em = sizes.reduce(f32::max).unwrap_or(layout.runs[run_at(&layout.runs, start)].size);
                // The em square starts at the top of the line, as on a canvas with a top baseline.
                let baseline = top + em * layout.runs[0].faces[0].typeface.baseline;
                let level_of = |cluster: &Cluster| Some(levels?[cluster.bytes.start - start]);
                let width = layout.add_line(clusters, &shaped.glyphs, baseline, level_of);
                lines.push(Line { glyphs: first..layout.glyphs.len(), width, is_rtl });
                layout.size = Vec2::new(layout.size.x.max(width), top + em);
                top += em * style.line_height;
            }
            start += with_end.len();
        }
        lines.into_iter().for_each(|line| layout.align(line));
        Self { text, missing: shaped.missing, ..layout }
    }

    /// The width of the longest stretch of a text that no line break may cut.
    pub fn longest_word(text: &str, runs: &[TextRun]) -> f32 {
        let (mut shaped, mut start, mut longest) = (Shaped::default(), 0, 0.0_f32);
        for (paragraph, with_end) in text.lines().zip(text.split_inclusive('\n')) {
            shaped.shape(text, start..start + paragraph.len(), None, runs);
            let breaks: Vec<usize> =
                unicode_linebreak::linebreaks(paragraph).map(|(offset, _)| start + offset).collect();
            for word in shaped.clusters.chunk_by(|_, next| breaks.binary_search(&next.bytes.start).is_err()) {
                longest =
                    longest.max(word.iter().filter(|cluster| !cluster.is_space).map(|cluster| cluster.advance).sum());
            }
            start += with_end.len();
        }
        longest
    }

    /// For each letter of a single line, the x at which reading enters it and at which it leaves it.
    pub fn letter_edges(&self) -> Vec<[f32; 2]> {
        let mut edges = vec![None; self.letter_count()];
        for PlacedGlyph { letters, edges: [entry, exit], .. } in &self.glyphs {
            // The letters of a ligature share it evenly.
            let at = |part: usize| entry + (exit - entry) * part as f32 / letters.len() as f32;
            letters.clone().enumerate().for_each(|(part, letter)| edges[letter] = Some([at(part), at(part + 1)]));
        }
        let fill = |last: &mut f32, edges: Option<[f32; 2]>| {
            Some(edges.unwrap_or([*last; 2])).inspect(|edges| *last = edges[1])
        };
        edges.into_iter().scan(0.0, fill).collect()
    }

    /// What it was made from.
    pub fn source(&self) -> (&str, &[TextRun], TextStyle) {
        (&self.text, &self.runs, self.style)
    }

    /// The width of the longest line, and the height from the top of the first to the bottom of the last.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// How far any glyph may be from the origin, along either axis.
    pub fn reach(&self) -> f32 {
        self.sides[0].abs().max(self.sides[1]) + self.size.y + self.largest_em()
    }

    /// How many letters it has, as a reader counts them, with spaces and line ends.
    pub fn letter_count(&self) -> usize {
        self.letters.count()
    }

    /// The first letter that no font of its run has a glyph for, and that run.
    pub fn missing_letter(&self) -> Option<(char, usize)> {
        self.missing
    }

    pub(super) fn largest_em(&self) -> f32 {
        self.runs.iter().fold(0.0, |largest, run| run.size.max(largest))
    }

    /// Adds some clusters from left to right, and gives their width.
    fn add_line(
        &mut self,
        clusters: &[Cluster],
        glyphs: &[(GlyphId, Vec2)],
        baseline: f32,
        level_of: impl Fn(&Cluster) -> Option<Level>,
    ) -> f32 {
        let levels: Option<Vec<Level>> = clusters.iter().map(&level_of).collect();
        let (order, mut x) = (levels.map(|levels| BidiInfo::reorder_visual(&levels)), 0.0);
        for place in 0..clusters.len() {
            let cluster = &clusters[order.as_ref().map_or(place, |order| order[place])];
            let (letters, end) = (self.letters.within(&cluster.bytes), x + cluster.advance);
            let edges = if level_of(cluster).is_some_and(|level| level.is_rtl()) { [end, x] } else { [x, end] };
            self.glyphs.extend(glyphs[cluster.glyphs.clone()].iter().map(|&(id, offset)| PlacedGlyph {
                id,
                at: offset + Vec2::new(x, baseline),
                run: cluster.run,
                face: cluster.face,
                letters: letters.clone(),
                edges,
            }));
            x = end;
        }
        x
    }

    fn align(&mut self, Line { glyphs, width, is_rtl }: Line) {
        let left = match self.style.align {
            // The text stays on the same side of the origin, and its lines start at the other edge.
            TextAlign::Start if is_rtl => self.style.max_width.unwrap_or(self.size.x) - width,
            TextAlign::Start => 0.0,
            TextAlign::Center => (-0.5 * width).round(),
            TextAlign::End => -width,
        };
        self.sides = [self.sides[0].min(left), self.sides[1].max(left + width)];
        for glyph in &mut self.glyphs[glyphs] {
            glyph.at.x += left;
            glyph.edges = glyph.edges.map(|x| x + left);
        }
    }
}

impl Letters {
    fn of(text: &str) -> Self {
        if text.is_ascii() && !text.contains('\r') {
            return Self::Bytes(text.len());
        }
        Self::StartingAt(text.grapheme_indices(true).map(|(start, _)| start).collect())
    }

    fn count(&self) -> usize {
        match self {
            Self::Bytes(count) => *count,
            Self::StartingAt(starts) => starts.len(),
        }
    }

    /// Those that have any of some bytes.
    fn within(&self, bytes: &Range<usize>) -> Range<usize> {
        match self {
            Self::Bytes(_) => bytes.clone(),
            Self::StartingAt(starts) => {
                starts.partition_point(|&start| start <= bytes.start) - 1
                    ..starts.partition_point(|&start| start < bytes.end)
            }
        }
    }
}

/// The clusters of each line of a paragraph that begins at byte `start`. The spaces at a break belong to none.
fn break_lines(
    clusters: &[Cluster],
    paragraph: &str,
    start: usize,
    max_width: Option<f32>,
) -> impl Iterator<Item = Range<usize>> {
    let breaks: Vec<usize> = match max_width {
        Some(_) => unicode_linebreak::linebreaks(paragraph).map(|(offset, _)| start + offset).collect(),
        None => Vec::new(),
    };
    let spaces_end = |from: usize| from + clusters[from..].iter().take_while(|cluster| cluster.is_space).count();
    let mut rest = Some(0);
    std::iter::from_fn(move || {
        let (first, mut width) = (rest.take()?, 0.0);
        let overflow = (first..clusters.len()).find(|&index| {
            width += clusters[index].advance;
            max_width.is_some_and(|max_width| width > max_width)
        });
        let Some(overflow) = overflow else { return Some(first..clusters.len()) };
        let may_start_line = |&index: &usize| {
            clusters.get(index).is_none_or(|cluster| breaks.binary_search(&cluster.bytes.start).is_ok())
        };
        // A word that is too long for any line is cut.
        let next = (spaces_end(first) + 1..=spaces_end(overflow)).rev().find(may_start_line);
        let next = next.unwrap_or_else(|| spaces_end(overflow.max(first + 1)));
        rest = (next < clusters.len()).then_some(next);
        Some(first..next - clusters[first..next].iter().rev().take_while(|cluster| cluster.is_space).count())
    })
}
