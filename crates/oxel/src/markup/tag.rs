//! The builder behind every built-in tag.

use std::marker::PhantomData;
use std::panic::Location;

use oxel_reactive::{Timing, start_effect};

use super::element::{Blueprint, Element, Part, PropWrite};
use super::mounting::report;
use super::optional::IntoFixed;
use super::prop::Source;
use super::required::{Given, Supplied};
use crate::base::error::{Checked, Error};
use crate::tree::node::NodeId;
use crate::world::call_context::{current_context, in_context};
use crate::world::events::EventKind;
use crate::world::node::{Node, WriteOutcome};
use crate::world::runtime::{Kind, Runtime, with_runtime};
use crate::world::subscriber::Subscriber;

/// A built-in tag while [`scene!`](crate::scene) writes it. Each method is a prop.
///
/// `H` is the handle of the tag's node, so the props of `<collider>` are listed under
/// `Tag<Collider, A, B>`. `A` and `B` track the required props, and may change between versions.
#[must_use]
pub struct Tag<H, A = Given, B = Given> {
    blueprint: Box<Blueprint>,
    types: PhantomData<(H, A, B)>,
}

/// A handle that `ref` can bind to a tag whose handle is `H`: an `H`, an `Option<H>` or a [`Node`].
pub trait RefTo<H>: Sized {
    #[doc(hidden)]
    fn into_ref(self) -> Target;
}

pub struct Target(pub(crate) Option<Node>);

/// [`RefTo`] the other way round. Asked that way, the compiler does not offer `*handle`, which only hides the mistake.
#[diagnostic::on_unimplemented(
    message = "this tag's `ref` takes a `{Self}`, not a `{R}`",
    label = "make it with `use_node::<{Self}>()`"
)]
pub trait TakesRef<R> {
    fn target(handle: R) -> Target;
}

#[diagnostic::do_not_recommend]
impl<H, R: RefTo<H>> TakesRef<R> for H {
    fn target(handle: R) -> Target {
        handle.into_ref()
    }
}

impl<H, A, B> Tag<H, A, B> {
    #[track_caller]
    pub(crate) fn new(tag: &'static str, kind: impl Kind) -> Self {
        Self { blueprint: Blueprint::new(tag, Box::new(kind), Location::caller()), types: PhantomData }
    }

    /// Binds a handle from [`use_node`](crate::use_node) to the node: anything that is a [`RefTo<H>`].
    pub fn r#ref<R>(mut self, handle: R) -> Self
    where
        H: TakesRef<R>,
    {
        self.blueprint.handle = H::target(handle).0;
        self
    }

    #[doc(hidden)]
    pub fn children(mut self, children: Element) -> Self {
        self.blueprint.children = children;
        self
    }

    #[doc(hidden)]
    pub fn into_element(self) -> Element
    where
        A: Supplied,
        B: Supplied,
    {
        Part::Node(self.blueprint).into()
    }

    /// The same tag, with other required props still to come.
    pub(crate) fn needing<C, D>(self) -> Tag<H, C, D> {
        Tag { blueprint: self.blueprint, types: PhantomData }
    }

    /// Adds props to markup that is one tag of this kind.
    #[cfg(test)]
    pub(crate) fn rewrite<C, D>(mut element: Element, write: impl FnOnce(Self) -> Tag<H, C, D>) -> Element {
        let Some(Part::Node(blueprint)) = element.parts.pop() else { panic!("the markup is no tag") };
        Part::Node(write(Self { blueprint, types: PhantomData }).blueprint).into()
    }

    pub(crate) fn attach(mut self, attach: impl FnOnce(Node) + 'static) -> Self {
        self.blueprint.attachments.push(Box::new(attach));
        self
    }

    /// Gives its props to a node that is there already, and makes none.
    pub(crate) fn apply_to(self, node: Node) -> Result<(), Error> {
        let Blueprint { tag, writes, attachments, .. } = *self.blueprint;
        #[cfg(feature = "dev")]
        let writes = super::overrides::overridden(self.blueprint.origin, writes);
        for PropWrite { origin, apply } in writes {
            with_runtime(|runtime| apply(runtime, node.key))
                .map_err(|problem| problem.in_markup(&format!("<{tag}>"), origin))?;
        }
        attachments.into_iter().for_each(|attach| attach(node));
        Ok(())
    }

    /// An inline handler.
    pub(crate) fn handler<E: EventKind>(self, handler: impl FnMut(E::Payload) + 'static) -> Self {
        self.attach(move |node| E::subscribe(node, Subscriber::inline(node.key), Box::new(handler)))
    }

    /// A prop that is set once, at mount.
    #[track_caller]
    pub(crate) fn fixed_prop<T: 'static, M>(
        self,
        name: &'static str,
        apply: impl FnOnce(&mut Runtime, NodeId, T) -> Checked<FollowUp> + 'static,
        value: impl IntoFixed<T, M>,
    ) -> Self {
        match value.into_fixed() {
            Some(value) => self.write(name, apply, value),
            None => self,
        }
    }

    /// Runs `prepare` as the node is built, in its turn among the props.
    #[track_caller]
    pub(crate) fn on_build(self, prepare: impl FnOnce(&mut Runtime, NodeId) + 'static) -> Self {
        let apply = |runtime: &mut Runtime, id, ()| {
            prepare(runtime, id);
            Ok(FollowUp(None))
        };
        self.write("", apply, Ok(()))
    }

    /// A prop that may follow a signal or a closure.
    #[track_caller]
    #[inline]
    pub(crate) fn prop_from<T: 'static>(
        self,
        name: &'static str,
        apply: impl Fn(&mut Runtime, NodeId, T) -> Checked<FollowUp> + Copy + 'static,
        source: Source<T>,
    ) -> Self {
        let origin = Location::caller();
        match source {
            Source::Fixed(value) => self.write(name, apply, value),
            Source::Absent => self,
            Source::Live(mut read) => self.attach(move |node| {
                let context = current_context();
                let follow = move || {
                    let value = in_context(context, &mut read);
                    match node.try_write(|runtime, id| apply(runtime, id, value?)) {
                        WriteOutcome::Done(follow_up) => follow_up.run(node),
                        WriteOutcome::Refused(problem) => report(node.key, problem.of(name), origin),
                        WriteOutcome::Dead | WriteOutcome::Freed => {}
                    }
                };
                with_runtime(|runtime| runtime.scope_of(node.key))
                    .run(|| start_effect(Timing::Binding, origin, follow));
            }),
        }
    }

    /// Like [`prop_from`](Self::prop_from), for one without a default.
    #[track_caller]
    pub(crate) fn required_prop<T: 'static>(
        self,
        name: &'static str,
        apply: impl Fn(&mut Runtime, NodeId, T) -> Checked<FollowUp> + Copy + 'static,
        source: Source<T>,
    ) -> Self {
        match source {
            Source::Absent => self.write(name, apply, Err(Source::<T>::needs_value())),
            source => self.prop_from(name, apply, source),
        }
    }

    #[track_caller]
    fn write<T: 'static>(
        mut self,
        name: &'static str,
        apply: impl FnOnce(&mut Runtime, NodeId, T) -> Checked<FollowUp> + 'static,
        value: Checked<T>,
    ) -> Self {
        self.blueprint.writes.push(PropWrite::new(name, apply, value));
        self
    }
}

impl PropWrite {
    #[track_caller]
    pub fn new<T: 'static>(
        name: &'static str,
        apply: impl FnOnce(&mut Runtime, NodeId, T) -> Checked<FollowUp> + 'static,
        value: Checked<T>,
    ) -> Self {
        let apply = move |runtime: &mut Runtime, id| {
            value.and_then(|value| apply(runtime, id, value)).map(drop).map_err(|problem| problem.of(name))
        };
        Self { origin: Location::caller(), apply: Box::new(apply) }
    }
}

/// What is left to do after a prop of a started node has changed. Unlike the change itself, it may call a game's code.
pub(crate) struct FollowUp(pub Option<fn(Node)>);

impl FollowUp {
    pub fn run(self, node: Node) {
        self.0.inspect(|follow_up| follow_up(node));
    }
}

impl From<()> for FollowUp {
    fn from((): ()) -> Self {
        Self(None)
    }
}

impl Node {
    /// The setter of a prop.
    #[track_caller]
    pub(crate) fn set_prop<T>(
        self,
        name: &'static str,
        apply: impl FnOnce(&mut Runtime, NodeId, T) -> Checked<FollowUp>,
        value: Checked<T>,
    ) {
        if let Some(follow_up) = self.write(name, |runtime, id| apply(runtime, id, value?)) {
            follow_up.run(self);
        }
    }
}
