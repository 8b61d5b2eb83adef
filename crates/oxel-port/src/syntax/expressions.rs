//! Expressions.

use oxc_ast::ast::{self as oxc, Expression as E};
use oxc_syntax::operator::UpdateOperator;

use super::ast::{
    Assignment, BinaryOperator, Expr, ExprKind, Function, Ident, Key, Name, Property, Site, Stmt, StmtKind,
};
use super::lowerer::{Lowerer, TOO_DEEP};

/// The `?.` of a chain so far: each base, and what stands for it.
type Links = Vec<(Expr, Ident)>;

fn unsupported(remedy: &str) -> ExprKind {
    ExprKind::Unsupported(remedy.into())
}

fn in_place(function: Function) -> ExprKind {
    ExprKind::Call(Expr::function(function), Vec::new(), Vec::new())
}

impl Lowerer<'_> {
    pub fn expression(&mut self, expression: &E) -> Expr {
        self.chained(|this, links| this.link(expression, links))
    }

    fn chained(&mut self, lower: impl FnOnce(&mut Self, &mut Links) -> Expr) -> Expr {
        let mut links = Links::new();
        let last = lower(self, &mut links);
        let site = last.site;
        links.into_iter().rfold(last, |rest, (base, link)| Expr::new(site, ExprKind::Chain { base, link, rest }))
    }

    /// An expression that may be a part of an optional chain.
    fn link(&mut self, expression: &E, links: &mut Links) -> Expr {
        let site = self.site(expression);
        let lowered = self.nested(|this| match expression {
            E::CallExpression(call) => this.call(call, links),
            E::TSNonNullExpression(inner) => Expr::new(site, ExprKind::NonNull(this.link(&inner.expression, links))),
            E::AwaitExpression(inner) => this.expression(&inner.argument),
            E::TSSatisfiesExpression(inner) => this.expression(&inner.expression),
            E::TSInstantiationExpression(inner) => this.expression(&inner.expression),
            E::TSAsExpression(cast) => this.cast(site, &cast.expression, &cast.type_annotation),
            E::TSTypeAssertion(cast) => this.cast(site, &cast.expression, &cast.type_annotation),
            E::ChainExpression(chain) => this.chain(&chain.expression),
            _ if let Some(member) = expression.as_member_expression() => this.member(member, links),
            _ => Expr::new(site, this.kind(expression)),
        });
        lowered.unwrap_or_else(|| Expr::new(site, unsupported(TOO_DEEP)))
    }

    fn kind(&mut self, expression: &E) -> ExprKind {
        match expression {
            E::BooleanLiteral(literal) => ExprKind::Bool(literal.value),
            E::NullLiteral(_) => ExprKind::Null,
            E::NumericLiteral(literal) => ExprKind::Number(literal.value),
            E::StringLiteral(literal) => ExprKind::Text(literal.value.as_str().into()),
            E::TemplateLiteral(template) => self.template(template),
            E::Identifier(name) if name.name.as_str() == "undefined" => ExprKind::Null,
            E::Identifier(name) => ExprKind::Ident(self.reference(name)),
            E::ThisExpression(this) => self.this_as(ExprKind::Ident, this.span.start),
            E::Super(base) => self.this_as(ExprKind::Super, base.span.start),
            E::ArrayExpression(array) => {
                ExprKind::Array(self.as_items(|this| array.elements.iter().map(|item| this.item(item)).collect()))
            }
            E::ObjectExpression(object) => self.object(object),
            E::ArrowFunctionExpression(arrow) => ExprKind::Function(self.arrow(arrow).into()),
            E::FunctionExpression(function) => ExprKind::Function(self.function(function).into()),
            E::NewExpression(new)
                if new.callee.is_specific_id("URL")
                    && let [oxc::Argument::StringLiteral(file), _] = &new.arguments[..] =>
            {
                self.address(&file.value)
            }
            E::NewExpression(new) => {
                let callee = self.expression(&new.callee).member("constructor");
                ExprKind::Call(callee, self.type_arguments(&new.type_arguments), self.arguments(&new.arguments))
            }
            E::UnaryExpression(unary) => ExprKind::Unary(unary.operator, self.expression(&unary.argument)),
            E::BinaryExpression(it) => {
                ExprKind::Binary(it.operator, self.expression(&it.left), self.expression(&it.right))
            }
            E::LogicalExpression(it) => {
                ExprKind::Logical(it.operator, self.expression(&it.left), self.expression(&it.right))
            }
            E::ConditionalExpression(it) => {
                let test = self.expression(&it.test);
                ExprKind::Conditional(test, self.expression(&it.consequent), self.expression(&it.alternate))
            }
            E::AssignmentExpression(assignment) => self.assignment(assignment),
            E::UpdateExpression(update) => {
                let target = self.simple_target(&update.argument);
                let is_up = update.operator == UpdateOperator::Increment;
                let operator = Some(if is_up { BinaryOperator::Addition } else { BinaryOperator::Subtraction });
                let value = target.with(ExprKind::Number(1.0));
                ExprKind::Assign(Assignment { target, operator, value, gives_old: !update.prefix })
            }
            E::JSXElement(element) => ExprKind::Element(self.element(element)),
            E::JSXFragment(fragment) => ExprKind::Element(self.fragment(fragment)),
            E::ImportExpression(import) if let E::StringLiteral(path) = &import.source => {
                self.module.dependencies.push((path.value.as_str().into(), true));
                ExprKind::Import(path.value.as_str().into())
            }
            E::ImportExpression(_) => unsupported("an import's path must be fixed; name each module in a `switch`"),
            E::RegExpLiteral(_) => unsupported("Rust has no regular expressions built in; use the `regex` crate"),
            E::BigIntLiteral(_) => unsupported("a bigint is not ported; use an `i64` or an `i128`"),
            E::SequenceExpression(sequence) => self.sequence(sequence),
            E::ClassExpression(_) => unsupported("a class needs a name; declare it at the top of its module"),
            E::YieldExpression(_) => unsupported("a generator is not ported; write an `Iterator`"),
            E::ImportMeta(_) => {
                unsupported("there is no `import.meta`; for a debug build use `cfg!(debug_assertions)`")
            }
            _ => unsupported("this kind of expression is not ported; write it in Rust"),
        }
    }

    /// One whose methods use `this` needs a variable, so without one it is made in a function that is called in place.
    fn object(&mut self, object: &oxc::ObjectExpression) -> ExprKind {
        let (site, variable) = (self.site(object), self.object_name.take());
        let this = variable.clone().unwrap_or_else(|| Ident::made_up("object", site.named("this")));
        let references = self.module.references.len();
        let properties = object.properties.iter().map(|property| self.property(property, &this)).collect();
        let literal = ExprKind::Object(properties, self.label.clone());
        if variable.is_some() || !self.module.references[references..].iter().any(|&(_, symbol)| symbol == this.site())
        {
            return literal;
        }
        self.declare(&this.name, this.site());
        let declaration = Stmt { site, ..this.pattern().declare(Expr::new(site, literal)) };
        let body = vec![declaration, Stmt::new(Site { start: site.end, ..site }, StmtKind::Return(Some(this.read())))];
        in_place(Function { site: site.named("maker"), body, ..Function::default() })
    }

    /// `a, b` is a function that is called where it stands.
    fn sequence(&mut self, sequence: &oxc::SequenceExpression) -> ExprKind {
        let mut values: Vec<Expr> = sequence.expressions.iter().map(|value| self.expression(value)).collect();
        let last = values.pop().map(|last| Stmt::new(last.site, StmtKind::Return(Some(last))));
        let body = values.iter().map(Expr::statement).chain(last).collect();
        in_place(Function { site: self.site(sequence).named("sequence"), body, ..Function::default() })
    }

    fn this_as(&mut self, kind: fn(Ident) -> ExprKind, position: u32) -> ExprKind {
        self.module.references.extend(self.this.as_ref().map(|this| (position, this.site())));
        self.this.clone().map_or_else(|| unsupported("this `this` belongs to no class; name the object"), kind)
    }

    fn cast(&mut self, site: Site, value: &E, ty: &oxc::TSType) -> Expr {
        let value = self.expression(value);
        if !ty.is_const_type_reference() {
            return Expr::new(site, ExprKind::Cast(value, self.ty(ty)));
        }
        self.module.constants.push(value.site);
        value
    }

    fn chain(&mut self, last: &oxc::ChainElement) -> Expr {
        self.chained(|this, links| match last {
            oxc::ChainElement::CallExpression(call) => this.call(call, links),
            oxc::ChainElement::TSNonNullExpression(inner) => this.link(&inner.expression, links),
            _ => this.member(last.to_member_expression(), links),
        })
    }

    fn base(&mut self, base: &E, is_optional: bool, links: &mut Links) -> Expr {
        let base = self.link(base, links);
        if !is_optional {
            return base;
        }
        let name = match &*base.kind {
            ExprKind::Ident(Ident { name, .. }) | ExprKind::Member(_, name) => name,
            _ => "it",
        };
        let link = Ident::made_up(name, base.site.named("link"));
        links.push((base, link.clone()));
        link.read()
    }

    fn member(&mut self, member: &oxc::MemberExpression, links: &mut Links) -> Expr {
        let object = self.base(member.object(), member.optional(), links);
        let kind = match member {
            oxc::MemberExpression::StaticMemberExpression(it) => {
                ExprKind::Member(object, it.property.name.as_str().into())
            }
            oxc::MemberExpression::PrivateFieldExpression(it) => {
                ExprKind::Member(object, format!("#{}", it.field.name).into())
            }
            oxc::MemberExpression::ComputedMemberExpression(it) => match &it.expression {
                E::StringLiteral(name) => ExprKind::Member(object, name.value.as_str().into()),
                index => ExprKind::Index(object, self.expression(index)),
            },
        };
        Expr::new(self.site(member), kind)
    }

    fn call(&mut self, call: &oxc::CallExpression, links: &mut Links) -> Expr {
        let callee = self.base(&call.callee, call.optional, links);
        let kind = ExprKind::Call(callee, self.type_arguments(&call.type_arguments), self.arguments(&call.arguments));
        Expr::new(self.site(call), kind)
    }

    fn arguments(&mut self, arguments: &[oxc::Argument]) -> Vec<Expr> {
        let lower = |argument: &oxc::Argument| match argument {
            oxc::Argument::SpreadElement(spread) => self.spread(spread),
            _ => self.expression(argument.to_expression()),
        };
        arguments.iter().map(lower).collect()
    }

    fn item(&mut self, item: &oxc::ArrayExpressionElement) -> Expr {
        match item {
            oxc::ArrayExpressionElement::SpreadElement(spread) => self.spread(spread),
            oxc::ArrayExpressionElement::Elision(_) => Expr::new(self.site(item), ExprKind::Null),
            _ => self.expression(item.to_expression()),
        }
    }

    fn spread(&mut self, spread: &oxc::SpreadElement) -> Expr {
        Expr::new(self.site(spread), ExprKind::Spread(self.expression(&spread.argument)))
    }

    fn template(&mut self, template: &oxc::TemplateLiteral) -> ExprKind {
        let text =
            |part: &oxc::TemplateElement| ExprKind::Text(part.value.cooked.unwrap_or(part.value.raw).as_str().into());
        if let [only] = &template.quasis[..] {
            return text(only);
        }
        let mut parts = Vec::new();
        for (index, fixed) in template.quasis.iter().enumerate() {
            parts.push(Expr::new(self.site(fixed), text(fixed)));
            parts.extend(template.expressions.get(index).map(|value| self.expression(value)));
        }
        ExprKind::Template(parts)
    }

    fn property(&mut self, property: &oxc::ObjectPropertyKind, object: &Ident) -> Property {
        let is_method = matches!(property, oxc::ObjectPropertyKind::ObjectProperty(it) if matches!(it.value, E::FunctionExpression(_)));
        let this = if is_method { Some(object.clone()) } else { self.this.clone() };
        self.with_this(this, |lowerer| lowerer.key_and_value(property))
    }

    fn key_and_value(&mut self, property: &oxc::ObjectPropertyKind) -> Property {
        let ((key, value), comments) = self.commented(property, |this| match property {
            oxc::ObjectPropertyKind::SpreadProperty(spread) => (Key::Spread, this.expression(&spread.argument)),
            oxc::ObjectPropertyKind::ObjectProperty(property)
                if property.kind == oxc::PropertyKind::Get
                    && let Some(name) = key_name(&property.key) =>
            {
                let getter = this.labelled(&name, |this| this.expression(&property.value));
                (Key::Named(name), getter.global("$accessor").call([getter.clone()]))
            }
            oxc::ObjectPropertyKind::ObjectProperty(property) if property.kind != oxc::PropertyKind::Init => {
                let remedy = "a setter is ported only in a class; make it a method";
                (Key::Spread, Expr::new(this.site(&**property), unsupported(remedy)))
            }
            oxc::ObjectPropertyKind::ObjectProperty(property) => match key_name(&property.key) {
                Some(name) if !matches!(property.key, oxc::PropertyKey::NumericLiteral(_)) => {
                    (Key::Named(name.clone()), this.labelled(&name, |this| this.expression(&property.value)))
                }
                _ => {
                    let key = Key::Computed(this.expression(property.key.to_expression()));
                    (key, this.as_items(|this| this.expression(&property.value)))
                }
            },
        });
        Property { key, value, comments }
    }

    fn assignment(&mut self, assignment: &oxc::AssignmentExpression) -> ExprKind {
        let (target, value) = (self.target(&assignment.left), self.expression(&assignment.right));
        let value = match assignment.operator.to_logical_operator() {
            Some(operator) => value.with(ExprKind::Logical(operator, target.clone(), value.clone())),
            None => value,
        };
        ExprKind::Assign(Assignment {
            target,
            operator: assignment.operator.to_binary_operator(),
            value,
            gives_old: false,
        })
    }

    fn target(&mut self, target: &oxc::AssignmentTarget) -> Expr {
        let kind = match target {
            _ if let Some(simple) = target.as_simple_assignment_target() => return self.simple_target(simple),
            oxc::AssignmentTarget::ArrayAssignmentTarget(array) if array.rest.is_none() => {
                let lower = |item: &Option<oxc::AssignmentTargetMaybeDefault>| {
                    Some(self.target(item.as_ref()?.as_assignment_target()?))
                };
                array.elements.iter().map(lower).collect::<Option<_>>().map(ExprKind::Array)
            }
            _ => None,
        };
        Expr::new(self.site(target), kind.unwrap_or_else(|| unsupported("assign to each of these by itself")))
    }

    fn simple_target(&mut self, target: &oxc::SimpleAssignmentTarget) -> Expr {
        match (target, target.get_expression()) {
            (oxc::SimpleAssignmentTarget::AssignmentTargetIdentifier(name), _) => {
                Expr::new(self.site(target), ExprKind::Ident(self.reference(name)))
            }
            (_, Some(inner)) => self.expression(inner),
            _ => self.member(target.to_member_expression(), &mut Links::new()),
        }
    }
}

/// That of a private member starts with `#`.
pub(super) fn key_name(key: &oxc::PropertyKey) -> Option<Name> {
    match key {
        oxc::PropertyKey::PrivateIdentifier(private) => Some(format!("#{}", private.name).into()),
        _ => key.static_name().map(Into::into),
    }
}
