//! Broadphase, contact tracking, queries and the rigid-body solver.
//!
//! This crate is internal to Oxel and changes without notice: use `oxel`.
//!
//! A [`World`] holds colliders, bodies and joints. Each frame its owner calls [`World::detect`] to
//! learn which contacts began and ended, then [`World::step`] to move the bodies. Lengths are in
//! pixels with y down, and angles in radians, clockwise.

mod collision;
mod dynamics;
mod ids;
mod jobs;
mod prefetch;
mod table;
mod tuning;
mod world;

pub use collision::collider::ColliderDef;
pub use collision::events::{ContactDetails, Touch};
pub use collision::filter::{Filter, Names};
pub use collision::motion::Movement;
pub use collision::pairs::PairId;
pub use collision::query::QueryHit;
pub use dynamics::body::{Body, BodyDef, ForceField, Motion, Shift};
pub use dynamics::character::Crush;
pub use dynamics::edit_joints::JointPose;
pub use dynamics::joint_def::{JointDef, JointKind, Motor, Rail, Spring};
pub use dynamics::material::BounceRule;
pub use dynamics::support::Support;
pub use ids::{BodyId, ColliderId, JointId};
pub use prefetch::prefetch;
pub use tuning::{DEFAULT_FRICTION, MAX_SPEED, MAX_SPIN, WORLD_LIMIT};
pub use world::World;
