//! Conditions, and what is known where one holds.

use super::coerce::present;
use super::facts::Mark;
use super::remedies::SHOWN;
use super::state::{Binding, Local, Outcome, Storage, Translator, problem};
use super::ty::{Text, Ty};
use super::value::{Literal, Precedence, Value};
use crate::syntax::ast::{BinaryOperator as B, Expr, ExprKind, LogicalOperator, Site, UnaryOperator};

pub(super) fn known(truth: bool) -> Value {
    Value::of(Literal::Bool(truth))
}

pub(super) fn negated(value: &Value) -> Value {
    match value.truth() {
        Some(truth) if value.is_written_out() => known(!truth),
        _ if value.precedence == Precedence::Atom
            && let Some(option) = value.code.strip_suffix(".is_some()") =>
        {
            Value::new(format!("{option}.is_none()"), Ty::Bool)
        }
        _ if value.precedence == Precedence::Atom
            && let Some(option) = value.code.strip_suffix(".is_none()") =>
        {
            Value::new(format!("{option}.is_some()"), Ty::Bool)
        }
        _ if value.precedence == Precedence::Unary
            && let Some(inner) = value.code.strip_prefix('!') =>
        {
            Value::new(inner, Ty::Bool)
        }
        _ => Value {
            is_const: value.is_const,
            ..Value::new(format!("!{}", value.operand(Precedence::Unary)), Ty::Bool).at(Precedence::Unary)
        },
    }
}

/// The value, or its negation if the opposite is wanted.
pub(super) fn as_wanted(value: Value, wanted: bool) -> Value {
    if wanted { value } else { negated(&value) }
}

/// The parts of `a && b && c`, or of `a || b || c`.
pub(super) fn operands(expr: &Expr, operator: LogicalOperator) -> Vec<Expr> {
    match &*expr.kind {
        ExprKind::Logical(own, left, right) if *own == operator => {
            [operands(left, operator), operands(right, operator)].concat()
        }
        _ => vec![expr.clone()],
    }
}

/// Whether it is an item that may be `null`, of an array or a record that may lack it. Both are one `None`.
pub(super) fn is_flattened(expr: &Expr, value: &Value) -> bool {
    match &*expr.kind {
        ExprKind::Chain { rest, .. } => is_flattened(rest, value),
        kind => matches!(kind, ExprKind::Index(..)) && value.code.trim_end_matches(')').ends_with(".flatten("),
    }
}

impl Translator<'_> {
    /// Whether an expression is truthy, or if that is not `wanted`, falsy.
    pub fn condition(&mut self, expr: &Expr, wanted: bool) -> Outcome {
        match &*expr.kind {
            ExprKind::Unary(UnaryOperator::LogicalNot, inner) => self.condition(inner, !wanted),
            ExprKind::Binary(operator @ (B::StrictEquality | B::StrictInequality), left, right)
                if right.is_null()
                    && let Some(test) = self.null_item(left, right, wanted == (*operator == B::StrictEquality)) =>
            {
                test
            }
            ExprKind::Binary(operator, left, right) if operator.is_equality() => {
                self.equality(left, right, wanted == matches!(operator, B::Equality | B::StrictEquality))
            }
            ExprKind::Binary(operator, ..) if operator.is_compare() && !wanted => {
                // With NaN, the opposite comparison would not mean the same.
                self.allow("clippy::neg_cmp_op_on_partial_ord");
                Ok(negated(&self.condition(expr, true)?))
            }
            ExprKind::Logical(operator, left, right) if *operator != LogicalOperator::Coalesce => {
                let is_and = *operator == LogicalOperator::And;
                let first = self.condition(left, true)?;
                if first.is_written_out() && first.truth() != Some(is_and) {
                    return Ok(as_wanted(first, wanted));
                }
                let second = self.assuming(left, is_and, |this| this.condition(right, true))?;
                self.allow_lints_of(expr, *operator, wanted);
                Ok(as_wanted(both(first, second, is_and), wanted))
            }
            _ => {
                let value = self.expression(expr, &Ty::Unknown)?;
                self.truthy(value, wanted, expr.site)
            }
        }
    }

    /// `cells[index] === null`, which is false past the end, where the item is `undefined`. `None` for any other test.
    fn null_item(&mut self, item: &Expr, null: &Expr, wanted: bool) -> Option<Outcome> {
        let peeked = self.peek(item);
        let is_flattened = is_flattened(item, &peeked);
        if self.program.source(null.site) != "null" {
            if is_flattened || peeked.origin.is_some_and(|origin| self.is(Mark::Nullable, origin)) {
                self.note(
                    null.site,
                    "this also holds for `null`, as both are `None`; to tell them apart, write an enum",
                );
            }
            return None;
        }
        self.mark(Mark::Nullable, peeked.origin);
        is_flattened.then(|| {
            let flat = self.expression(item, &Ty::Unknown)?.code;
            let (before, after) = flat.rsplit_once(".flatten()").unwrap_or((&flat, ""));
            let test = if wanted { "is_some_and(|item| item.is_none())" } else { "is_none_or(|item| item.is_some())" };
            Ok(Value::new(format!("{before}{after}.{test}"), Ty::Bool))
        })
    }

    /// Clippy would have a range for two bounds of one number, which treats NaN otherwise, and fewer negations.
    fn allow_lints_of(&mut self, expr: &Expr, operator: LogicalOperator, wanted: bool) {
        let all = operands(expr, operator);
        let bounded = all.iter().filter_map(|part| match &*part.kind {
            ExprKind::Binary(operator, a, b) if operator.is_compare() => {
                let (a, b) = (self.peek(a), self.peek(b));
                (a.is_const != b.is_const)
                    .then_some(if a.is_const { b.code } else { a.code })
                    .filter(|code| crate::rust::is_identifier(code))
            }
            _ => None,
        });
        let bounded: Vec<String> = bounded.collect();
        if bounded.iter().enumerate().any(|(index, name)| bounded[..index].contains(name)) {
            self.allow("clippy::manual_range_contains");
        }
        let is_negative = |part: &Expr| {
            matches!(
                *part.kind,
                ExprKind::Unary(UnaryOperator::LogicalNot, _)
                    | ExprKind::Binary(B::Inequality | B::StrictInequality | B::Equality | B::StrictEquality, ..)
            )
        };
        if !wanted && all.iter().any(is_negative) {
            self.allow("clippy::nonminimal_bool");
        }
    }

    pub fn truthy(&mut self, value: Value, wanted: bool, site: Site) -> Outcome {
        let is_number = *value.ty.required() == Ty::Number;
        self.mark(Mark::Tested, value.origin.filter(|_| !is_number));
        let truth = match &value.ty {
            Ty::Bool | Ty::Unknown => value,
            Ty::Number => value.method("is_truthy()", Ty::Bool),
            Ty::Text(_) => return Ok(as_wanted(value.method("is_empty()", Ty::Bool), !wanted)),
            Ty::Optional(inner) if matches!(**inner, Ty::Number | Ty::Bool | Ty::Text(Text::Owned)) => {
                value.method("is_truthy()", Ty::Bool)
            }
            Ty::Optional(inner) if !self.can_be_falsy(inner) => return Ok(self.presence(value, wanted)),
            Ty::Optional(inner) => {
                let name = self.fresh("it");
                let test = self.truthy(Value::new(&name, Ty::clone(inner)), true, site)?;
                value.consume(&format!("is_some_and(|{name}| {})", test.code), Ty::Bool)
            }
            ty if ty.is("Shown") => return problem(site, SHOWN),
            Ty::Hole(_) => return problem(site, "the type of this is not known; give its variable or parameter one"),
            Ty::Null | Ty::Void => known(false).after(&effect_of(&value)),
            ty if self.can_be_falsy(ty) => {
                self.coerce(value.clone(), &Ty::Number, site)?.method("is_truthy()", Ty::Bool)
            }
            _ => known(true).after(&effect_of(&value)),
        };
        Ok(as_wanted(truth, wanted))
    }

    pub fn can_be_falsy(&self, ty: &Ty) -> bool {
        match ty {
            Ty::Enum(symbol) => !self.is_text_enum(*symbol),
            _ => matches!(ty, Ty::Number | Ty::Bool | Ty::Text(_)) || ty.is("Layers") || ty.is("Shown"),
        }
    }

    /// Whether a value is there, or if that is not `wanted`, missing.
    pub fn presence(&mut self, value: Value, wanted: bool) -> Value {
        self.mark(Mark::Tested, value.origin);
        match value.ty {
            Ty::Optional(_) | Ty::Unknown => value.method(if wanted { "is_some()" } else { "is_none()" }, Ty::Bool),
            Ty::Null | Ty::Void => known(!wanted).after(&effect_of(&value)),
            _ => known(wanted).after(&effect_of(&value)),
        }
    }

    /// Translates something that runs only where a test has some outcome.
    pub fn assuming<T>(&mut self, test: &Expr, outcome: bool, translate: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.narrowed.len();
        self.assume(test, outcome);
        let translated = translate(self);
        self.narrowed.truncate(before);
        translated
    }

    pub fn assume(&mut self, test: &Expr, outcome: bool) {
        match &*test.kind {
            ExprKind::Unary(UnaryOperator::LogicalNot, inner) => self.assume(inner, !outcome),
            ExprKind::Logical(operator, left, right)
                if *operator == if outcome { LogicalOperator::And } else { LogicalOperator::Or } =>
            {
                self.assume(left, outcome);
                self.assume(right, outcome);
            }
            ExprKind::Binary(B::Instanceof, value, class) if outcome => {
                let narrowed = value.path().zip(self.instance_type(class));
                self.narrowed.extend(narrowed);
            }
            _ => {}
        }
    }

    /// A value as the class or the kind of node that `instanceof` has shown it to be.
    pub fn narrow(&mut self, expr: &Expr, value: Value) -> Value {
        let path = (!self.narrowed.is_empty()).then(|| expr.path()).flatten();
        let found = self.narrowed.iter().rev().find(|(narrowed, _)| Some(narrowed) == path.as_ref());
        match found.map(|(_, ty)| ty.clone()) {
            Some(ty) if self.is_instance(value.ty.required(), &ty).is_none() => present(self.downcast(&value, &ty)),
            _ => value,
        }
    }

    /// The variable that an outcome of a test shows to be there, if Rust can unwrap it by a pattern.
    pub fn shown_present(&mut self, test: &Expr, outcome: bool) -> Option<(Expr, Local)> {
        let (variable, is_exact) = match &*test.kind {
            ExprKind::Unary(UnaryOperator::LogicalNot, inner) => return self.shown_present(inner, !outcome),
            ExprKind::Binary(operator, value, null) if operator.is_equality() && null.is_null() => {
                (outcome == matches!(operator, B::Inequality | B::StrictInequality)).then_some((value, true))?
            }
            _ => outcome.then_some((test, false))?,
        };
        let local =
            self.local(variable).filter(|local| local.storage == Storage::Plain && !self.is_changing(local.symbol))?;
        let ty = self.resolve(&local.ty);
        (ty.is_optional() && (is_exact || !self.can_be_falsy(ty.required()))).then(|| (variable.clone(), local))
    }

    /// From here on, the variable is what was inside it. Gives the pattern for that, if anything uses it.
    pub fn unwrap_variable(&mut self, test: &Expr, variable: &Expr, local: &Local) -> Option<String> {
        let symbol = test.site.named("present");
        self.mark(Mark::Tested, variable.as_symbol());
        self.bind(symbol, &local.name, self.resolve(&local.ty).required().clone(), None);
        let unwrapped = self.bindings.get(&symbol).cloned().unwrap_or(Binding::Local(local.clone()));
        self.bindings.insert(variable.as_symbol()?, unwrapped);
        self.is_used(symbol).then(|| format!("Some({})", local.name))
    }

    /// The head of an `if`, which may unwrap variables, and what is translated under it.
    pub fn guarded<T>(&mut self, test: &Expr, translate: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<(Value, T)> {
        let (bindings, narrowed) = (self.bindings.clone(), self.narrowed.len());
        let translated = self.guard(test).and_then(|head| Ok((head, translate(self)?)));
        self.bindings = bindings;
        self.narrowed.truncate(narrowed);
        translated
    }

    fn guard(&mut self, test: &Expr) -> Outcome {
        let mut head = known(true);
        for part in operands(test, LogicalOperator::And) {
            let value = match self.shown_present(&part, true) {
                Some((variable, local)) => {
                    let value = self.expression(&variable, &Ty::Unknown)?;
                    match self.unwrap_variable(&part, &variable, &local) {
                        Some(pattern) => Value::new(format!("let {pattern} = {}", value.owned()), Ty::Bool),
                        None => self.presence(value, true),
                    }
                }
                None => self.condition(&part, true)?,
            };
            self.assume(&part, true);
            head = both(head, value, true);
        }
        self.allow_lints_of(test, LogicalOperator::And, true);
        Ok(head)
    }
}

fn both(first: Value, second: Value, is_and: bool) -> Value {
    let (sign, precedence) = if is_and { ("&&", Precedence::And) } else { ("||", Precedence::Or) };
    let is = |value: &Value, truth: bool| value.is_written_out() && value.truth() == Some(truth);
    match () {
        () if is(&first, is_and) => second,
        () if is(&first, !is_and) || is(&second, is_and) => first,
        () => {
            let code = format!("{} {sign} {}", first.operand(precedence), second.operand(precedence));
            Value { is_const: first.is_const && second.is_const, ..Value::new(code, Ty::Bool).at(precedence) }
        }
    }
}

/// The statement that keeps a value's effects, where the value itself is not needed.
fn effect_of(value: &Value) -> String {
    let is_read = !value.code.replace(".get()", "").replace(".defined()", "").contains('(');
    match () {
        () if value.code.is_empty() || value.is_const => String::new(),
        // Else its variable might be unused.
        () if is_read => format!("_ = &{};\n", value.operand(Precedence::Unary)),
        () => value.statement() + "\n",
    }
}
