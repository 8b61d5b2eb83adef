//! The state of turning one file of Oxc's tree into ours.

use std::collections::VecDeque;

use oxc_ast::ast as oxc;
use oxc_semantic::{Scoping, SymbolId};
use oxc_span::{GetSpan, Span};

use super::ast::{ExprKind, Ident, Label, Module, ModuleId, Site};
use crate::paths::beside;

/// How deep expressions, statements and types may stand in each other.
const MOST_DEPTH: usize = 200;
pub(super) const TOO_DEEP: &str = "this is nested over 200 deep; give some of its parts names of their own";

pub(super) struct Lowerer<'a> {
    pub source: &'a str,
    pub id: ModuleId,
    pub scoping: &'a Scoping,
    /// The comments that nothing has taken yet.
    pub comments: VecDeque<Span>,
    pub module: Module,
    pub path: &'a str,
    /// The name of an unnamed default export.
    pub stem: &'a str,
    pub this: Option<Ident>,
    /// The variable of the object that is lowered next.
    pub object_name: Option<Ident>,
    pub label: Label,
    pub depth: usize,
    /// The statement at the top that is being lowered has gone past the limit.
    pub is_too_deep: bool,
    /// The type parameters without an `extends`.
    pub unconstrained: Vec<Site>,
}

impl Lowerer<'_> {
    pub fn site(&self, node: &impl GetSpan) -> Site {
        Site { module: self.id, start: node.span().start, end: node.span().end, part: 0 }
    }

    pub fn symbol(&self, id: SymbolId) -> Site {
        self.site(&self.scoping.symbol_span(id))
    }

    pub fn binding(&mut self, binding: &oxc::BindingIdentifier) -> Ident {
        let site = binding.symbol_id.get().map_or(self.site(binding), |id| self.symbol(id));
        self.declare(binding.name.as_str(), site)
    }

    pub fn declare(&mut self, name: &str, site: Site) -> Ident {
        self.module.symbols.insert(site, name.into());
        Ident::made_up(name, site)
    }

    pub fn reference(&mut self, reference: &oxc::IdentifierReference) -> Ident {
        let id = reference.reference_id.get().and_then(|id| self.scoping.get_reference(id).symbol_id());
        let symbol = id.map(|id| self.symbol(id));
        self.module.references.extend(symbol.map(|symbol| (reference.span.start, symbol)));
        Ident { name: reference.name.as_str().into(), symbol }
    }

    /// The address that a bundler gives a file which the module names.
    pub fn address(&self, file: &str) -> ExprKind {
        let path = file.strip_prefix("@/").map_or_else(|| beside(self.path, file), |below| beside("src/", below));
        ExprKind::Text(path.map_or_else(|| file.to_owned(), |path| format!("/{path}")).into())
    }

    /// Lowers something whose unnamed types are called after `name`.
    pub fn labelled<T>(&mut self, name: &str, lower: impl FnOnce(&mut Self) -> T) -> T {
        self.with_label(Label { name: name.into(), ..Label::default() }, lower)
    }

    /// Lowers the items of an array.
    pub fn as_items<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        self.with_label(Label { is_item: true, declaration: None, ..self.label.clone() }, lower)
    }

    pub fn with_label<T>(&mut self, label: Label, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.label, label);
        let lowered = lower(self);
        self.label = outer;
        lowered
    }

    pub fn with_this<T>(&mut self, this: Option<Ident>, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.this, this);
        let lowered = lower(self);
        self.this = outer;
        lowered
    }

    /// `None` past the limit, and for the whole statement at the top that holds such a thing.
    pub fn nested<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.depth += 1;
        self.is_too_deep |= self.depth > MOST_DEPTH;
        let lowered = (!self.is_too_deep).then(|| lower(self));
        self.depth -= 1;
        let is_refused = self.depth == 0 && std::mem::take(&mut self.is_too_deep);
        lowered.filter(|_| !is_refused)
    }
}
