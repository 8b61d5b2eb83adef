//! Keys, buttons, sticks and fingers, as a game reads them.

pub(crate) mod action;
pub(crate) mod binding;
pub(crate) mod device;
pub(crate) mod events;
pub(crate) mod gate;
pub(crate) mod hooks;
pub(crate) mod players;
pub(crate) mod query;
pub(crate) mod rumble;
pub(crate) mod seats;
pub(crate) mod state;
pub(crate) mod touches;
pub(crate) mod view;
