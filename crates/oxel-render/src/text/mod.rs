//! Text: from letters to glyphs, lines and pixels, through swash.

mod digits;
pub(crate) mod glyph_cache;
pub(crate) mod glyph_image;
pub(crate) mod layout;
pub(crate) mod outline;
pub(crate) mod raster;
pub(crate) mod shaping;
pub(crate) mod typeface;
