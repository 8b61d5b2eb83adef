//! The process that runs one workload on one engine.
//!
//! Each line of its input is a number of frames, and it answers with the seconds that those took.
//! At the end of its input it prints its [`Work`] as JSON.

use std::io::stdin;
use std::time::Instant;

use serde::{Deserialize, Serialize};

/// What an engine has done, to be compared with another's.
#[derive(Serialize, Deserialize)]
pub enum Work {
    /// Pairs that began and ceased to overlap.
    Events { enters: u64, exits: u64 },
    /// Pairs that began to overlap.
    Enters(u64),
    /// Rays that hit, and the sum of their distances.
    Hits { count: u64, distance: f64 },
    /// Penetration or sag, in pixels.
    Flaw(f32),
    /// How far the worst joint has come apart, and how far the bodies have gone on average, in pixels.
    Joints { gap: f32, travel: f32 },
    /// The last frame as RGBA bytes.
    Image(Vec<u8>),
    /// Where the time has gone, in a workload that has no peer.
    Phases(Phases),
}

/// In milliseconds.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Phases {
    pub update: f64,
    pub collision: f64,
    pub physics: f64,
    pub draw: f64,
}

/// An engine with a workload set up in it.
pub trait Contender {
    fn frame(&mut self);
    fn work(&mut self) -> Work;
}

pub fn serve(mut contender: Box<dyn Contender>) {
    for line in stdin().lines() {
        let frames: u32 = line.ok().and_then(|line| line.trim().parse().ok()).expect("a number of frames");
        let start = Instant::now();
        (0..frames).for_each(|_| contender.frame());
        println!("{}", start.elapsed().as_secs_f64());
    }
    println!("{}", serde_json::to_string(&contender.work()).expect("plain data"));
}
