//! The state of one character's walk. `cast`, `depenetrate` and `walk` add its methods, each building on those before.

use glam::Vec2;
use oxel_geometry::Aabb;
use smallvec::SmallVec;

use super::move_plan::Stride;
use super::obstacle::{Firmness, Neighbour, Obstacle};
use crate::{Body, ColliderId, World};

/// One character's move, worked out on an offset while the world stands still.
#[derive(Clone)]
pub(super) struct Walk<'a> {
    pub world: &'a World,
    pub stride: &'a Stride,
    pub body: &'a Body,
    pub neighbours: &'a [Neighbour],
    pub up: Vec2,
    /// What blocks it.
    pub least_firmness: Firmness,
    /// The ground that carries it, whose body its carried move must not run into.
    pub ignored: Option<ColliderId>,
    /// It is on its way out of something, and so may be behind any face.
    pub is_inside: bool,
    /// It regains its skin from what it is too close to. Tried over and over, that would take it into something else.
    pub backs_off: bool,
    /// The height of the last ground that it touched. A round character hangs below that between two stairs.
    pub foothold: f32,
    pub done: Walked,
}

/// How far a walk has got.
#[derive(Clone)]
pub(super) struct Walked {
    pub offset: Vec2,
    pub velocity: Vec2,
    pub ground: Option<Obstacle>,
    pub met: SmallVec<[Obstacle; 4]>,
    pub crusher: Option<ColliderId>,
    /// Around every offset that it has tried.
    pub roamed: Aabb,
}

impl<'a> Walk<'a> {
    pub fn new(world: &'a World, stride: &'a Stride, neighbours: &'a [Neighbour], velocity: Vec2) -> Self {
        let (up, roamed) = (world.up(), Aabb::at(Vec2::ZERO));
        Self {
            world,
            stride,
            body: &world.bodies[stride.body],
            neighbours,
            up,
            least_firmness: Firmness::Terrain,
            ignored: None,
            is_inside: false,
            backs_off: true,
            foothold: stride
                .footing
                .map_or(f32::NEG_INFINITY, |footing| (footing.point + world.carry(footing)).dot(up)),
            done: Walked { offset: Vec2::ZERO, velocity, ground: None, met: SmallVec::new(), crusher: None, roamed },
        }
    }

    pub fn is_ground(&self, normal: Vec2) -> bool {
        self.stride.has_weight && normal.dot(self.up) >= self.body.ground_cosine
    }

    /// A copy to try a move with. Where the solver has not been, more must block it.
    pub fn trial(&self, least_firmness: Firmness) -> Self {
        Self { least_firmness, backs_off: false, ..self.clone() }
    }
}
