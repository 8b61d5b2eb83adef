//! Four boxes side by side, so that one vector comparison tests them all.

use glam::{Vec2, Vec4};
use oxel_geometry::Aabb;

use crate::ColliderId;
use crate::collision::bits::set_bits;
use crate::table::Id;

/// Lies beyond every list of blocks.
pub(super) const NO_BLOCK: u32 = u32::MAX;

/// Lies beyond every list of bucket indices.
pub(super) const NO_INDEX: u32 = u32::MAX;

/// A lane that is not in use holds [`Aabb::EMPTY`], which passes no test.
#[derive(Clone)]
#[repr(C)]
pub(super) struct Block {
    left: Vec4,
    top: Vec4,
    right: Vec4,
    bottom: Vec4,
    colliders: [ColliderId; 4],
    /// The next block in the bucket's chain.
    pub next: u32,
    /// In the first block of an overfull bucket: which of its level's bucket indices covers the bucket.
    pub index: u32,
    /// In an overfull bucket: a number that grows along the chain.
    pub rank: u64,
}

/// A bit for each lane of a block.
pub(super) type LaneMask = u32;

pub(super) const ALL_LANES: LaneMask = 0b1111;

/// For each mask, its lanes in order, and how many those are.
const CHOSEN_LANES: [([u8; 4], u8); 16] = {
    let (mut table, mut index) = ([([0; 4], 0); 16], 0);
    while index < 16 * 4 {
        let (mask, lane) = (index / 4, index % 4);
        table[mask].0[table[mask].1 as usize] = lane as u8;
        table[mask].1 += (mask >> lane & 1) as u8;
        index += 1;
    }
    table
};

/// The path of a moving box.
pub(super) struct SweepPath {
    mover: Aabb,
    travel: Vec2,
    /// The fraction of `travel` that is still of interest.
    limit: f32,
    /// The area that the mover covers up to `limit`.
    covered: Aabb,
}

impl SweepPath {
    #[inline]
    pub fn new(mover: Aabb, travel: Vec2) -> Self {
        Self { mover, travel, limit: 1.0, covered: mover.swept(travel) }
    }

    #[inline]
    pub fn limit(&self) -> f32 {
        self.limit
    }

    #[inline]
    pub fn shorten(&mut self, limit: f32) {
        self.limit = limit;
        self.covered = self.mover.swept(self.travel * limit);
    }
}

impl Block {
    pub fn empty() -> Self {
        let (low, high) = (Vec4::NEG_INFINITY, Vec4::INFINITY);
        Self {
            left: high,
            top: high,
            right: low,
            bottom: low,
            colliders: [ColliderId::at(0); 4],
            next: NO_BLOCK,
            index: NO_INDEX,
            rank: 0,
        }
    }

    #[inline]
    pub fn set(&mut self, lane: usize, collider: ColliderId, Aabb { min, max }: Aabb) {
        let lane = lane % 4;
        self.left[lane] = min.x;
        self.top[lane] = min.y;
        self.right[lane] = max.x;
        self.bottom[lane] = max.y;
        self.colliders[lane] = collider;
    }

    /// The lanes in use, each with its collider and its box.
    pub fn entries(&self) -> impl Iterator<Item = (u8, ColliderId, Aabb)> {
        (0..4).filter(|lane| self.unused() >> lane & 1 == 0).map(|lane| {
            let (min, max) =
                (Vec2::new(self.left[lane], self.top[lane]), Vec2::new(self.right[lane], self.bottom[lane]));
            (lane as u8, self.colliders[lane], Aabb { min, max })
        })
    }

    #[inline]
    pub fn colliders_in(&self, lanes: LaneMask) -> impl Iterator<Item = ColliderId> {
        set_bits(lanes.into()).map(|lane| self.colliders[lane % 4])
    }

    #[inline]
    pub fn unused(&self) -> LaneMask {
        self.left.cmpgt(self.right).bitmask()
    }

    /// Adds the colliders of some lanes to a list, without a branch on which.
    #[inline]
    pub fn collect(&self, lanes: LaneMask, list: &mut Vec<ColliderId>) {
        let (chosen, count) = CHOSEN_LANES[lanes as usize % 16];
        let end = list.len() + usize::from(count);
        list.extend_from_slice(&chosen.map(|lane| self.colliders[usize::from(lane % 4)]));
        list.truncate(end);
    }

    /// Like [`Aabb::touches`].
    #[inline]
    pub fn touching(&self, Aabb { min, max }: Aabb) -> LaneMask {
        let across = self.left.cmple(Vec4::splat(max.x)) & self.right.cmpge(Vec4::splat(min.x));
        let down = self.top.cmple(Vec4::splat(max.y)) & self.bottom.cmpge(Vec4::splat(min.y));
        (across & down).bitmask()
    }

    /// Like [`Aabb::overlaps`].
    #[inline]
    pub fn overlapping(&self, Aabb { min, max }: Aabb) -> LaneMask {
        let across = self.left.cmplt(Vec4::splat(max.x)) & self.right.cmpgt(Vec4::splat(min.x));
        let down = self.top.cmplt(Vec4::splat(max.y)) & self.bottom.cmpgt(Vec4::splat(min.y));
        (across & down).bitmask()
    }

    /// Like [`Aabb::is_in_path`], with all lengths doubled.
    #[inline]
    pub fn on_path(&self, path: &SweepPath) -> LaneMask {
        let (Aabb { min, max }, across) = (path.mover, path.travel.perp());
        let size = path.mover.size() + 0.02;
        let reach =
            (self.right - self.left + size.x) * across.x.abs() + (self.bottom - self.top + size.y) * across.y.abs();
        let offset = ((self.left - min.x) + (self.right - max.x)) * across.x
            + ((self.top - min.y) + (self.bottom - max.y)) * across.y;
        self.touching(path.covered) & offset.abs().cmple(reach * 1.001).bitmask()
    }
}
