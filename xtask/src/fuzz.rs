//! Runs libFuzzer on each parser that is our own. `xtask/fuzz` holds what it calls.

use std::path::Path;
use std::{fs, io};

use crate::Outcome;
use crate::command::{self, cargo};

const MAPS: &str = "crates/oxel/tests/levels/maps";

/// Each parser, with the files that it starts from.
const PARSERS: [(&str, &[&str]); 11] = [
    ("markup", &["xtask/fuzz/samples/markup.txt"]),
    ("literal", &["xtask/fuzz/samples/literal.txt", "xtask/fuzz/samples/binding.txt"]),
    ("replay", &["crates/oxel/tests/replay/version-1.replay", "crates/oxel/tests/replay/version-2.replay"]),
    ("save", &["crates/oxel/tests/saves/version-1.save"]),
    ("aseprite", &["examples/assets/platformer/player.aseprite"]),
    ("atlas", &["crates/oxel/tests/tags/assets/items.json"]),
    ("tmx", &["crates/oxel/tests/levels/maps/cave.tmx", "crates/oxel/tests/levels/maps/grotto.tmx"]),
    ("tmj", &["crates/oxel/tests/levels/maps/cave.tmj"]),
    ("tileset", &["crates/oxel/tests/levels/maps/parts/tiles.tsx"]),
    ("project", &["crates/oxel/tests/levels/maps/land/land.tiled-project"]),
    ("world", &["crates/oxel/tests/levels/maps/land/land.world"]),
];

const COVERAGE: &str = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=4 \
                        -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
                        -Cllvm-args=-sanitizer-coverage-trace-compares";

/// The inputs that reach new code stay in `target/fuzz`, so each run goes on from the last.
pub fn run(root: &Path, seconds: &str, wanted: &[&str]) -> Outcome {
    seconds
        .parse::<u32>()
        .map_err(|_| format!("the time is {seconds:?}; give the seconds for each parser, such as 60"))?;
    let names = PARSERS.map(|(name, _)| name);
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(name)) {
        return Err(format!("there is no parser {unknown:?}; give any of {}, or none for all", names.join(", ")).into());
    }
    let mut failed = Vec::new();
    for (name, samples) in PARSERS.into_iter().filter(|(name, _)| wanted.is_empty() || wanted.contains(name)) {
        // The sample of an atlas finds its image by this name of the folder.
        let folder = root.join("target/fuzz").join(name).join("levels/maps");
        copy_folder(&root.join(MAPS), &folder)?;
        fs::create_dir_all(folder.join("corpus"))?;
        for (index, sample) in samples.iter().enumerate() {
            fs::copy(root.join(sample), folder.join(format!("corpus/sample-{index}")))?;
        }
        // With a target, build scripts and macros are left without coverage.
        let mut fuzzer = cargo(&folder, "run --release --target host-tuple --manifest-path");
        fuzzer.arg(root.join("xtask/fuzz/Cargo.toml")).arg("--target-dir").arg(root.join("target/fuzz/build"));
        fuzzer.args(["--", "corpus", "-artifact_prefix=../../", "-timeout=20", "-max_len=8192", "-verbosity=0"]);
        // The warnings of millions of games would drown the report.
        fuzzer.args(["-close_fd_mask=2", "-print_final_stats=1", &format!("-max_total_time={seconds}")]);
        if command::run(fuzzer.env("RUSTFLAGS", COVERAGE).env("OXEL_FUZZ", name)).is_err() {
            failed.push(name);
        }
    }
    if failed.is_empty() {
        return Ok(());
    }
    Err(format!("{} failed; each has left its input in its folder of target/fuzz", failed.join(", ")).into())
}

fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    fs::read_dir(from)?.try_for_each(|entry| {
        let entry = entry?;
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() { copy_folder(&from, &to) } else { fs::copy(from, to).map(drop) }
    })
}
