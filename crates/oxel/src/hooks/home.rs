//! On whose behalf a game's code is running, and so who owns the hooks that it calls.

use std::cell::Cell;

use oxel_reactive::Scope;

use crate::runtime::{Runtime, peek_runtime, with_runtime};
use crate::tree::NodeId;

/// Where in the game some code was written.
#[derive(Clone, Copy, Default)]
pub(crate) struct Home {
    pub component: Option<Scope>,
    /// The node that it stands in or on. Null at the top of the game.
    pub node: NodeId,
}

/// Whoever gave a callback.
#[derive(Clone, Copy)]
pub(crate) struct Subscriber {
    pub home: Home,
    /// The callback ends when this does. An inline handler has none, and ends with its node.
    pub owner: Option<Scope>,
}

thread_local! {
    static HOME: Cell<Option<Home>> = const { Cell::new(None) };
    /// How many nodes this thread has built.
    static SERIAL: Cell<u64> = const { Cell::new(0) };
    /// Whether a mount now would count as spawned by the callback that is running.
    static IS_NOTICING: Cell<bool> = const { Cell::new(false) };
    /// Whether the panic that is under way has been placed.
    static IS_PANIC_PLACED: Cell<bool> = const { Cell::new(false) };
}

pub(crate) fn current() -> Home {
    HOME.get().unwrap_or_default()
}

pub(crate) fn next_serial() -> u64 {
    SERIAL.replace(SERIAL.get() + 1)
}

/// Runs a game's code as written at `home`. If it panics, a note says where that is.
#[inline]
pub(crate) fn at<R>(home: Home, body: impl FnOnce() -> R) -> R {
    struct Restore(Option<Home>);
    impl Drop for Restore {
        #[cold]
        fn drop(&mut self) {
            place_panic(HOME.replace(self.0), self.0.is_none());
        }
    }
    let on_panic = Restore(HOME.replace(Some(home)));
    let result = body();
    HOME.set(std::mem::ManuallyDrop::new(on_panic).0);
    result
}

fn place_panic(home: Option<Home>, is_outermost: bool) {
    if !IS_PANIC_PLACED.replace(!is_outermost)
        && let Some(place) = home.and_then(|home| peek_runtime(|runtime| runtime.describe_home(home)))
    {
        eprintln!("oxel: the panic came from {place}");
    }
}

/// Runs `body` without its mounts counting as spawned by the callback that is running.
pub(crate) fn unnoticed<R>(body: impl FnOnce() -> R) -> R {
    noticing(false, body)
}

#[inline]
fn noticing<R>(is_noticing: bool, body: impl FnOnce() -> R) -> R {
    let outer = IS_NOTICING.replace(is_noticing);
    let result = body();
    IS_NOTICING.set(outer);
    result
}

pub(crate) fn note_spawned(roots: &[NodeId]) {
    if IS_NOTICING.get() {
        with_runtime(|runtime| runtime.holdings.spawned.extend_from_slice(roots));
    }
}

/// Makes a scope end when the last of `roots` does.
pub(crate) fn hold(scope: Scope, roots: &[NodeId]) {
    if !with_runtime(|runtime| runtime.holdings.hold(scope, roots, &mut runtime.tree)) {
        scope.stop();
    }
}

impl Subscriber {
    /// The caller of a hook.
    pub fn here() -> Self {
        Self { home: current(), owner: Some(Scope::current()) }
    }

    /// The writer of a handler or a script on a tag.
    pub fn inline(node: NodeId) -> Self {
        Self { home: Home { node, ..current() }, owner: None }
    }

    #[inline]
    pub fn is_running(&self) -> bool {
        self.owner.is_none_or(Scope::is_running)
    }

    /// Runs a callback, untracked. The hooks that it calls go with what it spawns, or if it spawns
    /// nothing, with its subscriber.
    #[inline]
    pub fn call<R>(&self, callback: impl FnOnce() -> R) -> R {
        let since = SERIAL.get();
        let (result, hooks) = at(self.home, || noticing(true, || Scope::collect(callback)));
        hooks.inspect(|&hooks| self.keep(hooks, since));
        result
    }

    /// Runs an effect. The hooks that it calls go with what it spawns, or if it spawns nothing,
    /// end before it runs again.
    pub fn call_tracked<R>(&self, effect: impl FnOnce() -> R) -> R {
        let since = SERIAL.get();
        let (result, hooks) = at(self.home, || noticing(true, || Scope::collect_tracked(effect)));
        if let Some(hooks) = hooks.filter(|&hooks| !self.give_to_spawned(hooks, since)) {
            Scope::current().adopt(hooks);
        }
        result
    }

    #[cold]
    fn keep(&self, hooks: Scope, since: u64) {
        if !self.give_to_spawned(hooks, since) {
            self.owner.unwrap_or_else(|| with_runtime(|runtime| runtime.scope_of(self.home.node))).adopt(hooks);
        }
    }

    fn give_to_spawned(&self, hooks: Scope, since: u64) -> bool {
        let roots = with_runtime(|runtime| {
            let is_new = |&id: &NodeId| runtime.tree.info.get(id).is_none_or(|info| info.serial >= since);
            let roots: Vec<NodeId> = runtime.holdings.spawned.iter().rev().copied().take_while(is_new).collect();
            if !roots.is_empty() {
                runtime.holdings.open(hooks, None, runtime.contexts_at(self.home));
            }
            roots.into_iter().rev().collect::<Vec<_>>()
        });
        if !roots.is_empty() {
            hold(hooks, &roots);
        }
        !roots.is_empty()
    }
}

/// Runs many callbacks in a row, each as [`Subscriber::call`] would, setting up only once what all have in common.
pub(crate) struct Turns(());

impl Turns {
    #[inline]
    pub fn run(body: impl FnOnce(&Self)) {
        Subscriber::here().call(|| body(&Self(())));
    }

    #[inline]
    pub fn call<R>(&self, subscriber: &Subscriber, callback: impl FnOnce() -> R) -> R {
        let since = SERIAL.get();
        HOME.replace(Some(subscriber.home));
        let result = callback();
        Scope::take_collected().inspect(|&hooks| subscriber.keep(hooks, since));
        result
    }
}

impl Runtime {
    /// The scope that ends with a node; the game's if that is gone.
    pub fn scope_of(&mut self, id: NodeId) -> Scope {
        match self.tree.info.get_mut(id) {
            Some(info) => *info.scope.get_or_insert_with(Scope::create),
            None => Scope::fallback(),
        }
    }

    /// The node that stands for a subscriber: the first living root of its hooks or its component.
    pub fn node_of(&mut self, subscriber: Subscriber) -> Option<NodeId> {
        let Subscriber { home, owner } = subscriber;
        let mut root_of = |scope: Option<Scope>| self.holdings.first_root(scope?, &self.tree);
        let top = Some(self.tree.root).filter(|_| home.node == NodeId::default());
        root_of(owner)
            .or_else(|| root_of(home.component))
            .or(top)
            .or(Some(home.node).filter(|&node| self.tree.is_alive(node)))
    }

    fn describe_home(&self, home: Home) -> String {
        // A hook's home is the node that its component stands in, which says less than the component's own.
        let is_own = self.tree.info.get(home.node).is_some_and(|info| info.component == home.component);
        let root = home.component.filter(|_| !is_own).and_then(|scope| self.holdings.last_known_root(scope));
        let node =
            root.into_iter().chain([home.node]).find(|&id| self.tree.get(id).is_some()).map(|id| self.describe(id));
        match (home.component.and_then(|scope| self.holdings.name(scope)), node) {
            (Some(component), Some(node)) => format!("the component <{component}>, at {node}"),
            (Some(component), None) => format!("the component <{component}>"),
            (None, node) => node.unwrap_or_else(|| "a hook outside every component".to_owned()),
        }
    }
}
