//! Shows a game's picture and its appearance in the page.

use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::app::{Appearance, CursorLook};
use crate::{Picture, Viewport};

/// Browsers show no larger cursor.
const MAX_CURSOR_SIDE: u32 = 128;

#[wasm_bindgen(module = "/src/web/canvas.js")]
extern "C" {
    fn draw(bytes: Clamped<&[u8]>, width: u32, height: u32, left: f32, top: f32, scale: f32, sharpness: f32);
    #[wasm_bindgen(js_name = setTitle)]
    fn set_title(title: &str);
    #[wasm_bindgen(js_name = setIcon)]
    fn set_icon(url: &str);
    #[wasm_bindgen(js_name = setCursor)]
    fn set_cursor(css: &str);
    #[wasm_bindgen(js_name = imageUrl)]
    fn image_url(bytes: Clamped<&[u8]>, width: u32, height: u32) -> String;
}

#[wasm_bindgen(module = "/src/web/input.js")]
extern "C" {
    #[wasm_bindgen(js_name = setFullscreen)]
    fn set_fullscreen(is_on: bool);
}

#[derive(Default)]
pub(super) struct Canvas {
    pub applied: Appearance,
    /// By how much an image cursor was last scaled.
    cursor_scale: u32,
}

impl Canvas {
    pub fn apply(&mut self, wanted: Appearance) {
        if wanted.title != self.applied.title {
            set_title(&wanted.title);
        }
        if wanted.is_fullscreen != self.applied.is_fullscreen {
            set_fullscreen(wanted.is_fullscreen);
        }
        if let Some(icon) = wanted.icon.as_ref().filter(|_| wanted.icon != self.applied.icon) {
            set_icon(&image_url(Clamped(&icon.bytes), icon.size.x, icon.size.y));
        }
        if wanted.cursor != self.applied.cursor {
            self.cursor_scale = 0;
        }
        self.applied = wanted;
    }

    /// `density` is how many physical pixels a CSS pixel has.
    pub fn present(&mut self, viewport: Viewport, picture: &Picture<'_>, density: f32) {
        let ([left, top], [scale, sharpness]) = (viewport.corner().to_array(), viewport.sampling(picture));
        draw(Clamped(picture.bytes), picture.size.x, picture.size.y, left, top, scale, sharpness);
        self.fit_cursor(((viewport.scale() / density).round() as u32).max(1));
    }

    fn fit_cursor(&mut self, scale: u32) {
        if std::mem::replace(&mut self.cursor_scale, scale) == scale {
            return;
        }
        match &self.applied.cursor {
            CursorLook::Arrow => set_cursor("default"),
            CursorLook::Hand => set_cursor("pointer"),
            CursorLook::Crosshair => set_cursor("crosshair"),
            CursorLook::Hidden => set_cursor("none"),
            CursorLook::Image(image, hotspot) => {
                let (image, hotspot) = image.as_cursor(*hotspot, scale, MAX_CURSOR_SIDE);
                let url = image_url(Clamped(&image.bytes), image.size.x, image.size.y);
                set_cursor(&format!("url({url}) {} {}, default", hotspot.x, hotspot.y));
            }
        }
    }
}
