//! The handle by which a game reads and changes a node.

use std::any::TypeId;
use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;
use std::panic::Location;

use oxel_reactive::{Watch, flush, flush_once_for, is_flush_due, is_tracking, is_updating};

use super::catch_up::catch_up_with;
use super::runtime::{Kind, Runtime, peek_runtime, try_with_runtime, with_runtime};
use super::watches::{Dependency, NodePart, WatchKey};
use crate::base::error::{Checked, Origin, Problem};
use crate::base::validate::Validate;
use crate::base::warnings::warn;
use crate::tree::node::{Life, NodeId};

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
    pub(super) game: u32,
    pub(crate) key: NodeId,
    thread_bound: PhantomData<*const ()>,
}

/// A handle to a node: [`Node`], or that of one tag.
pub trait Handle: Copy + Into<Node> + FromNode + HasStateType + 'static {}

/// A sealed part of [`Handle`].
pub trait FromNode: Sized {
    /// Takes a node to be of this kind.
    #[doc(hidden)]
    fn assume(node: Node) -> Self;
}

/// A sealed part of [`Handle`].
pub trait HasStateType {
    /// The type of its nodes' state; `None` if any will do.
    #[doc(hidden)]
    fn state_type() -> Option<TypeId>;
}

impl Handle for Node {}
impl Validate for Node {}

impl FromNode for Node {
    fn assume(node: Node) -> Self {
        node
    }
}

impl HasStateType for Node {
    fn state_type() -> Option<TypeId> {
        None
    }
}

/// What a getter finds.
pub(crate) enum Answer<T> {
    Value(T),
    Unbound,
    Freed,
}

impl<T> Answer<T> {
    pub fn value(self) -> Option<T> {
        if let Self::Value(value) = self { Some(value) } else { None }
    }
}

/// What comes of a setter.
pub(crate) enum WriteOutcome<R> {
    Done(R),
    Refused(Problem),
    Dead,
    Freed,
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
}

impl Node {
    /// Uses the node's game, unless that has ended or has freed the node.
    #[inline]
    pub(crate) fn visit<R>(self, visit: impl FnOnce(&mut Runtime, Life) -> R) -> Option<R> {
        try_with_runtime(|runtime| {
            runtime.owners.note_use(self.key);
            let life = runtime.tree.life(self.key).filter(|_| runtime.game == self.game)?;
            Some(visit(runtime, life))
        })?
    }

    /// Answers a getter, reactively. `ask` captures only what `detail` is a hash of.
    #[inline]
    #[track_caller]
    pub(crate) fn ask<T: PartialEq + 'static, F: Fn(&mut Runtime, NodeId) -> T + Copy + 'static>(
        self,
        dependency: Dependency,
        detail: u64,
        ask: F,
    ) -> Answer<T> {
        if dependency != Dependency::Own {
            flush();
        } else if is_flush_due() || is_updating() {
            self.catch_up_for(Location::caller());
        }
        if is_tracking() {
            self.watch(dependency, detail, ask);
        }
        let answer = |runtime: &mut Runtime, life| {
            if life == Life::Unbound { Answer::Unbound } else { Answer::Value(ask(runtime, self.key)) }
        };
        self.visit(answer).unwrap_or(Answer::Freed)
    }

    /// A getter, whose neutral value is `None`.
    #[inline]
    #[track_caller]
    pub(crate) fn try_read<T: PartialEq + 'static, F: Fn(&mut Runtime, NodeId) -> T + Copy + 'static>(
        self,
        dependency: Dependency,
        ask: F,
    ) -> Option<T> {
        const { assert!(size_of::<F>() == 0, "a watch is known by the type of its closure alone") };
        let answer = self.ask(dependency, 0, ask);
        if matches!(answer, Answer::Freed) {
            self.warn_stale(Location::caller());
        }
        answer.value()
    }

    /// A getter, whose neutral value is the type's default.
    #[inline]
    #[track_caller]
    pub(crate) fn read<T: Default + PartialEq + 'static>(
        self,
        dependency: Dependency,
        ask: impl Fn(&mut Runtime, NodeId) -> T + Copy + 'static,
    ) -> T {
        self.try_read(dependency, ask).unwrap_or_default()
    }

    /// A getter of a tag's state, whose neutral value is that of the tag with no props.
    #[inline]
    #[track_caller]
    pub(crate) fn read_state<K: Kind + Default, T: PartialEq + 'static>(
        self,
        get: impl Fn(&K) -> T + Copy + 'static,
    ) -> T {
        let value = self.try_read(Dependency::Own, move |runtime, id| runtime.state(id).map(get));
        value.flatten().unwrap_or_else(|| get(&K::default()))
    }

    /// A setter. `None` if the node cannot be changed or `change` refused, which is warned of.
    #[inline]
    #[track_caller]
    pub(crate) fn write<R>(
        self,
        name: &'static str,
        change: impl FnOnce(&mut Runtime, NodeId) -> Checked<R>,
    ) -> Option<R> {
        catch_up_with(self.key);
        match self.try_write(change) {
            WriteOutcome::Done(result) => return Some(result),
            WriteOutcome::Refused(problem) => self.refuse(problem.of(name), Location::caller()),
            WriteOutcome::Dead => {}
            WriteOutcome::Freed => self.warn_stale(Location::caller()),
        }
        None
    }

    #[inline]
    pub(crate) fn try_write<R>(self, change: impl FnOnce(&mut Runtime, NodeId) -> Checked<R>) -> WriteOutcome<R> {
        let write = |runtime: &mut Runtime, life| {
            let outcome = match life {
                Life::Building | Life::Alive => change(runtime, self.key),
                Life::Unbound => Err(Problem::new("it is not mounted yet; set this as a prop, or in `use_mount`")),
                Life::Dead => return WriteOutcome::Dead,
            };
            runtime.note_change();
            runtime.owners.note_write(self.key);
            runtime.watches.touch(self.key);
            outcome.map_or_else(WriteOutcome::Refused, WriteOutcome::Done)
        };
        self.visit(write).unwrap_or(WriteOutcome::Freed)
    }

    #[cold]
    pub(crate) fn refuse(self, problem: Problem, origin: Origin) {
        let subject = self.visit(
            |runtime, life| if life == Life::Unbound { "a node".to_owned() } else { runtime.describe(self.key) },
        );
        warn(origin, problem.refusal(subject.as_deref().unwrap_or("a node"), origin));
    }

    /// A hook that finds out only now that it belongs to this node has done nothing wrong, and just ends.
    #[cold]
    pub(crate) fn warn_stale(self, origin: Origin) {
        if try_with_runtime(|runtime| runtime.owners.note_use(self.key)) != Some(true) {
            warn(origin, format!("a node was used after it was destroyed; check `is_alive()` first (at {origin})"));
        }
    }

    /// A stale reader that is none of its own may change it too, as a keyframe changes a sprite. That is rare, so for
    /// that there is only one flush for each line.
    #[cold]
    fn catch_up_for(self, site: Origin) {
        if !is_updating() {
            flush_once_for(site);
        }
        catch_up_with(self.key);
    }

    /// Subscribes the running effect to the answer of `ask`.
    fn watch<T: PartialEq + 'static, F: Fn(&mut Runtime, NodeId) -> T + Copy + 'static>(
        self,
        dependency: Dependency,
        detail: u64,
        ask: F,
    ) {
        let id = self.key;
        self.subscribe(dependency, (TypeId::of::<F>(), detail), &|| {
            let mut last = None;
            Watch::new(move || {
                let mut answer = None;
                if_bound(id, &mut |runtime| answer = Some(ask(runtime, id)));
                std::mem::replace(&mut last, answer) != last
            })
        });
    }

    /// This and [`if_bound`] are not generic, as a copy for each of hundreds of getters slows every build.
    #[inline(never)]
    fn subscribe(self, dependency: Dependency, getter: (TypeId, u64), make: &dyn Fn() -> Watch) {
        let part = if let Dependency::Part(part) = dependency { part } else { NodePart::Main };
        let key = WatchKey { part, getter: Some(getter) };
        let watch = self.visit(|runtime, _| runtime.watches.get_or_insert(self.key, key, dependency, make));
        watch.flatten().inspect(|watch| watch.track());
    }
}

#[inline(never)]
fn if_bound(id: NodeId, read: &mut dyn FnMut(&mut Runtime)) {
    with_runtime(|runtime| {
        if runtime.tree.life(id).is_some_and(|life| life != Life::Unbound) {
            read(runtime);
        }
    });
}

/// The tag, the id if any, and the slot with its generation: `<collider id="feet" 12v1>`.
impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let known = peek_runtime(|runtime| {
            let info = runtime.info.get(self.key).filter(|_| runtime.game == self.game)?;
            Some((info.tag, info.id().map(str::to_owned)))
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
