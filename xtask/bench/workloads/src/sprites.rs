//! Ten thousand moving discs.

use std::f32::consts::TAU;

use fastrand::Rng;

use crate::{Mover, Vec2};

pub const WIDTH: usize = 1280;
pub const HEIGHT: usize = 720;
pub const AREA: Vec2 = Vec2::new(WIDTH as f32, HEIGHT as f32);
pub const SIDE: usize = 32;
/// Of the rotated ones.
pub const SCALE: f32 = 1.5;

pub struct Sprites {
    pub is_rotated: bool,
    pub sprites: Vec<Sprite>,
}

#[derive(Clone, Copy)]
pub struct Sprite {
    mover: Mover,
    angle: f32,
}

impl Sprites {
    pub(crate) fn new(rng: &mut Rng, is_rotated: bool) -> Self {
        let sprite = |_| Sprite { mover: Mover::new(rng, AREA), angle: rng.f32() * TAU };
        Self { is_rotated, sprites: (0..10_000).map(sprite).collect() }
    }
}

impl Sprite {
    /// Moves on by one frame, and gives the centre, on a whole pixel, and the angle.
    #[inline]
    pub fn advance(&mut self) -> (Vec2, f32) {
        self.angle += 0.02;
        (self.mover.advance(AREA).as_ivec2().as_vec2(), self.angle)
    }
}

/// A disc with a soft edge of 3 px, as red, green, blue and straight alpha. Its colours show a wrong turn.
pub fn disc() -> Vec<[u8; 4]> {
    let pixel = |index: usize| {
        let (x, y) = (index % SIDE, index / SIDE);
        let from_center = (Vec2::new(x as f32, y as f32) + 0.5 - 0.5 * SIDE as f32).length();
        let cover = ((0.5 * SIDE as f32 - from_center) / 3.0).clamp(0.0, 1.0);
        [8 * x as u8, 8 * y as u8, 200, (255.0 * cover).round() as u8]
    };
    (0..SIDE * SIDE).map(pixel).collect()
}

/// The same, with each colour multiplied by alpha.
pub fn premultiplied_disc() -> Vec<[u8; 4]> {
    let times = |channel: u8, alpha: u8| ((u32::from(channel) * u32::from(alpha) + 127) / 255) as u8;
    disc().into_iter().map(|[r, g, b, a]| [times(r, a), times(g, a), times(b, a), a]).collect()
}
