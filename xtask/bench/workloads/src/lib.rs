//! The seeded input that Oxel and its peers are measured on, and how they report.
//!
//! Lengths are in pixels with y down, angles in radians, and a frame lasts [`STEP`] seconds.

pub mod mixed;
pub mod rigs;
pub mod shapes;
pub mod sprites;
pub mod stack;
pub mod swarm;
pub mod worker;

use fastrand::Rng;
pub use glam::Vec2;

pub const STEP: f32 = 1.0 / 60.0;

pub enum Workload {
    Swarm(swarm::Swarm),
    /// A swarm whose movers are each a transform with a sprite and a collider.
    Entities(swarm::Swarm),
    Rays(swarm::Rays),
    Churn(swarm::Churn),
    Mixed(mixed::Mixed),
    Stack(stack::Stack),
    Sprites(sprites::Sprites),
    Shapes(Vec<shapes::Drifter>),
}

impl Workload {
    pub fn named(name: &str) -> Option<Self> {
        let rng = &mut Rng::with_seed(1);
        Some(match name {
            "swarm-1k" => Self::Swarm(swarm::Swarm::new(rng, 1_000, 0)),
            "swarm-10k" => Self::Swarm(swarm::Swarm::new(rng, 10_000, 0)),
            "swarm-100k" => Self::Swarm(swarm::Swarm::new(rng, 100_000, 0)),
            "entities-10k" => Self::Entities(swarm::Swarm::new(rng, 10_000, 0)),
            "entities-100k" => Self::Entities(swarm::Swarm::new(rng, 100_000, 0)),
            "still-1k" => Self::Swarm(swarm::Swarm::new(rng, 100, 1_000)),
            "still-100k" => Self::Swarm(swarm::Swarm::new(rng, 100, 100_000)),
            "rays" => Self::Rays(swarm::Rays::new(rng)),
            "churn" => Self::Churn(swarm::Churn::new(rng)),
            "mixed" => Self::Mixed(mixed::Mixed::new(rng)),
            "pile-locked" => Self::Stack(stack::Stack::pile(rng, false)),
            "pile-free" => Self::Stack(stack::Stack::pile(rng, true)),
            "pyramid" => Self::Stack(stack::Stack::pyramid()),
            "cars" => Self::Stack(stack::Stack::cars()),
            "rag-dolls" => Self::Stack(stack::Stack::rag_dolls()),
            "sprites" => Self::Sprites(sprites::Sprites::new(rng, false)),
            "sprites-rotated" => Self::Sprites(sprites::Sprites::new(rng, true)),
            "shapes" => Self::Shapes(shapes::drifters(rng)),
            _ => return None,
        })
    }
}

/// An outline, centred on its place.
#[derive(Clone, Copy)]
pub enum Outline {
    Circle { radius: f32 },
    Box { half: Vec2 },
}

impl Outline {
    /// Circles of radius 4 and boxes of 8×8 in turn.
    fn alternating(index: usize) -> Self {
        if index.is_multiple_of(2) { Self::Circle { radius: 4.0 } } else { Self::Box { half: Vec2::splat(4.0) } }
    }
}

/// Something that game code moves in a straight line, reflecting at the edges of an area.
#[derive(Clone, Copy)]
pub struct Mover {
    pub position: Vec2,
    velocity: Vec2,
}

impl Mover {
    fn new(rng: &mut Rng, area: Vec2) -> Self {
        Self { position: unit_square(rng) * area, velocity: (unit_square(rng) - 0.5) * 200.0 }
    }

    /// Moves on by one frame, and gives the new position.
    #[inline]
    pub fn advance(&mut self, area: Vec2) -> Vec2 {
        self.position += self.velocity * STEP;
        let is_outside = self.position.cmplt(Vec2::ZERO) | self.position.cmpgt(area);
        self.velocity = Vec2::select(is_outside, -self.velocity, self.velocity);
        self.position
    }
}

fn unit_square(rng: &mut Rng) -> Vec2 {
    Vec2::new(rng.f32(), rng.f32())
}
