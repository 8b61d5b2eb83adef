//! Types as they are written.

use oxc_allocator::Box;
use oxc_ast::ast::{self as oxc, TSType as T};
use oxc_span::GetSpan;

use super::ast::{
    Alias, Comments, Expr, ExprKind, Ident, Label, Member, Name, Pattern, PatternKind, Stmt, StmtKind, TABLE, Type,
    TypeKind,
};
use super::expressions::key_name;
use super::lowerer::Lowerer;

type Arguments<'a> = Option<Box<'a, oxc::TSTypeParameterInstantiation<'a>>>;

fn global(name: &str, arguments: Vec<Type>) -> TypeKind {
    TypeKind::Named(Ident { name: name.into(), symbol: None }, Vec::new(), arguments)
}

impl Lowerer<'_> {
    pub fn annotation(&mut self, annotation: &Option<Box<oxc::TSTypeAnnotation>>) -> Option<Type> {
        annotation.as_ref().map(|annotation| self.inner_type(&annotation.type_annotation))
    }

    pub fn type_arguments(&mut self, arguments: &Arguments) -> Vec<Type> {
        arguments.iter().flat_map(|arguments| &arguments.params).map(|argument| self.inner_type(argument)).collect()
    }

    pub fn generics(&mut self, generics: &Option<Box<oxc::TSTypeParameterDeclaration>>) -> Vec<Ident> {
        let lower = |generic: &oxc::TSTypeParameter| {
            let name = self.binding(&generic.name);
            self.module.type_parameters.insert(name.site(), false);
            self.unconstrained.extend(generic.constraint.is_none().then(|| name.site()));
            name
        };
        generics.iter().flat_map(|generics| &generics.params).map(lower).collect()
    }

    /// A type that is not the whole of a declaration.
    pub fn inner_type(&mut self, ty: &T) -> Type {
        self.with_label(Label { declaration: None, ..self.label.clone() }, |this| this.ty(ty))
    }

    pub fn ty(&mut self, ty: &T) -> Type {
        let kind = self.nested(|this| this.type_kind(ty)).unwrap_or(TypeKind::Open);
        self.typed(ty, kind)
    }

    fn typed(&self, node: &impl GetSpan, kind: TypeKind) -> Type {
        Type { site: self.site(node), kind: kind.into(), label: self.label.clone() }
    }

    fn type_kind(&mut self, ty: &T) -> TypeKind {
        let keyword = |name| global(name, Vec::new());
        match ty {
            T::TSNumberKeyword(_) => keyword("number"),
            T::TSBooleanKeyword(_) | T::TSTypePredicate(_) => keyword("boolean"),
            T::TSStringKeyword(_) | T::TSTemplateLiteralType(_) => keyword("string"),
            T::TSNullKeyword(_) | T::TSUndefinedKeyword(_) => keyword("null"),
            T::TSVoidKeyword(_) => keyword("void"),
            T::TSNeverKeyword(_) => keyword("never"),
            T::TSLiteralType(it) => match &it.literal {
                oxc::TSLiteral::StringLiteral(text) => TypeKind::Text(text.value.as_str().into()),
                oxc::TSLiteral::TemplateLiteral(_) => keyword("string"),
                oxc::TSLiteral::BooleanLiteral(_) => keyword("boolean"),
                _ => keyword("number"),
            },
            T::TSArrayType(it) => global("Array", vec![self.as_items(|this| this.ty(&it.element_type))]),
            T::TSTypeOperatorType(it) if it.operator == oxc::TSTypeOperatorOperator::Keyof => keyword("string"),
            T::TSTypeOperatorType(it) => self.type_kind(&it.type_annotation),
            T::TSParenthesizedType(it) => self.type_kind(&it.type_annotation),
            T::TSNamedTupleMember(it) if let Some(inner) = it.element_type.as_ts_type() => self.type_kind(inner),
            T::TSTupleType(it) => {
                let items = it.element_types.iter().map(|item| Some(self.inner_type(item.as_ts_type()?)));
                items.collect::<Option<_>>().map_or(TypeKind::Open, TypeKind::Tuple)
            }
            T::TSUnionType(it) => TypeKind::Union(it.types.iter().map(|part| self.inner_type(part)).collect()),
            T::TSIntersectionType(it) => {
                TypeKind::Intersection(it.types.iter().map(|part| self.inner_type(part)).collect())
            }
            T::TSTypeLiteral(it) => self.object_type(&it.members),
            T::TSFunctionType(it) => {
                TypeKind::Function(self.signature(ty, &it.type_parameters, &it.params, Some(&it.return_type)).into())
            }
            T::TSConstructorType(it) => {
                TypeKind::Function(self.signature(ty, &it.type_parameters, &it.params, Some(&it.return_type)).into())
            }
            T::TSMappedType(it) if let Some(value) = &it.type_annotation => {
                global("Record", vec![self.inner_type(&it.constraint), self.as_items(|this| this.ty(value))])
            }
            T::TSIndexedAccessType(it) => {
                TypeKind::Indexed(self.inner_type(&it.object_type), self.inner_type(&it.index_type))
            }
            T::TSTypeReference(it) => self.named(&it.type_name, &it.type_arguments),
            T::TSTypeQuery(it)
                if let Some((first, rest)) = it.expr_name.as_ts_type_name().and_then(|name| self.type_path(name)) =>
            {
                let value =
                    rest.iter().fold(Expr::new(self.site(ty), ExprKind::Ident(first)), |it, name| it.member(name));
                TypeKind::TypeOf(value, self.type_arguments(&it.type_arguments))
            }
            _ => TypeKind::Open,
        }
    }

    fn named(&mut self, name: &oxc::TSTypeName, arguments: &Arguments) -> TypeKind {
        let Some((first, rest)) = self.type_path(name) else { return TypeKind::Open };
        let is_container = ["Array", "ReadonlyArray", "Record", "Map", "Set"].contains(&&*first.name);
        let arguments = if is_container {
            self.as_items(|this| this.type_arguments(arguments))
        } else {
            self.type_arguments(arguments)
        };
        for argument in &arguments {
            if let TypeKind::Named(name, ..) = &*argument.kind {
                self.module.type_arguments.extend(first.symbol.zip(name.symbol));
            }
        }
        TypeKind::Named(first, rest, arguments)
    }

    fn type_path(&mut self, name: &oxc::TSTypeName) -> Option<(Ident, Vec<Name>)> {
        match name {
            oxc::TSTypeName::IdentifierReference(name) => Some((self.reference(name), Vec::new())),
            oxc::TSTypeName::QualifiedName(name) => {
                let (first, mut rest) = self.type_path(&name.left)?;
                rest.push(name.right.name.as_str().into());
                Some((first, rest))
            }
            oxc::TSTypeName::ThisExpression(_) => None,
        }
    }

    /// The type that a class's `extends` names.
    pub fn type_of_value(&mut self, value: &oxc::Expression, arguments: &Arguments) -> Type {
        let kind = match value {
            oxc::Expression::Identifier(name) => {
                TypeKind::Named(self.reference(name), Vec::new(), self.type_arguments(arguments))
            }
            _ => TypeKind::Open,
        };
        self.typed(value, kind)
    }

    /// The type of `{ speed = 1 } = {}`, whose default alone says nothing of it.
    pub fn type_of_options(&self, pattern: &Pattern) -> Option<Type> {
        let (PatternKind::Object(fields, None), Some(_)) = (&pattern.kind, &pattern.default) else { return None };
        let typed = |of: &Pattern, kind: TypeKind| Type {
            site: of.site.named("options"),
            kind: kind.into(),
            label: self.label.clone(),
        };
        let member = |(name, field): &(Name, Pattern)| Member {
            name: name.clone(),
            ty: typed(field, TypeKind::Open),
            is_optional: field.default.is_some(),
            is_method: false,
            is_readonly: false,
            comments: Comments::default(),
        };
        Some(typed(pattern, TypeKind::Object(fields.iter().map(member).collect())))
    }

    fn object_type(&mut self, members: &[oxc::TSSignature]) -> TypeKind {
        match members {
            [oxc::TSSignature::TSIndexSignature(it)] => {
                let key = self.inner_type(&it.parameter.type_annotation.type_annotation);
                global("Record", vec![key, self.as_items(|this| this.ty(&it.type_annotation.type_annotation))])
            }
            [oxc::TSSignature::TSCallSignatureDeclaration(it)] => TypeKind::Function(
                self.signature(&**it, &it.type_parameters, &it.params, it.return_type.as_deref()).into(),
            ),
            _ => TypeKind::Object(members.iter().filter_map(|member| self.type_member(member)).collect()),
        }
    }

    fn type_member(&mut self, member: &oxc::TSSignature) -> Option<Member> {
        let (name, is_optional, is_method, is_readonly) = match member {
            oxc::TSSignature::TSPropertySignature(it) => (key_name(&it.key)?, it.optional, false, it.readonly),
            oxc::TSSignature::TSMethodSignature(it) => (key_name(&it.key)?, it.optional, true, true),
            _ => return None,
        };
        let (ty, comments) = self.commented(member, |this| {
            this.labelled(&name, |this| match member {
                oxc::TSSignature::TSPropertySignature(it) if let Some(ty) = this.annotation(&it.type_annotation) => ty,
                oxc::TSSignature::TSMethodSignature(it) => {
                    let mut function =
                        this.signature(member, &it.type_parameters, &it.params, it.return_type.as_deref());
                    if this.id == TABLE {
                        this.open_generics(&function.generics);
                    }
                    function.this = it.this_param.as_ref().and_then(|param| this.annotation(&param.type_annotation));
                    this.typed(member, TypeKind::Function(function.into()))
                }
                _ => this.typed(member, TypeKind::Open),
            })
        });
        Some(Member { name, ty, is_optional, is_method, is_readonly, comments })
    }

    pub fn interface(&mut self, interface: &oxc::TSInterfaceDeclaration) -> Stmt {
        let (name, generics) = (self.binding(&interface.id), self.generics(&interface.type_parameters));
        self.open_generics(&generics);
        let ty = self.as_declared(&name, |this| {
            let mut parts = Vec::new();
            for base in &interface.extends {
                let kind = this.named(&base.type_name, &base.type_arguments);
                parts.push(Type { label: Label::default(), ..this.typed(base, kind) });
            }
            let body = this.object_type(&interface.body.body);
            let body = this.typed(&*interface.body, body);
            if parts.is_empty() {
                return body;
            }
            parts.push(Type { label: Label::default(), ..body });
            this.typed(interface, TypeKind::Intersection(parts))
        });
        Stmt::new(self.site(interface), StmtKind::Alias(Alias { name, generics, ty, is_interface: true }.into()))
    }

    pub fn alias(&mut self, alias: &oxc::TSTypeAliasDeclaration) -> Stmt {
        let (name, generics) = (self.binding(&alias.id), self.generics(&alias.type_parameters));
        self.open_generics(&generics);
        let ty = self.as_declared(&name, |this| this.ty(&alias.type_annotation));
        Stmt::new(self.site(alias), StmtKind::Alias(Alias { name, generics, ty, is_interface: false }.into()))
    }

    fn as_declared(&mut self, name: &Ident, lower: impl FnOnce(&mut Self) -> Type) -> Type {
        self.with_label(Label { name: name.name.clone(), is_item: false, declaration: name.symbol }, lower)
    }
}
