//! The builder behind every built-in tag.

use std::marker::PhantomData;
use std::panic::Location;

use oxel_reactive::{Timing, start_effect};

use super::component::Given;
use super::element::Part;
use super::mount::report;
use super::prop::Source;
use crate::error::{Checked, Origin};
use crate::hooks::events::EventKind;
use crate::hooks::home::{self, Subscriber};
use crate::runtime::{Runtime, with_runtime};
use crate::tree::NodeId;
use crate::tree::kind::Kind;
use crate::{Element, IntoProp, IntoValue, Node};

/// A built-in tag while [`scene!`](crate::scene) writes it. Each method is a prop.
///
/// `H` is the handle of the tag's node, so the props of `<collider>` are listed under
/// `Tag<Collider, A, B>`. `A` and `B` track the required props, and may change between versions.
#[must_use]
pub struct Tag<H, A = Given, B = Given> {
    blueprint: Box<Blueprint>,
    types: PhantomData<(H, A, B)>,
}

/// A node, described.
pub(crate) struct Blueprint {
    pub tag: &'static str,
    pub kind: Box<dyn Kind>,
    pub origin: Origin,
    pub handle: Option<Node>,
    /// The props that never change.
    pub writes: Vec<Write>,
    /// All else: reactive props, handlers, a script. These run a game's code.
    pub attachments: Vec<Box<dyn FnOnce(Node)>>,
    pub children: Element,
}

type Setter = Box<dyn FnOnce(&mut Runtime, NodeId) -> Checked>;

pub(crate) struct Write {
    pub origin: Origin,
    pub apply: Setter,
}

impl Blueprint {
    pub fn new(tag: &'static str, kind: Box<dyn Kind>, origin: Origin) -> Box<Self> {
        Box::new(Self {
            tag,
            kind,
            origin,
            handle: None,
            writes: Vec::new(),
            attachments: Vec::new(),
            children: Element::default(),
        })
    }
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

/// A required prop that is there.
#[diagnostic::on_unimplemented(message = "this tag needs its `{Self}` prop", label = "add it here")]
pub trait Supplied {}

/// One step removed from [`Supplied`], or the compiler would quote the impls below.
pub trait Settled {}

impl<T: Settled> Supplied for T {}

#[diagnostic::do_not_recommend]
impl Settled for Given {}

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

    pub(crate) fn attach(mut self, attach: impl FnOnce(Node) + 'static) -> Self {
        self.blueprint.attachments.push(Box::new(attach));
        self
    }

    /// An inline handler.
    pub(crate) fn handler<E: EventKind>(self, handler: impl FnMut(E::Payload) + 'static) -> Self {
        self.attach(move |node| E::subscribe(node, Subscriber::inline(node.key), Box::new(handler)))
    }

    /// A prop that is set once, at mount.
    #[track_caller]
    pub(crate) fn fixed_prop<T: 'static, R, M>(
        self,
        name: &'static str,
        set: impl FnOnce(&mut Runtime, NodeId, T) -> Checked<R> + 'static,
        value: impl IntoValue<T, M>,
    ) -> Self {
        self.write(name, set, value.into_value())
    }

    /// A prop that follows a signal or a closure.
    #[track_caller]
    pub(crate) fn prop<T: 'static, M>(
        self,
        name: &'static str,
        set: impl Fn(&mut Runtime, NodeId, T) -> Checked + Copy + 'static,
        value: impl IntoProp<T, M>,
    ) -> Self {
        self.prop_then(name, move |runtime, id, value| set(runtime, id, value).map(|()| false), |_| {}, value)
    }

    /// Like [`prop`](Self::prop), and each time that `set` gives true for a reactive value, `then`
    /// runs. Unlike `set` it may call a game's code.
    #[track_caller]
    pub(crate) fn prop_then<T: 'static, M>(
        self,
        name: &'static str,
        set: impl Fn(&mut Runtime, NodeId, T) -> Checked<bool> + Copy + 'static,
        then: fn(Node),
        value: impl IntoProp<T, M>,
    ) -> Self {
        let origin = Location::caller();
        match value.into_source() {
            Source::Fixed(value) => self.write(name, set, value),
            Source::Live(read) => self.attach(move |node| {
                let home = home::current();
                let follow = move || {
                    let value = home::at(home, &read);
                    match node.try_write(|runtime, id| set(runtime, id, value?)) {
                        Some(Ok(Some(true))) => then(node),
                        Some(Err(problem)) => report(node.key, problem.of(name), origin),
                        _ => {}
                    }
                };
                with_runtime(|runtime| runtime.scope_of(node.key)).run(|| start_effect(Timing::AtOnce, origin, follow));
            }),
        }
    }

    #[track_caller]
    fn write<T: 'static, R>(
        mut self,
        name: &'static str,
        set: impl FnOnce(&mut Runtime, NodeId, T) -> Checked<R> + 'static,
        value: Checked<T>,
    ) -> Self {
        let apply = move |runtime: &mut Runtime, id| {
            value.and_then(|value| set(runtime, id, value)).map(drop).map_err(|problem| problem.of(name))
        };
        self.blueprint.writes.push(Write { origin: Location::caller(), apply: Box::new(apply) });
        self
    }
}
