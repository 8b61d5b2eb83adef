//! Layout, widgets, the focus and modals.

mod focus;
mod handles;
mod key_binding;
mod layout;
mod looks;
mod modal;
#[expect(dead_code, reason = "only its golden images are needed")]
#[path = "../tags/support.rs"]
mod pictures;
mod replays;
mod scroll;
mod support;
mod text_input;
#[cfg(feature = "translation")]
mod translation;
mod widgets;
