//! What `dev` is to run.

use std::ffi::OsString;

use crate::project::Choice;

#[derive(Default)]
pub struct DevOptions {
    pub choice: Choice,
    pub features: Vec<String>,
    pub is_release: bool,
    /// For the game.
    pub arguments: Vec<OsString>,
}
