//! Making nodes of the tree, so that one construct can be rewritten in terms of others.

use std::rc::Rc;

use super::ast::{
    Assignment, BinaryOperator, Comments, Declaration, Expr, ExprKind, Function, Ident, Key, Label, LogicalOperator,
    Param, Pattern, PatternKind, Property, Site, Stmt, StmtKind, UnaryOperator,
};

impl Ident {
    /// A symbol that the source does not have.
    pub fn made_up(name: &str, site: Site) -> Self {
        Self { name: name.into(), symbol: Some(site) }
    }

    pub fn read(&self) -> Expr {
        Expr::new(self.site(), ExprKind::Ident(self.clone()))
    }

    pub fn pattern(&self) -> Pattern {
        Pattern { site: self.site(), kind: PatternKind::Name(self.clone()), default: None }
    }

    pub fn param(&self) -> Param {
        Param { pattern: self.pattern(), ty: None, is_optional: false, is_rest: false }
    }
}

impl Expr {
    pub fn new(site: Site, kind: ExprKind) -> Self {
        Self { site, kind: Rc::new(kind) }
    }

    /// Another expression, which is blamed on the same source.
    pub fn with(&self, kind: ExprKind) -> Self {
        Self::new(self.site.part(0), kind)
    }

    pub fn global(&self, name: &str) -> Self {
        self.with(ExprKind::Ident(Ident { name: name.into(), symbol: None }))
    }

    pub fn member(&self, name: &str) -> Self {
        Self::new(self.site.named(name), ExprKind::Member(self.clone(), name.into()))
    }

    pub fn index(&self, index: usize) -> Self {
        Self::new(self.site.part(index), ExprKind::Index(self.clone(), self.with(ExprKind::Number(index as f64))))
    }

    pub fn call(&self, arguments: impl IntoIterator<Item = Self>) -> Self {
        self.with(ExprKind::Call(self.clone(), Vec::new(), arguments.into_iter().collect()))
    }

    pub fn not(&self) -> Self {
        self.with(ExprKind::Unary(UnaryOperator::LogicalNot, self.clone()))
    }

    pub fn or_else(&self, fallback: &Self) -> Self {
        self.logical(LogicalOperator::Coalesce, fallback)
    }

    pub fn assign(&self, value: Self) -> Self {
        self.with(ExprKind::Assign(Assignment { target: self.clone(), operator: None, value, gives_old: false }))
    }

    pub fn object(&self, properties: Vec<Property>) -> Self {
        self.with(ExprKind::Object(properties, Label::default()))
    }

    pub fn text(&self, text: &str) -> Self {
        self.with(ExprKind::Text(text.into()))
    }

    pub fn binary(&self, operator: BinaryOperator, other: &Self) -> Self {
        self.with(ExprKind::Binary(operator, self.clone(), other.clone()))
    }

    pub fn logical(&self, operator: LogicalOperator, other: &Self) -> Self {
        self.with(ExprKind::Logical(operator, self.clone(), other.clone()))
    }

    /// `self?.rest`.
    pub fn chain(&self, rest: impl FnOnce(Self) -> Self) -> Self {
        let link = Ident::made_up("it", self.site.named("link"));
        self.with(ExprKind::Chain { base: self.clone(), rest: rest(link.read()), link })
    }

    /// `(params) => self`.
    pub fn arrow(&self, params: &[Ident]) -> Self {
        let (site, body) = (self.site.named("arrow"), vec![Stmt::new(self.site, StmtKind::Return(Some(self.clone())))]);
        let params = params.iter().map(Ident::param).collect();
        Self::function(Function { site, params, body, is_concise: true, ..Function::default() })
    }

    pub fn function(function: Function) -> Self {
        Self::new(function.site, ExprKind::Function(Rc::new(function)))
    }

    pub fn statement(&self) -> Stmt {
        Stmt::new(self.site, StmtKind::Expr(self.clone()))
    }
}

impl Property {
    pub fn new(name: &str, value: Expr) -> Self {
        Self { key: Key::Named(name.into()), value, comments: Comments::default() }
    }
}

impl Pattern {
    pub fn declare(&self, value: Expr) -> Stmt {
        Stmt::new(self.site, StmtKind::Declare(Declaration { pattern: self.clone(), ty: None, value: Some(value) }))
    }
}

impl Stmt {
    pub fn new(site: Site, kind: StmtKind) -> Self {
        Self { site, kind: Rc::new(kind), comments: Comments::default() }
    }
}
