//! Finds the markup in a file of Rust.

use std::ops::Range;

use oxel_markup::{Extent, is_mark};
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

/// One use of `scene!`.
pub struct SceneMacro {
    /// Its markup, in its brackets.
    pub body: Group,
    /// How many others it stands in.
    pub depth: usize,
    /// It stands in a `macro_rules!`, so the compiler places its tags wherever that is used.
    pub is_in_rules: bool,
    /// It stands under `#[rustfmt::skip]`.
    pub is_skipped: bool,
}

#[derive(Clone, Copy, Default)]
struct Surroundings {
    depth: usize,
    is_in_rules: bool,
    is_skipped: bool,
}

/// Lends the tokens of a file. `None` if its brackets or quotes do not match, as in one that is half written.
pub fn with_tokens<R>(text: &str, read: impl FnOnce(TokenStream) -> R) -> Option<R> {
    let result = text.parse().ok().map(read);
    // The text would otherwise be kept for good, for the sake of its spans.
    proc_macro2::extra::invalidate_current_thread_spans();
    result
}

/// In the order in which they start.
pub fn scene_macros(tokens: TokenStream) -> Vec<SceneMacro> {
    let mut found = Vec::new();
    search(tokens, Surroundings::default(), &mut found);
    found
}

fn search(tokens: TokenStream, mut around: Surroundings, found: &mut Vec<SceneMacro>) {
    let tokens = Vec::from_iter(tokens);
    let mut skips_item = false;
    for (at, token) in tokens.iter().enumerate() {
        skips_item &= !is_mark(token, ';');
        let TokenTree::Group(group) = token else { continue };
        let is_skip = || is_skip(&group.stream().to_string().replace(' ', ""));
        let mut inside = Surroundings { is_skipped: around.is_skipped || skips_item, ..around };
        match &tokens[..at] {
            [.., hash] if is_mark(hash, '#') => skips_item |= is_skip(),
            [.., hash, bang] if is_mark(hash, '#') && is_mark(bang, '!') => around.is_skipped |= is_skip(),
            [.., TokenTree::Ident(name), bang] if name == "scene" && is_mark(bang, '!') => {
                let Surroundings { depth, is_in_rules, is_skipped } = inside;
                found.push(SceneMacro { body: group.clone(), depth, is_in_rules, is_skipped });
                inside.depth += 1;
            }
            [.., TokenTree::Ident(word), _, _] if word == "macro_rules" => inside.is_in_rules = true,
            _ => {}
        }
        search(group.stream(), inside, found);
        skips_item &= group.delimiter() != Delimiter::Brace || tokens.get(at + 1).is_some_and(continues_statement);
    }
}

fn is_skip(attribute: &str) -> bool {
    let macros = attribute.strip_prefix("rustfmt::skip::macros").unwrap_or_default();
    attribute == "rustfmt::skip" || macros.split(['(', ',', ')']).any(|name| name == "scene")
}

/// For a token after a closing brace.
fn continues_statement(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Ident(word) if word == "else")
        || ['.', '=', '?'].iter().any(|&mark| is_mark(token, mark))
}

/// Calls `visit` with each token and its bytes. A group comes twice, with those of each bracket.
pub fn for_each_token(tokens: TokenStream, visit: &mut impl FnMut(&TokenTree, Range<usize>)) {
    for token in tokens {
        if let TokenTree::Group(group) = &token {
            visit(&token, group.span_open().byte_range());
            for_each_token(group.stream(), visit);
            visit(&token, group.span_close().byte_range());
        } else {
            visit(&token, token.span().byte_range());
        }
    }
}

pub fn bytes_of(Extent { first, last }: Extent) -> Range<usize> {
    first.byte_range().start..last.byte_range().end
}

/// The part of a line that comes before a byte.
pub fn line_before(text: &str, at: usize) -> &str {
    text[..at].rsplit('\n').next().unwrap_or_default().trim_start_matches('\u{feff}')
}

pub fn is_crlf(text: &str) -> bool {
    text.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r'))
}
