//! Functions as values.

use std::fmt;
use std::ops::Deref;
use std::rc::Rc;

use crate::base::error::Checked;
use crate::base::value::{Converted, IntoValue};
use crate::markup::handler::{IntoHandler, PassedOn};
use crate::markup::prop::{Called, IntoProp, Source};

/// A function that can be stored, cloned and compared, such as a `Func<dyn Fn(f64) -> bool>`. Call it as it is.
///
/// A component's prop of this type takes a closure whose parameters have their types written.
pub struct Func<F: ?Sized>(Rc<F>);

/// A function that gives a value, such as the first half of Fraxel's `useSignal`. A prop follows it.
pub type Getter<T> = Func<dyn Fn() -> T>;

impl<F: ?Sized> Func<F> {
    /// Keeps a function or a closure.
    pub fn new(function: impl IntoFunc<F>) -> Self {
        Self(function.into_shared())
    }
}

/// A function or a closure of up to eight parameters, that a [`Func<F>`] can keep.
pub trait IntoFunc<F: ?Sized> {
    #[doc(hidden)]
    fn into_shared(self) -> Rc<F>;
}

/// A [`Func`] that can be told of an event with the payload `T`: it takes that, its members, or nothing.
pub trait Listener<T>: Clone + PartialEq + 'static {
    #[doc(hidden)]
    fn hear(&self, payload: T);
}

macro_rules! functions {
    ($(($($parameter:ident)*))*) => {$(
        impl<F: Fn($($parameter),*) -> R + 'static, $($parameter,)* R> IntoFunc<dyn Fn($($parameter),*) -> R> for F {
            fn into_shared(self) -> Rc<dyn Fn($($parameter),*) -> R> {
                Rc::new(self)
            }
        }

        #[diagnostic::do_not_recommend]
        impl<F: Fn($($parameter),*) -> R + 'static, $($parameter,)* R> IntoValue<Func<dyn Fn($($parameter),*) -> R>, Converted> for F {
            fn into_value(self) -> Checked<Func<dyn Fn($($parameter),*) -> R>> {
                Ok(Func(Rc::new(self)))
            }
        }
    )*};
}
functions!(() (A) (A B) (A B C) (A B C D) (A B C D E) (A B C D E G) (A B C D E G H) (A B C D E G H I));

impl<T> Listener<T> for Func<dyn Fn()> {
    fn hear(&self, _: T) {
        self();
    }
}

impl<T: 'static> Listener<T> for Func<dyn Fn(T)> {
    fn hear(&self, payload: T) {
        self(payload);
    }
}

impl<A: 'static, B: 'static> Listener<(A, B)> for Func<dyn Fn(A, B)> {
    fn hear(&self, (a, b): (A, B)) {
        self(a, b);
    }
}

impl<A: 'static, B: 'static, C: 'static> Listener<(A, B, C)> for Func<dyn Fn(A, B, C)> {
    fn hear(&self, (a, b, c): (A, B, C)) {
        self(a, b, c);
    }
}

#[diagnostic::do_not_recommend]
impl<A, F: ?Sized + 'static> IntoHandler<A, PassedOn> for Func<F>
where
    Self: Listener<A>,
{
    fn handle(&mut self, payload: A) {
        self.hear(payload);
    }
}

#[diagnostic::do_not_recommend]
impl<T, V: IntoValue<T, M> + 'static, M> IntoProp<T, Called<(M,)>> for Getter<V> {
    fn into_source(self) -> Source<T> {
        Source::Live(Box::new(move || self().into_value()))
    }
}

impl<F: ?Sized> Deref for Func<F> {
    type Target = F;

    fn deref(&self) -> &F {
        &self.0
    }
}

impl<F: ?Sized> Clone for Func<F> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// A function is equal only to its clones.
impl<F: ?Sized> PartialEq for Func<F> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<F: ?Sized> fmt::Debug for Func<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("[Function]")
    }
}
