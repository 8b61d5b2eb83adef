//! Errors, warnings, and the conversion and checking of values. It knows nothing of nodes.

pub mod easing;
pub(crate) mod error;
pub(crate) mod generator;
pub(crate) mod handles;
pub(crate) mod lerp;
pub mod math;
pub(crate) mod outside;
pub(crate) mod rect;
#[cfg(feature = "dev")]
pub(crate) mod repeat;
pub(crate) mod validate;
pub(crate) mod value;
pub(crate) mod warnings;
