//! Enums, and the named unions of strings that become enums.

use std::collections::BTreeSet;

use super::state::{Helper, Outcome, Translator, commented, problem};
use super::structs::text_alternatives;
use super::ty::{Text, Ty};
use super::value::{Literal, Value};
use crate::rust;
use crate::syntax::ast::{BinaryOperator, Comments, Enum, Expr, ExprKind, Name, Site, StmtKind, UnaryOperator};

pub(super) struct Variant {
    pub name: Name,
    pub rust: String,
    /// `None` if it cannot be worked out.
    pub value: Option<Literal>,
    comments: Comments,
}

impl Translator<'_> {
    /// None if it is no enum.
    pub fn variants(&self, symbol: Site) -> Vec<Variant> {
        match self.names.types.get(&symbol).map(|statement| &*statement.kind) {
            Some(StmtKind::Enum(declared)) => declared_variants(declared),
            Some(StmtKind::Alias(alias)) => text_alternatives(&alias.ty).and_then(text_variants).unwrap_or_default(),
            _ => Vec::new(),
        }
    }

    pub fn is_text_enum(&self, symbol: Site) -> bool {
        matches!(self.variants(symbol).first(), Some(Variant { value: Some(Literal::Text(_)), .. }))
    }

    pub fn variant(&mut self, symbol: Site, is_wanted: impl Fn(&Variant) -> bool) -> Option<Value> {
        let variant = self.variants(symbol).into_iter().find(is_wanted)?;
        Some(Value::constant(format!("{}::{}", self.type_name(symbol), variant.rust), Ty::Enum(symbol)))
    }

    /// The string or the number that a member stands for.
    pub fn enum_value(&mut self, value: &Value, symbol: Site) -> Value {
        if !self.is_text_enum(symbol) {
            return value.cast("i32", Ty::Number).wrap("f64::from", Ty::Number);
        }
        self.need(symbol, Helper::AsStr);
        value.method("as_str()", Ty::Text(Text::Static))
    }

    pub fn parse_enum(&mut self, value: Value, symbol: Site, site: Site) -> Outcome {
        if value.is_written_out()
            && let Some(variant) = self.variant(symbol, |variant| variant.value == value.literal)
        {
            return Ok(variant);
        }
        if value.is_written_out() {
            return self.mismatch(&value.ty, &Ty::Enum(symbol), site);
        }
        self.need(symbol, Helper::Parse);
        let given = if self.is_text_enum(symbol) { Ty::Text(Text::Borrowed) } else { Ty::Number };
        Ok(self.coerce(value, &given, site)?.wrap(&format!("{}::parse", self.type_name(symbol)), Ty::Enum(symbol)))
    }

    pub fn need(&mut self, owner: Site, helper: Helper) {
        self.output.helpers.extend(self.peeking.is_none().then_some((owner, helper)));
    }

    pub fn enum_item(&mut self, symbol: Site) -> Outcome<String> {
        let (name, variants, is_text) = (self.type_name(symbol), self.variants(symbol), self.is_text_enum(symbol));
        let (mut lines, mut printed, mut parsed) = (String::new(), String::new(), String::new());
        let (mut next, mut seen) = (0, BTreeSet::new());
        for Variant { rust, value, comments, name } in &variants {
            let value = value
                .clone()
                .map(Value::of)
                .filter(|value| (value.text().is_some() == is_text) && seen.insert(value.code.clone()));
            let Some(value) = value.filter(|value| is_text || value.whole().is_some()) else {
                let remedy = "give each member a string of its own, or each a whole number of its own";
                return problem(symbol, format!("the value of `{name}` is not ported; {remedy}"));
            };
            let discriminant =
                value.whole().filter(|&whole| whole != std::mem::replace(&mut next, whole.saturating_add(1)));
            lines += &commented(
                comments,
                &format!("{rust}{},", discriminant.map(|it| format!(" = {it}")).unwrap_or_default()),
                true,
            );
            printed += &format!("Self::{rust} => {},\n", value.code);
            parsed += &format!("{} => Self::{rust},\n", value.code);
        }
        let mut methods = Vec::new();
        if self.output.helpers.contains(&(symbol, Helper::AsStr)) {
            methods.push(format!("pub fn as_str(self) -> &'static str {{\nmatch self {{\n{printed}}}\n}}"));
        }
        if self.output.helpers.contains(&(symbol, Helper::Parse)) {
            let (given, other) = (
                if is_text { "&str" } else { "f64" },
                format!("_ => panic!(\"{{value:?}} is no {}\"),", rust::bare(&name)),
            );
            methods.push(format!("pub fn parse(value: {given}) -> Self {{\nmatch value {{\n{parsed}{other}\n}}\n}}"));
        }
        let methods = if methods.is_empty() {
            String::new()
        } else {
            format!("\n\nimpl {name} {{\n{}\n}}", methods.join("\n\n"))
        };
        Ok(format!("#[derive(Clone, Copy, Debug, PartialEq, Eq)]\npub enum {name} {{\n{lines}}}{methods}"))
    }
}

/// Strings that make no good names, such as `'#' | '.'`, stay strings.
fn text_variants(texts: Vec<Name>) -> Option<Vec<Variant>> {
    let is_word = |text: &Name| {
        text.starts_with(char::is_alphabetic) && text.chars().all(|it| it.is_alphanumeric() || "-_ ".contains(it))
    };
    let names: BTreeSet<String> = texts.iter().filter(|text| is_word(text)).map(|text| rust::camel(text)).collect();
    let variant = |text: Name| Variant {
        rust: rust::camel(&text),
        value: Some(Literal::Text(text.clone())),
        name: text,
        comments: Comments::default(),
    };
    (names.len() == texts.len() && texts.len() > 1).then(|| texts.into_iter().map(variant).collect())
}

fn declared_variants(declared: &Enum) -> Vec<Variant> {
    let mut variants: Vec<Variant> = Vec::new();
    for (name, written, comments) in &declared.members {
        let value = match (written, variants.last().map(|last| &last.value)) {
            (Some(written), _) => {
                written.as_text().cloned().map(Literal::Text).or(number(written).map(Literal::Number))
            }
            (None, Some(Some(Literal::Number(last)))) => Some(Literal::Number(last + 1.0)),
            (None, last) => last.is_none().then_some(Literal::Number(0.0)),
        };
        let rust = rust::unique(&rust::camel(name), |name| variants.iter().any(|other| other.rust == name));
        variants.push(Variant { name: name.clone(), rust, value, comments: comments.clone() });
    }
    variants
}

fn number(written: &Expr) -> Option<f64> {
    match &*written.kind {
        ExprKind::Number(number) => Some(*number),
        ExprKind::Unary(UnaryOperator::UnaryNegation, inner) => Some(-number(inner)?),
        ExprKind::Binary(BinaryOperator::ShiftLeft, a, b) => Some(number(a)? * number(b)?.exp2()),
        _ => None,
    }
}
