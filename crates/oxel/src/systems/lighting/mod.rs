//! Light and shadow.

pub(crate) mod shadows;
pub(crate) mod tags;
