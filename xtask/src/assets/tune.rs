//! Music that loops, written as notes.

use std::f32::consts::TAU;

use super::sound::{Encoding, wav};

const SAMPLE_RATE: u32 = 11_025;
/// For how many seconds a note rings on after its last step.
const RELEASE: f32 = 0.15;

/// Each word of a voice is a step: a note such as `F#4`, `-` to hold it, or `.` for a rest. Shorter voices repeat.
#[derive(Clone, Copy)]
pub struct Tune {
    pub step_seconds: f32,
    pub voices: &'static [(Instrument, &'static str)],
}

#[derive(Clone, Copy)]
pub enum Instrument {
    Flute,
    Harp,
    Bell,
    Bass,
}

impl Instrument {
    fn sample(self, hertz: f32, time: f32) -> f32 {
        let (harmonics, attack, decay): (&[f32], _, _) = match self {
            Self::Flute => (&[0.5, 0.1, 0.12], 0.03, 0.6),
            Self::Harp => (&[0.25, 0.1, 0.05, 0.03], 0.004, 4.0),
            Self::Bell => (&[0.5, 0.0, 0.15, 0.08], 0.004, 1.6),
            Self::Bass => (&[0.4, 0.25, 0.12, 0.05], 0.01, 0.7),
        };
        let overtones = (1..).map(|multiple| multiple as f32 * hertz).take_while(|&hz| 2.0 * hz < SAMPLE_RATE as f32);
        let wave: f32 = overtones.zip(harmonics).map(|(hertz, level)| level * (TAU * hertz * time).sin()).sum();
        wave * (time / attack).min(1.0) * (-decay * time).exp()
    }
}

/// A WAV file. What rings on past its end is heard at its start.
pub fn encode(tune: Tune) -> Result<Vec<u8>, String> {
    let step = (tune.step_seconds * SAMPLE_RATE as f32) as usize;
    let steps = tune.voices.iter().map(|(_, notes)| notes.split_whitespace().count()).max().unwrap_or(0);
    let mut mix = vec![0.0; steps * step];
    for (instrument, notes) in tune.voices {
        let count = notes.split_whitespace().count();
        if !steps.is_multiple_of(count) {
            return Err(format!("a voice has {count} steps; give it a number that goes into {steps}"));
        }
        let words: Vec<&str> = notes.split_whitespace().cycle().take(steps).collect();
        for (index, word) in words.iter().enumerate().filter(|(_, word)| !["-", "."].contains(word)) {
            let hertz = pitch(word).ok_or_else(|| format!("{word:?} is no note; write one such as F#4"))?;
            let held = 1 + words[index + 1..].iter().take_while(|word| **word == "-").count();
            let seconds = held as f32 * tune.step_seconds + RELEASE;
            for offset in 0..(seconds * SAMPLE_RATE as f32) as usize {
                let time = offset as f32 / SAMPLE_RATE as f32;
                let level = ((seconds - time) / RELEASE).min(1.0);
                mix[(index * step + offset) % (steps * step)] += level * instrument.sample(hertz, time);
            }
        }
    }
    let peak = mix.iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs()));
    let data: Vec<u8> = mix.iter().map(|sample| mu_law(0.3 * sample / peak)).collect();
    Ok(wav(Encoding::MuLaw, SAMPLE_RATE, &data))
}

fn pitch(note: &str) -> Option<f32> {
    let (name, octave) = note.split_at_checked(note.len() - 1)?;
    let names = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"];
    let semitones = names.iter().position(|known| *known == name)? + 12 * octave.parse::<usize>().ok()?;
    Some(440.0 * ((semitones as f32 - 57.0) / 12.0).exp2())
}

/// As G.711 has it: a byte a sample, with finer steps where it is quiet.
fn mu_law(sample: f32) -> u8 {
    let biased = ((sample.abs() * 32768.0) as u32 + 0x84).min(0x7fff);
    let exponent = biased.ilog2() - 7;
    !(u32::from(sample < 0.0) << 7 | exponent << 4 | (biased >> (exponent + 3)) & 0xf) as u8
}
