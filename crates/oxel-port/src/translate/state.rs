//! The state of one pass. The other files each add what one kind of construct needs.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use super::facts::{Facts, Habit, Mark};
use super::names::{ENTRY_ITEMS, Names};
use super::ty::Ty;
use super::value::{Literal, Value};
use crate::media::Media;
use crate::output::markup::Tag;
use crate::project::program::Program;
use crate::rust::{self, bare, unique};
use crate::syntax::ast::{Comments, Expr, ExprKind, Ident, Label, ModuleId, Name, Site, Stmt, Type};

/// Something that cannot be translated, with what to write in its place.
#[derive(Clone, Debug)]
pub(super) struct Problem {
    pub site: Site,
    pub message: String,
}

pub(super) type Outcome<T = Value> = Result<T, Problem>;

pub(super) fn problem<T>(site: Site, message: impl Into<String>) -> Outcome<T> {
    Err(Problem { site, message: message.into() })
}

pub(super) struct Translator<'a> {
    pub program: &'a Program,
    pub names: &'a Names,
    /// What the last pass has learnt, and that with what this one has.
    pub known: &'a Facts,
    pub facts: Facts,
    /// What each struct was made from.
    pub shapes: BTreeMap<Site, Shape>,
    pub fields: BTreeMap<Site, Rc<[Field]>>,
    /// The types that are being worked out, to end circles.
    pub resolving: Vec<Site>,

    /// The statement at the top of a module that is being translated.
    pub item: Site,
    pub bindings: BTreeMap<Site, Binding>,
    pub frames: Vec<Frame>,
    /// How many loops and closures stand around the code.
    pub level: usize,
    /// Statements are numbered as they begin. These are the last number, that of the innermost, and that of each variable's last use.
    pub clock: usize,
    pub statement: usize,
    pub last_use: BTreeMap<Site, usize>,
    /// What `instanceof` has shown of each path.
    pub narrowed: Vec<(String, Ty)>,
    /// The names that the statement has made up.
    pub temporaries: Vec<String>,
    /// Those that last to the end of the item.
    pub reserved: Vec<String>,
    /// The code is the update of a `for`.
    pub is_stepping: bool,
    /// The variable whose vector is being changed, which is no assignment to it.
    pub written_back: Option<Site>,
    /// The first value of a module's variable depends on when it is worked out.
    pub has_read_state: bool,
    /// While only a type is wanted: how many frames there were.
    pub peeking: Option<usize>,
    pub peeked: HashMap<*const ExprKind, (Expr, Value)>,

    pub output: Output,
}

/// What a pass has written, beside its code.
#[derive(Default)]
pub(super) struct Output {
    pub problems: Vec<Problem>,
    pub notes: Vec<Problem>,
    /// The code has a placeholder for each.
    pub markup: Vec<Tag>,
    /// The module of each name that each module imports.
    pub imports: BTreeMap<(ModuleId, String), ModuleId>,
    /// The lints that the current item sets off by what its original does.
    pub lints: BTreeSet<&'static str>,
    /// The structs that the code mentions.
    pub structs: BTreeMap<Site, String>,
    /// The interfaces that have become the parameters of a component.
    pub props: BTreeSet<Site>,
    pub helpers: BTreeSet<(Site, Helper)>,
    /// The kinds of file that are loaded by a path that is not fixed.
    pub lookups: BTreeSet<Media>,
    /// What each `data:` address held, by its path in the port.
    pub decoded: BTreeMap<String, Vec<u8>>,
    /// An item in which a type was never found.
    pub untyped: Option<Site>,
}

/// A method that an enum or a struct gets only if it is called.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Helper {
    AsStr,
    Parse,
    Get,
    Set,
}

#[derive(Clone)]
pub(super) enum Shape {
    Declared(Type),
    Literal(Label),
}

#[derive(Clone)]
pub(super) struct Field {
    pub name: Name,
    pub rust: String,
    pub ty: Ty,
    pub site: Site,
    pub comments: Comments,
}

#[derive(Clone)]
pub(super) enum Binding {
    Local(Local),
    /// It has no variable, and this is translated in its place.
    Alias(Expr),
    Translated(Value),
}

#[derive(Clone)]
pub(super) struct Local {
    /// That of the variable in Rust, which the two halves of a signal share.
    pub symbol: Site,
    pub name: String,
    pub ty: Ty,
    pub storage: Storage,
    pub literal: Option<Literal>,
    pub level: usize,
    /// How many frames stand around it.
    pub frame: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Storage {
    Plain,
    /// In a `Var`.
    Shared,
    /// Behind a `&`.
    Reference,
    /// It is `self`, of which a closure keeps a clone.
    This,
}

/// A function that is being translated.
#[derive(Default)]
pub(super) struct Frame {
    pub site: Site,
    /// It is a `move` closure.
    pub is_kept: bool,
    pub is_tracked: bool,
    /// The statement that it stands in.
    pub statement: usize,
    /// Each variable from outside, and whether that statement had not used it before.
    pub captures: BTreeMap<Site, (Local, bool)>,
    pub returns: Ty,
    /// What its `return`s give, if its type comes from them.
    pub seen: Option<Ty>,
    pub takes_cleanup: bool,
    /// It is written as a block, and this says whether that needs a label.
    pub inline: Option<bool>,
    pub jumps: Vec<Jump>,
}

/// A loop or a `switch`, that a `break` or a `continue` can mean.
#[derive(Default)]
pub(super) struct Jump {
    pub label: Option<Name>,
    pub rust_label: String,
    pub is_loop: bool,
    pub needs_label: bool,
    /// What runs before each next round.
    pub update: Vec<Stmt>,
}

impl<'a> Translator<'a> {
    pub fn new(program: &'a Program, names: &'a Names, known: &'a Facts, shapes: BTreeMap<Site, Shape>) -> Self {
        Self {
            program,
            names,
            known,
            facts: Facts { uses: BTreeMap::new(), ..known.clone() },
            shapes,
            fields: BTreeMap::new(),
            resolving: Vec::new(),
            item: Site::default(),
            bindings: BTreeMap::new(),
            frames: Vec::new(),
            level: 0,
            clock: 1,
            statement: 1,
            last_use: BTreeMap::new(),
            narrowed: Vec::new(),
            temporaries: Vec::new(),
            reserved: Vec::new(),
            is_stepping: false,
            written_back: None,
            has_read_state: false,
            peeking: None,
            peeked: HashMap::new(),
            output: Output::default(),
        }
    }

    pub fn mark(&mut self, mark: Mark, site: impl Into<Option<Site>>) {
        self.facts.marks.extend(site.into().map(|site| (mark, site)));
    }

    pub fn is(&self, mark: Mark, site: Site) -> bool {
        self.facts.marks.contains(&(mark, site))
    }

    pub fn has(&self, habit: Habit) -> bool {
        self.facts.habits.contains(&habit)
    }

    pub fn is_used(&self, symbol: Site) -> bool {
        self.known.uses.contains_key(&symbol)
    }

    pub fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("each item has a frame")
    }

    pub fn is_tracked(&self) -> bool {
        self.frames.last().is_some_and(|frame| frame.is_tracked)
    }

    pub fn allow(&mut self, lint: &'static str) {
        self.output.lints.extend(self.peeking.is_none().then_some(lint));
    }

    /// Tells the user of a difference that needs no edit to build.
    pub fn note(&mut self, site: Site, message: impl Into<String>) {
        self.output.notes.extend(self.peeking.is_none().then(|| Problem { site, message: message.into() }));
    }

    /// Does something for what it tells, and not for its code.
    pub fn quietly<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> T {
        let (outer, temporaries) = (self.peeking, self.temporaries.len());
        self.peeking = outer.or(Some(self.frames.len()));
        let seen = look(self);
        self.peeking = outer;
        self.temporaries.truncate(temporaries);
        seen
    }

    /// The original of what cannot be translated, and the error that stands for it.
    pub fn refusal(&mut self, original: Site, problem: Problem) -> String {
        let source = self.program.source(original);
        let indent =
            source.lines().skip(1).filter_map(|line| line.find(|letter| letter != ' ' && letter != '\t')).min();
        let lines = source.lines().enumerate().map(|(index, line)| {
            rust::comment(line.get(if index == 0 { 0 } else { indent.unwrap_or(0) }..).unwrap_or_default()) + "\n"
        });
        let code = format!("{}compile_error!({})", lines.collect::<String>(), rust::string(&problem.message));
        self.output.problems.extend(self.peeking.is_none().then_some(problem));
        code
    }

    /// A name for a variable that hides none of the game's.
    pub fn fresh(&mut self, name: &str) -> String {
        let is_own = |(site, own): (&Site, &String), name: &str| {
            bare(own) == bare(name) && (self.item.contains(*site) || self.names.items.contains_key(site))
        };
        let module = Site { module: self.item.module, ..Site::default() }..Site {
            module: self.item.module + 1,
            ..Site::default()
        };
        let fresh = unique(&rust::snake(name), |name| {
            self.temporaries.iter().chain(&self.reserved).any(|other| other == name)
                || self.names.value_names.range(module.clone()).any(|own| is_own(own, name))
        });
        self.temporaries.push(fresh.clone());
        self.names.marked(&fresh)
    }

    /// An expression that stands for a value.
    pub fn stand_in(&mut self, value: Value, site: Site) -> Expr {
        self.clock += 1;
        let ident = Ident::made_up("it", site.named("value").part(self.clock));
        self.bindings.insert(ident.site(), Binding::Translated(value));
        Expr::new(site, ExprKind::Ident(ident))
    }

    /// The name of another module's item, which is imported unless that would clash.
    pub fn import(&mut self, module: ModuleId, name: &str) -> String {
        let here = self.item.module;
        if module == here || self.peeking.is_some() {
            return self.names.marked(name);
        }
        let is_module = self.program.files.iter().any(|file| file.rust_path.iter().any(|part| part == name));
        let is_in_entry = here == self.program.entry && (is_module || ENTRY_ITEMS.contains(&name));
        let is_free = !(self.names.is_declared_in(here, name) || is_in_entry || name == "init");
        if is_free && *self.output.imports.entry((here, name.to_owned())).or_insert(module) == module {
            return self.names.marked(name);
        }
        self.full_path(module, name)
    }

    pub fn full_path(&self, module: ModuleId, name: &str) -> String {
        let parts = self.program.files[module].rust_path.iter().map(String::as_str);
        ["crate"].into_iter().chain(parts).chain([name]).collect::<Vec<_>>().join("::")
    }
}

/// Some code with its comments. What is above an item or a field becomes its documentation, if it is plain enough.
pub(super) fn commented(comments: &Comments, code: &str, is_item: bool) -> String {
    // Rustdoc would run an indented or fenced part as a test, and clippy has opinions on lists.
    let is_prose = |line: &String| {
        !line.starts_with([' ', '\t', '-', '*', '+', '>', '`', '~', '['])
            && !line.contains('\t')
            && !line.starts_with(char::is_numeric)
    };
    let prefix = if is_item && !code.is_empty() && !code.starts_with("//") && comments.doc.iter().all(is_prose) {
        "/"
    } else {
        ""
    };
    let doc = comments.doc.iter().map(|line| format!("{prefix}{}", rust::comment(line)));
    let last = [code.trim_end().to_owned(), comments.after.as_deref().map(rust::comment).unwrap_or_default()].join(" ");
    let last = Some(last.trim().to_owned()).filter(|last| !last.is_empty());
    comments.before.iter().cloned().chain(doc).chain(last).map(|line| line + "\n").collect()
}
