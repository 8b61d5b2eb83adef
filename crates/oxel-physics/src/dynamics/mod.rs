//! What moves: bodies, joints, the solver and characters. `step` shows the order.

// The data that a `World` holds, and what works on that data alone. None of these modules imports `World`.
pub(crate) mod body;
mod cached_manifold;
pub(crate) mod contact;
pub(crate) mod contact_cache;
mod contact_side;
pub(crate) mod gather_scratch;
pub(crate) mod islands;
pub(crate) mod joint;
pub(crate) mod joint_def;
mod mass_properties;
pub(crate) mod material;
mod rotating_sweep;
pub(crate) mod solver;
pub(crate) mod support;
mod union_find;

// The methods of `World` that work on that data.
mod attach;
mod burial;
mod continuous;
mod edit_bodies;
pub(crate) mod edit_joints;
mod find_contacts;
mod forces;
mod gather;
mod mass;
mod seams;
mod sleep;
mod step;
mod support_query;
mod warm_start;

// Split in the same way inside.
pub(crate) mod character;

#[cfg(test)]
mod tests;
