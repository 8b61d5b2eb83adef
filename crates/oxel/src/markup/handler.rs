//! The shorter ways to give an `on..` prop: a closure without an argument, or a [`Callback`] to pass on.
//!
//! A closure that has an argument never comes here, as its type is inferred only from a direct `Fn` bound.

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
    fn run(&self, argument: A) -> R;
}

pub struct WithArgument;
pub struct WithoutArgument;
pub struct PassedOn;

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
impl<A, R, F: Fn(A) -> R + 'static> IntoCallback<A, R, WithArgument> for F {
    fn run(&self, argument: A) -> R {
        self(argument)
    }
}

#[diagnostic::do_not_recommend]
impl<A, R, F: Fn() -> R + 'static> IntoCallback<A, R, WithoutArgument> for F {
    fn run(&self, _: A) -> R {
        self()
    }
}

#[diagnostic::do_not_recommend]
impl<A: 'static, R: 'static> IntoCallback<A, R, PassedOn> for Callback<A, R> {
    fn run(&self, argument: A) -> R {
        self.call(argument)
    }
}

/// The closure that a built-in tag's setter takes.
pub fn handler<A, M>(mut given: impl IntoHandler<A, M>) -> impl FnMut(A) {
    move |payload| given.handle(payload)
}

/// The closure that a component's setter takes.
pub fn closure<A, R, M>(given: impl IntoCallback<A, R, M>) -> impl Fn(A) -> R {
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

/// Leaves every other [`Variable`] as it is.
pub trait IntoGiven<T> {
    /// The value.
    fn into_given(self) -> T;
}

impl<T> IntoGiven<T> for Variable<T> {
    fn into_given(self) -> T {
        self.0
    }
}
