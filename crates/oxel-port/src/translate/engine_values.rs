//! Between JavaScript's values and what the engine's functions take and give.

use super::coerce::present;
use super::facts::{Habit, Mark};
use super::state::{Outcome, Translator, problem};
use super::ty::{Callable, STRING, Text, Ty};
use super::value::{Literal, Precedence, Value};
use crate::rust;
use crate::syntax::ast::Site;

/// The one type that stands for a parameter which takes several.
pub(super) fn strict(ty: &Ty) -> Ty {
    match ty.name() {
        "AnyNumber" | "f32" | "i32" | "u32" | "usize" => Ty::Number,
        "AnyVector" | "VectorOrNumber" | "Copied" | "vec2" => Ty::api("Vector2"),
        "AnyColor" => Ty::api("Color"),
        "AnyText" | "Pattern" => STRING,
        "AnyEasing" => Ty::function(vec![Ty::Number], Ty::Number),
        "AnyItems" | "Iterable" | "Vec" => Ty::array(strict(&ty.argument(0))),
        "AnyEntries" => Ty::Api("Record".into(), vec![STRING, ty.argument(0)]),
        "Key" | "Compared" => ty.argument(0),
        "Truth" => Ty::Bool,
        "Children" => Ty::api("Element"),
        "Printed" | "AnyNode" | "AnyFunc" | "KeyName" | "Frames" | "Tiles" | "Ignored" => Ty::Unknown,
        _ if let Ty::Optional(inner) = ty => strict(inner).optional(),
        _ if *ty == Ty::Text(Text::Borrowed) => STRING,
        _ => ty.clone(),
    }
}

/// What a prop or a setter takes for a property of some type.
pub(super) fn loose(ty: &Ty) -> Ty {
    match ty {
        Ty::Optional(inner) => loose(inner).optional(),
        Ty::Text(Text::Owned) => Ty::api("AnyText"),
        _ if ty.is("f32") || ty.is("i32") => Ty::api("AnyNumber"),
        _ if ty.is("vec2") => Ty::api("AnyVector"),
        _ if ty.is("Color") => Ty::api("AnyColor"),
        _ => ty.clone(),
    }
}

fn is_loose(ty: &Ty) -> bool {
    ["AnyNumber", "AnyVector", "AnyColor", "AnyText", "AnyItems", "AnyEntries"].contains(&ty.name())
}

impl Translator<'_> {
    /// A value of the engine's as one of JavaScript's.
    pub fn normal(&mut self, value: Value) -> Value {
        let (ty, item) = (self.resolve(&value.ty), self.resolve(&value.ty.argument(0)));
        let value = value.typed(ty.clone());
        let converted = match ty.name() {
            "f32" | "i32" | "u32" => value.wrap("f64::from", Ty::Number),
            "usize" => value.cast("f64", Ty::Number),
            "vec2" => value.wrap("vector2", Ty::api("Vector2")),
            "Vec" => Value { is_fresh: true, ..value.wrap("Array::from_iter", Ty::array(item)) },
            "VecSet" => value.wrap("Set::from_iter", Ty::of("Set", item)),
            "Unused" => Value::new(format!("{{\n{};\n}}", value.code), Ty::Void).at(Precedence::Lowest),
            "Fresh" => return Value { is_fresh: true, ..value.typed(item) },
            "ByRef" | "InBorrowedTuple" if self.is_copy(&item) => {
                return Value::new(format!("*{}", value.code), item).at(Precedence::Unary);
            }
            "ByRef" | "InBorrowedTuple" => return value.method("clone()", item),
            _ if ["f32", "vec2"].contains(&ty.required().name()) => {
                return self.map_optional(value.clone(), |this, inner| Ok(this.normal(inner))).unwrap_or(value);
            }
            _ => return value,
        };
        Value { raw: Some(value.into()), ..converted }
    }

    /// `None` if what is wanted is a plain type.
    pub fn coerce_loosely(&mut self, value: &Value, wanted: &Ty, site: Site) -> Option<Outcome> {
        let (plain, found) = (strict(wanted), &value.ty);
        let raw = || value.raw.as_deref().unwrap_or(value).clone();
        let loosened = match wanted.name() {
            _ if found == wanted || *found == Ty::Unknown => return None,
            _ if wanted.is_optional() && (is_loose(wanted.required()) || wanted.required().is("AnyNode")) => {
                match found {
                    Ty::Null => Value::none(wanted.clone()),
                    Ty::Optional(_) => return Some(self.coerce(value.clone(), &plain, site)),
                    _ => return Some(self.coerce(value.clone(), wanted.required(), site)),
                }
            }
            "Unhandled" => Value::new(format!("format!(\"{{:?}}\", {})", value.code), wanted.clone()),
            "Shown" => {
                return Some(
                    self.coerce(value.clone(), &Ty::api("Printed"), site).map(|text| text.typed(wanted.clone())),
                );
            }
            "Truth" => return Some(self.truthy(value.clone(), true, site)),
            "Printed" => {
                return Some(self.stringified(value.clone(), site).and_then(|text| self.coerce(text, &STRING, site)));
            }
            "Children" => return Some(self.as_children(value.clone(), site)),
            "Key" | "Compared" => return Some(self.as_key(value, wanted, site)),
            "Iterable" | "AnyItems" => {
                match value.raw.as_deref().filter(|raw| raw.ty.is("Vec") && wanted.is("AnyItems")) {
                    Some(raw) => raw.clone(),
                    None => {
                        return Some(
                            self.items(value.clone(), site).and_then(|items| self.coerce(items, &plain, site)),
                        );
                    }
                }
            }
            "AnyEntries" => {
                return Some(self.coerce(value.clone(), &plain, site).map(|it| it.method("entries()", wanted.clone())));
            }
            "AnyNode" if self.node_kind(found.required()).is_some() => present(value.clone()),
            "AnyFunc" if matches!(found, Ty::Function(_, Callable::Shared)) => value.clone(),
            "AnyNode" | "AnyFunc" => return Some(self.mismatch(found, &Ty::api("Node"), site)),
            "AnyEasing" if found.is("Easing") => value.clone(),
            "AnyEasing" => return Some(self.as_closure(value, vec![Ty::Number], Ty::Number, site)),
            "AnyNumber" | "VectorOrNumber" | "u32" | "usize" | "i32" if let Some(whole) = value.whole() => {
                Value { code: whole.to_string(), ..value.clone() }
            }
            "AnyNumber" | "VectorOrNumber" if *found == Ty::Number && !raw().ty.is("usize") => raw(),
            "AnyVector" | "VectorOrNumber" if found.is("Vector2") || *found == Ty::Tuple(vec![Ty::Number; 2]) => raw(),
            "AnyColor" if let Some(text) = value.text().filter(|text| !is_hex(text)) => {
                return Some(self.css_color(text, site));
            }
            "AnyColor" | "AnyText" if matches!(found, Ty::Text(_)) => value.clone(),
            "AnyText"
                if let Ty::Enum(symbol) = found
                    && self.is_text_enum(*symbol) =>
            {
                self.enum_value(value, *symbol)
            }
            "AnyText" if *found == Ty::Number => value.method("to_text()", STRING),
            "Pattern" => return Some(self.as_pattern(value, site)),
            "f32" if value.is_written_out() && value.code.len() < 9 => value.clone(),
            "f32" | "u32" | "usize" | "i32" if raw().ty == *wanted => raw(),
            "f32" | "u32" | "usize" | "i32" => {
                return Some(self.coerce(value.clone(), &plain, site).map(|it| it.cast(wanted.name(), wanted.clone())));
            }
            // It is copied, so its variable is not held elsewhere.
            "Copied" | "AnyVector" | "VectorOrNumber" => {
                return Some(self.coerce(Value { origin: None, ..value.clone() }, &plain, site));
            }
            "AnyNumber" | "AnyColor" | "AnyText" => return Some(self.coerce(value.clone(), &plain, site)),
            _ => return None,
        };
        Some(Ok(loosened))
    }

    fn as_key(&mut self, value: &Value, wanted: &Ty, site: Site) -> Outcome {
        let key = wanted.argument(0);
        if let Ty::Function(..) = value.ty {
            self.mark(Mark::Compared, value.origin);
        }
        if wanted.is("Key") && matches!(value.ty, Ty::Text(_)) && self.unify(&key, &STRING) {
            return Ok(value.clone());
        }
        let given = self.coerce(value.clone(), &key, site)?;
        self.compare(&key);
        Ok(given)
    }

    fn as_pattern(&mut self, value: &Value, site: Site) -> Outcome {
        let mut letters = value.text().filter(|_| value.is_written_out()).map(|text| text.chars());
        match letters.as_mut().map(|letters| (letters.next(), letters.next())) {
            Some((Some(only), None)) => Ok(Value::new(format!("{only:?}"), Ty::Unknown)),
            _ => self.coerce(value.clone(), &Ty::Text(Text::Borrowed), site),
        }
    }

    /// `None` if it has no way to be one of the engine's.
    pub fn convert_for_engine(&mut self, value: &Value, wanted: &Ty, site: Site) -> Option<Outcome> {
        let (to, found) = (wanted.clone(), &value.ty);
        let is_numbers = |length: &[usize]| matches!(found, Ty::Tuple(parts) if length.contains(&parts.len()) && parts.iter().all(|it| *it == Ty::Number));
        let is_array = self.unify(found, &Ty::array(Ty::Number));
        let word = value.text().map(|text| (rust::camel(text), &**text));
        Some(Ok(match (wanted.name(), word) {
            _ if found.is("SharedVector") => {
                return Some(self.coerce(value.method("get()", Ty::api("Vector2")), wanted, site));
            }
            ("SharedVector", _) => {
                return Some(self.coerce(value.clone(), &Ty::api("Vector2"), site).map(|it| it.wrap("Var::new", to)));
            }
            ("Vector2", _) if *found == Ty::Number || is_array || is_numbers(&[2]) => value.wrap("vector2", to),
            ("Color", Some((_, text))) if value.is_written_out() || !is_hex(text) => {
                return Some(self.css_color(text, site));
            }
            ("Color", _) if matches!(found, Ty::Text(_)) || is_array || is_numbers(&[3, 4]) => value.wrap("color", to),
            ("Bounds", _) if *found == Ty::Number => value.wrap("bounds!", to),
            ("Layers", _) if *found == Ty::Number => {
                self.facts.habits.insert(Habit::UsesLayers);
                let bits = value.whole().map_or_else(
                    || format!("Bits::of({}).cast_unsigned()", value.code),
                    |it| it.cast_unsigned().to_string(),
                );
                Value { is_const: value.whole().is_some(), ..Value::new(format!("Layers::from_bits({bits})"), to) }
            }
            ("TextAlign", Some((name, "start" | "center" | "end"))) => {
                Value::constant(format!("TextAlign::{name}"), to)
            }
            ("FontWeight", Some((name, "normal" | "bold"))) => Value::constant(format!("FontWeight::{name}"), to),
            ("Font", Some((_, "sans-serif"))) => Value::constant("Font::SANS", to),
            ("Font", Some((_, "serif"))) => Value::constant("Font::SERIF", to),
            ("Font", Some((_, "monospace"))) => Value::constant("Font::MONO", to),
            ("Font", _) if matches!(found, Ty::Text(_)) => {
                self.note(
                    site,
                    "a browser's font is replaced by the nearest built-in one; for the font itself, use `font!`",
                );
                return Some(
                    self.coerce(value.clone(), &Ty::Text(Text::Borrowed), site).map(|it| it.wrap("font_family", to)),
                );
            }
            ("SignalSetter", _) if found.is("Writer") && self.unify(&found.argument(0), &wanted.argument(0)) => {
                value.wrap("Setter::of", to)
            }
            ("SignalSetter", _) => {
                return Some(
                    self.as_closure(value, vec![wanted.argument(0)], Ty::Void, site)
                        .map(|it| it.wrap("Setter::new", to)),
                );
            }
            ("Reactive", _) => return Some(self.as_getter(value, &wanted.argument(0), site).map(|it| it.typed(to))),
            (name, _) if matches!(found, Ty::Struct(..) | Ty::Function(..)) && self.can_make(name) => {
                let (statements, held) = self.hold(value.clone(), "fields", site);
                return Some(self.make(name, &held).map(|made| made.after(&statements)));
            }
            _ => return None,
        }))
    }

    fn css_color(&mut self, text: &str, site: Site) -> Outcome {
        let Ok(color) = csscolorparser::parse(text) else {
            return problem(site, format!("{text:?} is no colour; write \"#rrggbb\""));
        };
        let code = match color.to_rgba8() {
            [r, g, b, 255] => format!("Color::hex(0x{r:02x}{g:02x}{b:02x})"),
            [r, g, b, _] => {
                format!("Color::hex(0x{r:02x}{g:02x}{b:02x}).with_alpha({:?})", (color.a * 1000.0).round() / 1000.0)
            }
        };
        Ok(Value::constant(code, Ty::api("Color")))
    }

    /// A number that looks like a rounded constant stays as it is, as the game plays by it.
    pub fn number(&mut self, number: f64) -> Value {
        use std::f64::consts::{E, FRAC_1_PI, FRAC_1_SQRT_2, FRAC_2_PI, LN_2, LN_10, LOG2_E, LOG10_E, PI, SQRT_2, TAU};
        let value = Value::of(Literal::Number(number));
        let (digits, last_digit) = (value.code.len() - 1, 0.1_f64.powi(value.code.len() as i32 - 2));
        // Each with the fewest digits that it minds.
        let rare = [
            FRAC_1_SQRT_2,
            FRAC_2_PI,
            LN_2,
            LN_10,
            LOG2_E,
            LOG10_E,
            SQRT_2,
            PI / 2.0,
            PI / 3.0,
            PI / 4.0,
            PI / 6.0,
            PI / 8.0,
        ];
        let mut constants = [(PI, 3), (TAU, 3), (E, 4), (FRAC_1_PI, 4)].into_iter().chain(rare.map(|it| (it, 5)));
        if constants.any(|(constant, fewest)| digits >= fewest && (constant - number).abs() < last_digit) {
            self.allow("clippy::approx_constant");
        }
        value
    }
}

fn is_hex(text: &str) -> bool {
    text.strip_prefix('#')
        .is_some_and(|digits| [3, 4, 6, 8].contains(&digits.len()) && digits.chars().all(|it| it.is_ascii_hexdigit()))
}
