//! Short chip sounds.

const SAMPLE_RATE: u32 = 22_050;

/// A square wave that slides from one pitch to another, in hertz, and fades over some seconds.
pub type Note = (f32, f32, f32);

pub const ALL: &[(&str, &[Note])] = &[
    ("jump", &[(260.0, 620.0, 0.14)]),
    ("coin", &[(880.0, 880.0, 0.06), (1320.0, 1320.0, 0.18)]),
    ("win", &[(523.0, 523.0, 0.11), (659.0, 659.0, 0.11), (784.0, 784.0, 0.11), (1047.0, 1047.0, 0.4)]),
];

/// A mono 16-bit WAV file.
pub fn encode(notes: &[Note]) -> Vec<u8> {
    let mut data = Vec::new();
    for &(from, to, seconds) in notes {
        let (count, mut phase) = ((seconds * SAMPLE_RATE as f32) as u32, 0.0);
        for index in 0..count {
            let progress = index as f32 / count as f32;
            phase = (phase + (from + (to - from) * progress) / SAMPLE_RATE as f32) % 1.0;
            let level = if phase < 0.5 { 4000.0 } else { -4000.0 };
            data.extend(((level * (1.0 - progress)) as i16).to_le_bytes());
        }
    }
    let length = data.len() as u32;
    let format = [1u16.to_le_bytes(), 1u16.to_le_bytes()].concat();
    let rates = [SAMPLE_RATE.to_le_bytes(), (2 * SAMPLE_RATE).to_le_bytes()].concat();
    let sample = [2u16.to_le_bytes(), 16u16.to_le_bytes()].concat();
    let header: [&[u8]; 9] = [
        b"RIFF",
        &(36 + length).to_le_bytes(),
        b"WAVEfmt ",
        &16u32.to_le_bytes(),
        &format,
        &rates,
        &sample,
        b"data",
        &length.to_le_bytes(),
    ];
    [header.concat(), data].concat()
}
