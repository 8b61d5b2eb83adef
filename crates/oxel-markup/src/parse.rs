//! Reads markup token by token. A mistake is noted and reading goes on.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};
use syn::Error;

use crate::syntax::{Child, Extent, Name, NameKind, Prop, Tag, holds_words};
use crate::tokens::is_mark;

/// Gives what stands at the top of some markup, and each mistake in it.
pub fn parse(input: TokenStream) -> (Vec<Child>, Vec<Error>) {
    let mut parser = Parser { tokens: input.into_iter().collect(), at: 0, open: Vec::new(), errors: Vec::new() };
    let children = parser.children();
    (children, parser.errors)
}

struct Parser {
    tokens: Vec<TokenTree>,
    at: usize,
    /// The names of the tags around the one being read.
    open: Vec<String>,
    errors: Vec<Error>,
}

impl Parser {
    /// Reads up to a closing tag or the end.
    fn children(&mut self) -> Vec<Child> {
        let mut children = Vec::new();
        while let Some(token) = self.tokens.get(self.at).cloned() {
            match token {
                _ if self.is_at("</") && !self.open.is_empty() => break,
                _ if self.is_at("</") => {
                    let name = self.closing_tag();
                    self.error(name.span, format!("`</{}>` closes nothing; remove it", name.text));
                }
                _ if self.is_at("<") => children.push(Child::Tag(Box::new(self.tag()))),
                TokenTree::Group(group) if matches!(group.delimiter(), Delimiter::Brace | Delimiter::None) => {
                    self.at += 1;
                    // A comment leaves empty braces.
                    if !group.stream().is_empty() {
                        children.push(Child::Expression(group.stream(), group.span()));
                    }
                }
                TokenTree::Literal(words) if self.open.last().is_some_and(|tag| holds_words(tag)) => {
                    self.at += 1;
                    children.push(Child::Expression(quote!(#words), words.span()));
                }
                stray => {
                    let message = match self.open.last() {
                        Some(tag) if holds_words(tag) => "expected a tag, `{expression}` or words in quotes",
                        _ => "expected a tag or `{expression}`; to show words, write `<text text=\"...\" />`",
                    };
                    self.error(stray.span(), message);
                    while self.at < self.tokens.len() && !self.is_at("<") && self.braces().is_none() {
                        self.at += 1;
                    }
                }
            }
        }
        children
    }

    fn tag(&mut self) -> Tag {
        let start = self.at;
        self.at += 1;
        let name = self.name();
        let props = self.props(&name);
        let has_children = self.eat(">");
        if !has_children && !self.eat("/>") {
            self.error(name.span, format!("`<{}` is not finished; end it with `/>` or `>`", name.text));
        }
        let mut tag = Tag { opening: self.extent_from(start), name, props, children: Vec::new(), closing: None };
        if has_children {
            self.open.push(tag.name.text.clone());
            tag.children = self.children();
            self.open.pop();
            tag.closing = self.close(&tag.name);
        }
        tag
    }

    fn close(&mut self, name: &Name) -> Option<(Name, Extent)> {
        let start = self.at;
        if self.is_at("</") {
            let closing = self.closing_tag();
            if is_same_name(&closing.text, &name.text) {
                return Some((closing, self.extent_from(start)));
            }
            if !self.open.iter().any(|open| is_same_name(open, &closing.text)) {
                self.error(closing.span, format!("expected `</{}>`, found `</{}>`", name.text, closing.text));
                return None;
            }
        }
        // What follows belongs to a tag further out.
        self.at = start;
        let remedy = if name.text.is_empty() { "" } else { ", or end the tag with `/>`" };
        self.error(name.span, format!("`<{0}>` is never closed; add `</{0}>`{remedy}", name.text));
        None
    }

    fn closing_tag(&mut self) -> Name {
        self.at += 2;
        let name = self.name();
        if !self.eat(">") {
            self.error(name.span, format!("`</{}` is not finished; end it with `>`", name.text));
        }
        name
    }

    fn name(&mut self) -> Name {
        let start = self.at;
        let Some(first) = self.ident() else {
            let span = self.tokens[start - 1].span();
            return Name { kind: NameKind::Fragment, text: String::new(), span, end: span };
        };
        let separator = ["-", "::"].into_iter().find(|separator| self.is_at(separator));
        let mut last = first.clone();
        while let Some(next) = separator.and_then(|separator| self.ident_after(separator)) {
            last = next;
        }
        // Its next word is yet to be typed.
        self.eat("-");
        let path: TokenStream = self.tokens[start..self.at].iter().cloned().collect();
        let member = self.ident_after(".");
        let text: String = self.tokens[start..self.at].iter().map(ToString::to_string).collect();
        let (kind, span) = match member {
            Some(member) => (NameKind::Member(path, method(&member.to_string(), member.span())), member.span()),
            None if separator == Some("::") || (separator.is_none() && text.starts_with(char::is_uppercase)) => {
                (NameKind::Component(path), last.span())
            }
            None => (NameKind::BuiltIn(rust_name(&text.replace('-', "_"), first.span())), first.span()),
        };
        Name { kind, text, span, end: self.extent_from(start).last }
    }

    fn props(&mut self, tag: &Name) -> Vec<Prop> {
        let mut props: Vec<Prop> = Vec::new();
        while self.at < self.tokens.len() && !["/>", ">", "<"].iter().any(|end| self.is_at(end)) {
            let start = self.at;
            let Some(name) = self.ident() else {
                let inside = self.braces();
                self.at += 1;
                // A comment leaves empty braces.
                if inside.as_ref().is_none_or(|inside| !inside.is_empty()) {
                    let extent = self.extent_from(start);
                    props.extend(inside.map(|value| Prop { method: None, value, extent }));
                    self.error(extent.first, "expected a prop, such as `name={value}`, or the end of the tag");
                }
                continue;
            };
            let mut text = name.to_string();
            while let Some(rest) = self.ident_after("-") {
                text = format!("{text}_{rest}");
            }
            let method = method(&text, name.span());
            let value = if self.eat("=") { self.value(&name) } else { quote_spanned!(name.span()=> true) };
            let is_repeated = props.iter().any(|prop| prop.method.as_ref() == Some(&method));
            let is_on_fragment = matches!(tag.kind, NameKind::Fragment);
            if is_repeated {
                self.error(name.span(), format!("`{name}` is given twice; remove one"));
            } else if is_on_fragment {
                self.error(name.span(), "a fragment takes no props; use `<group>`");
            }
            let method = (!is_repeated && !is_on_fragment).then_some(method);
            props.push(Prop { method, value, extent: self.extent_from(start) });
        }
        props
    }

    fn value(&mut self, prop: &Ident) -> TokenStream {
        let start = self.at;
        if let Some(inside) = self.braces() {
            self.at += 1;
            if inside.is_empty() {
                return Error::new(self.tokens[start].span(), format!("`{prop}` needs a value between the braces"))
                    .to_compile_error();
            }
            return inside;
        }
        self.eat("-");
        let starts_next_prop =
            matches!(self.tokens.get(self.at + 1), Some(TokenTree::Punct(next)) if next.as_char() == '=');
        match self.tokens.get(self.at).cloned() {
            Some(TokenTree::Literal(_)) => {}
            Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::None => {}
            Some(TokenTree::Ident(word)) if word == "true" || word == "false" => {}
            Some(bare @ (TokenTree::Ident(_) | TokenTree::Group(_))) if !starts_next_prop => {
                self.error(bare.span(), format!("a value needs braces: write `{prop}={{{bare}}}`"));
            }
            _ => {
                return Error::new(prop.span(), format!("`{prop}` needs a value: write `{prop}={{...}}`"))
                    .to_compile_error();
            }
        }
        self.at += 1;
        let tokens = &self.tokens[start..self.at];
        quote!(#(#tokens)*)
    }

    /// All that has been read since the token at `start`.
    fn extent_from(&self, start: usize) -> Extent {
        Extent { first: self.tokens[start].span(), last: self.tokens[self.at - 1].span() }
    }

    /// What is between the braces that come next.
    fn braces(&self) -> Option<TokenStream> {
        match self.tokens.get(self.at)? {
            TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => Some(group.stream()),
            _ => None,
        }
    }

    fn ident(&mut self) -> Option<Ident> {
        let Some(TokenTree::Ident(ident)) = self.tokens.get(self.at) else { return None };
        self.at += 1;
        Some(ident.clone())
    }

    fn ident_after(&mut self, punctuation: &str) -> Option<Ident> {
        let is_next = matches!(self.tokens.get(self.at + punctuation.len()), Some(TokenTree::Ident(_)));
        if is_next && self.eat(punctuation) { self.ident() } else { None }
    }

    fn is_at(&self, punctuation: &str) -> bool {
        let is = |(offset, expected)| self.tokens.get(self.at + offset).is_some_and(|token| is_mark(token, expected));
        punctuation.chars().enumerate().all(is)
    }

    fn eat(&mut self, punctuation: &str) -> bool {
        let is_next = self.is_at(punctuation);
        if is_next {
            self.at += punctuation.len();
        }
        is_next
    }

    fn error(&mut self, span: Span, message: impl Into<String>) {
        self.errors.push(Error::new(span, message.into()));
    }
}

/// An editor completes `rigid_body` for `rigid-body`.
fn is_same_name(a: &str, b: &str) -> bool {
    a.replace('-', "_") == b.replace('-', "_")
}

/// The name of a prop, in snake_case.
fn method(name: &str, span: Span) -> Ident {
    let mut snake = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && !snake.is_empty() && !snake.ends_with('_') {
            snake.push('_');
        }
        snake.extend(letter.to_lowercase());
    }
    rust_name(&snake, span)
}

/// It is raw if it is a keyword, such as `ref`.
fn rust_name(name: &str, span: Span) -> Ident {
    let name = name.replace("r#", "");
    match &*name {
        // These cannot be raw, and name nothing either way.
        "_" | "self" | "super" | "crate" => Ident::new(&format!("{name}_"), span),
        _ if syn::parse_str::<Ident>(&name).is_err() => Ident::new_raw(&name, span),
        _ => Ident::new(&name, span),
    }
}
