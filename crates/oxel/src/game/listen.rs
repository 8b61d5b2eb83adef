//! Hearing a game without a window.

use crate::Headless;
use crate::runtime::with_runtime;

impl Headless {
    /// Runs some frames and gives what was heard in them: left and right, 48,000 times a second.
    ///
    /// From the first call on, sound moves on only in this, so do not mix it with [`step`](Self::step).
    pub fn step_and_listen(&mut self, frames: u32) -> Vec<[f32; 2]> {
        let step = with_runtime(|runtime| {
            runtime.stage.speakers.mixer.get_or_insert_with(oxel_platform::Mixer::in_memory);
            f64::from(runtime.settings.step)
        });
        let mut samples = Vec::new();
        for frame in 1..=frames {
            self.step(1);
            let start = samples.len();
            samples
                .resize((f64::from(frame) * step * f64::from(oxel_platform::SAMPLE_RATE)).round() as usize, [0.0; 2]);
            with_runtime(|runtime| runtime.stage.speakers.mixer.as_mut().map(|mixer| mixer.mix(&mut samples[start..])));
        }
        samples
    }
}
