//! Calls of the game's own functions, and the way to all others.

use super::arrays::spread_of;
use super::engine_values::strict;
use super::facts::Mark;
use super::overloads::property_of_setter;
use super::state::{Outcome, Translator, problem};
use super::templates::callee;
use super::ty::{Callable, Signature, Ty};
use super::value::Value;
use crate::project::program::Target;
use crate::syntax::ast::{Expr, ExprKind, Function, Ident, MethodKind, Name, Site, Type};

#[derive(Clone, Copy)]
pub(super) struct Call<'c> {
    pub site: Site,
    pub types: &'c [Type],
    pub arguments: &'c [Expr],
    pub hint: &'c Ty,
}

impl<'c> Call<'c> {
    pub fn new(site: Site, arguments: &'c [Expr]) -> Self {
        Self { site, types: &[], arguments, hint: &Ty::Unknown }
    }

    pub fn argument(&self, index: usize) -> Outcome<&'c Expr> {
        self.arguments.get(index).map_or_else(|| problem(self.site, "an argument is missing here; give it"), Ok)
    }
}

/// The types of one call of a generic function. Each that is not written is a hole.
pub(super) struct Instance {
    pub types: Vec<(Name, Ty)>,
    /// What the holes held in the last pass, for those that no argument fills.
    earlier: Vec<(Site, Ty)>,
}

impl Translator<'_> {
    pub fn call(&mut self, expr: &Expr, function: &Expr, types: &[Type], arguments: &[Expr], hint: &Ty) -> Outcome {
        let call = Call { site: expr.site, types, arguments, hint };
        let aliased = self.symbol_of(function).filter(|&symbol| self.is(Mark::Alias, symbol));
        let aliased = aliased.and_then(|symbol| self.names.items.get(&symbol)?.value.clone());
        let function = &aliased
            .filter(|value| matches!(*value.kind, ExprKind::Member(..)))
            .unwrap_or_else(|| self.unaliased(function));
        match (&*function.kind, self.target_of(function)) {
            (ExprKind::Function(inner), _) => self.inline(inner, &call),
            (ExprKind::Super(this), _) => self.construct_base(this, &call),
            (_, Some(Target::Engine(name))) => {
                let globals = self.stand_in(Value::new("", Ty::api("Globals")), function.site);
                self.call_member(function, &globals, &name, &call)
            }
            (ExprKind::Member(object, name), None) => self.call_member(function, object, name, &call),
            _ => {
                let function = self.receiver(function)?;
                self.call_value(function, &call)
            }
        }
    }

    fn call_member(&mut self, function: &Expr, object: &Expr, name: &str, call: &Call) -> Outcome {
        if let ExprKind::Super(this) = &*object.kind {
            return self.call_base_method(this, name, MethodKind::Plain, call);
        }
        let ty = self.peek(object).ty.required().clone();
        if let Some(rewritten) = self.rewritten_call(object, &ty, name, call) {
            return rewritten;
        }
        if ty.is("SharedVector") {
            let vector = self.expression_as(object, &Ty::api("Vector2"))?;
            let vector = self.stand_in(vector, object.site);
            return self.call_member(function, &vector, name, call);
        }
        if let Some((class, method)) = self.method_of(&ty, name) {
            return self.call_method(object, class, &method, call);
        }
        let overloads = if self.own_member(&ty, name) { Vec::new() } else { self.overloads(&ty, name) };
        if overloads.first().is_some_and(|first| first.is_method) {
            let is_left_out = overloads[0].template.is_empty() && object.is_pure();
            let receiver = if is_left_out { Value::default() } else { self.receiver(object)? };
            return self.call_overloads(&receiver, &overloads, call);
        }
        let again = |object: &Expr| {
            Expr::new(call.site, ExprKind::Call(object.member(name), call.types.to_vec(), call.arguments.to_vec()))
        };
        if let Some(dispatched) = self.dispatched(object, &ty, name, again) {
            return self.expression(&dispatched, call.hint);
        }
        let function = self.member(function, object, name, &Ty::Unknown)?;
        self.call_value(function, call)
    }

    /// The methods that are said in terms of others.
    fn rewritten_call(&mut self, object: &Expr, ty: &Ty, name: &str, call: &Call) -> Option<Outcome> {
        let is_function = matches!(ty, Ty::Function(..)) || ty.is("Reactive");
        let rewritten = match (name, call.arguments) {
            _ if let Some(changed) = self.change_vector(object, ty, name, call) => return Some(changed),
            ("constructor", _) if let Some(Ty::Class(class)) = ty.inside("ClassOf") => {
                return Some(self.construct(class, call));
            }
            // A class as a value is the function that makes its objects.
            ("constructor", _) if is_function => object.call(call.arguments.to_vec()),
            ("value", []) if is_function => {
                if let Ty::Function(_, Callable::Closure { .. }) = ty {
                    self.allow("clippy::redundant_closure");
                }
                let was_tracked = std::mem::take(&mut self.frame().is_tracked);
                let value = self.expression(&object.call([]), call.hint);
                self.frame().is_tracked = was_tracked;
                return Some(value.map(|value| Value::new(format!("untrack({})", value.lazily()), value.ty)));
            }
            // What `init` does to a module's variable that must be worked out at the start.
            ("force", []) if call.site.part != 0 => return Some(self.expression(object, &Ty::Unknown)),
            ("bind", [_]) if is_function => object.clone(),
            ("toString", []) if !matches!(ty, Ty::Class(_)) => object.global("String").call([object.clone()]),
            ("map", [_]) if ["Children", "Element"].contains(&call.hint.name()) && ty.is("Array") => {
                object.member("mapToChildren").call(call.arguments.to_vec())
            }
            (_, [change])
                if ty.is("Ref")
                    && change.as_function().is_some()
                    && let Some(property) = property_of_setter(name) =>
            {
                object.member(name).call([change.call([object.member("node").member(&property)])])
            }
            ("push" | "unshift", _)
                if ty.is("Array")
                    && object.is_pure()
                    && (*strict(call.hint).required() == Ty::Number || call.hint.is("Printed")) =>
            {
                return Some(self.effect(&object.member(name).call(call.arguments.to_vec())).and_then(|added| {
                    Ok(self.expression(&object.member("length"), &Ty::Unknown)?.after(&(added.statement() + "\n")))
                }));
            }
            // Each gives its map or its set back.
            ("set" | "add", _)
                if ["Map", "Set"].contains(&ty.name())
                    && *call.hint != Ty::Void
                    && !(call.hint.is_open() && object.is_pure()) =>
            {
                return Some(self.receiver(object).and_then(|whole| {
                    let (statement, whole) = self.hold(whole, "whole", object.site);
                    let change = self.effect(&whole.member(name).call(call.arguments.to_vec()))?.statement();
                    Ok(Value { needs_clone: statement.is_empty(), ..self.expression(&whole, &Ty::Unknown)? }
                        .after(&format!("{statement}{change}\n")))
                }));
            }
            (_, [callback, ..])
                if ty.is("Array")
                    && callback
                        .as_function()
                        .is_some_and(|it| it.params.len() == 3 + usize::from(name == "reduce")) =>
            {
                return Some(self.call_with_whole(object, name, call));
            }
            ("toSorted", []) if ty.is("Array") => object.member("slice").call([]).member("sort").call([]),
            ("sort", []) if matches!(self.resolve(&ty.argument(0)), Ty::Enum(symbol) if self.is_text_enum(symbol)) => {
                let [a, b] = ["a", "b"].map(|name| Ident::made_up(name, call.site.named(name)));
                object.member(name).call([a.read().member("$compare").call([b.read()]).arrow(&[a, b])])
            }
            ("join", [separator])
                if let Ty::Tuple(parts) = ty
                    && object.is_pure()
                    && separator.is_pure() =>
            {
                let parts = (0..parts.len()).flat_map(|index| [separator.clone(), object.index(index)]);
                object.with(ExprKind::Template(parts.skip(1).collect()))
            }
            _ if self.has_member(ty, name) => return None,
            // Whatever would be awaited is there at once.
            ("then", [then]) if *ty == Ty::Void => {
                return Some(
                    self.effect(object)
                        .and_then(|first| Ok(self.effect(&then.call([]))?.after(&(first.statement() + "\n")))),
                );
            }
            ("then", [then]) => then.call([object.clone()]),
            ("catch", [_]) => object.clone(),
            _ if matches!(ty, Ty::Tuple(_) | Ty::Enum(_)) || ty.is("Color") => {
                let plain = self.expression(object, &Ty::Unknown).map(super::coerce::present).and_then(|value| {
                    match value.ty {
                        Ty::Enum(symbol) => Ok(self.enum_value(&value, symbol)),
                        _ => self.items(value, object.site),
                    }
                });
                return Some(plain.and_then(|plain| {
                    let plain = self.stand_in(plain, object.site);
                    self.call_member(&plain.member(name), &plain, name, call)
                }));
            }
            _ => return None,
        };
        Some(self.expression(&Expr { site: call.site.named("rewritten"), ..rewritten }, call.hint))
    }

    /// `array.filter((item, index, all) => ..)`, whose last parameter is only another name for the array.
    fn call_with_whole(&mut self, array: &Expr, name: &str, call: &Call) -> Outcome {
        let mut function = call.argument(0)?.as_function().map(|it| Function::clone(it)).unwrap_or_default();
        let whole = function.params.pop().and_then(|param| param.pattern.as_name().cloned());
        let Some(whole) = whole else {
            return problem(function.site, "the array is not taken apart here; give it a name");
        };
        let declaration = self.declare(&whole.pattern(), None, Some(array))?;
        let arguments = [&[Expr::function(function)], &call.arguments[1..]].concat();
        let result = self.call_member(array, &whole.read(), name, &Call { arguments: &arguments, ..*call })?;
        Ok(result.after(&declaration))
    }

    pub fn call_value(&mut self, function: Value, call: &Call) -> Outcome {
        let function = super::coerce::present(Value { ty: self.resolve(&function.ty), ..function });
        match &function.ty {
            Ty::Function(_, Callable::Component(symbol)) => self.call_component(*symbol, call),
            ty if let Some(Ty::Class(class)) = ty.inside("ClassOf") => self.construct(class, call),
            Ty::Function(signature, callable) => {
                let result = self.call_function(&callee(&function), signature, callable.site(), call)?;
                Ok(Value { calls_item: matches!(callable, Callable::Item(_)), ..result })
            }
            ty => match self.overloads(ty, "call") {
                overloads if !overloads.is_empty() => {
                    let result = self.call_overloads(&function, &overloads, call)?;
                    Ok(Value { origin: function.origin.filter(|_| ty.is("Computed")).or(result.origin), ..result })
                }
                _ if ty.is_open() => {
                    problem(call.site, "the type of this function is not known; give its variable or parameter one")
                }
                _ => problem(
                    call.site,
                    format!("this is {}, which cannot be called; give it a function's type", self.describe(ty)),
                ),
            },
        }
    }

    /// `site` is that of the function, if it is known.
    pub fn call_function(&mut self, callee: &str, signature: &Signature, site: Option<Site>, call: &Call) -> Outcome {
        let (arguments, returns) = self.arguments(signature, site, call)?;
        Ok(self.result(format!("{callee}({})", arguments.join(", ")), returns, site))
    }

    pub fn result(&mut self, code: String, ty: Ty, site: Option<Site>) -> Value {
        if self.is_tracked() {
            self.mark(Mark::Tracked, site);
        }
        self.has_read_state |= !self.frames.iter().any(|frame| frame.is_kept);
        let is_soft = ty.is_optional() && site.is_some_and(|site| self.is(Mark::Missable, site));
        Value { origin: site, is_soft, ..Value::new(code, ty) }
    }

    /// Their code, and the type of the result.
    pub fn arguments(&mut self, signature: &Signature, site: Option<Site>, call: &Call) -> Outcome<(Vec<String>, Ty)> {
        let fixed = signature.params.len() - usize::from(signature.has_rest);
        let mut given = if signature.has_rest { None } else { self.unspread(call.arguments, fixed) }
            .unwrap_or_else(|| call.arguments.to_vec());
        if let Some(extra) =
            given.get(fixed..).filter(|_| !signature.has_rest).and_then(|extra| extra.iter().find(|it| !it.is_pure()))
        {
            return problem(extra.site, "the function takes no such argument; work it out in a statement of its own");
        }
        let rest = given.split_off(fixed.min(given.len()));
        given.resize_with(fixed, || Expr::new(call.site.named("missing"), ExprKind::Null));
        given.extend(signature.has_rest.then(|| Expr::new(call.site.named("rest"), ExprKind::Array(rest))));

        let instance = self.instantiate(&signature.generics, call);
        let wanted: Vec<(Expr, Ty)> =
            given.into_iter().zip(signature.params.iter().map(|ty| ty.substitute(&instance.types))).collect();
        let returns = signature.returns.substitute(&instance.types);
        let values = self.generic_arguments(&wanted, &returns, &instance, call, |this, index, ty| {
            let (argument, slot) = (&wanted[index].0, site.map(|site| site.part(index)));
            if slot.is_some_and(|slot| this.is(Mark::Mutated, slot)) && this.is_live_vector(argument) {
                return problem(
                    argument.site,
                    "the function changes this vector, which a node owns; have it return the new one, and set that",
                );
            }
            let value = this.expression(argument, &this.resolve(ty))?;
            slot.into_iter().for_each(|slot| this.flow(&value, slot));
            this.coerce(value, ty, argument.site)
        })?;
        instance
            .types
            .iter()
            .filter(|(name, _)| site.is_some_and(|site| self.is(Mark::Compared, site.named(name))))
            .cloned()
            .collect::<Vec<_>>()
            .iter()
            .for_each(|(_, ty)| self.compare(ty));
        Ok((values.iter().map(Value::owned).collect(), self.resolve(&returns)))
    }

    /// `f(...pair)` as `f(pair[0], pair[1])`, for a function of so many parameters.
    pub fn unspread(&mut self, arguments: &[Expr], count: usize) -> Option<Vec<Expr>> {
        let index = arguments.iter().position(|argument| spread_of(argument).is_some())?;
        let whole = spread_of(&arguments[index]).filter(|whole| whole.is_pure())?;
        let length = if let Ty::Tuple(parts) = self.natural_type(whole) {
            parts.len()
        } else {
            (count + 1).checked_sub(arguments.len())?
        };
        Some(
            [
                &arguments[..index],
                &(0..length).map(|item| whole.index(item)).collect::<Vec<_>>(),
                &arguments[index + 1..],
            ]
            .concat(),
        )
    }

    pub fn instantiate(&mut self, generics: &[Name], call: &Call) -> Instance {
        let mut instance = Instance { types: Vec::new(), earlier: Vec::new() };
        for (index, name) in generics.iter().enumerate() {
            let hole = call.site.named(name);
            instance.earlier.extend(self.facts.holes.remove(&hole).map(|earlier| (hole, earlier)));
            let ty = call.types.get(index).map_or(Ty::Hole(hole), |written| self.annotation(written));
            let is_placeholder = call
                .arguments
                .first()
                .is_some_and(|first| matches!(&*first.kind, ExprKind::NonNull(inner) if inner.is_null()));
            instance.types.push((name.clone(), if is_placeholder { ty.optional() } else { ty }));
        }
        instance
    }

    /// Translates arguments in the order that tells most of the types: variables, what is wanted of the result, literals, functions.
    pub fn generic_arguments(
        &mut self,
        wanted: &[(Expr, Ty)],
        returns: &Ty,
        instance: &Instance,
        call: &Call,
        mut translate: impl FnMut(&mut Self, usize, &Ty) -> Outcome,
    ) -> Outcome<Vec<Value>> {
        let turn = |argument: &Expr| match &*argument.kind {
            _ if instance.types.is_empty() => 0,
            ExprKind::Function(_) => 2,
            ExprKind::Null | ExprKind::Text(_) | ExprKind::Array(_) | ExprKind::Object(..) => 1,
            _ => 0,
        };
        let mut values = vec![Ok(Value::default()); wanted.len()];
        for now in 0..3 {
            let hint = strict(call.hint);
            if now == 1
                && !instance.types.is_empty()
                && !hint.is_open()
                && hint != Ty::Void
                && self.is_nameable(&hint)
                && returns.contains(&|part| self.resolve(part).is_open())
            {
                self.unify(&returns.inside("Fresh").unwrap_or_else(|| returns.required().clone()), hint.required());
            }
            for (index, (_, ty)) in wanted.iter().enumerate().filter(|(_, (argument, _))| turn(argument) == now) {
                let ty = if instance.types.is_empty() { ty.clone() } else { self.resolve(ty) };
                values[index] = translate(self, index, &ty);
            }
        }
        for (hole, earlier) in &instance.earlier {
            if !self.facts.holes.contains_key(hole) {
                self.fill(*hole, earlier);
            }
        }
        values.into_iter().collect()
    }
}
