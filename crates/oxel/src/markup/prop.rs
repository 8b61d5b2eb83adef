//! Props that stay up to date, and props that are functions.

use std::any::Any;
use std::cell::RefCell;
use std::fmt;

use oxel_reactive::{create_signal, untrack};

use crate::error::{Checked, Problem};
use crate::hooks::home;
use crate::{Computed, IntoValue, Signal};

/// What may be given for a reactive prop of type `T`: whatever [`IntoValue`] takes, or a signal, a
/// computed, a [`Prop`] or a closure that gives it. All but the first keep the prop up to date.
#[diagnostic::on_unimplemented(
    message = "expected `{T}`, found `{Self}`",
    label = "give a `{T}`, or a signal or closure that gives one"
)]
pub trait IntoProp<T, Marker>: Sized {
    #[doc(hidden)]
    fn into_source(self) -> Source<T>;
}

/// Where a prop's value comes from.
pub enum Source<T> {
    /// It never changes.
    Fixed(Result<T, Problem>),
    /// It is read anew when what this reads changes.
    Live(Box<dyn Fn() -> Result<T, Problem>>),
}

pub struct Fixed<M>(M);
pub struct Followed<M>(M);
pub struct Called<M>(M);

#[diagnostic::do_not_recommend]
impl<T, V: IntoValue<T, M>, M> IntoProp<T, Fixed<M>> for V {
    #[inline]
    fn into_source(self) -> Source<T> {
        Source::Fixed(self.into_value())
    }
}

#[diagnostic::do_not_recommend]
impl<T, F: Fn() -> V + 'static, V: IntoValue<T, M>, M> IntoProp<T, Called<M>> for F {
    fn into_source(self) -> Source<T> {
        Source::Live(Box::new(move || self().into_value()))
    }
}

macro_rules! followed {
    ($($holder:ident)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T, V: IntoValue<T, M> + Clone + 'static, M> IntoProp<T, Followed<M>> for $holder<V> {
            fn into_source(self) -> Source<T> {
                Source::Live(Box::new(move || self.get().into_value()))
            }
        }
    )*};
}
followed!(Signal Computed Prop);

/// A component's prop that stays up to date. Markup gives it a value, a signal or a closure.
///
/// It is `Copy`, and can be passed on to another tag as it is.
pub struct Prop<T>(Signal<Box<dyn Fn() -> T>>);

impl<T: Clone + 'static> Prop<T> {
    /// Fails if the first value is bad. A later bad one goes to `refuse`, and the last good one stays.
    #[track_caller]
    pub(crate) fn new(source: Source<T>, refuse: impl Fn(Problem) + 'static) -> Checked<Self> {
        let read: Box<dyn Fn() -> T> = match source {
            Source::Fixed(value) => {
                let value = value?;
                Box::new(move || value.clone())
            }
            Source::Live(read) => {
                let last = RefCell::new(untrack(&read)?);
                Box::new(move || {
                    read().map_or_else(&refuse, |value| drop(last.replace(value)));
                    last.borrow().clone()
                })
            }
        };
        Ok(Self(create_signal(read)))
    }

    /// The value now. Inside an effect, a computed or a prop's closure, this subscribes it.
    #[track_caller]
    pub fn get(self) -> T {
        self.0.with(|read| read())
    }
}

/// How a callback is kept.
pub type Function<A, R> = Box<dyn Fn(A) -> R>;

/// Makes a function run for the component that is writing it, whichever calls it later.
pub(crate) fn written_here<A, R>(function: impl Fn(A) -> R + 'static) -> Function<A, R> {
    let writer = home::current();
    Box::new(move |argument| home::at(writer, || function(argument)))
}

/// A component's prop that is a function from `A` to `R`. Markup gives it a closure.
///
/// If the prop's name starts with `on`, the closure may leave out its argument, and another callback will do:
/// `onHit={on_hit}`. It is `Copy`.
///
/// The closure has the contexts of the component that wrote it, and a tween that it starts ends with that one.
pub struct Callback<A = (), R = ()>(Signal<Function<A, R>>);

impl<A: 'static, R: 'static> Callback<A, R> {
    /// A callback that lives as long as the component that calls this.
    #[track_caller]
    pub fn new(function: impl Fn(A) -> R + 'static) -> Self {
        Self::keep(written_here(function))
    }

    #[track_caller]
    pub(crate) fn keep(function: Function<A, R>) -> Self {
        Self(create_signal(function))
    }

    /// Calls the function. Once its component is gone, one that returns nothing does nothing.
    ///
    /// # Panics
    ///
    /// If its component is gone and it must return a value.
    #[track_caller]
    pub fn call(self, argument: A) -> R {
        if !self.0.is_alive()
            && let Ok(nothing) = (Box::new(()) as Box<dyn Any>).downcast::<R>()
        {
            return *nothing;
        }
        self.0.with(|function| function(argument))
    }
}

macro_rules! copy_handles {
    ($($handle:ident<$($parameter:ident),*>)*) => {$(
        impl<$($parameter),*> Clone for $handle<$($parameter),*> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<$($parameter),*> Copy for $handle<$($parameter),*> {}

        impl<$($parameter),*> fmt::Debug for $handle<$($parameter),*> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(std::any::type_name::<Self>())
            }
        }
    )*};
}
pub(crate) use copy_handles;
copy_handles!(Prop<T> Callback<A, R>);
