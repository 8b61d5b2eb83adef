//! Sorting that adds little to a download. Each use of the standard library's sort is a copy of several kilobytes.

use std::cmp::Ordering;

/// For an order in which no two different items are equal, so that every platform gives the same result.
pub trait CompactSort<T> {
    /// Sorts by a comparison.
    fn compact_sort_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    /// Sorts by a key.
    fn compact_sort_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.compact_sort_by(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> CompactSort<T> for [T] {
    fn compact_sort_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering) {
        if cfg!(target_family = "wasm") { shell_sort(self, compare) } else { self.sort_unstable_by(compare) }
    }
}

fn shell_sort<T>(items: &mut [T], mut compare: impl FnMut(&T, &T) -> Ordering) {
    let mut gap = if items.is_sorted_by(|a, b| compare(a, b).is_le()) { 0 } else { items.len() };
    while gap > 1 {
        // The gaps of Gonnet and Baeza-Yates.
        gap = if gap < 5 { 1 } else { (5 * gap - 1) / 11 };
        for mut index in gap..items.len() {
            while index >= gap && compare(&items[index], &items[index - gap]).is_lt() {
                items.swap(index, index - gap);
                index -= gap;
            }
        }
    }
}

#[test]
fn shell_sort_sorts_any_length() {
    for length in (0..100).chain([5000]) {
        let mut items: Vec<u32> = (0..length).map(|index: u32| index.wrapping_mul(2_654_435_761) % 1000).collect();
        let mut expected = items.clone();
        expected.sort_unstable();
        shell_sort(&mut items, Ord::cmp);
        assert_eq!(items, expected);
    }
}
