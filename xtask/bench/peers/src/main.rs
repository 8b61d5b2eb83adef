//! `bench-peers WORKLOAD [SUBSTEPS]` runs a workload on the engine that is fastest at it.

mod box2d;
mod floor;
mod pixman_discs;
mod rapier;
mod vello;

use workloads::Workload;
use workloads::worker::serve;

fn main() {
    let mut arguments = std::env::args().skip(1);
    let name = arguments.next().expect("the name of a workload");
    serve(match Workload::named(&name).expect("a known workload") {
        Workload::Swarm(swarm) => rapier::swarm(swarm),
        Workload::Entities(swarm) => floor::swarm(swarm),
        Workload::Rays(rays) => rapier::rays(rays),
        Workload::Churn(churn) => rapier::churn(churn),
        Workload::Mixed(mixed) => rapier::mixed(mixed),
        Workload::Stack(stack) => {
            box2d::bodies(stack, arguments.next().and_then(|count| count.parse().ok()).expect("a number of substeps"))
        }
        Workload::Sprites(sprites) if sprites.is_rotated => vello::discs(sprites),
        Workload::Sprites(sprites) => pixman_discs::discs(sprites),
        Workload::Shapes(drifters) => vello::shapes(drifters),
    });
}
