//! `<text>` and `<span>`.

pub(crate) mod children;
pub(crate) mod gather;
pub(crate) mod handles;
pub(crate) mod image;
pub(crate) mod label;
pub(crate) mod measure;
pub(crate) mod span;
pub(crate) mod style;
pub(crate) mod tag;
pub(crate) mod words;
