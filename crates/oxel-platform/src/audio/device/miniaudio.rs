//! Sound on the usual kinds of Linux. miniaudio loads PulseAudio, ALSA or JACK at run time, and follows the device.

use maudio::audio::sample_rate::SampleRate;
use maudio::device::DeviceOps;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use maudio::device::device_type::DeviceType;

use super::quiet_alsa::QuietAlsa;
use crate::audio::source::{SAMPLE_RATE, Source};

pub(in crate::audio) struct Device {
    _playing: maudio::device::Device<f32>,
}

impl Device {
    pub fn open(source: Source) -> (Option<Self>, Option<String>) {
        Self::start(source).map_or_else(|cause| (None, Some(cause)), |device| (Some(device), None))
    }

    fn start(source: Source) -> Result<Self, String> {
        let _quiet = QuietAlsa::start();
        let mut device = DeviceBuilder::playback()
            .f32()
            .playback_channels(2)
            .sample_rate(SampleRate::Sr48000)
            .with_callback(move |_, samples| source.fill(samples, 2, SAMPLE_RATE))
            .map_err(|error| error.to_string())?;
        // With nothing else, miniaudio opens a device that discards all it is given.
        if device.get_name(DeviceType::Playback).is_ok_and(|name| name.starts_with("NULL")) {
            return Err("neither PulseAudio, ALSA nor JACK has one".to_owned());
        }
        device.device_start().map_err(|error| error.to_string())?;
        Ok(Self { _playing: device })
    }
}
