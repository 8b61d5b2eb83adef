//! `<List>`: one piece of markup for each item of a changing list.

use std::fmt::Debug;
use std::hash::Hash;
use std::marker::PhantomData;
use std::panic::Location;
use std::rc::Rc;

use oxel_reactive::untrack;

use super::component::{Component, ComponentProps};
use super::element::Element;
use super::prop::{IntoProp, Source, shareable};
use super::regions::{Region, destroy_all};
use super::required::{Given, Supplied, required_props};
use super::rows::MountedRows;
use crate::base::error::{Origin, Problem};
use crate::base::value::IntoValue;
use crate::world::owners::Roots;

/// Mounts its child function once for each item of `array`, and keeps up as that changes.
///
/// An item whose key is still there keeps its nodes and their state, and moves to its new place.
/// Its child function does not run again, so put what changes about an item in a signal. That function may take the
/// item's index as a second parameter.
///
/// ```
/// # use oxel::prelude::*;
/// # let mut game = Headless::new(320, 180);
/// let hearts = use_signal(vec![0, 1, 2]);
/// game.mount(scene! {
///     <List array={hearts} itemKey={|heart| *heart} empty={|| scene! { <text text="Game over" /> }}>
///         {|heart| scene! { <rectangle position={[heart * 10, 0]} size={[8, 8]} /> }}
///     </List>
/// });
/// ```
#[expect(non_snake_case, reason = "it is a component")]
pub fn List<T: 'static, K: Eq + Hash + Debug + 'static>(props: ListTag<T, K>) -> Element {
    let ListTag { origin, array, item_key, empty, children, .. } = props;
    let (Some(array), Some(mut item_key), Some(render)) = (array, item_key, children) else {
        return Element::default();
    };
    let mut read: Box<dyn FnMut() -> _> = match array {
        Source::Live(read) => read,
        Source::Absent => Box::new(|| Ok(Vec::new())),
        Source::Fixed(items) => {
            let mut items = Some(items);
            Box::new(move || items.take().unwrap_or(Ok(Vec::new())))
        }
    };
    let mut rows = MountedRows::new();
    let mut placeholder: Option<Roots> = None;

    Region::following(origin, move |region| {
        let fail = |problem: Problem, prop| region.fail(problem.of(prop).in_markup("<List>", origin));
        let items = match read() {
            Ok(items) => items,
            Err(problem) => return fail(problem, "array"),
        };
        untrack(|| {
            let keys: Vec<K> = items.iter().map(&mut item_key).collect();
            let difference = match rows.compare(&keys) {
                Ok(difference) => difference,
                Err(key) => {
                    return fail(
                        Problem::new(format!("two items have the key {key:?}; give each its own")),
                        "item_key",
                    );
                }
            };
            rows.remove_gone(&difference);
            if !items.is_empty() {
                destroy_all(&placeholder.take().unwrap_or_default());
            } else if let Some(empty) = empty.as_ref().filter(|_| placeholder.is_none()) {
                placeholder = Some(region.mount(empty.element()));
            }
            rows.add_and_arrange(difference, keys.into_iter().zip(items.into_iter().zip(0..)), region, |item| {
                let render = render.clone();
                Element::deferred(None, move || Ok(render(item)))
            });
            region.set_content(rows.roots().chain(placeholder.iter().flatten().copied()).collect());
        });
    })
}

required_props! {
    NeedsArray: "this tag needs its `array` prop";
    NeedsItemKey: "this tag needs its `itemKey` prop";
    NeedsChildren: "this tag needs a child";
}

type KeyOf<T, K> = Box<dyn FnMut(&T) -> K>;

/// Takes an item and its index.
type Render<T> = Rc<dyn Fn((T, usize)) -> Element>;

/// The props of [`List`].
pub struct ListTag<T, K, Needs = (Given, Given, Given)> {
    origin: Origin,
    array: Option<Source<Vec<T>>>,
    item_key: Option<KeyOf<T, K>>,
    empty: Option<Component>,
    children: Option<Render<T>>,
    needs: PhantomData<Needs>,
}

impl<T, K> ComponentProps for ListTag<T, K> {
    type Builder = ListTag<T, K, (NeedsArray, NeedsItemKey, NeedsChildren)>;

    fn builder() -> Self::Builder {
        ListTag {
            origin: Location::caller(),
            array: None,
            item_key: None,
            empty: None,
            children: None,
            needs: PhantomData,
        }
    }
}

impl<T: 'static, K: Eq + Hash + Debug + 'static, A, B, C> ListTag<T, K, (A, B, C)> {
    /// The items. Give it first, so that the closures after it know their type.
    #[track_caller]
    pub fn array<M>(self, items: impl IntoProp<Vec<T>, M>) -> ListTag<T, K, (Given, B, C)> {
        Self { array: Some(items.into_source()), ..self }.needing()
    }

    /// What tells one item from another. No two may have the same key.
    #[allow(non_snake_case, reason = "it is named after its prop")]
    pub fn itemKey(self, key_of: impl FnMut(&T) -> K + 'static) -> ListTag<T, K, (A, Given, C)> {
        Self { item_key: Some(Box::new(key_of)), ..self }.needing()
    }

    /// What to show while there are no items.
    pub fn empty<M>(self, component: impl IntoValue<Component, M>) -> Self {
        Self { empty: component.into_value().ok(), ..self }
    }

    /// The markup for one item. It may call hooks, which end with that markup.
    pub fn children(self, mut render: impl FnMut(T) -> Element + 'static) -> ListTag<T, K, (A, B, Given)> {
        self.children_with_two(move |item, _| render(item))
    }

    /// The same for a child with two parameters: the item, and the index that it has when it is mounted.
    #[doc(hidden)]
    pub fn children_with_two(
        self,
        mut render: impl FnMut(T, usize) -> Element + 'static,
    ) -> ListTag<T, K, (A, B, Given)> {
        Self { children: Some(Rc::new(shareable(move |(item, index)| render(item, index)))), ..self }.needing()
    }

    #[doc(hidden)]
    pub fn into_element(self) -> Element
    where
        A: Supplied,
        B: Supplied,
        C: Supplied,
    {
        List(self.needing())
    }

    fn needing<Needs>(self) -> ListTag<T, K, Needs> {
        let Self { origin, array, item_key, empty, children, .. } = self;
        ListTag { origin, array, item_key, empty, children, needs: PhantomData }
    }
}
