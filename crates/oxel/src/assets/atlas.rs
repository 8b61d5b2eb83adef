//! Sheets from Aseprite's files and from JSON atlases.

use std::path::Path;
use std::sync::Arc;

use oxel_atlas::{Atlas, read_aseprite, read_json_atlas};
use oxel_documents::path_beside;
use oxel_render::Bitmap;

use super::sheet::Sheet;
use super::slot::Files;
use super::source::Source;
use super::texture::{Image, Texture};
use crate::base::error::Error;

/// Embeds a file of Aseprite in the program, with its tags and slices: `const HERO: Sheet = aseprite!("hero.aseprite");`.
///
/// The path starts at the folder of the game's `Cargo.toml`. A missing file is a compile error:
///
/// ```compile_fail
/// const HERO: oxel::Sheet = oxel::aseprite!("assets/no-such-file.aseprite");
/// ```
#[macro_export]
macro_rules! aseprite {
    ($path:literal) => {
        $crate::Sheet::of_atlas($crate::__embed!(Texture, TextureSlot, $path, $crate::__private::decode_aseprite))
    };
}

/// Embeds a JSON atlas in the program, with the image that it names: `const ITEMS: Sheet = atlas!("items.json");`.
///
/// The path starts at the folder of the game's `Cargo.toml`. A missing file is a compile error.
#[macro_export]
macro_rules! atlas {
    ($path:literal) => {
        $crate::Sheet::of_atlas($crate::__embed_bundle!(Texture, TextureSlot, $path, $crate::__private::decode_atlas))
    };
}

/// Reads an .aseprite or .ase file now, from where [`load_texture`](crate::load_texture) would.
pub fn load_aseprite(path: impl AsRef<Path>) -> Result<Sheet, Error> {
    static FILES: Files<Image> = Files::new();
    FILES.load(path.as_ref(), decode_aseprite).map(Texture::embedded).map(Sheet::of_atlas)
}

/// Reads a JSON atlas and its image now, from where [`load_texture`](crate::load_texture) would.
pub fn load_atlas(path: impl AsRef<Path>) -> Result<Sheet, Error> {
    static FILES: Files<Image> = Files::new();
    FILES.load(path.as_ref(), decode_atlas).map(Texture::embedded).map(Sheet::of_atlas)
}

/// Decodes a file of Aseprite.
pub fn decode_aseprite(bytes: &[u8], _: &Source) -> Result<Image, String> {
    read_aseprite(bytes).map(to_image)
}

/// Decodes a JSON atlas.
pub fn decode_atlas(bytes: &[u8], source: &Source) -> Result<Image, String> {
    let read_image = |name: &str| source.read_beside("image", &path_beside(Path::new(""), name));
    read_json_atlas(bytes, |name| read_image(name).map_err(|error| error.to_string())).map(to_image)
}

fn to_image((bitmap, atlas): (Bitmap, Atlas)) -> Image {
    Image::Fixed(Arc::new(bitmap), Some(Box::new(atlas)))
}
