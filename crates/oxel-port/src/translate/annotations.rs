//! From types as they are written to the types of values.

use super::facts::Habit;
use super::state::{Shape, Translator};
use super::ty::{Callable, STRING, Signature, Text, Ty};
use crate::project::program::Target;
use crate::syntax::ast::{Alias, Expr, Function, Ident, Name, Site, StmtKind, TABLE, Type, TypeKind};

/// The types that make a struct of another's fields.
pub(super) const DERIVED: [&str; 5] = ["Partial", "Required", "Pick", "Omit", "WithChildren"];

/// Whether a union is of strings and of numbers or booleans, which games mix only to print them.
pub(super) fn is_shown(parts: &[Ty]) -> bool {
    let texts = parts.iter().filter(|part| matches!(part, Ty::Text(_))).count();
    let others = parts.iter().filter(|part| matches!(part, Ty::Number | Ty::Bool)).count();
    texts > 0 && others > 0 && texts + others == parts.len()
}

pub(super) fn is_never(written: &Type) -> bool {
    matches!(&*written.kind, TypeKind::Named(Ident { name, symbol: None }, ..) if &**name == "never")
}

impl Translator<'_> {
    /// What cannot be told from the annotation is a hole, which its uses fill.
    pub fn annotation(&mut self, written: &Type) -> Ty {
        if self.resolving.contains(&written.site) {
            return Ty::Hole(written.site);
        }
        self.resolving.push(written.site);
        let ty = match &*written.kind {
            TypeKind::Named(first, rest, arguments) => self.named(written, first, rest, arguments),
            TypeKind::Object(_) => Some(self.declared_struct(written)),
            TypeKind::Intersection(parts) => {
                let has_own = |part: &Type| !matches!(&*part.kind, TypeKind::Object(members) if members.is_empty());
                let is_extended = parts.iter().filter(|part| has_own(part)).count() > 1;
                let has_fixed_keys = parts.iter().any(|part| self.record_keys(part).is_some());
                let mut parts: Vec<Ty> = parts.iter().map(|part| self.annotation(part)).collect();
                parts.retain(|part| !(is_extended && (part.is_vector() || has_fixed_keys && part.is("Record"))));
                // As in `number & { brand: 'id' }`, or an interface that only extends one.
                let other = parts.into_iter().find(|part| !matches!(part, Ty::Struct(..) | Ty::Hole(_)));
                other.or_else(|| Some(self.declared_struct(written)))
            }
            TypeKind::Union(parts) => self.union(written, parts),
            TypeKind::Tuple(parts) => Some(self.tuple(written, parts)),
            TypeKind::Function(function) => {
                Some(Ty::Function(self.declared_signature(function).into(), Callable::Shared))
            }
            TypeKind::Text(_) => Some(STRING),
            TypeKind::TypeOf(value, _) => Some(self.type_of(value)),
            TypeKind::Indexed(object, index) => self.indexed(object, index),
            TypeKind::Open => None,
        };
        self.resolving.pop();
        ty.unwrap_or(Ty::Hole(written.site))
    }

    /// What a function returns is used at once, so its markup need not be kept.
    pub fn returned_annotation(&mut self, written: &Type) -> Ty {
        match self.annotation(written) {
            ty if ty.is("Markup") => Ty::api("Element"),
            ty => ty,
        }
    }

    fn declared_signature(&mut self, function: &Function) -> Signature {
        let mut signature = Signature::default();
        for param in &function.params {
            match param.ty.as_ref().map_or(Ty::Hole(param.pattern.site), |ty| self.annotation(ty)) {
                Ty::Tuple(parts) if param.is_rest => signature.params.extend(parts),
                ty => {
                    signature.params.push(if param.is_optional { ty.optional() } else { ty });
                    signature.has_rest = param.is_rest;
                }
            }
        }
        signature.returns = function.returns.as_ref().map_or(Ty::Void, |returns| self.returned_annotation(returns));
        signature
    }

    fn tuple(&mut self, written: &Type, parts: &[Type]) -> Ty {
        let parts: Vec<Ty> = parts.iter().map(|part| self.annotation(part)).collect();
        let is_uniform = parts.len() > 1 && parts.iter().all(|part| *part == parts[0]);
        let is_payload = written.site.module == TABLE
            || self.resolving.iter().any(|site| self.program.source(*site).contains("Trigger<"));
        if is_uniform && self.has(Habit::WritesTuples) && !is_payload {
            Ty::array(parts[0].clone())
        } else {
            Ty::Tuple(parts)
        }
    }

    fn declared_struct(&mut self, written: &Type) -> Ty {
        self.shapes.entry(written.site).or_insert_with(|| Shape::Declared(written.clone()));
        Ty::Struct(written.site, self.generics_in(written.site).into_iter().map(Ty::Param).collect())
    }

    /// The type parameters that a stretch of source mentions.
    pub fn generics_in(&self, site: Site) -> Vec<Name> {
        let module = self.program.module(site);
        let mut found = Vec::new();
        for symbol in module.references_in(site).filter(|symbol| self.names.generics.contains(symbol)) {
            Ty::Param(module.symbols[&symbol].clone()).params(&mut found);
        }
        found
    }

    fn named(&mut self, written: &Type, first: &Ident, rest: &[Name], arguments: &[Type]) -> Option<Ty> {
        let global = || Target::Engine(first.name.clone());
        let mut target = first.symbol.map_or_else(global, |symbol| self.program.target(symbol));
        for name in rest {
            target = match target {
                Target::Module(module) => self.program.exported(module, name),
                Target::Engine(outer) if ["JSX", "Fraxel", "Tiny"].contains(&&*outer) && &**name != "WithChildren" => {
                    return ["Element", "Node"].contains(&&**name).then(|| Ty::api("Markup"));
                }
                Target::Engine(outer) if self.program.api.interface(&outer).is_some() => Target::Engine(outer),
                Target::Engine(_) => Target::Engine(name.clone()),
                // A member of an enum stands for the enum.
                other => other,
            };
        }
        match target {
            Target::Symbol(symbol) if self.program.module(symbol).type_parameters.contains_key(&symbol) => {
                Some(if self.names.generics.contains(&symbol) {
                    Ty::Param(first.name.clone())
                } else {
                    Ty::Hole(symbol)
                })
            }
            Target::Symbol(symbol) if symbol.module == TABLE => self.engine_type(written, &first.name, arguments),
            Target::Symbol(symbol) if self.names.classes.contains_key(&symbol) => {
                self.give_type_arguments(symbol, arguments);
                Some(Ty::Class(symbol))
            }
            Target::Symbol(symbol) => match &*self.names.types.get(&symbol)?.kind {
                StmtKind::Alias(alias) if self.variants(symbol).is_empty() => {
                    Some(self.applied(written, alias, arguments))
                }
                _ => Some(Ty::Enum(symbol)),
            },
            Target::Engine(name) => self.engine_type(written, &name, arguments),
            Target::Module(_) | Target::Missing(_) => None,
        }
    }

    fn applied(&mut self, written: &Type, alias: &Alias, arguments: &[Type]) -> Ty {
        let arguments = self.type_arguments(written, arguments, alias.generics.len());
        // A struct may mention itself.
        let is_struct = matches!(*alias.ty.kind, TypeKind::Object(_)) || self.shapes.contains_key(&alias.ty.site);
        let body = if is_struct && !matches!(*alias.ty.kind, TypeKind::Union(_)) {
            self.declared_struct(&alias.ty)
        } else {
            self.annotation(&alias.ty)
        };
        body.substitute(&alias.generics.iter().map(|generic| generic.name.clone()).zip(arguments).collect::<Vec<_>>())
    }

    fn type_arguments(&mut self, written: &Type, arguments: &[Type], count: usize) -> Vec<Ty> {
        (0..count)
            .map(|index| arguments.get(index).map_or(Ty::Hole(written.site.part(index)), |it| self.annotation(it)))
            .collect()
    }

    fn engine_type(&mut self, written: &Type, name: &str, arguments: &[Type]) -> Option<Ty> {
        let (api, is_in_table) = (&self.program.api, written.site.module == TABLE);
        Some(match name {
            "number" => Ty::Number,
            "string" => STRING,
            "boolean" => Ty::Bool,
            "null" => Ty::Null,
            "void" | "never" => Ty::Void,
            "str" if is_in_table => Ty::Text(Text::Borrowed),
            "Vector2" if !is_in_table && self.has(Habit::SharesVectors) => Ty::api("SharedVector"),
            "Iterable" if !is_in_table => Ty::array(self.annotation(arguments.first()?)),
            "NonNullable" => self.annotation(arguments.first()?).required().clone(),
            "Exclude" | "Extract" => self.annotation(arguments.first()?),
            "ReturnType" => return self.return_type(arguments.first()?),
            "NodeReference" | "Node2DReference" => {
                Ty::of("Ref", arguments.first().map_or(Ty::api("Node"), |it| self.annotation(it)))
            }
            "Trigger" if arguments.is_empty() => Ty::of("Trigger", Ty::Tuple(Vec::new())),
            "FraxelScript" | "TinyScript" if arguments.is_empty() => Ty::of("FraxelScript", Ty::api("Node")),
            _ if DERIVED.contains(&name) => match arguments.first().map(|argument| self.annotation(argument)) {
                Some(record) if record.is("Record") => record,
                _ => self.declared_struct(written),
            },
            _ if let Some(node) = name.strip_suffix("Reference").filter(|node| api.is_node(node)) => {
                Ty::of("Ref", Ty::api(node))
            }
            _ if let Some(alias) = api.aliases.get(name) => self.applied(written, alias, arguments),
            _ => Ty::Api(name.into(), self.type_arguments(written, arguments, api.interface(name)?.generics.len())),
        })
    }

    fn type_of(&mut self, value: &Expr) -> Ty {
        let ty = self.peek(value).ty;
        let constructor = self.call_signature(&ty).filter(|_| ty.is("ClassOf"));
        self.storable(&constructor.map_or(ty, |it| Ty::Function(it.into(), Callable::Shared)), value.site)
    }

    fn return_type(&mut self, function: &Type) -> Option<Ty> {
        if let TypeKind::TypeOf(value, arguments) = &*function.kind
            && let Some(name) = self.engine_name(value)
        {
            let method = self.program.api.member("Globals", &name).first()?.method.clone()?;
            let arguments = self.type_arguments(function, arguments, method.generics.len());
            let generics: Vec<_> = method.generics.iter().map(|generic| generic.name.clone()).zip(arguments).collect();
            return Some(self.annotation(method.returns.as_ref()?).substitute(&generics));
        }
        match self.annotation(function) {
            Ty::Function(signature, _) => Some(signature.returns.clone()),
            other => (other == Ty::Unknown).then_some(other),
        }
    }

    fn indexed(&mut self, object: &Type, index: &Type) -> Option<Ty> {
        let (site, object) = (object.site, self.annotation(object));
        let item = match (&self.resolve(&object), &*index.kind) {
            (Ty::Unknown, _) => Ty::Unknown,
            (object @ Ty::Struct(..), TypeKind::Text(name)) => self.field(object, name)?.ty,
            (object @ Ty::Struct(..), _) => self.common_field_type(object)?,
            (Ty::Tuple(parts), _) => parts.get(self.program.source(index.site).parse().unwrap_or(0))?.clone(),
            (object, _) if object.is("Record") => object.argument(1),
            (object, _) => object.inside("Array")?,
        };
        Some(self.storable(&item, site))
    }

    fn union(&mut self, written: &Type, parts: &[Type]) -> Option<Ty> {
        let all: Vec<Ty> = parts.iter().map(|part| self.annotation(part)).collect();
        let is_absent = |part: &Ty| matches!(part, Ty::Null | Ty::Void);
        let is_optional = all.iter().any(|part| is_absent(part) || part.is_optional());
        let mut present: Vec<Ty> =
            all.iter().filter(|part| !is_absent(part)).map(|part| part.required().clone()).collect();
        present.dedup();
        let getter = present.iter().find_map(|part| match part {
            Ty::Function(signature, _) if signature.params.is_empty() && present.contains(&signature.returns) => {
                Some(signature.returns.clone())
            }
            _ => None,
        });
        let ty = match &present[..] {
            [] => Ty::Void,
            [only] => only.clone(),
            _ if let Some(value) = getter => Ty::of("Reactive", value),
            // Of `T | ((a: A) => T)`, a `T` becomes a function that gives it.
            [function @ Ty::Function(signature, _), value] | [value, function @ Ty::Function(signature, _)]
                if signature.returns == *value =>
            {
                function.clone()
            }
            _ if is_shown(&present) => Ty::api("Shown"),
            _ if present.iter().all(|part| matches!(part, Ty::Struct(..))) => self.declared_struct(written),
            [first, rest @ ..] => {
                rest.iter().try_fold(first.clone(), |all, part| self.join(&all, part)).unwrap_or(Ty::Hole(written.site))
            }
        };
        Some(if is_optional { ty.optional() } else { ty })
    }
}
