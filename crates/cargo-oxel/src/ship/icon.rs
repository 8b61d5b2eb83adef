//! A game's icon, in the sizes that systems ask for.

use std::io::Cursor;
use std::path::Path;

use image::imageops::{self, FilterType};
use image::{ImageFormat, RgbaImage};

use crate::report::{Outcome, read};

pub struct Icon(RgbaImage);

impl Icon {
    /// `None` gives Oxel's own.
    pub fn load(path: Option<&Path>) -> Outcome<Self> {
        let bytes = path.map_or_else(|| Ok(oxel_template::ICON.to_vec()), read)?;
        let image = image::load_from_memory(&bytes).map_err(|cause| {
            format!("the icon {:?} cannot be used: {cause}; save it as a PNG", path.unwrap_or(Path::new("")))
        })?;
        Ok(Self(image.into_rgba8()))
    }

    /// A square PNG with the icon in its middle.
    pub fn png(&self, side: u32) -> Outcome<Vec<u8>> {
        let (width, height) = self.0.dimensions();
        let longest = width.max(height);
        let [new_width, new_height] =
            [width, height].map(|length| (u64::from(length) * u64::from(side) / u64::from(longest)).max(1) as u32);
        // An icon that must grow this much is pixel art.
        let filter = if side >= 2 * longest { FilterType::Nearest } else { FilterType::Lanczos3 };
        let (scaled, mut square) =
            (imageops::resize(&self.0, new_width, new_height, filter), RgbaImage::new(side, side));
        imageops::replace(&mut square, &scaled, ((side - new_width) / 2).into(), ((side - new_height) / 2).into());
        let mut file = Cursor::new(Vec::new());
        square.write_to(&mut file, ImageFormat::Png)?;
        Ok(file.into_inner())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pixel_art_stays_sharp_and_keeps_its_shape() {
        let art = RgbaImage::from_fn(2, 1, |x, _| [255 * x as u8, 0, 0, 255].into());
        let icon = image::load_from_memory(&Icon(art).png(16).unwrap()).unwrap().into_rgba8();
        assert_eq!([(7, 4), (8, 11), (8, 3)].map(|at| icon[at].0), [[0, 0, 0, 255], [255, 0, 0, 255], [0; 4]]);
    }
}
