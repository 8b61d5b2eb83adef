//! Values that markup hands down to all components below it.

use std::any::Any;
use std::fmt;
use std::marker::PhantomData;
use std::panic::Location;
use std::rc::Rc;

use super::home::{self, Home};
use crate::error::{Checked, Origin};
use crate::markup::component::Given;
use crate::markup::element::Part;
use crate::markup::prop::copy_handles;
use crate::markup::tag::Supplied;
use crate::runtime::{Runtime, try_with_runtime};
use crate::tags::needs;
use crate::{Element, IntoValue};

/// A kind of value that a provider hands down the tree. Make one with [`create_context`].
pub struct Context<T> {
    /// Tells it from every other context, even as a `const`.
    origin: Origin,
    default: fn() -> T,
}

copy_handles!(Context<T>);

/// Makes a context, whose value is `default()` where no provider gives one.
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
    let contexts = try_with_runtime(|runtime| runtime.contexts_at(home::current())).unwrap_or_default();
    contexts.get(context).map_or_else(context.default, T::clone)
}

impl<T: 'static> Context<T> {
    /// `<CONTEXT.Provider value={..}>` gives a value to all between its tags. It adds no node.
    #[track_caller]
    pub fn provider(self) -> ProviderTag<T, needs::value> {
        ProviderTag {
            context: self,
            origin: Location::caller(),
            value: None,
            children: Element::default(),
            needs: PhantomData,
        }
    }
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
        match crate::markup::component::given(self.value) {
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

pub(crate) struct Provision {
    origin: Origin,
    value: Box<dyn Any>,
}

struct Link {
    provision: Provision,
    outer: Contexts,
}

/// The providers above some place, nearest first.
#[derive(Clone, Default)]
pub(crate) struct Contexts(Option<Rc<Link>>);

impl Contexts {
    /// The value of the nearest provider.
    pub fn get<T: 'static>(&self, context: Context<T>) -> Option<&T> {
        let mut links = std::iter::successors(self.0.as_deref(), |link| link.outer.0.as_deref());
        links.find_map(|link| link.provision.value.downcast_ref().filter(|_| link.provision.origin == context.origin))
    }

    pub fn with(&self, provision: Provision) -> Self {
        Self(Some(Rc::new(Link { provision, outer: self.clone() })))
    }
}

/// A chain as deep as the tree must not be dropped by recursion.
impl Drop for Contexts {
    fn drop(&mut self) {
        while let Some(mut link) = self.0.take().and_then(Rc::into_inner) {
            self.0 = link.outer.0.take();
        }
    }
}

impl Runtime {
    pub fn contexts_at(&self, home: Home) -> Contexts {
        let of_component = home.component.and_then(|scope| self.holdings.contexts(scope));
        of_component.or_else(|| self.tree.info.get(home.node).map(|info| &info.contexts)).cloned().unwrap_or_default()
    }
}
