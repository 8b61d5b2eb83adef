//! Functions as values.

use super::calls::Call;
use super::engine_values::strict;
use super::facts::Mark;
use super::rust_types::tuple;
use super::state::{Frame, Outcome, Translator, problem};
use super::ty::{Callable, Signature, Ty};
use super::value::{Precedence, Value, is_path};
use crate::rust::is_identifier;
use crate::syntax::ast::{Expr, ExprKind, Function, Ident, Site};

/// The closure that a parameter takes.
#[derive(Clone)]
pub(super) struct Wanted {
    pub params: Vec<Ty>,
    pub has_rest: bool,
    pub returns: Ty,
    pub style: Style,
    /// From this parameter on, they are one tuple.
    pub tuple_from: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    /// Nothing tells Rust its types, so they are written.
    Stored,
    Kept,
    Tracked,
    Effect,
    Mount,
    Borrowing,
}

impl Wanted {
    pub fn of(ty: &Ty) -> Option<Self> {
        let style = match ty.name() {
            _ if let Ty::Function(signature, _) = ty => {
                let Signature { params, has_rest, returns, .. } = Signature::clone(signature);
                return Some(Self { params, has_rest, returns, style: Style::Stored, tuple_from: None });
            }
            "Handler" => {
                let params = if let Ty::Tuple(parts) = ty.argument(0) { parts } else { Vec::new() };
                return Some(Self {
                    params,
                    has_rest: false,
                    returns: Ty::Void,
                    style: Style::Kept,
                    tuple_from: Some(0),
                });
            }
            "Reactive" => return Self::of(&Ty::function(Vec::new(), ty.argument(0))),
            "SignalSetter" => return Self::of(&Ty::function(vec![ty.argument(0)], Ty::Void)),
            "AnyEasing" => return Self::of(&strict(ty)),
            "Move" | "Paired" => Style::Kept,
            "Tracked" => Style::Tracked,
            "Effect" => Style::Effect,
            "Mount" => Style::Mount,
            "Borrow" | "Indexed" => Style::Borrowing,
            _ => return None,
        };
        let plain = Self::of(&ty.argument(0))?;
        Some(Self { style, tuple_from: (ty.is("Indexed") || ty.is("Paired")).then(|| plain.params.len() - 2), ..plain })
    }
}

impl Translator<'_> {
    pub fn function_value(&mut self, expr: &Expr, function: &Function, hint: &Ty) -> Outcome {
        let hint = &hint.inside("Compared").unwrap_or_else(|| hint.clone()).required().clone();
        if self.can_make(hint.name()) {
            return self.make(hint.name(), expr);
        }
        // As when a scene is loaded, and its loader gives a component.
        if hint.is("Element") && function.params.is_empty() {
            return self.inline(function, &Call { hint, ..Call::new(expr.site, &[]) });
        }
        let closure = self.closure(function, Wanted::of(hint))?;
        Ok(if hint.is("AnyEasing") { closure.typed(hint.clone()) } else { closure })
    }

    /// A closure of just the form that a parameter takes, from any function.
    pub fn callback(&mut self, expr: &Expr, ty: &Ty) -> Outcome {
        let ty = self.resolve(ty);
        let Some(wanted) = Wanted::of(&ty) else { return self.expression_as(expr, &ty) };
        if let Some(function) = expr.bare().as_function() {
            return self.closure(function, Some(wanted));
        }
        let found = self.peek(expr).ty;
        let Some(signature) = self.call_signature(found.required()) else {
            let found = self.expression(expr, &Ty::Unknown)?.ty;
            if let Ty::Hole(hole) = found.required() {
                self.fill(*hole, &Ty::function(wanted.params.iter().map(strict).collect(), strict(&wanted.returns)));
            }
            return problem(
                expr.site,
                format!("this is {}, where a function is wanted; give it a function's type", self.describe(&found)),
            );
        };
        let count =
            if signature.has_rest { wanted.params.len() } else { signature.params.len().min(wanted.params.len()) };
        let names = ["value", "other", "third"].into_iter().chain(std::iter::repeat("next")).take(count);
        let params: Vec<Ident> =
            names.enumerate().map(|(index, name)| Ident::made_up(name, expr.site.named("given").part(index))).collect();
        let wrapper = |this: &mut Self, function: &Expr| {
            let call = |function: Expr| Expr {
                site: expr.site.named("forward"),
                ..function.call(params.iter().map(Ident::read))
            };
            let body = if found.is_optional() && wanted.returns == Ty::Void {
                function.chain(call)
            } else {
                call(function.clone())
            };
            this.callback(&body.arrow(&params), &ty)
        };
        if expr.is_pure() {
            return wrapper(self, expr);
        }
        let function = self.expression(expr, &Ty::Unknown)?;
        let is_as_wanted =
            wanted.style == Style::Borrowing && wanted.tuple_from.is_none() && signature.params == wanted.params;
        if is_as_wanted
            && matches!(found, Ty::Function(_, Callable::Shared))
            && self.unify(&signature.returns, &strict(&wanted.returns))
        {
            return Ok(Value::new(format!("&*{}", function.receiver()), found).at(Precedence::Unary));
        }
        self.keeping(function, expr.site, wrapper)
    }

    /// A closure that owns a value which has been translated outside it.
    pub fn keeping(&mut self, value: Value, site: Site, closure: impl FnOnce(&mut Self, &Expr) -> Outcome) -> Outcome {
        let is_copy = self.is_copy(&value.ty);
        let (statement, kept) = match value {
            _ if value.is_const || value.code.is_empty() || (is_identifier(&value.code) && !value.needs_clone) => {
                (String::new(), value)
            }
            _ if is_identifier(&value.code) && value.code != "self" => {
                (format!("let {0} = {0}.clone();\n", value.code), value)
            }
            _ => self.keep(value, "kept"),
        };
        let kept = self.stand_in(Value { needs_clone: !is_copy && !kept.is_const, ..kept }, site);
        let mut closure = closure(self, &kept)?;
        if !statement.is_empty() && closure.code.starts_with('|') {
            closure.code.insert_str(0, "move ");
        }
        let ty = match closure.ty.clone() {
            Ty::Function(signature, Callable::Closure { site, is_copy: was }) => {
                Ty::Function(signature, Callable::Closure { site, is_copy: was && is_copy })
            }
            ty => ty,
        };
        Ok(closure.typed(ty).after(&statement))
    }

    /// A closure of Rust's own, of exactly these types.
    pub fn as_closure(&mut self, function: &Value, params: Vec<Ty>, returns: Ty, site: Site) -> Outcome {
        let wanted = Ty::function(params, returns);
        match (&function.ty, &wanted) {
            (Ty::Function(own, Callable::Closure { .. } | Callable::Item(_)), Ty::Function(..))
                if own.generics.is_empty() && self.unify(&Ty::Function(own.clone(), Callable::Shared), &wanted) =>
            {
                Ok(function.clone())
            }
            _ => self.keeping(function.clone(), site, |this, function| {
                this.callback(&Expr { site: site.named("adapted"), ..function.clone() }, &wanted)
            }),
        }
    }

    /// `None` if the value is no function, nor what that would give.
    pub fn as_func(&mut self, function: &Value, signature: &Signature, site: Site) -> Option<Outcome> {
        let wanted = Ty::Function(signature.clone().into(), Callable::Shared);
        let Some(own) = self.call_signature(&function.ty) else {
            let fixed = (signature.returns != Ty::Void)
                .then(|| self.coerce(function.clone(), &signature.returns, site).ok())??;
            return Some(self.constant_func(fixed, wanted, site));
        };
        if own.params.is_empty()
            && own.returns != Ty::Void
            && let Ty::Function(_, callable) = function.ty
        {
            // It may be a prop's getter in the end.
            self.mark(Mark::Tracked, callable.site());
        }
        if function.ty.is("Reactive") && self.unify(&Ty::function(Vec::new(), own.returns), &wanted) {
            return Some(Ok(function.clone().typed(wanted)));
        }
        let closure = match &function.ty {
            Ty::Function(own, Callable::Closure { .. } | Callable::Item(_)) if own.has_rest && signature.has_rest => {
                Ok(function.clone())
            }
            _ => self.as_closure(function, signature.params.clone(), signature.returns.clone(), site),
        };
        Some(closure.map(|closure| closure.wrap("Func::new", self.resolve(&wanted))))
    }

    /// A function that gives a value, from either.
    pub fn as_getter(&mut self, value: &Value, item: &Ty, site: Site) -> Outcome {
        let getter = Ty::function(Vec::new(), item.clone());
        if self.call_signature(&value.ty).is_some() {
            return self.coerce(value.clone(), &getter, site);
        }
        let fixed = self.coerce(value.clone(), item, site)?;
        self.constant_func(fixed, getter, site)
    }

    fn constant_func(&mut self, value: Value, ty: Ty, site: Site) -> Outcome {
        Ok(self.keeping(value, site, |this, value| this.callback(&value.arrow(&[]), &ty))?.wrap("Func::new", ty))
    }

    fn closure(&mut self, function: &Function, wanted: Option<Wanted>) -> Outcome {
        let mut wanted = wanted.unwrap_or_else(|| {
            let params = (0..function.params.len()).map(|index| self.parameter_type(function, index, None)).collect();
            let has_rest = function.params.last().is_some_and(|last| last.is_rest);
            Wanted { params, has_rest, returns: Ty::Unknown, style: Style::Stored, tuple_from: None }
        });
        if function.only_value().is_none() && !["Truth", "AnyEntries", "Compared"].contains(&wanted.returns.name()) {
            wanted.returns = strict(&wanted.returns);
        }
        let is_kept = wanted.style != Style::Borrowing;
        let is_tracked = matches!(wanted.style, Style::Tracked | Style::Effect)
            || self.is(Mark::Tracked, function.site)
            || (!is_kept && self.is_tracked());
        let frame = Frame {
            is_kept,
            is_tracked,
            takes_cleanup: matches!(wanted.style, Style::Effect | Style::Mount),
            ..Frame::default()
        };
        let ((patterns, body), frame) =
            self.in_function(function, frame, &wanted.returns, wanted.style == Style::Stored, |this| {
                let mut start = String::new();
                let patterns = this.closure_parameters(function, &wanted, &mut start)?;
                Ok((patterns, this.body(function, &start)))
            })?;

        let (clones, is_copy) = if is_kept { self.clones_for(&frame) } else { (String::new(), true) };
        let signature = Signature {
            generics: Vec::new(),
            params: wanted.params.clone(),
            has_rest: wanted.has_rest,
            returns: frame.returns,
        };
        let ty = Ty::Function(signature.into(), Callable::Closure { site: function.site, is_copy });
        // Clippy would have the function itself, in place of a closure that only calls it.
        let called = body.code.strip_suffix(&format!("({patterns})")).filter(|_| body.precedence == Precedence::Atom);
        let is_native = |name: &str| {
            self.bindings.values().all(|it| !matches!(it, super::state::Binding::Local(local) if local.name == name && !matches!(local.ty, Ty::Function(_, Callable::Closure { .. } | Callable::Item(_)))))
        };
        let own = frame.captures.values().next().filter(|_| frame.captures.len() == 1).map(|(local, _)| local);
        match called {
            Some(name) if own.is_some_and(|own| own.name == name) && is_native(name) => {
                let needs_clone =
                    if is_kept { !clones.is_empty() } else { own.is_some_and(|own| !self.is_copy(&own.ty)) };
                return Ok(Value { needs_clone, ..Value::new(name, ty) });
            }
            Some(path)
                if frame.captures.is_empty()
                    && (is_path(path) || (is_identifier(path) && self.is_function_item(path))) =>
            {
                return Ok(Value::new(path, ty));
            }
            // A `Func` only derefs to a function, so it needs the closure.
            Some(name) if own.is_some_and(|own| own.name == name) => self.allow("clippy::redundant_closure"),
            _ => {}
        }
        let code = match &ty {
            Ty::Function(signature, _) if body.is_vague && wanted.style == Style::Stored => {
                format!("{} {{ {} }}", self.arrow(&signature.returns), body.inline())
            }
            _ => format!(" {}", body.owned()),
        };
        let has_captures = !frame.captures.is_empty() || self.mentions_stand_in(function);
        let closure =
            Value::new(format!("{}|{patterns}|{code}", if is_kept && has_captures { "move " } else { "" }), ty);
        Ok(Value { is_vague: body.is_vague && wanted.style != Style::Stored, ..closure.at(Precedence::Lowest) }
            .after(&clones))
    }

    /// A closure that the translator has made up may hold a variable that it has made up too.
    fn mentions_stand_in(&self, function: &Function) -> bool {
        function.site.part != 0 && self.bindings.values().any(|it| matches!(it, super::state::Binding::Translated(value) if !value.is_const && !value.code.is_empty()))
    }

    fn is_function_item(&self, name: &str) -> bool {
        let name = crate::rust::bare(name);
        let is_item = |(symbol, own): (&Site, &String)| {
            own == name && self.names.items.get(symbol).is_some_and(|item| item.as_function().is_some())
        };
        ["vector2", "color", "now"].contains(&name) || self.names.value_names.iter().any(is_item)
    }

    fn closure_parameters(&mut self, function: &Function, wanted: &Wanted, start: &mut String) -> Outcome<String> {
        let mut patterns = Vec::new();
        for (index, ty) in wanted.params.iter().enumerate().filter(|(_, ty)| !ty.is("Ignored")) {
            let param = function.params.get(index);
            if let Some(written) =
                param.and_then(|param| param.ty.as_ref()).filter(|_| self.resolve(ty).required().is_open())
            {
                let declared = self.annotation(written);
                self.unify(ty.required(), declared.required());
            }
            if let Some(param) = param
                .filter(|param| param.ty.is_none() && wanted.style == Style::Stored && param.pattern.site.part == 0)
            {
                // For a look at the function before it is known what is wanted of it.
                let own = Ty::Hole(param.pattern.site.named("type"));
                if self.resolve(&own).is_open() && !self.resolve(ty).required().is_open() {
                    self.unify(&own, ty);
                }
            }
            let pattern = match param {
                Some(param) if param.is_rest != (wanted.has_rest && index + 1 == wanted.params.len()) => {
                    return problem(param.pattern.site, "a rest parameter is not ported here; name each argument");
                }
                Some(param) => self
                    .function_parameter(function, index, ty, start)
                    .map(|it| if it.starts_with('_') && param.pattern.site.part != 0 { "_".to_owned() } else { it })?,
                None => "_".to_owned(),
            };
            patterns.push(if wanted.style == Style::Stored {
                format!("{pattern}: {}", self.rust_type(ty))
            } else {
                pattern
            });
        }
        for extra in function.params.iter().skip(wanted.params.len()) {
            if !extra.is_optional
                && extra.pattern.names().iter().any(|name| {
                    self.program.module(function.site).references_in(function.site).any(|it| it == name.site())
                })
            {
                return problem(
                    extra.pattern.site,
                    "nothing is given for this parameter in a port; name its value from outside",
                );
            }
            let declared = extra.ty.as_ref().map(|ty| self.annotation(ty));
            *start += &self.declare(&extra.pattern, declared.filter(|_| extra.pattern.default.is_none()), None)?;
        }
        if let Some(from) = wanted.tuple_from {
            let parts = patterns.split_off(from);
            patterns.push(if parts.iter().all(|part| part == "_") { "_".to_owned() } else { tuple(parts) });
        }
        Ok(patterns.join(", "))
    }

    /// A function that is called where it is written is a block.
    pub fn inline(&mut self, function: &Function, call: &Call) -> Outcome {
        let missing = Expr::new(call.site.named("missing"), ExprKind::Null);
        let hint = Some(strict(call.hint)).filter(|hint| !hint.contains(&Ty::is_open)).unwrap_or_default();
        let frame = Frame { is_tracked: self.is_tracked(), inline: Some(false), ..Frame::default() };
        let (body, frame) = self.in_function(function, frame, &hint, true, |this| {
            let mut start = String::new();
            for (index, param) in function.params.iter().enumerate() {
                let declared = param.ty.as_ref().map(|ty| this.annotation(ty)).filter(|_| !param.is_optional);
                start +=
                    &this.declare(&param.pattern, declared, Some(call.arguments.get(index).unwrap_or(&missing)))?;
            }
            Ok(this.body(function, &start))
        })?;
        let code = if frame.inline == Some(true) { format!("'call: {{\n{}\n}}", body.inline()) } else { body.owned() };
        Ok(Value { is_scope: true, ..Value::new(code, frame.returns).at(body.precedence) })
    }
}
