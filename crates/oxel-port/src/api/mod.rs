//! The table of what a game can call, and how each is written in Rust.
//!
//! The table is TypeScript, so that a game's types and the engine's are read in one way. A comment above an interface,
//! `// = Signal<$T>, Copy`, gives its type in Rust. One without that can be named but not stored. The comment beside
//! a member is its template:
//!
//! | In a template | Means |
//! | --- | --- |
//! | `$`, `$name`, `$T`, `$Returned` | The receiver; a parameter, or a field of its options; a type; the result's type |
//! | `[? a ?]`, `[? a ?? b ?]` | `a` if all its parameters are given, and otherwise nothing or `b` |
//! | `read <- write` | A property, whose new value is `$value` |
//! | `nothing` | No code at all |
//! | `!name` | The translator has a function for it |
//! | `[A]`, `[S]` or `[T]` before it | Only in that version |
//! | `const` before it | It is a constant if its arguments are |
//! | `~` before it | Effects would follow it in Oxel, but not in Fraxel. So it is with nodes' properties, unless `follow` |
//! | `-- words` after it | What to tell the user, as it behaves differently |
//!
//! Of several members with one name, the first that takes the arguments is used.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::rust::snake;
use crate::syntax::ast::{Alias, Function, Member, Module, Name, Param, StmtKind, Type, TypeKind};

pub(crate) const SOURCE: &str = concat!(
    include_str!("rust.ts"),
    include_str!("javascript.ts"),
    include_str!("fraxel.ts"),
    include_str!("nodes.ts")
);

/// The engine that a game was written for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Version {
    TinyEngine,
    /// Fraxel with groups of colliders, `useNode` and `useEvent`.
    Early,
    /// Fraxel with layers, references and triggers.
    Alpha,
}

pub(crate) struct Api {
    interfaces: BTreeMap<Name, Interface>,
    pub aliases: BTreeMap<Name, Rc<Alias>>,
}

#[derive(Default)]
pub(crate) struct Interface {
    pub generics: Vec<Name>,
    pub rust: Option<String>,
    pub is_copy: bool,
    bases: Vec<Name>,
    entries: Vec<Rc<Entry>>,
}

/// A property, or one overload of a method.
#[derive(Clone)]
pub(crate) struct Entry {
    pub name: Name,
    /// That of a property.
    pub ty: Type,
    pub method: Option<Rc<Function>>,
    /// What its receiver must be.
    pub this: Option<Type>,
    pub is_optional: bool,
    pub template: String,
    pub setter: Option<String>,
    pub is_const: bool,
    pub needs_untrack: bool,
    pub note: Option<String>,
}

impl Api {
    pub fn new(table: &Module, version: Version) -> Self {
        let mut api = Self { interfaces: BTreeMap::new(), aliases: BTreeMap::new() };
        for statement in &table.statements {
            let StmtKind::Alias(alias) = &*statement.kind else { continue };
            if alias.is_interface {
                let interface = api.read_interface(alias, statement.comments.before.last(), version);
                api.interfaces.insert(alias.name.name.clone(), interface);
            } else {
                api.aliases.insert(alias.name.name.clone(), alias.clone());
            }
        }
        api
    }

    fn read_interface(&self, alias: &Alias, comment: Option<&String>, version: Version) -> Interface {
        let rust = comment.and_then(|comment| comment.strip_prefix("// = "));
        let parts = if let TypeKind::Intersection(parts) = &*alias.ty.kind {
            &parts[..]
        } else {
            std::slice::from_ref(&alias.ty)
        };
        let base =
            |part: &Type| if let TypeKind::Named(base, ..) = &*part.kind { Some(base.name.clone()) } else { None };
        let bases: Vec<Name> = parts.iter().filter_map(base).collect();
        let is_node = &*alias.name.name == "Node" || bases.iter().any(|base| self.is_node(base));
        let members =
            parts.iter().flat_map(|part| if let TypeKind::Object(members) = &*part.kind { &members[..] } else { &[] });
        Interface {
            generics: alias.generics.iter().map(|generic| generic.name.clone()).collect(),
            rust: rust.map(|rust| rust.trim_end_matches(", Copy").to_owned()),
            is_copy: rust.is_some_and(|rust| rust.ends_with(", Copy")),
            bases,
            entries: members.filter_map(|member| Entry::new(member, is_node, version)).map(Rc::new).collect(),
        }
    }

    pub fn interface(&self, name: &str) -> Option<&Interface> {
        self.interfaces.get(name)
    }

    pub fn is_node(&self, name: &str) -> bool {
        name == "Node" || self.interface(name).is_some_and(|it| it.bases.iter().any(|base| self.is_node(base)))
    }

    /// All of an interface's own members.
    pub fn entries(&self, interface: &str) -> &[Rc<Entry>] {
        self.interface(interface).map_or(&[], |interface| &interface.entries)
    }

    /// The overloads of a member, in the interface or the first of its bases that has any.
    pub fn member(&self, interface: &str, name: &str) -> Vec<Rc<Entry>> {
        let own: Vec<_> = self.entries(interface).iter().filter(|entry| &*entry.name == name).cloned().collect();
        let inherited =
            self.interface(interface).into_iter().flat_map(|it| &it.bases).map(|base| self.member(base, name));
        std::iter::once(own).chain(inherited).find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// All the Rust that it has.
    pub fn code(&self) -> impl Iterator<Item = &str> {
        self.interfaces.values().flat_map(|interface| {
            let templates = interface.entries.iter().flat_map(|entry| [Some(&entry.template), entry.setter.as_ref()]);
            templates.chain([interface.rust.as_ref()]).flatten().map(String::as_str)
        })
    }
}

impl Entry {
    /// `None` if it is for another version.
    pub fn new(member: &Member, is_of_node: bool, version: Version) -> Option<Self> {
        let mut rest = member.comments.after.as_deref().unwrap_or_default();
        let mut has_flag = |flag: &str| rest.strip_prefix(flag).map(|after| rest = after).is_some();
        let versions = [("[T] ", Version::TinyEngine), ("[S] ", Version::Early), ("[A] ", Version::Alpha)];
        if versions.iter().any(|&(flag, only)| has_flag(flag) && only != version) {
            return None;
        }
        let (is_const, is_marked, is_followed) = (has_flag("const "), has_flag("~ "), has_flag("follow "));
        let (rest, note) = rest.split_once(" -- ").map_or((rest, None), |(rest, note)| (rest, Some(note.to_owned())));
        let (template, setter) =
            rest.split_once(" <- ").map_or((rest, None), |(read, write)| (read, Some(write.to_owned())));

        let method = if let TypeKind::Function(function) = &*member.ty.kind { Some(function.clone()) } else { None };
        let method = method.filter(|_| member.is_method);
        let is_event = matches!(&*member.ty.kind, TypeKind::Named(name, ..) if &*name.name == "NodeEvent");
        let rust = snake(&member.name);
        let (template, setter) = match template {
            "" => {
                let names =
                    method.iter().flat_map(|method| &method.params).map(|param| format!("${}", param_name(param)));
                let setter = (!member.is_readonly).then(|| format!("$.set_{rust}($value)"));
                (format!("$.{rust}({})", names.collect::<Vec<_>>().join(", ")), setter)
            }
            "nothing" => (String::new(), None),
            event if is_event && is_of_node => (format!("$, {event}"), None),
            _ => (template.to_owned(), setter),
        };
        Some(Self {
            name: member.name.clone(),
            ty: member.ty.clone(),
            this: method.as_ref().and_then(|method| method.this.clone()),
            needs_untrack: is_marked || (is_of_node && method.is_none() && !is_event && !is_followed),
            method,
            is_optional: member.is_optional,
            template,
            setter,
            is_const,
            note,
        })
    }

    /// The name of the translator's function for it.
    pub fn intrinsic(&self) -> Option<&str> {
        self.template.strip_prefix('!').filter(|name| name.starts_with(char::is_alphabetic))
    }
}

pub(crate) fn param_name(param: &Param) -> &str {
    param.pattern.as_name().map_or("", |ident| &ident.name)
}
