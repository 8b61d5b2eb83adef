//! The runtime: the tree with its nodes' state, resources, who owns what, updates, events and watches.
//! It knows nothing of any tag or system.

pub(crate) mod call_context;
pub(crate) mod callbacks;
pub(crate) mod catch_up;
pub(crate) mod contexts;
pub(crate) mod destroy;
pub(crate) mod events;
mod family;
pub(crate) mod lifecycle;
pub(crate) mod node;
pub(crate) mod owners;
pub(crate) mod ownership;
pub(crate) mod resources;
pub(crate) mod runtime;
pub(crate) mod spare_time;
pub(crate) mod spatial;
pub(crate) mod state;
pub(crate) mod subscriber;
pub(crate) mod time;
pub(crate) mod update_list;
pub(crate) mod updates;
pub(crate) mod watches;
