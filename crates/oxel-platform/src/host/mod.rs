//! What a program gets from its system, and in a browser from its page: time, chance, files and a way to complain.

#[cfg(not(web))]
mod native;
#[cfg(web)]
mod web;
#[cfg(windows)]
pub(crate) mod windows;

#[cfg(not(web))]
pub use native::{alert, entropy, note_error, now, shipped_path, warn};
#[cfg(web)]
pub use web::{entropy, note_error, now, shipped_file, shipped_files, warn};
