//! Reads a component's parameters.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::{
    Attribute, Error, Expr, FnArg, GenericArgument, Generics, Pat, PathArguments, Signature, Token, Type, parse_quote,
};

use crate::literal::forgiving;
use crate::names::camel_case;

pub(super) struct Prop {
    pub name: Ident,
    pub pattern: Pat,
    pub declared: Type,
    pub docs: Vec<Attribute>,
    pub kind: Kind,
    pub fallback: Fallback,
}

/// What markup may give for a prop, which its declared type decides.
pub(super) enum Kind {
    /// Whatever converts to the type.
    Value(Type),
    /// Exactly the type: it is a type parameter, which a conversion would leave undecided.
    Exact(Type),
    /// `Prop<T>`: a value, a signal or a closure.
    Reactive(Type),
    /// `Callback<A, R>`: a closure.
    Callback(Type, Box<Type>),
}

/// What a prop is when markup leaves it out.
pub(super) enum Fallback {
    Required,
    /// It is an `Option` of a `Prop` or a `Callback`.
    Absent,
    Default,
    Expression(TokenStream),
}

impl Prop {
    pub fn parse(input: &FnArg, generics: &Generics) -> syn::Result<Self> {
        let FnArg::Typed(input) = input else { return Err(Error::new_spanned(input, "a component takes no `self`")) };
        let Pat::Ident(binding) = &*input.pat else {
            return Err(Error::new_spanned(
                &input.pat,
                "a prop needs a name; take the value apart inside the function",
            ));
        };
        let declared = &*input.ty;
        if matches!(declared, Type::ImplTrait(_)) {
            return Err(Error::new_spanned(
                declared,
                "declare a closure as `Callback<A>`, and anything else with a type parameter",
            ));
        }
        if matches!(declared, Type::Reference(reference) if reference.lifetime.is_none()) {
            return Err(Error::new_spanned(
                declared,
                "a component runs after its markup is written, so it cannot borrow; take an owned value or `&'static`",
            ));
        }
        let optional = arguments_of(declared, "Option");
        let live_inside = optional.as_ref().and_then(|inner| live_kind(inner.first()?));
        let mut fallback = match live_inside {
            Some(_) => Fallback::Absent,
            None if optional.is_some()
                || (binding.ident == "children" && arguments_of(declared, "Element").is_some()) =>
            {
                Fallback::Default
            }
            None => Fallback::Required,
        };
        let is_parameter =
            generics.type_params().any(|parameter| parameter.ident == declared.to_token_stream().to_string());
        let plain = if is_parameter { Kind::Exact } else { Kind::Value };
        for attribute in input.attrs.iter().filter(|attribute| attribute.path().is_ident("prop")) {
            if live_inside.is_some() {
                return Err(Error::new_spanned(
                    attribute,
                    "an `Option` is `None` by default; remove either it or this",
                ));
            }
            fallback = parse_fallback(attribute)?;
        }
        Ok(Self {
            name: prop_name(&binding.ident),
            pattern: (*input.pat).clone(),
            declared: declared.clone(),
            docs: input.attrs.iter().filter(|attribute| attribute.path().is_ident("doc")).cloned().collect(),
            kind: live_inside.or_else(|| live_kind(declared)).unwrap_or_else(|| plain(declared.clone())),
            fallback,
        })
    }

    /// The name as markup usually spells it.
    pub fn camel_case(&self) -> String {
        camel_case(&self.name)
    }
}

/// Removes what only this macro allows on a parameter.
pub(super) fn strip_attributes(signature: &mut Signature) {
    for input in &mut signature.inputs {
        if let FnArg::Typed(input) = input {
            input.attrs.clear();
        }
    }
}

/// A parameter `_size`, which the component does not use, is still the prop `size`.
fn prop_name(parameter: &Ident) -> Ident {
    match parameter.to_string().strip_prefix('_') {
        Some(name) if name.starts_with(char::is_alphabetic) && !["self", "super", "crate"].contains(&name) => {
            syn::parse_str::<Ident>(name)
                .map_or_else(|_| Ident::new_raw(name, parameter.span()), |_| Ident::new(name, parameter.span()))
        }
        _ => parameter.clone(),
    }
}

fn parse_fallback(attribute: &Attribute) -> syn::Result<Fallback> {
    let mut fallback = Fallback::Required;
    attribute.parse_nested_meta(|meta| {
        if !meta.path.is_ident("default") {
            return Err(meta.error("expected `#[prop(default)]` or `#[prop(default = value)]`"));
        }
        fallback = if meta.input.peek(Token![=]) {
            let value: Expr = meta.value()?.parse()?;
            Fallback::Expression(forgiving(quote!(#value)))
        } else {
            Fallback::Default
        };
        Ok(())
    })?;
    Ok(fallback)
}

fn live_kind(declared: &Type) -> Option<Kind> {
    if let Some([inner]) = arguments_of(declared, "Prop").as_deref() {
        return Some(Kind::Reactive(inner.clone()));
    }
    let arguments = arguments_of(declared, "Callback")?;
    let or_unit = |index: usize| arguments.get(index).cloned().unwrap_or_else(|| parse_quote!(()));
    Some(Kind::Callback(or_unit(0), Box::new(or_unit(1))))
}

/// The type arguments of `declared`, if its path ends in `name`.
fn arguments_of(declared: &Type, name: &str) -> Option<Vec<Type>> {
    let path = match declared {
        Type::Path(path) => path,
        Type::Group(group) => return arguments_of(&group.elem, name),
        _ => return None,
    };
    let last = path.path.segments.last().filter(|last| last.ident == name)?;
    let PathArguments::AngleBracketed(arguments) = &last.arguments else { return Some(Vec::new()) };
    let as_type = |argument: &GenericArgument| {
        if let GenericArgument::Type(inner) = argument { Some(inner.clone()) } else { None }
    };
    Some(arguments.args.iter().filter_map(as_type).collect())
}
