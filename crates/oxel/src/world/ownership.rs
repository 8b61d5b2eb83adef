//! Decides who owns the hooks and the values that a callback makes.
//!
//! A hook belongs to whatever the code that calls it belongs to. But one that a callback makes, and that uses a node
//! which the same call has made, belongs to that node. A closure cannot be looked into, so such a hook is observed as
//! it runs, until it has shown which it is.

use std::cell::Cell;
use std::rc::Rc;

use oxel_reactive::{Scope, is_flushing};
use rustc_hash::FxHashSet;

use super::owners::{Call, Hook, HookKind, NewNodes, Owner, Probe, Roots};
use super::runtime::{Runtime, try_with_runtime, with_runtime};
use super::subscriber::Subscriber;
use crate::base::error::Origin;
use crate::base::warnings::warn;
use crate::tree::node::{Life, NodeId};

/// Of the hooks from one line that have outlasted their nodes without doing anything, so many are kept. They may be
/// waiting for something, but more of them are a gun's leftovers.
const MAX_SILENT_HOOKS: usize = 16;

/// Callbacks that leave something with one owner in so many frames in a row, or so often at all, are taken to leak.
const MAX_GROWING_FRAMES: u32 = 120;
const MAX_GROWING_CALLS: u32 = 10_000;

/// Makes a scope that has an [`Owner`] end when the last of `roots` does.
pub(crate) fn tie_to_roots(scope: Scope, roots: &[NodeId]) {
    let has_ended = with_runtime(|Runtime { owners, tree, info, .. }| {
        let owner = &mut owners.by_scope[scope];
        owner.roots.extend(roots.iter().rev().copied().filter(|&root| tree.is_alive(root)));
        owner.living = owner.roots.len();
        owner.roots.iter().for_each(|&root| info[root].holders.push(scope));
        owners.ended.extend(owner.roots.is_empty().then_some(scope));
        owner.roots.is_empty()
    });
    if has_ended {
        scope.stop();
    }
}

/// Gives each hook and value that one call has made to its owner: a new node, or else `owner`.
#[cold]
pub(super) fn hand_out(values: Scope, owner: Scope) {
    let Some(Call { hooks, refs, spawned }) = try_with_runtime(|runtime| runtime.owners.calls.remove(values)).flatten()
    else {
        let origin = values.last_origin();
        owner.absorb(values);
        return origin.into_iter().for_each(|origin| note_growth(owner, origin));
    };
    let has_spawned = !spawned.is_empty();
    let mut kept = values.last_origin().filter(|_| !has_spawned);
    let new_nodes =
        (!hooks.is_empty() && (has_spawned || !refs.is_empty())).then(|| list_new_nodes(&refs, spawned, values));
    for hook in hooks {
        if !new_nodes.as_ref().is_some_and(|new_nodes| place_among(hook, new_nodes, &refs, owner)) {
            owner.adopt(hook.scope);
            kept = Some(hook.origin);
        }
    }
    if has_spawned {
        values.dispose_when_released(owner)
    } else {
        owner.absorb(values)
    }
    kept.inspect(|origin| note_growth(owner, origin));
}

fn list_new_nodes(refs: &[NodeId], spawned: Vec<NodeId>, values: Scope) -> Rc<NewNodes> {
    let mut all: FxHashSet<NodeId> = refs.iter().chain(&spawned).copied().collect();
    with_runtime(|Runtime { tree, .. }| {
        all.extend(spawned.iter().filter(|&&root| tree.is_alive(root)).flat_map(|&root| tree.subtree(root)));
    });
    Rc::new(NewNodes { all, maybe_living: Cell::new(spawned.len()), spawned, has_refs: !refs.is_empty(), values })
}

/// Ties a hook to new nodes, or has it observed. Gives false if `owner` is to have it meanwhile.
fn place_among(hook: Hook, new_nodes: &Rc<NewNodes>, refs: &[NodeId], owner: Scope) -> bool {
    match hook.kind {
        HookKind::Listening(node) if new_nodes.all.contains(&node) && tie_hook(hook.scope, &[node]) => true,
        // It runs only once it is too late to observe it.
        HookKind::Cleanup => tie_hook(hook.scope, refs),
        kind => with_runtime(|Runtime { owners, .. }| {
            owners.undecided.insert(hook.scope, new_nodes.clone());
            let may_outlast_owner = new_nodes.has_refs || kind == HookKind::Recurring;
            owners.unadopted.extend(may_outlast_owner.then_some((hook.scope, (hook, owner))));
            may_outlast_owner
        }),
    }
}

/// Runs a hook, and if it is undecided, gives it to whom it has now shown that it belongs.
pub(super) fn observe<R>(hook: Scope, callback: impl FnOnce() -> R) -> R {
    let Some(new_nodes) = try_with_runtime(|runtime| runtime.owners.undecided.get(hook).cloned()).flatten() else {
        return callback();
    };
    let probe = Probe {
        new_nodes: new_nodes.clone(),
        used: Roots::new(),
        has_changed_older: false,
        is_in_flush: is_flushing(),
    };
    let outer = with_runtime(|runtime| runtime.owners.probe.replace(probe));
    let (result, writes) = new_nodes.values.observe_writes(callback);
    let probe = with_runtime(|runtime| std::mem::replace(&mut runtime.owners.probe, outer));
    let (used, has_changed_older) = probe.map(|probe| (probe.used, probe.has_changed_older)).unwrap_or_default();
    // Writing a new signal that a prop follows is a use of the nodes that were spawned with it.
    if tie_hook(hook, if used.is_empty() && writes.has_fed_binding { &new_nodes.spawned } else { &used }) {
        return result;
    }
    let has_acted = has_changed_older || writes.has_changed_other;
    if has_acted {
        with_runtime(|runtime| runtime.owners.acted.insert(hook, ()));
    }
    if (has_acted || !new_nodes.has_refs)
        && let Some((hook, owner)) = adopt(hook)
    {
        note_growth(owner, hook.origin);
    }
    result
}

fn adopt(scope: Scope) -> Option<(Hook, Scope)> {
    with_runtime(|runtime| runtime.owners.unadopted.remove(&scope)).inspect(|(_, owner)| owner.adopt(scope))
}

/// Gives the hooks that have outlasted all that was spawned beside them to their other owners.
pub(crate) fn adopt_undecided_hooks() {
    let due: Vec<Scope> = with_runtime(|Runtime { owners, tree, .. }| {
        let has_outlasted = |&hook: &Scope| owners.undecided.get(hook).and_then(|new| new.living_root(tree)).is_none();
        owners.unadopted.keys().copied().filter(has_outlasted).collect()
    });
    for (hook, _) in due.into_iter().filter_map(adopt) {
        let surplus = with_runtime(|Runtime { owners, .. }| {
            let silent = owners.silent.entry(hook.origin).or_default();
            silent.retain(|&other| owners.undecided.contains_key(other) && !owners.acted.contains_key(other));
            silent.push_back(hook.scope);
            (silent.len() > MAX_SILENT_HOOKS).then(|| silent.pop_front())?
        });
        surplus.inspect(|oldest| oldest.dispose());
    }
}

/// Makes a hook end with the last of some nodes, and says whether it did. Nodes that are yet to be mounted do not count.
fn tie_hook(hook: Scope, nodes: &[NodeId]) -> bool {
    let has_nodes = with_runtime(|runtime| {
        let has_nodes = nodes.iter().any(|&id| runtime.tree.life(id) != Some(Life::Unbound));
        if has_nodes {
            runtime.owners.undecided.remove(hook);
            runtime.owners.unadopted.remove(&hook);
            runtime.owners.by_scope.insert(hook, Owner::default());
        }
        has_nodes && runtime.owners.by_scope.contains_key(hook)
    });
    if has_nodes {
        hook.detach();
        tie_to_roots(hook, nodes);
    }
    has_nodes
}

/// Counts a call that has left a hook or a value with an owner, and warns of a leak.
fn note_growth(owner: Scope, origin: Origin) {
    let is_leak = try_with_runtime(|runtime| {
        let growth = runtime.owners.growth.entry(owner)?.or_default();
        match runtime.frame.wrapping_sub(std::mem::replace(&mut growth.last_frame, runtime.frame)) {
            0 => {}
            1 => growth.frames_in_a_row += 1,
            _ => growth.frames_in_a_row = 0,
        }
        growth.calls = growth.calls.saturating_add(1);
        Some(growth.frames_in_a_row == MAX_GROWING_FRAMES || growth.calls == MAX_GROWING_CALLS)
    });
    if is_leak.flatten() == Some(true) {
        let message = format!(
            "a callback keeps making signals, effects or handlers, and each stays until its component ends; \
             make it once, in the component's body, or in a component that ends (at {origin})"
        );
        warn(origin, message);
    }
}

impl Runtime {
    /// The scope that ends with a node; the game's if that is gone.
    pub fn scope_of(&mut self, id: NodeId) -> Scope {
        let Some(info) = self.info.get_mut(id) else { return Scope::fallback() };
        self.tree[id].is_driven = true;
        *info.scope.get_or_insert_with(|| Scope::create(info.captured.scope()))
    }

    /// The scope whose roots a subscriber follows: its own if it is tied to nodes, or else its component.
    pub fn owner_with_roots(&mut self, subscriber: Subscriber) -> Option<(Scope, NodeId)> {
        let scopes = [subscriber.owner, subscriber.context.component].into_iter().flatten();
        scopes.into_iter().find_map(|scope| Some((scope, self.owners.first_root(scope, &self.tree)?)))
    }

    /// The node that stands for a subscriber. `None` once an inline handler's node has died.
    pub fn node_of(&mut self, subscriber: Subscriber) -> Option<NodeId> {
        let node = subscriber.context.node;
        let may_follow_game = subscriber.owner.is_some() || node == NodeId::default();
        let root = self.owner_with_roots(subscriber).map(|(_, root)| root);
        root.or(self.tree.is_alive(node).then_some(node)).or(may_follow_game.then_some(self.tree.root))
    }

    /// The seconds that this frame gives a hook whose owner waits, if it may yet turn out to belong to a node that
    /// runs: a pause menu that a handler has spawned, say.
    pub fn delta_of_undecided(&self, hook: Scope) -> Option<f32> {
        let may_run = self.time.frame.is_paused || self.owners.unadopted.contains_key(&hook);
        let root = self.owners.undecided.get(hook).filter(|_| may_run)?.living_root(&self.tree)?;
        self.time.frame.delta_at(self.tree[root].pace)
    }

    /// The seconds that this frame gives an owner: those of the fastest of its roots that runs. `None` if all wait.
    pub fn delta_of_roots(&mut self, scope: Scope) -> Option<f32> {
        let Self { owners, tree, info, time, pace_version, .. } = self;
        let owner = owners.by_scope.get_mut(scope)?;
        let key = (time.frame.is_paused, *pace_version);
        owner.time_scale.take_if(|(known, _)| *known != key);
        let (_, time_scale) = owner.time_scale.get_or_insert_with(|| {
            let living = owner.roots.iter().copied().filter(|&root| tree.is_alive(root));
            // An anchor has no props, so it would keep running a component whose real roots all wait.
            let has_real_root = living.clone().any(|root| !info[root].is_anchor);
            let paces = living.filter(|&root| !(has_real_root && info[root].is_anchor)).map(|root| tree[root].pace);
            (key, paces.filter(|pace| pace.runs(key.0)).map(|pace| pace.time_scale).reduce(f32::max))
        });
        time_scale.map(|time_scale| time.frame.delta * time_scale)
    }
}
