//! A value that can be read without compiling it.

use serde::{Deserialize, Serialize};
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Ident, Lit, Token, bracketed, parenthesized, token};

/// An expression of Rust that is made of literals alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Literal {
    /// `None`.
    None,
    /// `true`.
    Bool(bool),
    /// `-8`.
    Int(i64),
    /// `0.5`. It is finite.
    Float(f64),
    /// `"words"`.
    Text(String),
    /// `[1, 2]` or `(1, 2)`.
    List(Vec<Self>),
    /// `1..2` or `1..=2`.
    Range(Box<[Self; 2]>),
    /// `shapes::circle(5)`. The name of a method starts with a dot, and what it is called on is its first argument.
    Call(String, Vec<Self>),
}

impl Literal {
    /// `None` if the text is anything else.
    pub fn read(text: &str) -> Option<Self> {
        syn::parse_str(text).ok()
    }

    /// Its value, if it is a number.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Int(number) => Some(number as f64),
            Self::Float(number) => Some(number),
            _ => None,
        }
    }
}

impl Parse for Literal {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let mut first = single(input)?;
        if input.parse::<Option<Token![..=]>>()?.is_some() || input.parse::<Option<Token![..]>>()?.is_some() {
            return Ok(Self::Range(Box::new([first, single(input)?])));
        }
        while input.parse::<Option<Token![.]>>()?.is_some() {
            let name = format!(".{}", input.parse::<Ident>()?);
            first = call(input, &name, [vec![first], in_parentheses(input)?].concat())?;
        }
        Ok(first)
    }
}

fn single(input: ParseStream<'_>) -> syn::Result<Literal> {
    if input.peek(token::Bracket) {
        let inside;
        bracketed!(inside in input);
        return list(&inside).map(Literal::List);
    }
    if input.peek(token::Paren) {
        let members = in_parentheses(input)?;
        return if members.len() > 1 { Ok(Literal::List(members)) } else { Err(input.error("expected a tuple")) };
    }
    if input.peek(Ident) {
        let path = Punctuated::<Ident, Token![::]>::parse_separated_nonempty(input)?;
        let name = Vec::from_iter(path.iter().map(ToString::to_string)).join("::");
        return if name == "None" { Ok(Literal::None) } else { call(input, &name, in_parentheses(input)?) };
    }
    let finite = |number: f64| number.is_finite().then_some(Literal::Float(number));
    let literal = match input.parse()? {
        Lit::Bool(flag) => Some(Literal::Bool(flag.value)),
        Lit::Int(number) => Some(Literal::Int(number.base10_parse()?)),
        Lit::Float(number) => finite(number.base10_parse()?),
        Lit::Str(text) => Some(Literal::Text(text.value())),
        _ => None,
    };
    literal.ok_or_else(|| input.error("expected a flag, a number or a string"))
}

/// Any other function may have effects, or give a signal, and so only a build can take its call away.
fn call(input: ParseStream<'_>, name: &str, arguments: Vec<Literal>) -> syn::Result<Literal> {
    let name = name.trim_start_matches("oxel::");
    let is_plain =
        ["vec2", "region", "bounds", "Color::hex", ".centered"].contains(&name) || name.starts_with("shapes::");
    is_plain.then(|| Literal::Call(name.to_owned(), arguments)).ok_or_else(|| input.error("expected a plain function"))
}

fn in_parentheses(input: ParseStream<'_>) -> syn::Result<Vec<Literal>> {
    let inside;
    parenthesized!(inside in input);
    list(&inside)
}

fn list(input: ParseStream<'_>) -> syn::Result<Vec<Literal>> {
    Ok(Punctuated::<Literal, Token![,]>::parse_terminated(input)?.into_iter().collect())
}

#[cfg(test)]
mod tests {
    use super::Literal::{self, *};

    #[test]
    fn each_form_is_read() {
        let circle = Call("shapes::circle".to_owned(), vec![Float(0.5)]);
        for (text, expected) in [
            ("[-1_000, 0x10,]", List(vec![Int(-1000), Int(16)])),
            ("(true, None)", List(vec![Bool(true), None])),
            (r##"r#"a "♥""#"##, Text("a \"♥\"".to_owned())),
            ("-0.5..=2", Range(Box::new([Float(-0.5), Int(2)]))),
            ("shapes::circle(5e-1).centered()", Call(".centered".to_owned(), vec![circle])),
        ] {
            assert_eq!(Literal::read(text), Some(expected));
        }
    }

    #[test]
    fn what_needs_a_compiler_is_not() {
        let calls = ["format!(\"a\")", "label()", "Random::value()", "vec2(1, 2).normalize()"];
        let others = ["", "SPEED", "[1, x]", "1 + 2", "[0; 2]", "|| 1", "1e999", "Key::A", "[1] 2", "(1)"];
        for text in calls.into_iter().chain(others) {
            assert_eq!(Literal::read(text), Option::None, "{text}");
        }
    }
}
