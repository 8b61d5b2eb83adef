//! The long form of the seeded tests.

use std::path::Path;

use crate::Outcome;
use crate::command::{self, cargo};

pub fn run(root: &Path, seed: &str) -> Outcome {
    seed.parse::<u64>().map_err(|_| format!("the seed is {seed:?}; give a whole number, such as 1"))?;
    let tests = "test --profile soak --package oxel --no-default-features --features audio,translation \
                 --test abuse --test levels --test physics --test replay --test tags";
    command::run(cargo(root, tests).env("OXEL_SOAK", seed))?;
    command::run(
        cargo(root, "test --package oxel-demos --test demos adventure::memory -- --nocapture").env("OXEL_SOAK", seed),
    )
}
