//! Calls of what is in the table.

use super::arrays::spread_of;
use super::calls::Call;
use super::closures::Wanted;
use super::engine_values::strict;
use super::overloads::{Overload, Parameter};
use super::state::{Outcome, Translator, problem};
use super::templates::Filling;
use super::text::is_printable;
use super::ty::{Callable, Ty};
use super::value::Value;
use crate::syntax::ast::{BinaryOperator, Expr, ExprKind, Name, Property, Site};

/// The methods that change an array in place.
const CHANGING: [&str; 8] = ["push", "pop", "shift", "unshift", "splice", "sort", "reverse", "fill"];

impl Translator<'_> {
    pub fn call_overloads(&mut self, receiver: &Value, overloads: &[Overload], call: &Call) -> Outcome {
        let name = &overloads[0].entry.name;
        if let Some(intrinsic) = overloads[0].entry.intrinsic() {
            return self.intrinsic(intrinsic, name, receiver, call);
        }
        if let Some(item) = receiver.ty.inside("Array").filter(|_| CHANGING.contains(&&**name) && !receiver.is_fresh) {
            self.change_arrays_of(item);
        }
        if &**name == "replaceAll" && receiver.code.contains(".replace(") {
            self.allow("clippy::collapsible_str_replace");
        }
        let has_spread = call.arguments.iter().any(|argument| spread_of(argument).is_some());
        let counted = overloads.iter().filter(|it| {
            it.takes(call.arguments.len()) && (!has_spread || it.params.iter().any(|param| param.is_rest))
        });
        let counted: Vec<&Overload> = counted.collect();
        let fitting: Vec<&Overload> = counted
            .iter()
            .copied()
            .filter(|overload| counted.len() == 1 || self.fits(overload, call.arguments))
            .collect();
        let mut first_problem = None;
        for overload in if fitting.is_empty() { counted } else { fitting } {
            let problems = self.output.problems.len();
            match self.call_overload(receiver, overload, call) {
                Ok(value) => return Ok(value),
                Err(problem) => _ = first_problem.get_or_insert(problem),
            }
            self.output.problems.truncate(problems);
        }
        match (first_problem, has_spread) {
            (Some(problem), _) => Err(problem),
            (None, true)
                if let Some(arguments) =
                    overloads.iter().rev().find_map(|it| self.unspread(call.arguments, it.params.len())) =>
            {
                self.call_overloads(receiver, overloads, &Call { arguments: &arguments, ..*call })
            }
            _ => problem(
                call.site,
                format!("`{name}` with {} arguments is not ported; see the table of names", call.arguments.len()),
            ),
        }
    }

    pub fn change_arrays_of(&mut self, item: Ty) {
        if !self.facts.changed_arrays.contains(&item) {
            self.facts.changed_arrays.push(item);
        }
    }

    /// Whether an overload is the one that is meant, by the look of the arguments.
    fn fits(&mut self, overload: &Overload, arguments: &[Expr]) -> bool {
        overload.params.iter().zip(arguments).filter(|(param, _)| !param.is_rest).all(|(param, argument)| {
            let wanted = Wanted::of(&self.resolve(&param.ty)).filter(|_| !matches!(param.ty, Ty::Function(..)));
            if let Some(function) = argument.as_function() {
                let takes_function = matches!(
                    strict(&self.resolve(&param.ty)).required(),
                    Ty::Function(..) | Ty::Hole(_) | Ty::Param(_)
                );
                return wanted.map_or(takes_function, |wanted| function.params.len() <= wanted.params.len());
            }
            let found = self.natural_type(argument);
            let signature = self.call_signature(found.required());
            match wanted {
                Some(wanted) => signature
                    .is_some_and(|it| it.params.iter().filter(|it| !it.is_optional()).count() <= wanted.params.len()),
                None if param.options.is_some() => {
                    matches!(found, Ty::Struct(..)) || matches!(*argument.kind, ExprKind::Object(..))
                }
                None if param.ty.is("AnyFunc") => matches!(found, Ty::Function(_, Callable::Shared)),
                None if param.ty.is("AnyNode") => self.node_kind(&found).is_some(),
                None if param.ty.is("AnyItems") => found.is("Array") || matches!(*argument.kind, ExprKind::Array(_)),
                None if param.ty.is("NodeEvent") => found.is("NodeEvent"),
                None => true,
            }
        })
    }

    fn call_overload(&mut self, receiver: &Value, overload: &Overload, call: &Call) -> Outcome {
        let mut slots = Vec::new();
        for (index, param) in overload.params.iter().enumerate() {
            let argument = if param.is_rest {
                Some(self.packed(param, &call.arguments[index.min(call.arguments.len())..], call.site))
            } else {
                call.arguments.get(index).cloned()
            };
            self.fill_slot(param, argument, &mut slots)?;
        }
        let instance = self.instantiate(&overload.generics, call);
        if let Some(this) = overload.entry.this.as_ref().map(|this| self.annotation(this).substitute(&instance.types)) {
            let fits = if this.argument(0).is("Printable") {
                is_printable(&receiver.ty)
            } else {
                self.unify(&this, &receiver.ty)
            };
            if !fits {
                return problem(
                    call.site,
                    format!(
                        "`{}` is not ported for {}; write it out",
                        overload.entry.name,
                        self.describe(&receiver.ty)
                    ),
                );
            }
        }
        let wanted: Vec<(Expr, Ty)> =
            slots.iter().map(|(param, argument)| (argument.clone(), param.ty.substitute(&instance.types))).collect();
        let returns = overload.returns.substitute(&instance.types);
        let values = self.generic_arguments(&wanted, &returns, &instance, call, |this, index, ty| {
            this.api_argument(&slots[index].0, &slots[index].1, ty)
        });
        let values: Vec<(Name, Value)> = slots.iter().map(|(param, _)| param.name.clone()).zip(values?).collect();
        // The types of such a call come from its arguments alone.
        let is_vague = !overload.generics.is_empty()
            && !overload.template.contains("::<")
            && values.iter().any(|(_, value)| value.is_vague && value.code.len() < 40);
        let is_const = overload.entry.is_const && values.iter().all(|(_, value)| value.is_const);
        let types = [&overload.types[..], &instance.types].concat();
        let value = self.use_template(receiver, overload, Filling { values, types }, &returns, call.site)?;
        // So a test of a computed's value reaches the function that gives it.
        let compute = call.arguments.first().and_then(Expr::as_function).filter(|_| value.ty.is("Computed"));
        Ok(Value {
            origin: compute.map(|function| function.site).or(value.origin),
            is_vague: is_vague || (value.is_vague && !value.code.contains('.')),
            is_const: is_const && (receiver.code.is_empty() || receiver.is_const),
            ..value
        })
    }

    pub fn use_template(
        &mut self,
        receiver: &Value,
        overload: &Overload,
        mut filling: Filling,
        returns: &Ty,
        site: Site,
    ) -> Outcome {
        if let Some(note) = &overload.entry.note {
            self.note(site, note);
        }
        filling.values.push((Name::default(), receiver.clone()));
        let mut value = self.render(&overload.template, &mut filling, self.resolve(returns), site)?;
        // An array of optional items would give an `Option` of an `Option`.
        let declared = overload
            .entry
            .method
            .as_ref()
            .and_then(|method| method.returns.as_ref())
            .map(|written| self.annotation(written));
        if let Some(Ty::Optional(inner)) = declared
            && self.resolve(&inner.substitute(&filling.types)).is_optional()
        {
            value = value.method("flatten()", value.ty.clone());
        }
        if overload.needs_untrack && self.is_tracked() {
            value = Value::new(format!("untrack({})", value.lazily()), value.ty);
        }
        Ok(self.normal(value))
    }

    /// All further arguments as one.
    fn packed(&mut self, param: &Parameter, arguments: &[Expr], site: Site) -> Expr {
        let all = Expr::new(site.named("rest"), ExprKind::Array(arguments.to_vec()));
        match (param.ty.name(), arguments) {
            ("Layers", [first, rest @ ..]) => {
                rest.iter().fold(first.clone(), |all, next| all.binary(BinaryOperator::BitwiseOR, next))
            }
            ("Array" | "Element", [only]) if let Some(inner) = spread_of(only) => inner.clone(),
            // A trigger without a type has that of what it is first given.
            _ if let Ty::Hole(hole) = self.resolve(&param.ty) => {
                let parts = arguments.iter().map(|argument| self.natural_type(argument)).collect();
                self.fill(hole, &Ty::Tuple(parts));
                all
            }
            _ => all,
        }
    }

    /// Pairs each parameter, and each field of its options, with what is given for it.
    fn fill_slot(
        &mut self,
        param: &Parameter,
        argument: Option<Expr>,
        slots: &mut Vec<(Parameter, Expr)>,
    ) -> Outcome<()> {
        let Some(argument) =
            argument.filter(|argument| !(param.ty.is("Ignored") || param.is_optional && argument.is_null()))
        else {
            return Ok(());
        };
        let Some(options) = &param.options else {
            slots.push((param.clone(), argument));
            return Ok(());
        };
        let is_literal = matches!(*self.unaliased(&argument).kind, ExprKind::Object(..));
        if !is_literal && !argument.is_pure() {
            return problem(argument.site, "these options come from a call; put them in a constant first");
        }
        let given: Vec<Property> = self.spread(&argument)?;
        if let Some(other) =
            given.iter().find(|it| is_literal && !options.iter().any(|option| it.name() == Some(&option.name)))
        {
            return problem(
                other.value.site,
                format!("the option `{}` is not ported; leave it out", other.name().unwrap_or_default()),
            );
        }
        for option in options {
            match given.iter().find(|it| it.name() == Some(&option.name)) {
                None if !option.is_optional => {
                    return problem(argument.site, format!("`{}` is missing; give it", option.name));
                }
                found => self.fill_slot(option, found.map(|it| it.value.clone()), slots)?,
            }
        }
        Ok(())
    }

    fn api_argument(&mut self, param: &Parameter, argument: &Expr, ty: &Ty) -> Outcome {
        let found = if param.is_optional && argument.as_function().is_none() {
            self.natural_type(argument)
        } else {
            Ty::Unknown
        };
        match ty.name() {
            "KeyName" => self.key(argument),
            "Frames" => self.frames_of_sheet(argument),
            "Tiles" => self.tiles(argument),
            "AnyEasing" if found.is("Easing") => self.expression(argument, &Ty::Unknown),
            _ if Wanted::of(ty).is_some() && !matches!(ty, Ty::Function(..)) && !found.required().is("Easing") => {
                self.callback(argument, ty)
            }
            "AnyEasing" if found.is_optional() => self.expression_as(&argument.or_else(&argument.global("linear")), ty),
            _ if found.is_optional() => self.expression_as(argument, &ty.clone().optional()),
            _ => self.expression_as(argument, ty),
        }
    }

    pub fn can_make(&self, name: &str) -> bool {
        !self.program.api.member(&format!("{name}Statics"), "make").is_empty()
    }

    /// One of the engine's values, from an object, an array or a function that stands for it.
    pub fn make(&mut self, name: &str, from: &Expr) -> Outcome {
        let mut overloads = self.overloads(&Ty::api(&format!("{name}Statics")), "make");
        let mut argument = from.clone();
        if let ExprKind::Array(items) = &*from.kind {
            overloads.retain(|it| {
                it.params[0].is_rest
                    && it.params[0].options.as_ref().is_some_and(|options| options.len() == items.len())
            });
            let options = overloads.iter().flat_map(|overload| overload.params[0].options.iter().flatten());
            argument = from
                .object(options.zip(items).map(|(option, item)| Property::new(&option.name, item.clone())).collect());
            overloads.iter_mut().for_each(|overload| overload.params[0].is_rest = false);
        }
        overloads.retain(|overload| !overload.params[0].is_rest);
        if overloads.is_empty() {
            return problem(from.site, format!("this makes no `{name}`; see the table of names"));
        }
        self.call_overloads(&Value::default(), &overloads, &Call::new(from.site, &[argument]))
    }
}
