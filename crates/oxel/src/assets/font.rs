//! Fonts, and those that are built in.

use std::fmt::Display;
use std::sync::Arc;

use oxel_render::Typeface;

use super::handle::asset;
use super::slot::{Decode, Slot};
use super::source::Source;
use crate::base::error::Error;
use crate::base::value::{conversions, one_of};

asset! {
    /// A TrueType or OpenType font.
    ///
    /// Embed one with [`font!`](crate::font), read one with [`load_font`], or use a built-in DejaVu font.
    Font(Typeface),
    /// Reads a .ttf or .otf file now.
    load_font
}

/// Embeds a font in the program: `const TITLE: Font = font!("assets/title.ttf");`.
///
/// The path starts at the folder of the game's `Cargo.toml`. A missing file is a compile error.
#[macro_export]
macro_rules! font {
    ($path:literal) => {
        $crate::__embed!(Font, FontSlot, $path)
    };
}

impl Decode for Typeface {
    const NOUN: &'static str = "font";

    fn decode(bytes: &[u8], _: &Source) -> Result<Self, impl Display> {
        Self::new(bytes.to_vec())
    }
}

macro_rules! built_in {
    ($name:literal, $bytes:path) => {{
        static SLOT: Slot<Typeface> = Slot::built_in($name, $bytes);
        Font(&SLOT)
    }};
}

impl Font {
    /// DejaVu Sans, the default. It covers Latin, Greek and Cyrillic, and many symbols.
    pub const SANS: Self = built_in!("DejaVu Sans", dejavu::sans::regular);
    /// DejaVu Serif.
    pub const SERIF: Self = built_in!("DejaVu Serif", dejavu::serif::regular);
    /// DejaVu Sans Mono.
    pub const MONO: Self = built_in!("DejaVu Sans Mono", dejavu::sans_mono::regular);

    const SANS_BOLD: Self = built_in!("DejaVu Sans Bold", dejavu::sans::bold);

    /// Its true bold, if that is built in.
    pub(crate) fn bold(self) -> Option<Self> {
        (self == Self::SANS).then_some(Self::SANS_BOLD)
    }

    pub(crate) fn typeface(self) -> Result<Arc<Typeface>, Error> {
        self.0.get()
    }
}

conversions!(Font {
    [] &str, |family| one_of(family, &[("sans-serif", Font::SANS), ("serif", Font::SERIF), ("monospace", Font::MONO)])?;
});
