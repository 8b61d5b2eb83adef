//! Whole pictures: putting one together from the tree, drawing into textures, and passes over the finished one.

pub(crate) mod compose;
pub(crate) mod dynamic_texture;
pub(crate) mod post_process;
