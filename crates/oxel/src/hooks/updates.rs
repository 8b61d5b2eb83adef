//! The callbacks that run every frame. They are kept in one flat list, so nodes without one cost nothing.

use std::mem::take;

use oxel_physics::prefetch;
use oxel_reactive::Scope;

use super::events::Handler;
use super::home::{Subscriber, Turns};
use super::spare_time::{self, SpareTime};
use crate::runtime::{Runtime, with_runtime};
use crate::tree::{Life, NodeId, Tree};

pub(crate) struct Updater {
    /// The node whose pace it follows.
    node: NodeId,
    /// When that dies it goes on with the next root of its component.
    can_move: bool,
    /// The node's serial, so that parents come before their children.
    order: u64,
    subscriber: Subscriber,
    run: Run,
}

enum Run {
    Always(Handler<f32>),
    /// Until it gives false.
    While(Box<dyn FnMut(f32) -> bool>),
}

#[derive(Default)]
pub(crate) struct Updates {
    running: Vec<Updater>,
    /// Those that are new, or whose node is not mounted yet.
    waiting: Vec<Updater>,
    /// [`Scope::stop_count`] when the last run began.
    stops: u64,
    /// Some nodes have new serials.
    pub is_disordered: bool,
    pub spare_time: SpareTime,
}

/// Calls `handler` with each frame's delta: of `node`, or without one, of the subscriber's own node.
pub(crate) fn add(node: Option<NodeId>, subscriber: Subscriber, handler: Handler<f32>) {
    push(node, subscriber, Run::Always(handler));
}

/// Like [`add`], until `handler` gives false.
pub(crate) fn add_while(node: Option<NodeId>, subscriber: Subscriber, handler: impl FnMut(f32) -> bool + 'static) {
    push(node, subscriber, Run::While(Box::new(handler)));
}

fn push(node: Option<NodeId>, subscriber: Subscriber, run: Run) {
    let updater = Updater { node: node.unwrap_or_default(), can_move: node.is_none(), order: 0, subscriber, run };
    with_runtime(|runtime| runtime.updates.waiting.push(updater));
}

/// Runs every updater once. Those that are added meanwhile start in the next frame, unless they have time to spare.
pub(crate) fn run() {
    let (mut running, mut waiting) =
        with_runtime(|runtime| (take(&mut runtime.updates.running), take(&mut runtime.updates.waiting)));
    if with_runtime(|runtime| take(&mut runtime.updates.is_disordered)) {
        waiting.splice(..0, running.drain(..));
    }
    admit(&mut running, &mut waiting);
    with_runtime(|runtime| {
        waiting.append(&mut runtime.updates.waiting);
        runtime.updates.waiting = waiting;
    });
    let (stops_before, stops_now) = (with_runtime(|runtime| runtime.updates.stops), Scope::stop_count());
    let is_large = with_runtime(|runtime| !runtime.tree.fits_in_cache());
    Turns::run(|turns| {
        let mut kept = 0;
        for index in 0..running.len() {
            running.get(index + 8).filter(|_| is_large).map(Updater::prefetch);
            if running[index].run(turns, stops_before) {
                if kept < index {
                    running.swap(kept, index);
                }
                kept += 1;
            }
        }
        running.truncate(kept);
    });
    with_runtime(|runtime| (runtime.updates.running, runtime.updates.stops) = (running, stops_now));
    spare_time::catch_up();
}

/// Moves the updaters whose nodes are mounted to their place among the running ones.
fn admit(running: &mut Vec<Updater>, waiting: &mut Vec<Updater>) {
    let known = running.len();
    let is_bound = |updater: &mut Updater| {
        with_runtime(|runtime| {
            let life = updater.life(runtime);
            updater.order = runtime.tree.info.get(updater.node).map_or(u64::MAX, |info| info.serial);
            life != Some(Life::Unbound) || !updater.subscriber.is_running()
        })
    };
    running.extend(waiting.extract_if(.., is_bound).filter(|updater| updater.subscriber.is_running()));
    if !running[known.saturating_sub(1)..].is_sorted_by_key(|updater| updater.order) {
        running.sort_by_key(|updater| updater.order);
    }
}

impl Updater {
    #[inline]
    fn prefetch(&self) {
        match &self.run {
            Run::Always(handler) => prefetch(&**handler),
            Run::While(handler) => prefetch(&**handler),
        }
    }

    /// The life of its node, after moving on to another if it may.
    fn life(&mut self, runtime: &mut Runtime) -> Option<Life> {
        if self.can_move && !runtime.tree.is_alive(self.node) {
            self.node = runtime.node_of(self.subscriber)?;
        }
        runtime.tree.life(self.node)
    }

    /// Says whether it goes on. Its subscriber was running when so many scopes had stopped.
    #[inline]
    fn run(&mut self, turns: &Turns, stops: u64) -> bool {
        let delta = with_runtime(|runtime| {
            let pace = match runtime.tree.get(self.node).filter(|node| node.life == Life::Alive) {
                Some(node) => node.pace,
                None => (self.life(runtime) == Some(Life::Alive)).then(|| runtime.tree[self.node].pace)?,
            };
            Some(runtime.stage.frame_time.delta_at(pace))
        });
        let Some(delta) = delta.filter(|_| Scope::stop_count() == stops || self.subscriber.is_running()) else {
            return false;
        };
        let Some(delta) = delta else { return true };
        turns.call(&self.subscriber, || match &mut self.run {
            Run::Always(handler) => {
                handler(delta);
                true
            }
            Run::While(handler) => handler(delta),
        })
    }
}

impl Updates {
    /// Takes out the inline handlers of a mount that failed, which a later one must not inherit.
    pub fn take_inline_of_unbound(&mut self, tree: &Tree) -> Vec<Updater> {
        let is_orphan = |updater: &mut Updater| {
            updater.subscriber.owner.is_none() && tree.life(updater.node) == Some(Life::Unbound)
        };
        self.waiting.extract_if(.., is_orphan).collect()
    }

    pub fn len(&self) -> usize {
        self.running.len() + self.waiting.len()
    }
}
