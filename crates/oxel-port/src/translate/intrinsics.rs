//! The functions that no template can say. Most are rewritten in terms of others.

use super::calls::Call;
use super::conditions::known;
use super::facts::Habit;
use super::state::{Outcome, Translator, problem};
use super::ty::{STRING, Text, Ty};
use super::value::{Literal, Value};
use crate::media::Media;
use crate::syntax::ast::{BinaryOperator, Expr, ExprKind, Function, Ident, Key, Name, Property, Stmt, StmtKind};

impl Translator<'_> {
    /// `name` is that of the function which was called.
    pub fn intrinsic(&mut self, intrinsic: &str, name: &str, receiver: &Value, call: &Call) -> Outcome {
        let here = Expr::new(call.site.named(intrinsic), ExprKind::Null);
        let rewritten = match intrinsic {
            "print" => return self.print(call.arguments, ["warn", "error"].contains(&name)),
            "number" => return self.numeric(call.argument(0)?),
            "text" => {
                return self
                    .expression(call.argument(0)?, &Ty::api("Printed"))
                    .and_then(|value| self.stringified(value, call.site));
            }
            "entries" => return self.entries(name, call.argument(0)?, call.hint),
            "context" => return self.context(call),
            "condition" => return self.condition_hook(&here, call),
            "action" => return self.action(call.argument(0)?),
            "load" => {
                return self.load(call.argument(0)?, if name == "loadSound" { Media::Sound } else { Media::Texture });
            }
            "create_game" => {
                return problem(
                    call.site,
                    "a port makes its game in `game()`; call `createGame` at the top of a module",
                );
            }
            "random" => {
                self.facts.habits.insert(Habit::UsesRandom);
                return Ok(Value::new("Math::random()", Ty::Number));
            }
            "is_array" => {
                return Ok(known(
                    matches!(self.natural_type(call.argument(0)?), ty if ty.is("Array") || matches!(ty, Ty::Tuple(_))),
                ));
            }
            "join" => {
                let separator = call.arguments.first().cloned().unwrap_or_else(|| here.text(","));
                let separator = self.expression_as(&separator, &Ty::Text(Text::Borrowed))?;
                return self.joined(receiver.clone(), &separator, call.site);
            }
            "keyframe" => {
                let change = self.named_member(call.argument(0)?, call.argument(1)?)?.assign(call.argument(2)?.clone());
                return self.make("AnimationKeyframe", &change.arrow(&[]));
            }
            "same" => call.argument(0)?.clone(),
            "assign" => self.object_assign(&here, call)?,
            "when" => self.derived(&here, name, call)?,
            "batch" => self.batch(&here, name, call)?,
            "tween" => self.tween(call.argument(0)?)?,
            _ => {
                let (node, rest) = match receiver.code.is_empty() {
                    true => (call.argument(0)?.clone(), &call.arguments[1..]),
                    false => (self.stand_in(receiver.clone(), call.site).member("me"), call.arguments),
                };
                let rest = Call { arguments: rest, ..*call };
                here.global("useTrigger")
                    .call([self.named_member(&node, rest.argument(0)?)?, rest.argument(1)?.clone()])
            }
        };
        self.expression(&rewritten, call.hint)
    }

    /// `object[name]`, for a name that must be known beforehand.
    fn named_member(&mut self, object: &Expr, name: &Expr) -> Outcome<Expr> {
        match self.peek(name).text() {
            Some(text) => Ok(Expr { site: name.site, ..object.member(text) }),
            None => problem(name.site, "this name must be fixed; match on it, and write each case out"),
        }
    }

    fn context(&mut self, call: &Call) -> Outcome {
        let (default, declared) = (call.argument(0)?, call.types.first().map(|written| self.annotation(written)));
        let (ty, code) = match (&*default.kind, declared) {
            (ExprKind::Cast(_, written), declared)
                if default.is_placeholder() && self.annotation(written).required() == &self.annotation(written) =>
            {
                (declared.unwrap_or_else(|| self.annotation(written)), None)
            }
            (_, Some(ty)) if default.is_placeholder() && !ty.is_optional() => (ty, None),
            (_, declared) => {
                let ty = declared.unwrap_or(Ty::Hole(call.site));
                (ty.clone(), Some(self.expression_as(default, &ty)?.lazily()))
            }
        };
        let code = code.unwrap_or_else(|| "|| panic!(\"this context has no provider above it\")".to_owned());
        Ok(Value::constant(format!("create_context({code})"), Ty::of("Context", ty)))
    }

    /// A value that may be a getter, as its value.
    fn current(&mut self, value: &Expr) -> Expr {
        let ty = self.natural_type(value);
        if self.call_signature(&ty).is_some_and(|it| it.params.is_empty()) { value.call([]) } else { value.clone() }
    }

    /// `useWhen` and `useMatch` are computeds.
    fn derived(&mut self, here: &Expr, name: &str, call: &Call) -> Outcome<Expr> {
        let (first, second) = (call.argument(0)?.call([]), self.current(call.argument(1)?));
        let third = call.arguments.get(2).map(|third| self.current(third));
        let value = match (name, third) {
            ("useWhen", third) => {
                here.with(ExprKind::Conditional(first, second, third.unwrap_or_else(|| here.clone())))
            }
            (_, Some(third)) => here.with(ExprKind::Index(second, first)).or_else(&third),
            (_, None) => here.with(ExprKind::Index(second, first)).or_else(here),
        };
        let types = call.types.iter().skip(usize::from(name == "useMatch")).cloned().collect();
        Ok(Expr::new(here.site, ExprKind::Call(here.global("useComputed"), types, vec![value.arrow(&[])])))
    }

    fn condition_hook(&mut self, here: &Expr, call: &Call) -> Outcome {
        let (events, initial) = match call.arguments {
            [node, on, off, rest @ ..] if self.peek(on).text().is_some() => {
                ([self.named_member(node, on)?, self.named_member(node, off)?], rest.first())
            }
            _ => ([call.argument(0)?.clone(), call.argument(1)?.clone()], call.arguments.get(2)),
        };
        let [on, off] = events.clone().map(|event| self.peek(&event));
        if let (Some((node, _)), Some((other, off_event))) = (on.code.rsplit_once(", "), off.code.rsplit_once(", "))
            && on.ty.is("NodeEvent")
            && node == other
            && initial.is_none_or(|it| matches!(*it.kind, ExprKind::Bool(false)))
        {
            let on = self.expression(&events[0], &Ty::Unknown)?;
            return Ok(Value::new(format!("use_condition({}, {off_event})", on.code), Ty::of("Reader", Ty::Bool)));
        }
        let (holds, truth) =
            (Ident::made_up("holds", here.site.named("holds")), |truth| here.with(ExprKind::Bool(truth)));
        let mut body = vec![holds.pattern().declare(
            here.global("Signal").member("constructor").call([initial.cloned().unwrap_or_else(|| truth(false))]),
        )];
        for (event, is_on) in events.into_iter().zip([true, false]) {
            let set = Expr { site: event.site.named("set"), ..holds.read().member("value").assign(truth(is_on)) };
            body.push(
                Expr { site: event.site.named("listen"), ..here.global("useTrigger").call([event, set.arrow(&[])]) }
                    .statement(),
            );
        }
        body.push(Stmt::new(here.site, StmtKind::Return(Some(holds.read().member("getter")))));
        // They stand for no source of their own.
        body.iter_mut().for_each(|statement| statement.site.end = statement.site.start);
        self.inline(&Function { site: here.site, body, ..Function::default() }, &Call::new(call.site, &[]))
    }

    /// Files are embedded, so a batch is just its files, all at once.
    fn batch(&mut self, here: &Expr, name: &str, call: &Call) -> Outcome<Expr> {
        let is_typed = name == "loadBatchAsset";
        if let Some(options) = call.arguments.get(1 + usize::from(is_typed)) {
            self.note(options.site, "a port's files are there from the start, so `onProgress` is never called");
        }
        let list = call.argument(usize::from(is_typed))?;
        let is_sound = is_typed && self.peek(call.argument(0)?).text().is_some_and(|kind| &**kind == "sound");
        let load = |item: &Expr| {
            if is_typed {
                item.global(if is_sound { "loadSound" } else { "loadTexture" }).call([item.clone()])
            } else {
                item.call([])
            }
        };
        Ok(match &*list.kind {
            ExprKind::Array(items) => list.with(ExprKind::Array(items.iter().map(load).collect())),
            _ => {
                let item = Ident::made_up("item", here.site.named("item"));
                list.member("map").call([load(&item.read()).arrow(&[item])])
            }
        })
    }

    /// `tween` is `tweenValue` with an assignment before its `onUpdate`.
    fn tween(&mut self, options: &Expr) -> Outcome<Expr> {
        let mut properties = self.spread(options)?;
        let mut take =
            |name| properties.iter().position(|it| it.name() == Some(name)).map(|index| properties.remove(index).value);
        let (Some(target), Some(prop), on_update) = (take("target"), take("prop"), take("onUpdate")) else {
            return problem(options.site, "a tween needs its `target` and its `prop`; give both");
        };
        // Nothing else can read an object that is made just for the tween.
        if matches!(*target.kind, ExprKind::Object(..)) {
            properties.extend(on_update.map(|on_update| Property::new("onUpdate", on_update)));
            return Ok(options.global("tweenValue").call([options.object(properties)]));
        } else if !target.is_pure() {
            return problem(target.site, "this target comes from a call; put it in a constant first");
        }
        let value = Ident::made_up("value", options.site.named("value"));
        let mut change = self.named_member(&target, &prop)?.assign(value.read()).statement();
        // It goes on after its node has gone.
        let owners = std::iter::successors(Some(self.unaliased(&target)), |it| {
            if let ExprKind::Member(object, _) = &*it.kind { Some(self.unaliased(object)) } else { None }
        });
        if let Some(node) = owners.collect::<Vec<_>>().into_iter().find(|owner| {
            let ty = self.natural_type(owner);
            self.program.api.is_node(ty.name())
        }) {
            change = Stmt::new(change.site, StmtKind::If(node.member("isDestroyed").not(), vec![change], Vec::new()));
        }
        let body =
            [change].into_iter().chain(on_update.map(|on_update| on_update.call([value.read()]).statement())).collect();
        let apply =
            Function { site: options.site.named("apply"), params: vec![value.param()], body, ..Function::default() };
        properties.push(Property::new("onUpdate", Expr::function(apply)));
        Ok(options.global("tweenValue").call([options.object(properties)]))
    }

    fn object_assign(&mut self, here: &Expr, call: &Call) -> Outcome<Expr> {
        let target = call.argument(0)?;
        let spreads: Vec<Property> = call.arguments[1..]
            .iter()
            .map(|source| Property { key: Key::Spread, ..Property::new("", source.clone()) })
            .collect();
        if let ExprKind::Object(own, _) = &*target.kind {
            return Ok(here.object([&own[..], &spreads].concat()));
        } else if *call.hint != Ty::Void || !target.is_pure() {
            return problem(call.site, "`Object.assign` is ported only as a statement; assign to each field");
        }
        let mut body = Vec::new();
        for (index, spread) in spreads.iter().enumerate() {
            let kept = Ident::made_up("changes", here.site.part(index));
            let is_direct = spread.value.is_pure() || matches!(*spread.value.kind, ExprKind::Object(..));
            if !is_direct {
                return problem(
                    spread.value.site,
                    format!("these fields come from a call; put them in a constant `{}` first", kept.name),
                );
            }
            for field in self.spread(&spread.value)? {
                let (place, is_partial) = (
                    target.member(field.name().unwrap_or_default()),
                    self.natural_type(&field.value).is_optional() && spread.value.is_pure(),
                );
                body.push(place.assign(if is_partial { field.value.or_else(&place) } else { field.value }).statement());
            }
        }
        Ok(Expr::function(Function { site: here.site, body, ..Function::default() }).call([]))
    }

    /// `Object.keys`, `Object.values` and `Object.entries`.
    fn entries(&mut self, part: &str, object: &Expr, hint: &Ty) -> Outcome {
        let ty = self.natural_type(object);
        let names: Vec<Name> = match ty.inside("ClassOf") {
            _ if ty.is("Record") => return self.record_entries(part, object, &ty),
            Some(Ty::Enum(symbol)) if self.is_text_enum(symbol) => {
                self.variants(symbol).into_iter().map(|it| it.name).collect()
            }
            Some(_) => {
                return problem(
                    object.site,
                    "an enum of numbers has its names and its numbers as keys; list the members",
                );
            }
            None if !object.is_pure() => {
                let (statement, object) = self.evaluate_once(object, "object")?;
                return Ok(self.entries(part, &object, hint)?.after(&statement));
            }
            None => self.spread(object)?.iter().filter_map(|it| it.name().map(Into::into)).collect(),
        };
        let optional: Vec<Name> =
            self.fields(&ty).into_iter().filter(|it| it.ty.is_optional()).map(|it| it.name).collect();
        let read = |name: &Name| object.with(ExprKind::NonNull(object.member(name)));
        let item = |name: &Name| match part {
            "keys" => object.text(name),
            "values" => read(name),
            _ => Expr::new(object.site.named(name).part(1), ExprKind::Array(vec![object.text(name), read(name)])),
        };
        // A field that is left out has no key.
        let present = |name: &Name| {
            if !optional.contains(name) {
                return item(name);
            }
            let [one, none] = [vec![item(name)], Vec::new()].map(|items| object.with(ExprKind::Array(items)));
            let is_there = object.member(name).binary(BinaryOperator::Inequality, &object.with(ExprKind::Null));
            object.with(ExprKind::Spread(object.with(ExprKind::Conditional(is_there, one, none))))
        };
        let (array, first) = (
            object.with(ExprKind::Array(names.iter().map(present).collect())),
            names.first().map(|name| object.member(name)),
        );
        let value = if let Ty::Struct(..) = ty {
            self.common_field_type(&ty).map(|ty| ty.required().clone())
        } else {
            first.map(|first| self.natural_type(&first))
        };
        let pairs = value
            .map(|value| Ty::array(Ty::Tuple(vec![STRING, self.storable(&value, object.site)])))
            .filter(|_| part == "entries");
        self.expression(&array, pairs.as_ref().unwrap_or(hint))
    }

    fn record_entries(&mut self, part: &str, object: &Expr, ty: &Ty) -> Outcome {
        let (record, key, value) = (self.receiver(object)?, self.resolve(&ty.argument(0)), ty.argument(1));
        let is_numbered = key == Ty::Number;
        let record = if is_numbered || key == STRING { record.method("as_object()", ty.clone()) } else { record };
        let key = if is_numbered { STRING } else { key };
        // Keys that are numbers come as text.
        let (plain, numbered, item) = match part {
            "keys" => ("keys()", "keys().map(|key| key.to_text())", key),
            "values" => ("values()", "values()", value),
            _ => ("entries()", "entries().map(|(key, value)| (key.to_text(), value))", Ty::Tuple(vec![key, value])),
        };
        Ok(Value { is_fresh: true, ..record.method(if is_numbered { numbered } else { plain }, Ty::array(item)) })
    }

    /// The frames of a sheet, as a range.
    pub fn frames_of_sheet(&mut self, range: &Expr) -> Outcome {
        let ends = if let ExprKind::Array(items) = &*range.kind {
            items.clone()
        } else {
            vec![range.index(0), range.index(1)]
        };
        let ends = ends
            .iter()
            .map(|end| Ok(self.expression_as(end, &Ty::api("u32"))?.receiver()))
            .collect::<Outcome<Vec<_>>>()?;
        Ok(Value::new(ends.join("..="), Ty::api("Frames")))
    }

    pub fn tiles(&mut self, tiles: &Expr) -> Outcome {
        let mut pairs = String::new();
        for tile in self.spread(tiles).or_else(|problem| {
            if let ExprKind::Object(all, _) = &*tiles.kind { Ok(all.clone()) } else { Err(problem) }
        })? {
            let key = match &tile.key {
                Key::Computed(key) if let Some(Literal::Number(digit)) = self.peek(key).literal => digit.to_string(),
                _ => tile.name().unwrap_or_default().to_owned(),
            };
            let Ok(letter) = key.parse::<char>() else {
                return problem(tile.value.site, "the key of a tile is one fixed letter; write it out");
            };
            pairs += &super::state::commented(
                &tile.comments,
                &format!("({letter:?}, {}),", self.expression_as(&tile.value, &Ty::api("Tile"))?.code),
                false,
            );
        }
        Ok(Value::new(format!("[\n{pairs}]"), Ty::api("Tiles")))
    }
}
