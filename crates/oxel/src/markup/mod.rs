//! What `scene!` and `#[component]` expand to, and how the result becomes nodes. It knows nothing of any one tag.

mod builder;
pub(crate) mod child;
pub(crate) mod component;
pub(crate) mod element;
pub(crate) mod handler;
pub(crate) mod list;
pub(crate) mod mount;
pub(crate) mod mounting;
pub(crate) mod node_props;
pub(crate) mod optional;
#[cfg(feature = "dev")]
pub(crate) mod overrides;
pub(crate) mod passing_on;
pub(crate) mod prop;
pub(crate) mod props;
pub(crate) mod regions;
pub(crate) mod required;
mod rows;
mod spawn;
pub(crate) mod table;
pub(crate) mod tag;
