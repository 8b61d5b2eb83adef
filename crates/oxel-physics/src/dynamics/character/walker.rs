//! The state of one character's walk. `cast`, `depenetrate` and `walk` add its methods, each building on those before.

use glam::Vec2;
use oxel_geometry::Aabb;
use smallvec::SmallVec;

use super::move_plan::MovePlan;
use super::obstacle::{BlockPriority, Neighbour, Obstacle};
use crate::{Body, ColliderId, World};

/// One character's move, worked out on an offset while the world stands still.
#[derive(Clone)]
pub(super) struct Walker<'a> {
    pub world: &'a World,
    pub plan: &'a MovePlan,
    pub body: &'a Body,
    pub neighbours: &'a [Neighbour],
    pub up: Vec2,
    /// Colliders of at least this priority block it.
    pub min_priority: BlockPriority,
    /// The ground that carries it, whose body its carried move must not run into.
    pub ignored: Option<ColliderId>,
    /// It is on its way out of something, and so may be behind any face.
    pub is_inside: bool,
    /// It backs away from a surface that is closer than its skin. Trial moves do not, as repeated backing away could
    /// take it into something else.
    pub backs_off: bool,
    /// The height of the last ground that it touched. A round character hangs below that between two stairs.
    pub foothold: f32,
    pub result: WalkResult,
}

/// How far a walk has got.
#[derive(Clone)]
pub(super) struct WalkResult {
    pub offset: Vec2,
    pub velocity: Vec2,
    pub ground: Option<Obstacle>,
    pub met: SmallVec<[Obstacle; 4]>,
    pub crusher: Option<ColliderId>,
    /// Around every offset that it has tried.
    pub explored: Aabb,
}

impl<'a> Walker<'a> {
    pub fn new(world: &'a World, plan: &'a MovePlan, neighbours: &'a [Neighbour], velocity: Vec2) -> Self {
        let (up, explored) = (plan.up, Aabb::at(Vec2::ZERO));
        Self {
            world,
            plan,
            body: &world.bodies[plan.body],
            neighbours,
            up,
            min_priority: BlockPriority::Terrain,
            ignored: None,
            is_inside: false,
            backs_off: true,
            foothold: plan.anchor.map_or(f32::NEG_INFINITY, |anchor| (anchor.point + world.carry(anchor)).dot(up)),
            result: WalkResult {
                offset: Vec2::ZERO,
                velocity,
                ground: None,
                met: SmallVec::new(),
                crusher: None,
                explored,
            },
        }
    }

    pub fn is_ground(&self, normal: Vec2) -> bool {
        self.plan.has_gravity && normal.dot(self.up) >= self.body.ground_cosine
    }

    /// A copy to try a move with. The solver has not checked that move, so callers pass a lower `min_priority`.
    pub fn trial(&self, min_priority: BlockPriority) -> Self {
        Self { min_priority, backs_off: false, ..self.clone() }
    }
}
