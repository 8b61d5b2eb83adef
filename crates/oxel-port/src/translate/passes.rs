//! Translating the whole program until nothing more is learnt.

use std::collections::BTreeMap;

use super::facts::Facts;
use super::modules::Items;
use super::names::Names;
use super::state::{Problem, Translator};
use crate::output::source::{Draft, ModuleDraft};
use crate::project::program::{EMBEDDED, Program};
use crate::report::Remark;
use crate::syntax::ast::{Site, TABLE};

/// Each pass takes what it learns at least one step on. Games settle within ten.
const MOST_PASSES: usize = 60;

pub(crate) fn translate(program: &Program) -> Draft {
    let names = Names::new(program);
    let others = (TABLE + 1..program.files.len()).filter(|id| !program.running.contains(id));
    let order: Vec<usize> = program.running.iter().copied().chain(others).collect();
    let (mut known, mut shapes) = (Facts::default(), BTreeMap::new());
    for pass in 1.. {
        let mut translator = Translator::new(program, &names, &known, shapes);
        let mut modules = vec![Items::new(); program.files.len()];
        order.iter().for_each(|&id| modules[id] = translator.module(id));
        translator.add_types(&mut modules);
        let is_settled = translator.facts == known;
        if is_settled || pass == MOST_PASSES {
            return translator.draft(modules, is_settled);
        }
        let facts = translator.facts.carried_over(&known);
        (shapes, known) = (translator.shapes, facts);
    }
    unreachable!("the last pass gives the draft")
}

impl Translator<'_> {
    fn draft(mut self, mut modules: Vec<Items>, is_settled: bool) -> Draft {
        let entry = Site { module: self.program.entry, ..Site::default() };
        let has_game = modules[entry.module].values().any(|item| item.contains("pub fn game()"));
        let last_resort = match self.output.untyped {
            _ if !self.output.problems.is_empty() => None,
            _ if !has_game => {
                Some((entry, "a port makes its game in `game()`; call `createGame` at the top of this module"))
            }
            Some(item) => Some((item, "a type in this item cannot be inferred; write it where `_` stands")),
            None => (!is_settled)
                .then_some((entry, "the types of this game do not settle; annotate its recursive functions")),
        };
        if let Some((site, message)) = last_resort {
            let refusal = self.refusal(Site { end: site.start, ..site }, Problem { site, message: message.to_owned() });
            modules[site.module].insert((site.start, false, Site::default()), refusal + ";\n");
        }
        let mut drafts = Vec::new();
        for (id, items) in modules.into_iter().enumerate().skip(TABLE + 1) {
            let own = self.output.imports.iter().filter(|((module, _), _)| *module == id);
            let imports =
                own.map(|((_, name), from)| (self.program.files[*from].rust_path.clone(), name.clone())).collect();
            drafts.push(ModuleDraft {
                path: self.program.files[id].rust_path.clone(),
                imports,
                code: items.into_values().collect(),
            });
        }
        let lookups = Some(self.lookups()).filter(|code| !code.is_empty());
        drafts.extend(lookups.map(|code| ModuleDraft { path: vec![EMBEDDED.to_owned()], imports: Vec::new(), code }));
        let (problems, notes) = (self.remarks(&self.output.problems), self.remarks(&self.output.notes));
        Draft {
            modules: drafts,
            markup: self.output.markup,
            engine_words: self.names.engine_words.clone(),
            decoded: self.output.decoded,
            problems,
            notes,
        }
    }

    fn remarks(&self, problems: &[Problem]) -> Vec<Remark> {
        let remark = |Problem { site, message }: &Problem| {
            let file = &self.program.files[site.module];
            Remark {
                file: file.path.clone(),
                line: file.text[..site.start as usize].matches('\n').count() + 1,
                message: message.clone(),
            }
        };
        let mut remarks: Vec<Remark> = problems.iter().map(remark).collect();
        remarks.sort();
        remarks.dedup();
        remarks
    }
}
