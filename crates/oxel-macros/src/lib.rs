//! The `scene!` and `#[component]` macros, and the derive that declares the props of a built-in tag.
//!
//! This crate is internal to Oxel and changes without notice: use `oxel`.
//!
//! It knows no tag and no prop. A tag becomes a call to the function of that name in `oxel::tags`
//! and a prop a method call, with the user's spans, so the compiler checks and completes them.

mod bundle;
mod component;
mod handler;
mod literal;
mod names;
mod pairs;
mod props;
mod scene;

use proc_macro::TokenStream;

/// Turns markup into an `Element`. See `oxel::scene`.
#[proc_macro]
pub fn scene(input: TokenStream) -> TokenStream {
    scene::expand(pairs::with_mixed_pairs(input.into())).into()
}

/// Makes a function usable as a tag. See `oxel::component`.
#[proc_macro_attribute]
pub fn component(arguments: TokenStream, function: TokenStream) -> TokenStream {
    component::expand(arguments.into(), pairs::with_mixed_pairs(function.into())).into()
}

/// Lists a map, a world or an atlas and every file that it needs, with their bytes. See `oxel::tiled_map`.
#[proc_macro]
pub fn bundle(path: TokenStream) -> TokenStream {
    bundle::expand(path.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Declares the props of a built-in tag on the fields of its state. It works only inside `oxel`, whose
/// `markup/props.rs` lists the attributes.
#[proc_macro_derive(Props, attributes(props, prop, event))]
pub fn derive_props(state: TokenStream) -> TokenStream {
    props::expand(state.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}
