//! Collision and physics: colliders, bodies, detectors, rays and joints, with their events and queries.

pub(crate) mod areas;
pub(crate) mod collider;
pub(crate) mod collider_methods;
pub(crate) mod contacts;
pub(crate) mod detection;
pub(crate) mod detector;
pub(crate) mod events;
pub(crate) mod handles;
pub(crate) mod joints;
pub(crate) mod layers;
pub(crate) mod moves;
pub(crate) mod ownership;
pub(crate) mod query;
pub(crate) mod ray_cast;
pub(crate) mod rigid_body;
pub(crate) mod rigid_body_methods;
pub(crate) mod shape_cache;
pub(crate) mod state;
pub(crate) mod step;
pub(crate) mod support;
