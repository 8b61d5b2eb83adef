//! Hearing a game without a window.

use crate::Headless;
use crate::runtime::with_runtime;

impl Headless {
    /// Runs some frames and gives what was heard in them: left and right, 48,000 times a second.
    ///
    /// Sound moves on in [`step`](Self::step) too, unheard.
    pub fn step_and_listen(&mut self, frames: u32) -> Vec<[f32; 2]> {
        with_runtime(|runtime| runtime.stage.speakers.listen());
        let mut samples = Vec::new();
        for _ in 0..frames {
            self.step(1);
            with_runtime(|runtime| samples.extend_from_slice(runtime.stage.speakers.captured()));
        }
        samples
    }
}
