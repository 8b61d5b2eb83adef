//! What moves: bodies, joints, the solver and the character mover. `step` shows the order.

pub(crate) mod body;
pub(crate) mod contacts;
mod continuous;
pub(crate) mod gather;
pub(crate) mod holds;
pub(crate) mod joint;
mod mass;
pub(crate) mod material;
pub(crate) mod mount;
mod mover;
mod push;
mod seams;
pub(crate) mod sleep;
pub(crate) mod solver;
mod step;
pub(crate) mod support;
pub(crate) mod survey;
#[cfg(test)]
mod tests;
mod walk;
