//! Prepares the literals in props. An array becomes a tuple, so that it may mix types as in `[x, 0]`.

use proc_macro2::{Delimiter, Group, Literal, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Expr, ExprTuple, Lit, ReturnType};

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

/// Gives a type to each number that is a whole value, or a whole member of a tuple.
///
/// The compiler looks at every undecided literal again after each expression, which takes quadratic
/// time in a large scene. This is for built-in tags alone, which convert numbers of these types.
pub(crate) fn with_typed_numbers(value: TokenStream) -> TokenStream {
    let mut tokens: Vec<TokenTree> = value.into_iter().collect();
    let is_mark = |token: &TokenTree, mark| matches!(token, TokenTree::Punct(found) if found.as_char() == mark);
    for member in tokens.split_mut(|token| is_mark(token, ',')) {
        let sign = usize::from(member.first().is_some_and(|first| is_mark(first, '-')));
        match &mut member[sign..] {
            [TokenTree::Literal(literal)] => *literal = typed(literal).unwrap_or(literal.clone()),
            [TokenTree::Group(group)] if sign == 0 && group.delimiter() == Delimiter::Parenthesis => {
                let span = group.span();
                *group = Group::new(Delimiter::Parenthesis, with_typed_numbers(group.stream()));
                group.set_span(span);
            }
            _ => {}
        }
    }
    tokens.into_iter().collect()
}

fn typed(literal: &Literal) -> Option<Literal> {
    let mut typed = match Lit::new(literal.clone()) {
        Lit::Int(number) if number.suffix().is_empty() => {
            let fitting = number.base10_parse().map(Literal::i32_suffixed);
            fitting
                .or_else(|_| number.base10_parse().map(Literal::u32_suffixed))
                .or_else(|_| number.base10_parse().map(Literal::i64_suffixed))
                .ok()?
        }
        Lit::Float(number) if number.suffix().is_empty() => {
            Literal::f64_suffixed(number.base10_parse().ok().filter(|value: &f64| value.is_finite())?)
        }
        _ => return None,
    };
    typed.set_span(literal.span());
    Some(typed)
}
