//! Changes to vectors in place.
//!
//! A vector is a plain value in Rust, so a change to one is written back to where it is kept. That is only right while
//! nothing else holds it. In a game where something may, every stored vector is a `Var<Vector2>`.

use super::calls::Call;
use super::facts::{Habit, Mark};
use super::state::{Outcome, Translator, problem};
use super::ty::Ty;
use super::value::Value;
use crate::syntax::ast::{Expr, ExprKind, Site};

/// The methods of a vector that change it, and those that give the same as a copy.
const CHANGING: [(&str, &str); 8] = [
    ("add", "toAdded"),
    ("subtract", "toSubtracted"),
    ("multiply", "toMultiplied"),
    ("divide", "toDivided"),
    ("apply", "toApplied"),
    ("lerp", "toLerped"),
    ("rotate", "toRotated"),
    ("normalize", "toNormalized"),
];

/// A method that gives a changed copy, where it is called, and its arguments.
type Change = (&'static str, Site, Vec<Expr>);

impl Translator<'_> {
    /// Puts a changed copy of a value in its place. Also gives what stands for the value afterwards.
    pub fn write_back(&mut self, place: &Expr, changed: impl FnOnce(&Expr) -> Expr) -> Outcome<(Value, Expr)> {
        let place = &self.through_getter(&self.unaliased(place));
        let peeked = self.peek(place);
        let ty = peeked.ty.required();
        if peeked.origin.is_some_and(|origin| self.is(Mark::GivesLive, origin)) {
            return problem(
                place.site,
                "this changes a vector that a node owns, through a function; set the node's property",
            );
        } else if !ty.is("Color") {
            self.note_change(place);
        }
        if !ty.is("SharedVector") {
            let variable = self.local(place.bare()).map(|local| local.symbol).or_else(|| self.symbol_of(place));
            self.written_back = variable.filter(|_| ty.is("Vector2"));
            let stored = self.store(place, &changed(place));
            self.written_back = None;
            return Ok((stored?, place.clone()));
        }
        let (statements, place) = match self.is_stored(place) {
            true => (String::new(), place.clone()),
            false => self.receiver(place).map(|vector| self.hold(vector, "vector", place.site))?,
        };
        let (vector, changed) = (self.receiver(&place)?, self.expression_as(&changed(&place), &Ty::api("Copied"))?);
        Ok((vector.method(&format!("set({})", changed.code), Ty::Void).after(&statements), place))
    }

    /// Whether it names where a vector is kept, and does not work one out.
    fn is_stored(&mut self, place: &Expr) -> bool {
        let is_kept = match &*place.bare().kind {
            ExprKind::Ident(_) => self.local(place.bare()).is_some() || self.symbol_of(place).is_some(),
            ExprKind::Member(owner, name) => match self.natural_type(owner).required() {
                Ty::Class(class) => self.class_field(*class, name).is_some(),
                owner => {
                    matches!(owner, Ty::Struct(..))
                        || ["Reference", "Record"].contains(&owner.name())
                        || self.is_live_vector(place)
                        || self.symbol_of(place).is_some()
                }
            },
            kind => matches!(kind, ExprKind::Index(..)),
        };
        is_kept && place.is_pure()
    }

    /// Whether it is a vector that something else holds, and not one that has just been worked out.
    pub fn is_held_vector(&mut self, expr: &Expr, value: &Value) -> bool {
        value.ty.required().is("Vector2")
            && match &*expr.bare().kind {
                ExprKind::Array(_) | ExprKind::Object(..) => false,
                ExprKind::Call(callee, ..)
                    if let ExprKind::Member(owner, _) = &*callee.kind
                        && ["Array", "Map"].contains(&self.peek(owner).ty.required().name()) =>
                {
                    true
                }
                // `add` and its like give the vector that they have changed.
                ExprKind::Call(..)
                    if let (root, steps) = self.changes(expr)
                        && !steps.is_empty() =>
                {
                    let (is_stored, origin) = (self.is_stored(&root), self.peek(&root).origin);
                    self.mark(Mark::Aliased, origin.filter(|_| is_stored));
                    is_stored
                }
                ExprKind::Call(..) => value.origin.is_some_and(|function| self.is(Mark::Aliased, function)),
                ExprKind::Index(..) => true,
                ExprKind::Conditional(_, a, b) | ExprKind::Logical(_, a, b) => [a, b].into_iter().any(|part| {
                    let value = self.peek(part);
                    self.is_held_vector(part, &value)
                }),
                _ => value.origin.is_some(),
            }
    }

    /// Notes that the vector in a place is changed, which whatever else holds it would see.
    pub fn note_change(&mut self, place: &Expr) {
        self.mark(Mark::Mutated, self.symbol_of(place).or(place.bare().as_symbol()));
        if self.is_live_vector(place) {
            return self.mark(Mark::Mutated, self.path_site(place));
        }
        let variable = self.local(place.bare()).map(|local| local.symbol).or_else(|| self.symbol_of(place));
        self.mark(Mark::Mutated, variable);
        let is_of_engine = matches!(&*place.bare().kind, ExprKind::Member(object, _) if { let ty = self.peek(object).ty; self.node_kind(ty.required()).is_some() });
        if variable.is_none_or(|symbol| self.is(Mark::Aliased, symbol)) && !is_of_engine {
            self.facts.habits.insert(Habit::SharesVectors);
        }
    }

    /// `vector.add(other)` and its like. `None` for any other call.
    pub fn change_vector(&mut self, object: &Expr, ty: &Ty, name: &str, call: &Call) -> Option<Outcome> {
        let (_, copying) = CHANGING.iter().find(|(changing, _)| *changing == name && ty.is_vector())?;
        let (root, mut steps) = self.changes(object);
        let root = self.through_getter(&root);
        steps.push((copying, call.site, call.arguments.to_vec()));
        let copy = |root: &Expr| {
            steps.iter().fold(root.clone(), |vector, (copying, site, arguments)| Expr {
                site: site.named("copy"),
                ..vector.member(copying).call(arguments.clone())
            })
        };
        let found = self.peek(&root);
        let is_held = found.ty.required().is("SharedVector")
            || found.origin.is_some_and(|origin| self.is(Mark::Aliased, origin) || self.is(Mark::GivesLive, origin));
        if !is_held && !self.is_stored(&root) {
            return Some(self.expression(&copy(&root), &Ty::Unknown));
        }
        Some(self.write_back(&root, copy).and_then(|(stored, vector)| match call.hint {
            Ty::Void => Ok(stored),
            _ => Ok(self.expression(&vector, &Ty::Unknown)?.into_owned().after(&(stored.statement() + "\n"))),
        }))
    }

    /// The vector that a chain of changes starts from, and for each change the method that gives a copy.
    fn changes(&mut self, expr: &Expr) -> (Expr, Vec<Change>) {
        let expr = self.unaliased(expr);
        if let ExprKind::Call(callee, _, arguments) = &*expr.kind
            && let ExprKind::Member(object, name) = &*callee.kind
            && let Some((_, copying)) = CHANGING.iter().find(|(changing, _)| changing == &&**name)
            && self.peek(object).ty.required().is_vector()
        {
            let (root, mut steps) = self.changes(object);
            steps.push((copying, expr.site, arguments.clone()));
            return (root, steps);
        }
        (expr, Vec::new())
    }
}
