//! The boxes of one range of sizes, hashed by the cell under their top-left corner.

use glam::{DVec2, Vec2, Vec4};
use oxel_geometry::Aabb;

use super::block::{ALL_LANES, Block, LaneMask, NO_BLOCK, NO_INDEX, SweepPath};
use super::bucket_index::{BucketIndex, MAX_UNINDEXED_BLOCKS};
use crate::collision::filter::FilterClass;
use crate::{ColliderId, prefetch};

/// Cell coordinates are clamped to this.
const LAST_CELL: i32 = 1 << 21;

/// 2³² over the golden ratio. Its multiples spread evenly, so no two cells of a small area share a bucket.
const ROW_STRIDE: u32 = 0x9E37_79B9;

/// Over more rows than this, the rounding of [`ROW_STRIDE`] could give two cells the same bucket.
const MOST_ROWS: i64 = 4096;

/// Where a box is kept.
#[derive(Clone, Copy, Default)]
pub(super) struct Location {
    pub level: u8,
    bucket: u32,
    block: u32,
    lane: u8,
}

pub(super) struct Level {
    number: u8,
    cells_per_pixel: f32,
    /// No box is wider or taller.
    largest: Vec2,
    count: usize,
    /// How many buckets there are: a power of two. Block `i` begins bucket `i`, and later blocks extend their chains.
    buckets: usize,
    blocks: Vec<Block>,
    /// The first of a list of blocks that are not in use.
    spare: u32,
    /// One for each overfull bucket. Most scenes have none.
    indices: Vec<BucketIndex>,
    /// How many blocks were walked past to add and remove boxes, since the level was made.
    pub blocks_walked: u64,
}

impl Level {
    pub fn new(number: u8, cell_size: f32) -> Self {
        Self::with_buckets(number, cell_size.recip(), 1)
    }

    fn with_buckets(number: u8, cells_per_pixel: f32, buckets: usize) -> Self {
        // The spare capacity means that moving a box seldom allocates.
        let mut blocks = Vec::with_capacity(buckets + buckets / 4 + 1);
        blocks.resize(buckets, Block::empty());
        Self {
            number,
            cells_per_pixel,
            largest: Vec2::ZERO,
            count: 0,
            buckets,
            blocks,
            spare: NO_BLOCK,
            indices: Vec::new(),
            blocks_walked: 0,
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    #[inline]
    pub fn has_overfull_buckets(&self) -> bool {
        !self.indices.is_empty()
    }

    /// Resizes the hash table if it is too full or too empty. Calls `on_moved` with each box's new location.
    #[inline]
    pub fn rehash_if_needed(
        &mut self,
        class_of: &impl Fn(ColliderId) -> FilterClass,
        mut on_moved: impl FnMut(ColliderId, Location),
    ) {
        if self.count > 2 * self.buckets || 16 * self.count + 64 < self.buckets {
            let old = std::mem::replace(
                self,
                Self::with_buckets(self.number, self.cells_per_pixel, (self.count / 2 + 1).next_power_of_two()),
            );
            self.blocks_walked = old.blocks_walked;
            for (_, collider, bounds) in old.blocks.iter().flat_map(Block::entries) {
                on_moved(collider, self.insert(collider, bounds, class_of));
            }
        }
    }

    #[inline]
    pub fn insert(
        &mut self,
        collider: ColliderId,
        bounds: Aabb,
        class_of: &impl Fn(ColliderId) -> FilterClass,
    ) -> Location {
        let bucket = self.prepare_bucket(bounds);
        self.insert_in(bucket, collider, bounds, class_of)
    }

    #[inline]
    pub fn update(
        &mut self,
        location: Location,
        collider: ColliderId,
        bounds: Aabb,
        class_of: &impl Fn(ColliderId) -> FilterClass,
    ) -> Location {
        let bucket = self.prepare_bucket(bounds);
        if bucket == location.bucket {
            self.blocks[location.block as usize].set(location.lane.into(), collider, bounds);
            return location;
        }
        self.remove(location, collider);
        self.insert_in(bucket, collider, bounds, class_of)
    }

    #[inline]
    pub fn remove(&mut self, location: Location, collider: ColliderId) {
        self.count -= 1;
        let block = &mut self.blocks[location.block as usize];
        block.set(location.lane.into(), collider, Aabb::EMPTY);
        let leaves_chain = location.block != location.bucket && block.unused() == ALL_LANES;
        if let Some(index) = self.index_of(location.bucket) {
            self.remove_indexed(index, location, leaves_chain);
        } else if leaves_chain {
            let mut before = location.bucket;
            while self.blocks[before as usize].next != location.block {
                before = self.blocks[before as usize].next;
                self.blocks_walked += 1;
            }
            self.release_block(before, location.block);
        }
    }

    /// Records that the collider of a box has a new filter.
    pub fn set_filter(&mut self, location: Location, class: FilterClass) {
        if let Some(index) = self.index_of(location.bucket) {
            self.indices[index].remove_box(&self.blocks, location.block, location.lane);
            self.indices[index].add_box(&self.blocks, location.block, location.lane, class);
        }
    }

    /// Visits, once each, the blocks that may hold a box that touches `area`.
    /// Each comes with the lanes to test, which may leave out boxes that `seeker` cannot meet.
    #[inline]
    pub fn for_blocks_near(&self, area: Aabb, seeker: Option<&FilterClass>, mut visit: impl FnMut(&Block, LaneMask)) {
        let [left, top, right, bottom] = self.cells_reaching(area);
        let (columns, rows) = (i64::from(right - left) + 1, i64::from(bottom - top) + 1);
        if 3 * (columns + 1) * rows > self.buckets as i64 || rows > MOST_ROWS {
            return self.blocks.iter().for_each(|block| visit(block, ALL_LANES));
        }
        for y in top..bottom + 1 {
            for x in left..right + 1 {
                self.for_blocks_of([x, y], seeker, &mut visit);
            }
        }
    }

    /// Visits the blocks that may hold a box on the way of `mover`, roughly nearest first, until
    /// `visit` has shortened `path` to end before them. A block may come twice.
    #[inline]
    pub fn for_blocks_along(
        &self,
        mover: Aabb,
        travel: Vec2,
        path: &mut SweepPath,
        seeker: Option<&FilterClass>,
        mut visit: impl FnMut(&Block, LaneMask, &mut SweepPath),
    ) {
        let cells = self.cells_reaching(mover.swept(travel));
        let along = usize::from(travel.y.abs() > travel.x.abs());
        let strips = cells[along + 2] - cells[along] + 1;
        let footprint = ((mover.size() + self.largest) * self.cells_per_pixel).max_element() + 1.0;
        if strips as f32 * footprint > self.buckets as f32 || cells.iter().any(|cell| cell.abs() == LAST_CELL) {
            return self.blocks.iter().for_each(|block| visit(block, ALL_LANES, path));
        }
        // The rest is measured in cells, with x along the main direction of travel. `min` and `max` bound where the
        // top-left corner of a touched box can be.
        let in_cells =
            |pixels: Vec2| DVec2::new(pixels[along].into(), pixels[1 - along].into()) * f64::from(self.cells_per_pixel);
        let (min, max, way) = (in_cells(mover.min) - in_cells(self.largest), in_cells(mover.max), in_cells(travel));
        let per_cell = if way.x == 0.0 { 0.0 } else { way.x.recip() };
        let (first, step, front, back) = if way.x < 0.0 {
            (cells[along + 2], -1, min.x - 0.5, max.x + 0.5)
        } else {
            (cells[along], 1, max.x + 0.5, min.x - 0.5)
        };
        for strip in (0..strips).map(|count| first + count * step) {
            let enters = ((f64::from(strip) - front) * per_cell).max(0.0);
            if enters > path.limit().into() {
                return;
            }
            let leaves = ((f64::from(strip) - back) * per_cell).min(path.limit().into());
            let (a, b) = (way.y * enters, way.y * leaves);
            for cell in nearest_cell(min.y + a.min(b) - 1e-6)..nearest_cell(max.y + a.max(b) + 1e-6) + 1 {
                let cell = if along == 0 { [strip, cell] } else { [cell, strip] };
                self.for_blocks_of(cell, seeker, &mut |block, lanes| visit(block, lanes, path));
            }
        }
    }

    /// Prefetches the cells that a search of a small area reads.
    #[inline(always)]
    pub fn prefetch(&self, area: Aabb) {
        let [left, top, ..] = self.cells_reaching(area);
        for y in top..top + 3 {
            if let Some(blocks) = self.blocks[self.bucket([left, y]) as usize..].first_chunk::<3>() {
                prefetch(blocks);
            }
        }
    }

    #[inline(always)]
    pub fn prefetch_update(&self, location: Location, bounds: Aabb) {
        let [x, y, ..] = self.cells_at(bounds.min, bounds.min);
        prefetch(&self.blocks[location.block as usize]);
        prefetch(&self.blocks[self.bucket([x, y]) as usize]);
    }

    /// Grows `largest` to cover a box, and returns the box's bucket.
    #[inline]
    fn prepare_bucket(&mut self, bounds: Aabb) -> u32 {
        // The subtraction may have rounded down.
        self.largest = self.largest.max(bounds.size() * 1.0001);
        let [x, y, ..] = self.cells_at(bounds.min, bounds.min);
        self.bucket([x, y])
    }

    #[inline]
    fn insert_in(
        &mut self,
        bucket: u32,
        collider: ColliderId,
        bounds: Aabb,
        class_of: &impl Fn(ColliderId) -> FilterClass,
    ) -> Location {
        self.count += 1;
        if let Some(index) = self.index_of(bucket) {
            return self.insert_indexed(index, collider, bounds, class_of);
        }
        let mut block = bucket;
        let mut walked = 0;
        while self.blocks[block as usize].unused() == 0 {
            walked += 1;
            self.blocks_walked += 1;
            if self.blocks[block as usize].next == NO_BLOCK {
                if walked >= MAX_UNINDEXED_BLOCKS {
                    let index = self.build_index(bucket, class_of);
                    return self.insert_indexed(index, collider, bounds, class_of);
                }
                self.blocks[block as usize].next = self.take_spare();
            }
            block = self.blocks[block as usize].next;
        }
        self.store(bucket, block, collider, bounds)
    }

    /// Puts a box in the first unused lane of a block.
    #[inline]
    fn store(&mut self, bucket: u32, block: u32, collider: ColliderId, bounds: Aabb) -> Location {
        let lane = self.blocks[block as usize].unused().trailing_zeros() as u8;
        self.blocks[block as usize].set(lane.into(), collider, bounds);
        Location { level: self.number, bucket, block, lane }
    }

    /// Where in `indices` a bucket's index is, if it has one.
    #[inline]
    fn index_of(&self, bucket: u32) -> Option<usize> {
        let index = if self.has_overfull_buckets() { self.blocks[bucket as usize].index } else { NO_INDEX };
        (index != NO_INDEX).then_some(index as usize)
    }

    /// Builds the index of a bucket, and returns where in `indices` it is.
    #[cold]
    fn build_index(&mut self, bucket: u32, class_of: &impl Fn(ColliderId) -> FilterClass) -> usize {
        let mut built = BucketIndex::default();
        let mut block = bucket;
        while block != NO_BLOCK {
            built.push_block(&mut self.blocks, block);
            for (lane, collider, _) in self.blocks[block as usize].entries() {
                built.add_box(&self.blocks, block, lane, class_of(collider));
            }
            block = self.blocks[block as usize].next;
        }
        self.blocks[bucket as usize].index = self.indices.len() as u32;
        self.indices.push(built);
        self.indices.len() - 1
    }

    /// Stores a box in the lane that a walk along the chain would choose.
    #[cold]
    fn insert_indexed(
        &mut self,
        index: usize,
        collider: ColliderId,
        bounds: Aabb,
        class_of: &impl Fn(ColliderId) -> FilterClass,
    ) -> Location {
        let block = self.indices[index].first_block_with_room().unwrap_or_else(|| {
            let block = self.take_spare();
            self.blocks[self.indices[index].last_block() as usize].next = block;
            self.indices[index].push_block(&mut self.blocks, block);
            block
        });
        let location = self.store(self.indices[index].bucket(), block, collider, bounds);
        self.indices[index].add_box(&self.blocks, block, location.lane, class_of(collider));
        location
    }

    #[cold]
    fn remove_indexed(&mut self, index: usize, location: Location, leaves_chain: bool) {
        self.indices[index].remove_box(&self.blocks, location.block, location.lane);
        if leaves_chain {
            let before = self.indices[index].remove_block(&self.blocks, location.block);
            self.release_block(before, location.block);
        }
        if !self.indices[index].is_needed() {
            self.blocks[location.bucket as usize].index = NO_INDEX;
            self.indices.swap_remove(index);
            if let Some(moved) = self.indices.get(index) {
                self.blocks[moved.bucket() as usize].index = index as u32;
            }
        }
    }

    /// Moves an empty block from its chain, where it follows `before`, to the spare blocks.
    #[inline]
    fn release_block(&mut self, before: u32, block: u32) {
        self.blocks[before as usize].next = std::mem::replace(&mut self.blocks[block as usize].next, self.spare);
        self.spare = block;
    }

    fn take_spare(&mut self) -> u32 {
        if let Some(block) = self.blocks.get_mut(self.spare as usize) {
            return std::mem::replace(&mut self.spare, std::mem::replace(&mut block.next, NO_BLOCK));
        }
        if self.blocks.len() == self.blocks.capacity() {
            self.blocks.reserve_exact(self.blocks.len() / 8 + 1);
        }
        self.blocks.push(Block::empty());
        self.blocks.len() as u32 - 1
    }

    #[inline(always)]
    fn for_blocks_of(&self, cell: [i32; 2], seeker: Option<&FilterClass>, visit: &mut impl FnMut(&Block, LaneMask)) {
        let mut next = self.bucket(cell);
        if let Some(seeker) = seeker
            && let Some(index) = self.index_of(next)
            && let Some(candidates) = self.indices[index].candidates(seeker)
        {
            return candidates.iter().for_each(|&(block, lanes)| visit(&self.blocks[block as usize], lanes));
        }
        while let Some(block) = self.blocks.get(next as usize) {
            visit(block, ALL_LANES);
            next = block.next;
        }
    }

    /// Neighbours in a row get neighbouring buckets, which keeps a search within a few cache lines.
    #[inline]
    fn bucket(&self, [x, y]: [i32; 2]) -> u32 {
        let row_start = (u64::from((y as u32).wrapping_mul(ROW_STRIDE)) * self.buckets as u64) >> 32;
        (row_start as u32).wrapping_add(x as u32) & (self.buckets as u32 - 1)
    }

    /// The first and the last cell whose boxes can touch `area`.
    #[inline]
    fn cells_reaching(&self, area: Aabb) -> [i32; 4] {
        self.cells_at(area.min - self.largest, area.max)
    }

    /// The cells of two points. Cells are centred on whole numbers, because adding a large constant rounds to the
    /// nearest whole number without a branch or a call.
    #[inline]
    fn cells_at(&self, first: Vec2, second: Vec2) -> [i32; 4] {
        const ROUNDER: f32 = (3 << 22) as f32;
        let last = Vec4::splat(LAST_CELL as f32);
        let rounded = (Vec4::from((first, second)) * self.cells_per_pixel).max(-last).min(last) + ROUNDER;
        rounded.to_array().map(|cell| cell.to_bits() as i32 - ROUNDER.to_bits() as i32)
    }
}

/// Rounds as [`Level::cells_at`] does.
#[inline]
fn nearest_cell(cells: f64) -> i32 {
    (cells + (3u64 << 51) as f64).to_bits() as i32
}
