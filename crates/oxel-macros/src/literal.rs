//! Lets an array literal mix types, as in `[x, 0]`, by making it a tuple.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Expr, ExprTuple, ReturnType};

/// The longest tuple that `oxel` converts. A longer literal stays an array.
const LONGEST_TUPLE: usize = 12;

/// The value of a prop, with short array literals as tuples. What does not parse is left alone.
pub(crate) fn forgiving(value: TokenStream) -> TokenStream {
    let last = value.clone().into_iter().last();
    let may_be_array = matches!(last, Some(TokenTree::Group(group)) if group.delimiter() != Delimiter::Parenthesis);
    if may_be_array
        && let Ok(mut expression) = syn::parse2::<Expr>(value.clone())
        && rewrite(&mut expression)
    {
        return expression.into_token_stream();
    }
    value
}

/// Says whether it changed anything.
fn rewrite(expression: &mut Expr) -> bool {
    match expression {
        Expr::Array(array) if array.elems.len() <= LONGEST_TUPLE => {
            let mut elems = std::mem::take(&mut array.elems);
            elems.iter_mut().for_each(|element| _ = rewrite(element));
            let paren_token = syn::token::Paren(array.bracket_token.span.join());
            *expression = Expr::Tuple(ExprTuple { attrs: Vec::new(), paren_token, elems });
            true
        }
        Expr::Closure(closure) if closure.inputs.is_empty() && matches!(closure.output, ReturnType::Default) => {
            rewrite(&mut closure.body)
        }
        // What a `macro_rules!` passes on as `$value:expr`.
        Expr::Group(group) => rewrite(&mut group.expr),
        _ => false,
    }
}
