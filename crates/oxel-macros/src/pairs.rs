//! Lets a method take `[0, JUMP]` for a vector, which Rust refuses where `JUMP` is a float.

use oxel_markup::is_mark;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote_spanned;

/// In each pair that is a method's argument, gives a lone whole number the type of the other member.
///
/// Code that compiled before means the same, as the two had one type already.
pub(crate) fn with_mixed_pairs(tokens: TokenStream) -> TokenStream {
    let mut tokens: Vec<TokenTree> = tokens.into_iter().collect();
    for at in 0..tokens.len() {
        let TokenTree::Group(group) = &tokens[at] else { continue };
        let is_method_call = group.delimiter() == Delimiter::Parenthesis
            && matches!(&tokens[..at], [.., before, dot, TokenTree::Ident(_)] if is_mark(dot, '.') && !is_mark(before, '.'));
        let inside = with_mixed_pairs(group.stream());
        tokens[at] = refilled(group, if is_method_call { mend_arguments(inside) } else { inside });
    }
    tokens.into_iter().collect()
}

fn mend_arguments(arguments: TokenStream) -> TokenStream {
    let mut tokens: Vec<TokenTree> = arguments.into_iter().collect();
    // Among a closure's parameters, brackets are a pattern.
    let end = tokens.iter().position(|token| is_mark(token, '|')).unwrap_or(tokens.len());
    for argument in tokens[..end].split_mut(|token| is_mark(token, ',')) {
        if let [TokenTree::Group(pair)] = &*argument
            && pair.delimiter() == Delimiter::Bracket
            && let Some(mended) = mend_pair(pair.stream())
        {
            argument[0] = refilled(pair, mended);
        }
    }
    tokens.into_iter().collect()
}

fn mend_pair(members: TokenStream) -> Option<TokenStream> {
    let tokens: Vec<TokenTree> = members.into_iter().collect();
    let [x, y] = tokens.split(|token| is_mark(token, ',')).collect::<Vec<_>>()[..] else { return None };
    let span = tokens.first()?.span();
    match (is_whole_number(x), is_whole_number(y)) {
        (true, false) if !y.is_empty() => {
            Some(quote_spanned!(span=> ::oxel::Number::from_f64(f64::from(#(#x)*)), #(#y)*))
        }
        (false, true) => Some(quote_spanned!(span=> #(#x)*, ::oxel::Number::from_f64(f64::from(#(#y)*)))),
        _ => None,
    }
}

fn is_whole_number(member: &[TokenTree]) -> bool {
    let digits = member.split_first().filter(|(sign, _)| is_mark(sign, '-')).map_or(member, |(_, rest)| rest);
    matches!(digits, [TokenTree::Literal(number)] if number.to_string().parse::<i32>().is_ok())
}

fn refilled(group: &Group, inside: TokenStream) -> TokenTree {
    let mut refilled = Group::new(group.delimiter(), inside);
    refilled.set_span(group.span());
    refilled.into()
}
