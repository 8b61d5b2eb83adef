//! Finds what the pointer is over.

use std::any::Any;

use glam::{Affine2, Vec2};
use oxel_geometry::{Aabb, Contour, contours};
use smallvec::SmallVec;

use super::clickable::ClickableState;
use super::draggable::{DraggableState, DropAreaState};
use super::handles::DropArea;
use super::hit_area::HitArea;
use super::state::{Pointer, Targets};
use super::touch_controls::{Disc, disc_in};
use crate::systems::camera::screen::Screen;
use crate::systems::camera::viewport::ViewportState;
use crate::systems::drawing::geometry::CURVE_TOLERANCE;
use crate::systems::drawing::walk::{Sight, Visitor, walk};
use crate::systems::input::gate::Gate;
use crate::systems::input::state::is_in_picture;
use crate::tree::ancestors::AncestorCache;
use crate::tree::node::NodeId;
use crate::world::runtime::{DrawContext, Kind, Runtime, Surface};

fn area_of(runtime: &Runtime, id: NodeId) -> Option<&HitArea> {
    area_in(runtime.info.get(id)?.kind.as_deref()?)
}

fn area_in(kind: &dyn Kind) -> Option<&HitArea> {
    let state: &dyn Any = kind;
    (state.downcast_ref::<ClickableState>().map(|state| &state.area))
        .or_else(|| state.downcast_ref::<DraggableState>().map(|state| &state.area))
        .or_else(|| state.downcast_ref::<DropAreaState>().map(|state| &state.area))
}

fn disc_of(runtime: &Runtime, id: NodeId) -> Option<&Disc> {
    disc_in(runtime.info.get(id)?.kind.as_deref()?)
}

fn surface_of(runtime: &Runtime, id: NodeId) -> Option<Surface> {
    runtime.info.get(id)?.kind.as_deref()?.surface()
}

fn is_admitted(runtime: &Runtime, id: NodeId) -> bool {
    runtime.resources.get::<Gate>().admits_node(&runtime.tree, id)
}

/// Collects the nodes with an enabled area, a disc or a surface, and the viewports, which cover those before them.
#[derive(Default)]
struct Areas(SmallVec<[NodeId; 8]>);

impl Visitor for Areas {
    fn visit(&mut self, id: NodeId, kind: &mut dyn Kind, _: Affine2, _: &DrawContext) {
        let counts = area_in(kind).is_some_and(|area| !area.disabled)
            || disc_in(kind).is_some_and(|disc| !disc.disabled)
            || kind.surface().is_some()
            || (kind as &dyn Any).is::<ViewportState>();
        self.0.extend(counts.then_some(id));
    }
}

/// The [`Areas`] that are on show and may lie in a part of the screen, in the order of drawing.
fn areas_near(runtime: &mut Runtime, area: Aabb) -> SmallVec<[NodeId; 8]> {
    let mut found = Areas::default();
    let Pointer { area_count, control_count, .. } = *runtime.resources.get();
    if area_count + control_count > 0 {
        walk(runtime, &Sight { area, ..Sight::of_screen(runtime, 1.0, runtime.now()) }, &mut found);
    }
    found.0
}

/// Whether a node's own `clip` hides a place on screen.
fn clips_away(runtime: &Runtime, screen: &mut Screen, id: NodeId, on_screen: Vec2) -> bool {
    let clip = runtime.info[id].kind.as_ref().and_then(|kind| kind.layer()?.clip);
    clip.is_some_and(|[min, max]| {
        !screen
            .own_pixels_at(runtime, id, on_screen)
            .is_some_and(|point| point.cmpge(min).all() && point.cmplt(max).all())
    })
}

/// Of the areas that hold a place in the picture and `count`, the one that is drawn last.
fn topmost_at(
    runtime: &mut Runtime,
    on_screen: Vec2,
    mut counts: impl FnMut(&Runtime, NodeId) -> bool,
) -> Option<NodeId> {
    if !is_in_picture(on_screen, runtime.size) {
        return None;
    }
    let (mut screen, mut clipped) = (Screen::at(runtime.now()), AncestorCache::new(false));
    let mut cover: Option<NodeId> = None;
    areas_near(runtime, Aabb::at(on_screen)).into_iter().rev().find(|&id| {
        if !is_admitted(runtime, id) {
            return false;
        }
        let surface = surface_of(runtime, id).filter(|surface| {
            let point = screen.own_pixels_at(runtime, id, on_screen);
            point.is_some_and(|point| point.cmpge(Vec2::ZERO).all() && point.cmplt(surface.size).all())
        });
        let is_cover = cover.is_none()
            && (surface.is_some_and(|surface| !surface.is_active) || screen.is_in_viewport(runtime, id, on_screen));
        let point = counts(runtime, id).then(|| screen.own_pixels_at(runtime, id, on_screen)).flatten();
        let is_within = |point| {
            area_of(runtime, id).is_some_and(|area| area.contains(point))
                || disc_of(runtime, id).is_some_and(|disc| disc.contains(point))
                || surface.is_some_and(|surface| surface.is_active)
        };
        let is_hit = (is_cover || point.is_some_and(is_within))
            && !clipped.value(runtime.resources.get::<Gate>().lineage_in_layer(&runtime.tree, id), |above, up| {
                above || clips_away(runtime, &mut screen, up, on_screen)
            });
        if is_hit && is_cover {
            cover = Some(id);
            return false;
        }
        // An area around a viewport or a panel, as for a minimap that can be clicked, is not covered by it.
        is_hit && cover.is_none_or(|cover| runtime.tree.lineage(cover).any(|up| up == id))
    })
}

/// The clickables and draggables that the pointer reaches at a place on screen.
pub(super) fn targets_at(runtime: &mut Runtime, on_screen: Vec2) -> Targets {
    let mut found = Targets::new();
    while let Some(id) = topmost_at(runtime, on_screen, |runtime, id| {
        runtime.state::<DropAreaState>(id).is_none() && !found.contains(&id)
    }) && area_of(runtime, id).is_some()
    {
        found.insert(0, id);
        if !runtime.state::<ClickableState>(id).is_some_and(|state| state.pass_through) {
            break;
        }
    }
    found
}

/// What stops the pointer at a place on screen: an area, an on-screen control, a widget or a scrolling box.
pub(crate) fn obstacle_at(runtime: &mut Runtime, on_screen: Vec2) -> Option<NodeId> {
    topmost_at(runtime, on_screen, |runtime, id| {
        runtime.state::<DropAreaState>(id).is_none()
            && !runtime.state::<ClickableState>(id).is_some_and(|state| state.pass_through)
    })
}

/// The on-screen stick or button at a place on screen, unless a clickable or a draggable covers it. Where several
/// reach so far, it is the nearest.
pub(super) fn control_at(runtime: &mut Runtime, on_screen: Vec2) -> Option<NodeId> {
    let mut reached = SmallVec::<[NodeId; 4]>::new();
    while runtime.resources.get::<Pointer>().control_count > reached.len()
        && let Some(id) = topmost_at(runtime, on_screen, |runtime, id| {
            runtime.state::<DropAreaState>(id).is_none() && !reached.contains(&id)
        })
        && disc_of(runtime, id).is_some()
    {
        reached.push(id);
    }
    let mut screen = Screen::at(runtime.now());
    let mut distance = |id| {
        let point = screen.own_pixels_at(runtime, id, on_screen);
        point.zip(disc_of(runtime, id)).map_or(f32::INFINITY, |(point, disc)| point.length() / disc.radius)
    };
    reached.into_iter().map(|id| (id, distance(id))).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
}

/// Whether a control can still be held. Unlike a draggable, one that is hidden lets go.
pub(super) fn is_holdable(runtime: &Runtime, id: NodeId) -> bool {
    runtime.tree.is_alive(id)
        && runtime.tree[id].pace.is_active
        && is_admitted(runtime, id)
        && disc_of(runtime, id).is_some_and(|disc| !disc.disabled)
        && runtime.tree.lineage(id).all(|up| !runtime.tree[up].is_hidden)
}

/// The drop area at a place on screen that takes a draggable.
pub(super) fn drop_area_at(runtime: &mut Runtime, dragged: NodeId, on_screen: Vec2) -> Option<DropArea> {
    let mut carried = AncestorCache::new(false);
    let takes_it = |runtime: &Runtime, id: NodeId| {
        let key = runtime.state::<DraggableState>(dragged).and_then(|state| state.drop_key.as_ref());
        runtime.state::<DropAreaState>(id).is_some_and(|area| Some(&area.drop_key) == key)
            && !carried.value(runtime.tree.lineage(id), |above, up| above || up == dragged)
    };
    topmost_at(runtime, on_screen, takes_it).map(|id| runtime.handle(id))
}

/// Hiding does not count here: a game may hide what is dragged, and show a stand-in.
pub(super) fn is_pointable(runtime: &Runtime, id: NodeId) -> bool {
    runtime.tree.is_alive(id)
        && runtime.tree[id].pace.is_active
        && is_admitted(runtime, id)
        && area_of(runtime, id).is_some_and(|area| !area.disabled)
}

/// For the debug view.
pub(crate) fn pointer_outlines(runtime: &mut Runtime) -> Vec<(NodeId, Contour)> {
    let on_screen = areas_near(runtime, Aabb { min: Vec2::ZERO, max: runtime.size.as_vec2() });
    let outlines_of = |id| area_of(runtime, id).into_iter().flat_map(|area| contours(&area.shape, CURVE_TOLERANCE));
    on_screen.into_iter().flat_map(|id| outlines_of(id).map(move |contour| (id, contour))).collect()
}
