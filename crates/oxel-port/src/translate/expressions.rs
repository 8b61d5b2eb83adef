//! Where the translation of an expression starts.

use std::rc::Rc;

use super::annotations::is_shown;
use super::coerce::present;
use super::engine_values::strict;
use super::facts::Mark;
use super::state::{Binding, Outcome, Translator, problem};
use super::ty::{STRING, Text, Ty};
use super::value::{Literal, Precedence, Value};
use crate::syntax::ast::{Expr, ExprKind, Ident, LogicalOperator, Type};

impl Translator<'_> {
    /// `hint` is the type that is wanted, which a literal takes on. The value may have another.
    pub fn expression(&mut self, expr: &Expr, hint: &Ty) -> Outcome {
        let value = match &*expr.kind {
            _ if let Some(scene) = self.lazy_scene(expr) => self.element(expr, &scene)?,
            ExprKind::Number(number) => self.number(*number),
            ExprKind::Text(text) => Value::of(Literal::Text(text.clone())),
            ExprKind::Bool(truth) => Value::of(Literal::Bool(*truth)),
            ExprKind::Null => Value::none(Ty::Null),
            ExprKind::Template(parts) => self.concatenation(parts)?,
            ExprKind::Ident(ident) => self.read(expr, ident, hint)?,
            ExprKind::Array(items) => self.array(expr, items, hint)?,
            ExprKind::Object(properties, label) => self.object(expr, properties, label, hint)?,
            ExprKind::Function(function) => self.function_value(expr, function, hint)?,
            ExprKind::Member(object, name) => self.member(expr, object, name, hint)?,
            ExprKind::Index(object, index) => self.index(expr, object, index, hint)?,
            ExprKind::Call(callee, types, arguments) => self.call(expr, callee, types, arguments, hint)?,
            ExprKind::Chain { base, link, rest } => self.chain(base, link, rest, hint)?,
            ExprKind::Unary(operator, operand) => self.unary(expr, *operator, operand)?,
            ExprKind::Binary(operator, left, right) => self.binary(expr, *operator, left, right)?,
            ExprKind::Logical(operator, left, right) => self.logical(expr, *operator, left, right, hint)?,
            ExprKind::Conditional(test, then, otherwise) => self.conditional(test, then, otherwise, hint)?,
            ExprKind::Assign(assignment) => self.assignment_value(expr, assignment)?,
            ExprKind::Cast(inner, written) => self.cast(inner, written, hint)?,
            // Where an optional value will do, JavaScript would not have stopped at a missing one.
            ExprKind::NonNull(inner) => match self.expression(inner, hint)? {
                value if value.ty.is_optional() => Value { is_soft: true, ..value },
                value => value,
            },
            ExprKind::Element(element) => self.element(expr, element)?,
            ExprKind::Import(_) => self.read_target(expr, self.target_of(expr), hint)?,
            ExprKind::Super(_) => return problem(expr.site, "`super` is ported only in a call; name the base class"),
            ExprKind::Spread(_) => return problem(expr.site, "this spread is not ported; give each value by itself"),
            ExprKind::Unsupported(remedy) => return problem(expr.site, &**remedy),
        };
        let value = Value { ty: self.resolve(&value.ty), ..value };
        Ok(self.narrow(expr, value))
    }

    pub fn expression_as(&mut self, expr: &Expr, wanted: &Ty) -> Outcome {
        let hint = self.resolve(wanted);
        if hint.is("Truth") {
            return self.condition(expr, true);
        }
        let value = self.expression(expr, &hint)?;
        self.coerce(value, wanted, expr.site)
    }

    /// The value of an expression that is used for its members, so it must be there.
    pub fn receiver(&mut self, expr: &Expr) -> Outcome {
        self.expression(expr, &Ty::Unknown).map(present)
    }

    /// What an expression would give. Nothing of it counts as written, and one that fails has no type.
    pub fn peek(&mut self, expr: &Expr) -> Value {
        let key = Rc::as_ptr(&expr.kind);
        // A variable may be bound anew, and costs nothing.
        if let Some((_, value)) = self.peeked.get(&key).filter(|_| expr.as_symbol().is_none()) {
            return Value { ty: self.resolve(&value.ty), ..value.clone() };
        }
        let value = self.quietly(|this| this.expression(expr, &Ty::Unknown)).unwrap_or_default();
        self.peeked.insert(key, (expr.clone(), value.clone()));
        value
    }

    /// The type that TypeScript gives an expression, which takes `array[index]` to be there.
    pub fn natural_type(&mut self, expr: &Expr) -> Ty {
        let value = self.peek(expr);
        if value.is_soft { value.ty.required().clone() } else { value.ty }
    }

    fn cast(&mut self, inner: &Expr, written: &Type, hint: &Ty) -> Outcome {
        let ty = self.annotation(written);
        // As with `as any`.
        if self.resolve(&ty).required().is_open() || ty == Ty::Hole(written.site) {
            return self.expression(inner, hint);
        }
        let value = self.expression(inner, &self.resolve(&ty))?;
        match &value.ty {
            Ty::Null => Ok(Value { is_soft: !ty.is_optional(), ..Value::none(ty.optional()) }),
            Ty::Optional(_) if !ty.is_optional() => {
                Ok(Value { is_soft: true, ..self.coerce(value, &ty.optional(), inner.site)? })
            }
            Ty::Text(Text::Static) if matches!(ty, Ty::Text(_)) => Ok(value),
            Ty::Enum(_) if matches!(ty, Ty::Text(_)) => Ok(value),
            _ => self.coerce(value, &ty, inner.site),
        }
    }

    /// `base?.rest`. If the base cannot be missing, there is nothing to ask.
    fn chain(&mut self, base: &Expr, link: &Ident, rest: &Expr, hint: &Ty) -> Outcome {
        let Some(found) = self.optional_base(base, link)? else { return self.expression(rest, hint) };
        self.level += 1;
        let mapped = self.map_optional(Value { is_soft: false, ..found }, |this, inner| {
            this.bindings.insert(link.site(), Binding::Translated(inner));
            this.expression(rest, &Ty::Unknown)
        });
        self.level -= 1;
        let mapped = mapped?;
        if mapped.ty != Ty::Void {
            return Ok(mapped);
        }
        self.chain_statement(base, link, rest)
    }

    fn optional_base(&mut self, base: &Expr, link: &Ident) -> Outcome<Option<Value>> {
        let peeked = self.peek(base);
        self.mark(Mark::Tested, peeked.origin);
        if !peeked.ty.is_optional() {
            self.bindings.insert(link.site(), Binding::Alias(base.clone()));
            return Ok(None);
        }
        self.expression(base, &Ty::Unknown).map(Some)
    }

    /// `base?.rest` for its effect alone.
    pub fn chain_statement(&mut self, base: &Expr, link: &Ident, rest: &Expr) -> Outcome {
        let (mut tests, mut last) = (Vec::new(), (base, link, rest));
        let effect = loop {
            let (base, link, rest) = last;
            if let Some(found) = self.optional_base(base, link)? {
                let is_own_name = base.as_symbol().is_some_and(|symbol| {
                    self.program.module(rest.site).references_in(rest.site).filter(|&it| it == symbol).count() <= 1
                });
                let name = match self.local(base).filter(|_| is_own_name) {
                    Some(local) => local.name,
                    None => self.fresh(if &*link.name == "current" { "it" } else { &link.name }),
                };
                let pattern = self.bind(link.site(), &name, found.ty.required().clone(), None);
                tests.push(format!("let Some({pattern}) = {}", found.into_owned().operand(Precedence::Comparison)));
            }
            match &*rest.kind {
                ExprKind::Chain { base, link, rest } => last = (base, link, rest),
                _ => break self.effect(rest)?,
            }
        };
        if tests.is_empty() || effect.code.is_empty() {
            return Ok(effect);
        }
        Ok(Value::new(format!("if {} {{\n{}\n}}", tests.join(" && "), effect.statement()), Ty::Void)
            .at(Precedence::Lowest))
    }

    fn conditional(&mut self, test: &Expr, then: &Expr, otherwise: &Expr, hint: &Ty) -> Outcome {
        let known = self
            .quietly(|this| this.condition(test, true))
            .ok()
            .filter(Value::is_written_out)
            .and_then(|it| it.truth());
        match (known, &*then.kind, &*otherwise.kind) {
            (Some(truth), ..) => return self.expression(if truth { then } else { otherwise }, hint),
            (_, ExprKind::Bool(a), ExprKind::Bool(b)) if a != b => return self.condition(test, *a),
            (_, _, ExprKind::Null) => return self.only_if(test, then, hint),
            (_, ExprKind::Null, _) => return self.only_if(&test.not(), otherwise, hint),
            _ => {}
        }
        let first = self
            .quietly(|this| this.guarded(test, |this| Ok(this.peek(then))))
            .map(|(_, first)| first)
            .unwrap_or_default();
        let second = self.assuming(test, false, |this| this.peek(otherwise));
        let ty = self.branch_type(&first, &second, hint, otherwise)?;
        let (head, then) = self.guarded(test, |this| this.expression_as(then, &ty))?;
        let otherwise = self.assuming(test, false, |this| this.expression_as(otherwise, &ty))?;
        if then.code == otherwise.code {
            self.allow("clippy::if_same_then_else");
        }
        let last = if otherwise.code.starts_with("if ") && otherwise.precedence == Precedence::Lowest {
            otherwise.code.clone()
        } else {
            format!("{{ {} }}", otherwise.inline())
        };
        let code = format!("if {} {{ {} }} else {last}", head.code, then.inline());
        let is_soft = ty.is_optional() && [&first, &second].iter().all(|it| it.is_soft || !it.ty.is_optional());
        let (is_const, is_vague) =
            (head.is_const && then.is_const && otherwise.is_const, then.is_vague && otherwise.is_vague);
        let ty = if ty.is("Printed") { STRING } else { ty };
        Ok(Value { is_const, is_vague, is_soft, ..Value::new(code, ty).at(Precedence::Lowest) })
    }

    /// The one type that two alternatives get.
    pub fn branch_type(&mut self, first: &Value, second: &Value, hint: &Ty, at: &Expr) -> Outcome<Ty> {
        let wanted = strict(hint.required());
        let is_optional = [first, second].iter().any(|it| it.ty.is_optional() || it.ty == Ty::Null);
        let are_fixed = [first, second].iter().all(|it| it.ty == Ty::Text(Text::Static));
        if are_fixed && (hint.required().is("AnyText") || matches!(hint, Ty::Text(Text::Borrowed | Text::Static))) {
            return Ok(first.ty.clone());
        }
        if !wanted.contains(&Ty::is_open) && wanted != Ty::Void && self.is_nameable(&wanted) {
            return Ok(if is_optional && hint.is_optional() { wanted.optional() } else { wanted });
        }
        for (member, other) in [(first, second), (second, first)] {
            if let Ty::Enum(symbol) = member.ty.required()
                && other.is_written_out()
                && self.variants(*symbol).iter().any(|it| it.value == other.literal)
            {
                return Ok(member.ty.clone());
            }
        }
        match self.join(&first.ty, &second.ty) {
            Some(ty @ (Ty::Function(..) | Ty::Optional(_))) => Ok(self.storable(&ty, at.site)),
            Some(ty) => Ok(ty),
            None if is_shown(&[first.ty.clone(), second.ty.clone()]) => Ok(Ty::api("Shown")),
            None if hint.is("Printed") => Ok(hint.clone()),
            None => self.mismatch(&second.ty, &first.ty, at.site),
        }
    }

    /// A value that is there only if a test passes.
    pub fn only_if(&mut self, test: &Expr, value: &Expr, hint: &Ty) -> Outcome {
        let passes = self.condition(test, true)?;
        let wanted = strict(hint.required());
        self.level += 1;
        let value = self.assuming(test, true, |this| {
            let value = this.expression(value, &wanted)?;
            let ty = if wanted.is_open() { this.resolve(&value.ty) } else { wanted };
            let ty = if let Ty::Function(..) | Ty::Text(_) = ty { this.storable(&ty, test.site) } else { ty };
            let ty = if value.ty.is_optional() && !ty.is("Element") { ty.optional() } else { ty };
            this.coerce(value, &ty, test.site)
        });
        self.level -= 1;
        let value = value?;
        let call = if value.is_cheap() {
            format!("then_some({})", value.owned())
        } else {
            format!("then({})", value.lazily())
        };
        let flatten = if value.ty.is_optional() { ".flatten()" } else { "" };
        Ok(passes.method(&(call + flatten), value.ty.optional()))
    }

    fn logical(&mut self, expr: &Expr, operator: LogicalOperator, left: &Expr, right: &Expr, hint: &Ty) -> Outcome {
        let first = self.peek(left);
        let second = self.assuming(left, operator == LogicalOperator::And, |this| this.peek(right));
        self.mark(Mark::Tested, first.origin);
        let is_truth = |value: &Value| *value.ty.required() == Ty::Bool;
        match operator {
            LogicalOperator::And if is_truth(&second) => self.condition(expr, true),
            LogicalOperator::Or if is_truth(&first) && is_truth(&second) => self.condition(expr, true),
            // Zero and the empty string are values too.
            LogicalOperator::And
                if self.can_be_falsy(&first.ty)
                    && first.ty != Ty::Bool
                    && self.join(&first.ty, &second.ty).is_some_and(|ty| self.can_be_falsy(&ty)) =>
            {
                let (statement, left) = self.evaluate_once(left, "first")?;
                Ok(self.conditional(&left, right, &left, hint)?.after(&statement))
            }
            LogicalOperator::And => self.only_if(left, right, hint),
            LogicalOperator::Or if first.ty == Ty::Bool || second.ty == Ty::Bool => self.condition(expr, true),
            _ => self.fallback(operator == LogicalOperator::Or, (left, first), (right, second), hint),
        }
    }

    /// `a ?? b`, and `a || b`, which also passes over zero and an empty string.
    fn fallback(
        &mut self,
        skips_falsy: bool,
        (left, first): (&Expr, Value),
        (right, second): (&Expr, Value),
        hint: &Ty,
    ) -> Outcome {
        let can_be_falsy = skips_falsy && matches!(first.ty.required(), Ty::Number | Ty::Text(_));
        if first.ty == Ty::Null {
            return self.expression(right, hint);
        } else if !first.ty.is_optional() && !can_be_falsy {
            return self.expression(left, hint);
        }
        let inner = Value::new("", first.ty.required().clone());
        let is_open = inner.ty.is_open()
            || matches!(*right.kind, ExprKind::Array(_) | ExprKind::Object(..) | ExprKind::Function(_));
        // A literal takes on the type of what it stands in for.
        let ty = match self.branch_type(
            &inner,
            &second,
            if is_open && !inner.ty.is_open() { &inner.ty } else { hint },
            right,
        )? {
            Ty::Text(_) if can_be_falsy => STRING,
            ty => ty.required().clone(),
        };
        let mut value = self.expression(left, &Ty::Unknown)?;
        if can_be_falsy {
            let own = self.storable(&value.ty, left.site);
            let call = if own.is_optional() { "filter(Truthy::is_truthy)" } else { "truthy()" };
            value = self.coerce(value, &own, left.site)?.consume(call, own.optional());
        }
        let value = self.coerce(value, &ty.clone().optional(), left.site)?;
        if right.is_null() {
            return Ok(Value { is_soft: false, ..value });
        }
        let stays_optional = second.ty.is_optional();
        let result = if stays_optional { ty.optional() } else { ty };
        self.level += 1;
        let other = self.expression_as(right, &result);
        self.level -= 1;
        let (other, method) = (other?, if stays_optional { "or" } else { "unwrap_or" });
        let call = match other.owned().as_str() {
            code if !stays_optional && code.strip_suffix("::new()").is_some_and(crate::rust::is_identifier) => {
                "unwrap_or_default()".to_owned()
            }
            code if other.is_cheap() => format!("{method}({code})"),
            _ => format!("{method}_else({})", other.lazily()),
        };
        let result = if result.required().is("Printed") { value.ty.map_parts(|_| STRING) } else { result };
        Ok(Value {
            is_soft: second.is_soft,
            ..value.consume(&call, if stays_optional { result } else { result.required().clone() })
        })
    }
}
