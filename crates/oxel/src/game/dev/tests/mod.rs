#[allow(dead_code, reason = "other tests use the rest")]
#[path = "../../../../tests/support/aseprite_file.rs"]
mod aseprite_file;
mod assets;
mod coming_back;
mod inspector;
mod literals;
mod window;
