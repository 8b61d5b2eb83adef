//! What moves: bodies, joints, the solver and characters. `step` shows the order.

pub(crate) mod body;
mod burial;
pub(crate) mod character;
pub(crate) mod contacts;
mod continuous;
pub(crate) mod gather;
mod groups;
pub(crate) mod holds;
pub(crate) mod joint;
mod mass;
pub(crate) mod material;
pub(crate) mod mount;
mod push;
mod seams;
mod side;
pub(crate) mod sleep;
pub(crate) mod solver;
mod step;
pub(crate) mod support;
pub(crate) mod survey;
mod swing;
#[cfg(test)]
mod tests;
