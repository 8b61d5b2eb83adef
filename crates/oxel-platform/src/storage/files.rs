//! What a folder and a browser's storage have in common.

use std::io;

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
