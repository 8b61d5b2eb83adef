//! Lets a variable that holds a `Callback` be given to a component's prop whose name does not start with `on`.
//!
//! That prop's setter takes a closure, and markup does not know which props those are. The variable's type cannot tell
//! either, as it may be inferred only later. So markup asks the builder, whose type is known.

use std::marker::PhantomData;

use super::handler::{IntoCallback, closure};

/// A builder's prop is a `Callback`. `PROP` is a hash of its name.
pub trait TakesCallback<const PROP: u64> {}

/// One prop of a builder.
pub struct PropOf<Builder, const PROP: u64>(PhantomData<Builder>);

/// Names a prop of a builder.
pub fn prop_of<Builder, const PROP: u64>(_: &Builder) -> PropOf<Builder, PROP> {
    PropOf(PhantomData)
}

impl<Builder: TakesCallback<PROP>, const PROP: u64> PropOf<Builder, PROP> {
    /// The value as a closure. Where this exists, it wins over [`PassOn`]'s.
    pub fn pass_on<A, R, M>(self, value: impl IntoCallback<A, R, M>) -> impl FnMut(A) -> R {
        closure(value)
    }
}

/// Leaves the value of any other prop as it is.
pub trait PassOn: Sized {
    /// The value.
    fn pass_on<T>(self, value: T) -> T {
        value
    }
}

impl<Builder, const PROP: u64> PassOn for PropOf<Builder, PROP> {}
