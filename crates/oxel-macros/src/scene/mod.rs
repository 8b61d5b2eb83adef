//! `scene!`: parse past every mistake, then emit the errors and the code together, so that an
//! editor still sees each expression of half-typed markup.

mod generate;
#[cfg(test)]
mod tests;

use proc_macro2::TokenStream;
use quote::quote;

pub(crate) fn expand(input: TokenStream) -> TokenStream {
    let (children, errors) = oxel_markup::parse(input);
    let errors = errors.iter().map(syn::Error::to_compile_error);
    let element = generate::element(&children);
    quote!({ #(#errors)* #element })
}
