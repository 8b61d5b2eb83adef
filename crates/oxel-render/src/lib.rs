//! A draw list in, an RGBA8 frame out, on the CPU.
//!
//! This crate is internal to Oxel and changes without notice: use `oxel`.
//!
//! Pixels are `u32`s holding premultiplied red, green, blue and alpha, red in the lowest byte.
//! The same list gives the same frame on every processor and at any number of threads.

mod band;
mod bitmap;
mod blend;
mod color;
mod draw_list;
mod filters;
mod frame;
mod jpeg;
mod occlusion;
mod outline;
mod path;
mod pixel_rect;
mod resample;
mod spans;
mod sprite;
mod text;
mod typeface;

pub use bitmap::{Bitmap, ImageError, MAX_IMAGE_SIDE};
pub use color::Color;
pub use draw_list::DrawList;
pub use filters::{Filters, Paint};
pub use frame::Frame;
pub use outline::outline_of;
pub use path::Stroke;
pub use sprite::Crop;
pub use text::{TextAlign, TextLayout, TextRegion, TextStyle};
pub use typeface::{FontError, Typeface};

const _: () = assert!(cfg!(target_endian = "little"), "frames are read as bytes in red, green, blue, alpha order");
