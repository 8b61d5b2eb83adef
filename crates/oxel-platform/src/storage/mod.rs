//! Where a game keeps small files from one run to the next.

#[cfg(web)]
mod browser;
#[cfg(not(web))]
mod folder;

use std::io;

#[cfg(web)]
pub use browser::{storage_in, storage_of_game};
#[cfg(not(web))]
pub use folder::storage_in;
#[cfg(all(not(web), feature = "window"))]
pub use folder::storage_of_game;

/// The largest file that is read or written.
pub const MAX_STORED_BYTES: usize = 64 << 20;

/// Files by their names, which must be plain: they are used in paths as they are.
pub trait Storage: Send + Sync {
    /// `None` if there is no such file.
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;
    /// Whatever happens meanwhile, the file is afterwards the old one or the new one.
    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()>;
    /// It is no error if there is no such file.
    fn remove(&self, name: &str) -> io::Result<()>;
    /// Of all files, in any order.
    fn names(&self) -> io::Result<Vec<String>>;
}
