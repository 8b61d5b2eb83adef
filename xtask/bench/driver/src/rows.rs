//! The rows of the table.

pub struct Row {
    pub workload: &'static str,
    pub peer: Peer,
    pub frames: u32,
    /// How many times as fast as the peer Oxel is meant to be.
    pub target: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Peer {
    Rapier,
    Box2d,
    Pixman,
    Vello,
}

impl Peer {
    pub fn name(self) -> &'static str {
        match self {
            Self::Rapier => "rapier2d",
            Self::Box2d => "Box2D",
            Self::Pixman => "pixman",
            Self::Vello => "vello_cpu",
        }
    }
}

pub const ROWS: &[Row] = &[
    Row { workload: "swarm-1k", peer: Peer::Rapier, frames: 1200, target: 3.0 },
    Row { workload: "swarm-10k", peer: Peer::Rapier, frames: 120, target: 3.0 },
    Row { workload: "swarm-100k", peer: Peer::Rapier, frames: 120, target: 3.0 },
    Row { workload: "mixed", peer: Peer::Rapier, frames: 120, target: 1.0 },
    Row { workload: "rays", peer: Peer::Rapier, frames: 240, target: 1.5 },
    Row { workload: "churn", peer: Peer::Rapier, frames: 120, target: 2.0 },
    Row { workload: "pile-locked", peer: Peer::Box2d, frames: 600, target: 1.5 },
    Row { workload: "pile-free", peer: Peer::Box2d, frames: 600, target: 1.1 },
    Row { workload: "pyramid", peer: Peer::Box2d, frames: 600, target: 1.1 },
    Row { workload: "sprites", peer: Peer::Pixman, frames: 120, target: 1.5 },
    Row { workload: "sprites-rotated", peer: Peer::Vello, frames: 24, target: 5.0 },
];
