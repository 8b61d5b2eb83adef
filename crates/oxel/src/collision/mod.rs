//! Collision and physics as a game sees them: events, queries and settings.

pub(crate) mod debug;
pub(crate) mod dispatch;
pub(crate) mod events;
pub(crate) mod figures;
pub(crate) mod layers;
pub(crate) mod physics;
pub(crate) mod query;
pub(crate) mod system;
