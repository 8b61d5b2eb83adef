//! Shows a frame: on the GPU, or where that fails or is left out, through `softbuffer`.

use std::num::NonZeroU32;
use std::sync::Arc;

use softbuffer::SoftBufferError;
use winit::window::Window;

#[cfg(feature = "gpu")]
use super::gpu::{Gpu, unless_panicking};
use crate::app::WindowError;
use crate::{Picture, Viewport};

pub(super) enum Presenter {
    /// It is empty while it gives way, as a window can have only one surface.
    #[cfg(feature = "gpu")]
    Gpu(Option<Box<Gpu>>),
    Software(softbuffer::Surface<Arc<Window>, Arc<Window>>),
}

impl Presenter {
    pub fn new(window: &Arc<Window>) -> Result<Self, WindowError> {
        cfg_select! {
            feature = "gpu" => {
                Gpu::open(window).map(|gpu| Self::Gpu(Some(gpu))).or_else(|reason| Self::software(window, &reason))
            }
            _ => { Self::software(window, "the feature `gpu` is off") }
        }
    }

    /// Whether the last picture did not reach the window.
    pub fn has_just_failed(&self) -> bool {
        match self {
            #[cfg(feature = "gpu")]
            Self::Gpu(gpu) => gpu.as_ref().is_some_and(|gpu| gpu.has_just_failed()),
            Self::Software(_) => false,
        }
    }

    pub fn present(
        &mut self,
        window: &Arc<Window>,
        viewport: Viewport,
        picture: &Picture<'_>,
    ) -> Result<(), WindowError> {
        window.pre_present_notify();
        match self {
            #[cfg(feature = "gpu")]
            Self::Gpu(gpu) => {
                if !gpu.as_mut().is_some_and(|gpu| gpu.present(viewport, picture)) {
                    unless_panicking(|| drop(gpu.take()));
                    *self = Self::software(window, "the GPU stopped working")?;
                    return self.present(window, viewport, picture);
                }
            }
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

fn failed(error: SoftBufferError) -> WindowError {
    WindowError::Failed(error.to_string())
}
