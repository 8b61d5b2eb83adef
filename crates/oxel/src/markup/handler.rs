//! The shorter ways to give an `on..` prop: a closure without an argument, or a [`Callback`] to pass on.
//!
//! A closure that has an argument never comes here, as its type is inferred only from a direct `Fn` bound.

use super::optional::Nothing;
use super::prop::Callback;

/// What a built-in tag's handler may be.
#[diagnostic::on_unimplemented(
    message = "this cannot handle an event that gives a `{A}`",
    label = "give a closure or a `Callback` that takes that or nothing, and returns nothing",
    note = "if this closure ends in a value, as `spawn` gives one, put a `;` after that"
)]
pub trait IntoHandler<A, Marker>: 'static {
    fn handle(&mut self, payload: A);
}

/// What a component's `Callback<A, R>` may be.
#[diagnostic::on_unimplemented(
    message = "this is not a function from `{A}` to `{R}`",
    label = "give a closure or a `Callback` that takes `{A}` or nothing"
)]
pub trait IntoCallback<A, R, Marker>: 'static {
    /// Calls it.
    fn run(&mut self, argument: A) -> R;
}

pub struct WithArgument;
pub struct WithoutArgument;
pub struct PassedOn;
pub struct IfAny<M>(M);

#[diagnostic::do_not_recommend]
impl<A, F: FnMut(A) + 'static> IntoHandler<A, WithArgument> for F {
    fn handle(&mut self, payload: A) {
        self(payload);
    }
}

#[diagnostic::do_not_recommend]
impl<A, F: FnMut() + 'static> IntoHandler<A, WithoutArgument> for F {
    fn handle(&mut self, _: A) {
        self();
    }
}

#[diagnostic::do_not_recommend]
impl<A: 'static> IntoHandler<A, PassedOn> for Callback<A> {
    fn handle(&mut self, payload: A) {
        self.call(payload);
    }
}

#[diagnostic::do_not_recommend]
impl<A, R, F: FnMut(A) -> R + 'static> IntoCallback<A, R, WithArgument> for F {
    fn run(&mut self, argument: A) -> R {
        self(argument)
    }
}

#[diagnostic::do_not_recommend]
impl<A, R, F: FnMut() -> R + 'static> IntoCallback<A, R, WithoutArgument> for F {
    fn run(&mut self, _: A) -> R {
        self()
    }
}

#[diagnostic::do_not_recommend]
impl<A: 'static, R: 'static> IntoCallback<A, R, PassedOn> for Callback<A, R> {
    fn run(&mut self, argument: A) -> R {
        self.call(argument)
    }
}

#[diagnostic::do_not_recommend]
impl<A, H: IntoHandler<A, M>, M> IntoHandler<A, IfAny<M>> for Option<H> {
    fn handle(&mut self, payload: A) {
        if let Some(handler) = self {
            handler.handle(payload);
        }
    }
}

#[diagnostic::do_not_recommend]
impl<A> IntoHandler<A, WithoutArgument> for Nothing {
    fn handle(&mut self, _: A) {}
}

#[diagnostic::do_not_recommend]
impl<A, H: IntoCallback<A, (), M>, M> IntoCallback<A, (), IfAny<M>> for Option<H> {
    fn run(&mut self, argument: A) {
        if let Some(callback) = self {
            callback.run(argument);
        }
    }
}

/// The closure that a built-in tag's setter takes.
pub fn handler<A, M>(mut given: impl IntoHandler<A, M>) -> impl FnMut(A) {
    move |payload| given.handle(payload)
}

/// The closure that a component's setter takes.
pub fn closure<A, R, M>(mut given: impl IntoCallback<A, R, M>) -> impl FnMut(A) -> R {
    move |argument| given.run(argument)
}

/// A variable given for an `on..` prop.
///
/// A `Callback<()>` may ignore any payload, but an impl that said so would be ambiguous where that is `()` too.
/// So its `into_given` is inherent, which wins over [`IntoGiven`]'s, and turns it into a closure without an argument.
#[derive(Debug)]
pub struct Variable<T>(pub T);

impl<R: 'static> Variable<Callback<(), R>> {
    /// The callback as a closure.
    pub fn into_given(self) -> impl Fn() -> R {
        move || self.0.call(())
    }
}

/// The same for an `Option` of one. It is a second step, so that a type which is not yet inferred has one impl to go by.
#[derive(Debug)]
pub struct OptionalVariable<T>(pub T);

impl OptionalVariable<Option<Callback>> {
    /// The callback as a closure, if there is one.
    pub fn into_given(self) -> Option<impl Fn()> {
        self.0.map(|callback| move || callback.call(()))
    }
}

/// Leaves every other [`Variable`] and [`OptionalVariable`] as it is.
pub trait IntoGiven<T> {
    /// The value.
    fn into_given(self) -> T;
}

impl<T> IntoGiven<T> for Variable<T> {
    fn into_given(self) -> T {
        self.0
    }
}

impl<T> IntoGiven<T> for OptionalVariable<T> {
    fn into_given(self) -> T {
        self.0
    }
}
