//! What shows: the tags that draw, and the walk that turns the tree into a draw list.

pub(crate) mod canvas;
pub(crate) mod child_index;
pub(crate) mod containers;
pub(crate) mod filters;
pub(crate) mod geometry;
pub(crate) mod handles;
pub(crate) mod pen;
pub(crate) mod picture;
pub(crate) mod sprite;
pub(crate) mod text;
pub(crate) mod text_image;
pub(crate) mod text_style;
pub(crate) mod tilemap;
pub(crate) mod viewport;
pub(crate) mod walk;
