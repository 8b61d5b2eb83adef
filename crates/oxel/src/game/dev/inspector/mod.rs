//! The inspector, and the notices over a game that is being edited.

mod model;
mod nodes;
mod overlay;
mod panel;
mod routing;
mod screen;
mod state;
mod survey;
mod view;

pub(super) use self::state::{Command, Inspector};
pub(super) use self::view::Control;
