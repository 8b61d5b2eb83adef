//! Turns what devices do into a game's events, alike in a window and in a browser.

#[cfg(any(web, test))]
pub(crate) mod keys;
#[cfg(any(gamepads, test))]
pub(crate) mod pads;
pub(crate) mod pointing;
