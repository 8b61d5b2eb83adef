//! Values that are kept from one run to the next.

#[cfg(feature = "dev")]
mod adrift;
pub(crate) mod api;
mod finite;
mod format;
pub(crate) mod place;
mod saved;
#[cfg(feature = "dev")]
pub(crate) mod snapshot;
mod store;
mod writer;
