//! Mixing, into a device or into memory.

use std::convert::Infallible;

use kira::backend::{Backend, Renderer};
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings};

use super::device::Device;
use super::limiter::Limiter;
use super::source::{SAMPLE_RATE, Source};
use super::voice::Sampler;
use super::{Controls, Cue, Tape, Voice};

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
pub struct Mixer {
    manager: AudioManager<DetachedBackend>,
    pub(super) source: Source,
    device: Option<Device>,
}

impl Mixer {
    /// A mixer that makes sound only when [`mix`](Self::mix) asks.
    pub fn in_memory() -> Self {
        let track = MainTrackBuilder::new().sound_capacity(8 * MAX_VOICES).with_built_effect(Box::<Limiter>::default());
        let settings = AudioManagerSettings { main_track_builder: track, ..AudioManagerSettings::default() };
        let Ok(mut manager) = AudioManager::<DetachedBackend>::new(settings);
        let source = Source::new(manager.backend_mut().0.take().expect("the manager has started its backend"));
        Self { manager, source, device: None }
    }

    /// A mixer that plays through the system's default device, and why nothing can be heard now, if that is so.
    /// There are both where a device may still come.
    pub fn on_device() -> (Option<Self>, Option<DeviceError>) {
        let mixer = Self::in_memory();
        let (device, error) = Device::open(mixer.source.clone());
        (device.map(|device| Self { device: Some(device), ..mixer }), error.map(DeviceError))
    }

    /// Starts a clip, after any intro. `None` while the mixer is full.
    pub fn play(&mut self, intro: Option<Tape>, tape: Tape, cue: Cue, controls: Controls) -> Option<Voice> {
        self.manager.play(Sampler::new(intro, tape, cue, controls)).ok()
    }

    /// Fills `samples` with what comes next, left and right. A mixer on a device leaves them alone.
    pub fn mix(&mut self, samples: &mut [[f32; 2]]) {
        if self.device.is_none() {
            self.source.fill(samples.as_flattened_mut(), 2, SAMPLE_RATE);
        }
    }
}
