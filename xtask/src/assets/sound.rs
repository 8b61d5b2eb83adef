//! Chip sounds: notes, one after another.

const SAMPLE_RATE: u32 = 22_050;

/// A wave that slides from one pitch to another, in hertz, and fades over some seconds.
#[derive(Clone, Copy)]
pub struct Note {
    wave: Wave,
    from: u32,
    to: u32,
    seconds: f32,
}

#[derive(Clone, Copy)]
enum Wave {
    Square,
    Triangle,
    Noise,
}

/// A bright note.
pub const fn square(from: u32, to: u32, seconds: f32) -> Note {
    Note { wave: Wave::Square, from, to, seconds }
}

/// A soft note.
pub const fn triangle(from: u32, to: u32, seconds: f32) -> Note {
    Note { wave: Wave::Triangle, from, to, seconds }
}

/// A rumble at a few hundred hertz, a hiss at several thousand.
pub const fn noise(from: u32, to: u32, seconds: f32) -> Note {
    Note { wave: Wave::Noise, from, to, seconds }
}

impl Note {
    fn samples(self) -> impl Iterator<Item = i16> {
        let (count, mut phase, mut dice) = ((self.seconds * SAMPLE_RATE as f32) as u32, 0.0, 1_u32);
        (0..count).map(move |index| {
            let progress = index as f32 / count as f32;
            phase += (self.from as f32 * (1.0 - progress) + self.to as f32 * progress) / SAMPLE_RATE as f32;
            if phase >= 1.0 {
                phase -= 1.0;
                dice = dice.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            }
            // The levels make the three about equally loud.
            let level = match self.wave {
                Wave::Square => 3000.0 * f32::signum(0.5 - phase),
                Wave::Triangle => 7000.0 * (4.0 * f32::abs(phase - 0.5) - 1.0),
                Wave::Noise => 6000.0 * (dice as f32 / u32::MAX as f32 * 2.0 - 1.0),
            };
            (level * (1.0 - progress)) as i16
        })
    }
}

/// A mono 16-bit WAV file.
pub fn encode(notes: &[Note]) -> Vec<u8> {
    let data: Vec<u8> = notes.iter().flat_map(|note| note.samples()).flat_map(i16::to_le_bytes).collect();
    wav(Encoding::Pcm16, SAMPLE_RATE, &data)
}

pub enum Encoding {
    Pcm16,
    MuLaw,
}

/// A mono WAV file.
pub fn wav(encoding: Encoding, sample_rate: u32, data: &[u8]) -> Vec<u8> {
    // Any format but PCM also states the length of its extension.
    let (tag, sample_bytes, extension): (u16, u16, &[u8]) = match encoding {
        Encoding::Pcm16 => (1, 2, &[]),
        Encoding::MuLaw => (7, 1, &[0; 2]),
    };
    let channels = [tag, 1].map(u16::to_le_bytes).concat();
    let rates = [sample_rate, u32::from(sample_bytes) * sample_rate].map(u32::to_le_bytes).concat();
    let sample = [sample_bytes, 8 * sample_bytes].map(u16::to_le_bytes).concat();
    let format = chunk(b"fmt ", &[&channels, &rates, &sample, extension].concat());
    chunk(b"RIFF", &[&b"WAVE"[..], &format, &chunk(b"data", data)].concat())
}

fn chunk(name: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [name, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat()
}
