//! A draw list in, an RGBA8 frame out, on the CPU.
//!
//! This crate is internal to Oxel and changes without notice: use `oxel`.
//!
//! Pixels are `u32`s holding premultiplied red, green, blue and alpha, red in the lowest byte.
//! The same list gives the same frame on every processor and at any number of threads.

mod band;
mod bands;
mod bitmap;
mod blend;
mod brush;
mod color;
mod command;
mod cover;
mod draw_list;
mod filters;
mod frame;
mod gradient;
mod image_formats;
mod jpeg;
mod layer;
mod light;
mod lighting;
mod occlusion;
mod path;
mod pixel_rect;
mod resample;
mod rounded_box;
mod sampler;
mod shadow_map;
mod shapes;
mod spans;
mod sprite;
mod text;

pub use bitmap::{Bitmap, ImageError, MAX_IMAGE_SIDE};
pub use blend::BlendMode;
pub use brush::{ShapeStyle, Stroke};
pub use color::Color;
pub use draw_list::{DrawList, MAX_LAYER_DEPTH};
pub use filters::{Filters, Paint};
pub use frame::Frame;
pub use gradient::Ramp;
pub use image_formats::ImageFormats;
pub use layer::Layer;
pub use light::{LightSource, PlacedLight};
pub use sprite::Crop;
pub use text::layout::{TextAlign, TextLayout, TextStyle};
pub use text::outline::outline_of;
pub use text::raster::{Raster, TextLayer, TextLayers, TextRegion};
pub use text::shaping::{TextRun, TextRuns};
pub use text::typeface::{Face, FontError, Typeface};

const _: () = assert!(cfg!(target_endian = "little"), "frames are read as bytes in red, green, blue, alpha order");
