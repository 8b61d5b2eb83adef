//! The least that a swarm can cost: a grid that is sorted anew in each frame, with no engine around it.
//!
//! It keeps no list of pairs. Two have entered if they overlap now, and did not where they were before.

use workloads::swarm::Swarm;
use workloads::worker::{Contender, Work};
use workloads::{Mover, Outline, Vec2};

/// No less than any mover is wide, so that only those of neighbouring cells can meet.
const CELL: f32 = 16.0;

/// Empty cells on each side. Movers overshoot the area a little, and their cells still have neighbours.
const BORDER: usize = 2;

/// A box with round corners, which both kinds of outline are.
#[derive(Clone, Copy, Default)]
struct Entry {
    now: Vec2,
    before: Vec2,
    half: Vec2,
    radius: f32,
    cell: u32,
}

impl Entry {
    fn overlaps(&self, other: &Self, offset: Vec2) -> bool {
        let (gap, radius) = (offset.abs() - self.half - other.half, self.radius + other.radius);
        gap.max_element() < 0.0 || gap.max(Vec2::ZERO).length_squared() < radius * radius
    }
}

struct Grid {
    area: Vec2,
    columns: usize,
    movers: Vec<(Mover, Entry)>,
    sorted: Vec<Entry>,
    /// Where each cell's entries end in `sorted`.
    ends: Vec<u32>,
    is_first_frame: bool,
    enters: u64,
}

impl Grid {
    fn advance_and_sort(&mut self) {
        self.ends.fill(0);
        for (mover, entry) in &mut self.movers {
            (entry.before, entry.now) = (entry.now, mover.advance(self.area));
            let place = (entry.now / CELL + BORDER as f32).as_ivec2();
            entry.cell = (place.y * self.columns as i32 + place.x) as u32;
            self.ends[entry.cell as usize] += 1;
        }
        // Each count becomes its cell's start, and filling the cell moves that to its end.
        self.ends.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        for (_, entry) in &self.movers {
            let next = &mut self.ends[entry.cell as usize];
            self.sorted[*next as usize] = *entry;
            *next += 1;
        }
    }
}

impl Contender for Grid {
    fn frame(&mut self) {
        self.advance_and_sort();
        let end = |cell: usize| self.ends[cell] as usize;
        for (index, a) in self.sorted.iter().enumerate() {
            // Each pair is met once: from the rest of a cell and the next one, or from the three cells below.
            let (cell, below) = (a.cell as usize, a.cell as usize + self.columns);
            for run in [index + 1..end(cell + 1), end(below - 2)..end(below + 1)] {
                let enters = |b: &&Entry| {
                    a.overlaps(b, a.now - b.now) && (self.is_first_frame || !a.overlaps(b, a.before - b.before))
                };
                self.enters += self.sorted[run].iter().filter(enters).count() as u64;
            }
        }
        self.is_first_frame = false;
    }

    fn work(&mut self) -> Work {
        Work::Enters(self.enters)
    }
}

pub fn swarm(Swarm { area, movers, .. }: Swarm) -> Box<dyn Contender> {
    let with_entry = |(outline, mover): (Outline, Mover)| match outline {
        Outline::Circle { radius } => (mover, Entry { radius, ..Entry::default() }),
        Outline::Box { half } => (mover, Entry { half, ..Entry::default() }),
    };
    let [columns, rows] = area.to_array().map(|side| (side / CELL).ceil() as usize + 2 * BORDER);
    Box::new(Grid {
        area,
        columns,
        sorted: vec![Entry::default(); movers.len()],
        movers: movers.into_iter().map(with_entry).collect(),
        ends: vec![0; columns * rows],
        is_first_frame: true,
        enters: 0,
    })
}
