//! Runs the callbacks of every frame, in the order of their nodes.

use std::mem::take;

use oxel_physics::prefetch;
use oxel_reactive::{Scope, is_flush_due};

use super::callbacks::CallBatch;
use super::catch_up::catch_up_with;
use super::runtime::{Runtime, with_runtime};
use super::subscriber::{CallContext, Subscriber};
use super::update_list::{Follows, Run, Updater};
use crate::tree::node::{Life, NodeId};

/// An updater is prefetched so many turns ahead.
const PREFETCHED: usize = 12;

/// Has `run` called with each frame's delta: that of `node`, or without one, of the subscriber's owner.
#[track_caller]
pub(crate) fn add_updater(node: Option<NodeId>, subscriber: Subscriber, run: Run) {
    let follows = if node.is_some() { Follows::Node } else { Follows::Owner };
    let updater = Updater { node: node.unwrap_or_default(), follows, order: 0, subscriber, run };
    with_runtime(|runtime| runtime.updates.waiting.push(updater));
}

impl Runtime {
    /// Has `run` called at a node's turn in each frame. Unlike a new updater it already runs in
    /// this frame if that turn is still to come, so a node that sleeps while it is idle keeps the same time.
    pub fn wake_updater(&mut self, id: NodeId, run: Run) {
        let context = CallContext { component: self.info[id].component, node: id };
        let subscriber = Subscriber { context, owner: None, maker: Scope::default(), is_from_callback: false };
        let order = self.info[id].serial;
        let updater = Updater { node: id, follows: Follows::Node, order, subscriber, run };
        if self.updates.turn.is_some_and(|turn| turn <= order) && self.tree[id].born_in != self.frame {
            self.updates.woken.insert(order, updater);
        } else {
            self.updates.waiting.push(updater);
        }
    }
}

/// Runs every updater once. Those that are added meanwhile start in the next frame, unless they have time to spare.
pub(crate) fn run_updates() {
    let (mut running, mut waiting) =
        with_runtime(|runtime| (take(&mut runtime.updates.running), take(&mut runtime.updates.waiting)));
    if with_runtime(|runtime| take(&mut runtime.updates.is_disordered)) {
        waiting.splice(..0, running.drain(..));
    }
    admit(&mut running, &mut waiting);
    let (stops_before, is_large) = with_runtime(|runtime| {
        waiting.append(&mut runtime.updates.waiting);
        runtime.updates.waiting = waiting;
        (std::mem::replace(&mut runtime.updates.stops, Scope::stop_count()), !runtime.tree.fits_in_cache())
    });
    CallBatch::run(|batch| {
        let mut kept = 0;
        for index in 0..running.len() {
            let coming = running.get(index + PREFETCHED).filter(|_| is_large).map(Updater::prefetch);
            if running[index].run_in_turn(batch, stops_before, coming) {
                if kept < index {
                    running.swap(kept, index);
                }
                kept += 1;
            }
        }
        run_woken_before(u64::MAX);
        running.truncate(kept);
    });
    with_runtime(|runtime| {
        runtime.updates.running = running;
        runtime.updates.turn = None;
    });
}

fn run_woken_before(order: u64) {
    let next = |runtime: &mut Runtime| {
        let first = runtime.updates.woken.first_entry().filter(|first| *first.key() < order)?;
        Some(first.remove())
    };
    while let Some(mut updater) = with_runtime(next) {
        if updater.run(Scope::stop_count()) {
            with_runtime(|runtime| runtime.updates.waiting.push(updater));
        }
    }
}

/// Moves the updaters whose nodes are mounted to their place among the running ones.
fn admit(running: &mut Vec<Updater>, waiting: &mut Vec<Updater>) {
    let known = running.len();
    let is_bound = |updater: &mut Updater| {
        with_runtime(|runtime| {
            let life = updater.life(runtime);
            updater.order = runtime.info.get(updater.node).map_or(u64::MAX, |info| info.serial);
            life != Some(Life::Unbound) || !updater.subscriber.is_running()
        })
    };
    running.extend(waiting.extract_if(.., is_bound).filter(|updater| updater.subscriber.is_running()));
    if !running[known.saturating_sub(1)..].is_sorted_by_key(|updater| updater.order) {
        running.sort_by_key(|updater| updater.order);
    }
}

impl Updater {
    /// Prefetches its handler, and gives its node.
    #[inline]
    fn prefetch(&self) -> NodeId {
        match &self.run {
            Run::Always(handler) => prefetch(&**handler),
            Run::While(handler) | Run::InRealTime(handler) => prefetch(&**handler),
        }
        self.node
    }

    #[inline]
    fn is_in_real_time(&self) -> bool {
        matches!(self.run, Run::InRealTime(_))
    }

    /// The life of its node, after moving on to another if it follows its owner.
    fn life(&mut self, runtime: &mut Runtime) -> Option<Life> {
        if self.follows != Follows::Node && !runtime.tree.is_alive(self.node) {
            self.find_owner(runtime);
        }
        runtime.tree.life(self.node)
    }

    fn find_owner(&mut self, runtime: &mut Runtime) {
        self.node = runtime.node_of(self.subscriber).unwrap_or_default();
        let owner = runtime.owner_with_roots(self.subscriber).map(|(scope, _)| scope);
        let shared = owner.filter(|&scope| runtime.owners.by_scope[scope].living > 1);
        self.follows = shared.map_or(Follows::Owner, Follows::Roots);
    }

    /// Runs it after any that were woken before its turn. The short way is for the usual case, of which a frame may
    /// have many thousands. It prefetches the `coming` node.
    #[inline(always)]
    fn run_in_turn(&mut self, batch: &CallBatch, stops: u64, coming: Option<NodeId>) -> bool {
        let is_plain =
            !self.subscriber.is_from_callback && !matches!(self.follows, Follows::Roots(_)) && !self.is_in_real_time();
        if is_plain && !is_flush_due() && (Scope::stop_count() == stops || self.subscriber.is_running()) {
            let delta = with_runtime(|Runtime { tree, updates, time, .. }| {
                if let Some((first, second)) = coming.and_then(|id| tree.storage(id)) {
                    prefetch(first);
                    prefetch(second);
                }
                let node = tree.get(self.node).filter(|node| node.life == Life::Alive && updates.woken.is_empty())?;
                updates.turn = Some(self.order);
                time.frame.delta_at(node.pace)
            });
            if let Some(delta) = delta {
                return batch.call(&self.subscriber, || self.run.call(delta));
            }
        }
        run_woken_before(self.order);
        self.run(stops)
    }

    /// Says whether it goes on. `stops` is a [`Scope::stop_count`] at which its subscriber was known to be running.
    #[inline(never)]
    fn run(&mut self, stops: u64) -> bool {
        catch_up_with(self.node);
        let delta = with_runtime(|runtime| {
            runtime.updates.turn = Some(self.order);
            let pace = match runtime.tree.get(self.node).filter(|node| node.life == Life::Alive) {
                Some(node) => node.pace,
                None => (self.life(runtime) == Some(Life::Alive)).then(|| runtime.tree[self.node].pace)?,
            };
            let delta = match self.follows {
                _ if self.is_in_real_time() => pace.is_active.then_some(runtime.time.step),
                Follows::Roots(scope) => runtime.delta_of_roots(scope),
                Follows::Node | Follows::Owner => runtime.time.frame.delta_at(pace),
            };
            let hook =
                self.subscriber.owner.filter(|_| self.subscriber.is_from_callback && self.follows != Follows::Node);
            Some(delta.or_else(|| runtime.delta_of_undecided(hook?)))
        });
        let Some(delta) = delta.filter(|_| Scope::stop_count() == stops || self.subscriber.is_running()) else {
            return false;
        };
        let Some(delta) = delta else { return true };
        let goes_on = self.subscriber.call(|| self.run.call(delta));
        if self.subscriber.is_from_callback && self.follows != Follows::Node {
            // That run may have tied it to other nodes.
            with_runtime(|runtime| self.find_owner(runtime));
        }
        goes_on
    }
}
