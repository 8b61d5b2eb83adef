//! Variables, functions and patterns.

use oxc_ast::ast as oxc;
use oxc_span::GetSpan;

use super::ast::{Declaration, Enum, Expr, ExprKind, Function, Ident, Param, Pattern, PatternKind, Stmt, StmtKind};
use super::expressions::key_name;
use super::lowerer::Lowerer;

impl Lowerer<'_> {
    pub fn declaration(&mut self, declaration: &oxc::Declaration) -> Vec<Stmt> {
        use oxc::Declaration as D;
        let kind = match declaration {
            _ if declaration.declare() => return Vec::new(),
            D::VariableDeclaration(variables) => return self.variables(variables),
            D::FunctionDeclaration(function) => return self.function_declaration(function),
            D::ClassDeclaration(class) => return self.class(class),
            D::TSInterfaceDeclaration(interface) => return vec![self.interface(interface)],
            D::TSTypeAliasDeclaration(alias) => return vec![self.alias(alias)],
            D::TSEnumDeclaration(it) => {
                let name = self.binding(&it.id);
                let members = it.body.members.iter().map(|member| {
                    let lower = |this: &mut Self| member.initializer.as_ref().map(|value| this.expression(value));
                    let (value, comments) = self.commented(member, lower);
                    (member.id.static_name().as_str().into(), value, comments)
                });
                StmtKind::Enum(Enum { name, members: members.collect() }.into())
            }
            _ => StmtKind::Unsupported("a namespace is not ported; move its contents to a file of their own".into()),
        };
        vec![Stmt::new(self.site(declaration), kind)]
    }

    pub fn variables(&mut self, variables: &oxc::VariableDeclaration) -> Vec<Stmt> {
        let mut lowered = Vec::new();
        for variable in &variables.declarations {
            let pattern = self.pattern(&variable.id);
            let name = pattern.names().first().map(|first| first.name.clone()).unwrap_or_default();
            // In the methods of `const a = { .. }`, `this` is `a`.
            let is_object = matches!(
                variable.init.as_ref().map(|it| it.get_inner_expression()),
                Some(oxc::Expression::ObjectExpression(_))
            );
            self.object_name = pattern.as_name().filter(|_| is_object).cloned();
            let (ty, value) = self.labelled(&name, |lowerer| {
                let ty = lowerer.annotation(&variable.type_annotation);
                (ty, variable.init.as_ref().map(|it| lowerer.expression(it)))
            });
            let site = if variables.declarations.len() == 1 { self.site(variables) } else { self.site(variable) };
            let declaration = Declaration { pattern, ty, value };
            self.open_function(&declaration);
            let parts = if self.depth == 1 { self.top_level(declaration) } else { vec![declaration] };
            lowered.extend(parts.into_iter().map(|part| Stmt::new(site, StmtKind::Declare(part))));
        }
        lowered
    }

    /// Rust's items have one name each, so a pattern at the top of a module becomes a declaration for each part.
    fn top_level(&mut self, declaration: Declaration) -> Vec<Declaration> {
        let Declaration { pattern, value: Some(value), ty } = &declaration else { return vec![declaration] };
        let first = pattern.names().first().map(|first| first.name.clone()).unwrap_or_default();
        let suffix = if self.source[value.site.start as usize..value.site.end as usize].contains("Signal") {
            "signal"
        } else {
            "source"
        };
        let whole = Ident::made_up(&format!("{first}_{suffix}"), pattern.site.named("whole"));
        let listed = listed_items(value).filter(|_| ty.is_none());
        let parts: Vec<(&Pattern, Expr)> = match &pattern.kind {
            PatternKind::Object(fields, None) => {
                fields.iter().map(|(name, it)| (it, whole.read().member(name))).collect()
            }
            PatternKind::Array(items, None) => {
                let item =
                    |index| listed.and_then(|all| all.get(index).cloned()).unwrap_or_else(|| whole.read().index(index));
                items.iter().enumerate().filter_map(|(index, it)| Some((it.as_ref()?, item(index)))).collect()
            }
            _ => return vec![declaration],
        };
        let mut lowered = Vec::new();
        if listed.is_none() {
            self.declare(&whole.name, whole.site());
            lowered.push(Declaration { pattern: whole.pattern(), ..declaration.clone() });
        }
        for (part, value) in parts {
            let value = part.default.as_ref().map_or(value.clone(), |default| value.or_else(default));
            let pattern = Pattern { default: None, ..part.clone() };
            lowered.extend(self.top_level(Declaration { pattern, ty: None, value: Some(value) }));
        }
        lowered
    }

    /// A function at the top of a module can be generic in Rust too, unless it is a component.
    fn open_function(&mut self, declaration: &Declaration) {
        if let Some((_, function)) =
            declaration.as_function().filter(|(name, _)| self.depth == 1 && !name.name.starts_with(char::is_uppercase))
        {
            self.open_generics(&function.generics);
        }
    }

    pub fn open_generics(&mut self, generics: &[Ident]) {
        let open = generics.iter().map(Ident::site).filter(|generic| self.unconstrained.contains(generic));
        self.module.type_parameters.extend(open.map(|generic| (generic, true)));
    }

    pub fn function_declaration(&mut self, function: &oxc::Function) -> Vec<Stmt> {
        // One without a body is an overload's signature.
        if function.body.is_none() {
            return Vec::new();
        }
        let name = match &function.id {
            Some(name) => self.binding(name),
            None => self.declare(&heck::AsUpperCamelCase(self.stem).to_string(), self.site(function).named("default")),
        };
        let value =
            Expr::function(self.labelled(&name.name, |this| this.with_this(None, |this| this.function(function))));
        let declaration = Declaration { pattern: name.pattern(), ty: None, value: Some(value) };
        self.open_function(&declaration);
        vec![Stmt::new(self.site(function), StmtKind::Declare(declaration))]
    }

    pub fn function(&mut self, function: &oxc::Function) -> Function {
        let mut lowered =
            self.signature(function, &function.type_parameters, &function.params, function.return_type.as_deref());
        lowered.body =
            function.body.as_ref().map(|body| self.block(&body.statements, body.span.end)).unwrap_or_default();
        lowered
    }

    pub fn arrow(&mut self, arrow: &oxc::ArrowFunctionExpression) -> Function {
        let mut lowered = self.signature(arrow, &arrow.type_parameters, &arrow.params, arrow.return_type.as_deref());
        if let oxc::ArrowFunctionBody::FunctionBody(body) = &arrow.body {
            lowered.body = self.block(&body.statements, body.span.end);
        } else {
            let value = self.expression(arrow.body.to_expression());
            lowered.body = vec![Stmt::new(value.site, StmtKind::Return(Some(value)))];
            lowered.is_concise = true;
        }
        lowered
    }

    pub fn signature(
        &mut self,
        node: &impl GetSpan,
        generics: &Option<oxc_allocator::Box<oxc::TSTypeParameterDeclaration>>,
        params: &oxc::FormalParameters,
        returns: Option<&oxc::TSTypeAnnotation>,
    ) -> Function {
        let generics = self.generics(generics);
        let mut lowered: Vec<Param> = params.items.iter().map(|param| self.param(param)).collect();
        if let Some(rest) = &params.rest {
            let (pattern, ty) = (self.pattern(&rest.rest.argument), self.annotation(&rest.type_annotation));
            lowered.push(Param { pattern, ty, is_optional: false, is_rest: true });
        }
        let returns = returns.map(|returns| self.inner_type(&returns.type_annotation));
        Function { site: self.site(node), generics, params: lowered, returns, ..Function::default() }
    }

    fn param(&mut self, param: &oxc::FormalParameter) -> Param {
        let mut pattern = self.pattern(&param.pattern);
        let name =
            pattern.as_name().map_or_else(|| format!("{}_options", self.label.name).into(), |it| it.name.clone());
        self.labelled(&name, |this| {
            pattern.default = param.initializer.as_ref().map(|default| this.expression(default));
            let is_optional = param.optional || pattern.default.is_some();
            let ty = this.annotation(&param.type_annotation).or_else(|| this.type_of_options(&pattern));
            Param { pattern, ty, is_optional, is_rest: false }
        })
    }

    pub fn pattern(&mut self, pattern: &oxc::BindingPattern) -> Pattern {
        let kind = match pattern {
            oxc::BindingPattern::BindingIdentifier(name) => PatternKind::Name(self.binding(name)),
            oxc::BindingPattern::AssignmentPattern(it) => {
                return Pattern { default: Some(self.expression(&it.right)), ..self.pattern(&it.left) };
            }
            oxc::BindingPattern::ObjectPattern(object) => {
                let field = |field: &oxc::BindingProperty| {
                    let name = key_name(&field.key).unwrap_or_else(|| field.key.span().source_text(self.source).into());
                    (if field.computed { format!("[{name}]").into() } else { name }, self.pattern(&field.value))
                };
                let fields = object.properties.iter().map(field).collect();
                PatternKind::Object(fields, object.rest.as_ref().map(|rest| self.pattern(&rest.argument).into()))
            }
            oxc::BindingPattern::ArrayPattern(array) => {
                let items = array.elements.iter().map(|item| item.as_ref().map(|item| self.pattern(item))).collect();
                PatternKind::Array(items, array.rest.as_ref().map(|rest| self.pattern(&rest.argument).into()))
            }
        };
        Pattern { site: self.site(pattern), kind, default: None }
    }
}

/// The items of `[a, b]` and of `Promise.all([a, b])`.
fn listed_items(value: &Expr) -> Option<&Vec<Expr>> {
    match &*value.kind {
        ExprKind::Array(items) if !items.iter().any(|item| matches!(*item.kind, ExprKind::Spread(_))) => Some(items),
        ExprKind::Call(callee, _, arguments)
            if let ExprKind::Member(object, name) = &*callee.kind
                && matches!(&*object.kind, ExprKind::Ident(it) if &*it.name == "Promise" && &**name == "all") =>
        {
            listed_items(arguments.first()?)
        }
        _ => None,
    }
}
