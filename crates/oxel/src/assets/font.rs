//! Fonts, and those that are built in.

use std::borrow::Cow;
use std::collections::HashSet;
use std::panic::Location;
use std::sync::{Arc, Mutex, PoisonError};

use oxel_render::{Face, Typeface};
use rustc_hash::FxBuildHasher;

use super::handle::asset;
use super::slot::{Decode, Slot};
use super::source::Source;
use crate::base::error::{Checked, Error};
use crate::base::validate::Validate;
use crate::base::value::{Each, IntoValue, Wrapped, conversions, one_of};
use crate::base::warnings::warn;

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
        $crate::__embed!(Font, FontSlot, $path, $crate::__private::Decode::decode)
    };
}

impl Decode for Typeface {
    const NOUN: &'static str = "font";

    fn decode(bytes: &[u8], _: &Source) -> Result<Self, String> {
        Self::new(bytes.to_vec()).map_err(|cause| cause.to_string())
    }
}

/// `$key` is what `cargo oxel ship web` calls the font, which it puts beside the program and not into it.
macro_rules! built_in {
    ($name:literal, $key:literal, $bytes:path) => {{
        #[cfg(not(target_family = "wasm"))]
        const SOURCE: Source = Source::BuiltIn(|| Ok(Cow::Borrowed($bytes())));
        #[cfg(target_family = "wasm")]
        const SOURCE: Source = Source::BuiltIn(|| shipped_font($name, $key).map(Cow::Owned));
        static SLOT: Slot<Typeface> = Slot::new($name, SOURCE, Typeface::decode);
        Font::embedded(&SLOT)
    }};
}

#[cfg(target_family = "wasm")]
fn shipped_font(name: &str, key: &str) -> Result<Vec<u8>, Error> {
    let cause = format!("it was not shipped; add {key:?} to `fonts` under `[package.metadata.oxel]` in Cargo.toml");
    oxel_platform::host::shipped_file(&format!("/fonts/{key}"))
        .ok_or_else(|| super::file::unusable(Typeface::NOUN, name, cause))
}

impl Font {
    /// DejaVu Sans, the default. It covers Latin, Greek, Cyrillic, Hebrew and Arabic, and many symbols.
    pub const SANS: Self = built_in!("DejaVu Sans", "sans-serif", dejavu::sans::regular);
    /// DejaVu Serif.
    pub const SERIF: Self = built_in!("DejaVu Serif", "serif", dejavu::serif::regular);
    /// DejaVu Sans Mono.
    pub const MONO: Self = built_in!("DejaVu Sans Mono", "monospace", dejavu::sans_mono::regular);

    const SANS_BOLD: Self = built_in!("DejaVu Sans Bold", "bold", dejavu::sans::bold);

    /// Its data, which stays while that is held, even if the font is unloaded.
    pub(crate) fn loaded(self) -> Result<LoadedFont, Error> {
        Ok(LoadedFont { font: self, typeface: self.0.get()? })
    }
}

#[derive(Clone)]
pub(crate) struct LoadedFont {
    pub font: Font,
    typeface: Arc<Typeface>,
}

impl LoadedFont {
    /// The font, unless its file has been edited since.
    pub fn font_if_current(&self) -> Option<Font> {
        (!self.font.0.has_replaced(&self.typeface)).then_some(self.font)
    }

    /// The font at a weight, or its true bold if that is built in.
    pub fn face(&self, weight: u16) -> Face {
        let load_bold =
            || Font::SANS_BOLD.0.get().inspect_err(|error| warn(Location::caller(), error.to_string())).ok();
        let bold = (self.font == Font::SANS && weight >= Face::BOLD).then(load_bold).flatten();
        bold.map_or_else(|| Face { typeface: self.typeface.clone(), weight }, |typeface| Face { typeface, weight: 400 })
    }
}

impl PartialEq for LoadedFont {
    fn eq(&self, other: &Self) -> bool {
        self.font == other.font && Arc::ptr_eq(&self.typeface, &other.typeface)
    }
}

/// A list of fonts. Markup takes one font, or an array or a `Vec` of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fonts(pub(crate) &'static [Font]);

impl Fonts {
    /// No fonts.
    pub const NONE: Self = Self(&[]);

    /// A list for a `const`, such as a theme: `Fonts::new(&[EMOJI, JAPANESE])`.
    pub const fn new(fonts: &'static [Font]) -> Self {
        Self(fonts)
    }

    /// Each different list is kept for good, so that a style stays `Copy`.
    fn kept(fonts: Vec<Font>) -> Self {
        static LISTS: Mutex<HashSet<&[Font], FxBuildHasher>> = Mutex::new(HashSet::with_hasher(FxBuildHasher));
        let mut lists = LISTS.lock().unwrap_or_else(PoisonError::into_inner);
        let list = lists.get(&fonts[..]).copied().unwrap_or_else(|| fonts.leak());
        lists.insert(list);
        Self(list)
    }
}

impl Validate for Fonts {}

#[diagnostic::do_not_recommend]
impl<V: IntoValue<Vec<Font>, M>, M> IntoValue<Fonts, Each<M>> for V {
    fn into_value(self) -> Checked<Fonts> {
        IntoValue::<Vec<Font>, M>::into_value(self).map(Fonts::kept)
    }
}

#[diagnostic::do_not_recommend]
impl<V: IntoValue<Font, M>, M> IntoValue<Fonts, Wrapped<M>> for V {
    fn into_value(self) -> Checked<Fonts> {
        IntoValue::<Font, M>::into_value(self).map(|font| Fonts::kept(vec![font]))
    }
}

conversions!(Font {
    [] &str, |family| one_of(family, &[("sans-serif", Font::SANS), ("serif", Font::SERIF), ("monospace", Font::MONO)])?;
});
