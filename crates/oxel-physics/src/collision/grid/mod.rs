//! The broadphase: a spatial hash whose cell size adapts to each box.
//!
//! A box lives in exactly one cell, the one under its top-left corner, on the finest level whose
//! cells are at least its size. So a huge box costs what a small one does. A search looks at each
//! level in use, reaching up and left by the largest box on that level.
//!
//! A search on behalf of one collider, its seeker, may skip the boxes whose filters rule that collider out.
//! It does so only in overfull buckets, so callers must still test the filters of what they get.

mod block;
mod bucket_index;
mod level;

use glam::Vec2;
use oxel_geometry::Aabb;

use self::block::SweepPath;
use self::level::{Level, Location};
use super::filter::FilterClass;
use crate::table::Table;
use crate::{ColliderId, prefetch};

const FINEST_CELL: f32 = 32.0;
/// Each level's cells are this many times as wide as those of the one before.
const LEVEL_RATIO: f32 = 4.0;

#[derive(Default)]
pub(crate) struct Grid {
    levels: Vec<Level>,
    locations: Table<ColliderId, Location>,
}

impl Grid {
    /// Adds a box. `class_of` gives the filter of any collider, and is called only for those in overfull buckets.
    pub fn insert(&mut self, collider: ColliderId, bounds: Aabb, class_of: &impl Fn(ColliderId) -> FilterClass) {
        let number = self.level_for(bounds);
        let level = &mut self.levels[usize::from(number)];
        *self.locations.get_or_default(collider) = level.insert(collider, bounds, class_of);
        level.rehash_if_needed(class_of, |moved, location| self.locations[moved] = location);
    }

    pub fn remove(&mut self, collider: ColliderId, class_of: &impl Fn(ColliderId) -> FilterClass) {
        let location = self.locations[collider];
        let level = &mut self.levels[usize::from(location.level)];
        level.remove(location, collider);
        level.rehash_if_needed(class_of, |moved, location| self.locations[moved] = location);
    }

    #[inline]
    pub fn update(&mut self, collider: ColliderId, bounds: Aabb, class_of: &impl Fn(ColliderId) -> FilterClass) {
        let location = self.locations[collider];
        if location.level == self.level_for(bounds) {
            self.locations[collider] =
                self.levels[usize::from(location.level)].update(location, collider, bounds, class_of);
        } else {
            self.remove(collider, class_of);
            self.insert(collider, bounds, class_of);
        }
    }

    /// Records that a collider in the grid has a new filter.
    pub fn set_filter(&mut self, collider: ColliderId, class: FilterClass) {
        let location = self.locations[collider];
        self.levels[usize::from(location.level)].set_filter(location, class);
    }

    /// Whether any bucket is overfull.
    pub fn has_overfull_buckets(&self) -> bool {
        self.levels.iter().any(Level::has_overfull_buckets)
    }

    /// How many blocks were walked past to add and remove boxes.
    pub fn blocks_walked(&self) -> u64 {
        self.levels.iter().map(|level| level.blocks_walked).sum()
    }

    /// Visits each box that touches `area`, once.
    #[inline]
    pub fn touching(&self, area: Aabb, seeker: impl Fn() -> Option<FilterClass>, mut visit: impl FnMut(ColliderId)) {
        for level in self.levels_in_use() {
            let seeker = if level.has_overfull_buckets() { seeker() } else { None };
            level.for_blocks_near(area, seeker.as_ref(), |block, lanes| {
                block.colliders_in(block.touching(area) & lanes).for_each(&mut visit);
            });
        }
    }

    /// Adds to `found` each box that shares more than an edge with `area`, once.
    #[inline]
    pub fn overlapping(&self, area: Aabb, found: &mut Vec<ColliderId>) {
        for level in self.levels_in_use() {
            level.for_blocks_near(area, None, |block, _| block.collect(block.overlapping(area), found));
        }
    }

    /// Like [`overlapping`](Self::overlapping), but may skip boxes that `seeker` cannot meet.
    #[inline]
    pub fn overlapping_for(&self, seeker: &FilterClass, area: Aabb, found: &mut Vec<ColliderId>) {
        for level in self.levels_in_use() {
            level.for_blocks_near(area, Some(seeker), |block, lanes| {
                block.collect(block.overlapping(area) & lanes, found)
            });
        }
    }

    /// Prefetches what a search of `area` will read.
    #[inline(always)]
    pub fn prefetch(&self, area: Aabb) {
        self.levels.first().inspect(|finest| finest.prefetch(area));
    }

    /// Prefetches what [`prefetch_update`](Self::prefetch_update) will read.
    #[inline(always)]
    pub fn prefetch_location(&self, collider: ColliderId) {
        prefetch(&self.locations[collider]);
    }

    /// Prefetches what an [`update`](Self::update) will read, if the box stays on its level.
    #[inline(always)]
    pub fn prefetch_update(&self, collider: ColliderId, bounds: Aabb) {
        let location = self.locations[collider];
        self.levels[usize::from(location.level)].prefetch_update(location, bounds);
    }

    /// Visits each box that `mover` touches on its way along `travel`, roughly nearest first, and
    /// some more than once. `visit` returns the fraction of the way that is still of interest.
    #[inline]
    pub fn sweep(
        &self,
        mover: Aabb,
        travel: Vec2,
        seeker: impl Fn() -> Option<FilterClass>,
        mut visit: impl FnMut(ColliderId) -> f32,
    ) {
        let mut path = SweepPath::new(mover, travel);
        for level in self.levels_in_use() {
            let seeker = if level.has_overfull_buckets() { seeker() } else { None };
            level.for_blocks_along(mover, travel, &mut path, seeker.as_ref(), |block, lanes, path| {
                block.colliders_in(block.on_path(path) & lanes).for_each(|collider| path.shorten(visit(collider)));
            });
        }
    }

    #[inline]
    fn levels_in_use(&self) -> impl Iterator<Item = &Level> {
        self.levels.iter().filter(|level| !level.is_empty())
    }

    /// Picks the level for a box, making it if it is new.
    #[inline]
    fn level_for(&mut self, bounds: Aabb) -> u8 {
        let (size, mut number, mut cell_size) = (bounds.size().max_element(), 0, FINEST_CELL);
        loop {
            if usize::from(number) == self.levels.len() {
                self.levels.push(Level::new(number, cell_size));
            }
            if size <= cell_size {
                return number;
            }
            number += 1;
            cell_size *= LEVEL_RATIO;
        }
    }
}
