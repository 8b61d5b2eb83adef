//! Assignments, and changes to vectors in place.
//!
//! A vector is a plain value in Rust, so a change to one is written back to where it is kept. That is only right while
//! nothing else holds it. In a game where something may, every stored vector is a `Var<Vector2>`.

use super::calls::Call;
use super::engine_values::loose;
use super::facts::{Habit, Mark};
use super::state::{Helper, Local, Outcome, Storage, Translator, problem};
use super::templates::Filling;
use super::ty::Ty;
use super::value::{Precedence, Value};
use crate::rust;
use crate::syntax::ast::{Assignment, BinaryOperator as B, Expr, ExprKind, MethodKind, Site};

/// The methods of a vector that change it, and those that give the same as a copy.
const CHANGING: [(&str, &str); 8] = [
    ("add", "toAdded"),
    ("subtract", "toSubtracted"),
    ("multiply", "toMultiplied"),
    ("divide", "toDivided"),
    ("apply", "toApplied"),
    ("lerp", "toLerped"),
    ("rotate", "toRotated"),
    ("normalize", "toNormalized"),
];

/// A method that gives a changed copy, where it is called, and its arguments.
type Change = (&'static str, Site, Vec<Expr>);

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
        let held = |this: &mut Self, part: &Expr, name| match part.is_pure() {
            true => Ok((String::new(), part.clone())),
            false => this.receiver(part).map(|value| this.hold(value, name, part.site)),
        };
        let is_value = ["Vector2", "Color"].contains(&self.peek(object).ty.required().name());
        let (first, object) = if is_value { self.stable(object)? } else { held(self, object, "object")? };
        let (second, kind) = match &*target.kind {
            ExprKind::Index(_, index) => {
                held(self, index, "index").map(|(statement, index)| (statement, ExprKind::Index(object, index)))?
            }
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

    /// Puts a changed copy of a value in its place. Also gives what stands for the value afterwards.
    fn write_back(&mut self, place: &Expr, changed: impl FnOnce(&Expr) -> Expr) -> Outcome<(Value, Expr)> {
        let place = &self.through_getter(&self.unaliased(place));
        let peeked = self.peek(place);
        let ty = peeked.ty.required();
        if peeked.origin.is_some_and(|origin| self.is(Mark::GivesLive, origin)) {
            return problem(
                place.site,
                "this changes a vector that a node owns, through a function; set the node's property",
            );
        } else if !ty.is("Color") {
            self.note_change(place);
        }
        if !ty.is("SharedVector") {
            let variable = self.local(place.bare()).map(|local| local.symbol).or_else(|| self.symbol_of(place));
            self.written_back = variable.filter(|_| ty.is("Vector2"));
            let stored = self.store(place, &changed(place));
            self.written_back = None;
            return Ok((stored?, place.clone()));
        }
        let (statements, place) = match self.is_stored(place) {
            true => (String::new(), place.clone()),
            false => self.receiver(place).map(|vector| self.hold(vector, "vector", place.site))?,
        };
        let (vector, changed) = (self.receiver(&place)?, self.expression_as(&changed(&place), &Ty::api("Copied"))?);
        Ok((vector.method(&format!("set({})", changed.code), Ty::Void).after(&statements), place))
    }

    /// Whether it names where a vector is kept, and does not work one out.
    fn is_stored(&mut self, place: &Expr) -> bool {
        let is_kept = match &*place.bare().kind {
            ExprKind::Ident(_) => self.local(place.bare()).is_some() || self.symbol_of(place).is_some(),
            ExprKind::Member(owner, name) => match self.natural_type(owner).required() {
                Ty::Class(class) => self.class_field(*class, name).is_some(),
                owner => {
                    matches!(owner, Ty::Struct(..))
                        || ["Reference", "Record"].contains(&owner.name())
                        || self.is_live_vector(place)
                        || self.symbol_of(place).is_some()
                }
            },
            kind => matches!(kind, ExprKind::Index(..)),
        };
        is_kept && place.is_pure()
    }

    /// Whether it is a vector that something else holds, and not one that has just been worked out.
    pub fn is_held_vector(&mut self, expr: &Expr, value: &Value) -> bool {
        value.ty.required().is("Vector2")
            && match &*expr.bare().kind {
                ExprKind::Array(_) | ExprKind::Object(..) => false,
                ExprKind::Call(callee, ..)
                    if let ExprKind::Member(owner, _) = &*callee.kind
                        && ["Array", "Map"].contains(&self.peek(owner).ty.required().name()) =>
                {
                    true
                }
                // `add` and its like give the vector that they have changed.
                ExprKind::Call(..)
                    if let (root, steps) = self.changes(expr)
                        && !steps.is_empty() =>
                {
                    let (is_stored, origin) = (self.is_stored(&root), self.peek(&root).origin);
                    self.mark(Mark::Aliased, origin.filter(|_| is_stored));
                    is_stored
                }
                ExprKind::Call(..) => value.origin.is_some_and(|function| self.is(Mark::Aliased, function)),
                ExprKind::Index(..) => true,
                ExprKind::Conditional(_, a, b) | ExprKind::Logical(_, a, b) => [a, b].into_iter().any(|part| {
                    let value = self.peek(part);
                    self.is_held_vector(part, &value)
                }),
                _ => value.origin.is_some(),
            }
    }

    /// Notes that the vector in a place is changed, which whatever else holds it would see.
    fn note_change(&mut self, place: &Expr) {
        self.mark(Mark::Mutated, self.symbol_of(place).or(place.bare().as_symbol()));
        if self.is_live_vector(place) {
            return self.mark(Mark::Mutated, self.path_site(place));
        }
        let variable = self.local(place.bare()).map(|local| local.symbol).or_else(|| self.symbol_of(place));
        self.mark(Mark::Mutated, variable);
        let is_of_engine = matches!(&*place.bare().kind, ExprKind::Member(object, _) if { let ty = self.peek(object).ty; self.node_kind(ty.required()).is_some() });
        if variable.is_none_or(|symbol| self.is(Mark::Aliased, symbol)) && !is_of_engine {
            self.facts.habits.insert(Habit::SharesVectors);
        }
    }

    /// `vector.add(other)` and its like. `None` for any other call.
    pub fn change_vector(&mut self, object: &Expr, ty: &Ty, name: &str, call: &Call) -> Option<Outcome> {
        let (_, copying) = CHANGING.iter().find(|(changing, _)| *changing == name && ty.is_vector())?;
        let (root, mut steps) = self.changes(object);
        let root = self.through_getter(&root);
        steps.push((copying, call.site, call.arguments.to_vec()));
        let copy = |root: &Expr| {
            steps.iter().fold(root.clone(), |vector, (copying, site, arguments)| Expr {
                site: site.named("copy"),
                ..vector.member(copying).call(arguments.clone())
            })
        };
        let found = self.peek(&root);
        let is_held = found.ty.required().is("SharedVector")
            || found.origin.is_some_and(|origin| self.is(Mark::Aliased, origin) || self.is(Mark::GivesLive, origin));
        if !is_held && !self.is_stored(&root) {
            return Some(self.expression(&copy(&root), &Ty::Unknown));
        }
        Some(self.write_back(&root, copy).and_then(|(stored, vector)| match call.hint {
            Ty::Void => Ok(stored),
            _ => Ok(self.expression(&vector, &Ty::Unknown)?.into_owned().after(&(stored.statement() + "\n"))),
        }))
    }

    /// The vector that a chain of changes starts from, and for each change the method that gives a copy.
    fn changes(&mut self, expr: &Expr) -> (Expr, Vec<Change>) {
        let expr = self.unaliased(expr);
        if let ExprKind::Call(callee, _, arguments) = &*expr.kind
            && let ExprKind::Member(object, name) = &*callee.kind
            && let Some((_, copying)) = CHANGING.iter().find(|(changing, _)| changing == &&**name)
            && ["Vector2", "SharedVector"].contains(&self.peek(object).ty.required().name())
        {
            let (root, mut steps) = self.changes(object);
            steps.push((copying, expr.site, arguments.clone()));
            return (root, steps);
        }
        (expr, Vec::new())
    }
}
