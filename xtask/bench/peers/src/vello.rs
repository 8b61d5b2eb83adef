//! Turned and scaled sprites, and shapes, in vello_cpu.

use std::f64::consts::TAU;
use std::sync::Arc;

use vello_cpu::color::AlphaColor;
use vello_cpu::color::palette::css::BLACK;
use vello_cpu::kurbo::{Affine, BezPath, PathEl, Point, Rect, Shape};
use vello_cpu::peniko::{ImageQuality, ImageSampler};
use vello_cpu::{Image, ImageSource, Pixmap, RenderContext, Resources};
use workloads::shapes::Drifter;
use workloads::sprites::{HEIGHT, SCALE, SIDE, Sprites, WIDTH, premultiplied_disc};
use workloads::worker::{Contender, Work};
use workloads::{Outline, Vec2};

struct Drawing<F> {
    context: RenderContext,
    resources: Resources,
    frame: Pixmap,
    paint: F,
}

impl<F: FnMut(&mut RenderContext)> Contender for Drawing<F> {
    fn frame(&mut self) {
        let context = &mut self.context;
        context.reset();
        context.set_paint(BLACK);
        context.fill_rect(&Rect::new(0.0, 0.0, WIDTH as f64, HEIGHT as f64));
        (self.paint)(context);
        context.flush();
        context.render(&mut self.frame, &mut self.resources);
    }

    fn work(&mut self) -> Work {
        Work::Image(self.frame.data_as_u8_slice().to_vec())
    }
}

fn drawing(paint: impl FnMut(&mut RenderContext) + 'static) -> Box<dyn Contender> {
    let (width, height) = (WIDTH as u16, HEIGHT as u16);
    let (context, frame) = (RenderContext::new(width, height), Pixmap::new(width, height));
    Box::new(Drawing { context, resources: Resources::new(), frame, paint })
}

fn moved(transform: Affine, center: Vec2) -> Affine {
    transform.then_translate((f64::from(center.x), f64::from(center.y)).into())
}

pub fn discs(Sprites { mut sprites, .. }: Sprites) -> Box<dyn Contender> {
    let mut disc = Pixmap::new(SIDE as u16, SIDE as u16);
    disc.data_as_u8_slice_mut().copy_from_slice(premultiplied_disc().as_flattened());
    let sampler = ImageSampler { quality: ImageQuality::Low, ..ImageSampler::default() };
    let (disc, side) = (Image { image: ImageSource::Pixmap(Arc::new(disc)), sampler }, SIDE as f64);
    drawing(move |context| {
        context.set_paint(disc.clone());
        for sprite in &mut sprites {
            let (center, angle) = sprite.advance();
            let turned =
                Affine::translate((-0.5 * side, -0.5 * side)).then_scale(SCALE.into()).then_rotate(angle.into());
            context.set_transform(moved(turned, center));
            context.fill_rect(&Rect::new(0.0, 0.0, side, side));
        }
    })
}

pub fn shapes(mut drifters: Vec<Drifter>) -> Box<dyn Contender> {
    let paths: Vec<BezPath> = drifters.iter().map(path_of).collect();
    drawing(move |context| {
        for (drifter, path) in drifters.iter_mut().zip(&paths) {
            let [red, green, blue] = drifter.color;
            context.set_paint(AlphaColor::from_rgb8(red, green, blue));
            context.set_transform(moved(Affine::IDENTITY, drifter.advance()));
            context.fill_path(path);
        }
    })
}

fn path_of(drifter: &Drifter) -> BezPath {
    const TOLERANCE: f64 = 0.1;
    match drifter.outline {
        Outline::Circle { radius } => polygon_for_circle(radius.into()),
        Outline::Box { half } => {
            let upright = Rect::ZERO.inflate(half.x.into(), half.y.into()).to_path(TOLERANCE);
            Affine::rotate(drifter.angle.into()) * upright
        }
    }
}

/// vello_cpu would flatten a circle this small in each frame, to a polygon inside it that is a twentieth too small.
/// This one is ready-made, and has the circle's area.
fn polygon_for_circle(radius: f64) -> BezPath {
    const SIDES: u32 = 12;
    let step = TAU / f64::from(SIDES);
    let first = Point::new(radius * (step / step.sin()).sqrt(), 0.0);
    let sides = (1..SIDES).map(|index| PathEl::LineTo(Affine::rotate(step * f64::from(index)) * first));
    [PathEl::MoveTo(first)].into_iter().chain(sides).chain([PathEl::ClosePath]).collect()
}
