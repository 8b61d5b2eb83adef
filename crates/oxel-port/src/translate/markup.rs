//! Markup, and the props of built-in tags.

use super::calls::Call;
use super::engine_values::{loose, strict};
use super::facts::Habit;
use super::state::{Outcome, Translator, problem};
use super::ty::{Callable, Ty};
use super::value::Value;
use crate::api::Version;
use crate::output::markup::{self as written, placeholder};
use crate::rust;
use crate::syntax::ast::{Child, Comments, Element, Expr, ExprKind, Key, Property, Site, Tag};

/// The props that take no signal and no closure.
const FIXED: [&str; 5] = ["ref", "id", "script", "group", "collidesWith"];

pub(super) fn comment_lines(comments: &Comments) -> Vec<String> {
    let words = comments.doc.iter().chain(&comments.after).map(|line| rust::comment(line));
    comments.before.iter().filter(|line| !line.is_empty()).cloned().chain(words).collect()
}

impl Translator<'_> {
    pub fn element(&mut self, expr: &Expr, element: &Element) -> Outcome {
        Ok(match self.tag(expr, element)? {
            written::Child::Tag(tag) => self.scene(tag),
            written::Child::Code(code) => Value::new(code, Ty::api("Element")),
            written::Child::Comment(_) => Value::default(),
        })
    }

    pub fn scene(&mut self, tag: written::Tag) -> Value {
        if tag.name.is_empty() && tag.children.is_empty() {
            return Value::new("Element::default()", Ty::api("Element"));
        }
        let code = placeholder(self.output.markup.len());
        self.output.markup.extend(self.peeking.is_none().then_some(tag));
        Value::new(code, Ty::api("Element"))
    }

    fn tag(&mut self, expr: &Expr, element: &Element) -> Outcome<written::Child> {
        let name = match &element.tag {
            Tag::Fragment => {
                return Ok(
                    written::Tag { children: self.children(&element.children), ..written::Tag::default() }.into()
                );
            }
            Tag::BuiltIn(name) => return self.built_in(expr, name, element).map(Into::into),
            Tag::Value(name) => name,
        };
        let tag = match (self.engine_name(name).as_deref(), &*name.kind) {
            (Some("Fragment"), _) => {
                written::Tag { children: self.children(&element.children), ..written::Tag::default() }
            }
            (Some("List"), _) => return self.list_tag(expr, element),
            (Some(own @ ("Scene" | "SceneRoot")), _) => self.scene_tag(own, element)?,
            (Some("Game" | "GameRoot"), _) => {
                return problem(expr.site, "a port's game tag stands in its `createGame`; move it there");
            }
            (_, ExprKind::Member(context, member)) if &**member == "Provider" => {
                self.provider(expr, context, element)?
            }
            _ => match self.natural_type(name) {
                Ty::Function(_, Callable::Component(symbol)) => self.component_tag(expr.site, symbol, element)?,
                ty => {
                    return self
                        .function_tag(expr, name, &ty, element)
                        .map(|value| written::Child::Code(value.owned()));
                }
            },
        };
        Ok(tag.into())
    }

    pub fn children(&mut self, children: &[Child]) -> Vec<written::Child> {
        let child = |child: &Child| match child {
            Child::Comment(lines) => written::Child::Comment(lines.clone()),
            Child::Value(value) => {
                self.or_refusal(value.site, |this| this.child(value)).unwrap_or_else(written::Child::Code)
            }
        };
        children.iter().map(child).collect()
    }

    /// The error is the code that stands in for what could not be translated.
    pub fn or_refusal<T>(&mut self, site: Site, translate: impl FnOnce(&mut Self) -> Outcome<T>) -> Result<T, String> {
        let (problems, level) = (self.output.problems.len(), self.level);
        translate(self).map_err(|problem| {
            self.output.problems.truncate(problems);
            self.level = level;
            format!("{{\n{}\n}}", self.refusal(site, problem))
        })
    }

    fn child(&mut self, value: &Expr) -> Outcome<written::Child> {
        if let ExprKind::Element(element) = &*value.kind {
            return self.tag(value, element);
        }
        let is_function = value.as_function().is_some()
            || (value.is_pure() && {
                let ty = self.natural_type(value);
                self.call_signature(&ty).is_some()
            });
        let code = match is_function {
            true => self.callback(value, &Ty::of("Tracked", Ty::function(Vec::new(), Ty::api("Element"))))?,
            false => self.expression_as(value, &Ty::api("Children"))?,
        };
        Ok(written::Child::Code(code.owned()))
    }

    /// As what markup takes between braces.
    pub fn as_children(&mut self, value: Value, site: Site) -> Outcome {
        let ty = Ty::api("Children");
        match &value.ty {
            found if found.is("Element") || found.is("Children") || *found == Ty::Unknown => Ok(value),
            found if found.is("Markup") => Ok(value.method("element()", Ty::api("Element"))),
            Ty::Function(signature, _) if signature.params.iter().all(Ty::is_optional) => {
                self.call_value(value, &Call::new(site, &[])).and_then(|markup| self.as_children(markup, site))
            }
            Ty::Null => Ok(Value::new("Element::default()", Ty::api("Element"))),
            Ty::Optional(_) => Ok(self.map_optional(value, |this, inner| this.as_children(inner, site))?.typed(ty)),
            found if let Some(item) = found.inside("Array") => {
                let name = self.fresh("item");
                let child = self.as_children(Value::new(&name, self.resolve(&item)), site)?;
                Ok(value.method(&format!("iter().map(|{name}| {})", child.code), ty))
            }
            Ty::Hole(hole) => {
                self.fill(*hole, &Ty::api("Markup"));
                Ok(value)
            }
            found => problem(
                site,
                format!(
                    "this is {}, where markup is wanted; give words to a `<text>` as its `text`",
                    self.describe(found)
                ),
            ),
        }
    }

    pub fn as_element(&mut self, value: Value, site: Site) -> Outcome {
        let children = self.as_children(value, site)?;
        Ok(if children.ty.is("Children") {
            self.scene(written::Tag {
                children: vec![written::Child::Code(children.owned())],
                ..written::Tag::default()
            })
        } else {
            children
        })
    }

    /// The props with those that are spread, and the children, which may be among them.
    pub fn props_and_children(&mut self, element: &Element) -> Outcome<(Vec<Property>, Vec<Child>)> {
        if let Some(spread) = element.props.iter().find(|prop| {
            matches!(prop.key, Key::Spread)
                && !prop.value.is_pure()
                && !matches!(*prop.value.kind, ExprKind::Object(..))
        }) {
            return problem(spread.value.site, "these props come from a call; put them in a constant first");
        }
        let mut props = self.expanded(&element.props)?;
        props.retain(|prop| {
            prop.name() != Some("key")
                || !element.props.iter().any(|own| own.name() == Some("key"))
                || matches!(&element.tag, Tag::Value(_))
        });
        let given =
            props.iter().position(|prop| prop.name() == Some("children")).map(|index| props.remove(index).value);
        Ok((
            props,
            if element.children.is_empty() {
                given.map(Child::Value).into_iter().collect()
            } else {
                element.children.clone()
            },
        ))
    }

    pub fn prop(&mut self, name: &str, prop: &Property, translate: impl FnOnce(&mut Self) -> Outcome) -> written::Prop {
        let value = self.or_refusal(prop.value.site, translate);
        let is_literal = value.as_ref().is_ok_and(|value| value.is_written_out() && value.text().is_some());
        let code = value.map_or_else(|refusal| refusal, |value| value.owned());
        written::Prop {
            name: name.to_owned(),
            code: Some(code).filter(|code| code != "true"),
            is_literal,
            comments: comment_lines(&prop.comments),
        }
    }

    /// The props, with each field of an object such as `style` as one of its own.
    pub fn flattened(&mut self, props: Vec<Property>, object: &str) -> Outcome<Vec<Property>> {
        let is_object = |this: &mut Self, prop: &Property| {
            prop.name() == Some(object) && matches!(this.natural_type(&prop.value).required(), Ty::Struct(..))
        };
        let props: Vec<Property> = props
            .into_iter()
            .map(|prop| if is_object(self, &prop) { Property { key: Key::Spread, ..prop } } else { prop })
            .collect();
        self.expanded(&props)
    }

    fn built_in(&mut self, expr: &Expr, name: &str, element: &Element) -> Outcome<written::Tag> {
        let Some(node) = self.overloads_in("Tags", &[], name).first().map(|tag| tag.returns.clone()) else {
            return problem(expr.site, format!("Fraxel has no tag `<{name}>`; write it as a component"));
        };
        let (props, children) = self.props_and_children(element)?;
        let props = self.flattened(props, "style")?;
        let mut tag = written::Tag { name: name.to_owned(), ..written::Tag::default() };
        for (prop, name) in
            props.iter().filter(|prop| !prop.value.is_null()).filter_map(|prop| Some((prop, prop.name()?)))
        {
            let habits =
                [("layer", Habit::UsesLayers), ("bounce", Habit::UsesBounce), ("zIndex", Habit::NeedsListNode)];
            self.facts.habits.extend(habits.into_iter().find(|(own, _)| *own == name).map(|(_, habit)| habit));
            tag.props.push(self.prop(name, prop, |this| this.built_in_prop(&node, name, &prop.value)));
        }
        tag.props.extend(self.differing_defaults(&node, &props));
        tag.children = self.children(&children);
        Ok(tag)
    }

    /// The props that make a tag do what Fraxel's does without them.
    fn differing_defaults(&self, node: &Ty, props: &[Property]) -> Option<written::Prop> {
        let (lacks, is_alpha) =
            (|name| !props.iter().any(|prop| prop.name() == Some(name)), self.program.version == Version::Alpha);
        let (name, code) = match node.name() {
            "Collider" if !lacks("collidesWith") => ("oneSided", "true"),
            // Before the alpha a game starts by itself. `play()` then adds a second update to each frame, in which a timeout comes.
            "Timer" => ("lateBy", if !is_alpha && self.has(Habit::CallsPlay) { "0" } else { "1" }),
            "Clickable" if !is_alpha => ("passThrough", "true"),
            "RigidBody" | "Detector" | "RayCast" if is_alpha && lacks("mask") && self.has(Habit::UsesLayers) => {
                ("mask", "Layers::DEFAULT")
            }
            "Camera" if is_alpha && lacks("current") => ("current", "false"),
            _ => return None,
        };
        Some(written::Prop::new(name, code))
    }

    fn built_in_prop(&mut self, node: &Ty, name: &str, value: &Expr) -> Outcome {
        let own =
            [format!("{}Props", node.name()), "NodeProps".to_owned()].map(|props| self.overloads_in(&props, &[], name));
        let members =
            self.overloads(node, name).into_iter().filter(|it| it.entry.setter.is_some() || it.returns.is("NodeEvent"));
        let Some(ty) = own.into_iter().flatten().chain(members).next().map(|member| member.returns) else {
            return problem(value.site, format!("this tag has no prop `{name}` in Fraxel; leave it out"));
        };
        if let Some(payload) = ty.inside("NodeEvent") {
            return self.handler(value, payload);
        }
        let found = if value.as_function().is_some() {
            Ty::function(Vec::new(), Ty::Unknown)
        } else {
            self.natural_type(value)
        };
        match self.call_signature(found.required()).filter(|_| !FIXED.contains(&name)) {
            Some(_) if name == "dropData" => {
                let data = self.callback(value, &Ty::of("Tracked", Ty::function(Vec::new(), ty)))?;
                Ok(data.wrap("use_computed", Ty::Unknown))
            }
            Some(_) => self.followed(value, &found, &ty),
            // Without a colour it would have no inside.
            None if found.is_optional() && node.is("Geometry") && name == "fillColor" => {
                self.expression_as(&value.or_else(&value.text("#fff")), &ty)
            }
            None if found.is_optional() && !["ref", "id"].contains(&name) => {
                self.expression_as(value, &strict(&ty).optional())
            }
            None if name == "script" => self.expression(value, &Ty::Unknown),
            None if name == "dropData" => self.expression_as(value, &ty),
            None => self.expression_as(value, loose(&ty).required()),
        }
    }

    /// A prop that follows a signal or a function.
    fn followed(&mut self, value: &Expr, found: &Ty, ty: &Ty) -> Outcome {
        let wanted = loose(ty);
        let gives = match found {
            Ty::Function(signature, Callable::Shared) if value.as_function().is_none() => {
                Some(signature.returns.clone())
            }
            _ => ["Reader", "Computed", "Reactive"].iter().find_map(|name| found.inside(name)),
        };
        let is_taken = |this: &mut Self, gives: Ty| {
            let plain = Some(&gives)
                .filter(|it| !it.is_optional() || (ty.is_optional() && it.required() == ty.required()))
                .is_some();
            plain
                && this
                    .quietly(|this| this.coerce(Value::new("it", gives), &wanted, value.site))
                    .is_ok_and(|it| it.code == "it")
        };
        if gives.is_some_and(|gives| is_taken(self, gives)) {
            return self.expression(value, &Ty::Unknown);
        }
        let returns = self
            .call_signature(found.required())
            .map(|it| it.returns)
            .filter(|it| *it != Ty::Unknown)
            .unwrap_or_else(|| self.natural_type(&value.call([])));
        let wanted = if returns.is_optional() && ty.is_optional() && !ty.required().is("vec2") {
            strict(ty)
        } else {
            wanted.required().clone()
        };
        let closure = |this: &mut Self, value: &Expr| {
            this.callback(value, &Ty::of("Tracked", Ty::function(Vec::new(), wanted.clone())))
        };
        if !found.is_optional() {
            return closure(self, value);
        }
        let optional = self.expression(value, &Ty::Unknown)?;
        self.map_optional(optional, |this, function| this.keeping(function, value.site, closure))
    }

    fn handler(&mut self, value: &Expr, payload: Ty) -> Outcome {
        let found = if value.as_function().is_some() { Ty::Unknown } else { self.natural_type(value) };
        let takes = value
            .as_function()
            .map(|function| function.params.len())
            .or_else(|| self.call_signature(found.required()).map(|it| it.params.len()));
        match found.required() {
            Ty::Function(signature, Callable::Shared)
                if signature.params.is_empty() && signature.returns == Ty::Void =>
            {
                self.expression(value, &Ty::Unknown)
            }
            _ if takes == Some(0) => self.callback(value, &Ty::of("Move", Ty::function(Vec::new(), Ty::Void))),
            _ => self.callback(value, &Ty::of("Handler", payload)),
        }
    }

    fn provider(&mut self, expr: &Expr, context: &Expr, element: &Element) -> Outcome<written::Tag> {
        let (context, (props, children)) = (self.receiver(context)?, self.props_and_children(element)?);
        let (Some(ty), [prop]) = (context.ty.inside("Context"), &props[..]) else {
            return problem(
                expr.site,
                "a provider needs a context and one `value`; make the context with `createContext`",
            );
        };
        let props = vec![self.prop("value", prop, |this| this.expression_as(&prop.value, &ty))];
        Ok(written::Tag { name: format!("{}.Provider", context.code), props, children: self.children(&children) })
    }

    /// A tag that is a variable is a call with its props as one object.
    fn function_tag(&mut self, expr: &Expr, name: &Expr, ty: &Ty, element: &Element) -> Outcome {
        let mut props = element.props.clone();
        let children = Element { tag: Tag::Fragment, props: Vec::new(), children: element.children.clone() };
        props.extend(
            (!element.children.is_empty()).then(|| Property::new("children", expr.with(ExprKind::Element(children)))),
        );
        let takes_props = self.call_signature(ty.required()).is_none_or(|signature| !signature.params.is_empty());
        let arguments: Vec<Expr> = takes_props.then(|| expr.object(props)).into_iter().collect();
        // Its hooks must belong to its own nodes, and see the providers around it.
        if let Ty::Function(_, Callable::Closure { .. }) = ty {
            let render = self.callback(
                &name.call(arguments).arrow(&[]),
                &Ty::of("Move", Ty::function(Vec::new(), Ty::api("Element"))),
            )?;
            return Ok(render.wrap("Component::new", Ty::Unknown).method("element()", Ty::api("Element")));
        }
        let function = self.receiver(name)?;
        let result = self.call_value(function, &Call::new(expr.site, &arguments))?;
        self.as_element(result, expr.site)
    }
}
