//! Decoding and mixing, through kira, into a device or into memory.

use std::convert::Infallible;
use std::io::Cursor;
use std::time::Duration;

use kira::backend::{Backend, Renderer};
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Tween};

/// Samples a second of each channel of a mix.
pub const SAMPLE_RATE: u32 = 48_000;

/// Long enough that a change does not click.
const FADE: Tween =
    Tween { start_time: kira::StartTime::Immediate, duration: Duration::from_millis(5), easing: kira::Easing::Linear };

/// Why some bytes are not a sound.
#[derive(Clone, Debug, thiserror::Error)]
#[error("it is not a whole WAV, OGG Vorbis or MP3 file with one or two channels ({0}); save it as one of those")]
pub struct ClipError(String);

/// Why nothing can be heard.
#[derive(Clone, Debug, thiserror::Error)]
#[error("there is no sound device ({0}), so the game runs silent")]
pub struct DeviceError(String);

/// A decoded sound.
pub struct Clip(StaticSoundData);

impl Clip {
    /// Decodes all of a WAV, OGG Vorbis or MP3 file.
    pub fn decode(bytes: &[u8]) -> Result<Self, ClipError> {
        // The decoders assert on some damaged headers.
        let decoded = std::panic::catch_unwind(|| StaticSoundData::from_cursor(Cursor::new(bytes)));
        let data = decoded
            .map_err(|_| ClipError("its header is damaged".to_owned()))?
            .map_err(|error| ClipError(error.to_string()))?;
        if data.frames.is_empty() || !(1..=768_000).contains(&data.sample_rate) {
            return Err(ClipError(format!("it has {} samples at {} Hz", data.frames.len(), data.sample_rate)));
        }
        Ok(Self(data))
    }

    /// In seconds.
    pub fn duration(&self) -> f64 {
        self.0.duration().as_secs_f64()
    }
}

/// Hands kira's renderer to us, to run where we like.
struct Detached(Option<Renderer>);

impl Backend for Detached {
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

/// Plays any number of clips at once.
pub struct Mixer(Output);

enum Output {
    Memory(AudioManager<Detached>),
    #[cfg(target_os = "linux")]
    Device {
        manager: AudioManager<Detached>,
        _device: maudio::device::Device<f32>,
    },
    #[cfg(not(target_os = "linux"))]
    Device {
        manager: AudioManager<kira::DefaultBackend>,
    },
}

fn detached_manager() -> AudioManager<Detached> {
    let Ok(manager) = AudioManager::new(AudioManagerSettings::default());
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
        let manager = AudioManager::<kira::DefaultBackend>::new(AudioManagerSettings::default());
        manager.map(|manager| Self(Output::Device { manager })).map_err(|error| DeviceError(error.to_string()))
    }

    /// Starts a clip at some seconds into it. `None` while 128 are playing already.
    pub fn play(&mut self, clip: &Clip, from: f64, volume: f32, rate: f32, is_looping: bool) -> Option<Voice> {
        let data = clip.0.start_position(from).volume(decibels(volume)).playback_rate(f64::from(rate));
        let data = if is_looping { data.loop_region(..) } else { data };
        let handle = match &mut self.0 {
            Output::Memory(manager) => manager.play(data),
            Output::Device { manager, .. } => manager.play(data),
        };
        handle.ok().map(Voice)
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

/// A clip that is playing. If this is dropped, it plays on to its end.
pub struct Voice(StaticSoundHandle);

impl Voice {
    /// Changes how it plays.
    pub fn adjust(&mut self, volume: f32, rate: f32, is_looping: bool) {
        self.0.set_volume(decibels(volume), FADE);
        self.0.set_playback_rate(f64::from(rate), FADE);
        self.0.set_loop_region(is_looping.then(|| kira::sound::Region::from(..)));
    }

    /// Ends it.
    pub fn stop(mut self) {
        self.0.stop(FADE);
    }
}

fn decibels(amplitude: f32) -> Decibels {
    Decibels((20.0 * amplitude.log10()).max(Decibels::SILENCE.0))
}
