//! `<nav-grid>`.

use std::collections::VecDeque;
use std::hash::BuildHasher;
use std::mem::take;
use std::panic::Location;

use glam::Vec2;
use oxel_geometry::{Aabb, IntoVec2, Number};
use oxel_macros::Props;
use oxel_nav::{Layout, Navigator, Terrain};
use oxel_physics::{ColliderDef, World};
use rustc_hash::FxBuildHasher;

use super::frame::{GridLine, GridTasks, Navigation};
use crate::base::error::{Checked, Problem};
use crate::base::rect::Rect;
use crate::base::validate::{Validate, not_negative, require};
use crate::base::value::{Groups, conversions};
use crate::hooks::handle::handle;
use crate::markup::tag::Tag;
use crate::systems::physics::moves::{flushed_physics, physics};
use crate::tree::node::NodeId;
use crate::world::runtime::{Kind, Mount, Runtime};
use crate::world::watches::Dependency;

const MAX_CELLS: f32 = (1 << 22) as f32;
/// The largest radius, in cells.
const MAX_RADIUS: f32 = 32.0;
/// The debug view shows so many of the latest paths, each for so many frames.
const SHOWN_PATHS: usize = 32;
const SHOWN_FRAMES: u32 = 120;

handle! {
    /// A `<nav-grid>`. All its points are in the world.
    NavGrid, use_nav_grid
}

/// `<nav-grid>` finds ways round the static colliders within its `bounds`, and follows them as they come, go and move.
///
/// ```
/// # use oxel::prelude::*;
/// # let mut game = Headless::new(320, 180);
/// let nav = use_nav_grid();
/// game.mount(scene! {
///     <collider isStatic position={[150, 0]} shape={shapes::rectangle(20, 140)} />
///     <nav-grid ref={nav} bounds={bounds(0, 0, 320, 180)} radius={6} />
/// });
/// assert!(nav.direction([100, 20], [220, 20]).y > 0.5);
/// ```
#[track_caller]
pub fn nav_grid() -> Tag<NavGrid, NeedsBounds> {
    Tag::new("nav-grid", NavGridState::default())
}

#[derive(Props)]
#[props(handle = NavGrid)]
pub(crate) struct NavGridState {
    /// The part of the world that it covers, wherever its own node is. No path leaves that.
    #[prop(required)]
    bounds: Rect,
    /// The side of a cell, in pixels. A gap that leaves a walker less than half of that to spare may be missed.
    #[prop(default = 8.0, check = cell_size)]
    cell_size: f32,
    /// How far paths keep from walls, in pixels: the radius of what walks them.
    #[prop(check = not_negative)]
    radius: f32,
    /// The groups whose colliders are its walls, moving or not. Default: every collider that blocks and is static.
    #[prop(no_getter)]
    avoids: Option<Groups>,
    /// What a pixel counts as in the colliders of some groups, which are then no walls: `{[("mud", 4), ("road", 0.5)]}`.
    #[prop(no_getter)]
    costs: Vec<(String, f32)>,
    /// With the props that it was made for.
    navigator: Option<Box<(Settings, Navigator)>>,
    /// Each with the frame in which it was asked for.
    latest_paths: VecDeque<(u32, Vec<Vec2>)>,
}

#[derive(PartialEq)]
struct Settings {
    layout: Layout,
    avoids: Option<Groups>,
    costs: Vec<(String, f32)>,
}

conversions!((String, f32) { [N: Number] (&str, N), |(group, cost)| (group.to_owned(), cost.to_f32()); });

impl Validate for Vec<(String, f32)> {
    fn check(&self) -> Checked {
        self.iter().try_for_each(|(group, cost)| {
            require((0.01..=1e4).contains(cost), &format_args!("{cost} for {group:?}"), "a cost from 0.01 to 10000")
        })
    }
}

fn cell_size(size: &f32) -> Checked {
    require((0.25..=1e6).contains(size), size, "a size from 0.25 to 1e6")
}

impl NavGrid {
    /// The corners of the cheapest way from one point to another, with `from` first and `to` last.
    ///
    /// `None` if there is no way, or if either point is in a wall or outside the `bounds`.
    #[track_caller]
    pub fn path(self, from: impl IntoVec2, to: impl IntoVec2) -> Option<Vec<Vec2>> {
        self.query("path", [from.into_vec2(), to.into_vec2()], |state, frame, [from, to]| {
            let path = state.navigator.as_mut()?.1.path(from, to)?;
            state.latest_paths.truncate(SHOWN_PATHS - 1);
            state.latest_paths.push_front((frame, path.clone()));
            Some(path)
        })
    }

    /// The unit vector in which to go on from `from` to get to `to`. Ask again in each frame.
    ///
    /// All who ask for one goal share one search, so it suits any number of chasers. It is zero at the goal, and if there
    /// is no way there. From outside the `bounds` it leads into them.
    #[track_caller]
    pub fn direction(self, from: impl IntoVec2, to: impl IntoVec2) -> Vec2 {
        let way = self.query("direction", [from.into_vec2(), to.into_vec2()], |state, _, [from, to]| {
            Some(state.navigator.as_mut()?.1.next_point(from, to)? - from)
        });
        way.unwrap_or_default().normalize_or_zero()
    }

    /// How many cells it has worked out and searched, for tests of how that grows.
    #[doc(hidden)]
    pub fn work_count(self) -> u64 {
        self.read_state(|state: &NavGridState| state.navigator.as_ref().map_or(0, |made| made.1.work_count()))
    }

    /// Answers a question about two points from the world as it is now.
    #[track_caller]
    fn query<T: PartialEq + 'static>(
        self,
        name: &'static str,
        points: [Vec2; 2],
        answer: impl Fn(&mut NavGridState, u32, [Vec2; 2]) -> Option<T> + Copy + 'static,
    ) -> Option<T> {
        if let Err(problem) = points[0].check().and(points[1].check()) {
            self.refuse(problem.of(name), Location::caller());
            return None;
        }
        let ask = move |runtime: &mut Runtime, id| {
            refresh_grids(runtime);
            let frame = runtime.frame;
            answer(runtime.state_mut(id)?, frame, points)
        };
        let detail = FxBuildHasher.hash_one(points.map(|point| point.to_array().map(f32::to_bits)));
        self.ask(Dependency::World, detail, ask).value().flatten()
    }
}

impl Settings {
    fn terrain_of(&self, world: &World, def: &ColliderDef) -> Option<Terrain> {
        let is_in = |group: &str| def.filter.group.iter().any(|own| own.iter().any(|own| own == group));
        let cost = self.costs.iter().filter(|(group, _)| is_in(group)).map(|&(_, cost)| cost).reduce(f32::max);
        let is_wall = || self.avoids.as_ref().map_or_else(|| world.is_fixed(def), |groups| def.filter.is_in(&groups.0));
        cost.map(Terrain::Cost).or_else(|| is_wall().then_some(Terrain::Wall))
    }

    fn groups(&self) -> impl Iterator<Item = &str> {
        self.avoids.iter().flat_map(|groups| groups.0.iter()).chain(self.costs.iter().map(|(group, _)| &**group))
    }
}

impl NavGridState {
    fn refresh(&mut self, runtime: &mut Runtime, changes: &[Aabb]) {
        let Some((settings, navigator)) = self.navigator.as_deref_mut() else { return };
        changes.iter().for_each(|&area| navigator.invalidate(area));
        if navigator.is_stale() {
            let world = &physics(runtime).world;
            navigator.refresh(&|area, visit| {
                world.for_each_near(area, |def, placed| {
                    if let Some(terrain) = settings.terrain_of(world, def) {
                        visit(terrain, placed);
                    }
                });
            });
        }
    }

    /// Has physics note the changes that matter to this grid, which is taken out of its node, or to any other.
    fn watch_terrain(&self, runtime: &mut Runtime) {
        let others = runtime.resources.get::<Navigation>().grids.iter().filter_map(|&id| runtime.state::<Self>(id));
        let all: Vec<&Settings> = others.chain([self]).filter_map(|state| Some(&state.navigator.as_ref()?.0)).collect();
        let groups = (!all.is_empty()).then(|| all.into_iter().flat_map(Settings::groups).collect());
        physics(runtime).world.watch_terrain(groups);
    }
}

impl Kind for NavGridState {
    fn enter(&mut self, runtime: &mut Runtime, id: NodeId, _: &mut Mount) -> Checked {
        let navigation = runtime.resources.get_mut::<Navigation>();
        navigation.tasks = Some(GridTasks { refresh: refresh_grids, lines: grid_lines });
        navigation.grids.push(id);
        Ok(())
    }

    fn sync(&mut self, runtime: &mut Runtime, _: NodeId) -> Checked {
        let Self { bounds: Rect { min, max }, cell_size, radius, .. } = *self;
        let layout = Layout { bounds: Aabb { min, max }, cell_size, radius };
        if layout.cells().element_product() > MAX_CELLS {
            let text =
                format!("it cuts the `bounds` into {} cells, over {MAX_CELLS}; give a larger one", layout.cells());
            return Err(Problem::new(text).of("cell_size"));
        }
        let wanted = format!("at most {MAX_RADIUS} cells, or a larger `cellSize`");
        require(radius <= MAX_RADIUS * cell_size, &radius, &wanted).map_err(|problem| problem.of("radius"))?;
        let settings = Settings { layout, avoids: self.avoids.clone(), costs: self.costs.clone() };
        if self.navigator.as_ref().is_none_or(|made| made.0 != settings) {
            let least_cost = self.costs.iter().map(|&(_, cost)| cost).fold(1.0, f32::min);
            self.navigator = Some(Box::new((settings, Navigator::new(layout, least_cost))));
            self.watch_terrain(runtime);
            physics(runtime).world.note_terrain_change(layout.bounds);
        }
        Ok(())
    }

    fn leave(&mut self, runtime: &mut Runtime, id: NodeId) {
        self.navigator = None;
        runtime.resources.get_mut::<Navigation>().grids.retain(|&other| other != id);
        self.watch_terrain(runtime);
    }
}

/// Brings all grids up to date. A new one has noted its whole area as changed.
#[inline]
fn refresh_grids(runtime: &mut Runtime) {
    let changes = take(flushed_physics(runtime).world.terrain_changes());
    if !changes.is_empty() {
        for id in runtime.resources.get::<Navigation>().grids.clone() {
            runtime.with_state(id, |state: &mut NavGridState, runtime, _| state.refresh(runtime, &changes));
        }
    }
}

fn grid_lines(runtime: &Runtime) -> Vec<GridLine> {
    let lines_of = |&grid: &NodeId| {
        let state = runtime.state::<NavGridState>(grid)?;
        let outline = state.navigator.as_ref()?.1.outline().into_iter().map(|line| (line.into(), false));
        let recent = state.latest_paths.iter().filter(|(frame, _)| runtime.frame.wrapping_sub(*frame) < SHOWN_FRAMES);
        let lines = outline.chain(recent.map(|(_, path)| (path.clone(), true)));
        Some(lines.map(move |(points, is_path)| GridLine { grid, points, is_path }))
    };
    runtime.resources.get::<Navigation>().grids.iter().filter_map(lines_of).flatten().collect()
}
