//! The `scene!` and `#[component]` macros.
//!
//! This crate is internal to Oxel and changes without notice: use `oxel`.
//!
//! It knows no tag and no prop. A tag becomes a call to the function of that name in `oxel::tags`
//! and a prop a method call, with the user's spans, so the compiler checks and completes them.

mod component;
mod handler;
mod literal;
mod scene;

use proc_macro::TokenStream;

/// Turns markup into an `Element`. See `oxel::scene`.
#[proc_macro]
pub fn scene(input: TokenStream) -> TokenStream {
    scene::expand(input.into()).into()
}

/// Makes a function usable as a tag. See `oxel::component`.
#[proc_macro_attribute]
pub fn component(arguments: TokenStream, function: TokenStream) -> TokenStream {
    component::expand(arguments.into(), function.into()).into()
}
