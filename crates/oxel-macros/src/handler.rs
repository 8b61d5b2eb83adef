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
        Expr::Path(_) | Expr::Field(_) | Expr::MethodCall(_) => Some(given(value, "Variable")),
        Expr::Call(call) if is_word(&call.func, "Some") => Some(given(value, "Variable")),
        _ => None,
    }
}

/// The value of a component's other props: a variable may be a `Callback`, which its setter takes as a closure.
pub(crate) fn passed_on(value: TokenStream) -> TokenStream {
    let is_variable = match syn::parse2(value.clone()) {
        Ok(Expr::Path(path)) => {
            path.path.get_ident().is_some_and(|name| !name.to_string().starts_with(char::is_uppercase))
        }
        Ok(other) => matches!(other, Expr::Field(_)),
        Err(_) => false,
    };
    if is_variable { given(&value, "PlainVariable") } else { value }
}

fn given(value: &TokenStream, wrapper: &str) -> TokenStream {
    let wrapper = Ident::new(wrapper, value.span());
    quote_spanned!(value.span()=> {
        #[allow(unused_imports)]
        use ::oxel::__private::IntoGiven as _;
        ::oxel::__private::#wrapper(#value).into_given()
    })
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
