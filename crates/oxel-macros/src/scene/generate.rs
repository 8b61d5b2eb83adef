//! Writes the Rust for parsed markup.
//!
//! Siblings become a flat run of statements, so neither types nor nesting grow with their number.

use oxel_markup::{Child, NameKind, Tag, holds_words, is_mark};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::editor::component_path;
use crate::handler::{is_handler, is_variable, pass_on, short_form, short_setter};
use crate::literal::{forgiving, forgiving_and_typed};
use crate::names::setter;

pub(super) fn element(children: &[Child]) -> TokenStream {
    siblings(children, "element")
}

/// `convert` names the function that makes an element of each expression.
fn siblings(children: &[Child], convert: &str) -> TokenStream {
    let child = |one| child(one, convert);
    match children {
        [] => quote!(::oxel::Element::default()),
        [only] => child(only),
        _ => {
            let list = Ident::new("siblings", Span::mixed_site());
            let children = children.iter().map(child);
            quote!({
                let mut #list = ::oxel::Element::default();
                #(::oxel::__private::append(&mut #list, #children);)*
                #list
            })
        }
    }
}

fn child(child: &Child, convert: &str) -> TokenStream {
    match child {
        Child::Tag(inner) => tag(inner),
        Child::Expression(expression, span) => {
            let (expression, convert) = (one_expression(expression.clone()), Ident::new(convert, *span));
            quote_spanned!(*span=> ::oxel::__private::#convert(#expression))
        }
    }
}

fn tag(tag: &Tag) -> TokenStream {
    let span = tag.name.span;
    let mut builder = match &tag.name.kind {
        NameKind::Fragment if is_fragment(tag) => TokenStream::new(),
        // A lone `<` is where an editor offers the tags.
        NameKind::Fragment => quote_spanned!(span=> ::oxel::tags::group()),
        NameKind::BuiltIn(function) => quote_spanned!(span=> ::oxel::tags::#function()),
        NameKind::Component(path) => {
            let path = component_path(path);
            quote_spanned!(span=> ::oxel::__private::component(#path))
        }
        NameKind::Member(path, method) => quote_spanned!(span=> #path.#method()),
    };
    let (is_component, mut unused) = (matches!(tag.name.kind, NameKind::Component(_)), TokenStream::new());
    for prop in &tag.props {
        let value = one_expression(prop.value.clone());
        match &prop.method {
            Some(method) if is_component && !is_handler(method) && is_variable(&value) => {
                builder = pass_on(&builder, method, &value);
            }
            Some(method) => builder.extend(setter_call(&tag.name.kind, method, value)),
            None => unused.extend(quote!(let _ = #value;)),
        }
    }
    let element = if is_fragment(tag) { element(&tag.children) } else { built(tag, builder) };
    if unused.is_empty() { element } else { quote!({ #unused #element }) }
}

fn is_fragment(tag: &Tag) -> bool {
    matches!(tag.name.kind, NameKind::Fragment) && tag.closing.is_some()
}

fn setter_call(tag: &NameKind, method: &Ident, value: TokenStream) -> TokenStream {
    let span = method.span();
    let is_none = value.to_string() == "None" && method != "ref" && !matches!(tag, NameKind::Member(..));
    let value = if is_none { quote_spanned!(value.span()=> ::oxel::__private::Nothing) } else { value };
    let (method, value) = match (tag, is_handler(method).then(|| short_form(&value)).flatten()) {
        (NameKind::BuiltIn(_), Some(short)) => {
            (setter(method), quote_spanned!(span=> ::oxel::__private::handler(#short)))
        }
        (NameKind::BuiltIn(_), None) => (setter(method), forgiving_and_typed(value)),
        (_, Some(short)) => (short_setter(method), forgiving(short)),
        (_, None) => (setter(method), forgiving(value)),
    };
    quote_spanned!(span=> .#method(#value))
}

/// The element of a tag, given its builder with all props set.
fn built(tag: &Tag, mut builder: TokenStream) -> TokenStream {
    let span = tag.name.span;
    match &tag.children[..] {
        [] => {}
        [Child::Expression(function, _)] if takes_arguments(function) => {
            let has_two =
                syn::parse2::<syn::ExprClosure>(last_expression(function)).is_ok_and(|it| it.inputs.len() == 2);
            let function = one_expression(function.clone());
            let setter = Ident::new(if has_two { "children_with_two" } else { "children" }, span);
            builder.extend(quote_spanned!(span=> .#setter(#function)))
        }
        children if holds_words(&tag.name.text) => {
            let children = siblings(children, "text_child");
            builder.extend(quote_spanned!(span=> .words(#children)));
        }
        children => {
            let children = element(children);
            builder.extend(quote_spanned!(span=> .children(#children)));
        }
    }
    builder.extend(quote_spanned!(span=> .into_element()));
    builder
}

/// Braces in markup may hold statements, as those of a block do.
fn one_expression(mut tokens: TokenStream) -> TokenStream {
    let list: Vec<TokenTree> = tokens.clone().into_iter().collect();
    // With a name after it, `player.` still parses, and its one error lies on the dot.
    if let [.., before, dot] = &list[..]
        && is_mark(dot, '.')
        && !is_mark(before, '.')
    {
        tokens.extend(quote_spanned!(dot.span()=> __unfinished));
    }
    if list.iter().any(|token| is_mark(token, ';')) { quote!({ #tokens }) } else { tokens }
}

/// What follows the statements that braces may start with, such as the clones for a closure.
fn last_expression(tokens: &TokenStream) -> TokenStream {
    let list: Vec<TokenTree> = tokens.clone().into_iter().collect();
    list.rsplit(|token| is_mark(token, ';')).next().into_iter().flatten().cloned().collect()
}

/// Whether an expression is a closure with parameters: a function for the tag to call, not a child.
fn takes_arguments(expression: &TokenStream) -> bool {
    let mut tokens = last_expression(expression)
        .into_iter()
        .skip_while(|token| matches!(token, TokenTree::Ident(word) if word == "move"));
    let mut is_bar = || tokens.next().is_some_and(|token| is_mark(&token, '|'));
    is_bar() && !is_bar()
}
