//! Lets an `on..` prop take a closure without an argument, or a variable such as a `Callback`.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, Stmt};

/// Whether a prop's snake_case name is that of a handler.
pub(crate) fn is_handler(prop: &Ident) -> bool {
    prop.to_string().starts_with("on_")
}

/// A component's setter for the [`short_form`]s. Only the component knows whether the prop is a `Callback`,
/// so it has this second setter, which for any other prop is the same as the first.
pub(crate) fn short_setter(prop: &Ident) -> Ident {
    format_ident!("{prop}_handler", span = prop.span())
}

/// The value, if it is of a form that the usual setter, with its direct `Fn` bound, may not take.
pub(crate) fn short_form(value: &TokenStream) -> Option<TokenStream> {
    match outcome(&syn::parse2(value.clone()).ok()?) {
        Expr::Closure(closure) if closure.inputs.is_empty() => Some(value.clone()),
        Expr::Path(_) | Expr::Field(_) => Some(quote_spanned!(value.span()=> {
            #[allow(unused_imports)]
            use ::oxel::__private::IntoGiven as _;
            ::oxel::__private::Variable(#value).into_given()
        })),
        _ => None,
    }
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
