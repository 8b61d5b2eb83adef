//! Walks the tree into a draw list.

use std::cmp::Ordering;
use std::mem::take;

use glam::{Affine2, Vec2};
use oxel_render::DrawList;
use rustc_hash::FxHashSet;

use crate::events::Drawn;
use crate::hooks::events::emit;
use crate::runtime::{Runtime, with_runtime};
use crate::tags::camera::nearest_pixel;
use crate::tags::canvas;
use crate::tree::descent::Descent;
use crate::tree::kind::Reach;
use crate::tree::transform::{Basis, Moment};
use crate::tree::{NodeId, Tree};

/// The storage of the walk, kept from picture to picture.
#[derive(Default)]
pub(super) struct Walk {
    /// The children of each open node that are still to be drawn, last first, each with its place in the markup.
    waiting: Vec<(NodeId, u32)>,
    levels: Vec<Level>,
}

/// What the children of an open node share.
#[derive(Clone, Copy)]
struct Level {
    space: Affine2,
    lens: Affine2,
    /// The node that the camera of `lens` moves with.
    anchor: Option<NodeId>,
    /// How many were waiting before its children.
    floor: usize,
}

/// The screen, as seen from the children of one node.
struct View {
    /// From their space to pixels from the middle of the screen.
    to_screen: Affine2,
    /// The most that one of their pixels covers along each axis of the screen.
    stretch: Vec2,
    half_size: Vec2,
}

impl View {
    fn new(to_frame: Affine2, size: Vec2) -> Self {
        let Affine2 { matrix2, translation } = to_frame;
        let stretch = matrix2.x_axis.abs() + matrix2.y_axis.abs();
        // Snapping and smoothing may add a pixel or two.
        Self {
            to_screen: Affine2 { matrix2, translation: translation - 0.5 * size },
            stretch,
            half_size: 0.5 * size + 4.0,
        }
    }

    /// Whether a node is a leaf that is known to draw nothing on the screen.
    #[inline]
    fn misses(&self, tree: &Tree, id: NodeId, moment: Moment) -> bool {
        let node = &tree[id];
        node.reach.filter(|_| node.basis.is_plain() && !tree.has_children(id)).is_some_and(|reach| {
            let pose = node.pose_at(moment);
            let reach = self.stretch * (reach.pixels() * pose.scale.abs().max_element());
            self.to_screen.transform_point2(pose.position).abs().cmpgt(self.half_size + reach).any()
        })
    }
}

/// Fills `list` with the picture `progress` of the way from the step before the last to the last.
pub(super) fn describe(list: &mut DrawList, walk: &mut Walk, progress: f32) {
    let has_callbacks = run_callbacks();
    with_runtime(|runtime| {
        let moment = Moment { frame: runtime.frame, progress };
        list.reset(runtime.settings.size.x, runtime.settings.size.y, runtime.settings.background);
        runtime.draw_tree(list, walk, moment);
        runtime.settle();
        runtime.draw_debug_view(list, moment);
        // What callbacks draw can change without the engine knowing.
        runtime.is_drawn = !has_callbacks;
    });
}

/// Runs the game's own drawing code, and says whether it has any.
fn run_callbacks() -> bool {
    /// Ends the drawing, even if a callback panics.
    struct Drawing;
    impl Drop for Drawing {
        fn drop(&mut self) {
            with_runtime(|runtime| runtime.stage.is_drawing = false);
        }
    }
    let _drawing = Drawing;
    let step = with_runtime(|runtime| {
        runtime.stage.is_drawing = true;
        runtime.settings.step
    });
    let has_listeners = for_shown(|runtime| &mut runtime.stage.drawn_listeners, |id| emit::<Drawn>(id, step));
    let has_canvases = for_shown(|runtime| &mut runtime.stage.canvases, canvas::repaint);
    has_listeners || has_canvases
}

/// Visits the nodes of a list that are on show, and says whether it has any nodes.
fn for_shown(list: fn(&mut Runtime) -> &mut Vec<NodeId>, visit: impl Fn(NodeId)) -> bool {
    let mut nodes = with_runtime(|runtime| take(list(runtime)));
    let mut hidden = Descent::new(false);
    nodes.retain(|&id| {
        let (exists, is_shown) = with_runtime(|Runtime { tree, .. }| {
            let is_on = tree.is_alive(id) && tree[id].pace.is_active;
            (tree.get(id).is_some(), is_on && !hidden.value(tree.lineage(id), |above, up| above || tree[up].is_hidden))
        });
        if is_shown {
            visit(id);
        }
        exists
    });
    with_runtime(|runtime| {
        nodes.append(list(runtime));
        *list(runtime) = nodes;
        !list(runtime).is_empty()
    })
}

impl Runtime {
    fn draw_tree(&mut self, list: &mut DrawList, Walk { waiting, levels }: &mut Walk, moment: Moment) {
        levels.clear();
        let anchor = self.scene_camera().and_then(|camera| self.camera_anchor(camera));
        levels.push(Level { space: Affine2::IDENTITY, lens: self.scene_lens(moment), anchor, floor: 0 });
        waiting.push((self.tree.root, 0));
        while let Some((id, _)) = waiting.pop() {
            while levels.pop_if(|level| level.floor > waiting.len()).is_some() {}
            let node = &self.tree[id];
            if node.is_hidden || !node.pace.is_active {
                continue;
            }
            let mut level = levels[levels.len() - 1];
            match node.basis {
                Basis::Parent | Basis::Lender | Basis::Borrower => {
                    level.space = node.pose_at(moment).under(level.space)
                }
                Basis::Screen => {
                    level.space = node.pose_at(moment).under(Affine2::IDENTITY);
                    (level.lens, level.anchor) = (Affine2::IDENTITY, None);
                }
                Basis::Lens => {
                    // Found anew, since below an anchor it counts from that.
                    let outer = self.tree.space_of(id);
                    level.space = outer.map_or(Affine2::IDENTITY, |outer| self.tree.global_at(outer, moment));
                    (level.lens, level.anchor) = (self.lens(id, moment), self.camera_anchor(id));
                }
            }
            if level.anchor == Some(id) {
                // Its parts are placed from a whole pixel, or each would round its own way and tremble.
                level.lens.translation += nearest_pixel(level.lens.transform_vector2(level.space.translation));
                level.space.translation = Vec2::ZERO;
            }
            if let Some(kind) = &mut self.tree.info[id].kind {
                kind.draw(list, level.lens * level.space);
                if self.tree[id].reach.is_none() {
                    self.tree[id].reach = self.tree.info[id].kind.as_ref().map(|kind| Reach::new(kind.reach()));
                }
            }
            if self.tree.has_children(id) {
                let floor = waiting.len();
                levels.push(Level { floor, ..level });
                let view = View::new(level.lens * level.space, list.size());
                let may_show = |&child: &NodeId| level.anchor == Some(child) || !view.misses(&self.tree, child, moment);
                waiting.extend(self.tree.children(id).filter(may_show).zip(0..));
                let children = &mut waiting[floor..];
                if self.tree[id].sorts_by_y || children.iter().any(|&(child, _)| self.tree[child].z_index != 0) {
                    children.sort_unstable_by(|a, b| self.tree.sibling_order(a.0, b.0).then(a.1.cmp(&b.1)));
                }
                children.reverse();
            }
        }
    }
}

impl Tree {
    /// Which of two siblings is drawn first, apart from their order in the markup.
    fn sibling_order(&self, a: NodeId, b: NodeId) -> Ordering {
        let sorts_by_y = self[a].parent.is_some_and(|parent| self[parent].sorts_by_y);
        let by_y =
            || if sorts_by_y { self[a].local.position.y.total_cmp(&self[b].local.position.y) } else { Ordering::Equal };
        self[a].z_index.cmp(&self[b].z_index).then_with(by_y)
    }

    /// Of some living nodes, the one that is drawn over the others.
    pub fn last_drawn(&self, nodes: &[NodeId]) -> Option<NodeId> {
        if nodes.len() < 2 {
            return nodes.first().copied();
        }
        let mut leading_there = FxHashSet::default();
        for &id in nodes {
            self.lineage(id).take_while(|&up| leading_there.insert(up)).for_each(drop);
        }
        // Children cover their parent, and of equal siblings `max_by` gives the last.
        let last_child = |&id: &NodeId| {
            self.children(id).filter(|child| leading_there.contains(child)).max_by(|&a, &b| self.sibling_order(a, b))
        };
        std::iter::successors(Some(self.root), last_child).last()
    }
}
