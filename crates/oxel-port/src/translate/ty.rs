//! The types that values have. Each has one spelling in Rust.

use std::rc::Rc;

use crate::syntax::ast::{Name, Site};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Ty {
    /// That of something which could not be translated, or not yet. As a hint, it says nothing.
    #[default]
    Unknown,
    /// One that is inferred from what flows in or out.
    Hole(Site),
    Param(Name),
    Void,
    Never,
    Null,
    Bool,
    Number,
    Text(Text),
    Optional(Rc<Ty>),
    Tuple(Vec<Ty>),
    Struct(Site, Vec<Ty>),
    Enum(Site),
    Class(Site),
    Function(Rc<Signature>, Callable),
    /// An interface of the table.
    Api(Name, Vec<Ty>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Text {
    Owned,
    Static,
    Borrowed,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Signature {
    pub generics: Vec<Name>,
    pub params: Vec<Ty>,
    /// The last parameter is an array of all further arguments.
    pub has_rest: bool,
    pub returns: Ty,
}

/// What a function is in Rust.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Callable {
    /// A `Func`.
    Shared,
    Item(Site),
    Closure {
        site: Site,
        is_copy: bool,
    },
    /// With its symbol.
    Component(Site),
}

pub(super) const STRING: Ty = Ty::Text(Text::Owned);

impl Ty {
    pub fn api(name: &str) -> Self {
        Self::Api(name.into(), Vec::new())
    }

    pub fn of(name: &str, argument: Self) -> Self {
        Self::Api(name.into(), vec![argument])
    }

    pub fn array(item: Self) -> Self {
        Self::of("Array", item)
    }

    pub fn function(params: Vec<Self>, returns: Self) -> Self {
        Self::Function(Signature { params, returns, ..Signature::default() }.into(), Callable::Shared)
    }

    pub fn optional(self) -> Self {
        match self {
            Self::Optional(_) | Self::Null | Self::Unknown | Self::Void => self,
            _ => Self::Optional(self.into()),
        }
    }

    /// Itself, or what it is when it is there.
    pub fn required(&self) -> &Self {
        if let Self::Optional(inner) = self { inner } else { self }
    }

    pub fn is_vector(&self) -> bool {
        self.is("Vector2") || self.is("SharedVector")
    }

    pub fn is_optional(&self) -> bool {
        matches!(self, Self::Optional(_))
    }

    /// Nothing is known of it.
    pub fn is_open(&self) -> bool {
        matches!(self, Self::Unknown | Self::Hole(_))
    }

    /// That of its interface, and otherwise empty.
    pub fn name(&self) -> &str {
        if let Self::Api(name, _) = self { name } else { "" }
    }

    pub fn is(&self, name: &str) -> bool {
        self.name() == name
    }

    pub fn argument(&self, index: usize) -> Self {
        if let Self::Api(_, arguments) = self {
            arguments.get(index).cloned().unwrap_or_default()
        } else {
            Self::Unknown
        }
    }

    /// The first argument, if it is of this interface.
    pub fn inside(&self, name: &str) -> Option<Self> {
        self.is(name).then(|| self.argument(0))
    }

    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Optional(inner) => vec![inner],
            Self::Tuple(parts) | Self::Struct(_, parts) | Self::Api(_, parts) => parts.iter().collect(),
            Self::Function(signature, _) => signature.params.iter().chain([&signature.returns]).collect(),
            _ => Vec::new(),
        }
    }

    pub fn contains(&self, is_wanted: &impl Fn(&Self) -> bool) -> bool {
        is_wanted(self) || self.parts().into_iter().any(|part| part.contains(is_wanted))
    }

    pub fn map_parts(&self, mut change: impl FnMut(&Self) -> Self) -> Self {
        match self {
            Self::Optional(inner) => change(inner).optional(),
            Self::Tuple(parts) => Self::Tuple(parts.iter().map(change).collect()),
            Self::Struct(site, parts) => Self::Struct(*site, parts.iter().map(change).collect()),
            Self::Api(name, parts) => Self::Api(name.clone(), parts.iter().map(change).collect()),
            Self::Function(signature, callable) => {
                let (params, returns) =
                    (signature.params.iter().map(&mut change).collect(), change(&signature.returns));
                Self::Function(Signature { params, returns, ..Signature::clone(signature) }.into(), *callable)
            }
            _ => self.clone(),
        }
    }

    pub fn substitute(&self, arguments: &[(Name, Self)]) -> Self {
        match self {
            Self::Param(name) if let Some((_, argument)) = arguments.iter().find(|(other, _)| other == name) => {
                argument.clone()
            }
            _ => self.map_parts(|part| part.substitute(arguments)),
        }
    }

    /// The type parameters in it, in order.
    pub fn params(&self, found: &mut Vec<Name>) {
        match self {
            Self::Param(name) if !found.contains(name) => found.push(name.clone()),
            _ => self.parts().into_iter().for_each(|part| part.params(found)),
        }
    }
}

impl Callable {
    /// The function that it is known to be.
    pub fn site(self) -> Option<Site> {
        if let Self::Item(site) | Self::Closure { site, .. } = self { Some(site) } else { None }
    }
}
