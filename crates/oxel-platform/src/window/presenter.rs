//! Shows a frame: through `pixels` on the GPU, or where that fails, through `softbuffer`.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use glam::UVec2;
use pixels::{Pixels, PixelsBuilder, ScalingMode, SurfaceTexture, wgpu};
use softbuffer::SoftBufferError;
use winit::window::Window;

use super::error::WindowError;
use crate::Viewport;

/// A GPU that fails this many frames in a row is given up. Fewer happen during a resize.
const MAX_FAILED_FRAMES: u32 = 120;

pub(super) enum Presenter {
    Gpu(Box<Gpu>),
    Software(softbuffer::Surface<Arc<Window>, Arc<Window>>),
}

pub(super) struct Gpu {
    pixels: Pixels<'static>,
    /// What the surface is set up for.
    viewport: Option<Viewport>,
    /// Set by wgpu, which would otherwise panic.
    has_failed: Arc<AtomicBool>,
    failed_frames: u32,
}

impl Presenter {
    pub fn new(window: &Arc<Window>, frame: UVec2) -> Result<Self, WindowError> {
        match Gpu::new(window, frame) {
            Ok(gpu) => {
                log::info!("presenting through pixels on {}", gpu.pixels.adapter().get_info().name);
                Ok(Self::Gpu(Box::new(gpu)))
            }
            Err(error) => Self::software(window, &error.to_string()),
        }
    }

    pub fn present(&mut self, window: &Arc<Window>, viewport: Viewport, frame: &[u8]) -> Result<(), WindowError> {
        window.pre_present_notify();
        match self {
            Self::Gpu(gpu) => {
                gpu.present(viewport, frame);
                if gpu.failed_frames > MAX_FAILED_FRAMES {
                    *self = Self::software(window, "the GPU stopped working")?;
                }
            }
            Self::Software(surface) => {
                let [width, height] =
                    viewport.window().to_array().map(|side| NonZeroU32::new(side).expect("a viewport has an area"));
                surface.resize(width, height).map_err(failed)?;
                let mut buffer = surface.buffer_mut().map_err(failed)?;
                viewport.blit(frame, &mut buffer);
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
    fn new(window: &Arc<Window>, frame: UVec2) -> Result<Self, pixels::Error> {
        // The first frame gives the surface its true size, under our own error handler.
        let surface = SurfaceTexture::new(
            window.inner_size().width.clamp(1, 2048),
            window.inner_size().height.clamp(1, 2048),
            window.clone(),
        );
        let pixels = PixelsBuilder::new(frame.x, frame.y, surface).blend_state(wgpu::BlendState::REPLACE).build()?;
        let has_failed = Arc::new(AtomicBool::new(false));
        let flag = has_failed.clone();
        pixels.device().on_uncaptured_error(Arc::new(move |error| {
            log::debug!("skipping a frame: {error}");
            flag.store(true, Ordering::Relaxed);
        }));
        Ok(Self { pixels, viewport: None, has_failed, failed_frames: 0 })
    }

    fn present(&mut self, viewport: Viewport, frame: &[u8]) {
        self.pixels.frame_mut().copy_from_slice(frame);
        let is_shown = self.fit(viewport) && self.pixels.render().is_ok();
        if is_shown & !self.has_failed.swap(false, Ordering::Relaxed) {
            self.failed_frames = 0;
        } else {
            self.viewport = None;
            self.failed_frames += 1;
        }
    }

    fn fit(&mut self, viewport: Viewport) -> bool {
        if self.viewport.replace(viewport) == Some(viewport) {
            return true;
        }
        // `PixelPerfect` crops a frame that does not fit. The mode takes effect at the resize.
        self.pixels.set_scaling_mode(if viewport.is_shrunk() { ScalingMode::Fill } else { ScalingMode::PixelPerfect });
        self.pixels.resize_surface(viewport.window().x, viewport.window().y).is_ok()
    }
}

fn failed(error: SoftBufferError) -> WindowError {
    WindowError::Failed(error.to_string())
}
