//! Values as text, printed as JavaScript prints them.

use super::state::{Outcome, Translator, problem};
use super::ty::{STRING, Text, Ty};
use super::value::{Literal, Value};
use crate::output::words::{blanked, is_balanced};
use crate::rust;
use crate::syntax::ast::{Expr, ExprKind, Site};

/// Whether it has `to_text`.
pub(super) fn is_printable(ty: &Ty) -> bool {
    match ty {
        Ty::Optional(inner) => is_printable(inner),
        _ => {
            matches!(ty, Ty::Number | Ty::Bool | Ty::Text(Text::Owned))
                || ty.is("Vector2")
                || ty.inside("Array").is_some_and(|item| is_printable(&item))
        }
    }
}

impl Translator<'_> {
    /// As `String(value)`.
    pub fn stringified(&mut self, value: Value, site: Site) -> Outcome {
        match &value.ty {
            Ty::Text(_) | Ty::Unknown => Ok(value),
            ty if ty.is("Unhandled") || ty.is("Shown") => Ok(value.typed(STRING)),
            Ty::Null => Ok(Value::of(Literal::Text("null".into()))),
            Ty::Enum(symbol) => {
                let plain = self.enum_value(&value, *symbol);
                self.stringified(plain, site)
            }
            Ty::Optional(_) if value.certain.is_some() && *value.ty.required() != Ty::Number => {
                self.stringified(super::coerce::present(value), site)
            }
            ty if is_printable(ty) => Ok(value.method("to_text()", STRING)),
            Ty::Optional(_) => {
                let texts = self.map_optional(value, |this, inner| {
                    this.stringified(inner, site).and_then(|it| this.coerce(it, &STRING, site))
                })?;
                Ok(texts.method("to_text()", STRING))
            }
            Ty::Class(_) if self.has_member(&value.ty, "toString") => {
                let object = self.stand_in(value, site);
                self.expression(&object.member("toString").call([]), &Ty::Unknown)
            }
            ty if ty.is("Array") || matches!(ty, Ty::Tuple(_)) => {
                self.joined(value, &Value::of(Literal::Text(",".into())), site)
            }
            ty if ty.is("SharedVector") => self.stringified(value.method("get()", Ty::api("Vector2")), site),
            ty => problem(site, format!("{} has no text; print its parts, or use `{{:?}}`", self.describe(ty))),
        }
    }

    /// As `array.join(separator)`.
    pub fn joined(&mut self, array: Value, separator: &Value, site: Site) -> Outcome {
        let mut array = self.items(array, site)?;
        let item = array.ty.argument(0);
        if !is_printable(&item) || item.is_optional() {
            let name = self.fresh("item");
            let text =
                |this: &mut Self, item| this.stringified(item, site).and_then(|text| this.coerce(text, &STRING, site));
            let text = match Value::new(&name, item.clone()) {
                value if item.is_optional() => self.map_optional(value, text)?.method("unwrap_or_default()", STRING),
                value => text(self, value)?,
            };
            array = array.method(&format!("map(|{name}| {})", text.owned()), Ty::Unknown);
        }
        Ok(array.method(&format!("join({})", separator.code), STRING))
    }

    pub fn concatenation(&mut self, parts: &[Expr]) -> Outcome {
        let parts: Vec<Expr> = parts
            .iter()
            .flat_map(
                |part| if let ExprKind::Template(inner) = &*part.kind { inner.clone() } else { vec![part.clone()] },
            )
            .collect();
        let parts = parts.iter().filter(|part| part.as_text().is_none_or(|text| !text.is_empty()));
        let values = parts
            .map(|part| Ok((self.expression(part, &Ty::api("Printed"))?, part.site)))
            .collect::<Outcome<Vec<_>>>()?;
        let fixed = |value: &Value| match &value.literal {
            Some(Literal::Text(text)) => Some(text.to_string()),
            Some(Literal::Number(number)) if number.fract() == 0.0 && number.abs() < 1e9 => {
                Some(format!("{}", *number as i64))
            }
            _ => None,
        };
        let literal = values
            .iter()
            .map(|(value, _)| fixed(value))
            .collect::<Option<String>>()
            .map(|text| Literal::Text(text.into()));
        let value = match (&values[..], &literal) {
            (_, Some(literal)) if values.iter().all(|(value, _)| value.is_written_out()) => Value::of(literal.clone()),
            ([(only, site)], _) => self.stringified(only.clone(), *site)?,
            _ => {
                let texts = values
                    .into_iter()
                    .map(|(value, site)| self.stringified(value, site))
                    .collect::<Outcome<Vec<_>>>()?;
                Value::new(format!("format!({})", format_arguments(&texts)), STRING)
            }
        };
        Ok(Value { literal, ..value })
    }

    /// As `console.log`.
    pub fn print(&mut self, arguments: &[Expr], is_error: bool) -> Outcome {
        let mut texts = Vec::new();
        for argument in arguments {
            texts.extend((!texts.is_empty()).then(|| Value::of(Literal::Text(" ".into()))));
            let parts =
                if let ExprKind::Template(parts) = &*argument.kind { parts.clone() } else { vec![argument.clone()] };
            for part in parts {
                let value = self.expression(&part, &Ty::api("Printed"))?;
                let is_plain = self.is_text(&value.ty)
                    || value.ty.required().is("Shown")
                    || matches!(value.ty.required(), Ty::Number | Ty::Bool | Ty::Null | Ty::Void | Ty::Enum(_));
                let ty = self.storable(&value.ty, part.site);
                texts.push(if is_plain || part.site != argument.site {
                    self.stringified(value, part.site)?
                } else {
                    self.coerce(value, &ty, part.site)?.typed(Ty::api("Debug"))
                });
            }
        }
        let arguments = if texts.is_empty() { String::new() } else { format_arguments(&texts) };
        Ok(Value::new(format!("{}println!({arguments})", if is_error { "e" } else { "" }), Ty::Void))
    }

    /// As `throw`.
    pub fn panic(&mut self, error: &Expr) -> Outcome {
        let message = match &*error.kind {
            ExprKind::Call(callee, _, arguments) if matches!(&*callee.kind, ExprKind::Member(_, name) if &**name == "constructor") => {
                arguments.first().cloned().unwrap_or_else(|| error.text(self.program.source(error.site)))
            }
            _ => error.clone(),
        };
        let code = self.print(&[message], false)?.code.replacen("println", "panic", 1);
        Ok(Value::new(code, Ty::Never))
    }
}

/// What stands between the parentheses of `format!`.
fn format_arguments(texts: &[Value]) -> String {
    let (mut template, mut arguments) = (String::new(), String::new());
    for text in texts {
        let style = if text.ty.is("Debug") { ":?" } else { "" };
        match text.text() {
            Some(fixed) if text.is_written_out() => template += &rust::format_text(fixed),
            _ if rust::is_identifier(&text.code) && !text.code.starts_with("r#") => {
                template += &format!("{{{}{style}}}", text.code)
            }
            _ if let Some((inner, more)) = format_parts(&text.code) => {
                template += inner;
                arguments += more;
            }
            _ => {
                template += &format!("{{{style}}}");
                arguments += &format!(", {}", text.code);
            }
        }
    }
    format!("\"{template}\"{arguments}")
}

/// The template and the arguments, if the code is one `format!`. Clippy would have it merged with one around it.
fn format_parts(code: &str) -> Option<(&str, &str)> {
    let inner = code.strip_prefix("format!(")?.strip_suffix(')')?;
    let blank = blanked(inner);
    let end = blank.find(',').unwrap_or(blank.len());
    is_balanced(inner).then(|| (&inner[1..end - 1], &inner[end..]))
}
