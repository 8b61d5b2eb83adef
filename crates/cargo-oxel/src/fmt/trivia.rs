//! The comments and the empty lines between two parts of markup, which have no tokens.

use std::ops::Range;

pub struct Trivia {
    pub comments: Vec<Comment>,
    /// How many lines end after the last comment.
    pub line_ends: usize,
}

pub struct Comment {
    /// How many lines end between it and what comes before it.
    pub line_ends: usize,
    pub bytes: Range<usize>,
}

impl Trivia {
    pub fn read(text: &str, gap: Range<usize>) -> Self {
        let (mut comments, mut at) = (Vec::new(), gap.start);
        loop {
            let rest = text[at..gap.end].trim_start();
            let start = gap.end - rest.len();
            let line_ends = text[at..start].matches('\n').count();
            if rest.is_empty() {
                return Self { comments, line_ends };
            }
            at = start + length_of_comment(rest);
            comments.push(Comment { line_ends, bytes: start..at });
        }
    }
}

/// Of the `// ..`, `/* .. */` or `{/* .. */}` that a text starts with.
fn length_of_comment(text: &str) -> usize {
    if text.starts_with("//") {
        return text.lines().next().unwrap_or(text).trim_end().len();
    }
    let (is_braced, mut depth, mut at) = (text.starts_with('{'), 0, 0);
    while let Some(letter) = text[at..].chars().next() {
        let rest = &text[at..];
        let (length, is_last) = if rest.starts_with("/*") {
            depth += 1;
            (2, false)
        } else if depth > 0 && rest.starts_with("*/") {
            depth -= 1;
            (2, depth == 0 && !is_braced)
        } else if depth == 0 && rest.starts_with("//") {
            (length_of_comment(rest), false)
        } else {
            (letter.len_utf8(), depth == 0 && letter == '}')
        };
        at += length;
        if is_last {
            break;
        }
    }
    at
}
