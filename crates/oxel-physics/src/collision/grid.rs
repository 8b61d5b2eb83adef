//! The broadphase: a spatial hash whose cell size adapts to each box.
//!
//! A box lives in exactly one cell, the one under its top-left corner, on the finest level whose
//! cells are at least its size. So a huge box costs what a small one does. A search looks at each
//! level in use, reaching up and left by the largest box on that level.

use glam::{DVec2, Vec2};
use oxel_geometry::Aabb;

const FINEST_CELL: f64 = 32.0;
/// Each level's cells are this many times as wide as those of the one before.
const LEVEL_RATIO: f64 = 4.0;
const NONE: u32 = u32::MAX;

/// Names a box in a [`Grid`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Proxy(u32);

#[derive(Clone, Copy, PartialEq)]
struct Cell {
    x: i32,
    y: i32,
    level: u32,
}

struct Entry<T> {
    bounds: Aabb,
    item: T,
    cell: Cell,
    /// The neighbours in its bucket's list.
    next: u32,
    previous: u32,
    index_in_level: u32,
}

struct Level {
    cells_per_pixel: f64,
    largest: DVec2,
    members: Vec<u32>,
}

pub(crate) struct Grid<T> {
    entries: Vec<Entry<T>>,
    free: Vec<u32>,
    /// The first entry of each list. The length is a power of two.
    buckets: Vec<u32>,
    levels: Vec<Level>,
}

impl<T> Default for Grid<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), free: Vec::new(), buckets: vec![NONE; 64], levels: Vec::new() }
    }
}

impl<T: Copy> Grid<T> {
    pub fn insert(&mut self, item: T, bounds: Aabb) -> Proxy {
        let cell = self.cell_for(bounds);
        let entry = Entry { bounds, item, cell, next: NONE, previous: NONE, index_in_level: 0 };
        let index = if let Some(index) = self.free.pop() {
            self.entries[index as usize] = entry;
            index
        } else {
            if 2 * self.entries.len() >= self.buckets.len() {
                self.grow();
            }
            self.entries.push(entry);
            self.entries.len() as u32 - 1
        };
        self.join_level(index);
        self.link(index);
        Proxy(index)
    }

    pub fn remove(&mut self, Proxy(index): Proxy) {
        self.unlink(index);
        self.leave_level(index);
        self.free.push(index);
    }

    pub fn update(&mut self, Proxy(index): Proxy, bounds: Aabb) {
        let (old, new) = (self.entries[index as usize].cell, self.cell_for(bounds));
        self.entries[index as usize].bounds = bounds;
        if new == old {
            return;
        }
        self.unlink(index);
        if new.level != old.level {
            self.leave_level(index);
        }
        self.entries[index as usize].cell = new;
        if new.level != old.level {
            self.join_level(index);
        }
        self.link(index);
    }

    /// Visits each box that touches `area`, once.
    #[inline]
    pub fn search(&self, area: Aabb, mut visit: impl FnMut(T, Aabb)) {
        let mut check = |entry: &Entry<T>| {
            if entry.bounds.touches(area) {
                visit(entry.item, entry.bounds);
            }
        };
        for (number, level) in self.levels_in_use() {
            let ([left, top], [right, bottom]) = level.cells_reaching(wide(area.min), wide(area.max));
            if span(left, right) * span(top, bottom) > level.members.len() as f64 {
                level.members.iter().for_each(|&index| check(&self.entries[index as usize]));
                continue;
            }
            for y in top..=bottom {
                for x in left..=right {
                    self.for_entries_in(Cell { x, y, level: number }, &mut check);
                }
            }
        }
    }

    /// Visits each box that `mover` touches on its way along `travel`, roughly nearest first.
    /// `visit` returns the fraction of the way that is still of interest.
    pub fn sweep(&self, mover: Aabb, travel: Vec2, mut visit: impl FnMut(T) -> f32) {
        let mut limit = 1.0;
        let mut check = |entry: &Entry<T>, limit: &mut f32| {
            if entry.bounds.is_in_path(mover, travel * *limit) {
                *limit = visit(entry.item);
            }
        };
        let (min, max, way) = (wide(mover.min), wide(mover.max), wide(travel));
        for (number, level) in self.levels_in_use() {
            let cells_between = |from: f64, to: f64| {
                level.cells_reaching(min + (way * from).min(way * to), max + (way * from).max(way * to))
            };
            let ([left, top], [right, bottom]) = cells_between(0.0, 1.0);
            let footprint = ((max - min + level.largest) * level.cells_per_pixel).max_element() + 1.0;
            if (span(left, right) + span(top, bottom)) * footprint > level.members.len() as f64 {
                level.members.iter().for_each(|&index| check(&self.entries[index as usize], &mut limit));
                continue;
            }
            for y in in_order(top, bottom, way.y) {
                // The part of the way during which the mover can touch a box of this row.
                let row_top = f64::from(y) / level.cells_per_pixel;
                let row_bottom = row_top + 1.0 / level.cells_per_pixel + level.largest.y;
                let (a, b) =
                    if way.y == 0.0 { (0.0, 1.0) } else { ((row_top - max.y) / way.y, (row_bottom - min.y) / way.y) };
                let (from, to) = (a.min(b).max(0.0), a.max(b).min(limit.into()));
                if from > to {
                    continue;
                }
                let ([left, _], [right, _]) = cells_between(from, to);
                for x in in_order(left, right, way.x) {
                    self.for_entries_in(Cell { x, y, level: number }, |entry| check(entry, &mut limit));
                }
            }
        }
    }

    fn levels_in_use(&self) -> impl Iterator<Item = (u32, &Level)> {
        (0..).zip(&self.levels).filter(|(_, level)| !level.members.is_empty())
    }

    #[inline]
    fn for_entries_in(&self, cell: Cell, mut visit: impl FnMut(&Entry<T>)) {
        let mut index = self.buckets[self.bucket(cell)];
        while let Some(entry) = self.entries.get(index as usize) {
            // Cells far apart can share a bucket.
            if entry.cell == cell {
                visit(entry);
            }
            index = entry.next;
        }
    }

    /// Neighbours in a row get neighbouring buckets, which keeps a search within a few cache lines.
    #[inline]
    fn bucket(&self, cell: Cell) -> usize {
        let row = (cell.y as u32).wrapping_add(cell.level << 26).wrapping_mul(0x9E37_79B1);
        let row_start = row >> (32 - self.buckets.len().trailing_zeros());
        row_start.wrapping_add(cell.x as u32) as usize & (self.buckets.len() - 1)
    }

    /// Picks the cell for a box, and makes its level ready for it.
    fn cell_for(&mut self, bounds: Aabb) -> Cell {
        let size = wide(bounds.max) - wide(bounds.min);
        let (mut number, mut cell_size) = (0, FINEST_CELL);
        loop {
            if number == self.levels.len() {
                self.levels.push(Level { cells_per_pixel: 1.0 / cell_size, largest: DVec2::ZERO, members: Vec::new() });
            }
            if size.max_element() <= cell_size {
                break;
            }
            (number, cell_size) = (number + 1, cell_size * LEVEL_RATIO);
        }
        let level = &mut self.levels[number];
        level.largest = level.largest.max(size);
        let [x, y] = level.cell_at(wide(bounds.min));
        Cell { x, y, level: number as u32 }
    }

    fn join_level(&mut self, index: u32) {
        let entry = &mut self.entries[index as usize];
        let members = &mut self.levels[entry.cell.level as usize].members;
        entry.index_in_level = members.len() as u32;
        members.push(index);
    }

    fn leave_level(&mut self, index: u32) {
        let Entry { cell, index_in_level, .. } = self.entries[index as usize];
        let members = &mut self.levels[cell.level as usize].members;
        members.swap_remove(index_in_level as usize);
        if let Some(&swapped) = members.get(index_in_level as usize) {
            self.entries[swapped as usize].index_in_level = index_in_level;
        }
    }

    fn link(&mut self, index: u32) {
        let bucket = self.bucket(self.entries[index as usize].cell);
        let next = std::mem::replace(&mut self.buckets[bucket], index);
        let entry = &mut self.entries[index as usize];
        (entry.previous, entry.next) = (NONE, next);
        if let Some(next) = self.entries.get_mut(next as usize) {
            next.previous = index;
        }
    }

    fn unlink(&mut self, index: u32) {
        let Entry { cell, previous, next, .. } = self.entries[index as usize];
        let bucket = self.bucket(cell);
        match self.entries.get_mut(previous as usize) {
            Some(previous) => previous.next = next,
            None => self.buckets[bucket] = next,
        }
        if let Some(next) = self.entries.get_mut(next as usize) {
            next.previous = previous;
        }
    }

    /// Only called while no entry is free.
    fn grow(&mut self) {
        self.buckets = vec![NONE; 2 * self.buckets.len()];
        (0..self.entries.len() as u32).for_each(|index| self.link(index));
    }
}

impl Level {
    #[inline]
    fn cell_at(&self, point: DVec2) -> [i32; 2] {
        // `floor` is a function call on plain x86-64.
        let floor = |value: f64| (value as i32).saturating_sub(i32::from(value < f64::from(value as i32)));
        (point * self.cells_per_pixel).to_array().map(floor)
    }

    /// The first and last cell whose boxes can touch the area from `min` to `max`.
    #[inline]
    fn cells_reaching(&self, min: DVec2, max: DVec2) -> ([i32; 2], [i32; 2]) {
        (self.cell_at(min - self.largest), self.cell_at(max))
    }
}

#[inline]
fn wide(point: Vec2) -> DVec2 {
    point.as_dvec2()
}

fn span(first: i32, last: i32) -> f64 {
    f64::from(last) - f64::from(first) + 1.0
}

/// From `first` to `last`, or backwards if `direction` is negative.
fn in_order(first: i32, last: i32, direction: f64) -> impl Iterator<Item = i32> {
    (0..=last - first).map(move |step| if direction < 0.0 { last - step } else { first + step })
}
