//! `scene!`: parse past every mistake, then emit the errors and the code together, so that an
//! editor still sees each expression of half-typed markup.

mod generate;
mod parse;
#[cfg(test)]
mod tests;

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::quote;

/// Anything that can stand between tags.
enum Child {
    Tag(Tag),
    Expression(TokenStream, Span),
}

struct Tag {
    name: Name,
    props: Vec<Prop>,
    children: Vec<Child>,
}

struct Name {
    kind: NameKind,
    /// As written, for messages and for matching the closing tag.
    text: String,
    span: Span,
}

enum NameKind {
    Fragment,
    /// With underscores for hyphens.
    BuiltIn(Ident),
    Component(TokenStream),
    /// `<CONTEXT.Provider>`: the context, and the method to call on it.
    Member(TokenStream, Ident),
}

struct Prop {
    /// In snake_case. A prop that cannot be applied has none, and is kept only so that its expression is checked.
    method: Option<Ident>,
    /// Where it is missing, an error stands in for it. That has no type, and so causes no second error.
    value: TokenStream,
}

fn is_mark(token: &TokenTree, expected: char) -> bool {
    matches!(token, TokenTree::Punct(mark) if mark.as_char() == expected)
}

pub(crate) fn expand(input: TokenStream) -> TokenStream {
    let (children, errors) = parse::markup(input);
    let errors = errors.iter().map(syn::Error::to_compile_error);
    let element = generate::element(&children);
    quote!({ #(#errors)* #element })
}
