//! A closure in JavaScript may use what is declared below it. In Rust a function moves up, and anything else is set late.

use std::collections::BTreeMap;

use crate::project::program::Program;
use crate::syntax::ast::{Ident, Stmt, StmtKind};

struct Order<'a> {
    statements: &'a [Stmt],
    /// For each statement, the variables of this block that it uses, and where those are declared.
    needs: Vec<Vec<(&'a Ident, usize)>>,
    placed: Vec<usize>,
    late: Vec<Ident>,
}

/// The statements in an order that Rust takes, and the variables that are still used before they are declared.
pub(super) fn ordered(program: &Program, statements: &[Stmt]) -> (Vec<Stmt>, Vec<Ident>) {
    let variables =
        statements.iter().enumerate().filter(|(_, statement)| matches!(*statement.kind, StmtKind::Declare(_)));
    let declared: BTreeMap<_, _> = variables
        .flat_map(|(index, it)| it.declared().into_iter().map(move |name| (name.site(), (name, index))))
        .collect();
    if declared.is_empty() {
        return (statements.to_vec(), Vec::new());
    }
    let needs = statements.iter().enumerate().map(|(index, statement)| {
        let used = program
            .module(statement.site)
            .references_in(statement.site)
            .filter_map(|symbol| declared.get(&symbol).copied());
        // One part of a pattern may be the default of the next.
        used.filter(|&(_, at)| at != index || statement.declared().len() == 1).collect()
    });
    let mut order = Order { statements, needs: needs.collect(), placed: Vec::new(), late: Vec::new() };
    // A function's declaration counts even after the last `return`.
    (0..statements.len()).for_each(|index| order.place(index));
    (order.placed.iter().map(|&index| statements[index].clone()).collect(), order.late)
}

impl Order<'_> {
    fn place(&mut self, index: usize) {
        if self.placed.contains(&index) {
            return;
        }
        for (name, at) in self.needs[index].clone() {
            if self.placed.contains(&at) || self.late.contains(name) {
                continue;
            } else if at != index && self.can_move_up(at, &mut vec![index]) {
                self.place(at);
            } else {
                self.late.push(name.clone());
            }
        }
        self.placed.push(index);
        // One that had to wait is set as soon as it can be, as a declared function is there from the start.
        for at in index + 1..self.statements.len() {
            let is_awaited = self.statements[at].declared().iter().any(|name| self.late.contains(name));
            if is_awaited && !self.placed.contains(&at) && self.can_move_up(at, &mut Vec::new()) {
                self.place(at);
            }
        }
    }

    /// Whether it declares a function that needs nothing which is still to come.
    fn can_move_up(&self, index: usize, waiting: &mut Vec<usize>) -> bool {
        if !matches!(&*self.statements[index].kind, StmtKind::Declare(it) if it.as_function().is_some()) {
            return false;
        }
        waiting.push(index);
        let is_ready = |&(name, at): &(&Ident, usize)| {
            at == index
                || self.placed.contains(&at)
                || self.late.contains(name)
                || (!waiting.contains(&at) && self.can_move_up(at, waiting))
        };
        let can = self.needs[index].iter().all(is_ready);
        waiting.pop();
        can
    }
}
