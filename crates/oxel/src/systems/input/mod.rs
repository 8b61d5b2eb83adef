//! Keys, buttons, sticks and fingers, as a game reads them.

pub(crate) mod action;
pub(crate) mod hooks;
pub(crate) mod query;
pub(crate) mod state;
pub(crate) mod touches;
