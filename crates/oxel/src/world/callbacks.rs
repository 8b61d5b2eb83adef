//! Runs a game's callbacks, and decides who owns the hooks that they call.
//!
//! A hook belongs to the component that calls it, or whose callback does. But one that a callback makes, and that
//! uses a node which the same call has made, belongs to that node. A closure cannot be looked into, so such a hook
//! is observed as it runs until it has shown which it is.

use std::panic::Location;
use std::rc::Rc;

use oxel_reactive::{Collecting, Scope, is_flush_due, untrack};
use rustc_hash::FxHashSet;

use super::call_context::{current_context, in_context, switch_context};
use super::catch_up::catch_up_with;
use super::owners::{Call, Hook, HookKind, NewNodes, Owner, Probe, Roots};
use super::runtime::{Runtime, try_with_runtime, with_runtime};
use super::subscriber::{CallContext, Subscriber};
use crate::base::error::Origin;
use crate::base::warnings::warn;
use crate::tree::node::{Life, NodeId};

/// Callbacks that leave something with one owner in so many frames in a row, or so often at all, are taken to leak.
const MAX_GROWING_FRAMES: u32 = 120;
const MAX_GROWING_CALLS: u32 = 10_000;

/// Adds to the record of the callback that is running, if one is.
pub(crate) fn note_in_call(note: impl FnOnce(&mut Call)) {
    if Scope::is_in_callback() {
        let values = Scope::current();
        with_runtime(|runtime| runtime.owners.calls.entry(values).map(|call| note(call.or_default())));
    }
}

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

impl Subscriber {
    /// The caller of a hook.
    #[track_caller]
    pub fn of_hook(kind: HookKind) -> Self {
        let (origin, is_from_callback) = (Location::caller(), Scope::is_in_callback());
        let scope = if is_from_callback { Scope::create(Scope::current()) } else { Scope::current() };
        note_in_call(|call| call.hooks.push(Hook { scope, kind, origin }));
        Self { context: current_context(), owner: Some(scope), maker: scope, is_from_callback }
    }

    /// The caller of a hook that only keeps values up to date, and so lasts as long as those.
    pub fn of_values() -> Self {
        let values = Scope::current();
        let mut owner = values;
        if Scope::is_in_callback() {
            // It must not retain them, or they would never end.
            owner = Scope::create(Scope::default());
            values.adopt(owner);
        }
        Self { context: current_context(), owner: Some(owner), maker: values, is_from_callback: false }
    }

    /// The writer of a handler on a tag, which ends with its node.
    pub fn inline(node: NodeId) -> Self {
        let context = CallContext { node, ..current_context() };
        Self { context, owner: None, maker: Scope::visible(), is_from_callback: false }
    }

    /// Whether it is running, once a list or a conditional child that is about to end it has had its turn.
    pub fn is_still_running(&self) -> bool {
        if is_flush_due() {
            try_with_runtime(|runtime| runtime.node_of(*self)).flatten().map(catch_up_with);
        }
        self.is_running()
    }

    /// Runs a callback, untracked.
    #[inline]
    pub fn call<R>(&self, callback: impl FnOnce() -> R) -> R {
        let collect = || Scope::collect(self.maker, Collecting::Callback, || untrack(callback));
        let (result, made) = in_context(self.context, || self.observe(collect));
        made.inspect(|&values| self.hand_out(values, self.owner));
        result
    }

    /// Runs an effect. What would belong to its component ends before it runs again.
    pub fn call_tracked<R>(&self, effect: impl FnOnce() -> R) -> R {
        let collect = || Scope::collect(self.maker, Collecting::Callback, effect);
        let (result, made) = in_context(self.context, || self.observe(collect));
        made.inspect(|&values| self.hand_out(values, Some(Scope::current())));
        result
    }

    #[inline]
    fn observe<R>(&self, callback: impl FnOnce() -> R) -> R {
        match self.owner.filter(|_| self.is_from_callback) {
            Some(hook) => decide_while(hook, callback),
            None => callback(),
        }
    }

    /// Gives each hook and value that one call has made to its owner.
    #[cold]
    fn hand_out(&self, values: Scope, owner: Option<Scope>) {
        let Some((call, owner)) = try_with_runtime(|runtime| {
            let call = runtime.owners.calls.remove(values).unwrap_or_default();
            (call, owner.unwrap_or_else(|| runtime.scope_of(self.context.node)))
        }) else {
            return owner.unwrap_or_else(Scope::fallback).absorb(values);
        };
        let Call { hooks, refs, spawned } = call;
        // The signals go with what was spawned, unless something older may have been given one.
        let do_values_stay = spawned.is_empty() || values.may_have_shared_values();
        let mut kept = values.last_origin().filter(|_| do_values_stay);
        let all: FxHashSet<NodeId> = refs.iter().chain(&spawned).copied().collect();
        let new_nodes = (!all.is_empty()).then(|| Rc::new(NewNodes { all, spawned: spawned.into(), values }));
        for hook in hooks {
            let is_tied = new_nodes.as_ref().is_some_and(|new_nodes| match hook.kind {
                HookKind::Listening(node) if new_nodes.all.contains(&node) => tie_hook(hook.scope, &[node]),
                HookKind::Cleanup => tie_hook(hook.scope, &refs),
                _ => false,
            });
            if is_tied {
                continue;
            }
            let waits = new_nodes.is_some() && hook.kind == HookKind::Recurring;
            with_runtime(|Runtime { owners, .. }| {
                new_nodes.clone().map(|new_nodes| owners.undecided.insert(hook.scope, new_nodes));
                owners.unadopted.extend(waits.then_some((hook.scope, (hook, owner))));
            });
            if !waits {
                owner.adopt(hook.scope);
                kept = Some(hook.origin);
            }
        }
        if do_values_stay {
            owner.absorb(values)
        } else {
            values.dispose_when_released()
        }
        kept.inspect(|origin| note_growth(owner, origin));
    }
}

/// Runs a hook, and if it is undecided, gives it to whom it has now shown that it belongs.
fn decide_while<R>(hook: Scope, callback: impl FnOnce() -> R) -> R {
    let Some(new_nodes) = try_with_runtime(|runtime| runtime.owners.undecided.get(hook).cloned()).flatten() else {
        return callback();
    };
    let probe = Probe { new_nodes: new_nodes.clone(), used: Roots::new(), has_used_older: false };
    let outer = with_runtime(|runtime| runtime.owners.probe.replace(probe));
    let (result, writes) = new_nodes.values.observe_writes(callback);
    let probe = with_runtime(|runtime| std::mem::replace(&mut runtime.owners.probe, outer));
    let (mut used, has_used_older) = probe.map(|probe| (probe.used, probe.has_used_older)).unwrap_or_default();
    // Writing a new signal that a prop follows is a use of the nodes that were spawned with it.
    if used.is_empty() && writes.has_fed_binding {
        used.extend_from_slice(&new_nodes.spawned.borrow());
    }
    if !tie_hook(hook, &used) && (has_used_older || writes.has_changed_other) {
        adopt_hook(hook);
    }
    result
}

fn adopt_hook(scope: Scope) {
    if let Some((hook, owner)) = with_runtime(|runtime| runtime.owners.unadopted.remove(&scope)) {
        owner.adopt(scope);
        note_growth(owner, hook.origin);
    }
}

/// Gives the hooks that have outlasted all that was spawned beside them to their components.
pub(crate) fn adopt_undecided_hooks() {
    let due: Vec<Scope> = with_runtime(|Runtime { owners, tree, .. }| {
        let has_outlasted = |&hook: &Scope| {
            let Some(mut spawned) = owners.undecided.get(hook).map(|new_nodes| new_nodes.spawned.borrow_mut()) else {
                return true;
            };
            // The first stays, as it stands for all of them if the hook turns out to feed their props.
            while spawned.len() > 1 && spawned.pop_if(|&mut id| !tree.is_alive(id)).is_some() {}
            spawned.last().is_none_or(|&id| !tree.is_alive(id))
        };
        owners.unadopted.keys().copied().filter(has_outlasted).collect()
    });
    due.into_iter().for_each(adopt_hook);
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
    let is_leak = with_runtime(|runtime| {
        let growth = runtime.owners.growth.entry(owner)?.or_default();
        match runtime.frame.wrapping_sub(std::mem::replace(&mut growth.last_frame, runtime.frame)) {
            0 => {}
            1 => growth.frames_in_a_row += 1,
            _ => growth.frames_in_a_row = 0,
        }
        growth.calls = growth.calls.saturating_add(1);
        Some(growth.frames_in_a_row == MAX_GROWING_FRAMES || growth.calls == MAX_GROWING_CALLS)
    });
    if is_leak == Some(true) {
        let message = format!(
            "a callback keeps making signals, effects or handlers, and each stays until its component ends; \
             make it once, in the component's body, or in a component that ends (at {origin})"
        );
        warn(origin, message);
    }
}

/// Runs many callbacks in a row, each as [`Subscriber::call`] would, setting up only once what all have in common.
pub(crate) struct CallBatch(());

impl CallBatch {
    #[inline]
    pub fn run(body: impl FnOnce(&Self)) {
        in_context(current_context(), || {
            Scope::collect(Scope::default(), Collecting::Callback, || untrack(|| body(&Self(()))))
        });
    }

    #[inline]
    pub fn call<R>(&self, subscriber: &Subscriber, callback: impl FnOnce() -> R) -> R {
        switch_context(subscriber.context);
        let (result, made) = subscriber.observe(|| Scope::collect_next(subscriber.maker, callback));
        made.inspect(|&values| subscriber.hand_out(values, subscriber.owner));
        result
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
