//! Shows a frame: through `pixels` on the GPU, or where that fails, through `softbuffer`.

use std::num::NonZeroU32;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use glam::UVec2;
use pixels::{Pixels, PixelsBuilder, SurfaceTexture};
use softbuffer::SoftBufferError;
use winit::window::Window;

use super::scaler::Scaler;
use crate::app::WindowError;
use crate::{Picture, Viewport};

/// A GPU that fails this many frames in a row is given up. Fewer happen during a resize.
const MAX_FAILED_FRAMES: u32 = 120;

pub(super) enum Presenter {
    Gpu(Box<Gpu>),
    Software(softbuffer::Surface<Arc<Window>, Arc<Window>>),
    /// Between the two, as a window can have only one surface.
    None,
}

pub(super) struct Gpu {
    pixels: Pixels<'static>,
    scaler: Scaler,
    /// The sizes of the window and of the picture that it is set up for.
    sizes: Option<[UVec2; 2]>,
    /// Set by wgpu, which would otherwise panic.
    has_failed: Arc<AtomicBool>,
    failed_frames: u32,
}

impl Presenter {
    pub fn new(window: &Arc<Window>) -> Result<Self, WindowError> {
        match unless_panicking(|| Gpu::new(window)) {
            Some(Ok(gpu)) => {
                log::info!("presenting through pixels on {}", gpu.pixels.adapter().get_info().name);
                Ok(Self::Gpu(Box::new(gpu)))
            }
            Some(Err(error)) => Self::software(window, &error.to_string()),
            None => Self::software(window, "the GPU refused the window"),
        }
    }

    /// Whether the last picture did not reach the window.
    pub fn has_just_failed(&self) -> bool {
        matches!(self, Self::Gpu(gpu) if gpu.failed_frames > 0)
    }

    pub fn present(
        &mut self,
        window: &Arc<Window>,
        viewport: Viewport,
        picture: &Picture<'_>,
    ) -> Result<(), WindowError> {
        window.pre_present_notify();
        match self {
            Self::Gpu(gpu) => {
                if unless_panicking(|| gpu.present(viewport, picture)).is_none()
                    || gpu.failed_frames > MAX_FAILED_FRAMES
                {
                    unless_panicking(|| drop(std::mem::replace(self, Self::None)));
                    *self = Self::software(window, "the GPU stopped working")?;
                    return self.present(window, viewport, picture);
                }
            }
            Self::None => {}
            Self::Software(surface) => {
                let [width, height] =
                    viewport.window().to_array().map(|side| NonZeroU32::new(side).expect("a viewport has an area"));
                surface.resize(width, height).map_err(failed)?;
                let mut buffer = surface.buffer_mut().map_err(failed)?;
                viewport.blit(picture, &mut buffer);
                buffer.present().map_err(failed)?;
            }
        }
        Ok(())
    }

    fn software(window: &Arc<Window>, reason: &str) -> Result<Self, WindowError> {
        log::info!("presenting through softbuffer: {reason}");
        let context = softbuffer::Context::new(window.clone()).map_err(failed)?;
        softbuffer::Surface::new(&context, window.clone()).map(Self::Software).map_err(failed)
    }
}

impl Gpu {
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

    fn present(&mut self, viewport: Viewport, picture: &Picture<'_>) {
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
fn unless_panicking<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

fn failed(error: SoftBufferError) -> WindowError {
    WindowError::Failed(error.to_string())
}
