//! Runs a game's callbacks, each on behalf of whoever gave it.

use std::panic::Location;

use oxel_reactive::{Collecting, Retained, Scope, is_flush_due, untrack};

use super::call_context::{current_context, in_context, switch_context};
use super::catch_up::catch_up_with;
use super::owners::{Call, Hook, HookKind};
use super::ownership::{hand_out, observe};
use super::runtime::{try_with_runtime, with_runtime};
use super::subscriber::{CallContext, Subscriber};
use crate::tree::node::NodeId;

/// Adds to the record of the callback that is running, if one is.
pub(crate) fn note_in_call(note: impl FnOnce(&mut Call)) {
    if Scope::is_in_callback() {
        let values = Scope::current();
        with_runtime(|runtime| runtime.owners.calls.entry(values).map(|call| note(call.or_default())));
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

    /// The caller of a hook that only keeps signals up to date, and so lasts as long as the signals do.
    pub fn of_values() -> Self {
        let values = Scope::current();
        let mut owner = values;
        if Scope::is_in_callback() {
            // A hook that retained the signals would keep both from ever ending.
            owner = Scope::create(Scope::default());
            values.adopt(owner);
        }
        Self { context: current_context(), owner: Some(owner), maker: values, is_from_callback: false }
    }

    /// The starter of a tween or a task. That ends with the component even if it uses a new node, and keeps the
    /// signals that were made beside it for as long as it holds what is returned.
    pub fn of_component() -> (Self, Retained) {
        let (context, captured) = (current_context(), Scope::visible().retain());
        (Self { context, owner: context.component, maker: captured.scope(), is_from_callback: false }, captured)
    }

    /// The writer of a handler on a tag, which ends with its node.
    pub fn inline(node: NodeId) -> Self {
        let context = CallContext { node, ..current_context() };
        Self { context, owner: None, maker: Scope::visible(), is_from_callback: false }
    }

    /// Whether it is running, once a list or a conditional child that is about to end it has had its turn.
    pub fn is_still_running(&self) -> bool {
        if is_flush_due() {
            try_with_runtime(|runtime| runtime.node_of(*self)).flatten().inspect(|&id| catch_up_with(id));
        }
        self.is_running()
    }

    /// Runs a callback, untracked.
    #[inline]
    pub fn call<R>(&self, callback: impl FnOnce() -> R) -> R {
        let collect = || Scope::collect(self.maker, Collecting::Callback, || untrack(callback));
        let (result, made) = in_context(self.context, || self.observe(collect));
        made.inspect(|&values| hand_out(values, self.owner_or_node()));
        result
    }

    /// Runs an effect. What would belong to its component ends before it runs again.
    pub fn call_tracked<R>(&self, effect: impl FnOnce() -> R) -> R {
        let collect = || Scope::collect(self.maker, Collecting::Callback, effect);
        let (result, made) = in_context(self.context, || self.observe(collect));
        made.inspect(|&values| hand_out(values, Scope::current()));
        result
    }

    /// Runs a callback that may subscribe its caller.
    pub fn call_for_caller<R>(&self, callback: impl FnOnce() -> R) -> R {
        let (result, made) = in_context(self.context, || Scope::collect(self.maker, Collecting::Callback, callback));
        made.inspect(|&values| hand_out(values, self.owner_or_node()));
        result
    }

    fn owner_or_node(&self) -> Scope {
        let of_node = || try_with_runtime(|runtime| runtime.scope_of(self.context.node));
        self.owner.or_else(of_node).unwrap_or_else(Scope::fallback)
    }

    #[inline]
    fn observe<R>(&self, callback: impl FnOnce() -> R) -> R {
        match self.owner.filter(|_| self.is_from_callback) {
            Some(hook) => observe(hook, callback),
            None => callback(),
        }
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

    /// It does not [observe](Subscriber::observe) the callback.
    #[inline(always)]
    pub fn call<R>(&self, subscriber: &Subscriber, callback: impl FnOnce() -> R) -> R {
        switch_context(subscriber.context);
        let (result, made) = Scope::collect_next(subscriber.maker, callback);
        made.inspect(|&values| hand_out(values, subscriber.owner_or_node()));
        result
    }
}
