//! Keeps a game running while its window is dragged.
//!
//! Windows then runs an event loop of its own, in which a window hears only that it is to be drawn.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use winit::window::Window;

const BEAT: Duration = Duration::from_millis(15);

/// A loop that is merely waiting for its next picture misses fewer.
const MOST_MISSED_BEATS: u32 = 3;

/// Its thread ends with the window.
pub(super) struct Heartbeat {
    missed_beats: Arc<AtomicU32>,
}

impl Heartbeat {
    pub fn start(window: &Arc<Window>) -> Self {
        let missed_beats = Arc::new(AtomicU32::new(0));
        let (missed, window) = (missed_beats.clone(), Arc::downgrade(window));
        std::thread::spawn(move || {
            while let Some(window) = window.upgrade() {
                if missed.fetch_add(1, Ordering::Relaxed) >= MOST_MISSED_BEATS {
                    window.request_redraw();
                }
                drop(window);
                std::thread::sleep(BEAT);
            }
        });
        Self { missed_beats }
    }

    /// Tells that our own loop is running.
    pub fn answer(&self) {
        self.missed_beats.store(0, Ordering::Relaxed);
    }
}
