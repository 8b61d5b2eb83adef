//! Boxes that place their children by the rules of flexbox: the containers, and what widgets share with them.

mod arrange;
pub(crate) mod boxes;
pub(crate) mod containers;
mod flexbox;
pub(crate) mod flush;
mod grid;
pub(crate) mod handles;
pub(crate) mod items;
pub(crate) mod kind;
pub(crate) mod paint;
pub(crate) mod scroll;
pub(crate) mod theme;
pub(crate) mod values;
