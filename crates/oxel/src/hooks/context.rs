//! Values that markup hands down to all components below it.

use std::marker::PhantomData;
use std::panic::Location;

use super::shared::shared;
use crate::base::error::{Checked, Origin};
use crate::base::handles::copy_handles;
use crate::base::value::IntoValue;
use crate::markup::component::given;
use crate::markup::element::{Element, Part};
use crate::markup::required::{Given, Supplied, required_props};
use crate::world::call_context::current_context;
use crate::world::contexts::Provision;
use crate::world::runtime::try_with_runtime;

/// A kind of value that a provider hands down the tree. Make one with [`create_context`].
pub struct Context<T> {
    /// Tells it from every other context, even as a `const`.
    pub(crate) origin: Origin,
    default: fn() -> T,
}

copy_handles!(Context<T>);

/// Makes a context. Where no provider gives a value, it is the one that `default` makes once for the whole game.
/// So a signal in that outlives scenes.
///
/// ```
/// # use oxel::prelude::*;
/// const ROW: Context<i32> = create_context(|| 0);
///
/// #[component]
/// fn Plant() -> Element {
///     let row = use_context(ROW);
///     scene! { <rectangle position={[0, row * 16]} size={[16, 16]} /> }
/// }
///
/// # Headless::new(320, 180).mount(
/// scene! { <ROW.Provider value={3}><Plant /></ROW.Provider> }
/// # );
/// ```
#[track_caller]
pub const fn create_context<T>(default: fn() -> T) -> Context<T> {
    Context { origin: Location::caller(), default }
}

/// The value of the nearest provider above the calling component, or the context's default.
///
/// It also works in that component's callbacks. To hand down something that changes, provide a signal.
pub fn use_context<T: Clone + 'static>(context: Context<T>) -> T {
    let contexts = try_with_runtime(|runtime| runtime.contexts_at(current_context())).unwrap_or_default();
    contexts.get(context.origin).cloned().unwrap_or_else(|| shared(context.origin, move || (context.default)()))
}

impl<T: 'static> Context<T> {
    /// `<CONTEXT.Provider value={..}>` gives a value to all between its tags. It adds no node.
    #[track_caller]
    pub fn provider(self) -> ProviderTag<T, NeedsValue> {
        ProviderTag {
            context: self,
            origin: Location::caller(),
            value: None,
            children: Element::default(),
            needs: PhantomData,
        }
    }
}

required_props! {
    NeedsValue: "this tag needs its `value` prop";
}

/// The props of a context's [provider](Context::provider).
pub struct ProviderTag<T, Needs = Given> {
    context: Context<T>,
    origin: Origin,
    value: Option<Checked<T>>,
    children: Element,
    needs: PhantomData<Needs>,
}

impl<T: 'static, Needs> ProviderTag<T, Needs> {
    /// The value to hand down.
    pub fn value<M>(self, value: impl IntoValue<T, M>) -> ProviderTag<T> {
        let Self { context, origin, children, .. } = self;
        ProviderTag { context, origin, value: Some(value.into_value()), children, needs: PhantomData }
    }

    #[doc(hidden)]
    pub fn children(self, children: Element) -> Self {
        Self { children, ..self }
    }

    #[doc(hidden)]
    pub fn into_element(self) -> Element
    where
        Needs: Supplied,
    {
        match given(self.value) {
            Ok(value) => Part::Provider(Box::new((
                Provision { origin: self.context.origin, value: Box::new(value) },
                self.children,
            )))
            .into(),
            Err(problem) => {
                Element::deferred(None, move || Err(problem.of("value").in_markup("<Provider>", self.origin)))
            }
        }
    }
}
