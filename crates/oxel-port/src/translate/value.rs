//! An expression in Rust, with what is known of it.

use std::rc::Rc;

use super::ty::{Text, Ty};
use crate::output::words::is_balanced;
use crate::rust;
use crate::syntax::ast::{Name, Site};

#[derive(Clone, Default)]
pub(super) struct Value {
    pub code: String,
    pub ty: Ty,
    pub precedence: Precedence,
    /// It names a place that is used again.
    pub needs_clone: bool,
    pub is_const: bool,
    /// It is the call of a function at the top of a module.
    pub calls_item: bool,
    /// It is a block that declares variables of the game's.
    pub is_scope: bool,
    /// Rust cannot tell its type from it alone.
    pub is_vague: bool,
    /// It is an array that nothing else has.
    pub is_fresh: bool,
    /// It is optional only as `array[index]` is, which TypeScript does not see.
    pub is_soft: bool,
    /// The code that takes it to be there, if that is not `.defined()`.
    pub certain: Option<String>,
    pub literal: Option<Literal>,
    /// The variable, field or function that gave it.
    pub origin: Option<Site>,
    /// What it was before it was turned into one of JavaScript's types.
    pub raw: Option<Rc<Value>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Literal {
    Bool(bool),
    Number(f64),
    Text(Name),
}

/// How tightly an expression holds together, from least to most.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(super) enum Precedence {
    /// Closures, casts and whatever has braces.
    Lowest,
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Unary,
    #[default]
    Atom,
}

impl Value {
    pub fn new(code: impl Into<String>, ty: Ty) -> Self {
        Self { code: code.into(), ty, ..Self::default() }
    }

    pub fn constant(code: impl Into<String>, ty: Ty) -> Self {
        Self { is_const: true, ..Self::new(code, ty) }
    }

    pub fn of(literal: Literal) -> Self {
        let (code, ty) = match &literal {
            Literal::Bool(truth) => (truth.to_string(), Ty::Bool),
            Literal::Number(number) if *number < 0.0 => (format!("-{}", rust::number(-number)), Ty::Number),
            Literal::Number(number) => (rust::number(*number), Ty::Number),
            Literal::Text(text) => (rust::string(text), Ty::Text(Text::Static)),
        };
        let precedence = if code.starts_with('-') { Precedence::Unary } else { Precedence::Atom };
        Self { literal: Some(literal), ..Self::constant(code, ty).at(precedence) }
    }

    pub fn none(ty: Ty) -> Self {
        Self { is_vague: true, ..Self::constant("None", ty) }
    }

    pub fn at(self, precedence: Precedence) -> Self {
        Self { precedence, ..self }
    }

    pub fn typed(self, ty: Ty) -> Self {
        Self { ty, ..self }
    }

    /// After some statements.
    pub fn after(self, statements: &str) -> Self {
        if statements.is_empty() {
            return self;
        }
        // Clippy would have no variable that is only returned.
        let (earlier, last) = statements.trim_end().rsplit_once('\n').unwrap_or(("", statements.trim_end()));
        if let Some(value) = last.strip_prefix(&format!("let {} = ", self.code)).and_then(|rest| rest.strip_suffix(';'))
        {
            return Self::new(format!("{{\n{}\n}}", format!("{earlier}\n{value}").trim_start()), self.ty)
                .at(Precedence::Lowest);
        }
        let code =
            format!("{{\n{statements}{}\n}}", if self.ty == Ty::Void { self.statement() } else { self.inline() });
        Self { is_vague: self.is_vague, ..Self::new(code, self.ty).at(Precedence::Lowest) }
    }

    /// As the end of a block, which needs no braces of its own.
    pub fn inline(&self) -> String {
        self.code
            .strip_prefix("{\n")
            .and_then(|inner| inner.strip_suffix("\n}"))
            .filter(|inner| is_balanced(inner))
            .map_or_else(|| self.owned(), str::to_owned)
    }

    pub fn statement(&self) -> String {
        let value = self.raw.as_deref().unwrap_or(self);
        let has_braces = value.precedence == Precedence::Lowest
            && ["{", "if ", "'"].iter().any(|start| value.code.starts_with(start));
        let is_call =
            value.precedence == Precedence::Atom && value.code.ends_with(')') && !value.code.starts_with("untrack(");
        match value.ty {
            _ if value.code.is_empty() => String::new(),
            Ty::Void if has_braces && !value.is_scope => value.inline(),
            Ty::Void if has_braces => value.code.clone(),
            Ty::Void | Ty::Never => format!("{};", value.code),
            // These are `#[must_use]`.
            Ty::Api(ref name, _)
                if ["Action", "Animation", "Color", "Element", "Layers", "Shape", "Tile"].contains(&&**name) =>
            {
                format!("_ = {};", value.code)
            }
            _ if is_call => format!("{};", value.code),
            _ => format!("_ = {};", value.code),
        }
    }

    pub fn operand(&self, least: Precedence) -> String {
        if self.precedence < least { format!("({})", self.code) } else { self.code.clone() }
    }

    pub fn receiver(&self) -> String {
        self.operand(Precedence::Atom)
    }

    pub fn owned(&self) -> String {
        if self.needs_clone { format!("{}.clone()", self.receiver()) } else { self.code.clone() }
    }

    pub fn into_owned(self) -> Self {
        if self.needs_clone {
            Self { code: self.owned(), precedence: Precedence::Atom, needs_clone: false, ..self }
        } else {
            self
        }
    }

    /// With a method that borrows it.
    pub fn method(&self, call: &str, ty: Ty) -> Self {
        Self::new(format!("{}.{call}", self.receiver()), ty)
    }

    /// With a method that takes it.
    pub fn consume(&self, call: &str, ty: Ty) -> Self {
        self.clone().into_owned().method(call, ty)
    }

    /// As the argument of a function.
    pub fn wrap(&self, function: &str, ty: Ty) -> Self {
        Self::new(format!("{function}({})", self.owned()), ty)
    }

    pub fn cast(&self, to: &str, ty: Ty) -> Self {
        let code = format!("{} as {to}", self.operand(Precedence::Unary));
        Self { is_const: self.is_const, ..Self::new(code, ty).at(Precedence::Lowest) }
    }

    /// The truth, if it is known without running the game.
    pub fn truth(&self) -> Option<bool> {
        if let Some(Literal::Bool(truth)) = self.literal { Some(truth) } else { None }
    }

    pub fn text(&self) -> Option<&Name> {
        if let Some(Literal::Text(text)) = &self.literal { Some(text) } else { None }
    }

    /// Whether it is its literal, and not a name for that.
    pub fn is_written_out(&self) -> bool {
        self.literal.clone().is_some_and(|literal| Self::of(literal).code == self.code)
    }

    /// The number, if it is written out, whole, and not too large for an `i32`.
    pub fn whole(&self) -> Option<i32> {
        let Some(Literal::Number(number)) = self.literal else { return None };
        (self.is_written_out() && f64::from(number as i32) == number).then_some(number as i32)
    }

    /// Whether working it out costs nothing, so that it needs no closure to put it off.
    pub fn is_cheap(&self) -> bool {
        let code = self.owned().replace("Some(", "");
        self.is_written_out()
            || !code
                .match_indices('(')
                .any(|(at, _)| code[..at].ends_with(|it: char| it.is_alphanumeric() || "_!>)".contains(it)))
    }

    /// As a closure without parameters.
    pub fn lazily(&self) -> String {
        let code = self.owned();
        match code.strip_suffix("()") {
            Some(path) if is_path(path) || (self.calls_item && rust::is_identifier(path)) => path.to_owned(),
            _ => format!("|| {code}"),
        }
    }
}

/// Whether some code names an item, and not a local variable that may only deref to a function.
pub(super) fn is_path(code: &str) -> bool {
    let is_plain = code.chars().all(|letter| letter.is_alphanumeric() || "_:#<>, ".contains(letter));
    is_plain && (code.contains("::") || code.starts_with("use_")) && (!code.contains(' ') || code.contains("::<"))
}
