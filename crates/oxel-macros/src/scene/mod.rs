//! `scene!`: parse past every mistake, then emit the errors and the code together, so that an
//! editor still sees each expression of half-typed markup.

mod editor;
mod generate;
#[cfg(test)]
mod tests;

use proc_macro2::TokenStream;
use quote::quote;

pub(crate) fn expand(input: TokenStream) -> TokenStream {
    let (children, errors) = oxel_markup::parse(input);
    let (mentions, element) = (editor::mentions(&children), generate::element(&children));
    if errors.is_empty() {
        return quote!({ #mentions #element });
    }
    // They come last, as their lengths vary with what has been typed.
    let errors = errors.iter().map(syn::Error::to_compile_error);
    quote!({ #mentions let _element = #element; #(#errors)* _element })
}
