//! Reading `object.name` and `object[index]`.

use super::arrays::CHANNELS;
use super::calls::Call;
use super::closures::Wanted;
use super::coerce::present;
use super::facts::Mark;
use super::state::{Field, Helper, Outcome, Translator, problem};
use super::templates::Filling;
use super::ty::{STRING, Text, Ty};
use super::value::{Literal, Value};
use crate::syntax::ast::{Expr, ExprKind, Ident, MethodKind, Site};

impl Translator<'_> {
    pub fn member(&mut self, expr: &Expr, object: &Expr, name: &str, hint: &Ty) -> Outcome {
        if let ExprKind::Super(this) = &*object.kind {
            return self.call_base_method(this, name, MethodKind::Getter, &Call::new(expr.site, &[]));
        }
        if let Some(target) = self.target_of(&object.member(name)) {
            return self.read_target(expr, Some(target), hint);
        }
        if let ExprKind::Object(properties, _) = &*self.unaliased(object).kind
            && object.bare().as_symbol().is_some()
            && let Some(found) = properties.iter().find(|property| property.name() == Some(name))
        {
            return self.expression(&found.value, hint);
        }
        let ty = self.peek(object).ty.required().clone();
        if let Some(Ty::Class(class)) = ty.inside("ClassOf")
            && let Some((owner, getter)) = self.find_method(class, name, MethodKind::StaticGetter)
        {
            return self.call_method(object, owner, &getter, &Call::new(expr.site, &[]));
        }
        if self.is_method(&ty, name) {
            return self.method_value(expr, object, &ty, name, hint);
        }
        if let Some(dispatched) = self.dispatched(object, &ty, name, |object| object.member(name)) {
            return self.expression(&dispatched, hint);
        }
        let object = self.receiver(object)?;
        self.member_of(object, name, expr)
    }

    fn member_of(&mut self, object: Value, name: &str, expr: &Expr) -> Outcome {
        let ty = object.ty.clone();
        match &ty {
            Ty::Struct(..) if let Some(field) = self.field(&ty, name) => return Ok(self.read_field(&object, &field)),
            Ty::Class(class) if let Some(field) = self.class_field(*class, name) => {
                return Ok(Value {
                    origin: Some(field.site),
                    ..object.method(&format!("{}.get()", field.rust), field.ty)
                });
            }
            Ty::Class(class) if let Some((_, getter)) = self.find_method(*class, name, MethodKind::Getter) => {
                let returns = self.signature(&getter.function, None).returns;
                return Ok(self.result(
                    format!("{}.{}()", object.receiver(), self.method_name(&getter)),
                    returns,
                    Some(getter.function.site),
                ));
            }
            Ty::Tuple(parts) if name == "length" => return Ok(Value::of(Literal::Number(parts.len() as f64))),
            Ty::Enum(symbol) => {
                let plain = self.enum_value(&object, *symbol);
                return self.member_of(plain, name, expr);
            }
            _ if ty.is("SharedVector") => {
                return self.member_of(object.method("get()", Ty::api("Vector2")), name, expr);
            }
            _ if ty.is("Record") => return self.entry(&object, &expr.text(name)),
            _ if ty.is("PrimaryNodes")
                && let Some(node) = self.instance_type(&expr.global(name)) =>
            {
                return Ok(Value::new("", Ty::of("NodeType", node)));
            }
            _ if let Some(Ty::Enum(symbol)) = ty.inside("ClassOf")
                && let Some(variant) = self.variant(symbol, |it| &*it.name == name) =>
            {
                return Ok(variant);
            }
            _ => {}
        }
        if let Some(property) = self.overloads(&ty, name).first() {
            let filling = Filling { types: property.types.clone(), ..Filling::default() };
            let value = self.use_template(&object, property, filling, &property.returns, expr.site)?;
            let is_const = property.entry.is_const && (object.code.is_empty() || object.is_const);
            return Ok(Value { is_const, ..value });
        }
        let message = match &ty {
            Ty::Unknown | Ty::Hole(_) => {
                format!("the type of what `{name}` is read from is not known; give its variable or parameter one")
            }
            _ if ty.is("Globals") => super::remedies::for_global(name),
            _ if ty.is("HTMLElement") || ty.is("Document") || ty.is("Timers") => super::remedies::for_page(name),
            _ => format!(
                "{} has no `{name}` that is ported; see the table of names, or write it in Rust",
                self.describe(&ty)
            ),
        };
        problem(expr.site, message)
    }

    pub fn read_field(&mut self, object: &Value, field: &Field) -> Value {
        let (place, ty) = (object.method(&field.rust, Ty::Unknown).code, self.resolve(&field.ty));
        let value = if let Some(read) = ty.inside("Accessor") {
            Value::new(format!("({place})()"), read)
        } else if self.is_cell(field) {
            Value::new(place + ".get()", ty)
        } else {
            Value {
                needs_clone: object.needs_clone && !self.is_copy(&ty),
                is_const: object.is_const,
                ..Value::new(place, ty)
            }
        };
        Value { origin: Some(field.site), is_soft: self.is(Mark::Omitted, field.site), ..value }
    }

    /// Whether it is a field or a method that the game has declared.
    pub fn own_member(&mut self, ty: &Ty, name: &str) -> bool {
        match ty {
            Ty::Struct(..) => self.field(ty, name).is_some(),
            Ty::Class(class) => {
                self.class_field(*class, name).is_some()
                    || self
                        .lineage(*class)
                        .iter()
                        .any(|it| self.names.classes[it].methods.iter().any(|method| &*method.name == name))
            }
            _ => false,
        }
    }

    pub fn has_member(&mut self, ty: &Ty, name: &str) -> bool {
        let ty = if ty.is("SharedVector") { &Ty::api("Vector2") } else { ty };
        self.own_member(ty, name) || !self.overloads(ty, name).is_empty()
    }

    pub fn is_method(&mut self, ty: &Ty, name: &str) -> bool {
        self.method_of(ty, name).is_some()
            || (!self.own_member(ty, name) && self.overloads(ty, name).first().is_some_and(|it| it.is_method))
    }

    /// A method that is not called is a closure that calls it.
    fn method_value(&mut self, expr: &Expr, object: &Expr, ty: &Ty, name: &str, hint: &Ty) -> Outcome {
        let most = Wanted::of(hint.required()).map(|wanted| wanted.params.len());
        let (names, types): (Vec<String>, Vec<Ty>) = match self.method_of(ty, name) {
            Some((_, method)) => {
                let names = method
                    .function
                    .params
                    .iter()
                    .map(|param| param.pattern.as_name().map_or("value", |it| &it.name).to_owned());
                names
                    .zip(self.signature(&method.function, None).params.iter().map(|ty| self.storable(ty, expr.site)))
                    .unzip()
            }
            None => {
                let overload = self.overloads(ty, name).swap_remove(0);
                let params = overload.params.iter().filter(|param| !param.is_optional);
                let mut params: Vec<(String, Ty)> =
                    params.map(|it| (it.name.to_string(), super::engine_values::strict(&it.ty))).collect();
                params.extend(
                    (overload.entry.intrinsic().is_some() && params.is_empty() && name != "random")
                        .then(|| ("value".to_owned(), Ty::Unknown)),
                );
                params.into_iter().unzip()
            }
        };
        let params = names
            .iter()
            .take(most.unwrap_or(usize::MAX))
            .enumerate()
            .map(|(index, name)| Ident::made_up(name, expr.site.named("param").part(index)));
        let params: Vec<Ident> = params.collect();
        let open = |(param, ty): (&Ident, Ty)| {
            if ty.contains(&|it| matches!(it, Ty::Unknown | Ty::Param(_))) { Ty::Hole(param.site()) } else { ty }
        };
        let own = Ty::function(params.iter().zip(types).map(open).collect(), Ty::Unknown);
        let wanted = if most.is_some() { hint.required() } else { &own };
        let closure = |this: &mut Self, object: &Expr| {
            let call =
                Expr { site: expr.site.named("call"), ..object.member(name).call(params.iter().map(Ident::read)) };
            this.callback(&call.arrow(&params), wanted)
        };
        if object.is_pure() || !self.is_nameable(ty) {
            return closure(self, object);
        }
        let value = self.receiver(object)?;
        self.keeping(value, expr.site, closure)
    }

    pub fn index(&mut self, expr: &Expr, object: &Expr, index: &Expr, hint: &Ty) -> Outcome {
        let (ty, key) = (self.peek(object).ty.required().clone(), self.peek(index));
        match (&ty, &key.literal) {
            (Ty::Struct(..) | Ty::Class(_), Some(Literal::Text(name))) if key.is_written_out() => {
                return self.member(expr, object, name, hint);
            }
            (_, Some(Literal::Number(half))) if ty.is("SignalPair") => {
                return self.member(expr, object, &half.to_string(), hint);
            }
            (_, Some(Literal::Number(at)))
                if ty.is("Color")
                    && let Some(channel) = CHANNELS.get(*at as usize) =>
            {
                return self.member(expr, object, channel, hint);
            }
            _ if ty.is_vector() => {
                return self.expression(&object.member("along").call([index.clone()]), hint);
            }
            _ => {}
        }
        let object = self.receiver(object)?;
        match (&object.ty, key.literal) {
            (Ty::Tuple(parts), Some(Literal::Number(at))) if let Some(part) = parts.get(at as usize) => {
                let needs_clone = object.needs_clone && !self.is_copy(part);
                let code = if parts.len() == 1 { object.code.clone() } else { format!("{}.{at}", object.receiver()) };
                Ok(Value { needs_clone, is_const: object.is_const, ..Value::new(code, part.clone()) })
            }
            (ty, _) if self.is_text(ty) => {
                let object = if let Ty::Enum(symbol) = ty { self.enum_value(&object, *symbol) } else { object };
                Ok(soft(object.method(&format!("letter({})", self.expression_as(index, &Ty::Number)?.code), STRING)))
            }
            (Ty::Struct(site, _), _) => {
                let common = self.keyed_type(&object.ty, expr.site);
                self.need(*site, Helper::Get);
                let key = self.text_key(index)?;
                Ok(soft(object.method(&format!("get({})", key.code), common)))
            }
            (ty, _) if ty.is("Record") => self.entry(&object, index),
            (ty, _) if let Some(Ty::Enum(symbol)) = ty.inside("ClassOf") => {
                let member = self.expression_as(index, &Ty::Enum(symbol))?;
                Ok(if self.is_text(&key.ty) {
                    member
                } else {
                    Value::new(format!("format!(\"{{:?}}\", {})", member.code), STRING)
                })
            }
            (ty, _) if ty.is_open() => {
                problem(expr.site, "the type of what is indexed is not known; give its variable or parameter one")
            }
            _ => {
                let (array, at) = (self.items(object, expr.site)?, self.expression_as(index, &Ty::Number)?.code);
                let item = array.ty.argument(0);
                if item.is_optional() {
                    return Ok(array.method(&format!("get({at}).flatten()"), item));
                }
                let certain = Some(array.method(&format!("at({at})"), Ty::Unknown).code);
                Ok(Value { certain, ..soft(array.method(&format!("get({at})"), item)) })
            }
        }
    }

    pub fn keyed_type(&mut self, object: &Ty, site: Site) -> Ty {
        let (common, fields) = self.keyed_fields(object);
        if fields.len() < self.fields(object).len() {
            let names: Vec<&str> = fields.iter().map(|field| &*field.name).collect();
            self.note(
                site,
                format!("the fields of this object differ in type, so its key may only be one of {names:?}"),
            );
        }
        common
    }

    /// The name of a field.
    pub fn text_key(&mut self, key: &Expr) -> Outcome {
        let text = self.receiver(key).and_then(|key_value| self.stringified(key_value, key.site))?;
        self.coerce(text, &Ty::Text(Text::Borrowed), key.site)
    }

    fn entry(&mut self, record: &Value, key: &Expr) -> Outcome {
        let (key, value) = (self.record_key(key, &record.ty)?.owned(), self.resolve(&record.ty.argument(1)));
        Ok(if value.is_optional() {
            record.method(&format!("get({key}).flatten()"), value)
        } else {
            soft(record.method(&format!("get({key})"), value))
        })
    }

    /// Whether it is a vector that a node owns, and that changes with the node.
    pub fn is_live_vector(&mut self, expr: &Expr) -> bool {
        let expr = self.through_getter(&self.unaliased(expr));
        let ExprKind::Member(object, name) = &*expr.kind else { return false };
        let ty = present(self.peek(object)).ty;
        let is_own = |property: &super::overloads::Overload| {
            !property.is_method && property.entry.setter.is_some() && property.returns.required().is("vec2")
        };
        !name.starts_with("global") && self.overloads(&ty, name).first().is_some_and(is_own)
    }

    /// What stands for a path, such as `hero.node.position`, in the current item.
    pub fn path_site(&self, expr: &Expr) -> Site {
        self.item.named(&self.unaliased(expr).path().unwrap_or_default())
    }
}

fn soft(value: Value) -> Value {
    Value { is_soft: !value.ty.is_optional(), ty: value.ty.clone().optional(), ..value }
}
