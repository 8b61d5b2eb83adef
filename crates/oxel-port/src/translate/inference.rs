//! Filling holes, and finding the type that two others have in common.

use super::facts::Habit;
use super::state::Translator;
use super::ty::{Callable, STRING, Signature, Ty};
use crate::syntax::ast::{Site, StmtKind};

/// How deep a type may be. Only one that holds itself, such as `type Tree = Tree[]`, is deeper.
const MOST_DEPTH: usize = 24;

fn depth(ty: &Ty) -> usize {
    1 + ty.parts().into_iter().map(depth).max().unwrap_or(0)
}

impl Translator<'_> {
    /// With all that is known filled in.
    pub fn resolve(&self, ty: &Ty) -> Ty {
        match ty {
            Ty::Hole(site) => self.facts.holes.get(site).map_or_else(|| ty.clone(), |filled| self.resolve(filled)),
            Ty::Struct(site, arguments) if arguments.is_empty() => Ty::Struct(self.root(*site), Vec::new()),
            _ => ty.map_parts(|part| self.resolve(part)),
        }
    }

    pub fn fill(&mut self, hole: Site, ty: &Ty) {
        let ty = self.storable(&self.resolve(ty), hole);
        let is_unfit = |part: &Ty| matches!(part, Ty::Unknown | Ty::Never) || *part == Ty::Hole(hole);
        if !ty.contains(&is_unfit) && depth(&ty) <= MOST_DEPTH {
            self.facts.holes.insert(hole, ty);
        }
    }

    /// The type in which a value is kept in a field, an array or a variable that changes.
    pub fn storable(&self, ty: &Ty, site: Site) -> Ty {
        match ty {
            Ty::Null => Ty::Hole(site.named("null")).optional(),
            Ty::Text(_) => STRING,
            Ty::Optional(_) | Ty::Tuple(_) => {
                let mut index = 0..;
                ty.map_parts(|part| self.storable(part, site.part(index.next().unwrap_or(0))))
            }
            Ty::Function(signature, _) => {
                let owned = |ty: &Ty| if let Ty::Text(_) = ty { STRING } else { ty.clone() };
                let (params, returns) = (signature.params.iter().map(owned).collect(), owned(&signature.returns));
                let shared = Signature { generics: Vec::new(), params, returns, has_rest: signature.has_rest };
                let generics: Vec<_> =
                    signature.generics.iter().map(|name| (name.clone(), Ty::Hole(site.named(name)))).collect();
                Ty::Function(shared.into(), Callable::Shared).substitute(&generics)
            }
            Ty::Api(name, arguments) => match &**name {
                "Element" | "Children" => Ty::api("Markup"),
                "Vector2" if self.has(Habit::SharesVectors) => Ty::api("SharedVector"),
                "Easing" => Ty::function(vec![Ty::Number], Ty::Number),
                "Blanks" => Ty::array(Ty::Hole(site.named("item"))),
                "ScriptOf" => Ty::function(Vec::new(), arguments[0].clone().optional()),
                _ => ty.clone(),
            },
            _ => ty.clone(),
        }
    }

    /// Makes two types the same if they can be, and says whether they are.
    pub fn unify(&mut self, a: &Ty, b: &Ty) -> bool {
        let (a, b) = (self.resolve(a), self.resolve(b));
        let have_one_form = match (&a, &b) {
            _ if a == b => return true,
            (Ty::Unknown, _) | (_, Ty::Unknown) => return true,
            (Ty::Hole(hole), other) | (other, Ty::Hole(hole)) => {
                self.fill(*hole, other);
                return self.resolve(&a) == self.resolve(&b);
            }
            (Ty::Struct(one, first), Ty::Struct(other, second)) if one != other => {
                return first.is_empty() && second.is_empty() && self.merge(*one, *other);
            }
            (Ty::Api(one, _), Ty::Api(other, _)) => one == other,
            (Ty::Function(one, first), Ty::Function(other, second)) => {
                first == second && one.has_rest == other.has_rest
            }
            (Ty::Optional(_), Ty::Optional(_)) | (Ty::Tuple(_), Ty::Tuple(_)) | (Ty::Struct(..), Ty::Struct(..)) => {
                true
            }
            _ => false,
        };
        let (first, second) = (a.parts(), b.parts());
        have_one_form && first.len() == second.len() && first.into_iter().zip(second).all(|(a, b)| self.unify(a, b))
    }

    /// The type that values of both can be given as.
    pub fn join(&mut self, a: &Ty, b: &Ty) -> Option<Ty> {
        let (a, b) = (self.resolve(a), self.resolve(b));
        if a == b {
            return Some(a);
        }
        self.join_one_way(&a, &b).or_else(|| self.join_one_way(&b, &a)).map(|joined| self.resolve(&joined))
    }

    fn join_one_way(&mut self, a: &Ty, b: &Ty) -> Option<Ty> {
        let is_markup = |ty: &Ty| ["Element", "Markup", "Children"].contains(&ty.name());
        let is_numbers = |ty: &Ty| matches!(ty, Ty::Tuple(_)) || ty.is("Array");
        Some(match (a, b) {
            (Ty::Never | Ty::Unknown, other) => other.clone(),
            (Ty::Null, Ty::Void) => Ty::Null,
            (Ty::Null | Ty::Void, other) if !matches!(other, Ty::Never | Ty::Unknown) => other.clone().optional(),
            (_, Ty::Never | Ty::Unknown | Ty::Null | Ty::Void) => return None,
            (Ty::Optional(inner), other) => self.join(inner, other.required())?.optional(),
            (_, Ty::Optional(_)) => return None,
            (Ty::Hole(_), other) => self.storable(other, Site::default()),
            (Ty::Text(_), Ty::Text(_)) => STRING,
            (Ty::Enum(site), Ty::Text(_) | Ty::Enum(_)) if self.is_text_enum(*site) => STRING,
            (Ty::Enum(site), Ty::Number | Ty::Enum(_)) if !self.is_text_enum(*site) => Ty::Number,
            (Ty::Class(one), Ty::Class(other)) => {
                let common = self.lineage(*one).into_iter().find(|class| self.lineage(*other).contains(class));
                common.map(Ty::Class).or_else(|| self.common_interface(a, b)).unwrap_or(Ty::api("Object"))
            }
            (Ty::Tuple(one), Ty::Tuple(other)) if one.len() == other.len() => {
                Ty::Tuple(one.iter().zip(other).map(|(a, b)| self.join(a, b)).collect::<Option<_>>()?)
            }
            _ if self.unify(a, b) => a.clone(),
            (Ty::Struct(..), Ty::Struct(..) | Ty::Class(_))
                if self.fields(a).iter().all(|it| it.ty.is_optional() || self.has_member(b, &it.name)) =>
            {
                a.clone()
            }
            (Ty::Struct(..), Ty::Struct(..) | Ty::Class(_)) => self.common_interface(a, b)?,
            (Ty::Tuple(_), _) if b.is("Array") => a.clone(),
            _ if let (Some(one), Some(other)) = (a.inside("Array"), b.inside("Array")) => {
                Ty::array(self.join(&one, &other)?)
            }
            _ if let (Some(one), Some(other)) = (self.call_signature(a), self.call_signature(b)) => {
                let longer = if one.params.len() >= other.params.len() { &one } else { &other };
                let is_alike = one.params.iter().zip(&other.params).all(|(a, b)| self.join(a, b).is_some());
                let returns = if [&one, &other].iter().any(|it| it.returns == Ty::Void) {
                    Ty::Void
                } else {
                    self.join(&one.returns, &other.returns)?
                };
                self.storable(&is_alike.then(|| Ty::function(longer.params.clone(), returns))?, Site::default())
            }
            _ if let Some(getter) =
                self.call_signature(a).filter(|it| it.params.is_empty() && it.returns != Ty::Void) =>
            {
                let value = self.join(&getter.returns, b)?;
                Ty::of("Reactive", self.storable(&value, Site::default()))
            }
            _ if self.node_kind(a).is_some() && self.node_kind(b).is_some() => {
                match self.node_kind(a).filter(|kind| Some(kind) == self.node_kind(b).as_ref()) {
                    Some(kind) => kind,
                    None if a.is("Ref") && b.is("Ref") => Ty::of("Ref", Ty::api("Node")),
                    None => Ty::api("Node"),
                }
            }
            _ if is_markup(a)
                && (is_markup(b) || *b == Ty::Bool || b.inside("Array").is_some_and(|it| is_markup(&it))) =>
            {
                Ty::api("Element")
            }
            _ => match a.name() {
                "SharedVector" if b.is("Vector2") => a.clone(),
                "Vector2" | "SharedVector" if is_numbers(b) || matches!(b, Ty::Number | Ty::Struct(..)) => a.clone(),
                "Color" if is_numbers(b) || matches!(b, Ty::Text(_)) => a.clone(),
                "Layers" if *b == Ty::Number => a.clone(),
                "Object" | "FraxelScript" if matches!(b, Ty::Class(_)) => a.clone(),
                "Shown" if matches!(b, Ty::Text(_) | Ty::Number | Ty::Bool) => a.clone(),
                "Reactive" => a.clone(),
                _ => return None,
            },
        })
    }

    /// The largest of the game's interfaces that two objects both have all members of.
    fn common_interface(&mut self, a: &Ty, b: &Ty) -> Option<Ty> {
        let mut best: Option<(usize, Ty)> = None;
        for statement in self.names.types.values() {
            let StmtKind::Alias(alias) = &*statement.kind else { continue };
            let ty =
                if alias.is_interface && alias.generics.is_empty() { self.annotation(&alias.ty) } else { continue };
            let fields = self.fields(&ty);
            if fields.len() > best.as_ref().map_or(0, |(size, _)| *size)
                && fields.iter().all(|it| self.has_member(a, &it.name) && self.has_member(b, &it.name))
            {
                best = Some((fields.len(), ty));
            }
        }
        best.map(|(_, ty)| ty)
    }

    /// The kind of node that a node or a reference is.
    pub fn node_kind(&self, ty: &Ty) -> Option<Ty> {
        ty.inside("Ref").or_else(|| self.program.api.is_node(ty.name()).then(|| ty.clone()))
    }
}
