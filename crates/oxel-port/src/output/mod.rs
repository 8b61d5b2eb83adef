//! From translated code to the files of a crate.

pub(crate) mod markup;
pub(crate) mod rustfmt;
pub(crate) mod source;
pub(crate) mod words;
