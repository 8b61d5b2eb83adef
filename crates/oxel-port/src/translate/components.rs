//! Components: each field of their props is a parameter.

use heck::ToLowerCamelCase;

use super::calls::Call;
use super::facts::Mark;
use super::state::{Binding, Field, Frame, Outcome, Translator, commented, problem};
use super::ty::{Callable, Signature, Ty};
use super::value::Value;
use crate::output::markup as written;
use crate::rust::{self, bare};
use crate::syntax::ast::{
    Child, Comments, Element, Expr, ExprKind, Function, Ident, Key, Pattern, PatternKind, Property, Site, StmtKind, Tag,
};

fn is_children(prop: &Field) -> bool {
    &*prop.name == "children"
        && (prop.ty.required().is("Markup") || prop.ty.required().is_open() || prop.ty.required().is("Array"))
}

/// In camelCase, where that says the same.
fn prop_name(prop: &Field) -> String {
    let name = bare(&prop.rust);
    if name.to_lower_camel_case() == *prop.name && !name.contains(char::is_numeric) {
        prop.name.to_string()
    } else {
        name.to_owned()
    }
}

impl Translator<'_> {
    /// The function, with `const { a } = props` at its top moved into its parameter.
    fn component(&self, symbol: Site) -> Function {
        let mut function =
            self.names.items[&symbol].as_function().map(|(_, function)| Function::clone(function)).unwrap_or_default();
        if let (Some(param), Some(first)) = (function.params.first_mut(), function.body.first())
            && let (Some(name), StmtKind::Declare(declaration)) = (param.pattern.as_name(), &*first.kind)
            && matches!(declaration.pattern.kind, PatternKind::Object(..))
            && declaration.value.as_ref().and_then(Expr::as_symbol) == name.symbol
            && self.program.module(symbol).references_in(function.site).filter(|&it| it == name.site()).count() == 1
        {
            param.pattern = declaration.pattern.clone();
            function.body.remove(0);
        }
        function
    }

    /// The type of its props as one object, if it is declared.
    fn props_type(&mut self, symbol: Site) -> Option<Ty> {
        let own = self.component(symbol).params.first()?.ty.as_ref().map(|ty| self.annotation(ty));
        own.or_else(|| self.declared_function(symbol)?.params.first().cloned()).map(|ty| self.resolve(ty.required()))
    }

    pub fn component_type(&mut self, symbol: Site) -> Ty {
        let params = self.component(symbol).params.first().map(|_| self.props_type(symbol).unwrap_or_default());
        let signature =
            Signature { params: params.into_iter().collect(), returns: Ty::api("Element"), ..Signature::default() };
        Ty::Function(signature.into(), Callable::Component(symbol))
    }

    fn props(&mut self, symbol: Site) -> Vec<Field> {
        if let Some(ty @ Ty::Struct(site, _)) = self.props_type(symbol) {
            self.output.props.insert(site);
            return self.fields(&ty);
        }
        // Without a type, each prop has that of what it is given.
        let Some(PatternKind::Object(parts, _)) =
            self.component(symbol).params.first().map(|param| param.pattern.kind.clone())
        else {
            return Vec::new();
        };
        let field = |(name, part): &(crate::syntax::ast::Name, Pattern)| {
            let ty = Ty::Hole(part.site.named("prop"));
            let is_optional = part.default.is_some() || self.is(Mark::Omitted, part.site);
            Field {
                name: name.clone(),
                rust: rust::snake(name),
                ty: if is_optional { ty.optional() } else { ty },
                site: part.site,
                comments: Comments::default(),
            }
        };
        parts.iter().map(field).collect()
    }

    pub fn component_item(&mut self, symbol: Site, visibility: &str) -> Outcome<String> {
        let (function, props) = (self.component(symbol), self.props(symbol));
        let ((params, body), _) = self.in_function(&function, Frame::default(), &Ty::api("Element"), true, |this| {
            let (mut params, mut start, mut others) = (String::new(), String::new(), Vec::new());
            let pattern = function.params.first().map(|param| &param.pattern);
            let (parts, whole) = match pattern.map(|pattern| &pattern.kind) {
                Some(PatternKind::Object(parts, rest)) => (&parts[..], rest.as_deref()),
                _ => (&[][..], pattern),
            };
            if let Some((name, part)) = parts.iter().find(|(name, _)| !props.iter().any(|prop| prop.name == *name)) {
                return problem(
                    part.site,
                    format!("the type of the prop `{name}` is not known; declare it in the props' interface"),
                );
            }
            for prop in &props {
                let part = parts.iter().find(|(name, _)| *name == prop.name).map(|(_, part)| part);
                let (param, value) = this.prop_parameter(&function, prop, part, &mut start)?;
                params += &commented(
                    &Comments {
                        before: prop.comments.before.iter().filter(|it| !it.is_empty()).cloned().collect(),
                        ..prop.comments.clone()
                    },
                    &(param + ","),
                    true,
                );
                others.extend(value.map(|value| Property::new(&prop.name, value)));
            }
            if let Some(whole) = whole.and_then(Pattern::as_name) {
                this.bindings.insert(whole.site(), Binding::Alias(whole.read().object(others)));
            }
            Ok((params, this.body(&function, &start)))
        })?;
        Ok(format!(
            "#[component]\n{visibility}fn {}(\n{params}) -> Element {{\n{}\n}}",
            self.item_name(symbol),
            body.inline()
        ))
    }

    /// Its declaration, and what stands for it if the pattern does not name it.
    fn prop_parameter(
        &mut self,
        function: &Function,
        prop: &Field,
        part: Option<&Pattern>,
        start: &mut String,
    ) -> Outcome<(String, Option<Expr>)> {
        let (mut ty, mut attribute, mut part) =
            (if is_children(prop) { Ty::api("Element") } else { prop.ty.clone() }, String::new(), part.cloned());
        if let Some(part) = part.as_mut().filter(|_| !self.is(Mark::Missable, prop.site) && !is_children(prop))
            && let Some(default) = part.default.take_if(|default| {
                self.peek(default).is_const
                    || matches!(*default.kind, ExprKind::Array(_))
                        && self.program.module(default.site).references_in(default.site).next().is_none()
            })
        {
            if default.is_null() {
                part.default = None;
            } else {
                ty = ty.required().clone();
                attribute = format!("#[prop(default = {})] ", self.prop_value(&default, &ty)?.owned());
            }
        }
        let name = self.names.marked(&prop.rust);
        let is_own_name = part.as_ref().and_then(Pattern::as_name).is_some_and(|own| self.name_of(own) == name);
        let (pattern, value) = match &part {
            Some(part) if is_own_name => (self.parameter(part, &ty, start)?, None),
            _ => {
                let module = self
                    .names
                    .value_names
                    .range(function.site..)
                    .take_while(|(site, _)| function.site.contains(**site));
                let is_hidden = module.into_iter().any(|(_, own)| *own == prop.rust)
                    || self.names.items.keys().any(|it| self.names.value_names[it] == prop.rust);
                let (given, own) = (
                    Ident::made_up(&prop.rust, function.site.named(&prop.name)),
                    if is_hidden { self.fresh(&format!("given_{}", bare(&name))) } else { name.clone() },
                );
                self.reserved.push(bare(&own).to_owned());
                let is_kept = ty.is("Element") && self.is(Mark::Reused, given.site());
                let variable =
                    self.bind(given.site(), &own, if is_kept { Ty::api("Markup") } else { ty.clone() }, None);
                let is_used = self.is_used(given.site());
                start.extend((is_used && (is_hidden || is_kept)).then(|| {
                    format!(
                        "let {variable} = {};\n",
                        if is_kept { format!("Markup::once({name})") } else { name.clone() }
                    )
                }));
                *start += &part
                    .as_ref()
                    .map(|part| self.declare(part, None, Some(&given.read())))
                    .transpose()?
                    .unwrap_or_default();
                (if is_used { name } else { format!("_{}", bare(&name)) }, part.is_none().then(|| given.read()))
            }
        };
        Ok((format!("{attribute}{pattern}: {}", self.rust_type(&ty)), value))
    }

    /// A component's prop converts what it is given, so a literal can stay as it was written.
    fn prop_value(&mut self, value: &Expr, ty: &Ty) -> Outcome {
        let (wanted, found) = (
            self.resolve(ty.required()),
            if value.as_function().is_some() { Value::default() } else { self.peek(value) },
        );
        let loose = match (&*value.kind, &wanted) {
            _ if found.ty.is_optional() && !found.is_soft || wanted.is_open() => None,
            (_, Ty::Function(..))
                if value.as_function().is_some()
                    || matches!(found.ty, Ty::Function(_, Callable::Closure { .. }))
                    || found.ty.is("Reader")
                    || found.ty.is("Computed") =>
            {
                return self.callback(value, &wanted);
            }
            (_, Ty::Number) if found.whole().is_some() => Some("AnyNumber"),
            (_, Ty::Text(_)) if matches!(found.ty, Ty::Text(_)) => Some("AnyText"),
            (ExprKind::Array(_), _) if wanted.is("Vector2") => Some("AnyVector"),
            (ExprKind::Array(_) | ExprKind::Text(_), _) if wanted.is("Color") => Some("AnyColor"),
            (ExprKind::Element(_), _) if wanted.is("Markup") && !ty.is_optional() => Some("Element"),
            _ => None,
        };
        let stays_optional = found.ty.is_optional() || found.ty == Ty::Null;
        self.expression_as(
            value,
            &loose.map_or_else(|| if stays_optional { ty.clone() } else { ty.required().clone() }, Ty::api),
        )
    }

    pub fn component_tag(&mut self, site: Site, symbol: Site, element: &Element) -> Outcome<written::Tag> {
        let (fields, (mut props, mut children)) = (self.props(symbol), self.props_and_children(element)?);
        if !fields.iter().any(is_children) {
            let only =
                children.drain(..).find_map(|child| if let Child::Value(value) = child { Some(value) } else { None });
            props.extend(
                only.filter(|_| fields.iter().any(|it| &*it.name == "children"))
                    .map(|value| Property::new("children", value)),
            );
        }
        for missing in fields.iter().filter(|field| {
            !field.ty.is_optional() && !is_children(field) && !props.iter().any(|prop| prop.name() == Some(&field.name))
        }) {
            self.mark(Mark::Omitted, missing.site);
        }
        self.count_use(symbol);
        let mut tag = written::Tag { name: self.item_name(symbol), ..written::Tag::default() };
        for prop in &props {
            let Some(field) = fields.iter().find(|field| prop.name() == Some(&field.name)) else {
                // The component would never read it.
                if !prop.value.is_pure()
                    && !matches!(*prop.value.kind, ExprKind::Template(_) | ExprKind::Function(_))
                    && prop.name() != Some("key")
                {
                    return problem(
                        site,
                        format!("the component has no prop `{}`; leave it out", prop.name().unwrap_or_default()),
                    );
                }
                continue;
            };
            if prop.value.is_null() && field.ty.is_optional() {
                continue;
            } else if prop.value.as_function().is_none() && self.peek(&prop.value).ty.is_optional() {
                self.mark(Mark::Missable, field.site);
            }
            tag.props.push(self.prop(&prop_name(field), prop, |this| this.prop_value(&prop.value, &field.ty)));
        }
        tag.children = self.children(&children);
        Ok(tag)
    }

    /// `Player({ speed })` is `<Player speed={speed} />`.
    pub fn call_component(&mut self, symbol: Site, call: &Call) -> Outcome {
        let props =
            call.arguments.first().map(|props| Property { key: Key::Spread, ..Property::new("", props.clone()) });
        let element = Element { tag: Tag::Fragment, props: props.into_iter().collect(), children: Vec::new() };
        self.component_tag(call.site, symbol, &element).map(|tag| self.scene(tag))
    }

    /// Whether it can be mounted with no props.
    pub fn is_standalone(&mut self, symbol: Site) -> bool {
        self.props(symbol).iter().all(|prop| prop.ty.is_optional() || is_children(prop))
    }
}
