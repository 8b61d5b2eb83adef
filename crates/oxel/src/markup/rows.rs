//! The mounted rows of a list, and the least work that makes them match new keys.

use std::hash::Hash;
use std::mem::take;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::element::Element;
use super::regions::{Region, destroy_all};
use crate::tree::node::NodeId;
use crate::world::owners::Roots;

pub(super) struct MountedRows<K> {
    rows: Vec<Row<K>>,
    keys: FxHashSet<Rc<K>>,
}

struct Row<K> {
    key: Rc<K>,
    roots: Roots,
}

/// How some keys differ from the rows. Most changes leave the rows at both ends alone.
pub(super) struct Difference {
    /// The rows that may change.
    old: Range<usize>,
    /// For each key that takes their place, the row that it has now.
    sources: Vec<Option<usize>>,
}

impl<K: Eq + Hash> MountedRows<K> {
    pub fn new() -> Self {
        Self { rows: Vec::new(), keys: FxHashSet::default() }
    }

    pub fn roots(&self) -> impl Iterator<Item = NodeId> {
        self.rows.iter().flat_map(|row| &row.roots).copied()
    }

    /// Fails with a key that is there twice.
    pub fn compare<'a>(&self, keys: &'a [K]) -> Result<Difference, &'a K> {
        let is_same = |(row, key): &(&Row<K>, &K)| *row.key == **key;
        let start = self.rows.iter().zip(keys).take_while(is_same).count();
        let kept_at_end = self.rows[start..].iter().rev().zip(keys[start..].iter().rev()).take_while(is_same).count();
        let old = start..self.rows.len() - kept_at_end;
        let mut unclaimed: FxHashMap<&K, usize> = old.clone().map(|index| (&*self.rows[index].key, index)).collect();
        let mut added = FxHashSet::default();
        let source_of = |key: &'a K| match unclaimed.remove(key) {
            None if self.keys.contains(key) || !added.insert(key) => Err(key),
            source => Ok(source),
        };
        let sources = keys[start..keys.len() - kept_at_end].iter().map(source_of).collect::<Result<_, _>>()?;
        Ok(Difference { old, sources })
    }

    /// Destroys the rows that have lost their key.
    pub fn remove_gone(&mut self, Difference { old, sources }: &Difference) {
        let mut is_kept = vec![false; old.len()];
        sources.iter().flatten().for_each(|index| is_kept[index - old.start] = true);
        for (row, _) in self.rows[old.clone()].iter().zip(is_kept).filter(|(_, is_kept)| !is_kept) {
            self.keys.remove(&*row.key);
            destroy_all(&row.roots);
        }
    }

    /// Mounts a row for each new key, and moves as few of the others as it can.
    pub fn add_and_arrange<T>(
        &mut self,
        Difference { old, sources }: Difference,
        items: impl Iterator<Item = (K, T)>,
        region: Region,
        render: impl Fn(T) -> Element,
    ) {
        let changed = items.skip(old.start).zip(&sources).map(|((key, item), source)| match *source {
            Some(index) => Row { key: self.rows[index].key.clone(), roots: take(&mut self.rows[index].roots) },
            None => {
                let key = Rc::new(key);
                self.keys.insert(key.clone());
                Row { key, roots: region.mount(render(item)) }
            }
        });
        let changed: Vec<Row<K>> = changed.collect();
        let must_move = rows_in_order(&sources).into_iter().map(|is_in_order| !is_in_order);
        region.arrange(
            changed.iter().map(|row| &row.roots).zip(must_move),
            self.rows[old.end..].iter().map(|row| &row.roots),
        );
        self.rows.splice(old, changed);
    }
}

/// Picks the longest increasing subsequence: the most rows that are in the right order already.
fn rows_in_order(sources: &[Option<usize>]) -> Vec<bool> {
    // For each length, where the subsequence of that length with the least end ends.
    let mut ends: Vec<usize> = Vec::new();
    let mut predecessors = vec![None; sources.len()];
    for (position, source) in sources.iter().enumerate().filter(|(_, source)| source.is_some()) {
        let length = ends.partition_point(|&end| sources[end] < *source);
        predecessors[position] = length.checked_sub(1).map(|shorter| ends[shorter]);
        if length == ends.len() { ends.push(position) } else { ends[length] = position }
    }
    let mut is_in_order = vec![false; sources.len()];
    std::iter::successors(ends.last().copied(), |&position| predecessors[position])
        .for_each(|position| is_in_order[position] = true);
    is_in_order
}
