//! Looking a member up in the table, for a value of some type.

use std::rc::Rc;

use super::engine_values::loose;
use super::state::Translator;
use super::ty::{Signature, Ty};
use crate::api::{Entry, param_name};
use crate::syntax::ast::{Name, Type, TypeKind};

/// An entry of the table, with the receiver's types filled in.
#[derive(Clone)]
pub(super) struct Overload {
    pub entry: Rc<Entry>,
    pub is_method: bool,
    pub generics: Vec<Name>,
    pub params: Vec<Parameter>,
    /// Or the type of a property.
    pub returns: Ty,
    pub template: String,
    pub needs_untrack: bool,
    /// What the receiver's type parameters stand for.
    pub types: Vec<(Name, Ty)>,
}

#[derive(Clone, Default)]
pub(super) struct Parameter {
    pub name: Name,
    pub ty: Ty,
    pub is_optional: bool,
    pub is_rest: bool,
    /// Its fields, if it is an object of options.
    pub options: Option<Vec<Parameter>>,
}

impl Overload {
    pub fn takes(&self, count: usize) -> bool {
        let needed = self.params.iter().filter(|param| !param.is_optional && !param.is_rest).count();
        needed <= count && (count <= self.params.len() || self.params.last().is_some_and(|last| last.is_rest))
    }
}

impl Translator<'_> {
    pub fn overloads(&mut self, receiver: &Ty, name: &str) -> Vec<Overload> {
        match receiver {
            Ty::Number => self.overloads_in("Number", &[], name),
            Ty::Text(_) => self.overloads_in("String", &[], name),
            Ty::Class(class) => {
                let base = self.engine_base(*class);
                self.overloads(&base, name)
            }
            Ty::Api(interface, arguments) if &**interface == "Ref" => self.reference_overloads(&arguments[0], name),
            Ty::Api(interface, arguments) => self.overloads_in(interface, arguments, name),
            _ => Vec::new(),
        }
    }

    pub fn overloads_in(&mut self, interface: &str, arguments: &[Ty], name: &str) -> Vec<Overload> {
        let generics = self.program.api.interface(interface).map(|it| it.generics.clone()).unwrap_or_default();
        let types: Vec<(Name, Ty)> = generics.into_iter().zip(arguments.iter().cloned()).collect();
        self.program.api.member(interface, name).into_iter().map(|entry| self.overload(entry, &types)).collect()
    }

    fn overload(&mut self, entry: Rc<Entry>, types: &[(Name, Ty)]) -> Overload {
        let method = entry.method.as_deref();
        let params = method.iter().flat_map(|method| &method.params).filter_map(|param| {
            let parameter = self.parameter_of(param_name(param), param.ty.as_ref()?, types);
            Some(Parameter { is_optional: param.is_optional, is_rest: param.is_rest, ..parameter })
        });
        Overload {
            params: params.collect(),
            returns: self.annotation(method.and_then(|it| it.returns.as_ref()).unwrap_or(&entry.ty)).substitute(types),
            is_method: method.is_some(),
            generics: method.iter().flat_map(|method| &method.generics).map(|generic| generic.name.clone()).collect(),
            template: entry.template.clone(),
            needs_untrack: entry.needs_untrack,
            types: types.to_vec(),
            entry,
        }
    }

    fn parameter_of(&mut self, name: &str, written: &Type, types: &[(Name, Ty)]) -> Parameter {
        let fields: Vec<(Name, Type, bool)> = match &*written.kind {
            TypeKind::Object(members) => {
                members.iter().map(|it| (it.name.clone(), it.ty.clone(), it.is_optional)).collect()
            }
            TypeKind::Named(named, ..) if named.name.ends_with("Options") => self
                .program
                .api
                .entries(&named.name)
                .iter()
                .map(|it| (it.name.clone(), it.ty.clone(), it.is_optional))
                .collect(),
            _ => {
                return Parameter {
                    name: name.into(),
                    ty: self.annotation(written).substitute(types),
                    ..Parameter::default()
                };
            }
        };
        let options = fields.iter().map(|(name, ty, is_optional)| Parameter {
            is_optional: *is_optional,
            ..self.parameter_of(name, ty, types)
        });
        Parameter { name: name.into(), options: Some(options.collect()), ..Parameter::default() }
    }

    /// A reference has its node's methods and events, and for each property a getter, which is followed, and a setter.
    fn reference_overloads(&mut self, node: &Ty, name: &str) -> Vec<Overload> {
        let own = [
            self.overloads_in(&format!("{}Reference", node.name()), &[], name),
            self.overloads_in("Ref", std::slice::from_ref(node), name),
        ];
        let mut found = own.into_iter().find(|found| !found.is_empty()).unwrap_or_else(|| {
            let members = self.overloads(node, name).into_iter();
            members
                .map(|it| {
                    if it.returns.is("NodeEvent") || it.is_method {
                        it
                    } else {
                        Overload { is_method: true, needs_untrack: false, ..it }
                    }
                })
                .collect()
        });
        if found.is_empty()
            && let Some(property) = property_of_setter(name)
            && let Some(getter) = self.overloads(node, &property).into_iter().next()
            && let Some(template) = getter.entry.setter.clone()
        {
            let params = vec![Parameter { name: "value".into(), ty: loose(&getter.returns), ..Parameter::default() }];
            found.push(Overload {
                is_method: true,
                params,
                returns: Ty::Void,
                template,
                needs_untrack: false,
                ..getter
            });
        }
        found
    }

    /// What a value takes and gives, if it can be called.
    pub fn call_signature(&mut self, ty: &Ty) -> Option<Signature> {
        match ty {
            Ty::Function(signature, _) => Some(Signature::clone(signature)),
            _ if let Some(Ty::Class(class)) = ty.inside("ClassOf") => Some(self.constructor(class).1),
            _ if ty.is("NodeEvent") || ty.is("ArrayStatics") => None,
            _ => {
                let overload = self.overloads(ty, "call").into_iter().next()?;
                let params = overload.params.iter().map(|param| super::engine_values::strict(&param.ty)).collect();
                let returns = if overload.returns.is("Unused") {
                    Ty::Void
                } else {
                    super::engine_values::strict(&overload.returns)
                };
                Some(Signature { params, returns, ..Signature::default() })
            }
        }
    }
}

/// `flipX` for `setFlipX`.
pub(super) fn property_of_setter(name: &str) -> Option<String> {
    let mut letters = name.strip_prefix("set")?.chars();
    Some(letters.next().filter(|first| first.is_uppercase())?.to_lowercase().chain(letters).collect())
}
