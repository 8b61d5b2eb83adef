//! Arithmetic and comparisons.

use super::coerce::present;
use super::conditions::{as_wanted, known};
use super::facts::Mark;
use super::remedies::SHOWN;
use super::state::{Outcome, Translator, problem};
use super::ty::{Text, Ty};
use super::value::{Literal, Precedence, Value};
use crate::project::program::Target;
use crate::syntax::ast::{BinaryOperator as B, Expr, ExprKind, UnaryOperator as U};

fn infix(left: &Value, sign: &str, right: &Value, precedence: Precedence, ty: Ty) -> Value {
    // What stands on the right keeps its parentheses, as floats do not add up alike in another order.
    let (least_left, least_right) = match precedence {
        Precedence::Sum => (Precedence::Sum, Precedence::Product),
        Precedence::Product => (Precedence::Product, Precedence::Unary),
        _ => (Precedence::Sum, Precedence::Sum),
    };
    let code = format!("{} {sign} {}", left.operand(least_left), right.operand(least_right));
    Value { is_const: left.is_const && right.is_const && ty == Ty::Number, ..Value::new(code, ty).at(precedence) }
}

fn minus(value: &Value) -> Value {
    match value.literal {
        Some(Literal::Number(number)) if value.is_written_out() && number != 0.0 => Value::of(Literal::Number(-number)),
        _ => Value {
            is_const: value.is_const,
            ..Value::new(format!("-{}", value.receiver()), Ty::Number).at(Precedence::Unary)
        },
    }
}

impl Translator<'_> {
    pub fn unary(&mut self, expr: &Expr, operator: U, operand: &Expr) -> Outcome {
        match operator {
            U::LogicalNot => self.condition(operand, false),
            U::UnaryNegation => Ok(minus(&self.expression_as(operand, &Ty::Number)?)),
            U::UnaryPlus => self.numeric(operand),
            U::BitwiseNot if self.peek(operand).ty.is("Layers") => {
                let layers = self.expression(operand, &Ty::Unknown)?;
                Ok(Value { is_const: layers.is_const, ..layers.wrap("Layers::ALL.without", layers.ty.clone()) })
            }
            U::BitwiseNot => Ok(self.expression_as(operand, &Ty::Number)?.wrap("Bits::not", Ty::Number)),
            U::Void => self.effect(operand).and_then(|effect| self.coerce(effect, &Ty::Void, expr.site)),
            U::Typeof => match self.peek(operand).ty {
                Ty::Optional(_) | Ty::Unknown | Ty::Hole(_) => {
                    problem(expr.site, "this `typeof` is not known beforehand; match on an enum")
                }
                ty => Ok(Value::of(Literal::Text(self.type_word(&ty).into()))),
            },
            U::Delete => self.delete(operand),
        }
    }

    /// What `typeof` says.
    fn type_word(&mut self, ty: &Ty) -> &'static str {
        match ty {
            Ty::Enum(symbol) if self.is_text_enum(*symbol) => "string",
            Ty::Number | Ty::Enum(_) => "number",
            Ty::Text(_) => "string",
            Ty::Bool => "boolean",
            Ty::Null | Ty::Void => "undefined",
            _ if self.call_signature(ty).is_some() => "function",
            _ => "object",
        }
    }

    /// As `Number(value)`.
    pub fn numeric(&mut self, operand: &Expr) -> Outcome {
        let value = self.receiver(operand)?;
        match value.ty {
            Ty::Text(_) => {
                Ok(self.coerce(value, &Ty::Text(Text::Borrowed), operand.site)?.wrap("Math::parse", Ty::Number))
            }
            _ => self.coerce(value, &Ty::Number, operand.site),
        }
    }

    pub fn is_text(&self, ty: &Ty) -> bool {
        matches!(ty.required(), Ty::Text(_)) || matches!(ty.required(), Ty::Enum(symbol) if self.is_text_enum(*symbol))
    }

    pub fn binary(&mut self, expr: &Expr, operator: B, left: &Expr, right: &Expr) -> Outcome {
        match operator {
            _ if operator.is_equality() => return self.condition(expr, true),
            B::Instanceof => return self.instance_of(left, right),
            B::In => return self.has_key(left, right),
            _ => {}
        }
        let (first, second) = (self.peek(left).ty, self.peek(right).ty);
        if operator == B::Addition && (self.is_text(&first) || self.is_text(&second)) {
            let mut parts = self.summands(left);
            parts.push(right.clone());
            return self.concatenation(&parts);
        } else if operator == B::Addition && matches!((&first, &second), (Ty::Hole(_), Ty::Hole(_))) {
            return problem(expr.site, "these may be numbers or strings; give their variables or parameters a type");
        }
        let ty = match () {
            () if operator.is_compare() && self.is_text(&first) && self.is_text(&second) => {
                return self.compare_texts(operator, left, right);
            }
            () if operator == B::BitwiseOR && (first.required().is("Layers") || second.required().is("Layers")) => {
                Ty::api("Layers")
            }
            () => Ty::Number,
        };
        let (a, b) = (self.expression_as(left, &ty)?, self.expression_as(right, &ty)?);
        if a.code == b.code && !matches!(operator, B::Addition | B::Multiplication) {
            self.allow("clippy::eq_op");
        }
        let call = |function: &str| Value::new(format!("{function}({}, {})", a.code, b.code), Ty::Number);
        Ok(match operator {
            // Only the method is `const`.
            B::BitwiseOR if ty.is("Layers") && a.is_const && b.is_const && self.frames.len() == 1 => {
                Value::constant(format!("{}.with({})", a.receiver(), b.code), ty)
            }
            B::BitwiseOR if ty.is("Layers") => infix(&a, "|", &b, Precedence::Sum, ty),
            B::Multiplication if b.code == "-1.0" => minus(&a),
            B::Multiplication if a.code == "-1.0" => minus(&b),
            B::Addition | B::Subtraction => infix(&a, operator.as_str(), &b, Precedence::Sum, ty),
            B::Multiplication | B::Division | B::Remainder => infix(&a, operator.as_str(), &b, Precedence::Product, ty),
            B::Exponential => call("Math::pow"),
            B::BitwiseOR => call("Bits::or"),
            B::BitwiseAnd => call("Bits::and"),
            B::BitwiseXOR => call("Bits::xor"),
            B::ShiftLeft => call("Bits::shift_left"),
            B::ShiftRight => call("Bits::shift_right"),
            B::ShiftRightZeroFill => call("Bits::shift_right_unsigned"),
            _ => Value {
                is_const: a.is_const && b.is_const,
                ..infix(&a, operator.as_str(), &b, Precedence::Comparison, Ty::Bool)
            },
        })
    }

    /// The parts of a sum of texts. `1 + 2 + 'a'` has two.
    fn summands(&mut self, expr: &Expr) -> Vec<Expr> {
        let ty = self.peek(expr).ty;
        match &*expr.kind {
            ExprKind::Binary(B::Addition, left, right) if self.is_text(&ty) => {
                [self.summands(left), vec![right.clone()]].concat()
            }
            _ => vec![expr.clone()],
        }
    }

    fn compare_texts(&mut self, operator: B, left: &Expr, right: &Expr) -> Outcome {
        let (a, b) = (self.receiver(left)?, self.receiver(right)?);
        let [a, b] = [a, b].map(|text| self.as_str(text));
        Ok(infix(&a, operator.as_str(), &b, Precedence::Comparison, Ty::Bool))
    }

    /// Exactly a `&str`.
    pub fn as_str(&mut self, text: Value) -> Value {
        match text.ty {
            Ty::Enum(symbol) => self.enum_value(&text, symbol),
            Ty::Text(Text::Owned) => text.method("as_str()", Ty::Text(Text::Borrowed)),
            _ => text,
        }
    }

    pub fn equality(&mut self, left: &Expr, right: &Expr, is_equal: bool) -> Outcome {
        let is_fixed = |expr: &Expr| matches!(*expr.kind, ExprKind::Null | ExprKind::Text(_) | ExprKind::Bool(_));
        if is_fixed(left) && !is_fixed(right) {
            return self.equality(right, left, is_equal);
        }
        let (first, second) = (self.peek(left), self.peek(right));
        match (&*left.kind, &*right.kind) {
            (_, ExprKind::Null) => {
                self.mark(Mark::Tested, first.origin);
                if left.is_pure() && !first.ty.is_optional() && !first.ty.is_open() {
                    return Ok(known((first.ty == Ty::Null) == is_equal));
                }
                let value = self.expression(left, &Ty::Unknown)?;
                return Ok(self.presence(value, !is_equal));
            }
            (ExprKind::Unary(U::Typeof, value), ExprKind::Text(word)) => return self.has_type(value, word, is_equal),
            (_, ExprKind::Bool(truth)) if first.ty == Ty::Bool => return self.condition(left, *truth == is_equal),
            _ => {}
        }
        let ty = match (first.ty.required(), second.ty.required()) {
            (ty @ Ty::Enum(symbol), _)
                if self.variants(*symbol).iter().any(|it| it.value == second.literal) && second.is_written_out() =>
            {
                ty.clone()
            }
            (a, b) => self.join(a, b).map_or_else(|| self.mismatch(b, a, right.site), Ok)?,
        };
        if ty != Ty::Number {
            self.mark(Mark::Tested, first.origin);
            self.mark(Mark::Tested, second.origin);
        }
        // A missing number counts as NaN, which equals nothing. But two that are missing are equal.
        let is_optional = |value: &Value| value.ty.is_optional() && !(ty == Ty::Number && value.is_soft);
        let is_optional =
            is_optional(&first) || is_optional(&second) || (first.ty.is_optional() && second.ty.is_optional());
        let (a, b) = (self.comparable(left, &ty, is_optional)?, self.comparable(right, &ty, is_optional)?);
        Ok(match () {
            () if b.code == "\"\"" => as_wanted(a.method("is_empty()", Ty::Bool), is_equal),
            () => infix(&a, if is_equal { "==" } else { "!=" }, &b, Precedence::Comparison, Ty::Bool),
        })
    }

    /// One side of `==`, which borrows it.
    fn comparable(&mut self, expr: &Expr, ty: &Ty, is_optional: bool) -> Outcome {
        let value = self.expression(expr, ty)?;
        if let Ty::Function(..) = ty {
            self.mark(Mark::Compared, value.origin);
        }
        self.compare(ty);
        let Ty::Text(_) = ty else {
            let ty = if let Ty::Function(..) = ty { self.storable(ty, expr.site) } else { ty.clone() };
            let compared =
                self.coerce(Value { origin: None, ..value }, &if is_optional { ty.optional() } else { ty }, expr.site)?;
            // `self` is a reference.
            return Ok(if compared.code == "self" {
                Value::new("*self", compared.ty).at(Precedence::Unary)
            } else {
                compared
            });
        };
        Ok(match value.ty.required() {
            Ty::Text(Text::Owned) if value.ty.is_optional() => value.method("as_deref()", ty.clone()),
            _ if value.ty.is_optional() => self.map_optional(value, |this, text| Ok(this.as_str(text)))?,
            _ if is_optional => self.as_str(value).wrap("Some", ty.clone()),
            Ty::Enum(_) => self.as_str(value),
            _ => self.coerce(value.clone(), if value.ty.is_open() { ty } else { &value.ty }, expr.site)?,
        })
    }

    /// `typeof value === word`.
    fn has_type(&mut self, value: &Expr, word: &str, wanted: bool) -> Outcome {
        let ty = self.peek(value).ty;
        if ty.required().is_open() {
            self.expression(value, &Ty::Unknown)?;
            return problem(value.site, "the type of this is not known; give its variable or parameter one");
        }
        if ty.required().is("Shown") {
            return problem(value.site, SHOWN);
        }
        let is_when_present = self.type_word(ty.required()) == word;
        if !ty.is_optional() || (!is_when_present && word != "undefined") {
            return Ok(known(is_when_present == wanted));
        }
        let value = self.expression(value, &Ty::Unknown)?;
        Ok(self.presence(value, is_when_present == wanted))
    }

    /// The type of a class's instances.
    pub fn instance_type(&mut self, class: &Expr) -> Option<Ty> {
        match self.target_of(class)? {
            Target::Symbol(symbol) => self.names.classes.contains_key(&symbol).then_some(Ty::Class(symbol)),
            Target::Engine(name) if let Some(alias) = self.program.api.aliases.get(&name) => {
                Some(self.annotation(&alias.ty))
            }
            Target::Engine(name) => self.program.api.interface(&name).map(|_| Ty::api(&name)),
            _ => None,
        }
    }

    /// `None` if only the running game can tell.
    pub fn is_instance(&self, ty: &Ty, class: &Ty) -> Option<bool> {
        match (ty, class) {
            (Ty::Class(own), Ty::Class(other)) if self.lineage(*own).contains(other) => Some(true),
            (Ty::Class(_) | Ty::Struct(..), Ty::Class(_)) => None,
            (_, Ty::Class(_)) if ty.is("Object") || ty.is("FraxelScript") => None,
            _ if ty.is("Node") && !class.is("Node") && self.node_kind(class).is_some() => None,
            _ if class.is("Node") => Some(self.node_kind(ty).is_some()),
            _ => Some(
                ty.name().trim_start_matches("Shared") == class.name().trim_end_matches('2')
                    || (ty.name() == class.name() && !class.name().is_empty()),
            ),
        }
    }

    fn instance_of(&mut self, left: &Expr, right: &Expr) -> Outcome {
        let Some(class) = self.instance_type(right) else {
            return problem(right.site, "this is no class that is ported; match on an enum");
        };
        let ty = self.peek(left).ty;
        match self.is_instance(ty.required(), &class) {
            _ if matches!((ty.required(), &class), (Ty::Hole(_), Ty::Class(_))) => {
                return problem(left.site, "the type of this is not known; give its variable or parameter one");
            }
            Some(truth) if ty != Ty::Unknown && (!truth || !ty.is_optional()) => return Ok(known(truth)),
            _ => {}
        }
        let value = self.expression(left, &Ty::Unknown)?;
        Ok(match self.is_instance(value.ty.required(), &class) {
            Some(_) => self.presence(value, true),
            None if matches!(class, Ty::Class(_)) && !matches!(value.ty, Ty::Optional(_) | Ty::Struct(..)) => {
                value.method(&format!("is::<{}>()", self.rust_type(&class)), Ty::Bool)
            }
            None => self.downcast(&value, &class).method("is_some()", Ty::Bool),
        })
    }

    /// `key in object`.
    fn has_key(&mut self, key: &Expr, object: &Expr) -> Outcome {
        let ty = self.peek(object).ty.required().clone();
        match key.as_text() {
            _ if ty.is("Record") => {
                let (record, key) = (self.receiver(object)?, self.record_key(key, &ty)?);
                Ok(record.method(&format!("has({})", key.owned()), Ty::Bool))
            }
            Some(name) if !ty.is_open() && !self.has_member(&ty, name) => Ok(known(false)),
            Some(name) => self.equality(&object.member(name), &key.with(ExprKind::Null), false),
            None => self.equality(
                &object.with(ExprKind::Index(object.clone(), key.clone())),
                &key.with(ExprKind::Null),
                false,
            ),
        }
    }

    fn delete(&mut self, target: &Expr) -> Outcome {
        let (object, key) = match &*target.kind {
            ExprKind::Member(object, name) => (object, target.text(name)),
            ExprKind::Index(object, key) => (object, key.clone()),
            _ => return problem(target.site, "only a member can be deleted; set it to `None`"),
        };
        let ty = self.peek(object).ty.required().clone();
        if !ty.is("Record") {
            let peeked = self.peek(target);
            self.mark(Mark::Omitted, peeked.origin);
            return self.store(target, &target.with(ExprKind::Null));
        }
        let (record, key) = (present(self.expression(object, &Ty::Unknown)?), self.record_key(&key, &ty)?);
        Ok(record.method(&format!("delete({})", key.owned()), Ty::Bool))
    }
}
