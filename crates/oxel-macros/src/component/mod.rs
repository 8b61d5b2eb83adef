//! `#[component]`: turns a function's parameters into a builder with one method for each.
//!
//! The function keeps its name and takes the finished builder. So it stays a value that can be
//! passed around, and a type of the same name can stand beside it.

mod generate;
mod props;

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Error, ItemFn, ReturnType};

pub(crate) fn expand(arguments: TokenStream, input: TokenStream) -> TokenStream {
    match try_expand(arguments, input.clone()) {
        Ok(output) => output,
        Err(error) => {
            // The function is kept, so that an editor still works inside it.
            let error = error.to_compile_error();
            let function = syn::parse2::<ItemFn>(input.clone()).map_or(input, |mut function| {
                props::strip_attributes(&mut function.sig);
                quote!(#function)
            });
            quote!(#error #[allow(non_snake_case)] #function)
        }
    }
}

fn try_expand(arguments: TokenStream, input: TokenStream) -> syn::Result<TokenStream> {
    if !arguments.is_empty() {
        return Err(Error::new_spanned(arguments, "`#[component]` takes no arguments"));
    }
    let function: ItemFn = syn::parse2(input)?;
    let signature = &function.sig;
    if signature.ident.to_string().starts_with(char::is_lowercase) {
        return Err(Error::new_spanned(
            &signature.ident,
            "a component's name starts with a capital; lowercase tags are built in",
        ));
    }
    if let Some(lifetime) = signature.generics.lifetimes().next() {
        return Err(Error::new_spanned(
            lifetime,
            "a component runs after its markup is written, so it cannot borrow; take an owned value",
        ));
    }
    if signature.asyncness.is_some() || matches!(signature.output, ReturnType::Default) {
        return Err(Error::new_spanned(&signature.ident, "a component is a plain function that returns `Element`"));
    }
    let props = signature
        .inputs
        .iter()
        .map(|input| props::Prop::parse(input, &signature.generics))
        .collect::<syn::Result<Vec<_>>>()?;
    Ok(generate::component(&function, &props))
}
