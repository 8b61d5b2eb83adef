//! Errors, warnings, and the conversion and checking of values. It knows nothing of nodes.

pub mod easing;
pub(crate) mod error;
pub(crate) mod generator;
pub(crate) mod handles;
pub(crate) mod lerp;
pub mod math;
pub(crate) mod outside;
pub(crate) mod rect;
pub(crate) mod validate;
pub(crate) mod value;
pub(crate) mod warnings;
