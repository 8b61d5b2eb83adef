//! Opens the sound device again whenever it is lost, however long there is none.

use std::marker::PhantomData;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use crate::audio::source::{SAMPLE_RATE, Source};

const CHECKS_A_SECOND: u32 = 20;

/// Looking for a device takes the system some milliseconds, so that is done only at every so many checks.
const CHECKS_A_TRY: u32 = 10;

/// A device that plays until this is dropped.
pub(in crate::audio) trait Stream: Sized + 'static {
    fn open(source: &Source) -> Result<Self, String>;
    fn is_lost(&self) -> bool;
}

/// Its thread ends when it is dropped.
pub(in crate::audio) struct Keeper<S> {
    _stop: Sender<()>,
    stream: PhantomData<S>,
}

impl<S: Stream> Keeper<S> {
    pub fn open(source: Source) -> (Option<Self>, Option<String>) {
        let ((stop, stopped), (tell, first_error)) = (mpsc::channel(), mpsc::channel());
        std::thread::spawn(move || {
            let mut stream = S::open(&source);
            _ = tell.send(stream.as_ref().err().cloned());
            let mut unheard = vec![0.0; 2 * (SAMPLE_RATE / CHECKS_A_SECOND) as usize];
            for check in (1..=CHECKS_A_TRY).cycle() {
                if stopped.recv_timeout(Duration::from_secs(1) / CHECKS_A_SECOND) != Err(RecvTimeoutError::Timeout) {
                    return;
                }
                if check == CHECKS_A_TRY && stream.as_ref().ok().is_none_or(S::is_lost) {
                    drop(stream);
                    stream = S::open(&source);
                }
                // Sounds keep time meanwhile, or all that were started would be heard at once.
                if stream.is_err() {
                    source.fill(&mut unheard, 2, SAMPLE_RATE);
                }
            }
        });
        (Some(Self { _stop: stop, stream: PhantomData }), first_error.recv().ok().flatten())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU32, Ordering};

    use super::*;
    use crate::audio::testing::{playing_tone, wait_until};

    static TRIES: AtomicU32 = AtomicU32::new(0);

    /// The first is lost at once, and then there is no device for two tries.
    struct Flaky(u32);

    impl Stream for Flaky {
        fn open(_: &Source) -> Result<Self, String> {
            match TRIES.fetch_add(1, Ordering::Relaxed) {
                1 | 2 => Err("unplugged".to_owned()),
                number => Ok(Self(number)),
            }
        }

        fn is_lost(&self) -> bool {
            self.0 == 0
        }
    }

    #[test]
    fn a_device_that_comes_back_late_is_found_and_sounds_have_kept_time() {
        let (_mixer, source, voice) = playing_tone();
        let (_keeper, error) = Keeper::<Flaky>::open(source);
        assert_eq!(error, None);
        wait_until(|| TRIES.load(Ordering::Relaxed) == 4);
        assert!((voice.position() - 1.0).abs() < 1e-3, "{}", voice.position());
    }
}
