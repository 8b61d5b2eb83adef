//! Blocks, and the statements that are no loops and no `switch`.

use super::conditions::operands;
use super::facts::Mark;
use super::functions::Returned;
use super::ordering::ordered;
use super::rust_types::tuple;
use super::state::{Binding, Outcome, Translator, commented, problem};
use super::ty::Ty;
use super::value::{Precedence, Value};
use crate::output::words::is_balanced;
use crate::syntax::ast::{
    Comments, Declaration, Expr, ExprKind, Ident, LogicalOperator, LoopHead, Stmt, StmtKind, TypeKind, UnaryOperator,
};

/// Some statements.
#[derive(Default)]
pub(super) struct Flow {
    pub code: String,
    /// Nothing after them runs.
    pub ends: bool,
}

impl Flow {
    pub fn of(code: String) -> Self {
        Self { code, ends: false }
    }

    pub fn ending(code: String) -> Self {
        Self { code, ends: true }
    }

    pub fn braced(&self) -> String {
        format!("{{\n{}\n}}", self.code.trim())
    }
}

pub(super) fn has_comments(statement: &Stmt) -> bool {
    let Comments { before, doc, after } = &statement.comments;
    before.iter().any(|line| !line.is_empty()) || !doc.is_empty() || after.is_some()
}

/// One `if` in place of two, where all that the outer one holds is an `if` without an `else`, as `call?.()` becomes.
fn collapsed(outer: &Value, body: &str) -> Option<String> {
    let (inner, body) = body.trim().strip_prefix("if ")?.strip_suffix("\n}")?.split_once(" {\n")?;
    let operand = |test: &str| {
        if test.contains(" || ") && !test.contains("let ") { format!("({test})") } else { test.to_owned() }
    };
    let is_whole = is_balanced(body) && !is_balanced(&format!("{inner})"));
    is_whole.then(|| format!("if {} && {} {{\n{body}\n}}", operand(&outer.code), operand(inner)))
}

impl Translator<'_> {
    /// At the tail of a function, the last `return` is just its value.
    pub fn block(&mut self, statements: &[Stmt], is_tail: bool) -> Flow {
        let (bindings, narrowed) = (self.bindings.clone(), self.narrowed.len());
        let (statements, late) = ordered(self.program, &without_last_variable(self, statements));
        let mut flow = Flow::of(late.iter().map(|name| self.declare_late(name)).collect());
        let last = statements.iter().rposition(|statement| !matches!(*statement.kind, StmtKind::Empty));
        for (index, statement) in statements.iter().enumerate() {
            if flow.ends && !matches!(*statement.kind, StmtKind::Empty) {
                continue;
            }
            let is_overwritten = matches!(&*statement.kind, StmtKind::Declare(it) if it.pattern.as_name().is_some_and(|name| self.is_overwritten(name, &statements[index + 1..])));
            let mut next = self.statement(
                &with_first_value(statement).filter(|_| is_overwritten).unwrap_or_else(|| statement.clone()),
                is_tail && Some(index) == last,
            );
            merge_unwrapping(&mut flow.code, &mut next.code);
            flow.code += &if is_overwritten {
                next.code.replacen("let mut", "#[allow(unused_assignments)]\nlet mut", 1)
            } else {
                next.code
            };
            flow.ends |= next.ends;
        }
        self.bindings = bindings;
        self.narrowed.truncate(narrowed);
        Flow { code: flow.code.trim_start().to_owned(), ..flow }
    }

    fn declare_late(&mut self, ident: &Ident) -> String {
        self.mark(Mark::Late, ident.site());
        let (name, ty) =
            (self.name_of(ident), self.facts.variables.get(&ident.site()).map(|it| it.ty.clone()).unwrap_or_default());
        format!("let {}: {} = Var::unset();\n", self.bind(ident.site(), &name, ty.clone(), None), self.cell_type(&ty))
    }

    /// Whether a variable's first value is never read, as each way on gives it another.
    fn is_overwritten(&self, name: &Ident, rest: &[Stmt]) -> bool {
        let mentions = |site| self.program.module(site).references_in(site).any(|symbol| symbol == name.site());
        let Some(next) = rest.iter().find(|next| mentions(next.site) || self.ends(std::slice::from_ref(next))) else {
            return false;
        };
        match &*next.kind {
            StmtKind::Expr(effect) => {
                matches!(&*effect.kind, ExprKind::Assign(it) if it.operator.is_none() && it.target.as_symbol() == name.symbol && !mentions(it.value.site))
            }
            StmtKind::If(test, then, otherwise) => {
                !mentions(test.site) && self.is_overwritten(name, then) && self.is_overwritten(name, otherwise)
            }
            StmtKind::Switch(_, cases) => {
                self.is_total(next)
                    && cases.iter().all(|case| case.body.is_empty() || self.is_overwritten(name, &case.body))
            }
            StmtKind::Loop(it) => {
                matches!(it.head, LoopHead::DoWhile(_) | LoopHead::For { test: None, .. })
                    && self.is_overwritten(name, &it.body)
            }
            _ => !mentions(next.site) && !matches!(*next.kind, StmtKind::Break(_)),
        }
    }

    /// What cannot be translated becomes an error in place.
    pub fn statement(&mut self, statement: &Stmt, is_tail: bool) -> Flow {
        self.clock += 1;
        let (outer, temporaries, problems) =
            (std::mem::replace(&mut self.statement, self.clock), self.temporaries.len(), self.output.problems.len());
        let (frames, level) = (self.frames.len(), self.level);
        let flow = self.statement_kind(statement, is_tail).unwrap_or_else(|problem| {
            self.output.problems.truncate(problems);
            self.frames.truncate(frames);
            self.level = level;
            self.refused_statement(statement, problem)
        });
        self.statement = outer;
        self.temporaries.truncate(temporaries);
        let is_elsewhere = matches!(*statement.kind, StmtKind::Alias(_) | StmtKind::Enum(_));
        Flow {
            code: if is_elsewhere { String::new() } else { commented(&statement.comments, &flow.code, false) },
            ..flow
        }
    }

    fn refused_statement(&mut self, statement: &Stmt, problem: super::state::Problem) -> Flow {
        let refusal = self.refusal(statement.site, problem);
        let StmtKind::Declare(Declaration { pattern, ty, .. }) = &*statement.kind else {
            return Flow { code: refusal + ";", ends: matches!(*statement.kind, StmtKind::Return(_)) };
        };
        // What uses its variables is still translated, as far as that goes without their types.
        let ty = ty.as_ref().filter(|_| pattern.as_name().is_some()).map(|ty| self.annotation(ty)).unwrap_or_default();
        let mut names = Vec::new();
        for ident in pattern.names().into_iter().filter(|ident| !self.is(Mark::Late, ident.site())).collect::<Vec<_>>()
        {
            let name = self.name_of(ident);
            names.push(self.bind(ident.site(), &name, ty.clone(), None));
        }
        let (original, error) = refusal.rsplit_once('\n').unwrap_or_default();
        Flow::of(format!("{original}\nlet {} = {error};", tuple(names)))
    }

    fn statement_kind(&mut self, statement: &Stmt, is_tail: bool) -> Outcome<Flow> {
        match &*statement.kind {
            StmtKind::Declare(Declaration { pattern, ty, value }) => {
                let declared = ty.as_ref().map(|ty| self.annotation(ty));
                self.declare(pattern, declared, value.as_ref()).map(Flow::of)
            }
            StmtKind::Expr(effect) => {
                let effect = self.effect(effect)?;
                Ok(Flow { code: effect.statement(), ends: effect.ty == Ty::Never })
            }
            StmtKind::Return(value) => self.return_statement(value.as_ref(), is_tail),
            StmtKind::If(test, then, otherwise) => self.if_statement(test, then, otherwise, is_tail),
            StmtKind::Block(body) => {
                let body = self.block(body, is_tail);
                Ok(Flow { code: body.braced(), ..body })
            }
            StmtKind::Loop(repeated) => self.loop_statement(statement, repeated),
            StmtKind::Switch(value, cases) => self.switch(statement, value, cases, is_tail),
            StmtKind::Break(label) => self.jump(statement, label.as_ref(), true),
            StmtKind::Continue(label) => self.jump(statement, label.as_ref(), false),
            StmtKind::Throw(error) => Ok(Flow::ending(self.panic(error)?.statement())),
            StmtKind::Class(_) => {
                problem(statement.site, "a class in a function is not ported; move it to the top of its module")
            }
            StmtKind::Alias(_) | StmtKind::Enum(_) | StmtKind::Empty => Ok(Flow::default()),
            StmtKind::Unsupported(remedy) => problem(statement.site, &**remedy),
        }
    }

    /// An expression whose value is not used.
    pub fn effect(&mut self, expr: &Expr) -> Outcome {
        let (test, then, otherwise) = match &*expr.kind {
            ExprKind::Assign(assignment) => return self.assignment(assignment),
            ExprKind::Chain { base, link, rest } => return self.chain_statement(base, link, rest),
            ExprKind::Unary(UnaryOperator::Void, inner) | ExprKind::NonNull(inner) => return self.effect(inner),
            ExprKind::Logical(LogicalOperator::And, test, then) => (test.clone(), then, None),
            ExprKind::Logical(LogicalOperator::Or, test, then) => (test.not(), then, None),
            ExprKind::Conditional(test, then, otherwise) => (test.clone(), then, Some(otherwise)),
            _ if expr.is_pure() && self.peek(expr).ty != Ty::Unknown => return Ok(Value::new("", Ty::Void)),
            _ => return self.expression(expr, &Ty::Void),
        };
        let otherwise: Vec<Stmt> = otherwise.iter().map(|it| it.statement()).collect();
        let flow = self.if_statement(&test, &[then.statement()], &otherwise, false)?;
        let code = if flow.code.starts_with("if ") { flow.code.trim_end().to_owned() } else { flow.braced() };
        Ok(Value::new(code, Ty::Void).at(Precedence::Lowest))
    }

    fn return_statement(&mut self, value: Option<&Expr>, is_tail: bool) -> Outcome<Flow> {
        let Returned { effect, value } = self.returned(value)?;
        if let Some(last) = effect.iter().chain(&value).find(|it| it.ty == Ty::Never) {
            return Ok(Flow::ending(last.statement()));
        }
        let effect = effect.map(|effect| effect.statement() + "\n").unwrap_or_default();
        if is_tail {
            return Ok(Flow::ending(effect + &value.map(|value| value.inline()).unwrap_or_default()));
        }
        let inline = &mut self.frame().inline;
        let word = if inline.is_some() { "break 'call" } else { "return" };
        *inline = inline.map(|_| true);
        Ok(Flow::ending(format!(
            "{effect}{word}{};",
            value.map(|value| format!(" {}", value.code)).unwrap_or_default()
        )))
    }

    /// Whether some statements always leave.
    pub fn ends(&self, statements: &[Stmt]) -> bool {
        statements.iter().any(|statement| match &*statement.kind {
            StmtKind::Return(_) | StmtKind::Throw(_) | StmtKind::Break(_) | StmtKind::Continue(_) => true,
            StmtKind::If(_, then, otherwise) => self.ends(then) && self.ends(otherwise),
            StmtKind::Block(body) => self.ends(body),
            StmtKind::Switch(_, cases) => self.switch_ends(statement, cases),
            _ => false,
        })
    }

    pub fn if_statement(&mut self, test: &Expr, then: &[Stmt], otherwise: &[Stmt], is_tail: bool) -> Outcome<Flow> {
        let returned = |body: &[Stmt]| match body {
            [only]
                if let StmtKind::Return(Some(value)) = &*only.kind
                    && let ExprKind::Bool(truth) = *value.kind
                    && !has_comments(only) =>
            {
                Some(truth)
            }
            _ => None,
        };
        match (then, returned(then), returned(otherwise)) {
            (_, Some(a), Some(b)) if a != b => {
                return self.return_statement(Some(&if a { test.not().not() } else { test.not() }), is_tail);
            }
            ([only], ..)
                if let StmtKind::If(inner, then, none) = &*only.kind
                    && otherwise.is_empty()
                    && none.is_empty()
                    && !has_comments(only) =>
            {
                return self.if_statement(&test.logical(LogicalOperator::And, inner), then, &[], is_tail);
            }
            _ => {}
        }
        let known = self
            .quietly(|this| this.condition(test, true))
            .ok()
            .filter(Value::is_written_out)
            .and_then(|it| it.truth());
        if let Some(truth) = known {
            let taken = if truth { then } else { otherwise };
            let (flow, declares) = (self.block(taken, is_tail), taken.iter().any(|it| !it.declared().is_empty()));
            return Ok(if declares { Flow { code: flow.braced(), ..flow } } else { flow });
        }
        if otherwise.is_empty() && self.ends(then) && !is_tail {
            return self.early_exit(test, then);
        }
        let (head, first) = self.guarded(test, |this| Ok(this.block(then, is_tail)))?;
        let second = self.assuming(test, false, |this| this.block(otherwise, is_tail));
        if self.ends(then) {
            self.assume(test, false);
        }
        if first.code == second.code
            || second.code.starts_with("if ") && second.code.contains(&format!("{{\n{}\n}}", first.code.trim()))
        {
            self.allow("clippy::if_same_then_else");
        }
        let is_chained = matches!(otherwise, [only] if matches!(*only.kind, StmtKind::If(..)))
            && second.code.starts_with("if ")
            && second.code.trim_end().ends_with('}')
            && !second.code.contains("}\nif ");
        let last = match () {
            () if second.code.is_empty() && first.code.is_empty() => {
                return Ok(Flow::of(if head.code.contains("let ") {
                    String::new()
                } else {
                    format!("_ = {};", head.code)
                }));
            }
            () if second.code.is_empty()
                && let Some(both) = collapsed(&head, &first.code) =>
            {
                return Ok(Flow::of(both));
            }
            () if second.code.is_empty() => String::new(),
            () if is_chained => format!(" else {}", second.code.trim_end()),
            () => format!(" else {}", second.braced()),
        };
        Ok(Flow { code: format!("if {} {}{last}", head.code, first.braced()), ends: first.ends && second.ends })
    }

    /// `if (!hero) return`, after which `hero` is there.
    fn early_exit(&mut self, test: &Expr, exit: &[Stmt]) -> Outcome<Flow> {
        let parts = operands(test, LogicalOperator::Or);
        let is_short = matches!(exit, [only] if !has_comments(only) && only.site.end - only.site.start < 24);
        let unwrapped = if is_short || parts.len() == 1 {
            parts.iter().take_while(|part| self.shown_present(part, false).is_some()).count()
        } else {
            0
        };
        let mut code = String::new();
        for part in &parts[..unwrapped] {
            let Some((variable, local)) = self.shown_present(part, false) else { continue };
            let (value, exit) = (self.expression(&variable, &Ty::Unknown)?, self.block(exit, false));
            code += &match (self.unwrap_variable(part, &variable, &local), exit.code.trim() == "return None;") {
                (Some(_), true) => format!("let {} = {}?;\n", local.name, value.owned()),
                (Some(pattern), false) => format!("let {pattern} = {} else {};\n", value.owned(), exit.braced()),
                (None, true) => format!("{}.as_ref()?;\n", value.code),
                (None, false) => format!("if {}.is_none() {}\n", value.code, exit.braced()),
            };
        }
        if let Some(rest) =
            parts[unwrapped..].iter().cloned().reduce(|all, next| all.logical(LogicalOperator::Or, &next))
        {
            let rest = if unwrapped == 0 { test } else { &rest };
            let (head, exit) = self.guarded(rest, |this| Ok(this.block(exit, false)))?;
            if exit.code.trim() == "return None;" && head.code.ends_with(".is_none()") {
                self.allow("clippy::question_mark");
            }
            code += &format!("if {} {}", head.code, exit.braced());
        }
        self.assume(test, false);
        Ok(Flow::of(code))
    }
}

/// `const sum = a + b; return sum` as `return a + b`, which is how clippy would have it.
fn without_last_variable(translator: &Translator, statements: &[Stmt]) -> Vec<Stmt> {
    if let [earlier @ .., declaration, last] = statements
        && let (
            StmtKind::Declare(Declaration { pattern, ty: None, value: Some(value) }),
            StmtKind::Return(Some(returned)),
        ) = (&*declaration.kind, &*last.kind)
        && let Some(symbol) = pattern.as_name().map(Ident::site).filter(|&symbol| returned.as_symbol() == Some(symbol))
        && translator.program.module(symbol).references.iter().filter(|(_, it)| *it == symbol).count() == 1
        && !has_comments(last)
        && !matches!(translator.bindings.get(&symbol), Some(Binding::Alias(_)))
    {
        return [earlier, &[Stmt { kind: StmtKind::Return(Some(value.clone())).into(), ..declaration.clone() }]]
            .concat();
    }
    statements.to_vec()
}

/// `let hero = find(); let Some(hero) = hero else ..` as `let Some(hero) = find() else ..`.
fn merge_unwrapping(before: &mut String, next: &mut String) {
    let start = before.trim_end().rfind('\n').map_or(0, |newline| newline + 1);
    let declared = before[start..].strip_prefix("let ").and_then(|line| line.strip_suffix(");\n")?.split_once(" = "));
    let Some((name, value)) = declared.filter(|(_, value)| !value.contains(" // ")) else { return };
    let forms = [(format!("let Some({name}) = "), " else"), (format!("let {name} = "), "?")];
    if let Some((head, _)) = forms.iter().find(|(head, after)| next.starts_with(&format!("{head}{name}{after}"))) {
        next.replace_range(head.len()..head.len() + name.len(), &format!("{value})"));
        before.truncate(start);
    }
}

/// `let a: number` with a first value, which spares it an `Option`.
fn with_first_value(statement: &Stmt) -> Option<Stmt> {
    let StmtKind::Declare(declaration @ Declaration { value: None, ty: Some(ty), .. }) = &*statement.kind else {
        return None;
    };
    let value = match &*ty.kind {
        TypeKind::Named(name, ..) if &*name.name == "number" => ExprKind::Number(0.0),
        TypeKind::Named(name, ..) if &*name.name == "boolean" => ExprKind::Bool(false),
        TypeKind::Named(name, ..) if &*name.name == "string" => ExprKind::Text("".into()),
        _ => return None,
    };
    let declaration = Declaration { value: Some(Expr::new(ty.site, value)), ..declaration.clone() };
    Some(Stmt { kind: StmtKind::Declare(declaration).into(), ..statement.clone() })
}
