//! What moves: bodies, joints, the solver and the character mover. `step` shows the order.

pub(crate) mod body;
pub(crate) mod contacts;
mod continuous;
pub(crate) mod joint;
mod mass;
mod mover;
mod seams;
pub(crate) mod sleep;
pub(crate) mod solver;
mod step;
mod walk;
