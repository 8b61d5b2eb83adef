//! Some of the benchmark's workloads as `cargo oxel ship web` builds them, beside a native build.

use std::fs;
use std::path::Path;
use std::process::Command;

use xtask_support::process::{Outcome, output, until};

use super::chromium::Chromium;
use super::host::{Habit, Host};
use crate::play::Seat;

/// The two take turns, and the best time of each counts.
const ROUNDS: usize = 3;

/// `native` is the program of `xtask/bench/browser`.
pub fn compare(root: &Path, native: &Path) -> Outcome {
    super::need_tools()?;
    let (game, profile) = (root.join("xtask/bench/browser"), root.join("target/bench/chromium"));
    let mut ship = Command::new(env!("CARGO"));
    ship.current_dir(&game).env("CARGO_TARGET_DIR", root.join("target"));
    ship.args(["run", "--package", "cargo-oxel", "--manifest-path"]).arg(root.join("Cargo.toml"));
    output(ship.args(["--", "ship", "web"]))?;
    _ = fs::remove_dir_all(&profile);
    let (mut browser, host) = (Chromium::start(&profile)?, Host::start(&game.join("dist/web"), Habit::Plain)?);

    let mut reports = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        reports[0].extend(times_in(&output(Command::new(native).env("RAYON_NUM_THREADS", "1"))?)?);
        browser.open(&host.url, "")?;
        let title = until("the times in the title", || Ok(Some(browser.title()?).filter(|title| title.contains('='))))?;
        reports[1].extend(times_in(&title)?);
        browser.open("about:blank", "")?;
    }
    println!("| Workload | Native | Chromium | Ratio |\n| --- | ---: | ---: | ---: |");
    for (workload, _) in &reports[0][..reports[0].len() / ROUNDS] {
        let [native, web] = reports.each_ref().map(|times| {
            times.iter().filter(|(name, _)| name == workload).fold(f64::INFINITY, |best, &(_, time)| best.min(time))
        });
        println!("| `{workload}` | {native:.2} ms | {web:.2} ms | {:.1}× |", web / native);
    }
    Ok(())
}

/// Each workload of a report, with its milliseconds.
fn times_in(report: &str) -> Outcome<Vec<(String, f64)>> {
    let fields = report.split_whitespace().filter_map(|field| field.split_once('='));
    fields.map(|(workload, time)| Ok((workload.to_owned(), time.parse()?))).collect()
}
