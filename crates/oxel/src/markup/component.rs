//! What the code that `#[component]` writes calls, and components as values.

use std::fmt;
use std::panic::Location;
use std::rc::Rc;

use super::element::Element;
use super::prop::{Callback, Function, IntoProp, Prop, Source, shareable, written_here};
use crate::base::error::{Checked, Error, Origin, Problem};
use crate::base::value::{Converted, IntoValue};
use crate::base::warnings::warn;

/// The finished props of a component.
#[diagnostic::on_unimplemented(message = "this function is not a component", label = "put `#[component]` above it")]
pub trait ComponentProps {
    /// The props before any is given.
    type Builder;

    /// Starts a tag.
    #[track_caller]
    fn builder() -> Self::Builder;
}

/// The props of a component that requires none.
#[diagnostic::on_unimplemented(
    message = "this component has required props",
    label = "wrap it in a closure that gives them: `|| scene! {{ <Name prop={{...}} /> }}`"
)]
pub trait Standalone: ComponentProps<Builder = Self> {}

/// Starts the tag of a component.
#[track_caller]
pub fn component<P: ComponentProps>(_: impl FnOnce(P) -> Element) -> P::Builder {
    P::builder()
}

/// Where a component's tag stands, and the first bad value that it was given.
#[derive(Debug)]
pub struct Site {
    name: &'static str,
    origin: Origin,
    error: Option<Box<Error>>,
}

impl Site {
    /// The site of the caller.
    #[track_caller]
    pub fn new(name: &'static str) -> Self {
        Self { name, origin: Location::caller(), error: None }
    }

    /// Converts a prop's value, keeping a failure for the mount.
    #[track_caller]
    pub fn keep<T, M>(&mut self, prop: &'static str, value: impl IntoValue<T, M>) -> Option<T> {
        let origin = Location::caller();
        let converted = value.into_value().map_err(|problem| blame(self.name, prop, problem, origin));
        converted.map_err(|error| self.error.get_or_insert(Box::new(error))).ok()
    }

    /// Converts a prop's default.
    pub fn convert<T, M>(&self, prop: &'static str, value: impl IntoValue<T, M>) -> Result<T, Error> {
        value.into_value().map_err(|problem| blame(self.name, prop, problem, self.origin))
    }

    /// Makes a reactive prop, owned by the component that is running.
    #[track_caller]
    pub fn prop<T: Clone + 'static>(
        &self,
        prop: &'static str,
        source: Option<Source<T>>,
    ) -> Result<Option<Prop<T>>, Error> {
        let (name, origin) = (self.name, self.origin);
        let Some(source) = source else { return Ok(None) };
        let refuse = move |problem| warn(origin, blame(name, prop, problem, origin).to_string());
        Prop::new(source, refuse).map(Some).map_err(|problem| blame(name, prop, problem, origin))
    }

    /// An element that runs the component when it is mounted.
    pub fn defer(mut self, run: impl FnOnce(&Self) -> Result<Element, Error> + 'static) -> Element {
        Element::deferred(Some((self.name, self.origin)), move || {
            self.error.take().map_or_else(|| run(&self), |error| Err(*error))
        })
    }
}

fn blame(component: &str, prop: &'static str, problem: Problem, origin: Origin) -> Error {
    problem.of(prop).in_markup(&format!("<{component}>"), origin)
}

/// A value for a `Prop`.
#[track_caller]
pub fn source<T, M>(value: impl IntoProp<T, M>) -> Option<Source<T>> {
    Some(value.into_source()).filter(|source| !matches!(source, Source::Absent))
}

/// A value for a `Prop` that has no default.
#[track_caller]
pub fn required_source<T, M>(value: impl IntoProp<T, M>) -> Option<Source<T>> {
    Some(value.into_source())
}

/// A closure for a `Callback`.
pub fn function<A: 'static, R: 'static>(function: impl FnMut(A) -> R + 'static) -> Option<Function<A, R>> {
    Some(written_here(shareable(function)))
}

/// Makes a callback, owned by the component that is running.
#[track_caller]
pub fn callback<A: 'static, R: 'static>(function: Option<Function<A, R>>) -> Option<Callback<A, R>> {
    Some(Callback::keep(function?))
}

/// A prop that is required or has a default.
pub fn given<T>(prop: Option<T>) -> T {
    prop.expect("the builder's type says that it was given")
}

/// A component that needs no more props, as a value: to keep in a table, or to pass as a prop.
///
/// A prop of this type takes a `#[component]` function without required props, or a closure that
/// returns markup. Between tags, `{component}` mounts it.
#[derive(Clone)]
pub struct Component(Rc<dyn Fn() -> Element>);

impl Component {
    /// A component from a closure that returns markup. It runs once for each mount, and may call hooks.
    pub fn new(render: impl Fn() -> Element + 'static) -> Self {
        Self(Rc::new(render))
    }

    /// A tag of it.
    pub fn element(&self) -> Element {
        let render = self.0.clone();
        Element::deferred(None, move || Ok(render()))
    }
}

impl fmt::Debug for Component {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Component")
    }
}

pub struct WithoutProps<P>(P);

#[diagnostic::do_not_recommend]
impl<F: Fn() -> Element + 'static> IntoValue<Component, Converted> for F {
    fn into_value(self) -> Checked<Component> {
        Ok(Component::new(self))
    }
}

#[diagnostic::do_not_recommend]
impl<F: Fn(P) -> Element + 'static, P: Standalone> IntoValue<Component, WithoutProps<P>> for F {
    fn into_value(self) -> Checked<Component> {
        Ok(Component::new(move || self(P::builder())))
    }
}
