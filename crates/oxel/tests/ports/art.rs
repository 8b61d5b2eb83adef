//! Assets made in code. Each frame of a sheet is one flat colour, so a pixel says which frame shows.

use std::sync::LazyLock;

use oxel::prelude::*;

/// What a module awaits at its top in Fraxel is a static here.
pub static ART: LazyLock<Art> = LazyLock::new(|| Art {
    grass: sheet(GRASS, [16, 16], 2, 1),
    plant: sheet(PLANT, [16, 16], 4, 2),
    nut: sheet(NUT, [16, 16], 2, 1),
    zombie: sheet(ZOMBIE, [16, 16], 4, 2),
    pea: sheet(PEA, [4, 4], 3, 1),
    sun: sheet(SUN, [12, 12], 1, 1),
    packets: sheet(PACKET, [16, 16], 2, 1),
    digits: sheet(DIGIT, [4, 5], 10, 1),
});

pub struct Art {
    pub grass: Sheet,
    pub plant: Sheet,
    pub nut: Sheet,
    pub zombie: Sheet,
    pub pea: Sheet,
    pub sun: Sheet,
    pub packets: Sheet,
    pub digits: Sheet,
}

/// The red and green of a sheet. Blue counts its frames.
pub type Hue = [u8; 2];

pub const GRASS: Hue = [20, 120];
pub const PLANT: Hue = [0, 220];
pub const NUT: Hue = [160, 100];
pub const ZOMBIE: Hue = [110, 110];
pub const PEA: Hue = [120, 255];
pub const SUN: Hue = [255, 230];
pub const PACKET: Hue = [200, 40];
pub const DIGIT: Hue = [255, 255];

/// The colour of one frame of a sheet.
pub fn shade([red, green]: Hue, frame: u32) -> [u8; 4] {
    [red, green, 20 * frame as u8, 255]
}

fn sheet(hue: Hue, [frame_width, frame_height]: [u32; 2], columns: u32, rows: u32) -> Sheet {
    let (width, height) = (frame_width * columns, frame_height * rows);
    let frame_at = |pixel: u32| pixel / width / frame_height * columns + pixel % width / frame_width;
    let bytes: Vec<u8> = (0..width * height).flat_map(|pixel| shade(hue, frame_at(pixel))).collect();
    Sheet::new(Texture::from_rgba(width, height, &bytes).unwrap(), columns, rows)
}

/// A WAV file that holds one level, so a sample of the mix says which sounds play.
#[cfg(feature = "audio")]
pub fn tone(name: &str, level: f32, seconds: f32) -> Sound {
    const RATE: u32 = 48_000;
    let samples = ((level * 32768.0) as i16).to_le_bytes().repeat((seconds * RATE as f32) as usize);
    let size = samples.len() as u32;
    let (pcm, channels, bytes_per_sample, bits) = (1u16, 1u16, 2u16, 16u16);
    let file: [&[u8]; 13] = [
        b"RIFF",
        &(36 + size).to_le_bytes(),
        b"WAVEfmt ",
        &16u32.to_le_bytes(),
        &pcm.to_le_bytes(),
        &channels.to_le_bytes(),
        &RATE.to_le_bytes(),
        &(2 * RATE).to_le_bytes(),
        &bytes_per_sample.to_le_bytes(),
        &bits.to_le_bytes(),
        b"data",
        &size.to_le_bytes(),
        &samples,
    ];
    Sound::from_bytes(name, &file.concat()).unwrap()
}
