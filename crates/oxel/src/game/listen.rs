//! Hearing a game without a window.

#[cfg(test)]
mod tests;

use super::headless::Headless;
use crate::systems::audio::frame::install;
use crate::systems::audio::output::AudioOutput;
use crate::world::runtime::{with_resource, with_runtime};

impl Headless {
    /// Runs some frames and gives what was heard in them: left and right, 48,000 times a second.
    ///
    /// Sound moves on in [`step`](Self::step) too, unheard.
    pub fn step_and_listen(&mut self, frames: u32) -> Vec<[f32; 2]> {
        with_runtime(install);
        with_resource(AudioOutput::listen);
        let mut samples = Vec::new();
        for _ in 0..frames {
            self.step(1);
            with_resource(|output: &mut AudioOutput| samples.extend_from_slice(output.captured()));
        }
        samples
    }
}
