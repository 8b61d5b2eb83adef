//! What shows: the tags that draw, and the walk that turns the tree into a draw list.

pub(crate) mod callbacks;
pub(crate) mod canvas;
pub(crate) mod child_index;
pub(crate) mod containers;
pub(crate) mod filters;
pub(crate) mod geometry;
pub(crate) mod gradient;
pub(crate) mod handles;
pub(crate) mod nine_slice;
pub(crate) mod pen;
pub(crate) mod screen_area;
pub(crate) mod slices;
pub(crate) mod sprite;
pub(crate) mod walk;
