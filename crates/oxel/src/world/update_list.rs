//! The callbacks that run every frame. They are kept in one flat list, so nodes without one cost nothing.

use std::collections::BTreeMap;

use oxel_reactive::Scope;

use super::subscriber::{Handler, Subscriber};
use crate::tree::links::Tree;
use crate::tree::node::{Life, NodeId};

pub(crate) struct Updater {
    /// The node whose pace it follows. For a hook that is the first living root of its owner.
    pub node: NodeId,
    pub follows: Follows,
    /// The node's serial, so that parents come before their children.
    pub order: u64,
    pub subscriber: Subscriber,
    pub run: Run,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Follows {
    /// That very node, and it ends with that.
    Node,
    /// Its owner, as far as is known a single node.
    Owner,
    /// An owner with several roots. It runs whenever any of those does.
    Roots(Scope),
}

pub(crate) enum Run {
    Always(Handler<f32>),
    /// Until it gives false.
    While(Box<dyn FnMut(f32) -> bool>),
    /// Likewise, with the true length of each frame, whatever the pause and the time scale.
    InRealTime(Box<dyn FnMut(f32) -> bool>),
}

impl Run {
    /// Until `tick` gives false, in real time or in game time.
    pub fn ticking(is_in_real_time: bool, tick: impl FnMut(f32) -> bool + 'static) -> Self {
        if is_in_real_time { Self::InRealTime(Box::new(tick)) } else { Self::While(Box::new(tick)) }
    }

    /// Says whether it goes on.
    #[inline(always)]
    pub fn call(&mut self, delta: f32) -> bool {
        match self {
            Self::Always(handler) => {
                handler(delta);
                true
            }
            Self::While(handler) | Self::InRealTime(handler) => handler(delta),
        }
    }
}

#[derive(Default)]
pub(crate) struct UpdateList {
    /// In order. Taken out while they run.
    pub running: Vec<Updater>,
    /// Those that are new, or whose node is not mounted yet.
    pub waiting: Vec<Updater>,
    /// Those that were woken in this run before their turn, by their order.
    pub woken: BTreeMap<u64, Updater>,
    /// The order of the one that is running.
    pub turn: Option<u64>,
    /// [`Scope::stop_count`] when the last run began.
    pub stops: u64,
    /// Some nodes have new serials.
    pub is_disordered: bool,
}

impl UpdateList {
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
