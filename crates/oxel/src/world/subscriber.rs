//! On whose behalf a game's code runs.

use std::any::{Any, TypeId};
use std::rc::Rc;

use oxel_reactive::Scope;

use crate::tree::node::NodeId;

/// Where in the game some code was written.
#[derive(Clone, Copy, Default)]
pub(crate) struct CallContext {
    pub component: Option<Scope>,
    /// The node that it stands in or on. Null at the top of the game.
    pub node: NodeId,
}

/// Whoever gave a callback.
#[derive(Clone, Copy)]
pub(crate) struct Subscriber {
    pub context: CallContext,
    /// The callback ends when this does. An inline handler has none, and ends with its node.
    pub owner: Option<Scope>,
    /// The scope whose values the callback may have captured.
    pub maker: Scope,
    /// It is a hook that another callback made, so it may turn out to belong to a node.
    pub is_from_callback: bool,
}

impl Subscriber {
    #[inline]
    pub fn is_running(&self) -> bool {
        self.owner.is_none_or(Scope::is_running)
    }
}

/// A handler of one of a node's events.
#[derive(Clone)]
pub(crate) struct Listener {
    pub event: TypeId,
    pub subscriber: Subscriber,
    /// A `RefCell<Handler<Payload>>`.
    pub handler: Rc<dyn Any>,
}

pub type Handler<P> = Box<dyn FnMut(P)>;
