//! The signatures and bodies of functions, and what they return.

use super::annotations::is_never;
use super::facts::Mark;
use super::rust_types::generics;
use super::state::{Frame, Outcome, Storage, Translator};
use super::ty::{STRING, Signature, Text, Ty};
use super::value::{Precedence, Value};
use crate::syntax::ast::{Expr, ExprKind, Function, Ident, Site};

/// From how many parameters on clippy would have a struct.
const MANY_PARAMETERS: usize = 8;

/// What a `return` does, and then gives.
pub(super) struct Returned {
    pub effect: Option<Value>,
    pub value: Option<Value>,
}

impl Translator<'_> {
    /// That of an item or a method. `context` is the type that its variable is declared with.
    pub fn signature(&mut self, function: &Function, context: Option<&Signature>) -> Signature {
        let mut params: Vec<Ty> =
            (0..function.params.len()).map(|index| self.parameter_type(function, index, context)).collect();
        for (ty, param) in params.iter_mut().zip(&function.params) {
            let is_only_read =
                |name: &Ident| !self.is(Mark::Captured, name.site()) && !self.is(Mark::Assigned, name.site());
            if *ty == STRING && param.pattern.as_name().is_some_and(is_only_read) {
                *ty = Ty::Text(Text::Borrowed);
            }
        }
        let declared = function
            .returns
            .as_ref()
            .map(|returns| {
                if is_never(returns) && self.ends(&function.body) {
                    Ty::Never
                } else {
                    self.returned_annotation(returns)
                }
            })
            .or(context.map(|it| it.returns.clone()));
        let returns = declared.filter(|ty| !ty.is_open()).map(|ty| self.slot_type(ty, function.site));
        let is_generic = |generic: &&Ident| self.names.generics.contains(&generic.site());
        Signature {
            generics: function.generics.iter().filter(is_generic).map(|generic| generic.name.clone()).collect(),
            params,
            has_rest: function.params.last().is_some_and(|last| last.is_rest),
            returns: returns.or_else(|| self.facts.returns.get(&function.site).cloned()).unwrap_or_default(),
        }
    }

    pub fn parameter_type(&mut self, function: &Function, index: usize, context: Option<&Signature>) -> Ty {
        let param = &function.params[index];
        if param.ty.as_ref().is_some_and(is_never) {
            return Ty::api("Unhandled");
        }
        let declared = param.ty.as_ref().map(|ty| self.annotation(ty)).or_else(|| context?.params.get(index).cloned());
        let hole = Ty::Hole(param.pattern.site.named("type"));
        let ty = declared.unwrap_or(if param.is_rest { Ty::array(hole) } else { hole });
        if param.is_optional { ty.optional() } else { self.slot_type(ty, function.site.part(index)) }
    }

    /// Binds a parameter, and tells the function's callers what becomes of it.
    pub fn function_parameter(
        &mut self,
        function: &Function,
        index: usize,
        ty: &Ty,
        start: &mut String,
    ) -> Outcome<String> {
        let (pattern, slot) = (&function.params[index].pattern, function.site.part(index));
        if let Some(symbol) = pattern.as_name().map(Ident::site) {
            for (mark, from, to) in
                [(Mark::Tested, symbol, slot), (Mark::Mutated, symbol, slot), (Mark::Missable, slot, symbol)]
            {
                self.mark(mark, self.is(mark, from).then_some(to));
            }
        }
        self.parameter(pattern, ty, start)
    }

    /// Translates in a function's own frame. Its result has the type that is `wanted`, or else the one that it declares or gives.
    pub fn in_function<T>(
        &mut self,
        function: &Function,
        frame: Frame,
        wanted: &Ty,
        is_direct: bool,
        translate: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<(T, Frame)> {
        let (site, given) = (function.site, self.resolve(&wanted.inside("Compared").unwrap_or_else(|| wanted.clone())));
        let declared = match function
            .returns
            .as_ref()
            .filter(|_| given.is_open())
            .map(|returns| self.returned_annotation(returns))
        {
            Some(ty) if !ty.is_open() => {
                Some(self.slot_type(if is_direct { ty } else { self.storable(&ty, site) }, site))
            }
            _ => Some(given.clone()).filter(|given| !given.is_open()),
        };
        let seen = declared.is_none().then_some(Ty::Never);
        let returns = declared
            .or_else(|| self.known.returns.get(&site).filter(|_| self.peeking.is_none()).cloned())
            .unwrap_or_default();
        let outer = (self.bindings.clone(), std::mem::take(&mut self.is_stepping), self.statement, self.narrowed.len());
        self.frames.push(Frame { site, statement: self.statement, returns, seen, ..frame });
        self.level += 1;
        let translated = translate(self);
        self.level -= 1;
        (self.bindings, self.is_stepping, self.statement) = (outer.0, outer.1, outer.2);
        self.narrowed.truncate(outer.3);

        let mut frame = self.frames.pop().unwrap_or_default();
        if let Some(seen) = &frame.seen {
            // What is used at once need not be of a type that can be kept.
            let is_kept_as_is = is_direct
                && given == Ty::Unknown
                && !self.is(Mark::Overridden, site)
                && (seen.is("Element") || *seen == Ty::Text(Text::Static));
            frame.returns = match seen {
                Ty::Never => Ty::Void,
                _ if is_kept_as_is => seen.clone(),
                _ => self.slot_type(self.storable(seen, site), site),
            };
            if self.peeking.is_none() {
                self.facts.returns.insert(site, frame.returns.clone());
            }
        }
        if let Ty::Hole(hole) = given {
            self.fill(hole, &frame.returns);
        }
        if wanted.is("Compared") {
            self.compare(&frame.returns);
        }
        Ok((translated?, frame))
    }

    /// A function's body after some statements, as one expression.
    pub fn body(&mut self, function: &Function, start: &str) -> Value {
        let is_bare = |statement: &crate::syntax::ast::Stmt| {
            statement.comments.before.iter().all(String::is_empty)
                && statement.comments.doc.is_empty()
                && statement.comments.after.is_none()
        };
        if let Some(value) = function.only_value().filter(|_| function.body.iter().all(is_bare)) {
            let temporaries = self.temporaries.len();
            let result = self.returned(Some(value)).map(|Returned { effect, value }| match (effect, value) {
                (Some(effect), Some(value)) => value.after(&(effect.statement() + "\n")),
                (Some(effect), None)
                    if effect.ty == Ty::Void
                        && effect.raw.is_none()
                        && !effect.code.is_empty()
                        && !effect.code.starts_with("if ") =>
                {
                    effect
                }
                (Some(effect), None) => {
                    Value::new(format!("{{\n{}\n}}", effect.statement()), Ty::Void).at(Precedence::Lowest)
                }
                (None, value) => value.unwrap_or_default(),
            });
            self.temporaries.truncate(temporaries);
            let refused = |this: &mut Self, problem| {
                Value::new(format!("{{\n{}\n}}", this.refusal(value.site, problem)), Ty::Unknown).at(Precedence::Lowest)
            };
            return result.unwrap_or_else(|problem| refused(self, problem)).after(start);
        }
        let is_void = self.frame().returns == Ty::Void;
        let mut flow = self.block(&function.body, is_void || self.ends(&function.body));
        if !flow.ends {
            flow.code += &self.fall_off(function.site);
        }
        Value::new(format!("{{\n{start}{}\n}}", flow.code.trim_end()), Ty::Unknown).at(Precedence::Lowest)
    }

    /// What a function gives that ends without a `return`.
    fn fall_off(&mut self, site: Site) -> String {
        let is_declared = self.frame().seen.is_none();
        match self.returned(None) {
            Ok(returned) => returned.value.map(|value| value.code).unwrap_or_default(),
            // TypeScript has checked that it cannot.
            Err(_) if is_declared => "unreachable!()".to_owned(),
            Err(problem) => self.refusal(Site { start: site.end.saturating_sub(1), ..site }, problem),
        }
    }

    pub fn returned(&mut self, expr: Option<&Expr>) -> Outcome<Returned> {
        let (site, takes_cleanup, is_inferred) =
            (self.frame().site, self.frame().takes_cleanup, self.frame().seen.is_some());
        let natural = match expr {
            Some(expr)
                if (is_inferred || takes_cleanup)
                    && !matches!(&*expr.kind, ExprKind::Assign(it) if it.operator.is_none() || takes_cleanup) =>
            {
                self.natural_type(expr)
            }
            Some(_) if !is_inferred => Ty::Unknown,
            _ => Ty::Void,
        };
        if let Some(seen) = self.frame().seen.clone() {
            let joined = self.join(&seen, &natural);
            // A failure must not make it look like a function that returns nothing.
            self.frame().seen = Some(if natural == Ty::Unknown && seen == Ty::Never {
                natural.clone()
            } else {
                joined.unwrap_or(seen)
            });
        }
        let wanted = self.frame().returns.clone();
        let (effect, value) = match expr {
            Some(expr) if takes_cleanup && self.call_signature(natural.required()).is_some() => {
                (Some(expr.global("useCleanup").call([expr.clone()])), None)
            }
            Some(expr) if natural != Ty::Void && wanted != Ty::Void => (None, Some(expr.clone())),
            _ if matches!(wanted, Ty::Void | Ty::Unknown) => (expr.cloned(), None),
            _ => (expr.cloned(), Some(Expr::new(site.named("end"), ExprKind::Null))),
        };
        let effect = effect.map(|effect| self.effect(&effect)).transpose()?;
        let Some(expr) = value else { return Ok(Returned { effect, value: None }) };
        if wanted.is("Truth") {
            return Ok(Returned { effect, value: Some(self.condition(&expr, true)?) });
        }
        let value = self.expression(&expr, &self.resolve(&wanted))?;
        self.flow(&value, site);
        let is_live = self.is_live_vector(&expr);
        self.mark(Mark::GivesLive, is_live.then_some(site));
        let is_own = self.local(&expr).is_some_and(|local| local.frame == self.frames.len());
        if !is_own && self.is_held_vector(&expr, &value) {
            self.mark(Mark::Aliased, site);
        }
        Ok(Returned { effect, value: Some(self.coerce(value, &wanted, expr.site)?.into_owned()) })
    }

    /// `fn name(..) { .. }`. A method has the symbol of its `this`, and may be given statements to start with.
    pub fn function_item(
        &mut self,
        name: &str,
        function: &Function,
        signature: &Signature,
        this: Option<(&Ident, Ty)>,
    ) -> Outcome<String> {
        let context = Some(signature.returns.clone())
            .filter(|_| !self.facts.returns.contains_key(&function.site))
            .unwrap_or_default();
        let frame = Frame { is_tracked: self.is(Mark::Tracked, function.site), ..Frame::default() };
        let ((params, body), frame) = self.in_function(function, frame, &context, true, |translator| {
            let (mut params, mut start) = (Vec::new(), String::new());
            if let Some((this, ty)) = this {
                translator.bind(this.site(), "self", ty, None);
                translator.set_storage(this.site(), Storage::This);
                params.push("&self".to_owned());
            }
            params.extend(translator.item_parameters(function, signature, &mut start)?);
            Ok((params, translator.body(function, &start)))
        })?;
        let returns = if signature.returns == Ty::Never { " -> !".to_owned() } else { self.arrow(&frame.returns) };
        let generics = generics(&signature.generics, true);
        let body =
            if body.ty == Ty::Void && body.precedence == Precedence::Atom { body.statement() } else { body.inline() };
        Ok(format!("fn {name}{generics}({}){returns} {{\n{body}\n}}", params.join(", ")))
    }

    pub fn item_parameters(
        &mut self,
        function: &Function,
        signature: &Signature,
        start: &mut String,
    ) -> Outcome<Vec<String>> {
        if signature.params.len() + 1 >= MANY_PARAMETERS {
            self.allow("clippy::too_many_arguments");
        }
        let param = |(index, ty): (usize, &Ty)| {
            Ok(format!("{}: {}", self.function_parameter(function, index, ty, start)?, self.rust_type(ty)))
        };
        signature.params.iter().enumerate().map(param).collect()
    }
}
