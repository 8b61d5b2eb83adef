//! What touches what: colliders, the broadphase, contact tracking and queries.

// The data that a `World` holds. None of these modules imports it.
pub(crate) mod cached_separation;
pub(crate) mod collider;
pub(crate) mod events;
pub(crate) mod filter;
pub(crate) mod grid;
pub(crate) mod pairs;
pub(crate) mod terrain_log;

// The methods of `World` that work on that data.
mod bits;
mod detect;
mod edit_colliders;
pub(crate) mod motion;
mod pairing;
pub(crate) mod query;
pub(crate) mod search_job;
mod terrain;
