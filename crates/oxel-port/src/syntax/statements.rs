//! Statements that steer, and those that import and export.

use oxc_ast::ast::{self as oxc, Statement as S};
use oxc_span::GetSpan;

use super::ast::{Case, Comments, Export, Expr, Import, Loop, LoopHead, Name, Pattern, Site, Stmt, StmtKind};
use super::lowerer::{Lowerer, TOO_DEEP};
use crate::media::Media;

impl Lowerer<'_> {
    pub fn block(&mut self, statements: &[S], end: u32) -> Vec<Stmt> {
        let mut lowered: Vec<Stmt> = statements.iter().flat_map(|statement| self.statement(statement)).collect();
        let before = self.last_comments(end);
        if !before.is_empty() {
            let site = Site { module: self.id, start: end, end, part: 0 };
            lowered.push(Stmt {
                comments: Comments { before, ..Comments::default() },
                ..Stmt::new(site, StmtKind::Empty)
            });
        }
        lowered
    }

    fn body(&mut self, body: &S) -> Vec<Stmt> {
        if let S::BlockStatement(block) = body { self.block(&block.body, block.span.end) } else { self.statement(body) }
    }

    fn statement(&mut self, statement: &S) -> Vec<Stmt> {
        let site = self.site(statement);
        let (lowered, comments) = self.commented(statement, |this| this.nested(|this| this.statements(statement)));
        let mut lowered = lowered.unwrap_or_else(|| vec![Stmt::new(site, StmtKind::Unsupported(TOO_DEEP.into()))]);
        let has_words = comments.before.iter().any(|line| !line.is_empty()) || !comments.doc.is_empty();
        lowered.extend((lowered.is_empty() && has_words).then(|| Stmt::new(site, StmtKind::Empty)));
        if let Some(first) = lowered.first_mut() {
            first.comments = comments;
            self.module
                .types
                .extend(matches!(*first.kind, StmtKind::Alias(_) | StmtKind::Enum(_)).then(|| first.clone()));
        }
        lowered
    }

    /// One statement may be several of ours, or none.
    fn statements(&mut self, statement: &S) -> Vec<Stmt> {
        let label = |label: &Option<oxc::LabelIdentifier>| label.as_ref().map(|label| label.name.as_str().into());
        let kind = match statement {
            _ if let Some(declaration) = statement.as_declaration() => return self.declaration(declaration),
            _ if let Some(declaration) = statement.as_module_declaration() => return self.linkage(declaration),
            _ if let Some(kind) = self.repetition(statement, None) => kind,
            S::EmptyStatement(_) | S::DebuggerStatement(_) => return Vec::new(),
            S::ExpressionStatement(it) => return self.effects(&it.expression),
            S::BlockStatement(_) => StmtKind::Block(self.body(statement)),
            S::ReturnStatement(it) => StmtKind::Return(it.argument.as_ref().map(|value| self.expression(value))),
            S::IfStatement(it) => {
                let (test, then) = (self.expression(&it.test), self.body(&it.consequent));
                StmtKind::If(test, then, it.alternate.as_ref().map(|other| self.body(other)).unwrap_or_default())
            }
            S::SwitchStatement(it) => StmtKind::Switch(
                self.expression(&it.discriminant),
                it.cases.iter().map(|case| self.case(case)).collect(),
            ),
            S::BreakStatement(it) => StmtKind::Break(label(&it.label)),
            S::ContinueStatement(it) => StmtKind::Continue(label(&it.label)),
            S::ThrowStatement(it) => StmtKind::Throw(self.expression(&it.argument)),
            S::LabeledStatement(it) => {
                self.repetition(&it.body, Some(it.label.name.as_str().into())).unwrap_or_else(|| {
                    StmtKind::Unsupported("only a loop's label is ported; write `'label: { .. }`".into())
                })
            }
            S::TryStatement(_) => {
                StmtKind::Unsupported("Rust has no exceptions; return a `Result`, and match on it".into())
            }
            _ => StmtKind::Unsupported("this kind of statement is not ported; write it in Rust".into()),
        };
        vec![Stmt::new(self.site(statement), kind)]
    }

    fn effects(&mut self, expression: &oxc::Expression) -> Vec<Stmt> {
        match expression {
            oxc::Expression::SequenceExpression(all) => {
                all.expressions.iter().flat_map(|it| self.effects(it)).collect()
            }
            _ => vec![self.expression(expression).statement()],
        }
    }

    fn case(&mut self, case: &oxc::SwitchCase) -> Case {
        let test = case.test.as_ref().map(|test| self.expression(test));
        let body = case.consequent.iter().flat_map(|statement| self.body(statement)).collect();
        Case { test, body }
    }

    fn repetition(&mut self, statement: &S, label: Option<Name>) -> Option<StmtKind> {
        let (head, body) = match statement {
            S::WhileStatement(it) => (
                LoopHead::For { init: Vec::new(), test: Some(self.expression(&it.test)), update: Vec::new() },
                &it.body,
            ),
            S::DoWhileStatement(it) => (LoopHead::DoWhile(self.expression(&it.test)), &it.body),
            S::ForStatement(it) => {
                let init = match &it.init {
                    Some(oxc::ForStatementInit::VariableDeclaration(variables)) => self.variables(variables),
                    Some(init) => self.effects(init.to_expression()),
                    None => Vec::new(),
                };
                let test = it.test.as_ref().map(|test| self.expression(test));
                let update = it.update.as_ref().map(|update| self.effects(update)).unwrap_or_default();
                (LoopHead::For { init, test, update }, &it.body)
            }
            S::ForOfStatement(it) => {
                (LoopHead::Each(self.loop_variable(&it.left)?, self.expression(&it.right)), &it.body)
            }
            S::ForInStatement(it) => {
                let (key, object) = (self.loop_variable(&it.left)?, self.expression(&it.right));
                (LoopHead::Each(key, object.global("Object").member("keys").call([object])), &it.body)
            }
            _ => return None,
        };
        Some(StmtKind::Loop(Loop { label, head, body: self.body(body) }))
    }

    fn loop_variable(&mut self, left: &oxc::ForStatementLeft) -> Option<Pattern> {
        let oxc::ForStatementLeft::VariableDeclaration(variables) = left else { return None };
        Some(self.pattern(&variables.declarations.first()?.id))
    }

    fn linkage(&mut self, declaration: &oxc::ModuleDeclaration) -> Vec<Stmt> {
        use oxc::ModuleDeclaration as M;
        match declaration {
            M::ImportDeclaration(import) => return self.import(import),
            M::ExportDefaultDeclaration(export) => return self.default_export(&export.declaration),
            M::ExportDeclaration(export) => {
                let lowered = self.declaration(&export.declaration);
                for name in lowered.iter().flat_map(Stmt::declared) {
                    self.module.exports.insert(name.name.clone(), Export::Local(name.site()));
                }
                return lowered;
            }
            M::ExportNamedDeclaration(export) => {
                for specifier in &export.specifiers {
                    if let oxc::ModuleExportName::IdentifierReference(local) = &specifier.local {
                        let local = Export::Local(self.reference(local).site());
                        self.module.exports.insert(specifier.exported.name().as_str().into(), local);
                    }
                }
            }
            M::ExportFromDeclaration(export) => {
                let path = self.dependency(&export.source, export.export_kind);
                for specifier in &export.specifiers {
                    let import = Import { path: path.clone(), name: Some(specifier.local.name().as_str().into()) };
                    self.module.exports.insert(specifier.exported.name().as_str().into(), Export::From(import));
                }
            }
            M::ExportAllDeclaration(export) => {
                let path = self.dependency(&export.source, export.export_kind);
                match &export.exported {
                    Some(name) => {
                        self.module
                            .exports
                            .insert(name.name().as_str().into(), Export::From(Import { path, name: None }));
                    }
                    None => self.module.reexported.push(path),
                }
            }
            _ => {
                return vec![Stmt::new(self.site(declaration), StmtKind::Unsupported("write `export` by name".into()))];
            }
        }
        Vec::new()
    }

    fn dependency(&mut self, path: &oxc::StringLiteral, kind: oxc::ImportOrExportKind) -> Name {
        self.module.dependencies.push((path.value.as_str().into(), kind.is_value()));
        path.value.as_str().into()
    }

    fn import(&mut self, import: &oxc::ImportDeclaration) -> Vec<Stmt> {
        use oxc::ImportDeclarationSpecifier as I;
        let path = self.dependency(&import.source, import.import_kind);
        let mut lowered = Vec::new();
        for specifier in import.specifiers.iter().flatten() {
            let local = self.binding(specifier.local());
            let name = match specifier {
                I::ImportSpecifier(named) => Some(named.imported.name().as_str().into()),
                I::ImportDefaultSpecifier(_) => Some("default".into()),
                I::ImportNamespaceSpecifier(_) => None,
            };
            match self.imported_file(&path, import.source.span()) {
                Some(value) => lowered.push(local.pattern().declare(value)),
                None => _ = self.module.imports.insert(local.site(), Import { path: path.clone(), name }),
            }
        }
        lowered
    }

    /// What a bundler gives for a picture or a sound: its address, or with `?texture` and `?sound` the thing itself.
    fn imported_file(&self, path: &str, span: oxc_span::Span) -> Option<Expr> {
        let (file, query) = path.split_once('?').unwrap_or((path, ""));
        let address = Expr::new(self.site(&span), self.address(file));
        match query {
            "texture" => Some(address.global("loadTexture").call([address])),
            "sound" => Some(address.global("loadSound").call([address])),
            _ => Media::of(file).map(|_| address),
        }
    }

    fn default_export(&mut self, export: &oxc::ExportDefaultDeclarationKind) -> Vec<Stmt> {
        use oxc::ExportDefaultDeclarationKind as D;
        let lowered = match export {
            D::FunctionDeclaration(function) => self.function_declaration(function),
            D::ClassDeclaration(class) => self.class(class),
            D::TSInterfaceDeclaration(interface) => vec![self.interface(interface)],
            D::Identifier(name) => {
                let local = Export::Local(self.reference(name).site());
                self.module.exports.insert("default".into(), local);
                Vec::new()
            }
            _ => {
                let name = self.declare(self.stem, self.site(export).named("default"));
                vec![name.pattern().declare(self.labelled(&name.name, |this| this.expression(export.to_expression())))]
            }
        };
        if let Some(name) = lowered.iter().flat_map(Stmt::declared).next() {
            self.module.exports.insert("default".into(), Export::Local(name.site()));
        }
        lowered
    }
}
