//! How a type is written in Rust, and whether it is `Copy`.

use super::state::Translator;
use super::ty::{Callable, Text, Ty};
use crate::rust;
use crate::syntax::ast::{Name, Site};

/// What every type that a port makes implements.
const BOUNDS: &str = "Clone + PartialEq + std::fmt::Debug + 'static";

/// Where clippy finds a type too complex, by its own way of counting.
const MOST_COMPLEXITY: usize = 250;

fn complexity(ty: &Ty, nesting: usize) -> usize {
    let inside = |parts: &[&Ty], nesting| parts.iter().map(|part| complexity(part, nesting)).sum::<usize>();
    match ty {
        Ty::Function(it, _) if !it.params.is_empty() || it.returns == Ty::Void => {
            let params: Vec<&Ty> = it.params.iter().collect();
            40 * nesting + 40 + inside(&params, nesting + 3) + complexity(&it.returns, nesting + 2)
        }
        _ => 10 * nesting + inside(&ty.parts(), nesting + 1),
    }
}

impl Translator<'_> {
    pub fn rust_type(&mut self, ty: &Ty) -> String {
        let ty = self.resolve(ty);
        if complexity(&ty, 1) > MOST_COMPLEXITY {
            self.allow("clippy::type_complexity");
        }
        match &ty {
            // Nothing ever flows into it.
            Ty::Hole(_) | Ty::Void | Ty::Never => "()".to_owned(),
            Ty::Null => "Option<()>".to_owned(),
            Ty::Param(name) => rust::camel(name),
            Ty::Bool => "bool".to_owned(),
            Ty::Number => "f64".to_owned(),
            Ty::Text(Text::Owned) => "String".to_owned(),
            Ty::Text(Text::Static) => "&'static str".to_owned(),
            Ty::Text(Text::Borrowed) => "&str".to_owned(),
            Ty::Optional(inner) => format!("Option<{}>", self.rust_type(inner)),
            Ty::Tuple(parts) => tuple(self.rust_types(parts)),
            Ty::Struct(site, arguments) if arguments.is_empty() => self.struct_name(*site),
            Ty::Struct(site, arguments) => {
                format!("{}<{}>", self.struct_name(*site), self.rust_types(arguments).join(", "))
            }
            Ty::Enum(site) | Ty::Class(site) => self.type_name(*site),
            Ty::Function(signature, _) if signature.params.is_empty() && signature.returns != Ty::Void => {
                format!("Getter<{}>", self.rust_type(&signature.returns))
            }
            Ty::Function(signature, _) => {
                format!(
                    "Func<dyn Fn({}){}>",
                    self.rust_types(&signature.params).join(", "),
                    self.arrow(&signature.returns)
                )
            }
            Ty::Api(name, arguments)
                if let Some(interface) = self.program.api.interface(name)
                    && let Some(template) = &interface.rust =>
            {
                let generics = interface.generics.iter().zip(arguments);
                generics
                    .fold(template.clone(), |code, (name, ty)| code.replace(&format!("${name}"), &self.rust_type(ty)))
            }
            Ty::Unknown | Ty::Api(..) => {
                self.output.untyped = self.output.untyped.or(self.peeking.is_none().then_some(self.item));
                "_".to_owned()
            }
        }
    }

    /// In a `Var`.
    pub fn cell_type(&mut self, ty: &Ty) -> String {
        self.rust_type(&Ty::of("Reference", ty.clone()))
    }

    fn rust_types(&mut self, types: &[Ty]) -> Vec<String> {
        types.iter().map(|ty| self.rust_type(ty)).collect()
    }

    /// The ` -> T` of a function, if it needs one.
    pub fn arrow(&mut self, returns: &Ty) -> String {
        if matches!(self.resolve(returns), Ty::Void | Ty::Never | Ty::Hole(_)) {
            String::new()
        } else {
            format!(" -> {}", self.rust_type(returns))
        }
    }

    pub fn type_name(&mut self, symbol: Site) -> String {
        self.import(symbol.module, &self.names.type_names[&symbol])
    }

    /// For a message.
    pub fn describe(&mut self, ty: &Ty) -> String {
        match self.resolve(ty) {
            Ty::Null => "null".to_owned(),
            Ty::Void => "nothing".to_owned(),
            Ty::Text(_) => "a string".to_owned(),
            Ty::Number => "a number".to_owned(),
            Ty::Api(name, _) if !self.is_nameable(ty) => format!("`{}`", name.trim_end_matches("Statics")),
            _ => format!("a `{}`", self.quietly(|this| this.rust_type(ty)).replace("r#", "")),
        }
    }

    /// Whether a variable can have it. Other values, such as `Math`, are only ways to reach their members.
    pub fn is_nameable(&self, ty: &Ty) -> bool {
        let interface = self.program.api.interface(ty.required().name());
        interface.is_none_or(|interface| interface.rust.is_some())
    }

    pub fn is_copy(&mut self, ty: &Ty) -> bool {
        match &self.resolve(ty) {
            Ty::Text(Text::Owned) | Ty::Param(_) | Ty::Class(_) | Ty::Function(_, Callable::Shared) => false,
            Ty::Function(_, Callable::Closure { is_copy, .. }) => *is_copy,
            Ty::Optional(inner) => self.is_copy(inner),
            Ty::Tuple(parts) => parts.iter().all(|part| self.is_copy(part)),
            ty @ Ty::Struct(..) => self.is_copy_struct(ty),
            Ty::Api(name, _) => self.program.api.interface(name).is_none_or(|it| it.is_copy || it.rust.is_none()),
            _ => true,
        }
    }
}

/// That of one part is the part itself, as with the payload of an event.
pub(super) fn tuple(mut parts: Vec<String>) -> String {
    if parts.len() == 1 { parts.remove(0) } else { format!("({})", parts.join(", ")) }
}

/// `<T, U>`, with or without their bounds.
pub(super) fn generics(names: &[Name], has_bounds: bool) -> String {
    let bounds = if has_bounds { format!(": {BOUNDS}") } else { String::new() };
    let all: Vec<String> = names.iter().map(|name| rust::camel(name) + &bounds).collect();
    if all.is_empty() { String::new() } else { format!("<{}>", all.join(", ")) }
}
