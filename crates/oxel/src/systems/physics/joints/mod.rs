//! The tags that join bodies. `ends` has what they share.

pub(crate) mod distance;
pub(crate) mod ends;
pub(crate) mod hinge;
mod limits;
pub(crate) mod rope;
pub(crate) mod slider;
pub(crate) mod weld;
pub(crate) mod wheel;
