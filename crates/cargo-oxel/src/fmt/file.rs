//! Lays out each `scene!` of a file, from the outermost to the innermost.

use std::ops::Range;

use super::layout::Layout;
use super::style::Style;
use crate::source::{for_each_token, scene_macros, with_tokens};

/// An inner macro that gets more lines changes the layout of the outer one.
const MAX_ROUNDS: usize = 8;

/// Markup with a mistake in it stays as it is.
pub fn laid_out(text: &str, style: Style) -> String {
    let mut text = text.to_owned();
    for _ in 0..MAX_ROUNDS {
        let before = text.clone();
        let mut depth = 0;
        while let Some(next) = laid_out_at(&text, depth, style) {
            text = next;
            depth += 1;
        }
        if text == before {
            break;
        }
    }
    text
}

/// `None` if no macro lies that deep.
fn laid_out_at(text: &str, depth: usize, style: Style) -> Option<String> {
    let bodies: Vec<(Range<usize>, Option<String>)> = with_tokens(text, |tokens| {
        let macros = scene_macros(tokens).into_iter().filter(|found| found.depth == depth && !found.is_skipped);
        macros.map(|found| (found.body.span().byte_range(), Layout::of(text, &found.body, style))).collect()
    })?;
    let mut text = Some(text.to_owned()).filter(|_| !bodies.is_empty())?;
    for (bytes, tidy) in bodies.into_iter().rev() {
        if let Some(tidy) = tidy.filter(|tidy| differs_only_in_space(&text[bytes.clone()], tidy)) {
            text.replace_range(bytes, &tidy);
        }
    }
    Some(text)
}

/// Guards against a layout that would lose a comment in an odd place, or change what anything means.
fn differs_only_in_space(old: &str, new: &str) -> bool {
    let marks = |text: &str| text.split_whitespace().collect::<String>();
    let tokens = |text: &str| {
        let mut all = Vec::new();
        with_tokens(text, |tokens| for_each_token(tokens, &mut |_, bytes| all.push(text[bytes].to_owned())))
            .map(|()| all)
    };
    old != new && marks(old) == marks(new) && tokens(old) == tokens(new)
}
