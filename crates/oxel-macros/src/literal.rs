//! Prepares the literals in props. An array becomes a tuple, so that it may mix types as in `[x, 0]`.

use proc_macro2::{Literal, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Expr, ExprLit, ExprTuple, Lit, LitFloat, LitInt, ReturnType};

/// The longest tuple that `oxel` converts. A longer literal stays an array.
const LONGEST_TUPLE: usize = 12;

/// The value of a component's prop, with short array literals as tuples.
pub(crate) fn forgiving(value: TokenStream) -> TokenStream {
    edited(value, rewrite)
}

/// The value of a built-in tag's prop: [`forgiving`], and with a type for each number that is a whole value or a
/// whole member of a tuple.
///
/// The compiler looks at every undecided literal again after each expression, which takes quadratic
/// time in a large scene. Only built-in tags are known to convert numbers of these types.
pub(crate) fn forgiving_and_typed(value: TokenStream) -> TokenStream {
    edited(value, |expression| rewrite(expression) | type_numbers(expression, "u32"))
}

/// A value after an `edit` that says whether it changed anything. What does not parse is left alone.
fn edited(value: TokenStream, edit: fn(&mut Expr) -> bool) -> TokenStream {
    let may_be_literal = matches!(value.clone().into_iter().last(), Some(TokenTree::Literal(_) | TokenTree::Group(_)));
    if may_be_literal
        && let Ok(mut expression) = syn::parse2::<Expr>(value.clone())
        && edit(&mut expression)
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

/// Says whether it changed anything. `wide` is the type for a whole number just past `i32`.
fn type_numbers(expression: &mut Expr, wide: &str) -> bool {
    match expression {
        Expr::Tuple(tuple) => tuple.elems.iter_mut().fold(false, |any, member| type_numbers(member, wide) | any),
        Expr::Unary(negated) => type_numbers(&mut negated.expr, "i64"),
        Expr::Lit(ExprLit { lit: Lit::Int(number), .. }) if number.suffix().is_empty() => {
            let suffix = match number.base10_parse::<u32>() {
                Ok(small) if i32::try_from(small).is_ok() => "i32",
                Ok(_) => wide,
                Err(_) => "i64",
            };
            *number = LitInt::new(&format!("{}{suffix}", number.base10_digits()), span_for(&number.token()));
            true
        }
        Expr::Lit(ExprLit { lit: Lit::Float(number), .. }) if number.suffix().is_empty() => {
            *number = LitFloat::new(
                &format!(
                    "{}{}f64",
                    number.base10_digits(),
                    if number.base10_digits().ends_with('.') { "0" } else { "" }
                ),
                span_for(&number.token()),
            );
            true
        }
        _ => false,
    }
}

/// Clippy checks the digit groups at a literal's span, and misreads them once it has a suffix that the source lacks.
fn span_for(original: &Literal) -> Span {
    let is_plain = original.to_string().chars().all(|digit| digit.is_ascii_digit() || digit == '.');
    if is_plain { original.span() } else { Span::mixed_site().located_at(original.span()) }
}
