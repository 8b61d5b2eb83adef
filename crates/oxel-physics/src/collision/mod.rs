//! What touches what: colliders, the broadphase, contact tracking and queries.

pub(crate) mod clearance;
pub(crate) mod collider;
pub(crate) mod detect;
pub(crate) mod filter;
pub(crate) mod grid;
pub(crate) mod motion;
mod pairing;
pub(crate) mod pairs;
pub(crate) mod query;
