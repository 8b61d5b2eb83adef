//! Shows a frame through `pixels`.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use glam::UVec2;
use pixels::{Pixels, PixelsBuilder, SurfaceTexture};
use winit::window::Window;

use super::scaler::Scaler;
use crate::{Picture, Viewport};

/// A GPU that fails this many frames in a row is given up. Fewer happen during a resize.
const MAX_FAILED_FRAMES: u32 = 120;

pub(super) struct Gpu {
    pixels: Pixels<'static>,
    scaler: Scaler,
    /// The sizes of the window and of the picture that it is set up for.
    sizes: Option<[UVec2; 2]>,
    /// Set by wgpu, which would otherwise panic.
    has_failed: Arc<AtomicBool>,
    failed_frames: u32,
}

impl Gpu {
    /// The error says why there is none.
    pub fn open(window: &Arc<Window>) -> Result<Box<Self>, String> {
        let gpu = unless_panicking(|| Self::new(window)).ok_or("the GPU refused the window")?;
        let gpu = gpu.map_err(|error| error.to_string())?;
        log::info!("presenting through pixels on {}", gpu.pixels.adapter().get_info().name);
        Ok(Box::new(gpu))
    }

    /// Whether the last picture did not reach the window.
    pub fn has_just_failed(&self) -> bool {
        self.failed_frames > 0
    }

    /// Says whether it is still of use.
    pub fn present(&mut self, viewport: Viewport, picture: &Picture<'_>) -> bool {
        unless_panicking(|| self.render(viewport, picture)).is_some() && self.failed_frames <= MAX_FAILED_FRAMES
    }

    fn new(window: &Arc<Window>) -> Result<Self, pixels::Error> {
        // The first frame gives the surface its true size, under our own error handler.
        let surface = SurfaceTexture::new(
            window.inner_size().width.clamp(1, 2048),
            window.inner_size().height.clamp(1, 2048),
            window.clone(),
        );
        let pixels = PixelsBuilder::new(1, 1, surface).build()?;
        let has_failed = Arc::new(AtomicBool::new(false));
        let flag = has_failed.clone();
        pixels.device().on_uncaptured_error(Arc::new(move |error| {
            log::debug!("skipping a frame: {error}");
            flag.store(true, Ordering::Relaxed);
        }));
        Ok(Self { scaler: Scaler::new(&pixels), pixels, sizes: None, has_failed, failed_frames: 0 })
    }

    fn render(&mut self, viewport: Viewport, picture: &Picture<'_>) {
        let is_shown = self.fit([viewport.window(), picture.size]) && {
            self.pixels.frame_mut().copy_from_slice(picture.bytes);
            self.scaler.render(&self.pixels, viewport, picture).is_ok()
        };
        if is_shown & !self.has_failed.swap(false, Ordering::Relaxed) {
            self.failed_frames = 0;
        } else {
            self.sizes = None;
            self.failed_frames += 1;
        }
    }

    fn fit(&mut self, [window, picture]: [UVec2; 2]) -> bool {
        let before = self.sizes.replace([window, picture]);
        (before.is_some_and(|[_, known]| known == picture) || self.pixels.resize_buffer(picture.x, picture.y).is_ok())
            && (before.is_some_and(|[known, _]| known == window)
                || self.pixels.resize_surface(window.x, window.y).is_ok())
    }
}

/// wgpu panics when it cannot set up or show a surface, whatever error handler it has been given.
pub(super) fn unless_panicking<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}
