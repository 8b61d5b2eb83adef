//! Markup, parsed.

use proc_macro2::{Ident, Span, TokenStream};

/// Anything that can stand between tags.
pub(super) enum Child {
    Tag(Tag),
    Expression(TokenStream, Span),
}

pub(super) struct Tag {
    pub name: Name,
    pub props: Vec<Prop>,
    pub children: Vec<Child>,
}

pub(super) struct Name {
    pub kind: NameKind,
    /// As written, for messages and for matching the closing tag.
    pub text: String,
    pub span: Span,
}

pub(super) enum NameKind {
    Fragment,
    /// With underscores for hyphens.
    BuiltIn(Ident),
    Component(TokenStream),
    /// `<CONTEXT.Provider>`: the context, and the method to call on it.
    Member(TokenStream, Ident),
}

pub(super) struct Prop {
    /// In snake_case. A prop that cannot be applied has none, and is kept only so that its expression is checked.
    pub method: Option<Ident>,
    /// Where it is missing, an error stands in for it. That has no type, and so causes no second error.
    pub value: TokenStream,
}

/// Whether words may stand between the tags of this name.
pub(super) fn holds_words(tag: &str) -> bool {
    matches!(tag, "text" | "span")
}
