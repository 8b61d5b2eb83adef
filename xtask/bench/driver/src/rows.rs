//! The rows of the tables.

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
    Floor,
    Box2d,
    Pixman,
    Vello,
}

impl Peer {
    pub fn name(self) -> &'static str {
        match self {
            Self::Rapier => "rapier2d",
            Self::Floor => "a bare grid",
            Self::Box2d => "Box2D",
            Self::Pixman => "pixman",
            Self::Vello => "vello_cpu",
        }
    }
}

pub const ROWS: &[Row] = &[
    Row { workload: "swarm-1k", peer: Peer::Rapier, frames: 1200, target: 3.0 },
    Row { workload: "swarm-10k", peer: Peer::Rapier, frames: 120, target: 4.0 },
    Row { workload: "swarm-100k", peer: Peer::Rapier, frames: 120, target: 5.0 },
    Row { workload: "entities-10k", peer: Peer::Floor, frames: 120, target: 1.0 / 3.5 },
    Row { workload: "entities-100k", peer: Peer::Floor, frames: 120, target: 1.0 / 3.5 },
    Row { workload: "mixed", peer: Peer::Rapier, frames: 120, target: 2.5 },
    Row { workload: "rays", peer: Peer::Rapier, frames: 240, target: 2.5 },
    Row { workload: "churn", peer: Peer::Rapier, frames: 120, target: 2.0 },
    Row { workload: "pile-locked", peer: Peer::Box2d, frames: 600, target: 1.5 },
    Row { workload: "pile-free", peer: Peer::Box2d, frames: 600, target: 1.3 },
    Row { workload: "pyramid", peer: Peer::Box2d, frames: 600, target: 1.3 },
    Row { workload: "cars", peer: Peer::Box2d, frames: 600, target: 1.0 },
    Row { workload: "rag-dolls", peer: Peer::Box2d, frames: 600, target: 1.0 },
    Row { workload: "sprites", peer: Peer::Pixman, frames: 120, target: 2.0 },
    Row { workload: "sprites-rotated", peer: Peer::Vello, frames: 24, target: 7.0 },
    Row { workload: "shapes", peer: Peer::Vello, frames: 120, target: 2.0 },
];

/// The time of one of Oxel's workloads over that of another.
pub struct Comparison {
    pub what: &'static str,
    pub workloads: [&'static str; 2],
    pub frames: u32,
    /// The most that it is meant to be.
    pub target: f64,
}

const fn compare(what: &'static str, workloads: [&'static str; 2], frames: u32, target: f64) -> Comparison {
    Comparison { what, workloads, frames, target }
}

pub const COMPARISONS: &[Comparison] = &[
    compare("`swarm-100k` over `swarm-10k`", ["swarm-100k", "swarm-10k"], 120, 13.0),
    compare(
        "100 movers among 100,000 still colliders, over the same among 1,000",
        ["still-100k", "still-1k"],
        12_000,
        2.0,
    ),
    compare("1,000 numbers that change in each frame, over still ones", ["changing-text", "still-text"], 240, 5.0),
    compare("10,000 circles of radius 4, over 8×8 sprites", ["small-circles", "small-sprites"], 120, 4.0),
    compare("10,000 turned 8×8 rectangles, over those sprites", ["turned-rectangles", "small-sprites"], 120, 4.0),
    compare("50,000 moving particles, over as many still sprites", ["particles", "small-sprites-50k"], 60, 1.25),
    compare("2,000 bodies that chase by path, over the same going straight", ["chasers", "straight-chasers"], 240, 1.5),
    compare("Digging and filling a cell in a map of a million, over one of 10,000", ["dig-1m", "dig-10k"], 12_000, 1.5),
];
