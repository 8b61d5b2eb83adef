//! Array literals, which may also be tuples, vectors, colours or markup.

use super::engine_values::strict;
use super::rust_types::tuple;
use super::state::{Outcome, Translator, problem};
use super::ty::{STRING, Ty};
use super::value::Value;
use crate::syntax::ast::{Child, Element, Expr, ExprKind, Site, Tag};

/// Before the alpha, a colour was an array of these.
pub(super) const CHANNELS: [&str; 4] = ["r", "g", "b", "a"];

pub(super) fn spread_of(item: &Expr) -> Option<&Expr> {
    if let ExprKind::Spread(inner) = &*item.kind { Some(inner) } else { None }
}

impl Translator<'_> {
    pub fn array(&mut self, expr: &Expr, items: &[Expr], hint: &Ty) -> Outcome {
        let hint = &hint.required().inside("Reactive").unwrap_or_else(|| hint.required().clone());
        let (plain, is_listed) = (strict(hint), !items.iter().any(|item| spread_of(item).is_some()));
        match hint.name() {
            "AnyVector" | "VectorOrNumber" if is_listed && items.len() == 2 => self.numbers(items, hint),
            "AnyColor" if is_listed && (3..=4).contains(&items.len()) => self.numbers(items, hint),
            "AnyItems" if is_listed && !hint.argument(0).is_open() => {
                Ok(Value::new(self.list(items, &hint.argument(0))?.0, hint.clone()))
            }
            "Element" | "Markup" | "Children" => {
                let children = items.iter().map(|item| Child::Value(spread_of(item).unwrap_or(item).clone())).collect();
                self.element(expr, &Element { tag: Tag::Fragment, props: Vec::new(), children })
            }
            "SharedVector" if is_listed => self.make("Vector2", expr),
            _ if is_listed && self.can_make(plain.name()) => self.make(plain.name(), expr),
            _ if let Ty::Tuple(parts) = &plain
                && is_listed =>
            {
                self.tuple_literal(expr, items, parts)
            }
            _ => match plain.inside("Array").filter(|item| !item.is_open()).or_else(|| self.item_type(expr, items)) {
                Some(item) => self.array_of(items, &item),
                None if is_listed => {
                    let parts = items.iter().map(|item| self.natural_type(item)).collect();
                    let Ty::Tuple(parts) = self.storable(&Ty::Tuple(parts), expr.site) else {
                        return Ok(Value::default());
                    };
                    self.tuple_literal(expr, items, &parts)
                }
                None => problem(expr.site, "these items have no one type; write an enum that holds each kind"),
            },
        }
    }

    /// `[1, 2]` stays so. With any other number among them, all are floats.
    fn numbers(&mut self, items: &[Expr], ty: &Ty) -> Outcome {
        let numbers = items.iter().map(|item| self.expression_as(item, &Ty::Number)).collect::<Outcome<Vec<_>>>()?;
        let whole: Option<Vec<String>> = numbers.iter().map(|number| Some(number.whole()?.to_string())).collect();
        let codes = whole.unwrap_or_else(|| numbers.iter().map(Value::owned).collect());
        Ok(Value::new(format!("[{}]", codes.join(", ")), ty.clone()))
    }

    /// As a Rust array, and whether that says too little of its type.
    fn list(&mut self, items: &[Expr], ty: &Ty) -> Outcome<(String, bool)> {
        let values = items.iter().map(|item| self.expression_as(item, ty)).collect::<Outcome<Vec<_>>>()?;
        let codes: Vec<String> = values.iter().map(Value::owned).collect();
        Ok((format!("[{}]", codes.join(", ")), values.iter().all(|value| value.is_vague)))
    }

    fn item_type(&mut self, expr: &Expr, items: &[Expr]) -> Option<Ty> {
        let mut all = Ty::Never;
        for item in items {
            let ty = match spread_of(item) {
                Some(inner) => {
                    let value = self.peek(inner);
                    self.quietly(|this| this.items(value, inner.site)).unwrap_or_default().ty.argument(0)
                }
                None => self.natural_type(item),
            };
            // Such pairs are the entries of a map, or the two results of a hook.
            let is_mixed = |ty: &Ty| [Ty::Number, Ty::Bool].contains(ty) != [Ty::Number, Ty::Bool].contains(&all);
            if all != Ty::Never
                && !matches!(
                    (&all, &ty),
                    (Ty::Null | Ty::Optional(_), _) | (_, Ty::Null | Ty::Optional(_) | Ty::Unknown)
                )
                && is_mixed(&ty)
            {
                return None;
            }
            let is_function = self.call_signature(&ty).is_some();
            let is_constant = self.program.module(expr.site).constants.contains(&expr.site);
            if is_constant && all != Ty::Never && all != ty && (is_function || ty.is_open() || all.is_open()) {
                return None;
            }
            all = self.join(&all, &ty)?;
        }
        Some(if all == Ty::Never { Ty::Hole(expr.site) } else { self.storable(&all, expr.site) })
    }

    fn array_of(&mut self, items: &[Expr], item: &Ty) -> Outcome {
        let (ty, mut array) = (Ty::array(item.clone()), None::<Value>);
        for run in items.chunk_by(|a, b| spread_of(a).is_none() && spread_of(b).is_none()) {
            let is_only = run.len() == items.len();
            array = Some(match (spread_of(&run[0]), array) {
                (Some(inner), before) => {
                    let more = self.expression(inner, &ty).and_then(|value| self.items(value, inner.site))?;
                    let is_copy = more.is_fresh;
                    let more = self.coerce(Value { is_fresh: true, ..more }, &ty, inner.site)?;
                    match before {
                        Some(before) => before.method(&format!("concat({})", more.owned()), ty.clone()),
                        None if is_only && !is_copy => more.method("copied()", ty.clone()),
                        None => more,
                    }
                }
                (None, Some(before)) => before.method(&format!("concat({})", self.list(run, item)?.0), ty.clone()),
                (None, None) => {
                    let (list, is_vague) = self.list(run, item)?;
                    Value { is_vague, ..Value::new(format!("Array::from({list})"), ty.clone()) }
                }
            });
        }
        Ok(Value {
            is_fresh: true,
            ..array.unwrap_or_else(|| Value { is_vague: true, ..Value::new("Array::new()", ty) })
        })
    }

    fn tuple_literal(&mut self, expr: &Expr, items: &[Expr], parts: &[Ty]) -> Outcome {
        if items.len() > parts.len() {
            return problem(
                expr.site,
                format!("this has {} items where {} are wanted; leave the others out", items.len(), parts.len()),
            );
        }
        let missing = expr.with(ExprKind::Null);
        let values = parts
            .iter()
            .enumerate()
            .map(|(index, part)| self.expression_as(items.get(index).unwrap_or(&missing), part));
        let values = values.collect::<Outcome<Vec<_>>>()?;
        let (is_const, is_vague) = (values.iter().all(|it| it.is_const), values.iter().any(|it| it.is_vague));
        Ok(Value {
            is_const,
            is_vague,
            ..Value::new(tuple(values.iter().map(Value::owned).collect()), Ty::Tuple(parts.to_vec()))
        })
    }

    /// What `for..of` goes through, as an array.
    pub fn items(&mut self, value: Value, site: Site) -> Outcome {
        let value = super::coerce::present(value);
        let (first, second) = (value.ty.argument(0), value.ty.argument(1));
        let items = match &value.ty {
            Ty::Unknown => return Ok(value),
            Ty::Text(_) => value.method("letters()", Ty::array(STRING)),
            Ty::Enum(symbol) if self.is_text_enum(*symbol) => {
                self.enum_value(&value, *symbol).method("letters()", Ty::array(STRING))
            }
            Ty::Tuple(parts)
                if let Some(item) = parts.iter().try_fold(Ty::Never, |all, part| self.join(&all, part)) =>
            {
                self.coerce(value.clone(), &Ty::array(item), site)?
            }
            ty => match ty.name() {
                "Array" => return Ok(value),
                "Color" => {
                    let (statements, color) = self.hold(value, "color", site);
                    let channels = color.with(ExprKind::Array(CHANNELS.map(|name| color.member(name)).into()));
                    self.expression_as(&channels, &Ty::array(Ty::Number))?.after(&statements)
                }
                "Set" => value.method("values()", Ty::array(first)),
                "Map" => value.method("entries()", Ty::array(Ty::Tuple(vec![first, second]))),
                "Blanks" => Value::new(format!("Array::generate({}, |_| ())", value.code), Ty::array(Ty::Void)),
                _ => {
                    return problem(
                        site,
                        format!("this is {}, which has no items; give it an array's type", self.describe(ty)),
                    );
                }
            },
        };
        Ok(Value { is_fresh: true, ..items })
    }
}
