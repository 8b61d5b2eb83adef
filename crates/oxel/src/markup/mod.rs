//! What `scene!` and `#[component]` expand to, and how the result becomes nodes.

mod builder;
pub(crate) mod component;
pub(crate) mod define;
pub(crate) mod element;
pub(crate) mod handler;
pub(crate) mod list;
pub(crate) mod mount;
pub(crate) mod prop;
pub(crate) mod regions;
pub(crate) mod rules;
pub(crate) mod tag;
pub(crate) mod value;
