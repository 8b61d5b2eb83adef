//! Turned and scaled sprites in vello_cpu.

use std::sync::Arc;

use vello_cpu::color::palette::css::BLACK;
use vello_cpu::kurbo::{Affine, Rect};
use vello_cpu::peniko::{ImageQuality, ImageSampler};
use vello_cpu::{Image, ImageSource, Pixmap, RenderContext, Resources};
use workloads::sprites::{HEIGHT, SCALE, SIDE, Sprite, Sprites, WIDTH, premultiplied_disc};
use workloads::worker::{Contender, Work};

struct Drawing {
    context: RenderContext,
    resources: Resources,
    disc: Image,
    frame: Pixmap,
    sprites: Vec<Sprite>,
}

impl Contender for Drawing {
    fn frame(&mut self) {
        let (context, side) = (&mut self.context, SIDE as f64);
        context.reset();
        context.set_paint(BLACK);
        context.fill_rect(&Rect::new(0.0, 0.0, WIDTH as f64, HEIGHT as f64));
        context.set_paint(self.disc.clone());
        for sprite in &mut self.sprites {
            let (center, angle) = sprite.advance();
            let turned =
                Affine::translate((-0.5 * side, -0.5 * side)).then_scale(SCALE.into()).then_rotate(angle.into());
            context.set_transform(turned.then_translate((f64::from(center.x), f64::from(center.y)).into()));
            context.fill_rect(&Rect::new(0.0, 0.0, side, side));
        }
        context.flush();
        context.render(&mut self.frame, &mut self.resources);
    }

    fn work(&mut self) -> Work {
        Work::Image(self.frame.data_as_u8_slice().to_vec())
    }
}

pub fn discs(sprites: Sprites) -> Box<dyn Contender> {
    let mut disc = Pixmap::new(SIDE as u16, SIDE as u16);
    disc.data_as_u8_slice_mut().copy_from_slice(premultiplied_disc().as_flattened());
    let sampler = ImageSampler { quality: ImageQuality::Low, ..ImageSampler::default() };
    Box::new(Drawing {
        context: RenderContext::new(WIDTH as u16, HEIGHT as u16),
        resources: Resources::new(),
        disc: Image { image: ImageSource::Pixmap(Arc::new(disc)), sampler },
        frame: Pixmap::new(WIDTH as u16, HEIGHT as u16),
        sprites: sprites.sprites,
    })
}
