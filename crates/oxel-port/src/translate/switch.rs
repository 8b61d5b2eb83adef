//! `switch`, as a `match` where its cases are patterns, and otherwise as a chain of `if`.

use super::facts::Mark;
use super::loops::jumps;
use super::state::{Jump, Outcome, Translator};
use super::statements::Flow;
use super::ty::Ty;
use super::value::Precedence;
use crate::syntax::ast::{BinaryOperator, Case, Expr, Ident, LogicalOperator, Stmt, StmtKind};

/// Cases that run the same statements, with all that they fall through to.
struct Arm {
    tests: Vec<Expr>,
    is_default: bool,
    body: Vec<Stmt>,
}

impl Translator<'_> {
    fn arms(&self, cases: &[Case]) -> Vec<Arm> {
        let (mut arms, mut first) = (Vec::new(), 0);
        for last in (0..cases.len()).filter(|&index| !cases[index].body.is_empty() || index + 1 == cases.len()) {
            let mut body: Vec<Stmt> = Vec::new();
            for statement in cases[last..].iter().flat_map(|case| &case.body) {
                if self.ends(&body) {
                    break;
                }
                body.push(statement.clone());
            }
            let group = &cases[std::mem::replace(&mut first, last + 1)..=last];
            let tests = group.iter().filter_map(|case| case.test.clone()).collect();
            arms.push(Arm {
                tests,
                is_default: group.iter().any(|case| case.test.is_none()),
                body: without_last_break(&body),
            });
        }
        arms.sort_by_key(|arm| arm.is_default);
        arms
    }

    /// Whether one of its cases always runs.
    pub fn is_total(&self, statement: &Stmt) -> bool {
        matches!(&*statement.kind, StmtKind::Switch(_, cases) if cases.iter().any(|case| case.test.is_none()))
            || self.is(Mark::Exhaustive, statement.site)
    }

    pub fn switch_ends(&self, statement: &Stmt, cases: &[Case]) -> bool {
        self.is_total(statement)
            && !jumps(&statement.inner(), true, None, true)
            && cases.last().is_some_and(|last| self.ends(&last.body))
    }

    pub fn switch(&mut self, statement: &Stmt, value: &Expr, cases: &[Case], is_tail: bool) -> Outcome<Flow> {
        let arms = self.arms(cases);
        let needs_label = arms.iter().any(|arm| jumps(&arm.body.iter().collect::<Vec<_>>(), true, None, true));
        let rust_label = format!("switch{}", self.frame().jumps.len() + 1).replace("switch1", "switch");
        self.frame().jumps.push(Jump { rust_label: rust_label.clone(), needs_label, ..Jump::default() });
        let flow = match self.patterns(value, &arms) {
            Some(patterns) => self.match_statement(statement, value, &arms, patterns, is_tail),
            None => self.if_chain(value, &arms, is_tail),
        };
        self.frame().jumps.pop();
        flow.map(|flow| if needs_label { Flow::of(format!("'{rust_label}: {}", flow.braced())) } else { flow })
    }

    /// The patterns of each arm, if all its cases are such.
    fn patterns(&mut self, value: &Expr, arms: &[Arm]) -> Option<Vec<Vec<String>>> {
        let peeked = self.peek(value);
        self.mark(Mark::Tested, peeked.origin);
        let ty = Some(peeked.ty).filter(|ty| matches!(ty, Ty::Enum(_) | Ty::Text(_) | Ty::Number))?;
        let mut pattern = |test: &Expr| {
            let value =
                self.quietly(|this| {
                    if let Ty::Enum(_) = ty { this.expression_as(test, &ty) } else { this.expression(test, &ty) }
                })
                .ok()?;
            let is_pattern = value.is_written_out() || (value.is_const && !value.code.contains(['(', '.', ' ']));
            let is_same_kind = std::mem::discriminant(&value.ty) == std::mem::discriminant(&ty);
            let translated =
                if let Ty::Enum(_) = ty { self.expression_as(test, &ty) } else { self.expression(test, &ty) };
            translated.ok().filter(|_| is_pattern && is_same_kind).map(|value| value.code)
        };
        let patterns = arms
            .iter()
            .map(|arm| arm.tests.iter().map(&mut pattern).collect())
            .collect::<Option<Vec<Vec<String>>>>()?;
        // Clippy would have an `if` for one case.
        let is_all = matches!(ty, Ty::Enum(symbol) if self.variants(symbol).len() == patterns.iter().flatten().count());
        (is_all || arms.iter().filter(|arm| !arm.is_default).count() > 1).then_some(patterns)
    }

    fn match_statement(
        &mut self,
        statement: &Stmt,
        value: &Expr,
        arms: &[Arm],
        patterns: Vec<Vec<String>>,
        is_tail: bool,
    ) -> Outcome<Flow> {
        let value = self.expression(value, &Ty::Unknown)?;
        let is_exhaustive =
            matches!(value.ty, Ty::Enum(symbol) if self.variants(symbol).len() == patterns.iter().flatten().count());
        self.mark(Mark::Exhaustive, is_exhaustive.then_some(statement.site));
        let value = if let Ty::Text(_) = value.ty { self.as_str(value) } else { value };
        let (mut code, mut ends) = (String::new(), self.is_total(statement));
        for (arm, patterns) in arms.iter().zip(patterns).filter(|(arm, _)| !(is_exhaustive && arm.tests.is_empty())) {
            let body = self.block(&arm.body, is_tail);
            if body.code.starts_with("if ")
                && matches!(&arm.body[..], [only] if matches!(&*only.kind, StmtKind::If(_, _, none) if none.is_empty()))
            {
                self.allow("clippy::collapsible_match");
            }
            ends &= body.ends;
            code += &format!(
                "{} => {}\n",
                if arm.is_default && !is_exhaustive { "_".to_owned() } else { patterns.join(" | ") },
                body.braced()
            );
        }
        if !self.is_total(statement) {
            code += "_ => {}\n";
        }
        Ok(Flow { code: format!("match {} {{\n{code}}}", value.operand(Precedence::Or)), ends })
    }

    fn if_chain(&mut self, value: &Expr, arms: &[Arm], is_tail: bool) -> Outcome<Flow> {
        let kept = Ident::made_up("value", value.site.named("switch"));
        let (mut statements, value) = if value.is_pure() {
            (Vec::new(), value.clone())
        } else {
            (vec![kept.pattern().declare(value.clone())], kept.read())
        };
        let chain = arms.iter().rev().fold(Vec::new(), |otherwise, arm| {
            let tests = arm.tests.iter().map(|test| value.binary(BinaryOperator::StrictEquality, test));
            match tests.reduce(|all, next| all.logical(LogicalOperator::Or, &next)).filter(|_| !arm.is_default) {
                Some(test) => vec![Stmt::new(arm.tests[0].site, StmtKind::If(test, arm.body.clone(), otherwise))],
                None => arm.body.clone(),
            }
        });
        statements.extend(chain);
        Ok(self.block(&statements, is_tail))
    }
}

/// A `break` at the end of a case has nothing to skip.
fn without_last_break(body: &[Stmt]) -> Vec<Stmt> {
    let Some(index) = body.iter().rposition(|statement| !matches!(*statement.kind, StmtKind::Empty)) else {
        return body.to_vec();
    };
    let kind = match &*body[index].kind {
        StmtKind::Break(None) => StmtKind::Empty,
        StmtKind::If(test, then, otherwise) => {
            StmtKind::If(test.clone(), without_last_break(then), without_last_break(otherwise))
        }
        _ => return body.to_vec(),
    };
    [&body[..index], &[Stmt { kind: kind.into(), ..body[index].clone() }], &body[index + 1..]].concat()
}
