//! Markup.

use oxc_ast::ast as oxc;
use oxc_span::GetSpan;

use super::ast::{Child, Element, Expr, ExprKind, Key, Property, Tag};
use super::lowerer::{Lowerer, TOO_DEEP};

impl Lowerer<'_> {
    pub fn element(&mut self, element: &oxc::JSXElement) -> Element {
        self.module.markup.push(element.span.start);
        let opening = &element.opening_element;
        let tag = match &opening.name {
            oxc::JSXElementName::IdentifierReference(name) => Tag::Value(self.tag_variable(name)),
            oxc::JSXElementName::MemberExpression(member) => Tag::Value(self.tag_member(member)),
            name => Tag::BuiltIn(name.to_string().into()),
        };
        let mut props: Vec<Property> = opening.attributes.iter().map(|prop| self.prop(prop)).collect();
        let last = self.last_comments(opening.span.end);
        props.last_mut().into_iter().for_each(|prop| prop.comments.before.extend(last.clone()));
        Element { tag, props, children: self.children(&element.children) }
    }

    pub fn fragment(&mut self, fragment: &oxc::JSXFragment) -> Element {
        self.module.markup.push(fragment.span.start);
        Element { tag: Tag::Fragment, props: Vec::new(), children: self.children(&fragment.children) }
    }

    fn tag_variable(&mut self, name: &oxc::IdentifierReference) -> Expr {
        Expr::new(self.site(name), ExprKind::Ident(self.reference(name)))
    }

    fn tag_member(&mut self, member: &oxc::JSXMemberExpression) -> Expr {
        let object = match &member.object {
            oxc::JSXMemberExpressionObject::IdentifierReference(name) => self.tag_variable(name),
            oxc::JSXMemberExpressionObject::MemberExpression(inner) => self.tag_member(inner),
            oxc::JSXMemberExpressionObject::ThisExpression(this) => {
                let unsupported = || ExprKind::Unsupported("this `this` belongs to no class; name the object".into());
                Expr::new(self.site(&**this), self.this.clone().map_or_else(unsupported, ExprKind::Ident))
            }
        };
        Expr::new(self.site(member), ExprKind::Member(object, member.property.name.as_str().into()))
    }

    fn prop(&mut self, prop: &oxc::JSXAttributeItem) -> Property {
        let ((key, value), comments) = self.commented(prop, |this| match prop {
            oxc::JSXAttributeItem::SpreadAttribute(spread) => (Key::Spread, this.expression(&spread.argument)),
            oxc::JSXAttributeItem::Attribute(prop) => {
                let name = prop.name.span().source_text(this.source);
                (Key::Named(name.into()), this.labelled(name, |this| this.prop_value(prop)))
            }
        });
        Property { key, value, comments }
    }

    fn prop_value(&mut self, prop: &oxc::JSXAttribute) -> Expr {
        let kind = match &prop.value {
            None => ExprKind::Bool(true),
            Some(oxc::JSXAttributeValue::StringLiteral(text)) => {
                ExprKind::Text(html_escape::decode_html_entities(text.value.as_str()).into())
            }
            Some(oxc::JSXAttributeValue::Element(element)) => ExprKind::Element(self.element(element)),
            Some(oxc::JSXAttributeValue::Fragment(fragment)) => ExprKind::Element(self.fragment(fragment)),
            Some(oxc::JSXAttributeValue::ExpressionContainer(braces)) => match braces.expression.as_expression() {
                Some(value) => return self.expression(value),
                None => ExprKind::Null,
            },
        };
        Expr::new(self.site(prop), kind)
    }

    fn children(&mut self, children: &[oxc::JSXChild]) -> Vec<Child> {
        let mut lowered = Vec::new();
        for child in children {
            let site = self.site(child);
            let value = self.nested(|this| match child {
                oxc::JSXChild::Text(text) => {
                    let words = text.value.split_whitespace().collect::<Vec<_>>().join(" ");
                    (!words.is_empty()).then(|| Expr::new(site, ExprKind::Text(words.into())))
                }
                oxc::JSXChild::Element(element) => Some(Expr::new(site, ExprKind::Element(this.element(element)))),
                oxc::JSXChild::Fragment(fragment) => Some(Expr::new(site, ExprKind::Element(this.fragment(fragment)))),
                oxc::JSXChild::ExpressionContainer(braces) => {
                    braces.expression.as_expression().map(|it| this.expression(it))
                }
                oxc::JSXChild::Spread(spread) => Some(this.expression(&spread.expression)),
            });
            let value = value.unwrap_or_else(|| Some(Expr::new(site, ExprKind::Unsupported(TOO_DEEP.into()))));
            if !matches!(child, oxc::JSXChild::Text(_)) {
                let gap = self.follows_gap(site.start).then(String::new);
                let lines: Vec<String> = gap.into_iter().chain(self.last_comments(site.end)).collect();
                lowered.extend((!lines.is_empty()).then_some(Child::Comment(lines)));
            }
            lowered.extend(value.map(Child::Value));
        }
        lowered
    }
}
