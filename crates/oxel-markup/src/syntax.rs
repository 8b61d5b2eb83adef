//! Markup, parsed.

use proc_macro2::{Ident, Span, TokenStream};

/// Anything that can stand between tags.
pub enum Child {
    /// A tag, with all that it holds.
    Tag(Box<Tag>),
    /// What stands in braces, or words in quotes. The span includes the braces.
    Expression(TokenStream, Span),
}

/// `<name props>children</name>`, or `<name props />`.
pub struct Tag {
    /// What it is.
    pub name: Name,
    /// In the order in which they are written.
    pub props: Vec<Prop>,
    /// Likewise.
    pub children: Vec<Child>,
    /// From its `<` to the `>` after its props.
    pub opening: Extent,
    /// Its `</name>`, if it has one.
    pub closing: Option<(Name, Extent)>,
}

/// The name of a tag.
pub struct Name {
    /// What it names.
    pub kind: NameKind,
    /// As written, for messages and for matching the closing tag.
    pub text: String,
    /// The word that stands for all of it in messages.
    pub span: Span,
    /// Its last token.
    pub end: Span,
}

/// What the name of a tag stands for.
pub enum NameKind {
    /// `<>`.
    Fragment,
    /// With underscores for hyphens.
    BuiltIn(Ident),
    /// The path of its function.
    Component(TokenStream),
    /// `<CONTEXT.Provider>`: the context, and the method to call on it.
    Member(TokenStream, Ident),
}

/// `name={value}`.
pub struct Prop {
    /// In snake_case. A prop that cannot be applied has none, and is kept only so that its expression is checked.
    pub method: Option<Ident>,
    /// Where it is missing, an error stands in for it. That has no type, and so causes no second error.
    pub value: TokenStream,
    /// From its name to the end of its value.
    pub extent: Extent,
}

/// A run of tokens.
#[derive(Clone, Copy)]
pub struct Extent {
    /// The span of the first.
    pub first: Span,
    /// The span of the last.
    pub last: Span,
}

/// Whether words may stand between the tags of this name.
pub fn holds_words(tag: &str) -> bool {
    matches!(tag, "text" | "span")
}
