//! Using classes: their fields, their methods and `new`.

use std::rc::Rc;

use super::calls::Call;
use super::facts::{Habit, Mark};
use super::state::{Field, Outcome, Translator, problem};
use super::ty::{Signature, Ty};
use super::value::Value;
use crate::project::program::Target;
use crate::rust;
use crate::syntax::ast::{
    BinaryOperator, Class, Expr, ExprKind, Ident, Label, Method, MethodKind, Site, Type, TypeKind,
};

/// The methods that every class has in Rust.
const TAKEN: [&str; 10] = ["blank", "cast", "clone", "construct", "eq", "identity", "is", "me", "new", "on_mount"];

impl Translator<'_> {
    pub fn class(&self, symbol: Site) -> Rc<Class> {
        self.names.classes[&symbol].clone()
    }

    /// A class and those that it extends. Empty for anything else.
    pub fn lineage(&self, symbol: Site) -> Vec<Site> {
        let mut lineage = Vec::new();
        let mut next = Some(symbol);
        while let Some((&symbol, class)) =
            next.filter(|next| !lineage.contains(next)).and_then(|next| self.names.classes.get_key_value(&next))
        {
            lineage.push(symbol);
            next = match class.base.as_ref().map(|base| &*base.kind) {
                Some(TypeKind::Named(Ident { symbol: Some(base), .. }, ..))
                    if let Target::Symbol(base) = self.program.target(*base) =>
                {
                    Some(base)
                }
                _ => None,
            };
        }
        lineage
    }

    /// A class's type parameter stands for one type. Until the game's values tell that, what is written does.
    pub fn give_type_arguments(&mut self, symbol: Site, arguments: &[Type]) {
        for (generic, argument) in self.class(symbol).generics.iter().zip(arguments) {
            let (own, given) = (self.resolve(&Ty::Hole(generic.site())), self.annotation(argument));
            if own.is_open() || self.resolve(&given).is_open() {
                self.unify(&own, &given);
            }
        }
    }

    /// The engine's class that it extends in the end.
    pub fn engine_base(&mut self, symbol: Site) -> Ty {
        let mut classes =
            self.lineage(symbol).into_iter().rev().map(|class| self.class(class)).collect::<Vec<_>>().into_iter();
        let Some((mut class, base)) = classes.next().and_then(|top| Some((top.clone(), top.base.clone()?))) else {
            return Ty::api("Object");
        };
        let argument = |base: &Type, index: usize| {
            if let TypeKind::Named(_, _, arguments) = &*base.kind { arguments.get(index).cloned() } else { None }
        };
        let (ty, mut node) = (self.annotation(&base), argument(&base, 0));
        if !ty.is("FraxelScript") {
            return ty;
        }
        // In `Actor<T> extends FraxelScript<T>`, a subclass says which node it is.
        while let Some(TypeKind::Named(name, ..)) = node.as_ref().map(|node| &*node.kind)
            && let Some(index) = class.generics.iter().position(|generic| generic.symbol == name.symbol)
        {
            let subclass = classes.next();
            node = subclass.as_ref().and_then(|subclass| argument(subclass.base.as_ref()?, index));
            class = subclass.unwrap_or(class);
        }
        Ty::of("FraxelScript", node.map_or(Ty::api("Node"), |node| self.annotation(&node)))
    }

    /// Its own and those of its bases. One that a base has too is the base's.
    pub fn class_fields(&mut self, symbol: Site) -> Vec<Field> {
        let mut fields: Vec<Field> = Vec::new();
        for class in self.lineage(symbol).into_iter().rev().map(|it| self.class(it)).collect::<Vec<_>>() {
            for field in class.fields.iter() {
                if fields.iter().any(|known| known.name == field.name) {
                    continue;
                }
                let ty = field.ty.as_ref().map_or(Ty::Hole(field.site), |ty| self.annotation(ty));
                let may_be_unset = self.is(Mark::Omitted, field.site)
                    || (!field.has_value
                        && self.is(Mark::Tested, field.site)
                        && !self.is_constructed(&class, &field.name));
                let rust =
                    rust::unique(&rust::snake(&field.name), |name| fields.iter().any(|known| known.rust == name));
                let ty = if field.is_optional || may_be_unset { ty.optional() } else { ty };
                fields.push(Field {
                    name: field.name.clone(),
                    rust,
                    ty,
                    site: field.site,
                    comments: field.comments.clone(),
                });
            }
        }
        fields
    }

    /// Whether a statement of the constructor itself sets a field.
    pub fn is_constructed(&self, class: &Class, name: &str) -> bool {
        let path = class.this.read().member(name).path();
        class.constructor.function.body.iter().any(|statement| {
            matches!(&*statement.kind, crate::syntax::ast::StmtKind::Expr(effect) if matches!(&*effect.kind, ExprKind::Assign(it) if it.target.path() == path))
        })
    }

    pub fn class_field(&mut self, symbol: Site, name: &str) -> Option<Field> {
        self.class_fields(symbol).into_iter().find(|field| &*field.name == name)
    }

    /// The nearest class that has it, and the method.
    pub fn find_method(&self, symbol: Site, name: &str, kind: MethodKind) -> Option<(Site, Method)> {
        let own = |class: Site| {
            self.class(class)
                .methods
                .iter()
                .find(|it| &*it.name == name && it.kind == kind)
                .map(|it| (class, it.clone()))
        };
        self.lineage(symbol).into_iter().find_map(own)
    }

    /// `hero.me.position` for `hero.position`, where that is a getter which only gives a path. Anything else as it is.
    pub fn through_getter(&mut self, expr: &Expr) -> Expr {
        fn rooted(path: &Expr, this: Site, object: &Expr) -> Option<Expr> {
            match &*path.bare().kind {
                ExprKind::Member(inner, name) => Some(rooted(inner, this, object)?.member(name)),
                _ => (path.bare().as_symbol() == Some(this)).then(|| object.clone()),
            }
        }
        let ExprKind::Member(object, name) = &*expr.bare().kind else { return expr.clone() };
        let &Ty::Class(class) = self.peek(object).ty.required() else { return expr.clone() };
        let getter = self
            .find_method(class, name, MethodKind::Getter)
            .filter(|(owner, getter)| self.overriders(*owner, getter).is_empty());
        let path = getter
            .and_then(|(owner, getter)| rooted(getter.function.only_value()?, self.class(owner).this.site(), object));
        path.unwrap_or_else(|| expr.clone())
    }

    pub fn method_of(&self, ty: &Ty, name: &str) -> Option<(Site, Method)> {
        match (ty, ty.inside("ClassOf")) {
            (Ty::Class(class), _) => self.find_method(*class, name, MethodKind::Plain),
            (_, Some(Ty::Class(class))) => self.find_method(class, name, MethodKind::Static),
            _ => None,
        }
    }

    pub fn method_name(&self, method: &Method) -> String {
        let name = rust::snake(&method.name);
        match method.kind {
            MethodKind::Setter => format!("set_{}", rust::bare(&name)),
            _ if TAKEN.contains(&&*name) => name + "_",
            _ if method.name.starts_with(['#', '_'])
                && self
                    .names
                    .classes
                    .values()
                    .flat_map(|class| &class.methods)
                    .any(|other| *other.name == method.name[1..]) =>
            {
                name + "_"
            }
            _ => name,
        }
    }

    /// The nearest subclasses that have a method of their own in place of this class's.
    pub fn overriders(&self, symbol: Site, method: &Method) -> Vec<(Site, Method)> {
        let overrides = |&class: &Site| {
            let (_, own) = self.find_method(class, &method.name, method.kind).filter(|(owner, _)| *owner == class)?;
            let (base, _) = self.find_method(*self.lineage(class).get(1)?, &method.name, method.kind)?;
            (base == symbol && !method.kind.is_static()).then_some((class, own))
        };
        self.names.classes.keys().filter_map(overrides).collect()
    }

    pub fn call_method(&mut self, object: &Expr, class: Site, method: &Method, call: &Call) -> Outcome {
        if &*method.name == "setup" {
            self.facts.habits.insert(Habit::CallsSetup);
        }
        let owner = if method.kind.is_static() {
            self.type_name(class) + "::"
        } else {
            self.receiver(object)?.receiver() + "."
        };
        let signature = self.signature(&method.function, None);
        let overriders = self.overriders(class, method).into_iter().filter(|_| self.is_tracked());
        overriders.collect::<Vec<_>>().iter().for_each(|(_, own)| self.mark(Mark::Tracked, own.function.site));
        self.call_function(&(owner + &self.method_name(method)), &signature, Some(method.function.site), call)
    }

    /// The class that `this` is of, and `this` as a reference.
    fn own_class(&mut self, this: &Ident, site: Site) -> Outcome<(Site, String)> {
        let value = self.expression(&this.read(), &Ty::Unknown)?;
        let Ty::Class(class) = value.ty else {
            return problem(site, "`super` is not ported here; name the base class");
        };
        Ok((class, if value.code == "self" { value.code } else { format!("&{}", value.code) }))
    }

    /// `super.name(..)`.
    pub fn call_base_method(&mut self, this: &Ident, name: &str, kind: MethodKind, call: &Call) -> Outcome {
        let (class, reference) = self.own_class(this, call.site)?;
        let found = self.lineage(class).get(1).and_then(|&base| self.find_method(base, name, kind));
        if found.is_none() && kind != MethodKind::Plain {
            return problem(call.site, format!("the base class has no accessor `{name}`; use `this`"));
        }
        // The engine's own methods are those that a port does without.
        let Some((base, method)) = found else { return Ok(Value::new("", Ty::Void)) };
        let (signature, site) = (self.signature(&method.function, None), Some(method.function.site));
        let (arguments, returns) = self.arguments(&signature, site, call)?;
        let prefix = if self.overriders(base, &method).is_empty() { "" } else { "own_" };
        let path = format!("{}::{prefix}{}", self.type_name(base), rust::bare(&self.method_name(&method)));
        Ok(self.result(format!("{path}({})", [vec![reference], arguments].concat().join(", ")), returns, site))
    }

    /// The constructor whose parameters it has.
    pub fn constructor(&mut self, symbol: Site) -> (Method, Signature) {
        let owner = self.lineage(symbol).into_iter().find(|&class| self.class(class).has_constructor);
        let constructor = self.class(owner.unwrap_or(symbol)).constructor.clone();
        let signature = Signature { returns: Ty::Class(symbol), ..self.signature(&constructor.function, None) };
        (constructor, signature)
    }

    pub fn construct(&mut self, class: Site, call: &Call) -> Outcome {
        self.give_type_arguments(class, call.types);
        let ((constructor, signature), name) = (self.constructor(class), self.type_name(class));
        self.call_function(&format!("{name}::new"), &signature, Some(constructor.function.site), call)
    }

    /// `super(..)`.
    pub fn construct_base(&mut self, this: &Ident, call: &Call) -> Outcome {
        let class =
            if let Ty::Class(class) = self.peek(&this.read()).ty { self.lineage(class).get(1).copied() } else { None };
        let Some(base) = class else { return Ok(Value::new("", Ty::Void)) };
        let ((_, reference), (constructor, signature)) = (self.own_class(this, call.site)?, self.constructor(base));
        let (arguments, _) = self.arguments(&signature, Some(constructor.function.site), call)?;
        Ok(Value::new(
            format!("{}::construct({})", self.type_name(base), [vec![reference], arguments].concat().join(", ")),
            Ty::Void,
        ))
    }

    /// The use of a member that only some subclasses have, as a test for each of them.
    pub fn dispatched(&mut self, object: &Expr, ty: &Ty, name: &str, with: impl Fn(&Expr) -> Expr) -> Option<Expr> {
        if !(matches!(ty, Ty::Class(_)) || ty.is("Object") || ty.is("FraxelScript")) || self.has_member(ty, name) {
            return None;
        }
        let below = self
            .names
            .classes
            .keys()
            .copied()
            .filter(|&class| if let Ty::Class(base) = ty { self.lineage(class).contains(base) } else { true });
        let mut owners: Vec<Site> = below.collect();
        owners.retain(|&class| {
            self.own_member(&Ty::Class(class), name)
                && !self.lineage(class).get(1).is_some_and(|&base| self.own_member(&Ty::Class(base), name))
        });
        let mut cases = owners.iter().rev().map(|&class| {
            let name = self.class(class).name.clone();
            let written = Type {
                site: object.site.part(class.start as usize),
                kind: TypeKind::Named(name.clone(), Vec::new(), Vec::new()).into(),
                label: Label::default(),
            };
            (
                object.binary(BinaryOperator::Instanceof, &name.read()),
                with(&Expr::new(written.site, ExprKind::Cast(object.clone(), written))),
            )
        });
        let (_, last) = cases.next()?;
        Some(cases.fold(last, |otherwise, (test, then)| object.with(ExprKind::Conditional(test, then, otherwise))))
    }
}
