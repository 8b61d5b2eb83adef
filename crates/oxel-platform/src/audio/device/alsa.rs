//! Sound on the kinds of Linux that miniaudio has no bindings for. ALSA is loaded at run time, so no headers are needed.
#![expect(unsafe_code, reason = "every crate for ALSA needs its headers to build")]

use std::ffi::{CString, c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::mpsc::{self, Sender, TryRecvError};
use std::thread::JoinHandle;

use libloading::Library;

use super::keeper::Stream;
use super::quiet_alsa::QuietAlsa;
use crate::audio::source::{SAMPLE_RATE, Source};

// These are from `alsa/pcm.h`.
const PLAYBACK: c_int = 0;
const FORMAT_S16_LE: c_int = 2;
const ACCESS_RW_INTERLEAVED: c_int = 3;

const LATENCY_MICROSECONDS: c_uint = 40_000;
const BLOCK_FRAMES: usize = 256;

pub(in crate::audio) struct AlsaStream {
    _stop: Sender<()>,
    writer: JoinHandle<()>,
}

impl AlsaStream {
    fn on(device: CString, source: Source) -> Result<Self, String> {
        let ((stop, stopped), (tell, opened)) = (mpsc::channel(), mpsc::channel());
        let writer = std::thread::spawn(move || {
            let _quiet = QuietAlsa::start();
            let pcm = Pcm::open(&device);
            _ = tell.send(pcm.as_ref().map(drop).map_err(ToString::to_string));
            let (Ok(pcm), mut block) = (pcm, [0.0; 2 * BLOCK_FRAMES]) else { return };
            while stopped.try_recv() == Err(TryRecvError::Empty) {
                source.fill(&mut block, 2, SAMPLE_RATE);
                if !pcm.write(&block.map(|sample| ((sample * 32768.0) as i16).to_le())) {
                    return;
                }
            }
        });
        opened.recv().map_err(|error| error.to_string())?.map(|()| Self { _stop: stop, writer })
    }
}

impl Stream for AlsaStream {
    fn open(source: &Source) -> Result<Self, String> {
        Self::on(c"default".to_owned(), source.clone())
    }

    fn is_lost(&self) -> bool {
        self.writer.is_finished()
    }
}

struct Pcm {
    handle: *mut c_void,
    write: unsafe extern "C" fn(*mut c_void, *const i16, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(*mut c_void, c_int, c_int) -> c_int,
    close: unsafe extern "C" fn(*mut c_void) -> c_int,
    _library: Library,
}

impl Pcm {
    fn open(device: &CString) -> Result<Self, Box<dyn std::error::Error>> {
        type Open = unsafe extern "C" fn(*mut *mut c_void, *const c_char, c_int, c_int) -> c_int;
        type SetUp = unsafe extern "C" fn(*mut c_void, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int;
        let checked = |code: c_int| if code < 0 { Err(std::io::Error::from_raw_os_error(-code)) } else { Ok(()) };
        // SAFETY: each function has this signature in `alsa/pcm.h`, and the library is kept for as long as they are.
        unsafe {
            let library = Library::new("libasound.so.2")?;
            let (open, set_up) =
                (*library.get::<Open>(b"snd_pcm_open")?, *library.get::<SetUp>(b"snd_pcm_set_params")?);
            let (write, recover) = (*library.get(b"snd_pcm_writei")?, *library.get(b"snd_pcm_recover")?);
            let (close, mut handle) = (*library.get(b"snd_pcm_close")?, std::ptr::null_mut());
            checked(open(&raw mut handle, device.as_ptr(), PLAYBACK, 0))?;
            let pcm = Self { handle, write, recover, close, _library: library };
            checked(set_up(handle, FORMAT_S16_LE, ACCESS_RW_INTERLEAVED, 2, SAMPLE_RATE, 1, LATENCY_MICROSECONDS))?;
            Ok(pcm)
        }
    }

    /// Waits until there is room. Says whether the device is still there.
    fn write(&self, samples: &[i16; 2 * BLOCK_FRAMES]) -> bool {
        // SAFETY: the handle is open, and the samples are as many frames as ALSA is told.
        unsafe {
            let written = (self.write)(self.handle, samples.as_ptr(), BLOCK_FRAMES as c_ulong);
            written >= 0 || (self.recover)(self.handle, written as c_int, 1) == 0
        }
    }
}

impl Drop for Pcm {
    fn drop(&mut self) {
        // SAFETY: the handle is open, and is not used again.
        unsafe { (self.close)(self.handle) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::audio::testing::{playing_tone, wait_until};

    #[test]
    fn the_mix_reaches_a_device_that_writes_to_a_file() {
        if QuietAlsa::start().is_none() {
            assert!(std::env::var_os("CI").is_none(), "libasound2 is missing, and in CI this test must run");
            return;
        }
        let (file, (_mixer, source, _voice)) = (tempfile::NamedTempFile::new().unwrap(), playing_tone());
        let device = CString::new(format!("file:'{}',raw", file.path().display())).unwrap();
        let stream = AlsaStream::on(device, source.clone()).unwrap();
        wait_until(|| file.path().metadata().unwrap().len() > 20_000);
        assert!(!stream.is_lost());
        drop(stream);
        assert_eq!(
            std::fs::read(file.path()).unwrap()[16_000..16_004],
            *[8192, -16384].map(i16::to_le_bytes).as_flattened()
        );
        assert!(AlsaStream::on(c"no-such-device".to_owned(), source).is_err());
    }
}
