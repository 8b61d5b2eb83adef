//! Values that are kept from one run to the next.

pub(crate) mod api;
mod finite;
mod format;
pub(crate) mod place;
mod saved;
mod store;
mod writer;
