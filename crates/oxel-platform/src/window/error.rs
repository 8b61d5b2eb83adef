//! Why a window cannot be opened or drawn to.

/// Why there is no window.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum WindowError {
    #[error(
        "there is no display to open a window on ({0}); run the game from a desktop, or set DISPLAY or WAYLAND_DISPLAY"
    )]
    NoDisplay(String),
    #[error(
        "a window needs {libraries}, which this system lacks; on Debian or Ubuntu, run `sudo apt install {packages}`"
    )]
    MissingLibraries { libraries: String, packages: String },
    #[error("a program can open only one window, from its main thread; call `play` once, from `main`")]
    WrongCaller,
    #[error("the window failed ({0}); check that the desktop is still running")]
    Failed(String),
}
