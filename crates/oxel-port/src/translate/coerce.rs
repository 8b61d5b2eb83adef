//! Giving a value the type that is wanted of it.

use super::facts::Mark;
use super::rust_types::tuple;
use super::state::{Outcome, Translator, problem};
use super::ty::{Text, Ty};
use super::value::{Precedence, Value};
use crate::syntax::ast::{Expr, ExprKind, Site};

impl Translator<'_> {
    pub fn coerce(&mut self, value: Value, wanted: &Ty, site: Site) -> Outcome {
        let value = Value { ty: self.resolve(&value.ty), ..value };
        if let Ty::Hole(hole) = wanted.required() {
            self.widen(*hole, &value, wanted.is_optional());
        }
        let wanted = &self.resolve(wanted);
        if let Some(loose) = self.coerce_loosely(&value, wanted, site) {
            return loose;
        }
        if value.ty.is("Vector2") && wanted.is_vector() {
            self.mark(Mark::Aliased, value.origin);
        }
        match (&value.ty, wanted) {
            (found, _) if found == wanted => Ok(value),
            (Ty::Unknown | Ty::Never, _) | (_, Ty::Unknown | Ty::Hole(_)) => Ok(value),
            (_, Ty::Void) => Ok(Value::new(format!("{{\n{}\n}}", value.statement()), Ty::Void).at(Precedence::Lowest)),
            (Ty::Hole(hole), _) => {
                self.fill(*hole, wanted.required());
                Ok(value.typed(wanted.clone()))
            }
            (Ty::Null, Ty::Optional(_)) => Ok(Value::none(wanted.clone())),
            (Ty::Void, Ty::Optional(_)) => Ok(Value::none(wanted.clone()).after(&(value.statement() + "\n"))),
            _ if wanted.is("Element") => self.as_element(value, site),
            (Ty::Optional(_), Ty::Optional(inner)) => {
                let inner = inner.clone();
                self.map_optional(value, |this, present| this.coerce(present, &inner, site))
            }
            (_, Ty::Optional(inner)) => {
                let present = self.coerce(value, inner, site)?;
                Ok(Value {
                    is_const: present.is_const,
                    is_vague: present.is_vague,
                    ..present.wrap("Some", wanted.clone())
                })
            }
            _ if wanted.is("Markup") => Ok(self.as_element(value, site)?.wrap("Markup::once", wanted.clone())),
            (Ty::Optional(_), _) => self.coerce(present(value), wanted, site),
            _ if self.unify(&value.ty, wanted) => Ok(value.typed(self.resolve(wanted))),
            _ => match self.convert(&value, wanted, site) {
                Some(converted) => converted,
                None => self.mismatch(&value.ty, wanted, site),
            },
        }
    }

    pub fn mismatch<T>(&mut self, found: &Ty, wanted: &Ty, site: Site) -> Outcome<T> {
        let (found, wanted) = (self.describe(found), self.describe(wanted));
        problem(
            site,
            format!("this is {found} where {wanted} is wanted; convert it, or write an enum that holds either"),
        )
    }

    /// Makes a hole's type wide enough for one more value.
    fn widen(&mut self, hole: Site, value: &Value, is_optional: bool) {
        let found = if value.is_soft || is_optional { value.ty.required() } else { &value.ty };
        match self.resolve(&Ty::Hole(hole)) {
            _ if is_optional && *found == Ty::Null => {}
            Ty::Hole(open) => self.fill(open, found),
            Ty::Enum(_) => {}
            filled if let Some(wider) = self.join(&filled, found) => self.fill(hole, &wider),
            _ => {}
        }
    }

    fn convert(&mut self, value: &Value, wanted: &Ty, site: Site) -> Option<Outcome> {
        let to = wanted.clone();
        let converted = match (&value.ty, wanted) {
            (Ty::Text(Text::Owned), Ty::Text(Text::Borrowed)) => {
                Value::new(format!("&{}", value.operand(Precedence::Unary)), to).at(Precedence::Unary)
            }
            (Ty::Text(Text::Static), Ty::Text(Text::Borrowed)) => value.clone().typed(to),
            (Ty::Text(_), Ty::Text(Text::Owned)) if value.code == "\"\"" => Value::new("String::new()", to),
            (Ty::Text(_), Ty::Text(Text::Owned)) => value.method("to_owned()", to),
            (Ty::Enum(symbol), _)
                if matches!(wanted, Ty::Text(_) | Ty::Number | Ty::Enum(_))
                    || wanted.is("Layers")
                    || wanted.is("Color") =>
            {
                let plain = self.enum_value(value, *symbol);
                return Some(self.coerce(plain, wanted, site));
            }
            (Ty::Text(_) | Ty::Number, Ty::Enum(symbol)) => return Some(self.parse_enum(value.clone(), *symbol, site)),
            (found, Ty::Text(_)) if found.is("Shown") => {
                return Some(self.coerce(value.clone().typed(Ty::Text(Text::Owned)), wanted, site));
            }
            (Ty::Bool, Ty::Number) => value.wrap("f64::from", to),
            (_, Ty::Number) if value.ty.is("Layers") => value.method("bits()", Ty::Unknown).wrap("f64::from", to),
            (_, Ty::Function(signature, _)) => return self.as_func(value, signature, site),
            _ if let Some(converted) = self.convert_object(value, wanted) => converted,
            _ if let Some(converted) = self.convert_for_engine(value, wanted, site) => return Some(converted),
            (Ty::Struct(..) | Ty::Class(_) | Ty::Api(..), Ty::Struct(..)) => {
                return Some(self.copy_struct(value, wanted, site));
            }
            (Ty::Tuple(_) | Ty::Api(..), Ty::Tuple(parts)) => return Some(self.copy_tuple(value, parts, site)),
            (Ty::Tuple(parts), _) if wanted.is("Array") => {
                let (statements, whole) = self.hold(value.clone(), "items", site);
                let items = whole.with(ExprKind::Array((0..parts.len()).map(|index| whole.index(index)).collect()));
                return Some(self.expression_as(&items, wanted).map(|array| array.after(&statements)));
            }
            (Ty::Struct(..), _)
                if wanted.is("Record") && !self.fields(&value.ty).iter().any(|field| self.is_cell(field)) =>
            {
                let (statements, whole) = self.hold(value.clone(), "fields", site);
                let copy = whole.object(self.spread(&whole).ok()?);
                return Some(self.expression_as(&copy, wanted).map(|record| record.after(&statements)));
            }
            _ if ["Set", "Map"].contains(&value.ty.name()) && wanted.is("Array") => {
                return Some(self.items(value.clone(), site).and_then(|items| self.coerce(items, wanted, site)));
            }
            _ if value.ty.is("Blanks") && wanted.is("Array") => {
                Value { is_vague: true, ..value.wrap("Array::new().set_length", to) }
            }
            _ if value.ty.is("Array") && wanted.is("Array") => return Some(self.copy_array(value, wanted, site)),
            _ => return None,
        };
        Some(Ok(converted))
    }

    /// Up or down among classes, or among kinds of node.
    fn convert_object(&mut self, value: &Value, wanted: &Ty) -> Option<Value> {
        let is_any = |ty: &Ty| ty.is("Object") || ty.is("FraxelScript");
        let is_up = match (&value.ty, wanted) {
            (Ty::Class(own), Ty::Class(other)) if self.lineage(*own).contains(other) => true,
            (Ty::Class(own), Ty::Class(other)) => self.lineage(*other).contains(own).then_some(false)?,
            (Ty::Class(_), _) if is_any(wanted) => true,
            (found, _) if is_any(found) && is_any(wanted) => return Some(value.clone().typed(wanted.clone())),
            (found, Ty::Class(_))
                if is_any(found) || matches!(found, Ty::Struct(site, _) if !self.is_literal(*site)) =>
            {
                false
            }
            (found, _) => match (self.node_kind(found)?, self.node_kind(wanted)?) {
                (own, other) if self.unify(&own, &other) => return Some(value.clone().typed(wanted.clone())),
                (_, other) if other.is("Node") => return Some(value.wrap("Node::from", wanted.clone())),
                (own, _) => own.is("Node").then_some(false)?,
            },
        };
        let name = self.rust_type(wanted);
        if is_up {
            let borrow = if value.code == "self" { "" } else { "&" };
            return Some(Value::new(
                format!("{name}::clone({borrow}{})", value.operand(Precedence::Unary)),
                wanted.clone(),
            ));
        }
        Some(present(self.downcast(value, wanted)))
    }

    /// An object or a node as one of a narrower type, if it is that.
    pub fn downcast(&mut self, value: &Value, wanted: &Ty) -> Value {
        let (name, found) = (self.rust_type(wanted), wanted.clone().optional());
        if let Ty::Struct(..) = value.ty.required() {
            self.compare(&value.ty);
            let cast = format!("identity.cast::<{name}>()");
            return if value.ty.is_optional() {
                value.consume(&format!("and_then(|it| it.{cast})"), found)
            } else {
                value.method(&cast, found)
            };
        }
        match value.code.trim_end_matches(".defined()").strip_suffix("script_as::<Object>()") {
            Some(node) => Value::new(format!("{node}script_as::<{name}>()"), found),
            None if let Some(node) =
                value.code.strip_suffix("script_as::<Object>())").filter(|_| value.ty.is_optional()) =>
            {
                Value::new(format!("{node}script_as::<{name}>())"), found)
            }
            None if value.ty.is_optional() => value.consume(&format!("and_then(|it| it.cast::<{name}>())"), found),
            None => value.method(&format!("cast::<{name}>()"), found),
        }
    }

    fn copy_tuple(&mut self, value: &Value, parts: &[Ty], site: Site) -> Outcome {
        let (statements, whole) = self.hold(value.clone(), "parts", site);
        let items =
            parts.iter().enumerate().map(|(index, part)| Ok(self.expression_as(&whole.index(index), part)?.owned()));
        Ok(Value::new(tuple(items.collect::<Outcome<_>>()?), Ty::Tuple(parts.to_vec())).after(&statements))
    }

    /// An array of other items is another array, which is right only while neither is changed.
    fn copy_array(&mut self, value: &Value, wanted: &Ty, site: Site) -> Outcome {
        let (found, item) = (value.ty.argument(0), wanted.argument(0));
        let name = self.fresh("item");
        let converted = self.coerce(Value::new(name.clone(), found.clone()), &item, site)?;
        if !value.is_fresh && self.is_changed(&item) {
            let (found, wanted) = (self.describe(&value.ty), self.describe(wanted));
            return problem(
                site,
                format!("this is {found} where {wanted} is wanted and may be changed; declare both with one type"),
            );
        }
        if !value.is_fresh && self.is_changed(&found) {
            self.note(
                site,
                "this array is copied to give its items another type, so later changes to it do not reach the copy",
            );
        }
        Ok(value.method(&format!("map({})", closure_of(&name, &converted)), wanted.clone()))
    }

    pub fn is_changed(&self, item: &Ty) -> bool {
        self.facts.changed_arrays.iter().any(|changed| self.resolve(changed) == self.resolve(item))
    }

    /// An optional value with something done to it if it is there.
    pub fn map_optional(&mut self, value: Value, change: impl FnOnce(&mut Self, Value) -> Outcome) -> Outcome {
        let name = self.fresh("it");
        let changed = change(self, Value::new(name.clone(), value.ty.required().clone()))?;
        if changed.code == name {
            return Ok(value.typed(changed.ty.optional()));
        }
        let method = if changed.ty.is_optional() { "and_then" } else { "map" };
        let mapped =
            value.consume(&format!("{method}({})", closure_of(&name, &changed)), changed.ty.clone().optional());
        Ok(Value { is_soft: value.is_soft, ..mapped })
    }

    /// A value as an expression that can be used several times, and the statement that this needs first.
    pub fn hold(&mut self, value: Value, name: &str, site: Site) -> (String, Expr) {
        let is_place = value.precedence == Precedence::Atom && !value.code.contains(['(', '{']);
        let (statement, held) =
            if is_place || value.is_written_out() { (String::new(), value) } else { self.keep(value, name) };
        let needs_clone = !self.is_copy(&held.ty) && !held.is_const;
        (statement, self.stand_in(Value { needs_clone, ..held }, site))
    }

    /// The same for an expression, which needs nothing if it can be evaluated again.
    pub fn evaluate_once(&mut self, expr: &Expr, name: &str) -> Outcome<(String, Expr)> {
        if expr.is_pure() {
            return Ok((String::new(), expr.clone()));
        }
        self.receiver(expr).map(|value| self.hold(value, name, expr.site))
    }

    /// A variable of its own for a value.
    pub fn keep(&mut self, value: Value, name: &str) -> (String, Value) {
        let name = self.fresh(name);
        let annotation = if value.is_vague { format!(": {}", self.rust_type(&value.ty)) } else { String::new() };
        (
            format!("let {name}{annotation} = {};\n", value.owned()),
            Value { is_soft: value.is_soft, ..Value::new(name, value.ty) },
        )
    }
}

/// An optional value where the game takes it to be there.
pub(super) fn present(value: Value) -> Value {
    let ty = value.ty.required().clone();
    match value.certain.clone() {
        _ if !value.ty.is_optional() => value,
        Some(code) => Value::new(code, ty),
        None => value.consume("defined()", ty),
    }
}

/// `|name| body`, or just the function if that is all that the body calls.
pub(super) fn closure_of(name: &str, body: &Value) -> String {
    let code = body.owned();
    match code.strip_suffix(&format!("({name})")) {
        Some(path) if super::value::is_path(path) || ["vector2", "color", "Some", "font_family"].contains(&path) => {
            path.to_owned()
        }
        _ => format!("|{name}| {code}"),
    }
}
