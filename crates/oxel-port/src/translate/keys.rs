//! Keys, which a browser names by what they type.

use super::state::{Outcome, Translator, problem};
use super::ty::{Text, Ty};
use super::value::Value;
use crate::syntax::ast::{Expr, ExprKind};

const MODIFIERS: [(&str, &str); 3] = [("ctrlKey", "CTRL"), ("shiftKey", "SHIFT"), ("altKey", "ALT")];

/// The name in `Key` of the usual ones. `key_action` knows the others.
fn key_name(name: &str) -> Option<String> {
    let named = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Enter", "Escape", "Tab", "Backspace"];
    match name.parse::<char>() {
        Ok(' ') => Some("Space".to_owned()),
        Ok(letter) if letter.is_ascii_alphabetic() => Some(name.to_uppercase()),
        Ok(digit) if digit.is_ascii_digit() => Some(format!("Digit{digit}")),
        _ => named.into_iter().find(|known| known.eq_ignore_ascii_case(name)).map(str::to_owned),
    }
}

impl Translator<'_> {
    /// From its name, or from that and whether Ctrl, Shift and Alt are held.
    pub fn key(&mut self, given: &Expr) -> Outcome {
        let parts = if let ExprKind::Array(parts) = &*given.kind { parts.clone() } else { vec![given.clone()] };
        let Some((name, held)) = parts.split_first() else { return problem(given.site, "this needs a key; name one") };
        let mut modifiers = Vec::new();
        for (is_held, (_, modifier)) in held.iter().zip(MODIFIERS).filter(|(is_held, _)| !is_held.is_null()) {
            let Some(is_held) = self.peek(is_held).truth() else {
                return problem(is_held.site, "a modifier must be fixed; ask for each chord by itself");
            };
            modifiers.extend(is_held.then(|| format!("Modifiers::{modifier}")));
        }
        let key = self.peek(name).text().and_then(|name| key_name(name));
        match (key, modifiers.into_iter().reduce(|all, next| format!("{all}.and({next})"))) {
            (Some(key), None) => Ok(Value::constant(format!("Key::{key}"), Ty::api("KeyName"))),
            (Some(key), Some(held)) => {
                Ok(Value::constant(format!("Action::new().chord({held}, Key::{key})"), Ty::api("Action")))
            }
            (None, None) => {
                Ok(self.expression_as(name, &Ty::Text(Text::Borrowed))?.wrap("key_action", Ty::api("Action")))
            }
            (None, Some(_)) => {
                problem(name.site, "this chord is not ported; write `Action::new().chord(Modifiers::CTRL, Key::F1)`")
            }
        }
    }

    /// `Input.createAction`.
    pub fn action(&mut self, options: &Expr) -> Outcome {
        let given = self.spread(options)?;
        let option = |name: &str| given.iter().find(|it| it.name() == Some(name)).map(|it| it.value.clone());
        if let Some(data) = option("data") {
            return self.action(&data);
        }
        let parts = ["key"]
            .into_iter()
            .chain(MODIFIERS.map(|(name, _)| name))
            .map(|name| option(name).unwrap_or_else(|| options.with(ExprKind::Null)));
        let key = self.key(&options.with(ExprKind::Array(parts.collect())))?;
        Ok(if key.ty.is("Action") {
            key
        } else {
            Value::constant(format!("Action::new().key({})", key.code), Ty::api("Action"))
        })
    }
}
