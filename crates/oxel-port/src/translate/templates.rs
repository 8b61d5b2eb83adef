//! Filling in a template of the table.

use super::state::{Outcome, Translator, problem};
use super::ty::Ty;
use super::value::{Precedence, Value};
use crate::rust::is_identifier;
use crate::syntax::ast::{Name, Site};

/// What a template's placeholders stand for. The receiver's name is empty.
#[derive(Default)]
pub(super) struct Filling {
    pub values: Vec<(Name, Value)>,
    pub types: Vec<(Name, Ty)>,
}

impl Filling {
    fn value(&self, name: &str) -> Option<&Value> {
        self.values.iter().find(|(own, _)| &**own == name).map(|(_, value)| value)
    }
}

/// What stands before the first placeholder, its name, and what follows.
fn first_placeholder(template: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = template.split_once('$')?;
    let (name, after) = rest.split_at(rest.find(|letter: char| !letter.is_alphanumeric()).unwrap_or(rest.len()));
    Some((before, name, after))
}

fn placeholders(template: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(first_placeholder(template), |(.., after)| first_placeholder(after)).map(|(_, name, _)| name)
}

/// A function in a field needs parentheses to be called.
pub(super) fn callee(function: &Value) -> String {
    let is_field = !is_identifier(&function.code) && function.code.contains('.') && !function.code.ends_with(')');
    if is_field { format!("({})", function.code) } else { function.receiver() }
}

impl Translator<'_> {
    pub fn render(&mut self, template: &str, filling: &mut Filling, ty: Ty, site: Site) -> Outcome {
        let template = choose(template, filling, site)?;
        if let Some(("", name, "")) = first_placeholder(&template)
            && let Some(only) = filling.value(name)
        {
            let ty = if matches!((&only.ty, &ty), (Ty::Text(_), Ty::Text(_))) { only.ty.clone() } else { ty };
            return Ok(Value { origin: None, ..only.clone().typed(ty) });
        }
        let (mut code, mut rest) = (String::new(), &*template);
        while let Some((before, name, after)) = first_placeholder(rest) {
            code += before;
            let is_alone =
                (code.is_empty() || code.ends_with(['(', '[']) || code.ends_with(", ") || code.ends_with(": "))
                    && (after.is_empty() || after.starts_with([',', ')', ']']));
            code += &match (filling.value(name), filling.types.iter().find(|(own, _)| &**own == name)) {
                (Some(value), _) if after.starts_with('(') => callee(value),
                (Some(value), _) if after.starts_with('.') => match value.code.strip_prefix('&') {
                    Some(text) => text.to_owned(),
                    None => value.receiver(),
                },
                (Some(value), _) if is_alone => value.owned(),
                (Some(value), _) => value.operand(Precedence::Unary),
                (None, Some((_, ty))) => self.rust_type(ty),
                (None, None) => self.rust_type(&ty),
            };
            rest = after;
        }
        let mut depth = 0;
        let is_loose = template.chars().any(|letter| {
            depth += i32::from("([<".contains(letter)) - i32::from(")]>".contains(letter));
            letter == ' ' && depth == 0
        });
        let precedence = match () {
            () if is_loose => Precedence::Lowest,
            () if template.starts_with(['!', '-']) => Precedence::Unary,
            () => Precedence::Atom,
        };
        Ok(Value::new(code + rest, ty).at(precedence))
    }
}

/// The template with each `[? .. ?]` decided.
fn choose(template: &str, filling: &mut Filling, site: Site) -> Outcome<String> {
    let Some((before, rest)) = template.split_once("[? ") else { return Ok(template.to_owned()) };
    let (part, after) = rest.split_once(" ?]").unwrap_or((rest, ""));
    let (given, fallback) = part.split_once(" ?? ").unwrap_or((part, ""));
    let is_given = placeholders(given).all(|name| filling.value(name).is_some());
    for (name, value) in filling
        .values
        .iter_mut()
        .filter(|(name, value)| value.ty.is_optional() && placeholders(given).any(|it| it == &**name))
    {
        *value = match value.ty.required() {
            Ty::Bool => value.consume("unwrap_or(false)", Ty::Bool),
            ty if given == format!("${name}") && !ty.name().starts_with("Any") => {
                value.consume(&format!("unwrap_or({fallback})"), ty.clone())
            }
            _ => return problem(site, format!("`{name}` may be missing here; give it a default with `??`")),
        };
    }
    Ok(format!("{before}{}{}", if is_given { given } else { fallback }, choose(after, filling, site)?))
}
