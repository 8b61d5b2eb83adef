//! What only rust-analyzer needs.
//!
//! To complete, it expands the markup twice: as it is, and with a marker at the caret. It then looks up what stands
//! before the marker at the same offset of the first expansion, so the two must agree up to there.

use oxel_markup::{Child, Name, NameKind};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

const CARET: &str = "raCompletionMarker";

/// Without parentheses after it, a completed function would get them.
pub(super) fn component_path(path: &TokenStream) -> TokenStream {
    if path.to_string().contains(CARET) { quote!(#path()) } else { path.clone() }
}

/// Gives a meaning to the words that the code of a scene lacks: those after a hyphen, and those of closing tags. The
/// compiler skips it, as it would report a wrong name twice.
pub(super) fn mentions(children: &[Child]) -> TokenStream {
    let mut paths = Vec::new();
    collect(children, &mut paths);
    if paths.is_empty() {
        return TokenStream::new();
    }
    quote!(#[allow(unexpected_cfgs)] { #[cfg(rust_analyzer)] { #(_ = #paths;)* } })
}

fn collect(children: &[Child], paths: &mut Vec<TokenStream>) {
    for child in children {
        let Child::Tag(tag) = child else { continue };
        paths.extend(second_word(&tag.name));
        collect(&tag.children, paths);
        if let Some((name, _)) = &tag.closing {
            paths.extend(first_word(name).into_iter().chain(second_word(name)));
        }
    }
}

fn first_word(name: &Name) -> Option<TokenStream> {
    match &name.kind {
        NameKind::BuiltIn(function) => Some(quote!(::oxel::tags::#function())),
        NameKind::Component(path) | NameKind::Member(path, _) => Some(path.clone()),
        NameKind::Fragment => None,
    }
}

fn second_word(name: &Name) -> Option<TokenStream> {
    let (first, second) = name.text.split_once('-')?;
    let first: Ident = syn::parse_str(first).ok()?;
    let mut second: Ident = syn::parse_str(if second.is_empty() { "__unfinished" } else { second }).ok()?;
    second.set_span(name.end);
    Some(quote!(::oxel::__private::tag_words::#first::#second()))
}
