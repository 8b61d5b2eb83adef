//! Demo games, written with Oxel's public API alone.

pub mod platformer;
