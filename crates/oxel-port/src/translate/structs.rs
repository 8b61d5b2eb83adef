//! The fields of object types.
//!
//! TypeScript goes by an object's fields, and Rust by the name of its type. So each interface and each literal starts as
//! a struct of its own, and two that meet are merged if they can be. A union of objects is one struct with all fields.

use std::rc::Rc;

use super::annotations::DERIVED;
use super::facts::Mark;
use super::state::{Field, Shape, Translator};
use super::ty::{Text, Ty};
use crate::rust::{self, unique};
use crate::syntax::ast::{Comments, Name, Site, Type, TypeKind};

type Members = Vec<(Name, Ty, Comments)>;

impl Translator<'_> {
    /// The struct that stands for one.
    pub fn root(&self, site: Site) -> Site {
        self.facts.merged.get(&site).map_or(site, |&other| self.root(other))
    }

    pub fn is_literal(&self, site: Site) -> bool {
        matches!(self.shapes.get(&site), Some(Shape::Literal(_)))
    }

    pub fn fields(&mut self, ty: &Ty) -> Vec<Field> {
        let Ty::Struct(site, arguments) = self.resolve(ty) else { return Vec::new() };
        let fields = self.fields_at(site);
        let arguments: Vec<_> = self.struct_generics(site).into_iter().zip(arguments).collect();
        fields.iter().map(|field| Field { ty: field.ty.substitute(&arguments), ..field.clone() }).collect()
    }

    pub fn field(&mut self, ty: &Ty, name: &str) -> Option<Field> {
        self.fields(ty).into_iter().find(|field| &*field.name == name)
    }

    pub fn struct_generics(&self, site: Site) -> Vec<Name> {
        let Some(fields) = self.facts.literals.get(&site) else { return self.generics_in(site) };
        let mut found = Vec::new();
        fields.iter().for_each(|(_, ty)| ty.params(&mut found));
        found
    }

    pub fn fields_at(&mut self, site: Site) -> Rc<[Field]> {
        if let Some(fields) = self.fields.get(&site) {
            return fields.clone();
        }
        // For one that extends itself.
        self.fields.insert(site, Rc::default());
        let outer = std::mem::take(&mut self.resolving);
        let members = if self.is_literal(site) { self.literal_members(site) } else { self.members_at(site) };
        self.resolving = outer;
        let mut taken = std::collections::BTreeSet::new();
        let fields = members.into_iter().map(|(name, ty, comments)| {
            let (rust, site) = (unique(&rust::snake(&name), |name| !taken.insert(name.to_owned())), site.named(&name));
            Field { ty: if self.is(Mark::Omitted, site) { ty.optional() } else { ty }, name, rust, site, comments }
        });
        let fields: Rc<[Field]> = fields.collect();
        self.fields.insert(site, fields.clone());
        fields
    }

    fn literal_members(&mut self, root: Site) -> Members {
        let all = self.facts.literals.iter().filter(|(site, _)| self.root(**site) == root);
        let bare = |fields: &Vec<(Name, Ty)>| {
            fields.iter().map(|(name, ty)| (name.clone(), ty.clone(), Comments::default())).collect()
        };
        let mut members = self.all_members(all.map(|(_, fields)| bare(fields)).collect());
        for (name, ty, _) in &mut members {
            // So that settings can be a constant.
            if *ty != Ty::Text(Text::Static) || self.is(Mark::Assigned, root.named(name)) {
                *ty = self.storable(ty, root.named(name));
            }
        }
        members
    }

    /// The members of some alternatives. One that any of them lacks is optional.
    fn all_members(&mut self, alternatives: Vec<Members>) -> Members {
        let mut all = Members::new();
        for (name, ty, comments) in alternatives.iter().flatten() {
            match all.iter().position(|(other, ..)| other == name) {
                Some(index) => all[index].1 = self.join(&all[index].1, ty).unwrap_or_else(|| all[index].1.clone()),
                None => all.push((name.clone(), ty.clone(), comments.clone())),
            }
        }
        let is_in_all =
            |name: &Name| alternatives.iter().all(|members| members.iter().any(|(other, ..)| other == name));
        all.into_iter()
            .map(|(name, ty, comments)| (name.clone(), if is_in_all(&name) { ty } else { ty.optional() }, comments))
            .collect()
    }

    /// The members that a declared struct has by itself, whatever it is merged with.
    fn members_at(&mut self, site: Site) -> Members {
        let Some(Shape::Declared(written)) = self.shapes.get(&site).cloned() else { return Members::new() };
        match &*written.kind {
            TypeKind::Object(members) => {
                let typed = members.iter().map(|member| {
                    let ty = self.annotation(&member.ty);
                    (member.name.clone(), if member.is_optional { ty.optional() } else { ty }, member.comments.clone())
                });
                typed.collect()
            }
            TypeKind::Intersection(parts) => {
                parts.iter().fold(Members::new(), |all, part| overridden(all, self.members_of(part)))
            }
            TypeKind::Union(parts) => {
                let alternatives =
                    parts.iter().map(|part| self.members_of(part)).filter(|members| !members.is_empty()).collect();
                for part in parts {
                    if let Ty::Struct(member, arguments) = self.annotation(part)
                        && arguments.is_empty()
                        && self.generics_in(site).is_empty()
                        && self.root(member) == member
                        && self.root(site) != member
                    {
                        self.facts.merged.insert(member, site);
                    }
                }
                self.all_members(alternatives)
            }
            TypeKind::Named(first, rest, arguments) => {
                self.derived_members(rest.last().unwrap_or(&first.name), arguments)
            }
            _ => Members::new(),
        }
    }

    fn members_of(&mut self, written: &Type) -> Members {
        let (site, arguments) = match self.annotation(written) {
            Ty::Struct(site, arguments) => (site, arguments),
            ty if ty.is_vector() => {
                return ["x", "y"].map(|name| (name.into(), Ty::Number, Comments::default())).into();
            }
            ty => {
                let member = |key| (key, ty.argument(1), Comments::default());
                return self.record_keys(written).into_iter().flatten().map(member).collect();
            }
        };
        let marker = site.named("members");
        if self.resolving.contains(&marker) {
            return Members::new();
        }
        self.resolving.push(marker);
        let members = if self.is_literal(site) { self.literal_members(site) } else { self.members_at(site) };
        self.resolving.pop();
        let arguments: Vec<_> = self.struct_generics(site).into_iter().zip(arguments).collect();
        members.into_iter().map(|(name, ty, comments)| (name, ty.substitute(&arguments), comments)).collect()
    }

    /// Those of `Record<'a' | 'b', T>`.
    pub fn record_keys(&mut self, written: &Type) -> Option<Vec<Name>> {
        let TypeKind::Named(name, _, arguments) = &*written.kind else { return None };
        let keys = arguments.first().filter(|_| &*name.name == "Record")?;
        match self.annotation(keys) {
            Ty::Enum(symbol) if self.is_text_enum(symbol) => {
                Some(self.variants(symbol).into_iter().map(|it| it.name).collect())
            }
            _ => text_alternatives(keys),
        }
    }

    fn derived_members(&mut self, how: &str, arguments: &[Type]) -> Members {
        let mut members = arguments.first().map(|base| self.members_of(base)).unwrap_or_default();
        let keys = arguments.get(1).and_then(text_alternatives).unwrap_or_default();
        match DERIVED.iter().position(|name| *name == how) {
            Some(0) => members.iter_mut().for_each(|(_, ty, _)| *ty = ty.clone().optional()),
            Some(1) => members.iter_mut().for_each(|(_, ty, _)| *ty = ty.required().clone()),
            Some(2) => members.retain(|(name, ..)| keys.contains(name)),
            Some(3) => members.retain(|(name, ..)| !keys.contains(name)),
            _ => {
                return overridden(
                    members,
                    vec![("children".into(), Ty::api("Markup").optional(), Comments::default())],
                );
            }
        }
        members
    }

    /// Makes two structs one, if no value of either would lose or lack a field.
    pub fn merge(&mut self, a: Site, b: Site) -> bool {
        let is_named =
            |site| matches!(self.shapes.get(&site), Some(Shape::Declared(it)) if it.label.declaration.is_some());
        let mut pair = [a, b];
        pair.sort_by_key(|&site| (self.is_literal(site), !is_named(site), site));
        let [kept, dropped] = pair;
        let (ours, theirs) = (self.fields_at(kept), self.fields_at(dropped));
        let own = |field: &Field| ours.iter().find(|own| own.name == field.name);
        let is_given = |field: &Field| theirs.iter().any(|given| given.name == field.name);
        // This comes first, for structs that hold themselves.
        self.facts.merged.insert(dropped, kept);
        let fits = match (self.is_literal(kept), self.is_literal(dropped)) {
            (true, _) => true,
            (_, true) => {
                theirs.iter().all(|it| own(it).is_some()) && ours.iter().all(|it| is_given(it) || it.ty.is_optional())
            }
            _ => {
                ours.len() == theirs.len()
                    && theirs.iter().all(|it| own(it).is_some_and(|own| self.unify(&own.ty, &it.ty)))
            }
        };
        if !fits {
            self.facts.merged.remove(&dropped);
        } else if self.is_literal(kept) {
            self.fields.remove(&kept);
        }
        fits
    }

    /// Whether a field is in a `Var`.
    pub fn is_cell(&self, field: &Field) -> bool {
        self.is(Mark::Assigned, field.site)
    }

    /// Whether a value holds a struct directly, and not behind a pointer.
    pub fn holds(&mut self, ty: &Ty, wanted: Site, seen: &mut Vec<Site>) -> bool {
        match &self.resolve(ty) {
            Ty::Struct(site, _) if *site == wanted || seen.contains(site) => *site == wanted,
            ty @ Ty::Struct(site, _) => {
                seen.push(*site);
                self.fields(ty).iter().any(|field| !self.is_cell(field) && self.holds(&field.ty, wanted, seen))
            }
            ty @ (Ty::Optional(_) | Ty::Tuple(_)) => ty.parts().into_iter().any(|part| self.holds(part, wanted, seen)),
            _ => false,
        }
    }

    pub fn is_copy_struct(&mut self, ty: &Ty) -> bool {
        let &Ty::Struct(site, _) = ty else { return false };
        let fields = self.fields_at(site);
        !self.is(Mark::Compared, site)
            && fields
                .iter()
                .all(|it| !self.is_cell(it) && !self.holds(&it.ty, site, &mut Vec::new()) && self.is_copy(&it.ty))
    }

    /// The type that all fields can be read as.
    pub fn common_field_type(&mut self, ty: &Ty) -> Option<Ty> {
        self.fields(ty).iter().try_fold(Ty::Never, |all, field| self.join(&all, &field.ty))
    }

    /// The type of `object[key]`, and the fields that a key can name: all if they have one type, and else those of the commonest.
    pub fn keyed_fields(&mut self, ty: &Ty) -> (Ty, Vec<Field>) {
        let mut fields = self.fields(ty);
        let common = self.common_field_type(ty).unwrap_or_else(|| {
            let count = |ty: &&Ty| (fields.iter().filter(|field| field.ty == **ty).count(), **ty == Ty::Number);
            let commonest = fields.iter().map(|field| &field.ty).max_by_key(count).cloned().unwrap_or_default();
            fields.retain(|field| field.ty == commonest);
            commonest
        });
        (common, fields)
    }

    /// Notes that values of a type are compared.
    pub fn compare(&mut self, ty: &Ty) {
        if let Ty::Struct(site, _) = self.resolve(ty).required() {
            self.mark(Mark::Compared, *site);
        }
    }
}

fn overridden(mut members: Members, later: Members) -> Members {
    members.retain(|(name, ..)| !later.iter().any(|(other, ..)| other == name));
    members.extend(later);
    members
}

/// The strings of `'a' | 'b'`.
pub(super) fn text_alternatives(written: &Type) -> Option<Vec<Name>> {
    match &*written.kind {
        TypeKind::Text(text) => Some(vec![text.clone()]),
        TypeKind::Union(parts) => Some(parts.iter().map(text_alternatives).collect::<Option<Vec<_>>>()?.concat()),
        _ => None,
    }
}
