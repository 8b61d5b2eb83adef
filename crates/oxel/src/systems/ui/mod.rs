//! Menus: widgets, the focus that moves between them, and modals.

pub(crate) mod button;
pub(crate) mod checkbox;
pub(crate) mod clipboard;
mod editor;
pub(crate) mod events;
mod focus;
mod install;
pub(crate) mod key_binding;
mod keys;
pub(crate) mod menus;
pub(crate) mod modal;
mod navigation;
mod output;
mod pointing;
pub(crate) mod progress_bar;
pub(crate) mod scroll;
pub(crate) mod search;
pub(crate) mod select;
pub(crate) mod slider;
pub(crate) mod text_input;
#[cfg(feature = "window")]
pub(crate) mod typing;
mod widget;
