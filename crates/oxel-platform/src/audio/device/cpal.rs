//! Sound on Windows and macOS.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{DeviceId, ErrorKind};

use super::keeper::Stream;
use crate::audio::source::Source;

pub(in crate::audio) struct CpalStream {
    _playing: cpal::Stream,
    device: Option<DeviceId>,
    has_failed: Arc<AtomicBool>,
}

impl Stream for CpalStream {
    fn open(source: &Source) -> Result<Self, String> {
        let describe = |error: cpal::Error| error.to_string();
        let device = cpal::default_host().default_output_device().ok_or("the system has no default one")?;
        let config = device.default_output_config().map_err(describe)?.config();
        let has_failed = Arc::new(AtomicBool::new(false));
        let (source, flag) = (source.clone(), has_failed.clone());
        let fill = move |samples: &mut [f32], _: &_| source.fill(samples, config.channels, config.sample_rate);
        let note = move |error: cpal::Error| {
            log::info!("the sound device reports: {error}");
            if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied) {
                flag.store(true, Ordering::Relaxed);
            }
        };
        let playing = device.build_output_stream(config, fill, note, None).map_err(describe)?;
        playing.play().map_err(describe)?;
        Ok(Self { _playing: playing, device: device.id().ok(), has_failed })
    }

    fn is_lost(&self) -> bool {
        let default_device = || cpal::default_host().default_output_device()?.id().ok();
        // macOS follows the default device by itself, and crackles if it is asked for that while it plays.
        self.has_failed.load(Ordering::Relaxed) || (!cfg!(target_os = "macos") && default_device() != self.device)
    }
}
