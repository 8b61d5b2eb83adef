//! Paths and directions.

use glam::Vec2;
use oxel_geometry::Aabb;

use crate::lattice::{Lattice, TerrainVisitor};
use crate::layout::Layout;
use crate::search::{Heading, Search};

/// The searches for so many goals are kept, but no more than have `KEPT_CELLS` between them.
const KEPT_GOALS: usize = 32;
const KEPT_CELLS: usize = 1 << 24;
/// A chaser heads for the first of these cells along its route that it can go straight to.
const LOOKAHEAD: [usize; 4] = [12, 5, 2, 1];
/// Costs along a line are sampled, so a shortcut counts as no dearer up to this factor.
const COST_SLACK: f32 = 1.001;

/// A place on a route, and the cost of the rest from there.
type Waypoint = (Vec2, f32);

/// A grid over some terrain.
pub struct Navigator {
    lattice: Lattice,
    least_cost: f32,
    /// Those that chasers share, the one that was last used first.
    shared: Vec<Search>,
    single: Search,
    /// The last goal of a chaser, and its entry.
    last_goal: Option<(Vec2, Option<usize>)>,
    cells_refreshed: u64,
}

impl Navigator {
    /// It needs a [`refresh`](Self::refresh) before it is asked. No terrain may cost less than `least_cost`.
    pub fn new(layout: Layout, least_cost: f32) -> Self {
        let (lattice, single) = (Lattice::new(layout), Search::default());
        Self {
            lattice,
            least_cost: least_cost.min(1.0),
            shared: Vec::new(),
            single,
            last_goal: None,
            cells_refreshed: 0,
        }
    }

    /// Notes that the terrain has changed in an area.
    pub fn invalidate(&mut self, area: Aabb) {
        self.lattice.invalidate(area);
    }

    /// Whether it needs a [`refresh`](Self::refresh).
    pub fn is_stale(&self) -> bool {
        self.lattice.is_stale()
    }

    /// Looks at the terrain again where that has changed. `terrain_in` shows a visitor all that may be in an area.
    pub fn refresh(&mut self, terrain_in: &dyn Fn(Aabb, TerrainVisitor<'_>)) {
        self.cells_refreshed += self.lattice.refresh(terrain_in);
        self.shared.iter_mut().for_each(|search| search.goal = None);
        self.last_goal = None;
    }

    /// The corners of the cheapest way, with both ends. `None` if there is none.
    pub fn path(&mut self, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
        let (start, goal) = (self.lattice.entry(from)?, self.lattice.entry(to)?);
        if self.is_straight_best(from, to) {
            return Some(vec![from, to]);
        }
        let (lattice, search) = (&self.lattice, &mut self.single);
        search.start(lattice, goal, Some(Heading { point: lattice.cells[start].point, least_cost: self.least_cost }));
        search.reach(lattice, start).then_some(())?;
        let mut route: Vec<Waypoint> = search.route(lattice, start).collect();
        route.insert(0, (from, route[0].1 + lattice.cost_along(from, route[0].0)));
        route.push((to, -lattice.cost_along(lattice.cells[goal].point, to)));
        // A second pass finds the corners that only the first one's choices made.
        Some(self.straightened(&self.straightened(&route)).into_iter().map(|(point, _)| point).collect())
    }

    /// The point that a chaser should go straight towards. `None` if it has no way.
    pub fn next_point(&mut self, from: Vec2, to: Vec2) -> Option<Vec2> {
        let last = self.last_goal.filter(|&(point, _)| point == to);
        let goal = self.last_goal.insert(last.unwrap_or_else(|| (to, self.lattice.entry(to)))).1?;
        let bounds = self.lattice.layout.bounds;
        if !bounds.contains(Aabb::at(from)) {
            return Some(from.clamp(bounds.min, bounds.max).move_towards(to, self.lattice.layout.cell_size));
        }
        let start = self.lattice.entry(from)?;
        if self.is_straight_best(from, to) {
            return Some(to);
        }
        self.bring_search_to_front(goal);
        self.shared[0].reach(&self.lattice, start).then_some(())?;

        let (mut ahead, mut count) = ([(to, 0.0); LOOKAHEAD[0] + 1], 0);
        for (place, waypoint) in ahead.iter_mut().zip(self.shared[0].route(&self.lattice, start)) {
            *place = waypoint;
            count += 1;
        }
        if count < ahead.len() {
            ahead[count] = (to, -self.lattice.cost_along(ahead[count - 1].0, to));
        }
        let here = (from, ahead[0].1 + self.lattice.cost_along(from, ahead[0].0));
        let is_worth = |&steps: &usize| match steps {
            1 => self.lattice.is_clear(from, ahead[1].0),
            _ => self.is_shortcut(here, ahead[steps.min(count)]),
        };
        Some(ahead[LOOKAHEAD.into_iter().find(is_worth).unwrap_or(0).min(count)].0)
    }

    /// The links to the right and down between points that lack some other link. They run round all that is walkable.
    pub fn outline(&self) -> Vec<[Vec2; 2]> {
        let Lattice { cells, cell_grid, .. } = &self.lattice;
        let links = (0..cells.len()).flat_map(|index| [0, 2].map(|step| (index, step)));
        let links = links.filter(|&(index, step)| cells[index].links >> step & 1 == 1);
        let ends = links.map(|(index, step)| [cells[index], cells[cell_grid.beside(index, step)]]);
        ends.filter(|ends| ends.iter().all(|end| end.links != u8::MAX)).map(|ends| ends.map(|end| end.point)).collect()
    }

    /// How many cells it has worked out and searched since it was made, for tests of how that grows.
    pub fn work_count(&self) -> u64 {
        self.cells_refreshed + self.shared.iter().chain([&self.single]).map(|search| search.work).sum::<u64>()
    }

    fn bring_search_to_front(&mut self, goal: usize) {
        let index = self.shared.iter().position(|search| search.goal == Some(goal)).unwrap_or_else(|| {
            let has_room = self.shared.len() < KEPT_GOALS.min(KEPT_CELLS / self.lattice.cells.len()).max(1);
            if has_room && self.shared.last().is_none_or(|oldest| oldest.goal.is_some()) {
                self.shared.push(Search::default());
            }
            let oldest = self.shared.len() - 1;
            self.shared[oldest].start(&self.lattice, goal, None);
            oldest
        });
        self.shared[..=index].rotate_right(1);
    }

    /// Whether no way can be cheaper than the straight one, so that no search is needed.
    fn is_straight_best(&self, from: Vec2, to: Vec2) -> bool {
        self.is_shortcut((from, from.distance(to) * self.least_cost), (to, 0.0))
    }

    fn is_shortcut(&self, (from, before): Waypoint, (to, after): Waypoint) -> bool {
        // Far from the goal, the difference of two costs is mostly rounding.
        let allowed = (before - after) * COST_SLACK + before * 1e-6;
        self.lattice.is_clear(from, to) && self.lattice.cost_along(from, to) <= allowed
    }

    /// Leaves out each waypoint that the one before it can go straight past.
    fn straightened(&self, route: &[Waypoint]) -> Vec<Waypoint> {
        let mut corners = vec![route[0]];
        for &[waypoint, next] in route[1..].array_windows() {
            if !self.is_shortcut(corners[corners.len() - 1], next) {
                corners.push(waypoint);
            }
        }
        corners.extend(route.last());
        corners
    }
}
