//! The program's declarations, and the name that each gets in Rust.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use crate::output::words::{Word, words};
use crate::project::program::{Program, Target};
use crate::rust::{self, bare, unique};
use crate::syntax::ast::{Class, Declaration, Function, ModuleId, Name, Site, Stmt, StmtKind, TABLE};

/// The engine's names that the translator writes by itself, beside those of the table.
const OWN_WORDS: &str = "Bits Class Component Error Func Game GameRoot Global Identity Key List Modifiers Random Scene \
    SceneRoot Truthy Var Action BounceRule count create_game create_context font_family key_action use_condition \
    untrack vector2 color class component scene texture sound Markup Getter Setter DEFAULT_THEME";

/// What a port adds to the module that makes the game.
pub(super) const ENTRY_ITEMS: [&str; 3] = ["game", "Start", "Scenes"];

const STANDARD: [&str; 6] = ["std", "f64", "fn", "String", "Vec", "Returned"];

pub(super) struct Names {
    /// The variables and functions at the top of modules.
    pub items: BTreeMap<Site, Declaration>,
    pub classes: BTreeMap<Site, Rc<Class>>,
    /// Aliases and enums.
    pub types: BTreeMap<Site, Stmt>,
    pub components: BTreeSet<Site>,
    /// The type parameters that are generic in Rust too. A class has one type for each of its own, so none that is given to a class.
    pub generics: BTreeSet<Site>,
    pub value_names: BTreeMap<Site, String>,
    pub type_names: BTreeMap<Site, String>,
    pub engine_words: BTreeSet<String>,
}

impl Names {
    pub fn new(program: &Program) -> Self {
        let from_table =
            program.api.code().flat_map(|code| words(code).into_iter().filter(Word::is_item).map(|word| word.text));
        let mut names = Self {
            items: BTreeMap::new(),
            classes: BTreeMap::new(),
            types: BTreeMap::new(),
            components: BTreeSet::new(),
            generics: BTreeSet::new(),
            value_names: BTreeMap::new(),
            type_names: BTreeMap::new(),
            engine_words: from_table
                .chain(OWN_WORDS.split_whitespace())
                .filter(|word| !STANDARD.contains(word))
                .map(str::to_owned)
                .collect(),
        };
        for id in TABLE + 1..program.files.len() {
            names.collect(program, id);
            names.name_types(program, id);
            names.name_values(program, id);
        }
        let modules = || program.files.iter().map(|file| &file.module);
        names.generics = modules()
            .flat_map(|module| &module.type_parameters)
            .filter(|(_, is_open)| **is_open)
            .map(|(site, _)| *site)
            .collect();
        for (owner, argument) in modules().flat_map(|module| &module.type_arguments) {
            if matches!(program.target(*owner), Target::Symbol(class) if names.classes.contains_key(&class)) {
                names.generics.remove(argument);
            }
        }
        names
    }

    fn collect(&mut self, program: &Program, id: ModuleId) {
        let module = &program.files[id].module;
        for statement in &module.statements {
            match &*statement.kind {
                StmtKind::Class(class) => _ = self.classes.insert(class.name.site(), class.clone()),
                StmtKind::Declare(declaration) if let Some(name) = declaration.pattern.as_name() => {
                    self.items.insert(name.site(), declaration.clone());
                    if declaration
                        .as_function()
                        .is_some_and(|(_, function)| is_component(program, &name.name, function))
                    {
                        self.components.insert(name.site());
                    }
                }
                _ => {}
            }
        }
        self.types.extend(module.types.iter().map(|statement| (statement.declared()[0].site(), statement.clone())));
    }

    fn name_types(&mut self, program: &Program, id: ModuleId) {
        let mut taken = BTreeSet::new();
        for (&site, name) in &program.files[id].module.symbols {
            if self.types.contains_key(&site) || self.classes.contains_key(&site) {
                let name = unique(&rust::camel(name), |name| !taken.insert(name.to_owned()));
                self.type_names.insert(site, name);
            }
        }
    }

    /// Two names that differ may be spelled alike in Rust, as `plant` and `Plant` are. Then the later gets a number.
    fn name_values(&mut self, program: &Program, id: ModuleId) {
        let module = &program.files[id].module;
        let own = ["init", "this"].into_iter().chain(ENTRY_ITEMS.into_iter().filter(|_| id == program.entry));
        let mut top: BTreeMap<String, Name> = own.map(|name| (name.to_owned(), Name::default())).collect();
        for (&site, name) in &module.symbols {
            let spelled = match self.items.get(&site) {
                Some(_) if self.components.contains(&site) => rust::camel(name),
                Some(item) if item.as_function().is_some() => rust::snake(name),
                Some(_) => rust::shouty(name),
                None => continue,
            };
            let spelled = unique(&spelled, |spelled| top.contains_key(spelled));
            top.insert(spelled.clone(), name.clone());
            self.value_names.insert(site, spelled);
        }
        top.retain(|spelled, name| !name.is_empty() || spelled == "this");
        for statement in &module.statements {
            let mut taken = top.clone();
            for (&site, name) in
                module.symbols.range(statement.site..).take_while(|(site, _)| site.start < statement.site.end)
            {
                self.value_names.entry(site).or_insert_with(|| claim(&mut taken, &rust::snake(name), name));
            }
        }
    }

    /// A name of the game's that the engine has too is raw for now, so that the two can be told apart in the end.
    pub fn marked(&self, name: &str) -> String {
        if self.engine_words.contains(name) { format!("r#{name}") } else { name.to_owned() }
    }

    /// Whether a module declares a name, at its top or in a function.
    pub fn is_declared_in(&self, module: ModuleId, name: &str) -> bool {
        let all = Site { module, ..Site::default() }..Site { module: module + 1, ..Site::default() };
        self.value_names.range(all.clone()).chain(self.type_names.range(all)).any(|(_, own)| bare(own) == bare(name))
    }
}

fn claim(taken: &mut BTreeMap<String, Name>, spelled: &str, name: &Name) -> String {
    let free = unique(spelled, |spelled| taken.get(spelled).is_some_and(|other| other != name));
    taken.insert(free.clone(), name.clone());
    free
}

fn is_component(program: &Program, name: &str, function: &Function) -> bool {
    let site = function.site;
    let has_markup = program.module(site).markup.iter().any(|at| (site.start..site.end).contains(at));
    let is_tag = || {
        program
            .files
            .iter()
            .any(|file| [' ', '\n', '>', '/'].iter().any(|next| file.text.contains(&format!("<{name}{next}"))))
    };
    name.starts_with(char::is_uppercase) && function.params.len() <= 1 && (has_markup || is_tag())
}
