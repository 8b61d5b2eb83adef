//! The game's own random numbers.

use std::collections::{BTreeMap, BTreeSet};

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

#[test]
fn a_range_never_gives_its_end() {
    let _game = game();
    // Up here an `f32` has no fractions, so one sum in eight rounds to the end.
    let (low, high) = (10_000_000.0, 10_000_004.0);
    let draws = |range: std::ops::Range<f32>| -> BTreeSet<i32> {
        (0..1000).map(|_| (Random::range(range.clone()) - low) as i32).collect()
    };
    assert_eq!(draws(low..high), [0, 1, 2, 3].into());
    assert_eq!(draws(high..low), [1, 2, 3, 4].into());
    assert_eq!(draws(low..low), [0].into());

    // The first number of this seed is the largest that there is.
    let seed = 3_558_559_446_808_474_027;
    Random::seed(seed);
    assert_eq!(Random::value(), 1.0_f32.next_down());
    Random::seed(seed);
    assert_eq!(Random::range(100..110), 110.0_f32.next_down());
}
