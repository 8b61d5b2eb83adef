//! Upright sprites in pixman.

use pixman::{FormatCode, Image, Operation};
use workloads::sprites::{HEIGHT, SIDE, Sprite, Sprites, WIDTH, premultiplied_disc};
use workloads::worker::{Contender, Work};

struct Drawing {
    disc: Image<'static, 'static>,
    pixels: Vec<u32>,
    sprites: Vec<Sprite>,
}

/// The order of the colours is all the same to source-over, so RGBA bytes pass as pixman's fastest format.
fn image(pixels: &mut [u32], width: usize) -> Image<'_, 'static> {
    Image::from_slice_mut(FormatCode::A8R8G8B8, width, pixels.len() / width, pixels, 4 * width, false)
        .expect("an image")
}

impl Contender for Drawing {
    fn frame(&mut self) {
        self.pixels.fill(0xff00_0000);
        let (mut frame, side) = (image(&mut self.pixels, WIDTH), SIDE as i32);
        for sprite in &mut self.sprites {
            let corner = sprite.advance().0.as_ivec2() - side / 2;
            frame.composite32(Operation::Over, &self.disc, None, (0, 0), (0, 0), corner.into(), (side, side));
        }
    }

    fn work(&mut self) -> Work {
        Work::Image(self.pixels.iter().flat_map(|pixel| pixel.to_le_bytes()).collect())
    }
}

pub fn discs(sprites: Sprites) -> Box<dyn Contender> {
    let disc = premultiplied_disc().into_iter().map(u32::from_le_bytes).collect::<Vec<_>>().leak();
    Box::new(Drawing { disc: image(disc, SIDE), pixels: vec![0; WIDTH * HEIGHT], sprites: sprites.sprites })
}
