//! Pixel art: one letter of the palette for each pixel, or `.` for none. Spaces only part the frames.

use std::error::Error;

#[path = "../../../examples/src/palette.rs"]
mod palette;

/// Stands in for the engine's colour, so that the palette compiles without the engine.
#[derive(Clone, Copy)]
pub struct Color([u8; 4]);

impl Color {
    const fn hex(rgb: u32) -> Self {
        Self((rgb << 8 | 0xff).to_be_bytes())
    }

    fn of(letter: char) -> Result<Self, String> {
        match palette::LETTERS.iter().find(|(known, _)| *known == letter) {
            Some(&(_, color)) => Ok(color),
            None if letter == '.' => Ok(Self([0; 4])),
            None => Err(format!("{letter:?} is no colour; use a letter of examples/src/palette.rs, or '.' for none")),
        }
    }
}

/// Its width, and its RGBA bytes.
pub fn pixels(rows: &[&str]) -> Result<(usize, Vec<u8>), Box<dyn Error>> {
    let rows: Vec<String> = rows.iter().map(|row| row.replace(' ', "")).collect();
    let width = rows.first().map_or(0, String::len);
    if let Some(row) = rows.iter().find(|row| row.len() != width) {
        return Err(format!("the row {row:?} has {} pixels; give it {width}, as the first has", row.len()).into());
    }
    let colors: Vec<Color> = rows.concat().chars().map(Color::of).collect::<Result<_, _>>()?;
    Ok((width, colors.iter().flat_map(|color| color.0).collect()))
}

/// A PNG file.
pub fn encode(rows: &[&str]) -> Result<Vec<u8>, Box<dyn Error>> {
    let (width, pixels) = pixels(rows)?;
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, rows.len() as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(&pixels)?;
    Ok(file)
}
