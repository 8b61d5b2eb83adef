//! Assignments.

use super::calls::Call;
use super::engine_values::loose;
use super::facts::{Habit, Mark};
use super::state::{Helper, Local, Outcome, Storage, Translator, problem};
use super::templates::Filling;
use super::ty::Ty;
use super::value::{Precedence, Value};
use crate::rust;
use crate::syntax::ast::{Assignment, BinaryOperator as B, Expr, ExprKind, MethodKind, Site};

fn action(code: String) -> Value {
    Value::new(code, Ty::Void).at(Precedence::Lowest)
}

impl Translator<'_> {
    /// For its effect alone.
    pub fn assignment(&mut self, Assignment { target, operator, value, .. }: &Assignment) -> Outcome {
        let (operator, value) = match (operator, &*value.kind) {
            (None, ExprKind::Binary(operator, same, other))
                if same.path().is_some() && same.path() == target.path() =>
            {
                (Some(*operator), other)
            }
            _ => (*operator, value),
        };
        let is_read_too =
            operator.is_some() || matches!(&*value.kind, ExprKind::Logical(_, left, _) if left.site == target.site);
        let (statements, target) = if is_read_too || self.is_part_of_value(target) {
            self.stable(target)?
        } else {
            (String::new(), target.clone())
        };
        let Some(operator) = operator else { return Ok(self.store(&target, value)?.after(&statements)) };
        let stored = match self.update_in_place(&target, operator, value) {
            Some(updated) => updated,
            None => self.store(&target, &target.binary(operator, value)),
        };
        Ok(stored?.after(&statements))
    }

    pub fn assignment_value(&mut self, expr: &Expr, assignment: &Assignment) -> Outcome {
        let (mut statements, target) = self.stable(&assignment.target)?;
        let old = assignment.gives_old.then(|| self.expression_as(&target, &Ty::Number)).transpose()?;
        let old = old.map(|old| self.keep(old, "old"));
        statements += old.as_ref().map_or("", |(statement, _)| statement);
        statements +=
            &(self.assignment(&Assignment { target: target.clone(), ..assignment.clone() })?.statement() + "\n");
        let value =
            old.map_or_else(|| self.expression(&Expr { site: expr.site, ..target }, &Ty::Unknown), |(_, old)| Ok(old))?;
        Ok(value.into_owned().after(&statements))
    }

    fn is_part_of_value(&mut self, target: &Expr) -> bool {
        let (ExprKind::Member(object, _) | ExprKind::Index(object, _)) = &*target.bare().kind else { return false };
        ["Vector2", "Color", "SharedVector"].contains(&self.peek(object).ty.required().name())
    }

    /// A target that can be read and then written, with the calls in it made first.
    fn stable(&mut self, target: &Expr) -> Outcome<(String, Expr)> {
        let target = self.unaliased(target);
        let (ExprKind::Member(object, _) | ExprKind::Index(object, _)) = &*target.kind else {
            return Ok((String::new(), target));
        };

        let is_value = ["Vector2", "Color"].contains(&self.peek(object).ty.required().name());
        let (first, object) = if is_value { self.stable(object)? } else { self.evaluate_once(object, "object")? };
        let (second, kind) = match &*target.kind {
            ExprKind::Index(_, index) => self
                .evaluate_once(index, "index")
                .map(|(statement, index)| (statement, ExprKind::Index(object, index)))?,
            ExprKind::Member(_, name) => (String::new(), ExprKind::Member(object, name.clone())),
            _ => return Ok((first, target)),
        };
        Ok((first + &second, Expr::new(target.site, kind)))
    }

    /// Rust's own `+=`, and a node's `translate`.
    fn update_in_place(&mut self, target: &Expr, operator: B, value: &Expr) -> Option<Outcome> {
        let is_arithmetic =
            matches!(operator, B::Addition | B::Subtraction | B::Multiplication | B::Division | B::Remainder);
        if let ExprKind::Member(vector, axis) = &*target.kind
            && let ExprKind::Member(node, name) = &*self.through_getter(&self.unaliased(vector)).kind
            && (&**name, true) == ("position", self.is_live_vector(vector))
            && matches!(operator, B::Addition | B::Subtraction)
        {
            self.note_change(vector);
            let by = if operator == B::Addition {
                value.clone()
            } else {
                value.with(ExprKind::Unary(crate::syntax::ast::UnaryOperator::UnaryNegation, value.clone()))
            };
            let mut pair = vec![by, value.with(ExprKind::Number(0.0))];
            pair.rotate_left(usize::from(&**axis == "y"));
            return Some(
                self.expression(&node.member("translate").call([value.with(ExprKind::Array(pair))]), &Ty::Unknown),
            );
        }
        if !is_arithmetic || self.peek(target).ty != Ty::Number {
            return None;
        }
        let place = self.plain_place(target)?;
        Some(
            self.expression_as(value, &Ty::Number)
                .map(|value| action(format!("{place} {}= {}", operator.as_str(), value.code))),
        )
    }

    /// A variable that is no `Var`, or a coordinate of one.
    fn plain_place(&mut self, target: &Expr) -> Option<String> {
        let (variable, field) = match &*target.kind {
            ExprKind::Member(vector, axis) if self.local(vector)?.ty.is("Vector2") && ["x", "y"].contains(&&**axis) => {
                self.note_change(vector);
                (vector, format!(".{axis}"))
            }
            _ => (target, String::new()),
        };
        let local = self.local(variable)?;
        if field.is_empty() {
            self.mark_assigned(&local);
        }
        (local.storage == Storage::Plain).then(|| {
            self.touch(&local);
            local.name + &field
        })
    }

    fn mark_assigned(&mut self, local: &Local) {
        if self.written_back == Some(local.symbol) {
            return;
        }
        self.mark(
            if self.is_stepping && local.level + 1 == self.level { Mark::Stepped } else { Mark::Assigned },
            local.symbol,
        );
    }

    pub fn store(&mut self, target: &Expr, value: &Expr) -> Outcome {
        let target = &self.unaliased(target);
        if self.is_live_vector(value) && self.local(target).is_none() && !self.is_live_vector(target) {
            self.note(
                value.site,
                "this keeps a copy of the node's vector, which does not follow the node; keep the node if it must",
            );
        }
        if let Some(local) = self.local(target) {
            self.mark_assigned(&local);
            let value = self.flowing(value, &local.ty, local.symbol)?;
            return Ok(match self.plain_place(target) {
                Some(place) => action(format!("{place} = {}", value.owned())),
                None => {
                    self.touch(&local);
                    Value::new(format!("{}.set({})", local.name, value.owned()), Ty::Void)
                }
            });
        }
        match (&*target.kind, self.symbol_of(target).filter(|symbol| self.names.items.contains_key(symbol))) {
            (_, Some(symbol)) => {
                self.mark(Mark::Assigned, (self.written_back != Some(symbol)).then_some(symbol));
                let ty = self.facts.variables.get(&symbol).map(|variable| variable.ty.clone()).unwrap_or_default();
                let value = self.flowing(value, &ty, symbol)?;
                Ok(Value::new(format!("{}.set({})", self.item_name(symbol), value.owned()), Ty::Void))
            }
            (ExprKind::Member(object, name), _) => self.store_member(target, object, name, value),
            (ExprKind::Index(object, index), _) => self.store_item(target, object, index, value),
            (ExprKind::Array(targets), _) => self.store_each(targets, value),
            (ExprKind::Cast(inner, _), _) => self.store(inner, value),
            (ExprKind::Call(..), _) => {
                problem(target.site, "this changes a vector that a call gave; set a new one where that comes from")
            }
            _ => self
                .expression(target, &Ty::Unknown)
                .and_then(|_| problem(target.site, "this cannot be assigned to; give it a variable")),
        }
    }

    fn flowing(&mut self, value: &Expr, ty: &Ty, slot: Site) -> Outcome {
        let found = self.expression(value, &self.resolve(ty))?;
        self.flow(&found, slot);
        if self.is_held_vector(value, &found) {
            self.mark(Mark::Aliased, slot);
        }
        self.coerce(found, ty, value.site)
    }

    /// `[a, b] = [b, a]`.
    fn store_each(&mut self, targets: &[Expr], value: &Expr) -> Outcome {
        let (mut statements, mut values) = (String::new(), Vec::new());
        let wholes = if let ExprKind::Array(items) = &*value.kind { items.clone() } else { vec![value.clone()] };
        for (whole, name) in
            wholes.iter().zip(["first", "second", "third"].into_iter().chain(std::iter::repeat("next")))
        {
            let found = self.expression(whole, &Ty::Unknown)?;
            let (statement, kept) = self.keep(if found.is_soft { super::coerce::present(found) } else { found }, name);
            statements += &statement;
            let needs_clone = wholes.len() < targets.len() && !self.is_copy(&kept.ty);
            values.push(self.stand_in(Value { needs_clone, ..kept }, whole.site));
        }
        for (index, target) in targets.iter().enumerate() {
            let value = if matches!(*value.kind, ExprKind::Array(_)) {
                values.get(index).cloned()
            } else {
                Some(values[0].index(index))
            };
            statements +=
                &(self.store(target, &value.unwrap_or_else(|| target.with(ExprKind::Null)))?.statement() + "\n");
        }
        Ok(action(format!("{{\n{}\n}}", statements.trim_end())))
    }

    fn store_member(&mut self, target: &Expr, object: &Expr, name: &str, value: &Expr) -> Outcome {
        if let ExprKind::Super(this) = &*object.kind {
            return self.call_base_method(
                this,
                name,
                MethodKind::Setter,
                &Call::new(target.site, std::slice::from_ref(value)),
            );
        }
        let ty = self.peek(object).ty.required().clone();
        let with = format!("with{}", rust::camel(name));
        if self.has_member(&ty, &with) && !self.own_member(&ty, &with) {
            if let Some(place) = self.plain_place(target) {
                return Ok(action(format!("{place} = {}", self.expression_as(value, &Ty::Number)?.code)));
            }
            return Ok(self.write_back(object, |object| object.member(&with).call([value.clone()]))?.0);
        }
        if let Some(dispatched) = self.dispatched(object, &ty, name, |object| object.member(name).assign(value.clone()))
        {
            return self.effect(&dispatched);
        }
        let field = match &ty {
            Ty::Class(class) => self.class_field(*class, name),
            _ if ty.is("Record") => return self.store_item(target, object, &target.text(name), value),
            _ => self.field(&ty, name),
        };
        let object = self.receiver(object)?;
        if let Some(field) = field {
            self.mark(Mark::Assigned, field.site);
            self.mark(Mark::Omitted, value.is_placeholder().then_some(field.site));
            return Ok(object
                .method(&format!("{}.set({})", field.rust, self.expression_as(value, &field.ty)?.owned()), Ty::Void));
        }
        if let Ty::Class(class) = ty
            && let Some((_, setter)) = self.find_method(class, name, MethodKind::Setter)
        {
            let (callee, signature) =
                (object.method(&self.method_name(&setter), Ty::Unknown).code, self.signature(&setter.function, None));
            return self.call_function(
                &callee,
                &signature,
                Some(setter.function.site),
                &Call::new(target.site, std::slice::from_ref(value)),
            );
        }
        let property = self.overloads(&ty, name).into_iter().next().filter(|property| !property.is_method);
        let Some((property, template)) = property.and_then(|it| it.entry.setter.clone().map(|setter| (it, setter)))
        else {
            self.expression(target, &Ty::Unknown)?;
            return problem(target.site, format!("`{name}` cannot be set here; see the table of names"));
        };
        ty.inside("Array").into_iter().for_each(|item| self.change_arrays_of(item));
        let wanted = match &property.returns {
            returns if self.node_kind(&ty).is_some() || ty.is("PhysicsSystem") => loose(returns),
            returns if ty.is("Signal") => Ty::of("Compared", returns.clone()),
            returns => returns.clone(),
        };
        let values = vec![("value".into(), self.expression_as(value, &wanted)?), ("".into(), object)];
        let code = self.render(&template, &mut Filling { values, types: property.types }, Ty::Void, target.site)?;
        // It gives the array back.
        Ok(if ty.is("Array") { self.normal(code.typed(Ty::api("Unused"))) } else { code })
    }

    fn store_item(&mut self, target: &Expr, object: &Expr, index: &Expr, value: &Expr) -> Outcome {
        let (ty, key) = (self.peek(object).ty.required().clone(), self.peek(index));
        let (key, item) = match &ty {
            Ty::Struct(..) | Ty::Class(_) | Ty::Api(..)
                if let Some(name) = key.text().filter(|_| key.is_written_out() && !ty.is("Record")) =>
            {
                return self.store_member(target, object, name, value);
            }
            Ty::Struct(site, _) => {
                let common = self.keyed_type(&ty, target.site);
                self.keyed_fields(&ty).1.iter().for_each(|field| self.mark(Mark::Assigned, field.site));
                self.need(*site, Helper::Set);
                (self.text_key(index)?, common)
            }
            Ty::Tuple(_) => {
                self.facts.habits.insert(Habit::WritesTuples);
                return problem(target.site, "a tuple of several types cannot be changed; make it an object");
            }
            _ if ty.is_vector() => {
                let is_x = index.binary(B::StrictEquality, &index.text("x"));
                let changed = |object: &Expr| {
                    let [x, y] = ["withX", "withY"].map(|with| object.member(with).call([value.clone()]));
                    target.with(ExprKind::Conditional(is_x, x, y))
                };
                return Ok(self.write_back(object, changed)?.0);
            }
            _ if ty.is("Record") => (self.record_key(index, &ty)?, ty.argument(1)),
            _ if let Some(item) = ty.inside("Array") => {
                self.change_arrays_of(item.clone());
                (self.expression_as(index, &Ty::Number)?, item)
            }
            _ => {
                return self
                    .expression(target, &Ty::Unknown)
                    .and_then(|_| problem(target.site, "this cannot be assigned to; use an array"));
            }
        };
        let (object, value) = (self.receiver(object)?, self.expression_as(value, &item)?);
        Ok(object.method(&format!("set({}, {})", key.owned(), value.owned()), Ty::Void))
    }
}
