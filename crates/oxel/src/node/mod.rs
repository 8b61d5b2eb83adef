//! The handle by which a game reads and changes a node.

mod family;
mod props;
mod spatial;

use std::any::TypeId;
use std::fmt;
use std::marker::PhantomData;
use std::panic::Location;

use oxel_reactive::is_tracking;

use crate::error::{Checked, Origin, Problem};
use crate::runtime::{Runtime, peek_runtime, try_with_runtime};
use crate::tree::kind::Kind;
use crate::tree::{Life, NodeId, watch};
use crate::warnings::warn;

/// Any node. The handle of each tag, such as [`Collider`](crate::Collider), derefs to this.
///
/// A handle is `Copy` and names one node for good. Its getters are reactive inside an effect, a
/// computed or a prop's closure.
///
/// Using a handle never ends a game. Before its node is mounted, getters give neutral values and
/// setters are refused with a warning. After [`destroy`](Self::destroy) the node can be read until
/// its exit events have been delivered. From then on getters give neutral values and setters do
/// nothing, with one warning for each line of the game that tries.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node {
    game: u32,
    pub(crate) key: NodeId,
    thread_bound: PhantomData<*const ()>,
}

/// A handle to a node: [`Node`], or that of one tag.
pub trait Handle: Copy + Into<Node> + sealed::Typed + 'static {}

pub(crate) mod sealed {
    pub trait Typed: Sized {
        /// Takes a node to be of this kind.
        fn assume(node: super::Node) -> Self;
        /// The type of its nodes' state; `None` if any will do.
        fn state_type() -> Option<std::any::TypeId>;
    }
}

impl Handle for Node {}

impl sealed::Typed for Node {
    fn assume(node: Node) -> Self {
        node
    }

    fn state_type() -> Option<TypeId> {
        None
    }
}

impl Runtime {
    #[inline]
    pub fn handle<H: Handle>(&self, id: NodeId) -> H {
        H::assume(Node { game: self.game, key: id, thread_bound: PhantomData })
    }

    /// The node that a handle names, if it is alive and of this game.
    pub fn living(&self, node: Node) -> Option<NodeId> {
        (node.game == self.game && self.tree.is_alive(node.key)).then_some(node.key)
    }

    /// Names a node for a message: its tag, the nearest id, and the component that wrote it.
    #[cold]
    pub fn describe(&self, id: NodeId) -> String {
        let name = |id: NodeId| match &self.tree.info[id] {
            crate::tree::NodeInfo { tag, id: Some(name), .. } => format!("<{tag} id=\"{name}\">"),
            info => format!("<{}>", info.tag),
        };
        let mut text = name(id);
        if let Some(named) =
            self.tree.lineage(id).find(|&up| self.tree.info[up].id.is_some()).filter(|&named| named != id)
        {
            text += &format!(" in {}", name(named));
        }
        if let Some(component) = self.tree.info[id].component.and_then(|scope| self.holdings.name(scope)) {
            text += &format!(" of <{component}>");
        }
        text
    }
}

impl Node {
    /// Uses the node's game, unless that has ended or has freed the node.
    #[inline]
    pub(crate) fn visit<R>(self, visit: impl FnOnce(&mut Runtime, Life) -> R) -> Option<R> {
        try_with_runtime(|runtime| {
            let life = runtime.tree.life(self.key).filter(|_| runtime.game == self.game)?;
            Some(visit(runtime, life))
        })?
    }

    /// Answers a getter, reactively. `ask` captures only what `detail` is a hash of. `None` for a
    /// node that is unbound or freed.
    #[inline]
    pub(crate) fn ask<T: PartialEq + 'static, F: Fn(&mut Runtime, NodeId) -> T + Copy + 'static>(
        self,
        detail: u64,
        ask: F,
    ) -> Option<Option<T>> {
        let id = self.key;
        self.visit(|runtime, life| {
            if is_tracking() {
                let is_bound = move |runtime: &Runtime| runtime.tree[id].life != Life::Unbound;
                runtime
                    .watch(id, (TypeId::of::<F>(), detail), move |runtime| is_bound(runtime).then(|| ask(runtime, id)));
            }
            (life != Life::Unbound).then(|| ask(runtime, id))
        })
    }

    /// A getter, whose neutral value is `None`.
    #[inline]
    #[track_caller]
    pub(crate) fn try_read<T: PartialEq + 'static, F: Fn(&mut Runtime, NodeId) -> T + Copy + 'static>(
        self,
        ask: F,
    ) -> Option<T> {
        const { assert!(size_of::<F>() == 0, "a watch is known by the type of its closure alone") };
        let answer = self.ask(0, ask);
        if answer.is_none() {
            warn_stale(Location::caller());
        }
        answer.flatten()
    }

    /// A getter, whose neutral value is the type's default.
    #[inline]
    #[track_caller]
    pub(crate) fn read<T: Default + PartialEq + 'static>(
        self,
        ask: impl Fn(&mut Runtime, NodeId) -> T + Copy + 'static,
    ) -> T {
        self.try_read(ask).unwrap_or_default()
    }

    /// A getter of a tag's state, whose neutral value is that of the tag with no props.
    #[inline]
    #[track_caller]
    pub(crate) fn read_state<K: Kind + Default, T: PartialEq + 'static>(
        self,
        get: impl Fn(&K) -> T + Copy + 'static,
    ) -> T {
        self.try_read(move |runtime, id| get(runtime.state_of(id))).unwrap_or_else(|| get(&K::default()))
    }

    /// A setter. `None` if the node cannot be changed or `change` refused, which is warned of.
    #[inline]
    #[track_caller]
    pub(crate) fn write<R>(
        self,
        name: &'static str,
        change: impl FnOnce(&mut Runtime, NodeId) -> Checked<R>,
    ) -> Option<R> {
        let origin = Location::caller();
        match self.try_write(change) {
            Some(Ok(result)) => return result,
            Some(Err(problem)) => self.refuse(problem.of(name), origin),
            None => warn_stale(origin),
        }
        None
    }

    /// `None` for a node that is freed, and `Some(Ok(None))` for one that is dead.
    #[inline]
    pub(crate) fn try_write<R>(
        self,
        change: impl FnOnce(&mut Runtime, NodeId) -> Checked<R>,
    ) -> Option<Checked<Option<R>>> {
        let (outcome, is_watched) = self.visit(|runtime, life| {
            let outcome = match life {
                Life::Building | Life::Alive => change(runtime, self.key).map(Some),
                Life::Unbound => Err(Problem::new("it is not mounted yet; set this as a prop, or in `use_mount`")),
                Life::Dead => Ok(None),
            };
            runtime.is_drawn = false;
            runtime.watches.touch(self.key);
            (outcome, runtime.watches.has_touched())
        })?;
        if is_watched {
            watch::notify_touched();
        }
        Some(outcome)
    }

    #[cold]
    pub(crate) fn refuse(self, problem: Problem, origin: Origin) {
        let subject = self.visit(
            |runtime, life| if life == Life::Unbound { "a node".to_owned() } else { runtime.describe(self.key) },
        );
        warn(origin, problem.refusal(subject.as_deref().unwrap_or("a node"), origin));
    }
}

#[cold]
pub(crate) fn warn_stale(origin: Origin) {
    warn(origin, format!("a node was used after it was destroyed; check `is_alive()` first (at {origin})"));
}

/// The tag, the id if any, and the slot with its generation: `<collider id="feet" 12v1>`.
impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let known = peek_runtime(|runtime| {
            let info = runtime.tree.info.get(self.key).filter(|_| runtime.game == self.game)?;
            Some((info.tag, info.id.clone()))
        });
        let (tag, id) = known.flatten().unwrap_or(("destroyed", None));
        let id = id.map(|id| format!(" id=\"{id}\"")).unwrap_or_default();
        write!(f, "<{tag}{id} {:?}>", slotmap::Key::data(&self.key))
    }
}

impl fmt::Debug for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
