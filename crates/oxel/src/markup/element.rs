//! The inert description that markup gives.

use std::cell::RefCell;
use std::fmt;
use std::panic::Location;

use smallvec::SmallVec;

use super::tag::Blueprint;
use crate::error::Origin;
use crate::game::tags::GameSpec;
use crate::hooks::context::Provision;
use crate::{Error, Node};

/// Some markup, not yet mounted: what [`scene!`](crate::scene) gives and a component returns.
///
/// Its props are already evaluated, but its components have not run. Elements `collect` into one,
/// and the default is empty.
#[derive(Default)]
#[must_use = "an element does nothing until it is returned, mounted or spawned"]
pub struct Element {
    pub(crate) parts: SmallVec<[Part; 1]>,
}

/// A component's name, and where its tag is written.
pub(crate) type Named = (&'static str, Origin);

pub(crate) enum Part {
    Node(Box<Blueprint>),
    Component { name: Option<Named>, run: Box<dyn FnOnce() -> Result<Element, Error>> },
    Provider(Box<(Provision, Element)>),
    Game(Box<GameSpec>),
}

impl Element {
    /// Markup that is written only on mount, with its own hooks, as a component's is.
    pub(crate) fn deferred(name: Option<Named>, run: impl FnOnce() -> Result<Element, Error> + 'static) -> Self {
        Part::Component { name, run: Box::new(run) }.into()
    }

    /// A hidden node that holds a place among its siblings, and has `start` fill it.
    pub(crate) fn anchor(origin: Origin, start: impl FnOnce(Node) + 'static) -> Self {
        let mut blueprint = Blueprint::new("anchor", Box::new(super::regions::Anchor::default()), origin);
        blueprint.attachments.push(Box::new(start));
        Part::Node(blueprint).into()
    }

    pub(crate) fn take_parts(&mut self) -> SmallVec<[Part; 1]> {
        std::mem::take(&mut self.parts)
    }
}

impl From<Part> for Element {
    fn from(part: Part) -> Self {
        Self { parts: SmallVec::from_buf([part]) }
    }
}

thread_local! {
    /// While an element is being dropped: the parts that are still to go.
    static DROPPING: RefCell<Option<Vec<Part>>> = const { RefCell::new(None) };
}

/// Markup built in a loop can be deeper than the stack, so the outermost element drops the parts of all within it.
impl Drop for Element {
    #[inline]
    fn drop(&mut self) {
        if !self.parts.is_empty() {
            drop_in_turn(&mut self.parts);
        }
    }
}

fn drop_in_turn(parts: &mut SmallVec<[Part; 1]>) {
    /// Ends the turn-taking, even if a game's value panics as it is dropped.
    struct Outermost;
    impl Drop for Outermost {
        fn drop(&mut self) {
            DROPPING.take();
        }
    }
    let is_outermost = DROPPING.try_with(|waiting| {
        let mut waiting = waiting.borrow_mut();
        let is_outermost = waiting.is_none();
        waiting.get_or_insert_default().extend(parts.drain(..));
        is_outermost
    });
    if is_outermost == Ok(true) {
        let _outermost = Outermost;
        std::iter::from_fn(|| DROPPING.with_borrow_mut(|waiting| waiting.as_mut()?.pop())).for_each(drop);
    }
}

impl fmt::Debug for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = self.parts.iter().map(|part| match part {
            Part::Node(blueprint) => blueprint.tag,
            Part::Component { name, .. } => name.map_or("", |(name, _)| name),
            Part::Provider(_) => "Provider",
            Part::Game(_) => "Game",
        });
        f.write_str("Element")?;
        f.debug_list().entries(names).finish()
    }
}

impl Extend<Element> for Element {
    fn extend<I: IntoIterator<Item = Element>>(&mut self, elements: I) {
        elements.into_iter().for_each(|mut element| self.parts.append(&mut element.parts));
    }
}

impl FromIterator<Element> for Element {
    fn from_iter<I: IntoIterator<Item = Element>>(elements: I) -> Self {
        let mut all = Self::default();
        all.extend(elements);
        all
    }
}

/// What may stand in braces among children: an [`Element`], a [`Component`](crate::Component), an
/// `Option`, collection or iterator of those, or a closure that returns one.
///
/// A closure makes the child conditional. Whenever a signal that it read changes, what it gave is
/// destroyed and it runs again.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a child in markup",
    label = "expected markup, an `Option` or iterator of markup, or a closure that returns one",
    note = "to show a value as words, write `<text text={{value}} />`"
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

impl sealed::Child<sealed::One> for crate::Component {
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
        super::regions::conditional(Location::caller(), move || self().into_child())
    }
}

/// A child in braces.
#[track_caller]
pub fn element<M>(child: impl IntoElement<M>) -> Element {
    child.into_child()
}

/// Adds a sibling.
pub fn append(siblings: &mut Element, next: Element) {
    siblings.extend([next]);
}
