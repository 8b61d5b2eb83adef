//! What the rest of the engine asks of the grids. The first grid provides it, so other games do not link it.

use glam::Vec2;

use crate::tree::node::NodeId;
use crate::world::resources::resource;
use crate::world::runtime::Runtime;

/// A line that the debug view shows for a grid.
pub(crate) struct GridLine {
    pub grid: NodeId,
    pub points: Vec<Vec2>,
    /// It is a path that was asked for, and no part of the edge of where walkers can stand.
    pub is_path: bool,
}

#[derive(Clone, Copy)]
pub(super) struct GridTasks {
    pub refresh: fn(&mut Runtime),
    pub lines: fn(&Runtime) -> Vec<GridLine>,
}

#[derive(Default)]
pub(super) struct Navigation {
    /// In the order of mounting.
    pub grids: Vec<NodeId>,
    pub tasks: Option<GridTasks>,
}

resource!(Navigation);

/// Has every grid take in what has changed. Drawing might do it otherwise, and a game must run alike without that.
pub(crate) fn refresh_nav_grids(runtime: &mut Runtime) {
    if let Some(tasks) = runtime.resources.get::<Navigation>().tasks {
        (tasks.refresh)(runtime);
    }
}

pub(crate) fn nav_lines(runtime: &Runtime) -> Vec<GridLine> {
    runtime.resources.get::<Navigation>().tasks.map(|tasks| (tasks.lines)(runtime)).unwrap_or_default()
}
