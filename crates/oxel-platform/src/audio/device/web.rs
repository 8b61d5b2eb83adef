//! Sound in a browser.

use wasm_bindgen::closure::Closure;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::audio::source::{SAMPLE_RATE, Source};

type Mix = Closure<dyn FnMut(usize) -> Vec<f32>>;

#[wasm_bindgen(module = "/src/audio/device/web.js")]
extern "C" {
    fn start(mix: &Mix);
    fn stop();
}

pub(in crate::audio) struct Device {
    _mix: Mix,
}

impl Device {
    pub fn open(source: Source) -> (Option<Self>, Option<String>) {
        let mix = Closure::new(move |frames: usize| {
            let mut samples = vec![0.0; 2 * frames];
            source.fill(&mut samples, 2, SAMPLE_RATE);
            samples
        });
        start(&mix);
        (Some(Self { _mix: mix }), None)
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        stop();
    }
}
