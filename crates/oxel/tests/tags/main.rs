//! The tags that draw, keep time, hear the pointer and play sound, used as a game uses them.

mod animation;
mod aseprite;
#[path = "../support/aseprite_file.rs"]
mod aseprite_file;
mod assets;
mod atlas;
#[cfg(feature = "audio")]
mod audio;
mod camera;
mod canvas;
mod clickable;
mod drag;
mod geometry;
mod keeping_time;
mod large_scene;
#[path = "../support/length.rs"]
mod length;
mod off_screen;
mod order;
mod sprite;
mod support;
mod text;
mod tilemap;
mod timer;
mod touch;
mod tween;
