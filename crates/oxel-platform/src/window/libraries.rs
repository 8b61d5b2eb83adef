//! Checks for a display and its libraries first, as winit panics without some of them.

use crate::app::WindowError;

#[cfg(not(all(unix, not(target_vendor = "apple"))))]
pub(super) fn check() -> Result<(), WindowError> {
    Ok(())
}

#[cfg(all(unix, not(target_vendor = "apple")))]
pub(super) fn check() -> Result<(), WindowError> {
    /// Each library, and the Debian package that holds it.
    const WAYLAND: &[(&str, &str)] =
        &[("libwayland-client.so.0", "libwayland-client0"), ("libxkbcommon.so.0", "libxkbcommon0")];
    const X11: &[(&str, &str)] = &[
        ("libX11.so.6", "libx11-6"),
        ("libX11-xcb.so.1", "libx11-xcb1"),
        ("libxcb.so.1", "libxcb1"),
        ("libXcursor.so.1", "libxcursor1"),
        ("libXi.so.6", "libxi6"),
        ("libxkbcommon.so.0", "libxkbcommon0"),
        ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
    ];

    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    // In the order in which winit chooses.
    let needed = if is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET") {
        WAYLAND
    } else if is_set("DISPLAY") {
        X11
    } else {
        return Err(WindowError::NoDisplay("none is named in the environment".to_owned()));
    };
    #[expect(unsafe_code, reason = "loading a library is the only sure way to know that it loads")]
    // SAFETY: winit is about to load these same system libraries, and nothing in them is called here.
    let is_missing =
        |(name, _): &(&str, &str)| unsafe { libloading::Library::new(name) }.map(std::mem::forget).is_err();
    let (libraries, packages): (Vec<_>, Vec<_>) = needed.iter().copied().filter(is_missing).unzip();
    if libraries.is_empty() {
        return Ok(());
    }
    Err(WindowError::MissingLibraries { libraries: libraries.join(", "), packages: packages.join(" ") })
}
