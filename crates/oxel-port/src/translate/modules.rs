//! The statements at the top of a module, which become items.

use std::collections::BTreeMap;

use super::facts::{Habit, Mark, Variable};
use super::rust_types::generics;
use super::state::{Frame, Outcome, Translator, commented, problem};
use super::ty::{Callable, Signature, Ty};
use super::value::Value;
use crate::syntax::ast::{Alias, Comments, Declaration, Export, ExprKind, Function, ModuleId, Site, Stmt, StmtKind};

/// A module's items, by where their originals stand. Made-up types come before the statement that they are from.
pub(super) type Items = BTreeMap<(u32, bool, Site), String>;

fn key(statement: &Stmt, index: usize) -> (u32, bool, Site) {
    (statement.site.start, true, Site { part: index as u64, ..Site::default() })
}

impl Translator<'_> {
    fn begin_item(&mut self, site: Site) {
        self.item = site;
        self.frames = vec![Frame::default()];
        self.level = 0;
        self.has_read_state = false;
        self.bindings.clear();
        self.temporaries.clear();
        self.reserved.clear();
        self.output.lints.clear();
    }

    /// The attribute that allows what the current item has set off.
    pub fn lints(&mut self) -> String {
        let lints: Vec<&str> = std::mem::take(&mut self.output.lints).into_iter().collect();
        if lints.is_empty() {
            String::new()
        } else {
            format!("#[allow({})] // As in the original.\n", lints.join(", "))
        }
    }

    pub fn module(&mut self, id: ModuleId) -> Items {
        let (mut items, mut to_run) = (Items::new(), Vec::new());
        for (index, statement) in self.program.files[id].module.statements.iter().enumerate() {
            self.begin_item(statement.site);
            let code = self.or_refusal(statement.site, |this| this.item(statement, &mut to_run));
            let code = code.unwrap_or_else(|refusal| {
                Some(commented(&statement.comments, &format!("{};", Value::new(refusal, Ty::Void).inline()), false))
            });
            items.extend(code.map(|code| (key(statement, index), code)));
        }
        let whole = Site { module: id, end: self.program.files[id].text.len() as u32, ..Site::default() };
        self.begin_item(whole);
        let function = Function { site: whole.named("init"), body: to_run, ..Function::default() };
        let body = self.in_function(&function, Frame::default(), &Ty::Void, true, |this| {
            Ok(this.block(&function.body, true).code)
        });
        let body = body.map(|(body, _)| body).unwrap_or_default();
        let (runs, module) = (
            body.lines().any(|line| !line.is_empty() && !line.starts_with("//")),
            Site { module: id, ..Site::default() },
        );
        if runs {
            self.mark(Mark::Runs, module);
            items.insert(
                (u32::MAX, false, module),
                format!("\n/// What loading this module does.\n{}pub fn init() {{\n{body}}}\n", self.lints()),
            );
        } else {
            self.facts.marks.remove(&(Mark::Runs, module));
            items.insert((u32::MAX, false, module), body);
        }
        items.extend(
            self.start_item()
                .filter(|_| id == self.program.entry)
                .map(|start| ((u32::MAX, true, module), format!("\n{start}\n"))),
        );
        items
    }

    /// With its comments. `None` for one that is written later or elsewhere.
    fn item(&mut self, statement: &Stmt, to_run: &mut Vec<Stmt>) -> Outcome<Option<String>> {
        if matches!(&*statement.kind, StmtKind::Expr(effect) if self.starts_game(effect)) {
            self.facts.habits.insert(Habit::CallsPlay);
        }
        let code = match &*statement.kind {
            StmtKind::Alias(_) | StmtKind::Enum(_) => return Ok(None),
            StmtKind::Empty => String::new(),
            StmtKind::Unsupported(remedy) => return problem(statement.site, &**remedy),
            StmtKind::Class(class) => {
                let about = commented(&Comments { before: Vec::new(), ..statement.comments.clone() }, "pub", true);
                let class = self.class_item(class, about.rsplit_once("pub").map_or("", |(doc, _)| doc))?;
                return Ok(Some(spaced(commented(
                    &Comments { doc: Vec::new(), ..statement.comments.clone() },
                    &class,
                    false,
                ))));
            }
            StmtKind::Expr(effect) if self.starts_game(effect) && self.game_markup(effect).is_none() => String::new(),
            StmtKind::Expr(value) | StmtKind::Declare(Declaration { value: Some(value), .. })
                if let Some(markup) = self.game_markup(value) =>
            {
                statement.declared().iter().for_each(|game| self.mark(Mark::Alias, game.site()));
                self.game_item(markup)
            }
            StmtKind::Declare(declaration) => {
                let Some(name) = declaration.pattern.as_name() else {
                    return problem(statement.site, "a rest pattern is not ported here; declare each part");
                };
                let code = self.declaration_item(name.site(), declaration)?;
                // It would be worked out only when it is first read, and by then other values may have changed.
                let is_urgent = self.has_read_state && declaration.as_function().is_none() && code.contains("Global<");
                to_run.extend(
                    is_urgent.then(|| Stmt::new(statement.site, StmtKind::Expr(name.read().member("force").call([])))),
                );
                code
            }
            _ => {
                to_run.push(statement.clone());
                return Ok(None);
            }
        };
        let code = if code.is_empty() { code } else { self.lints() + &code };
        let text = commented(&statement.comments, &code, true);
        Ok(Some(if code.contains("fn ") && !code.contains("const ") || code.contains("{\n") {
            spaced(text)
        } else {
            text
        }))
    }

    fn visibility(&self, symbol: Site) -> &'static str {
        let is_exported = self
            .program
            .module(symbol)
            .exports
            .values()
            .any(|export| matches!(export, Export::Local(own) if *own == symbol));
        // What nothing uses would be a warning if it were private.
        if is_exported || !self.is_used(symbol) || self.is(Mark::Imported, symbol) { "pub " } else { "" }
    }

    fn declaration_item(&mut self, symbol: Site, declaration: &Declaration) -> Outcome<String> {
        let (visibility, name) = (self.visibility(symbol), self.item_name(symbol));
        if self.names.components.contains(&symbol) {
            return self.component_item(symbol, visibility);
        } else if let Some((_, function)) = declaration.as_function() {
            if self.is(Mark::Assigned, symbol) {
                return problem(
                    symbol,
                    "a function that is assigned to is not ported; give the variable a type, and no first value",
                );
            }
            let signature = self.item_signature(symbol, function);
            return Ok(format!("{visibility}{}", self.function_item(&name, function, &signature, None)?));
        }
        let declared = declaration.ty.as_ref().map(|ty| self.annotation(ty));
        let nothing = crate::syntax::ast::Expr::new(symbol, ExprKind::Null);
        let written = declaration
            .value
            .as_ref()
            .filter(|value| !matches!(&*value.kind, ExprKind::NonNull(inner) if inner.is_null()))
            .unwrap_or(&nothing);
        let declared = if written.is_null() { declared.map(Ty::optional) } else { declared };
        let is_half = matches!(&*written.kind, ExprKind::Index(pair, _) if self.peek(pair).ty.is("SignalPair"));
        if is_half || self.is_alias(symbol, written) {
            self.mark(Mark::Alias, symbol);
            return Ok(String::new());
        }
        self.facts
            .variables
            .entry(symbol)
            .or_insert_with(|| Variable { ty: declared.clone().unwrap_or_default(), ..Variable::default() });
        let (value, ty) = self.first_value(symbol, declared, written)?;
        let ty = if let Ty::Function(..) = ty { self.storable(&ty, symbol) } else { ty };
        let value = self.coerce(value, &ty, written.site)?;
        let is_fixed = !self.is_written(symbol);
        let is_const = value.is_const && is_fixed;
        let rust = if is_const { self.rust_type(&ty) } else { self.cell_type(&ty) };
        self.facts
            .variables
            .insert(symbol, Variable { ty, is_const, literal: value.literal.clone().filter(|_| is_fixed) });
        Ok(match is_const {
            true => format!("{visibility}const {name}: {} = {};", rust.replace("&'static ", "&"), value.code),
            false => format!(
                "{visibility}const {name}: {} = Global::new({});",
                rust.replacen("Var", "Global", 1).replace("&'static ", "&"),
                value.lazily()
            ),
        })
    }

    /// The type that a function's variable is declared with.
    pub fn declared_function(&mut self, symbol: Site) -> Option<Signature> {
        let declared = self.annotation(self.names.items[&symbol].ty.as_ref()?);
        self.call_signature(&declared)
    }

    fn item_signature(&mut self, symbol: Site, function: &Function) -> Signature {
        let context = self.declared_function(symbol);
        self.signature(function, context.as_ref())
    }

    pub fn item_name(&mut self, symbol: Site) -> String {
        self.mark(Mark::Imported, (symbol.module != self.item.module && self.peeking.is_none()).then_some(symbol));
        self.import(symbol.module, &self.names.value_names[&symbol])
    }

    pub fn count_use(&mut self, symbol: Site) {
        if self.peeking.is_none()
            && !self.item.contains(symbol)
                | (self.item.start == 0 && self.frames.get(1).is_some_and(|it| it.site.part != 0))
        {
            *self.facts.uses.entry(symbol).or_default() += 1;
        }
    }

    pub fn read_item(&mut self, symbol: Site, site: Site, hint: &Ty) -> Outcome {
        let declaration = &self.names.items[&symbol];
        if let Some(value) = declaration.value.as_ref().filter(|_| self.is(Mark::Alias, symbol)) {
            return if self.game_markup(value).is_some() {
                Ok(Value::new("use_game()", Ty::api("Game")))
            } else {
                self.expression(value, hint)
            };
        }
        self.count_use(symbol);
        let name = self.item_name(symbol);
        if self.names.components.contains(&symbol) {
            return Ok(Value::constant(name, self.component_type(symbol)));
        } else if let Some((_, function)) = declaration.as_function() {
            let ty = Ty::Function(self.item_signature(symbol, function).into(), Callable::Item(function.site));
            return Ok(Value { origin: Some(symbol), ..Value::constant(name, ty) });
        }
        let Variable { ty, is_const, literal } = self.facts.variables.get(&symbol).cloned().unwrap_or_default();
        let may_change = !is_const && (self.is_written(symbol) || !self.is_copy(&ty));
        self.has_read_state |=
            may_change && self.peeking.is_none() && !self.frames.iter().any(|frame| frame.is_kept) && site != symbol;
        let is_soft = ty.is_optional() && self.is(Mark::Missable, symbol);
        Ok(Value {
            is_const,
            literal,
            is_soft,
            origin: Some(symbol),
            ..Value::new(if is_const { name } else { name + ".get()" }, ty)
        })
    }

    /// Adds the enums, aliases and structs. They come last, as only then is it known which need which methods.
    pub fn add_types(&mut self, modules: &mut [Items]) {
        for (&symbol, statement) in &self.names.types {
            self.begin_item(statement.site);
            if let StmtKind::Alias(alias) = &*statement.kind
                && self.variants(symbol).is_empty()
            {
                let code = self.alias_item(alias);
                let code = if code.is_empty() { code } else { self.lints() + &code };
                let comments = if code.is_empty() {
                    Comments { doc: Vec::new(), ..statement.comments.clone() }
                } else {
                    statement.comments.clone()
                };
                modules[symbol.module].insert(self.place_of(statement.site), commented(&comments, &code, true));
            }
        }
        let mut written = Vec::new();
        while let Some(site) = self.output.structs.keys().copied().find(|site| !written.contains(site)) {
            self.begin_item(site);
            written.push(site);
            let declaration = self.label(site).declaration.and_then(|symbol| self.names.types.get(&symbol));
            let (comments, place) =
                declaration.map_or((Comments::default(), site), |it| (it.comments.clone(), it.site));
            let code = self.struct_item(site);
            let code = self.lints() + &code;
            modules[site.module].insert(self.place_of(place), spaced(commented(&comments, &code, true)));
        }
        for (&symbol, statement) in
            self.names.types.iter().filter(|(symbol, _)| !self.variants(**symbol).is_empty()).collect::<Vec<_>>()
        {
            self.begin_item(statement.site);
            let code = self.enum_item(symbol).unwrap_or_else(|problem| self.refusal(statement.site, problem) + ";");
            modules[symbol.module]
                .insert(self.place_of(statement.site), spaced(commented(&statement.comments, &code, true)));
        }
    }

    fn place_of(&self, site: Site) -> (u32, bool, Site) {
        (self.program.statement_around(site).map_or(site.start, |statement| statement.site.start), false, site)
    }

    /// Empty for one that is a struct of its own, or only the props of a component, or has no meaning in Rust.
    fn alias_item(&mut self, alias: &Alias) -> String {
        let ty = self.annotation(&alias.ty);
        let ty = self.resolve(&ty);
        let mut params = Vec::new();
        ty.params(&mut params);
        match &ty {
            Ty::Struct(site, _) if self.output.props.contains(site) && !self.output.structs.contains_key(site) => {
                String::new()
            }
            Ty::Struct(site, _) if self.label(*site).declaration == alias.name.symbol => {
                if self.fields(&ty).iter().all(|field| {
                    !self.resolve(&field.ty).contains(&|part| *part == Ty::Unknown || !self.is_nameable(part))
                }) {
                    self.struct_name(*site);
                }
                String::new()
            }
            _ if ty.contains(&|part| part.is_open() || !self.is_nameable(part)) => String::new(),
            _ => format!(
                "pub type {}{} = {};",
                self.type_name(alias.name.site()),
                generics(&params, false),
                self.rust_type(&ty)
            ),
        }
    }
}

/// With an empty line before and after.
fn spaced(item: String) -> String {
    format!("\n{item}\n")
}
