//! A game's strings in several languages.

pub(crate) mod catalog;
pub(crate) mod phrase;
