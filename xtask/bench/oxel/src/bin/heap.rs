//! Prints the bytes of a collider node and the allocations of a frame, as a JSON pair.
//!
//! It is a program of its own, as counting slows the allocator down.

use allocation_counter::measure;
use oxel::prelude::*;
use workloads::Workload;

fn main() {
    println!("[{}, {}]", bytes_per_collider(), allocations_per_frame());
}

/// All that the game holds, spare capacity included, over its colliders.
fn bytes_per_collider() -> i64 {
    let Some(Workload::Swarm(swarm)) = Workload::named("swarm-100k") else { unreachable!("it is a swarm") };
    let mut game = Headless::new(320, 180);
    let held = measure(|| {
        let collider = |(_, mover): &(_, workloads::Mover)| {
            scene! { <collider position={mover.position} shape={shapes::rectangle(8, 8)} /> }
        };
        game.mount(swarm.movers.iter().map(collider).collect());
        game.step(2);
    });
    held.bytes_current / swarm.movers.len() as i64
}

fn allocations_per_frame() -> f64 {
    let mut swarm = bench_oxel::contender("swarm-10k");
    let mut run = |frames| (0..frames).for_each(|_| swarm.frame());
    // Buffers grow to their working size first.
    run(300);
    measure(|| run(100)).count_total as f64 / 100.0
}
