//! The node tree: ids, links, poses and dirty flags. It knows nothing of the runtime, of physics or of hooks.

pub(crate) mod ancestors;
mod borrowed_poses;
mod lending;
pub(crate) mod links;
pub(crate) mod moves;
pub(crate) mod node;
pub(crate) mod pace;
mod places;
pub(crate) mod pose;
mod slots;
mod stowing;
pub(crate) mod transforms;
