//! The system's sound output. Each `Device::open` gives the device if one plays or may yet, and why none plays now.

#[cfg(all(target_os = "linux", any(test, not(miniaudio))))]
mod alsa;
#[cfg(not(any(target_os = "linux", web)))]
mod cpal;
#[cfg(all(not(web), any(test, not(miniaudio))))]
mod keeper;
#[cfg(miniaudio)]
mod miniaudio;
#[cfg(target_os = "linux")]
mod quiet_alsa;
#[cfg(web)]
mod web;

#[cfg(all(target_os = "linux", not(miniaudio)))]
pub(super) type Device = keeper::Keeper<alsa::AlsaStream>;
#[cfg(not(any(target_os = "linux", web)))]
pub(super) type Device = keeper::Keeper<cpal::CpalStream>;
#[cfg(miniaudio)]
pub(super) use miniaudio::Device;
#[cfg(web)]
pub(super) use web::Device;
