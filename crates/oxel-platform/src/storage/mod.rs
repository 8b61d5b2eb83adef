//! Where a game keeps small files from one run to the next.

#[cfg(web)]
mod browser;
mod files;
#[cfg(not(web))]
mod folder;

#[cfg(web)]
pub use browser::{storage_in, storage_of_game};
pub use files::{MAX_STORED_BYTES, Storage};
#[cfg(not(web))]
pub use folder::storage_in;
#[cfg(all(not(web), feature = "window"))]
pub use folder::storage_of_game;
