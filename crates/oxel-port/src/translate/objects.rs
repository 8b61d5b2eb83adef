//! Object literals, which are structs, or maps where their keys are not fixed.

use super::engine_values::strict;
use super::facts::Mark;
use super::state::{Field, Outcome, Shape, Translator, commented, problem};
use super::ty::{STRING, Ty};
use super::value::{Precedence, Value};
use crate::rust::{self, bare};
use crate::syntax::ast::{Comments, Expr, ExprKind, Key, Label, Property, Site, TypeKind};

impl Translator<'_> {
    pub fn object(&mut self, expr: &Expr, properties: &[Property], label: &Label, hint: &Ty) -> Outcome {
        let hint = &hint.required().inside("Reactive").unwrap_or_else(|| hint.required().clone());
        let plain = if hint.is("SharedVector") { Ty::api("Vector2") } else { strict(hint) };
        let (statements, properties) = self.with_spreads_held(properties)?;
        let object = match &plain {
            _ if plain.is("Record") || (!matches!(plain, Ty::Struct(..)) && self.is_record(&properties)) => {
                self.record(expr, &properties, hint)?
            }
            _ if self.can_make(plain.name()) => self.make(plain.name(), &expr.object(properties))?,
            _ => {
                let base = properties
                    .first()
                    .filter(|first| matches!(first.key, Key::Spread))
                    .map(|first| self.natural_type(&first.value));
                let fields = self.expanded(&properties)?;
                let ty = self.struct_of(expr, label, &fields, [Some(plain), base]);
                self.struct_literal(&ty, &fields, expr.site)?
            }
        };
        Ok(object.after(&statements))
    }

    /// What is spread is read for each field, so it is worked out first.
    fn with_spreads_held(&mut self, properties: &[Property]) -> Outcome<(String, Vec<Property>)> {
        let (mut statements, mut properties) = (String::new(), properties.to_vec());
        for spread in properties.iter_mut().filter(|it| matches!(it.key, Key::Spread) && !it.value.is_pure()) {
            let value = self.expression(&spread.value, &Ty::Unknown)?;
            let (statement, held) = self.hold(value, "base", spread.value.site);
            statements += &statement;
            spread.value = held;
        }
        Ok((statements, properties))
    }

    fn is_record(&mut self, properties: &[Property]) -> bool {
        let names: std::collections::BTreeSet<String> =
            properties.iter().filter_map(Property::name).map(rust::snake).collect();
        let is_odd = |property: &Property| match &property.key {
            Key::Named(name) => {
                !name.starts_with(|it: char| it.is_alphabetic() || it == '_')
                    || !name.chars().all(|it| it.is_alphanumeric() || "_-".contains(it))
            }
            Key::Computed(_) => true,
            Key::Spread => self.natural_type(&property.value).is("Record"),
        };
        properties.is_empty()
            || names.len() < properties.iter().filter_map(Property::name).count()
            || properties.iter().any(is_odd)
    }

    /// The fields that `...value` gives.
    pub fn spread(&mut self, value: &Expr) -> Outcome<Vec<Property>> {
        if let ExprKind::Object(properties, _) = &*self.unaliased(value).kind {
            return self.expanded(properties);
        }
        let ty = self.natural_type(value);
        let names = match ty.required() {
            Ty::Struct(..) => self.fields(ty.required()).into_iter().map(|field| field.name).collect(),
            Ty::Class(class) => self.class_fields(*class).into_iter().map(|field| field.name).collect(),
            ty if ty.is_vector() => vec!["x".into(), "y".into()],
            ty => {
                self.expression(value, &Ty::Unknown)?;
                return problem(value.site, format!("the fields of {} are not known; name each", self.describe(ty)));
            }
        };
        let read = |name: &str| {
            if ty.is_optional() { value.chain(|present| present.member(name)) } else { value.member(name) }
        };
        Ok(names.iter().map(|name: &crate::syntax::ast::Name| Property::new(name, read(name))).collect())
    }

    /// With a field for each that is spread. A later one replaces an earlier one, if it is there.
    pub fn expanded(&mut self, properties: &[Property]) -> Outcome<Vec<Property>> {
        let mut all: Vec<Property> = Vec::new();
        for property in properties {
            let (fields, is_spread) = match &property.key {
                Key::Named(_) => (vec![property.clone()], false),
                Key::Spread => (self.spread(&property.value)?, true),
                Key::Computed(key) if let Some(name) = self.peek(key).text() => {
                    (vec![Property { key: Key::Named(name.clone()), ..property.clone() }], false)
                }
                Key::Computed(key) => {
                    return problem(key.site, "a struct has no computed keys; assign to `object[key]` afterwards");
                }
            };
            for field in fields {
                match all.iter().position(|earlier| earlier.name() == field.name()) {
                    Some(index) if is_spread && self.may_be_left_out(&field.value) => {
                        all[index].value = field.value.or_else(&all[index].value)
                    }
                    Some(index) => all[index] = field,
                    None => all.push(field),
                }
            }
        }
        Ok(all)
    }

    fn may_be_left_out(&mut self, value: &Expr) -> bool {
        self.peek(value).ty.is_optional()
    }

    /// The first of some declared structs that has all the fields, or else the literal's own.
    fn struct_of(&mut self, expr: &Expr, label: &Label, properties: &[Property], wanted: [Option<Ty>; 2]) -> Ty {
        let wanted: Vec<(Site, Ty)> = wanted
            .into_iter()
            .flatten()
            .filter_map(|ty| if let Ty::Struct(site, _) = ty { Some((site, ty)) } else { None })
            .collect();
        for (site, ty) in &wanted {
            if !self.is_literal(*site)
                && properties.iter().filter_map(Property::name).all(|name| self.field(ty, name).is_some())
            {
                return ty.clone();
            }
        }
        let mut fields = Vec::new();
        for property in properties {
            let ty = match self.natural_type(&property.value) {
                ty @ Ty::Function(..) => self.storable(&ty, property.value.site),
                ty => ty,
            };
            fields.extend(property.name().map(|name| (name.into(), ty)));
        }
        let site = expr.site;
        self.shapes.entry(site).or_insert_with(|| Shape::Literal(label.clone()));
        if self.facts.literals.insert(site, fields.clone()) != Some(fields) {
            self.fields.remove(&self.root(site));
        }
        let own = Ty::Struct(site, self.struct_generics(site).into_iter().map(Ty::Param).collect());
        if let Some((_, other)) = wanted.first().filter(|(site, _)| self.is_literal(*site)) {
            let (mine, theirs) = (self.fields(&own), self.fields(other));
            // `{ ...hero, score }` is more than a hero.
            let is_more = mine.len() > theirs.len()
                && wanted.len() == 1
                && matches!(&*expr.kind, ExprKind::Object(written, _) if written.first().is_some_and(|it| matches!(it.key, Key::Spread)));
            _ = is_more || self.unify(&own, other);
        }
        self.resolve(&own)
    }

    fn struct_literal(&mut self, ty: &Ty, properties: &[Property], at: Site) -> Outcome {
        let fields = self.fields(ty);
        let mut values = Vec::new();
        for property in properties {
            let Some(field) = fields.iter().find(|field| property.name() == Some(&field.name)) else { continue };
            let value = match &property.value {
                placeholder
                    if placeholder.is_placeholder()
                        && !matches!(&*placeholder.kind, ExprKind::Cast(inner, _) if !inner.is_null()) =>
                {
                    self.mark(Mark::Omitted, field.site);
                    Value::none(field.ty.clone())
                }
                value => self.expression_as(value, &field.ty)?,
            };
            let value = if self.is_cell(field) { value.wrap("Var::new", Ty::Unknown) } else { value };
            values.push((field.clone(), value, property.comments.clone()));
        }
        self.struct_value(ty, values, None, at)
    }

    /// A struct with some values. Its other fields are `None`.
    fn struct_value(
        &mut self,
        ty: &Ty,
        mut values: Vec<(Field, Value, Comments)>,
        identity: Option<String>,
        at: Site,
    ) -> Outcome {
        let Ty::Struct(site, arguments) = ty else { return problem(at, "this is no object; give it an interface") };
        for field in self.fields(ty) {
            if !values.iter().any(|(given, ..)| given.name == field.name) {
                // TypeScript knows of a field with a `?` that it may be missing.
                let is_known = field.ty.is_optional()
                    && matches!(self.shapes.get(site), Some(Shape::Declared(it)) if !matches!(*it.kind, TypeKind::Union(_)));
                self.mark(Mark::Omitted, (!is_known).then_some(field.site));
                let value = if self.is_cell(&field) {
                    Value::new("Var::new(None)", Ty::Unknown)
                } else {
                    Value::none(Ty::Unknown)
                };
                values.push((field, value, Comments::default()));
            }
        }
        let has_identity = self.is(Mark::Compared, *site);
        let mut lines = String::new();
        for (field, value, comments) in &values {
            let code = value.owned();
            lines += &commented(
                comments,
                &if bare(&code) == bare(&field.rust) { format!("{code},") } else { format!("{}: {code},", field.rust) },
                false,
            );
        }
        if has_identity {
            lines += &format!("identity: {},\n", identity.as_deref().unwrap_or("Identity::default()"));
        }
        let is_const = !has_identity && values.iter().all(|(_, value, _)| value.is_const);
        let is_vague = !arguments.is_empty() && values.iter().any(|(_, value, _)| value.is_vague);
        let code = format!("{} {{\n{}}}", self.struct_name(*site), lines.trim_start_matches('\n'));
        Ok(Value { is_const, is_vague, ..Value::new(code, ty.clone()).at(Precedence::Lowest) })
    }

    /// An object as a struct with fewer fields. The two share each field that changes, and their identity.
    pub fn copy_struct(&mut self, value: &Value, wanted: &Ty, site: Site) -> Outcome {
        let fields = self.fields(wanted);
        if fields.iter().any(|field| !field.ty.is_optional() && !self.has_member(&value.ty, &field.name)) {
            return self.mismatch(&value.ty, wanted, site);
        }
        let (statements, whole) = self.hold(value.clone(), "whole", site);
        let (source, mut values) = (self.expression(&whole, &Ty::Unknown)?, Vec::new());
        for field in fields {
            if !self.has_member(&value.ty, &field.name) {
                continue;
            }
            let own = match &value.ty {
                Ty::Class(class) => self.class_field(*class, &field.name),
                ty => self.field(ty, &field.name),
            };
            let is_changed = own.as_ref().is_some_and(|own| self.is(Mark::Assigned, own.site)) || self.is_cell(&field);
            let copied = match own {
                _ if !is_changed => self.copied_member(&source, &field, site)?,
                Some(own) if self.unify(&own.ty, &field.ty) => {
                    self.mark(Mark::Assigned, own.site);
                    self.mark(Mark::Assigned, field.site);
                    Value::new(format!("{}.{}.clone()", source.receiver(), own.rust), Ty::Unknown)
                }
                _ => {
                    return problem(
                        site,
                        format!(
                            "`{}` changes, and has another type in each of two objects; give both one type",
                            field.name
                        ),
                    );
                }
            };
            values.push((field, copied, Comments::default()));
        }
        let identity = match (wanted, &value.ty) {
            (Ty::Struct(own, _), Ty::Struct(..)) if self.is(Mark::Compared, *own) => {
                self.compare(&value.ty);
                Some(format!("{}.identity.clone()", source.receiver()))
            }
            (_, Ty::Class(_)) => Some(format!("{}.identity()", source.receiver())),
            _ => None,
        };
        Ok(self.struct_value(wanted, values, identity, site)?.after(&statements))
    }

    /// A method needs a clone of its object to keep.
    fn copied_member(&mut self, source: &Value, field: &Field, site: Site) -> Outcome {
        let read = |this: &mut Self, object: &Expr| this.expression_as(&object.member(&field.name), &field.ty);
        if self.is_method(&source.ty, &field.name) {
            return self.keeping(source.clone(), site.named(&field.name), read);
        }
        if matches!(source.ty, Ty::Class(class) if self.class_field(class, &field.name).is_none()) {
            self.note(
                site,
                format!("the getter `{}` is read once, where this object is given as an interface", field.name),
            );
        }
        let object = self.stand_in(source.clone(), site);
        read(self, &object)
    }

    fn record(&mut self, expr: &Expr, properties: &[Property], hint: &Ty) -> Outcome {
        let mut entries = Vec::new();
        for property in properties {
            let is_other = matches!(property.key, Key::Spread) && !self.natural_type(&property.value).is("Record");
            entries.extend(if is_other { self.spread(&property.value)? } else { vec![property.clone()] });
        }
        let key_of = |entry: &Property| match &entry.key {
            Key::Named(name) => Some(entry.value.text(name)),
            Key::Computed(key) => Some(key.clone()),
            Key::Spread => None,
        };
        let ty = match strict(hint) {
            ty if ty.is("Record") => ty,
            _ => self.record_type(expr, &entries, key_of),
        };
        // The animations of a tag can stay a plain array.
        let is_list =
            hint.is("AnyEntries") && !entries.is_empty() && entries.iter().all(|entry| key_of(entry).is_some());
        let are_fixed = is_list && entries.iter().all(|entry| entry.name().is_some());
        let mut runs = Vec::new();
        for run in entries.chunk_by(|a, b| key_of(a).is_some() && key_of(b).is_some()) {
            let mut pairs = String::new();
            for (entry, key) in run.iter().filter_map(|entry| Some((entry, key_of(entry)?))) {
                let key = if are_fixed { self.expression(&key, &Ty::Unknown)? } else { self.key_value(&key, &ty)? };
                let value = self.expression_as(&entry.value, &ty.argument(1))?;
                pairs += &commented(&entry.comments, &format!("({}, {}),", key.owned(), value.owned()), false);
            }
            runs.push(match pairs.is_empty() {
                true => self.expression_as(&run[0].value, &ty)?.method("entries()", Ty::Unknown).code,
                false => format!("[\n{}]", pairs.trim_start_matches('\n')),
            });
        }
        let code = match &runs[..] {
            [] => "Map::new()".to_owned(),
            [only] if is_list => return Ok(Value::new(only, hint.clone())),
            [only] => format!("Map::from_iter({only})"),
            [first, rest @ ..] => format!(
                "Map::from_iter({first}.into_iter(){})",
                rest.iter().map(|run| format!(".chain({run})")).collect::<String>()
            ),
        };
        Ok(Value {
            is_vague: runs.is_empty() || code.contains("None") || code.contains("::new()"),
            ..Value::new(code, ty)
        })
    }

    fn record_type(&mut self, expr: &Expr, entries: &[Property], key_of: impl Fn(&Property) -> Option<Expr>) -> Ty {
        let mut types = [Ty::Never, Ty::Never];
        for entry in entries {
            let value = self.natural_type(&entry.value);
            let own = match key_of(entry) {
                Some(key) => [self.natural_type(&key), value],
                None => [value.argument(0), value.argument(1)],
            };
            for (all, own) in types.iter_mut().zip(own) {
                *all = self.join(all, &own).unwrap_or_else(|| if own == Ty::Number { STRING } else { all.clone() });
            }
        }
        let stored = |(index, ty): (usize, &Ty)| {
            if *ty == Ty::Never { Ty::Hole(expr.site.part(index)) } else { self.storable(ty, expr.site) }
        };
        Ty::Api("Record".into(), types.iter().enumerate().map(stored).collect())
    }

    /// A key as a record keeps it. In JavaScript `1` and `'1'` are one key.
    fn key_value(&mut self, key: &Expr, record: &Ty) -> Outcome {
        let key = self.own_kind_of_key(key, record);
        self.expression_as(&key, &record.argument(0))
    }

    /// A key to look for.
    pub fn record_key(&mut self, key: &Expr, record: &Ty) -> Outcome {
        let key = self.own_kind_of_key(key, record);
        self.expression_as(&key, &Ty::of("Key", record.argument(0)))
    }

    fn own_kind_of_key(&mut self, key: &Expr, record: &Ty) -> Expr {
        let (found, wanted) = (self.natural_type(key), self.resolve(&record.argument(0)));
        match wanted {
            Ty::Text(_) if !self.is_text(&found) => key.global("String").call([key.clone()]),
            Ty::Number if self.is_text(&found) => key.global("Number").call([key.clone()]),
            _ => key.clone(),
        }
    }
}
