//! Small colliders, spread evenly at one to every 24×24 pixels.

use std::f32::consts::TAU;

use fastrand::Rng;

use crate::{Mover, Outline, Vec2, unit_square};

fn area_for(count: usize) -> Vec2 {
    Vec2::splat(24.0 * (count as f32).sqrt())
}

fn scattered(rng: &mut Rng, count: usize, area: Vec2) -> Vec<(Outline, Vec2)> {
    (0..count).map(|index| (Outline::alternating(index), unit_square(rng) * area)).collect()
}

pub struct Swarm {
    pub area: Vec2,
    pub movers: Vec<(Outline, Mover)>,
    pub still: Vec<(Outline, Vec2)>,
}

impl Swarm {
    pub(crate) fn new(rng: &mut Rng, moving: usize, still: usize) -> Self {
        let area = area_for(moving + still);
        let movers = (0..moving).map(|index| (Outline::alternating(index), Mover::new(rng, area))).collect();
        Self { area, movers, still: scattered(rng, still, area) }
    }
}

pub struct Rays {
    pub still: Vec<(Outline, Vec2)>,
    /// Each origin, with the angle before the first frame.
    pub rays: Vec<(Vec2, f32)>,
}

impl Rays {
    pub const LENGTH: f32 = 200.0;
    /// How far each turns in a frame.
    pub const TURN: f32 = 0.03;

    pub(crate) fn new(rng: &mut Rng) -> Self {
        let area = area_for(10_000);
        let still = scattered(rng, 10_000, area);
        Self { still, rays: (0..1_000).map(|_| (unit_square(rng) * area, rng.f32() * TAU)).collect() }
    }
}

pub struct Churn {
    pub area: Vec2,
    pub still: Vec<(Outline, Vec2)>,
    rng: Rng,
}

impl Churn {
    pub const OUTLINE: Outline = Outline::Circle { radius: 4.0 };
    /// A wave is destroyed this many frames after it was spawned.
    pub const LIFETIME: usize = 10;

    pub(crate) fn new(rng: &mut Rng) -> Self {
        let area = area_for(11_000);
        let still = (0..1_000).map(|_| (Outline::Box { half: Vec2::splat(4.0) }, unit_square(rng) * area)).collect();
        Self { area, still, rng: rng.fork() }
    }

    /// What to spawn in this frame. It first moves in the next.
    pub fn wave(&mut self) -> impl Iterator<Item = Mover> {
        (0..1_000).map(|_| Mover::new(&mut self.rng, self.area))
    }
}
