//! Classes. The first values of fields move into the constructor, and static fields out into the module.

use oxc_ast::ast as oxc;

use super::ast::{
    Class, ClassField, Comments, Declaration, ExprKind, Function, Ident, Method, MethodKind, Stmt, StmtKind,
};
use super::expressions::key_name;
use super::lowerer::Lowerer;

/// What a class's members add up to, beside the class.
struct Parts {
    class: Class,
    first_values: Vec<Stmt>,
    after: Vec<Stmt>,
}

impl Lowerer<'_> {
    pub fn class(&mut self, class: &oxc::Class) -> Vec<Stmt> {
        let site = self.site(class);
        let name = match &class.id {
            Some(name) => self.binding(name),
            None => self.declare(self.stem, site.named("default")),
        };
        let generics = self.generics(&class.type_parameters);
        let base = class.heritage.as_ref().map(|base| self.type_of_value(&base.expression, &base.type_arguments));
        let function = Function { site: site.named("constructor"), ..Function::default() }.into();
        let class_only = Class {
            name,
            this: Ident::made_up("this", site.named("this")),
            generics,
            is_abstract: class.r#abstract,
            base,
            fields: Vec::new(),
            statics: Vec::new(),
            constructor: Method { function, ..Method::default() },
            has_constructor: false,
            methods: Vec::new(),
        };
        let mut parts = Parts { class: class_only, first_values: Vec::new(), after: Vec::new() };
        class.body.body.iter().for_each(|member| self.class_member(member, &mut parts));

        let Parts { mut class, first_values, after } = parts;
        let mut constructor = Function::clone(&class.constructor.function);
        let after_super = constructor.body.iter().position(is_super_call).map_or(0, |index| index + 1);
        constructor.body.splice(after_super..after_super, first_values);
        class.constructor.function = constructor.into();
        [Stmt::new(site, StmtKind::Class(class.into()))].into_iter().chain(after).collect()
    }

    fn class_member(&mut self, member: &oxc::ClassElement, parts: &mut Parts) {
        let name = member.property_key().and_then(key_name).filter(|_| !member.computed());
        let this = if member.r#static() { &parts.class.name } else { &parts.class.this }.clone();
        match (member, name) {
            (oxc::ClassElement::PropertyDefinition(field), Some(name)) => {
                let ((ty, value), comments) = self.commented(member, |lowerer| {
                    lowerer.labelled(&name, |lowerer| {
                        let ty = lowerer.annotation(&field.type_annotation);
                        (
                            ty,
                            lowerer.with_this(Some(this.clone()), |it| {
                                field.value.as_ref().map(|value| it.expression(value))
                            }),
                        )
                    })
                });
                let site = self.site(member);
                if field.r#static {
                    let variable = self.declare(&format!("{}_{name}", this.name), site);
                    let declaration = Declaration { pattern: variable.pattern(), ty, value };
                    parts.after.push(Stmt { comments, ..Stmt::new(site, StmtKind::Declare(declaration)) });
                    parts.class.statics.push((name, variable));
                    return;
                }
                let (is_optional, has_value) = (field.optional, value.is_some());
                let first_value =
                    value.map(|value| Stmt { site, ..this.read().member(&name).assign(value).statement() });
                parts.first_values.extend(first_value);
                parts.class.fields.push(ClassField { site, name, ty, is_optional, has_value, comments });
            }
            (oxc::ClassElement::MethodDefinition(method), Some(name)) => {
                let (function, comments) = self.commented(member, |lowerer| {
                    lowerer.labelled(&name, |lowerer| lowerer.with_this(Some(this), |it| it.function(&method.value)))
                });
                self.open_generics(&function.generics);
                let is_abstract = method.r#type.is_abstract();
                let kind = match method.kind {
                    _ if method.value.body.is_none() && !is_abstract => return,
                    oxc::MethodDefinitionKind::Constructor => {
                        return parts.constructor(&method.value, function, comments);
                    }
                    oxc::MethodDefinitionKind::Method if method.r#static => MethodKind::Static,
                    oxc::MethodDefinitionKind::Get if method.r#static => MethodKind::StaticGetter,
                    _ if method.r#static => return self.unsupported_member(member, parts),
                    oxc::MethodDefinitionKind::Method => MethodKind::Plain,
                    oxc::MethodDefinitionKind::Get => MethodKind::Getter,
                    oxc::MethodDefinitionKind::Set => MethodKind::Setter,
                };
                parts.class.methods.push(Method { name, kind, is_abstract, function: function.into(), comments });
            }
            _ => self.unsupported_member(member, parts),
        }
    }

    fn unsupported_member(&self, member: &oxc::ClassElement, parts: &mut Parts) {
        let remedy = "this kind of member is not ported; make it a plain field or method";
        parts.after.push(Stmt::new(self.site(member), StmtKind::Unsupported(remedy.into())));
    }
}

impl Parts {
    fn constructor(&mut self, written: &oxc::Function, function: Function, comments: Comments) {
        // `constructor(private hp: number)` also declares a field, which is set before the others.
        let with_fields = written.params.items.iter().zip(&function.params).filter(|(it, _)| it.has_modifier());
        for (index, (param, name)) in with_fields.filter_map(|(_, it)| Some((it, it.pattern.as_name()?))).enumerate() {
            self.first_values.insert(index, self.class.this.read().member(&name.name).assign(name.read()).statement());
            self.class.fields.push(ClassField {
                site: name.site().named("field"),
                name: name.name.clone(),
                ty: param.ty.clone(),
                is_optional: param.is_optional && param.pattern.default.is_none(),
                has_value: true,
                comments: Comments::default(),
            });
        }
        self.class.constructor = Method { function: function.into(), comments, ..Method::default() };
        self.class.has_constructor = true;
    }
}

fn is_super_call(statement: &Stmt) -> bool {
    let StmtKind::Expr(effect) = &*statement.kind else { return false };
    matches!(&*effect.kind, ExprKind::Call(callee, ..) if matches!(*callee.kind, ExprKind::Super(_)))
}
