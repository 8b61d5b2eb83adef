//! The table of props, and the page of the manual that is made from it.

#[cfg(feature = "audio")]
mod manual;
mod table;
