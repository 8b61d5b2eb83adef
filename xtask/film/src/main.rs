//! Films a few moments of Wickhollow, as its script plays it, into the GIF at the path that it is given.

use std::error::Error;
use std::fs::File;

use gif::{Encoder, Frame, Repeat};
use oxel_demos::adventure::DEMO;

/// The frames at which the clips start.
const CLIPS: [u32; 3] = [190, 7330, 14100];
const PICTURES_PER_CLIP: u32 = 30;
const FRAMES_PER_PICTURE: u32 = 5;
/// A pixel that changes by less than this in each channel stays as it was, which keeps flickering light from filling the file.
const TOLERANCE: u8 = 12;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("give the path of a GIF")?;
    let (mut game, mut bot) = (oxel_demos::arcade(Some(&DEMO), 0)?.headless(), (DEMO.bot)());
    let [width, height] = game.picture_size().to_array().map(|side| side as u16);
    let mut encoder = Encoder::new(File::create(path)?, width, height, &[])?;
    encoder.set_repeat(Repeat::Infinite)?;

    let (mut played, mut shown) = (0, vec![0; game.frame().len()]);
    for start in CLIPS {
        for frame in (0..PICTURES_PER_CLIP).map(|picture| start + picture * FRAMES_PER_PICTURE) {
            bot.play(&mut game, frame - played);
            played = frame;
            let mut change = show(game.frame(), &mut shown);
            let delay = (FRAMES_PER_PICTURE * 100 / 60) as u16;
            encoder.write_frame(&Frame { delay, ..Frame::from_rgba_speed(width, height, &mut change, 10) })?;
        }
    }
    Ok(())
}

/// Brings what is shown up to a picture, and gives the pixels that have changed. The others are clear.
fn show(picture: &[u8], shown: &mut [u8]) -> Vec<u8> {
    let pixels = picture.as_chunks::<4>().0.iter().zip(shown.as_chunks_mut::<4>().0);
    pixels
        .flat_map(|(new, old)| {
            if new.iter().zip(&*old).all(|(new, old)| new.abs_diff(*old) < TOLERANCE) {
                return [0; 4];
            }
            *old = *new;
            *new
        })
        .collect()
}
