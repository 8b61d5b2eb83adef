//! The cheapest routes to one goal, found outwards from that only as far as anyone asks.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec2;

use crate::lattice::Lattice;
use crate::layout::STEPS;

#[derive(Clone, Copy)]
struct Visit {
    /// Of the best route so far from the cell to the goal.
    cost: f32,
    /// The first of the [`STEPS`] on that route.
    step: u8,
    is_settled: bool,
}

const UNVISITED: Visit = Visit { cost: f32::INFINITY, step: 0, is_settled: false };

/// Where a search for a single route is heading. That makes it A*, and without it is Dijkstra's.
#[derive(Clone, Copy)]
pub(crate) struct Heading {
    pub point: Vec2,
    /// No pixel on the way costs less.
    pub least_cost: f32,
}

#[derive(Default)]
pub(crate) struct Search {
    /// `None` while it is not in use.
    pub goal: Option<usize>,
    heading: Option<Heading>,
    visits: Vec<Visit>,
    /// The cells whose visits the next start must clear.
    visited: Vec<u32>,
    /// The bits of a cost, which sort as the cost does, above those of a cell.
    frontier: BinaryHeap<Reverse<u64>>,
    /// How many cells it has settled since it was made.
    pub work: u64,
}

impl Search {
    pub fn start(&mut self, lattice: &Lattice, goal: usize, heading: Option<Heading>) {
        self.visited.drain(..).for_each(|cell| self.visits[cell as usize] = UNVISITED);
        self.visits.resize(lattice.cells.len(), UNVISITED);
        self.frontier.clear();
        self.goal = Some(goal);
        self.heading = heading;
        self.offer(lattice, goal, 0.0, 0);
    }

    /// Goes on until the route from a cell is known, and returns whether there is one.
    pub fn reach(&mut self, lattice: &Lattice, wanted: usize) -> bool {
        while !self.visits[wanted].is_settled {
            let Some(Reverse(key)) = self.frontier.pop() else { return false };
            let index = key as u32 as usize;
            if std::mem::replace(&mut self.visits[index].is_settled, true) {
                continue;
            }
            self.work += 1;
            let (cell, so_far) = (&lattice.cells[index], self.visits[index].cost);
            for step in (0..STEPS.len()).filter(|step| cell.links >> step & 1 == 1) {
                let beside = lattice.cell_grid.beside(index, step);
                if !self.visits[beside].is_settled {
                    let other = &lattice.cells[beside];
                    let cost = so_far + cell.point.distance(other.point) * 0.5 * (cell.cost + other.cost);
                    self.offer(lattice, beside, cost, step as u8 ^ 1);
                }
            }
        }
        true
    }

    /// The cells from one that has been reached to the goal, each with the cost of the rest.
    pub fn route<'a>(&'a self, lattice: &'a Lattice, start: usize) -> impl Iterator<Item = (Vec2, f32)> + 'a {
        let next = |&cell: &usize| {
            (Some(cell) != self.goal).then(|| lattice.cell_grid.beside(cell, self.visits[cell].step.into()))
        };
        std::iter::successors(Some(start), next).map(|cell| (lattice.cells[cell].point, self.visits[cell].cost))
    }

    #[inline]
    fn offer(&mut self, lattice: &Lattice, cell: usize, cost: f32, step: u8) {
        let visit = &mut self.visits[cell];
        if cost < visit.cost {
            self.visited.extend((visit.cost == f32::INFINITY).then_some(cell as u32));
            *visit = Visit { cost, step, is_settled: false };
            let ahead = self.heading.map_or(0.0, |to| to.least_cost * to.point.distance(lattice.cells[cell].point));
            self.frontier.push(Reverse(u64::from((cost + ahead).to_bits()) << 32 | cell as u64));
        }
    }
}
