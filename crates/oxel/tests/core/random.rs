//! The game's own random numbers.

use std::collections::BTreeMap;

use super::*;

#[test]
fn a_shuffle_gives_every_order_equally_often() {
    let _game = game();
    let mut counts = BTreeMap::new();
    for _ in 0..12_000 {
        let mut items = [1, 2, 3];
        Random::shuffle(&mut items);
        *counts.entry(items).or_insert(0) += 1;
    }
    // Swapping each item with any other, the usual mistake, is off by 220.
    assert!(counts.len() == 6 && counts.values().all(|count| (1870..2130).contains(count)), "{counts:?}");
}

#[test]
fn a_shuffle_follows_the_seed_and_takes_any_length() {
    let _game = game();
    let shuffled = |seed, length| {
        let mut items: Vec<u32> = (0..length).collect();
        Random::seed(seed);
        Random::shuffle(&mut items);
        items
    };
    assert_eq!(shuffled(1, 20), shuffled(1, 20));
    assert_ne!(shuffled(1, 20), shuffled(2, 20));
    assert_eq!([shuffled(1, 0), shuffled(1, 1)], [vec![], vec![0]]);
}
