//! Props that stay up to date, and props that are functions.

use std::any::Any;
use std::cell::RefCell;
use std::collections::VecDeque;

use oxel_reactive::{Computed, Scope, Signal, create_signal, read_computed_at, read_signal_at, untrack};

use crate::base::error::{Checked, Origin, Problem};
use crate::base::handles::copy_handles;
use crate::base::value::{Converted, IntoValue};
use crate::world::call_context::{current_context, in_context};
use crate::world::subscriber::Subscriber;

/// What may be given for a reactive prop of type `T`: whatever [`IntoValue`] takes, or a signal, a
/// computed, a [`Prop`] or a closure that gives it. All but the first keep the prop up to date.
///
/// A built-in tag also takes an `Option` of any of those, and with `None` the prop has its default.
#[diagnostic::on_unimplemented(
    message = "expected `{T}`, found `{Self}`",
    label = "this is no `{T}`, nor a signal or closure that gives one",
    note = "if it is a closure, check what it returns: that must be a `{T}`, or convert to one"
)]
pub trait IntoProp<T, Marker>: Sized {
    #[doc(hidden)]
    #[track_caller]
    fn into_source(self) -> Source<T>;
}

/// Where a prop's value comes from.
pub enum Source<T> {
    /// It never changes.
    Fixed(Result<T, Problem>),
    /// It is read anew when what this reads changes.
    Live(Box<dyn FnMut() -> Result<T, Problem>>),
    /// It was given `None`, and is to have its default.
    Absent,
}

impl<T> Source<T> {
    /// What is wrong with [`Absent`](Self::Absent) for a prop that has no default.
    pub(crate) fn needs_value() -> Problem {
        Problem::new("it is `None`, and has no default; give a value")
    }

    /// Its value now, for a setter.
    pub(crate) fn read_once(self) -> Result<T, Problem> {
        match self {
            Self::Fixed(value) => value,
            Self::Live(mut read) => read(),
            Self::Absent => Err(Self::needs_value()),
        }
    }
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
impl<T, F: FnMut() -> V + 'static, V: IntoValue<T, M>, M> IntoProp<T, Called<M>> for F {
    fn into_source(mut self) -> Source<T> {
        Source::Live(Box::new(move || self().into_value()))
    }
}

macro_rules! followed {
    ($($holder:ident: $read:path),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T, V: IntoValue<T, M> + Clone + 'static, M> IntoProp<T, Followed<M>> for $holder<V> {
            fn into_source(self) -> Source<T> {
                // If the value has ended, the panic names the line of the game's markup.
                let origin = std::panic::Location::caller();
                Source::Live(Box::new(move || $read(self, origin, V::clone).into_value()))
            }
        }
    )*};
}
followed!(Signal: read_signal_at, Computed: read_computed_at, Prop: read_prop_at);

fn read_prop_at<T: 'static>(prop: Prop<T>, origin: Origin, _: fn(&T) -> T) -> T {
    read_signal_at(prop.0, origin, |read| read())
}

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
            Source::Live(mut read) => {
                let last = RefCell::new(untrack(&mut read)?);
                let read = RefCell::new(read);
                Box::new(move || {
                    // A closure that comes to read its own prop gets the last value.
                    let value = read.try_borrow_mut().map(|mut read| read());
                    value
                        .unwrap_or_else(|_| Ok(last.borrow().clone()))
                        .map_or_else(&refuse, |value| drop(last.replace(value)));
                    last.borrow().clone()
                })
            }
            Source::Absent => return Err(Source::<T>::needs_value()),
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
    let context = current_context();
    let writer = Subscriber { context, owner: context.component, maker: Scope::visible(), is_from_callback: false };
    // One that gives something, such as markup, may have made hooks for its caller to own with that.
    let is_handler = size_of::<R>() == 0 && context.component.is_some();
    Box::new(move |argument| {
        let call = || function(argument);
        if is_handler && Scope::is_in_callback() { writer.call_for_caller(call) } else { in_context(context, call) }
    })
}

/// A component's prop that is a function from `A` to `R`. Markup gives it a closure, which may change what it has
/// captured, or another callback: `onHit={on_hit}`.
///
/// If the prop's name starts with `on`, the closure may leave out its argument. It is `Copy`.
///
/// The closure has the contexts of the component that wrote it, and a tween or a hook that it starts ends with that one.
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
    /// If it must return a value, and its component is gone with all that it spawned.
    #[track_caller]
    pub fn call(self, argument: A) -> R {
        if !self.0.is_alive()
            && let Some(nothing) = nothing()
        {
            return nothing;
        }
        self.0.with(|function| function(argument))
    }
}

#[diagnostic::do_not_recommend]
impl<A: 'static, R: 'static, F: Fn(A) -> R + 'static> IntoValue<Callback<A, R>, Converted> for F {
    fn into_value(self) -> Checked<Callback<A, R>> {
        Ok(Callback::new(self))
    }
}

/// Lets a closure that changes what it has captured be called as one that does not.
///
/// It cannot run inside itself, so such a call waits for the outer one to end.
///
/// # Panics
///
/// If that inner call must return a value.
pub(crate) fn shareable<A, R: 'static>(function: impl FnMut(A) -> R) -> impl Fn(A) -> R {
    let (function, waiting) = (RefCell::new(function), RefCell::new(VecDeque::new()));
    move |argument| {
        let Ok(mut function) = function.try_borrow_mut() else {
            waiting.borrow_mut().push_back(argument);
            return nothing()
                .expect("a prop's closure that returns a value has called itself; move that work to a function");
        };
        let result = function(argument);
        while let Some(argument) = { waiting.borrow_mut().pop_front() } {
            function(argument);
        }
        result
    }
}

/// `()`, if that is what `R` is.
fn nothing<R: 'static>() -> Option<R> {
    (Box::new(()) as Box<dyn Any>).downcast().ok().map(|nothing| *nothing)
}

copy_handles!(Prop<T> Callback<A, R>);
