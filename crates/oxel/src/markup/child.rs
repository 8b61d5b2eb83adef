//! What may stand in braces among the children of a tag.

use std::panic::Location;

use super::component::Component;
use super::element::Element;
use super::regions::conditional;

/// What may stand in braces among children: an [`Element`], a [`Component`](crate::Component), an
/// `Option`, collection or iterator of those, or a closure that returns one.
///
/// A closure makes the child conditional. Whenever a signal that it read changes, what it gave is
/// destroyed and it runs again.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a child in markup",
    label = "expected markup, an `Option` or iterator of markup, or a closure that returns one",
    note = "to show a value as words, write `<text text={{value}} />`",
    note = "to give `<List>` a function by its name, write `{{move |item| function(item)}}`"
)]
pub trait IntoElement<Marker>: sealed::Child<Marker> {}

#[diagnostic::do_not_recommend]
impl<T: sealed::Child<M>, M> IntoElement<M> for T {}

mod sealed {
    pub trait Child<Marker> {
        #[track_caller]
        fn into_child(self) -> super::Element;
    }

    pub struct One;
    pub struct Many<M>(M);
    pub struct Live<M>(M);
}

impl sealed::Child<sealed::One> for Element {
    fn into_child(self) -> Element {
        self
    }
}

impl sealed::Child<sealed::One> for Component {
    fn into_child(self) -> Element {
        self.element()
    }
}

impl<I: IntoIterator<Item: sealed::Child<M>>, M> sealed::Child<sealed::Many<M>> for I {
    fn into_child(self) -> Element {
        self.into_iter().map(sealed::Child::into_child).collect()
    }
}

impl<F: FnMut() -> C + 'static, C: sealed::Child<M>, M> sealed::Child<sealed::Live<M>> for F {
    fn into_child(mut self) -> Element {
        conditional(Location::caller(), move || self().into_child())
    }
}

/// A child in braces.
#[track_caller]
pub fn element<M>(child: impl IntoElement<M>) -> Element {
    child.into_child()
}
