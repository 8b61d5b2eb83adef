//! Lets an `on..` prop take a closure without an argument, and any function prop a variable such as a `Callback`.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Expr, Stmt};

use crate::names::setter;

/// Whether a prop's snake_case name is that of a handler.
pub(crate) fn is_handler(prop: &Ident) -> bool {
    prop.to_string().starts_with("on_")
}

/// A component's setter for the [`short_form`]s. Only the component knows whether the prop is a `Callback`,
/// so it has this second setter, which for any other prop is the same as the first.
pub(crate) fn short_setter(prop: &Ident) -> Ident {
    format_ident!("__{}", setter(prop), span = prop.span())
}

/// The value, if it is of a form that the usual setter, with its direct `Fn` bound, may not take.
pub(crate) fn short_form(value: &TokenStream) -> Option<TokenStream> {
    match outcome(&syn::parse2(value.clone()).ok()?) {
        Expr::Closure(closure) if closure.inputs.is_empty() => Some(value.clone()),
        Expr::Path(_) | Expr::Field(_) | Expr::MethodCall(_) => Some(given(value)),
        Expr::Call(call) if is_word(&call.func, "Some") => Some(given(value)),
        _ => None,
    }
}

fn given(value: &TokenStream) -> TokenStream {
    quote_spanned!(value.span()=> {
        #[allow(unused_imports)]
        use ::oxel::__private::IntoGiven as _;
        ::oxel::__private::OptionalVariable(::oxel::__private::Variable(#value).into_given()).into_given()
    })
}

/// Whether a value may be a `Callback` that is passed on.
pub(crate) fn is_variable(value: &TokenStream) -> bool {
    match syn::parse2(value.clone()) {
        Ok(Expr::Path(path)) => {
            path.path.get_ident().is_some_and(|name| !name.to_string().starts_with(char::is_uppercase))
        }
        Ok(other) => matches!(other, Expr::Field(_)),
        Err(_) => false,
    }
}

/// Sets a component's prop to a variable, as a closure if the prop is a `Callback`.
pub(crate) fn pass_on(builder: &TokenStream, prop: &Ident, variable: &TokenStream) -> TokenStream {
    let (tag, own) = (Ident::new("tag", Span::mixed_site()), Ident::new("prop", Span::mixed_site()));
    let (hash, value) = (hash_of(prop), quote_spanned!(variable.span()=> #own.pass_on(#variable)));
    let setter = setter(prop);
    quote_spanned!(prop.span()=> (match #builder {
        #tag => {
            #[allow(unused_imports)]
            use ::oxel::__private::PassOn as _;
            let #own = ::oxel::__private::prop_of::<_, #hash>(&#tag);
            #tag.#setter(#value)
        }
    }))
}

/// Stands for a prop's name where only a number can.
pub(crate) fn hash_of(prop: &Ident) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(prop.unraw().to_string())
}

fn is_word(expression: &Expr, word: &str) -> bool {
    matches!(expression, Expr::Path(path) if path.path.is_ident(word))
}

/// The part of an expression that gives its value.
fn outcome(expression: &Expr) -> &Expr {
    match expression {
        Expr::Group(group) => outcome(&group.expr),
        Expr::Block(block) => match block.block.stmts.last() {
            Some(Stmt::Expr(last, None)) => outcome(last),
            _ => expression,
        },
        _ => expression,
    }
}
