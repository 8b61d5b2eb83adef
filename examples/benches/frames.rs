//! Times each demo without a window, as its script plays it and every frame is drawn.
//!
//! `cargo bench --bench frames`, and with `--profile dev` for a dev build.

use std::hint::black_box;
use std::time::{Duration, Instant};

use oxel::prelude::*;
use oxel_demos::{DEMOS, arcade};

fn main() -> Result<(), Error> {
    println!("| Demo | To its first picture | Mean frame | 99 in 100 under |\n| --- | ---: | ---: | ---: |");
    for demo in DEMOS {
        let start = Instant::now();
        let (mut game, mut bot) = (arcade(Some(demo), 0)?.headless(), (demo.bot)());
        let mut time_frame = |since: Instant| {
            bot.play(&mut game, 1);
            black_box(game.frame());
            since.elapsed()
        };
        let first = time_frame(start);
        let mut times: Vec<Duration> = (0..demo.poster_frame.max(600)).map(|_| time_frame(Instant::now())).collect();
        times.sort();
        let (mean, slow) = (times.iter().sum::<Duration>() / times.len() as u32, times[times.len() * 99 / 100]);
        let [first, mean, slow] = [first, mean, slow].map(|time| 1e3 * time.as_secs_f64());
        println!("| `{}` | {first:.1} ms | {mean:.2} ms | {slow:.2} ms |", demo.name);
    }
    Ok(())
}
