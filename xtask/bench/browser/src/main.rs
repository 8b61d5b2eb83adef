//! Reports `WORKLOAD=MILLISECONDS` for a frame of each workload: in a browser as the page's title, and else as a line.

use web_time::Instant;

const WORKLOADS: [&str; 3] = ["swarm-10k", "entities-10k", "sprites"];

/// The quickest turn counts. By then a browser has compiled the code fully.
const TURNS: u32 = 24;
const FRAMES: u32 = 20;

fn frame_ms(workload: &str) -> f64 {
    let mut contender = bench_oxel::contender(workload);
    let turn = |_| {
        let start = Instant::now();
        (0..FRAMES).for_each(|_| contender.frame());
        1e3 * start.elapsed().as_secs_f64() / f64::from(FRAMES)
    };
    (0..TURNS).map(turn).fold(f64::INFINITY, f64::min)
}

fn main() {
    let report = WORKLOADS.map(|workload| format!("{workload}={}", frame_ms(workload))).join(" ");
    #[cfg(target_family = "wasm")]
    web_sys::window().and_then(|window| window.document()).expect("it runs in a page").set_title(&report);
    println!("{report}");
}
