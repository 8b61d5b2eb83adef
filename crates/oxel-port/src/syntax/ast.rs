//! The tree, and what can be asked of it. Its nodes are cheap to clone.

use std::collections::BTreeMap;
use std::rc::Rc;

pub(crate) use oxc_syntax::operator::{BinaryOperator, LogicalOperator, UnaryOperator};

pub(crate) type Name = Rc<str>;

/// The index of a file in its program.
pub(crate) type ModuleId = usize;

/// The module that is the table of the engine's API.
pub(crate) const TABLE: ModuleId = 0;

/// A stretch of source. It also identifies what stands there: a symbol by its declaration, a struct by its braces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Site {
    pub module: ModuleId,
    pub start: u32,
    pub end: u32,
    /// Tells apart the things that are made up for one stretch.
    pub part: u64,
}

impl Site {
    pub fn part(self, index: usize) -> Self {
        Self { part: self.part.wrapping_mul(1009).wrapping_add(index as u64 + 1), ..self }
    }

    /// The part that a name stands for.
    pub fn named(self, name: &str) -> Self {
        name.bytes().fold(self, |site, letter| site.part(letter.into()))
    }

    pub fn contains(self, other: Self) -> bool {
        self.module == other.module && self.start <= other.start && other.end <= self.end
    }
}

#[derive(Default)]
pub(crate) struct Module {
    pub statements: Vec<Stmt>,
    pub imports: BTreeMap<Site, Import>,
    /// The paths that it imports from, in order, and whether that runs them.
    pub dependencies: Vec<(Name, bool)>,
    pub exports: BTreeMap<Name, Export>,
    /// The paths of `export * from`.
    pub reexported: Vec<Name>,
    pub symbols: BTreeMap<Site, Name>,
    /// Where each symbol is mentioned, in order.
    pub references: Vec<(u32, Site)>,
    /// Whether each can be generic in Rust too. Any other stands for the one type that it is used with.
    pub type_parameters: BTreeMap<Site, bool>,
    /// Each named type, with each name that is given to it as an argument.
    pub type_arguments: Vec<(Site, Site)>,
    /// The declarations of its aliases and enums, also those in functions.
    pub types: Vec<Stmt>,
    /// Where markup starts, in order.
    pub markup: Vec<u32>,
    /// The values that are written `as const`.
    pub constants: Vec<Site>,
}

#[derive(Clone)]
pub(crate) struct Import {
    pub path: Name,
    /// `None` for the whole module.
    pub name: Option<Name>,
}

pub(crate) enum Export {
    Local(Site),
    From(Import),
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Comments {
    /// Whole lines of Rust, in which an empty one is a gap.
    pub before: Vec<String>,
    /// The lines of a `/** */` right above.
    pub doc: Vec<String>,
    /// The words at the end of the line.
    pub after: Option<String>,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Ident {
    pub name: Name,
    /// `None` for a global.
    pub symbol: Option<Site>,
}

/// What to call a type that the source gives no name.
#[derive(Clone, Default)]
pub(crate) struct Label {
    /// The variable, field or function that it stands in.
    pub name: Name,
    /// It is that of an item in an array.
    pub is_item: bool,
    /// It is the whole of this interface or alias.
    pub declaration: Option<Site>,
}

#[derive(Clone)]
pub(crate) struct Expr {
    pub site: Site,
    pub kind: Rc<ExprKind>,
}

pub(crate) enum ExprKind {
    Number(f64),
    Text(Name),
    Bool(bool),
    /// `null` and `undefined`.
    Null,
    /// Its parts, fixed or not.
    Template(Vec<Expr>),
    /// `this` is one too.
    Ident(Ident),
    Super(Ident),
    Array(Vec<Expr>),
    Spread(Expr),
    Object(Vec<Property>, Label),
    Function(Rc<Function>),
    Member(Expr, Name),
    Index(Expr, Expr),
    /// `new A()` is a call of the member `constructor`.
    Call(Expr, Vec<Type>, Vec<Expr>),
    /// `base?.rest`, where `link` stands for the base in the rest.
    Chain {
        base: Expr,
        link: Ident,
        rest: Expr,
    },
    Unary(UnaryOperator, Expr),
    Binary(BinaryOperator, Expr, Expr),
    Logical(LogicalOperator, Expr, Expr),
    Conditional(Expr, Expr, Expr),
    Assign(Assignment),
    Cast(Expr, Type),
    NonNull(Expr),
    Element(Element),
    Import(Name),
    /// With what to write in its place.
    Unsupported(Name),
}

#[derive(Clone)]
pub(crate) struct Assignment {
    pub target: Expr,
    pub operator: Option<BinaryOperator>,
    pub value: Expr,
    /// As `i++` does.
    pub gives_old: bool,
}

#[derive(Clone)]
pub(crate) struct Property {
    pub key: Key,
    pub value: Expr,
    pub comments: Comments,
}

#[derive(Clone)]
pub(crate) enum Key {
    Named(Name),
    Computed(Expr),
    Spread,
}

#[derive(Clone)]
pub(crate) struct Element {
    pub tag: Tag,
    pub props: Vec<Property>,
    pub children: Vec<Child>,
}

#[derive(Clone)]
pub(crate) enum Tag {
    Fragment,
    BuiltIn(Name),
    Value(Expr),
}

#[derive(Clone)]
pub(crate) enum Child {
    Value(Expr),
    /// Lines as in [`Comments::before`].
    Comment(Vec<String>),
}

#[derive(Clone, Default)]
pub(crate) struct Function {
    pub site: Site,
    pub generics: Vec<Ident>,
    /// The type of a method's `this` parameter.
    pub this: Option<Type>,
    pub params: Vec<Param>,
    pub returns: Option<Type>,
    /// That of `() => value` is one `return`.
    pub body: Vec<Stmt>,
    pub is_concise: bool,
}

#[derive(Clone)]
pub(crate) struct Param {
    pub pattern: Pattern,
    pub ty: Option<Type>,
    pub is_optional: bool,
    pub is_rest: bool,
}

#[derive(Clone)]
pub(crate) struct Pattern {
    pub site: Site,
    pub kind: PatternKind,
    pub default: Option<Expr>,
}

#[derive(Clone)]
pub(crate) enum PatternKind {
    Name(Ident),
    Object(Vec<(Name, Pattern)>, Option<Box<Pattern>>),
    Array(Vec<Option<Pattern>>, Option<Box<Pattern>>),
}

#[derive(Clone)]
pub(crate) struct Stmt {
    pub site: Site,
    pub kind: Rc<StmtKind>,
    pub comments: Comments,
}

pub(crate) enum StmtKind {
    /// A function's declaration is one too.
    Declare(Declaration),
    Expr(Expr),
    Return(Option<Expr>),
    If(Expr, Vec<Stmt>, Vec<Stmt>),
    Block(Vec<Stmt>),
    Loop(Loop),
    Switch(Expr, Vec<Case>),
    Break(Option<Name>),
    Continue(Option<Name>),
    Throw(Expr),
    Class(Rc<Class>),
    Alias(Rc<Alias>),
    Enum(Rc<Enum>),
    /// It only carries comments.
    Empty,
    /// With what to write in its place.
    Unsupported(Name),
}

#[derive(Clone)]
pub(crate) struct Declaration {
    pub pattern: Pattern,
    pub ty: Option<Type>,
    pub value: Option<Expr>,
}

pub(crate) struct Loop {
    pub label: Option<Name>,
    pub head: LoopHead,
    pub body: Vec<Stmt>,
}

pub(crate) enum LoopHead {
    /// `while` is one too.
    For {
        init: Vec<Stmt>,
        test: Option<Expr>,
        update: Vec<Stmt>,
    },
    Each(Pattern, Expr),
    DoWhile(Expr),
}

#[derive(Clone)]
pub(crate) struct Case {
    /// `None` for the default.
    pub test: Option<Expr>,
    pub body: Vec<Stmt>,
}

pub(crate) struct Class {
    pub name: Ident,
    pub this: Ident,
    pub generics: Vec<Ident>,
    pub is_abstract: bool,
    pub base: Option<Type>,
    pub fields: Vec<ClassField>,
    /// Each is declared as a variable of the module.
    pub statics: Vec<(Name, Ident)>,
    /// Its body also gives the fields their first values.
    pub constructor: Method,
    pub has_constructor: bool,
    pub methods: Vec<Method>,
}

pub(crate) struct ClassField {
    pub site: Site,
    pub name: Name,
    pub ty: Option<Type>,
    pub is_optional: bool,
    pub has_value: bool,
    pub comments: Comments,
}

#[derive(Clone, Default)]
pub(crate) struct Method {
    pub name: Name,
    pub kind: MethodKind,
    pub is_abstract: bool,
    pub function: Rc<Function>,
    pub comments: Comments,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum MethodKind {
    #[default]
    Plain,
    Static,
    StaticGetter,
    Getter,
    Setter,
}

/// A type alias, or an interface as the intersection of its bases and its body.
pub(crate) struct Alias {
    pub name: Ident,
    pub generics: Vec<Ident>,
    pub ty: Type,
    pub is_interface: bool,
}

pub(crate) struct Enum {
    pub name: Ident,
    pub members: Vec<(Name, Option<Expr>, Comments)>,
}

#[derive(Clone)]
pub(crate) struct Type {
    pub site: Site,
    pub kind: Rc<TypeKind>,
    pub label: Label,
}

pub(crate) enum TypeKind {
    /// `A.B<C>`. Keywords, arrays and records are global names.
    Named(Ident, Vec<Name>, Vec<Type>),
    Object(Vec<Member>),
    Union(Vec<Type>),
    Intersection(Vec<Type>),
    Tuple(Vec<Type>),
    Function(Rc<Function>),
    Text(Name),
    TypeOf(Expr, Vec<Type>),
    Indexed(Type, Type),
    /// `any`, and whatever else is left to inference.
    Open,
}

#[derive(Clone)]
pub(crate) struct Member {
    pub name: Name,
    pub ty: Type,
    pub is_optional: bool,
    pub is_method: bool,
    pub is_readonly: bool,
    pub comments: Comments,
}

impl Ident {
    /// The symbol of one that is being declared.
    pub fn site(&self) -> Site {
        self.symbol.unwrap_or_default()
    }
}

impl Expr {
    /// Without `!`.
    pub fn bare(&self) -> &Self {
        if let ExprKind::NonNull(inner) = &*self.kind { inner.bare() } else { self }
    }

    pub fn as_function(&self) -> Option<&Rc<Function>> {
        if let ExprKind::Function(function) = &*self.kind { Some(function) } else { None }
    }

    pub fn as_text(&self) -> Option<&Name> {
        if let ExprKind::Text(text) = &*self.kind { Some(text) } else { None }
    }

    pub fn as_symbol(&self) -> Option<Site> {
        if let ExprKind::Ident(ident) = &*self.kind { ident.symbol } else { None }
    }

    pub fn is_null(&self) -> bool {
        matches!(*self.kind, ExprKind::Null)
    }

    /// `null!`, `null as T` and `{} as T`, which promise a value that is not there yet.
    pub fn is_placeholder(&self) -> bool {
        let (ExprKind::NonNull(inner) | ExprKind::Cast(inner, _)) = &*self.kind else { return false };
        let is_empty = matches!(&*inner.kind, ExprKind::Object(properties, _) if properties.is_empty());
        inner.is_null() || is_empty || inner.is_placeholder()
    }

    /// Whether evaluating it again, or not at all, changes nothing.
    pub fn is_pure(&self) -> bool {
        match &*self.kind {
            ExprKind::Number(_) | ExprKind::Text(_) | ExprKind::Bool(_) | ExprKind::Null | ExprKind::Ident(_) => true,
            ExprKind::Member(inner, _) | ExprKind::Cast(inner, _) | ExprKind::NonNull(inner) => inner.is_pure(),
            ExprKind::Unary(operator, inner) => *operator != UnaryOperator::Delete && inner.is_pure(),
            ExprKind::Index(a, b) | ExprKind::Binary(_, a, b) | ExprKind::Logical(_, a, b) => {
                a.is_pure() && b.is_pure()
            }
            ExprKind::Chain { base, rest, .. } => base.is_pure() && rest.is_pure(),
            _ => false,
        }
    }

    /// The same text for each way to write one path, such as `a?.b` and `a!.b`.
    pub fn path(&self) -> Option<String> {
        match &*self.kind {
            ExprKind::Ident(ident) => Some(format!("{:?}", ident.symbol?)),
            ExprKind::Member(object, name) => Some(format!("{}.{name}", object.path()?)),
            ExprKind::NonNull(inner) => inner.path(),
            ExprKind::Chain { base, link, rest } => Some(rest.path()?.replace(&link.read().path()?, &base.path()?)),
            _ => None,
        }
    }
}

impl Property {
    pub fn name(&self) -> Option<&str> {
        if let Key::Named(name) = &self.key { Some(name) } else { None }
    }
}

impl MethodKind {
    pub fn is_static(self) -> bool {
        matches!(self, Self::Static | Self::StaticGetter)
    }
}

impl Function {
    /// The value, if its body only returns one.
    pub fn only_value(&self) -> Option<&Expr> {
        match &self.body[..] {
            [only] if let StmtKind::Return(value) = &*only.kind => value.as_ref(),
            _ => None,
        }
    }
}

impl Pattern {
    pub fn as_name(&self) -> Option<&Ident> {
        if let PatternKind::Name(ident) = &self.kind { Some(ident) } else { None }
    }

    /// All that it declares.
    pub fn names(&self) -> Vec<&Ident> {
        match &self.kind {
            PatternKind::Name(ident) => vec![ident],
            PatternKind::Object(fields, rest) => {
                fields.iter().map(|(_, field)| field).chain(rest.as_deref()).flat_map(Self::names).collect()
            }
            PatternKind::Array(items, rest) => {
                items.iter().flatten().chain(rest.as_deref()).flat_map(Self::names).collect()
            }
        }
    }
}

impl Stmt {
    /// The names that it declares.
    pub fn declared(&self) -> Vec<&Ident> {
        match &*self.kind {
            StmtKind::Declare(declaration) => declaration.pattern.names(),
            StmtKind::Class(class) => vec![&class.name],
            StmtKind::Alias(alias) => vec![&alias.name],
            StmtKind::Enum(declared) => vec![&declared.name],
            _ => Vec::new(),
        }
    }

    /// The statements directly in it, apart from those in functions.
    pub fn inner(&self) -> Vec<&Self> {
        match &*self.kind {
            StmtKind::If(_, then, otherwise) => then.iter().chain(otherwise).collect(),
            StmtKind::Block(body) | StmtKind::Loop(Loop { body, .. }) => body.iter().collect(),
            StmtKind::Switch(_, cases) => cases.iter().flat_map(|case| &case.body).collect(),
            _ => Vec::new(),
        }
    }
}

impl Declaration {
    /// Its name and its function, if it declares one.
    pub fn as_function(&self) -> Option<(&Ident, &Rc<Function>)> {
        Some((self.pattern.as_name()?, self.value.as_ref()?.as_function()?))
    }
}

impl Module {
    /// The symbols that a stretch of it mentions, in order.
    pub fn references_in(&self, site: Site) -> impl Iterator<Item = Site> {
        let first = self.references.partition_point(|&(at, _)| at < site.start);
        self.references[first..].iter().take_while(move |&&(at, _)| at < site.end).map(|&(_, symbol)| symbol)
    }
}
