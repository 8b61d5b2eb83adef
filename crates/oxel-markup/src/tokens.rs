//! Questions about single tokens.

use proc_macro2::TokenTree;

/// Whether a token is this punctuation.
pub fn is_mark(token: &TokenTree, expected: char) -> bool {
    matches!(token, TokenTree::Punct(mark) if mark.as_char() == expected)
}
