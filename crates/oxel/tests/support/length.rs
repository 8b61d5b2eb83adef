//! How long a seeded test runs. `OXEL_SOAK=SEED` asks for the long form, with that seed.

pub fn rounds(quick: usize, long: usize) -> usize {
    if std::env::var_os("OXEL_SOAK").is_some() { long } else { quick }
}

pub fn seed() -> u64 {
    std::env::var("OXEL_SOAK").map_or(1, |seed| seed.parse().expect("OXEL_SOAK is a seed, such as 1"))
}
