//! Reading variables: when to move, when to clone, and when a closure needs its own clone.

use super::facts::{Habit, Mark};
use super::state::{Binding, Frame, Local, Outcome, Storage, Translator, problem};
use super::ty::Ty;
use super::value::{Literal, Value};
use crate::project::program::Target;
use crate::syntax::ast::{Expr, ExprKind, Ident, Name, Site, TABLE};

impl Translator<'_> {
    pub fn name_of(&mut self, ident: &Ident) -> String {
        match self.names.value_names.get(&ident.site()) {
            Some(name) => self.names.marked(name),
            None => self.fresh(&ident.name),
        }
    }

    /// A variable that a closure keeps and that anything changes must be shared.
    pub fn is_shared(&self, symbol: Site) -> bool {
        self.is(Mark::Late, symbol) || (self.is_written(symbol) && self.is(Mark::Captured, symbol))
    }

    /// Whether it is assigned to, or a changed vector is written back to it.
    pub fn is_written(&self, symbol: Site) -> bool {
        let is_pointer = self.has(Habit::SharesVectors) && self.is(Mark::Aliased, symbol);
        self.is(Mark::Assigned, symbol) || (self.is(Mark::Mutated, symbol) && !is_pointer)
    }

    pub fn is_changing(&self, symbol: Site) -> bool {
        self.is_written(symbol) || self.is(Mark::Stepped, symbol)
    }

    /// Makes a variable, and gives its pattern in Rust.
    pub fn bind(&mut self, symbol: Site, name: &str, ty: Ty, literal: Option<Literal>) -> String {
        self.mark(Mark::Aliased, ty.required().is("SharedVector").then_some(symbol));
        let storage = if self.is_shared(symbol) { Storage::Shared } else { Storage::Plain };
        let literal = literal.filter(|_| !self.is_changing(symbol));
        let local =
            Local { symbol, name: name.to_owned(), ty, storage, literal, level: self.level, frame: self.frames.len() };
        self.bindings.insert(symbol, Binding::Local(local));
        match () {
            () if !self.is_used(symbol) => format!("_{}", crate::rust::bare(name)),
            () if storage == Storage::Plain && self.is_changing(symbol) => format!("mut {name}"),
            () => name.to_owned(),
        }
    }

    pub fn set_storage(&mut self, symbol: Site, storage: Storage) {
        if let Some(Binding::Local(local)) = self.bindings.get_mut(&symbol) {
            local.storage = storage;
        }
    }

    pub fn local(&self, expr: &Expr) -> Option<Local> {
        if let Binding::Local(local) = self.bindings.get(&expr.as_symbol()?)? { Some(local.clone()) } else { None }
    }

    /// What an expression stands for, if it is an alias.
    pub fn unaliased(&self, expr: &Expr) -> Expr {
        match expr.bare().as_symbol().and_then(|symbol| self.bindings.get(&symbol)) {
            Some(Binding::Alias(other)) => self.unaliased(other),
            _ => expr.bare().clone(),
        }
    }

    /// Counts a use, and says whether it is the last, which may move the value.
    pub fn touch(&mut self, local: &Local) -> bool {
        let last_use = self.last_use.get(&local.symbol).copied().unwrap_or(0);
        let inner = local.frame.min(self.frames.len());
        if self.frames[inner..].iter().any(|frame| frame.is_kept) {
            self.mark(Mark::Captured, local.symbol);
        }
        for frame in &mut self.frames[inner.max(self.peeking.unwrap_or(0))..] {
            frame.captures.entry(local.symbol).or_insert_with(|| (local.clone(), last_use < frame.statement));
        }
        if self.peeking.is_some() {
            return false;
        }
        self.last_use.insert(local.symbol, self.clock);
        let uses = self.facts.uses.entry(local.symbol).or_default();
        *uses += 1;
        if local.ty.is("Element") && (*uses > 1 || local.level != self.level) {
            self.mark(Mark::Reused, local.symbol);
        }
        last_use < self.statement && self.is_done_with(local)
    }

    fn is_done_with(&self, local: &Local) -> bool {
        let is_owned = matches!(local.storage, Storage::Plain | Storage::Shared);
        is_owned
            && local.level == self.level
            && self.facts.uses.get(&local.symbol) == self.known.uses.get(&local.symbol)
    }

    /// Its name where the code now stands.
    pub fn current_name(&self, local: &Local) -> String {
        let is_in_closure = self.frames.iter().skip(local.frame).any(|frame| frame.is_kept);
        if local.storage == Storage::This && is_in_closure { "this".to_owned() } else { local.name.clone() }
    }

    /// The clones that a `move` closure needs before it, and whether it is `Copy`.
    pub fn clones_for(&mut self, closure: &Frame) -> (String, bool) {
        let (mut clones, mut is_copy) = (String::new(), true);
        for (local, was_idle) in closure.captures.values() {
            if local.storage == Storage::Plain && self.is_copy(&local.ty) {
                continue;
            }
            is_copy = false;
            if !(*was_idle && self.is_done_with(local)) {
                let inside = if local.storage == Storage::This { "this" } else { &local.name };
                clones += &format!("let {inside} = {}.clone();\n", self.current_name(local));
            }
        }
        (clones, is_copy)
    }

    pub fn read(&mut self, expr: &Expr, ident: &Ident, hint: &Ty) -> Outcome {
        match ident.symbol.and_then(|symbol| self.bindings.get(&symbol)).cloned() {
            Some(Binding::Local(local)) => Ok(self.read_local(&local, ident.site())),
            Some(Binding::Alias(other)) => self.expression(&other, hint),
            Some(Binding::Translated(value)) => Ok(value),
            None => self.read_target(expr, self.target_of(expr), hint),
        }
    }

    fn read_local(&mut self, local: &Local, symbol: Site) -> Value {
        let (is_last, ty) = (self.touch(local), self.resolve(&local.ty));
        let name = self.current_name(local);
        let value = match local.storage {
            Storage::Shared => Value::new(format!("{name}.get()"), ty),
            _ => Value { needs_clone: !is_last && !ty.is("Element") && !self.is_copy(&ty), ..Value::new(name, ty) },
        };
        let is_soft = value.ty.is_optional() && self.is(Mark::Missable, symbol);
        self.normal(Value { origin: Some(symbol), literal: local.literal.clone(), is_soft, ..value })
    }

    /// What a name stands for that is no local variable, also as a member of a module or a class.
    pub fn target_of(&self, expr: &Expr) -> Option<Target> {
        match &*self.unaliased(expr).kind {
            ExprKind::Ident(Ident { symbol: None, name }) => Some(Target::Engine(name.clone())),
            ExprKind::Ident(ident) if !self.bindings.contains_key(&ident.site()) => {
                Some(self.program.target(ident.site()))
            }
            ExprKind::Import(path) => {
                let import = crate::syntax::ast::Import { path: path.clone(), name: None };
                Some(self.program.imported(expr.site.module, &import))
            }
            ExprKind::Member(object, name) => match self.target_of(object)? {
                Target::Module(module) => Some(self.program.exported(module, name)),
                Target::Symbol(class) => {
                    let mut statics =
                        self.lineage(class).into_iter().flat_map(|class| &self.names.classes[&class].statics);
                    statics.find(|(own, _)| own == name).map(|(_, variable)| Target::Symbol(variable.site()))
                }
                missing @ Target::Missing(_) => Some(missing),
                Target::Engine(_) => None,
            },
            _ => None,
        }
    }

    pub fn engine_name(&self, expr: &Expr) -> Option<Name> {
        if let Target::Engine(name) = self.target_of(expr)? { Some(name) } else { None }
    }

    /// The declaration at the top of a module that an expression names.
    pub fn symbol_of(&self, expr: &Expr) -> Option<Site> {
        if let Target::Symbol(symbol) = self.target_of(expr)? { Some(symbol) } else { None }
    }

    pub fn read_target(&mut self, expr: &Expr, target: Option<Target>, hint: &Ty) -> Outcome {
        match target {
            Some(Target::Symbol(symbol)) if self.names.items.contains_key(&symbol) => {
                self.read_item(symbol, expr.site, hint)
            }
            Some(Target::Symbol(symbol)) if self.names.classes.contains_key(&symbol) => {
                Ok(Value::new("", Ty::of("ClassOf", Ty::Class(symbol))))
            }
            Some(Target::Symbol(symbol)) if self.names.types.contains_key(&symbol) => {
                Ok(Value::new("", Ty::of("ClassOf", Ty::Enum(symbol))))
            }
            Some(Target::Engine(name)) => {
                let globals = self.stand_in(Value::new("", Ty::api("Globals")), expr.site);
                self.member(expr, &globals, &name, hint)
            }
            Some(Target::Missing(remedy)) => problem(expr.site, remedy),
            Some(Target::Module(module)) if module != TABLE => {
                problem(expr.site, "a module is no value in Rust; name one of its exports")
            }
            _ => problem(
                expr.site,
                "this is used outside the block that declares it; declare it further out, with `let`",
            ),
        }
    }

    /// Notes what flows into a variable, a parameter or a result.
    ///
    /// TypeScript takes `array[index]` to be there. Where the game tests such a value later on, all on its way are optional.
    pub fn flow(&mut self, value: &Value, slot: Site) {
        if value.is_soft {
            self.mark(Mark::Missable, slot);
        }
        if self.is(Mark::Tested, slot) {
            self.mark(Mark::Tested, value.origin);
        }
    }

    pub fn slot_type(&self, ty: Ty, slot: Site) -> Ty {
        if self.is(Mark::Missable, slot) && self.is(Mark::Tested, slot) { ty.optional() } else { ty }
    }

    /// The type of a variable that holds a value.
    pub fn variable_type(&self, value: &Value, symbol: Site) -> Ty {
        let ty = if value.is_soft { self.slot_type(value.ty.required().clone(), symbol) } else { value.ty.clone() };
        let needs_storing = match ty.required() {
            _ if self.is_changing(symbol) && !ty.is("Vector2") => true,
            Ty::Null | Ty::Text(super::ty::Text::Borrowed) => true,
            Ty::Function(signature, _) => {
                self.is(Mark::Compared, symbol) || !signature.generics.is_empty() || self.is(Mark::Late, symbol)
            }
            other if other.is("Vector2") => self.has(Habit::SharesVectors) && self.is(Mark::Aliased, symbol),
            other if other.is("Element") => {
                ty.is_optional() || self.is(Mark::Reused, symbol) || self.is(Mark::Late, symbol)
            }
            other => other.is("Blanks"),
        };
        if needs_storing { self.storable(&ty, symbol) } else { ty }
    }
}
