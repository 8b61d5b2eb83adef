//! An index of one overfull bucket, such as the one that holds a thousand bullets at one muzzle.
//!
//! Without it, adding a box, removing one and every search would each walk the bucket's whole chain of blocks.
//! The index only says where such a walk would end. It never decides where a box is stored, so searches find boxes
//! in the same order with it and without it. The simulation's results depend on that order.

use std::collections::BTreeSet;

use oxel_geometry::CompactSort;
use smallvec::SmallVec;

use super::block::{Block, LaneMask, NO_BLOCK};
use crate::collision::filter::FilterClass;

/// A bucket gets an index once its chain has more blocks than this. A shorter chain is faster to walk.
pub(super) const MAX_UNINDEXED_BLOCKS: usize = 16;

/// A bucket loses its index once its chain has fewer blocks than this.
const MIN_INDEXED_BLOCKS: usize = MAX_UNINDEXED_BLOCKS / 2;

/// A block of the chain. Links sort in the order of the chain.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ChainLink {
    rank: u64,
    block: u32,
}

impl ChainLink {
    fn of(blocks: &[Block], block: u32) -> Self {
        Self { rank: blocks[block as usize].rank, block }
    }
}

/// A box of the chain: its block and its lane.
type Entry = (ChainLink, u8);

#[derive(Default)]
pub(super) struct BucketIndex {
    chain: BTreeSet<ChainLink>,
    /// The blocks that have an unused lane.
    with_room: BTreeSet<ChainLink>,
    /// The boxes, grouped by their colliders' filters. No group is empty.
    by_filter: Vec<(FilterClass, BTreeSet<Entry>)>,
}

impl BucketIndex {
    /// The first block of the chain.
    pub fn bucket(&self) -> u32 {
        self.chain.first().map_or(NO_BLOCK, |link| link.block)
    }

    pub fn last_block(&self) -> u32 {
        self.chain.last().map_or(NO_BLOCK, |link| link.block)
    }

    pub fn first_block_with_room(&self) -> Option<u32> {
        self.with_room.first().map(|link| link.block)
    }

    /// Whether the chain is still long enough to need an index.
    pub fn is_needed(&self) -> bool {
        self.chain.len() >= MIN_INDEXED_BLOCKS
    }

    /// Records a block that was added to the end of the chain.
    pub fn push_block(&mut self, blocks: &mut [Block], block: u32) {
        blocks[block as usize].rank = self.chain.last().map_or(0, |last| last.rank + 1);
        self.chain.insert(ChainLink::of(blocks, block));
        if blocks[block as usize].unused() != 0 {
            self.with_room.insert(ChainLink::of(blocks, block));
        }
    }

    /// Forgets an empty block that is not the first, and returns the block before it.
    pub fn remove_block(&mut self, blocks: &[Block], block: u32) -> u32 {
        let link = ChainLink::of(blocks, block);
        self.chain.remove(&link);
        self.with_room.remove(&link);
        self.chain.range(..link).next_back().expect("the first block stays in the chain").block
    }

    /// Records a box that was stored in a lane.
    pub fn add_box(&mut self, blocks: &[Block], block: u32, lane: u8, class: FilterClass) {
        let link = ChainLink::of(blocks, block);
        if blocks[block as usize].unused() == 0 {
            self.with_room.remove(&link);
        }
        match self.by_filter.iter_mut().find(|(known, _)| *known == class) {
            Some((_, entries)) => _ = entries.insert((link, lane)),
            None => _ = self.by_filter.push_mut((class, BTreeSet::new())).1.insert((link, lane)),
        }
    }

    /// Forgets the box in a lane.
    pub fn remove_box(&mut self, blocks: &[Block], block: u32, lane: u8) {
        let link = ChainLink::of(blocks, block);
        self.with_room.insert(link);
        self.by_filter.retain_mut(|(_, entries)| {
            entries.remove(&(link, lane));
            !entries.is_empty()
        });
    }

    /// The blocks and lanes of the boxes that `seeker` may meet, in the order of the chain.
    /// Returns `None` if there are so many that walking the chain is as fast.
    #[inline(never)]
    pub fn candidates(&self, seeker: &FilterClass) -> Option<SmallVec<[(u32, LaneMask); 16]>> {
        let groups = || self.by_filter.iter().filter(|(class, _)| class.may_meet(seeker)).map(|(_, entries)| entries);
        if groups().map(BTreeSet::len).sum::<usize>() >= self.chain.len() {
            return None;
        }
        let mut entries: SmallVec<[Entry; 16]> = groups().flatten().copied().collect();
        entries.compact_sort_by(Ord::cmp);
        let lanes_of = |run: &[Entry]| run.iter().fold(0, |lanes, (_, lane)| lanes | 1 << lane);
        Some(entries.chunk_by(|a, b| a.0 == b.0).map(|run| (run[0].0.block, lanes_of(run))).collect())
    }
}
