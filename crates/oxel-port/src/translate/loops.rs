//! Loops, `break` and `continue`.

use super::facts::Mark;
use super::state::{Jump, Outcome, Translator, problem};
use super::statements::Flow;
use super::ty::Ty;
use super::value::Precedence;
use crate::rust;
use crate::syntax::ast::{
    BinaryOperator, Expr, ExprKind, Ident, LogicalOperator, Loop, LoopHead, Name, Pattern, Stmt, StmtKind,
};

/// Whether any of some statements is a `break` or a `continue` that means what they stand in.
pub(super) fn jumps(statements: &[&Stmt], is_break: bool, label: Option<&Name>, is_innermost: bool) -> bool {
    statements.iter().any(|statement| match &*statement.kind {
        StmtKind::Break(own) | StmtKind::Continue(own) => {
            matches!(*statement.kind, StmtKind::Break(_)) == is_break
                && own.as_ref().map_or(is_innermost, |own| Some(own) == label)
        }
        kind => {
            let hides = matches!(kind, StmtKind::Loop(_)) || (is_break && matches!(kind, StmtKind::Switch(..)));
            jumps(&statement.inner(), is_break, label, is_innermost && !hides)
        }
    })
}

impl Translator<'_> {
    pub fn loop_statement(&mut self, statement: &Stmt, repeated: &Loop) -> Outcome<Flow> {
        let bindings = self.bindings.clone();
        let flow = match &repeated.head {
            LoopHead::Each(pattern, items) => self.for_each(repeated, pattern, items),
            LoopHead::For { init, test, update } => match self.counted(init, test.as_ref(), update) {
                Some((counter, from, below)) => self.count(repeated, counter, from, &below),
                None => self.while_loop(statement, repeated, init, test.as_ref(), update),
            },
            LoopHead::DoWhile(test) if jumps(&statement.inner(), false, repeated.label.as_ref(), true) => {
                let first = Ident::made_up("is_first", statement.site.named("first"));
                let (init, update) = (
                    first.pattern().declare(test.with(ExprKind::Bool(true))),
                    first.read().assign(test.with(ExprKind::Bool(false))),
                );
                self.while_loop(
                    statement,
                    repeated,
                    &[init],
                    Some(&first.read().logical(LogicalOperator::Or, test)),
                    &[update.statement()],
                )
            }
            LoopHead::DoWhile(test) => {
                let leave = Stmt::new(
                    test.site,
                    StmtKind::If(test.not(), vec![Stmt::new(test.site, StmtKind::Break(None))], Vec::new()),
                );
                self.while_loop(statement, repeated, &[], None, &[leave]).map(|flow| Flow::of(flow.code))
            }
        };
        self.bindings = bindings;
        flow
    }

    /// A loop from its head, which is translated inside it and may give statements for the body to start with.
    fn repeat(
        &mut self,
        repeated: &Loop,
        update: &[Stmt],
        head: impl FnOnce(&mut Self, &mut String) -> Outcome<String>,
    ) -> Outcome<String> {
        let depth = self.frame().jumps.len();
        let rust_label = repeated.label.as_deref().map_or_else(|| format!("loop{}", depth + 1), rust::snake);
        self.frame().jumps.push(Jump {
            label: repeated.label.clone(),
            rust_label,
            is_loop: true,
            needs_label: false,
            update: update.to_vec(),
        });
        self.level += 1;
        let mut start = String::new();
        let code = head(self, &mut start).map(|head| {
            let body = self.block(&repeated.body, false);
            let update = if body.ends { String::new() } else { self.update(update) };
            if body.ends && !body.code.contains("continue") {
                self.allow("clippy::never_loop");
            }
            format!("{head} {{\n{start}{}{update}}}", body.code)
        });
        self.level -= 1;
        let jump = self.frame().jumps.pop().unwrap_or_default();
        Ok(if jump.needs_label { format!("'{}: {}", jump.rust_label, code?) } else { code? })
    }

    fn update(&mut self, update: &[Stmt]) -> String {
        self.is_stepping = true;
        let code = self.block(update, false).code;
        self.is_stepping = false;
        code
    }

    fn for_each(&mut self, repeated: &Loop, pattern: &Pattern, items: &Expr) -> Outcome<Flow> {
        let whole = self.receiver(items)?;
        // A map or a set that changes meanwhile is seen to.
        let live = ["Map", "Set"].contains(&whole.ty.name()).then(|| whole.method("iter()", Ty::Unknown));
        let array = self.items(whole, items.site)?;
        let iterator =
            live.unwrap_or_else(|| if array.needs_clone { array.method("iter()", Ty::Unknown) } else { array.clone() });
        let head = |this: &mut Self, start: &mut String| {
            let pattern = this.parameter(pattern, &array.ty.argument(0), start)?;
            let least = if iterator.code.starts_with("if ") { Precedence::Lowest } else { Precedence::Unary };
            Ok(format!("for {pattern} in {}", iterator.operand(least)))
        };
        let code = self.repeat(repeated, &[], head)?;
        let is_search = matches!(&repeated.body[..], [only] if matches!(&*only.kind, StmtKind::If(_, then, none) if none.is_empty() && then.len() == 1));
        if is_search && code.contains("return Some(") {
            self.allow("clippy::manual_find");
        } else if array.ty.argument(0).is_optional() && code.contains("{\nif let Some(") {
            self.allow("clippy::manual_flatten");
        }
        Ok(Flow::of(code))
    }

    /// The parts of `for (let i = from; i < below; i++)`, if nothing else changes the counter or its bound.
    fn counted<'s>(
        &mut self,
        init: &'s [Stmt],
        test: Option<&Expr>,
        update: &[Stmt],
    ) -> Option<(&'s Ident, &'s Expr, Expr)> {
        let ([init], [update], ExprKind::Binary(comparison, left, bound)) = (init, update, &*test?.kind) else {
            return None;
        };
        let (StmtKind::Declare(declaration), StmtKind::Expr(step)) = (&*init.kind, &*update.kind) else { return None };
        let (counter, ExprKind::Assign(step)) = (declaration.pattern.as_name()?, &*step.kind) else { return None };
        let steps_by_one =
            step.operator == Some(BinaryOperator::Addition) && matches!(*step.value.kind, ExprKind::Number(1.0));
        let is_counter = [left, &step.target].iter().all(|it| it.as_symbol() == counter.symbol)
            && !self.is(Mark::Assigned, counter.site());
        let from = declaration.value.as_ref()?;
        let below = match (comparison, self.peek(bound).whole(), self.peek(from).whole()) {
            (BinaryOperator::LessThan, ..) => bound.clone(),
            (BinaryOperator::LessEqualThan, Some(last), Some(_)) => bound.with(ExprKind::Number(f64::from(last) + 1.0)),
            _ => return None,
        };
        (steps_by_one && is_counter && self.is_fixed(bound)).then_some((counter, from, below))
    }

    fn is_fixed(&mut self, bound: &Expr) -> bool {
        match &*bound.bare().kind {
            ExprKind::Number(_) | ExprKind::Text(_) => true,
            ExprKind::Ident(_) => {
                let symbol = self.local(bound.bare()).map(|local| local.symbol).or_else(|| self.symbol_of(bound));
                symbol.is_some_and(|symbol| !self.is(Mark::Assigned, symbol))
            }
            ExprKind::Binary(_, a, b) => self.is_fixed(a) && self.is_fixed(b),
            ExprKind::Member(object, name) if self.is_fixed(object) => match self.natural_type(object) {
                ty @ Ty::Struct(..) => self.field(&ty, name).is_some_and(|field| !self.is_cell(&field)),
                ty => matches!(ty, Ty::Text(_)) || ty.inside("Array").is_some_and(|item| !self.is_changed(&item)),
            },
            _ => false,
        }
    }

    fn count(&mut self, repeated: &Loop, counter: &Ident, from: &Expr, below: &Expr) -> Outcome<Flow> {
        let (from, below) = (self.expression_as(from, &Ty::Number)?, self.expression_as(below, &Ty::Number)?);
        // An earlier pass may have taken it for a `while`.
        self.facts.marks.remove(&(Mark::Stepped, counter.site()));
        let head = |this: &mut Self, _: &mut String| {
            let name = this.name_of(counter);
            let pattern = Some(this.bind(counter.site(), &name, Ty::Number, None)).filter(|it| !it.starts_with('_'));
            Ok(format!("for {} in count({}, {})", pattern.as_deref().unwrap_or("_"), from.code, below.code))
        };
        self.repeat(repeated, &[], head).map(Flow::of)
    }

    fn while_loop(
        &mut self,
        statement: &Stmt,
        repeated: &Loop,
        init: &[Stmt],
        test: Option<&Expr>,
        update: &[Stmt],
    ) -> Outcome<Flow> {
        // Its counter would hide a variable of that name for the rest of the block.
        let hides = init.iter().flat_map(Stmt::declared).any(|name| {
            let module = self.program.module(statement.site);
            let later = crate::syntax::ast::Site { start: statement.site.end, end: self.item.end, ..statement.site };
            module
                .references_in(later)
                .any(|other| other.start < statement.site.start && module.symbols.get(&other) == Some(&name.name))
        });
        let init: String = init.iter().map(|statement| self.statement(statement, false).code).collect();
        let test = test.filter(|test| !matches!(*test.kind, ExprKind::Bool(true)));
        let head = |this: &mut Self, _: &mut String| {
            test.map_or(Ok("loop".to_owned()), |test| Ok(format!("while {}", this.condition(test, true)?.code)))
        };
        let code = init + &self.repeat(repeated, update, head)?;
        let ends = test.is_none() && !jumps(&statement.inner(), true, repeated.label.as_ref(), true);
        Ok(Flow { code: if hides { format!("{{\n{code}\n}}") } else { code }, ends })
    }

    pub fn jump(&mut self, statement: &Stmt, label: Option<&Name>, is_break: bool) -> Outcome<Flow> {
        let jumps = &mut self.frame().jumps;
        let is_meant = |jump: &Jump| label.map_or(jump.is_loop || is_break, |label| jump.label.as_ref() == Some(label));
        let Some(index) = jumps.iter().rposition(is_meant) else {
            return problem(statement.site, "this has no loop to leave; remove it");
        };
        // Rust wants a label from inside a labelled block, too.
        let is_hidden =
            !jumps[index].is_loop || jumps[index + 1..].iter().any(|inner| inner.is_loop || inner.needs_label);
        jumps[index].needs_label |= is_hidden;
        let (label, update) = (
            if is_hidden { format!(" '{}", jumps[index].rust_label) } else { String::new() },
            jumps[index].update.clone(),
        );
        if is_break {
            return Ok(Flow::ending(format!("break{label};")));
        }
        let inner_loops = jumps[index + 1..].iter().filter(|inner| inner.is_loop).count();
        self.level -= inner_loops;
        let update = self.update(&update);
        self.level += inner_loops;
        Ok(Flow::ending(format!("{update}continue{label};")))
    }
}
