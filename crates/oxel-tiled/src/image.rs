//! An image of a map, which is decoded when it is first needed.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

use glam::UVec2;
use oxel_render::Bitmap;

type Decoded = Result<Arc<Bitmap>, String>;

/// The picture of a tileset, a tile or an image layer.
pub struct Image {
    /// From the head of its file. `None` if that is missing or no image.
    pub(crate) size: Option<UVec2>,
    bitmap: LazyLock<Decoded, Box<dyn FnOnce() -> Decoded + Send>>,
}

impl Image {
    /// `name` is what messages call it. Pixels of the colour `clear` become transparent.
    pub(crate) fn new(name: String, file: Result<Cow<'static, [u8]>, String>, clear: Option<[u8; 3]>) -> Self {
        let size = file.as_ref().ok().and_then(|bytes| Bitmap::size_of(bytes));
        let decode = move || {
            let decoded = Bitmap::decode_as_stored(&file?, clear);
            decoded.map(Arc::new).map_err(|cause| format!("the image \"{name}\" cannot be used: {cause}"))
        };
        Self { size, bitmap: LazyLock::new(Box::new(decode)) }
    }

    /// Its pixels, or why it has none.
    pub fn bitmap(&self) -> Result<&Arc<Bitmap>, &String> {
        self.bitmap.as_ref()
    }
}
