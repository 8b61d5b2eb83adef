//! The host of a native program.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// The time since some moment that stays the same.
pub fn now() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

/// A number that nobody can foresee.
pub fn entropy() -> u64 {
    RandomState::new().hash_one(())
}

/// Sends a warning to `log`, or else to stderr.
pub fn warn(message: &str) {
    // Many loggers take only errors unless they are told otherwise.
    if log::log_enabled!(target: "oxel", log::Level::Warn) {
        log::warn!(target: "oxel", "{message}");
    } else {
        eprintln!("oxel: warning: {message}");
    }
}

/// Tells the player something before the program ends.
pub fn alert(message: &str) {
    _ = writeln!(std::io::stderr(), "oxel: {message}");
    #[cfg(windows)]
    super::windows::alert(message);
}

/// Keeps the latest error, to show if the program ends with it and has no console.
pub fn note_error(_message: &str) {
    #[cfg(windows)]
    super::windows::note_error(_message);
}

/// Where a relative path leads among the files that came with the program, if anything is there.
pub fn shipped_path(path: &Path) -> Option<PathBuf> {
    static RESOURCES: LazyLock<Option<PathBuf>> =
        LazyLock::new(|| resources_of(&std::env::current_exe().ok()?.canonicalize().ok()?));
    Some(RESOURCES.as_ref()?.join(path)).filter(|shipped| path.is_relative() && shipped.exists())
}

fn resources_of(program: &Path) -> Option<PathBuf> {
    let folder = program.parent()?;
    Some(if folder.ends_with("Contents/MacOS") { folder.with_file_name("Resources") } else { folder.to_owned() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_lie_beside_the_program_or_in_the_resources_of_its_app() {
        let folder = |program| resources_of(Path::new(program)).unwrap();
        assert_eq!(folder("/games/hop/hop"), Path::new("/games/hop"));
        assert_eq!(folder("/Hop.app/Contents/MacOS/hop"), Path::new("/Hop.app/Contents/Resources"));
    }
}
