//! All that a swarm is not: sizes from 2 to 2,000 px, clusters, turning shapes, groups and nested nodes.

use std::f32::consts::TAU;

use fastrand::Rng;

use crate::{Mover, STEP, Vec2, unit_square};

pub const GROUPS: usize = 8;

pub struct Mixed {
    pub rigs: Vec<Rig>,
}

/// Four colliders, each the child of the one before. The first moves about its cluster and turns.
#[derive(Clone)]
pub struct Rig {
    pub links: [Link; 4],
    cluster: Vec2,
    mover: Mover,
    angle: f32,
    spin: f32,
}

#[derive(Clone)]
pub struct Link {
    pub figure: Figure,
    /// Its place and angle in its parent.
    pub offset: Vec2,
    pub angle: f32,
    pub group: usize,
}

/// A shape around its node.
#[derive(Clone)]
pub enum Figure {
    Polygon(Vec<Vec2>),
    /// Upright, with this length from tip to tip.
    Capsule {
        length: f32,
        radius: f32,
    },
}

const CLUSTER: Vec2 = Vec2::splat(700.0);

impl Mixed {
    pub(crate) fn new(rng: &mut Rng) -> Self {
        let clusters: Vec<Vec2> = (0..20).map(|_| unit_square(rng) * 20_000.0).collect();
        let rig = |index: usize| Rig {
            links: std::array::from_fn(|_| Link::new(rng)),
            cluster: clusters[index % clusters.len()],
            mover: Mover::new(rng, CLUSTER),
            angle: rng.f32() * TAU,
            spin: 4.0 * rng.f32() - 2.0,
        };
        Self { rigs: (0..2_500).map(rig).collect() }
    }
}

impl Rig {
    /// Moves on by one frame, and gives the position and angle of what holds the first link.
    pub fn advance(&mut self) -> (Vec2, f32) {
        self.angle += self.spin * STEP;
        (self.cluster + self.mover.advance(CLUSTER), self.angle)
    }
}

impl Link {
    fn new(rng: &mut Rng) -> Self {
        // One in ten is over 25 px, one in a hundred over 250.
        let size = (2.0 / rng.f32().powf(1.05)).min(2_000.0);
        let figure = if rng.bool() {
            Figure::Capsule { length: size, radius: size * (0.1 + 0.3 * rng.f32()) }
        } else {
            let (sides, squash) = (rng.usize(3..=8), Vec2::new(0.5, 0.2 + 0.3 * rng.f32()));
            let corner = |index: usize| Vec2::from_angle(TAU * index as f32 / sides as f32) * squash * size;
            Figure::Polygon((0..sides).map(corner).collect())
        };
        Self { figure, offset: (unit_square(rng) - 0.5) * 40.0, angle: rng.f32() * TAU, group: rng.usize(..GROUPS) }
    }

    /// The groups that it looks for.
    pub fn seeks(&self) -> [usize; 2] {
        [self.group, (self.group + 1) % GROUPS]
    }
}
