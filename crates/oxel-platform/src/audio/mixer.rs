//! Mixing, into a device or into memory.

use std::convert::Infallible;
use std::sync::Arc;

use kira::backend::{Backend, Renderer};
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings};

use super::limiter::Limiter;
use super::voice::Sampler;
use super::{Clip, Controls, Cue, Voice};

/// Samples a second of each channel of a mix.
pub const SAMPLE_RATE: u32 = 48_000;

/// How many voices a game may keep at once. The mixer has room besides for those that are fading out.
pub const MAX_VOICES: usize = 128;

/// Why nothing can be heard.
#[derive(Clone, Debug, thiserror::Error)]
#[error("there is no sound device ({0}), so the game runs silent")]
pub struct DeviceError(String);

/// Hands kira's renderer to us, to run where we like.
struct DetachedBackend(Option<Renderer>);

impl Backend for DetachedBackend {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

/// Plays many clips at once.
pub struct Mixer(Output);

enum Output {
    Memory(AudioManager<DetachedBackend>),
    #[cfg(target_os = "linux")]
    Device {
        manager: AudioManager<DetachedBackend>,
        _device: maudio::device::Device<f32>,
    },
    #[cfg(not(target_os = "linux"))]
    Device {
        manager: AudioManager<kira::DefaultBackend>,
    },
}

fn settings<B: Backend<Settings: Default>>() -> AudioManagerSettings<B> {
    let track = MainTrackBuilder::new().sound_capacity(8 * MAX_VOICES).with_built_effect(Box::<Limiter>::default());
    AudioManagerSettings { main_track_builder: track, ..AudioManagerSettings::default() }
}

fn detached_manager() -> AudioManager<DetachedBackend> {
    let Ok(manager) = AudioManager::new(settings());
    manager
}

fn render(renderer: &mut Renderer, samples: &mut [f32]) {
    renderer.on_start_processing();
    renderer.process(samples, 2);
}

impl Mixer {
    /// A mixer that makes sound only when [`mix`](Self::mix) asks.
    pub fn in_memory() -> Self {
        Self(Output::Memory(detached_manager()))
    }

    /// A mixer that plays through the system's default device.
    #[cfg(target_os = "linux")]
    pub fn on_device() -> Result<Self, DeviceError> {
        use maudio::audio::sample_rate::SampleRate;
        use maudio::device::DeviceOps;
        use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
        use maudio::device::device_type::DeviceType;

        let failed = |error: maudio::MaudioError| DeviceError(error.to_string());
        let _quiet = crate::quiet_alsa::QuietAlsa::start();
        let mut manager = detached_manager();
        let mut renderer = manager.backend_mut().0.take().expect("the manager has started its backend");
        let mut device = DeviceBuilder::playback()
            .f32()
            .playback_channels(2)
            .sample_rate(SampleRate::Sr48000)
            .with_callback(move |_, samples| render(&mut renderer, samples))
            .map_err(failed)?;
        // With nothing else, miniaudio opens a device that discards all it is given.
        if device.get_name(DeviceType::Playback).is_ok_and(|name| name.starts_with("NULL")) {
            return Err(DeviceError("neither PulseAudio, ALSA nor JACK has one".to_owned()));
        }
        device.device_start().map_err(failed)?;
        Ok(Self(Output::Device { manager, _device: device }))
    }

    /// A mixer that plays through the system's default device.
    #[cfg(not(target_os = "linux"))]
    pub fn on_device() -> Result<Self, DeviceError> {
        let manager = AudioManager::<kira::DefaultBackend>::new(settings());
        manager.map(|manager| Self(Output::Device { manager })).map_err(|error| DeviceError(error.to_string()))
    }

    /// Starts a clip. `None` while the mixer is full.
    pub fn play(&mut self, clip: Arc<Clip>, cue: Cue, controls: Controls) -> Option<Voice> {
        let sampler = Sampler::new(clip, cue, controls);
        let voice = match &mut self.0 {
            Output::Memory(manager) => manager.play(sampler),
            Output::Device { manager, .. } => manager.play(sampler),
        };
        voice.ok()
    }

    /// Fills `samples` with what comes next, left and right. A mixer on a device leaves them alone.
    pub fn mix(&mut self, samples: &mut [[f32; 2]]) {
        if let Output::Memory(manager) = &mut self.0
            && let Some(renderer) = &mut manager.backend_mut().0
        {
            render(renderer, samples.as_flattened_mut());
        }
    }
}
