//! The `<collider>`s of a map's cells, kept up to date as those change.
//!
//! Flush boxes are joined into one node. When a cell is cut out of such a box, the node keeps the remaining pieces
//! that anything is near, so no contact with those ends. The other pieces get nodes of their own, which keeps
//! every node simple however much is dug.

use std::mem::take;

use glam::{Affine2, IVec2, Vec2};
use oxel_geometry::{Aabb, Shape, joined_boxes, shapes};
use oxel_tiled::{Collider, ColliderMerger, ColliderShape};
use rustc_hash::FxHashMap;

use super::pieces::Pieces;
use crate::base::value::Groups;
use crate::markup::element::Element;
use crate::markup::mount::mount_parts;
use crate::markup::mounting::{Place, fail};
use crate::systems::physics::collider::{ColliderState, collider};
use crate::systems::physics::moves::{flushed_physics, physics};
use crate::tree::node::NodeId;
use crate::world::destroy::destroy;
use crate::world::node::Node;
use crate::world::resources::resource;
use crate::world::runtime::{Runtime, with_runtime};

/// The colliders of each map, by the node that they are children of: their host.
#[derive(Default)]
struct Hosts(FxHashMap<NodeId, CellColliders>);

resource!(Hosts);

struct CellColliders {
    /// The node that has the cells.
    map: NodeId,
    /// For those whose settings name none.
    groups: Option<Groups>,
    pieces: Pieces,
}

/// Gives a host these colliders, which are joined already, in place of any that it had.
pub(super) fn replace_colliders(host: NodeId, map: NodeId, groups: Option<Groups>, colliders: Vec<Collider>) {
    let (old, fresh) = with_runtime(|runtime| {
        let mut own = CellColliders { map, groups, pieces: Pieces::default() };
        let fresh = own.add(runtime, colliders);
        (runtime.resources.get_mut::<Hosts>().0.insert(host, own), fresh)
    });
    mount_below(host, fresh);
    old.into_iter().flat_map(|old| old.pieces.into_nodes()).for_each(destroy);
}

/// Exchanges the colliders of some cells for others. Those that are added must come row by row.
pub(super) fn change_colliders(host: NodeId, removed: &[Collider], added: Vec<Collider>) {
    if *removed == *added {
        return;
    }
    let Some((fresh, emptied, terrain_changes)) = with_runtime(|runtime| {
        let mut own = runtime.resources.get_mut::<Hosts>().0.remove(&host)?;
        let world = &mut flushed_physics(runtime).world;
        // Pieces that only change hands are no change of the terrain, however large they are.
        let mut terrain_changes = take(world.terrain_changes());
        let to_world = runtime.tree.global(host);
        let mut merger = ColliderMerger::default();
        terrain_changes.extend(removed.iter().chain(&added).map(|part| transformed(bounds_of(part), to_world)));
        added.into_iter().for_each(|part| _ = merger.add(part));
        let (loose, emptied) = own.cut(runtime, removed, to_world);
        let fresh = own.add(runtime, loose.into_iter().chain(merger.finish()));
        runtime.resources.get_mut::<Hosts>().0.insert(host, own);
        Some((fresh, emptied, terrain_changes))
    }) else {
        return;
    };
    mount_below(host, fresh);
    with_runtime(|runtime| {
        let world = &mut physics(runtime).world;
        world.terrain_changes().clear();
        terrain_changes.into_iter().for_each(|area| world.note_terrain_change(area));
    });
    emptied.into_iter().for_each(destroy);
}

/// Forgets the colliders of a map that has ended.
pub(super) fn forget_colliders(runtime: &mut Runtime, host: NodeId) {
    runtime.resources.get_mut::<Hosts>().0.remove(&host);
}

/// The map and the cell of which a collider has a part at a point of the world, or within `reach` of that.
///
/// `cells_near` gives the colliders of those of a map's cells that may reach into an area.
pub(super) fn find_cell(
    runtime: &Runtime,
    id: NodeId,
    (point, reach): (Vec2, f32),
    cells_near: impl FnOnce(NodeId, Aabb) -> Vec<(IVec2, Collider)>,
) -> Option<(NodeId, IVec2)> {
    let host = runtime.tree[id].parent?;
    let own = runtime.resources.get::<Hosts>().0.get(&host)?;
    // Since the point was found, digging elsewhere may have given its piece to another node, and even ended this one.
    let piece = own.pieces.first_of(id);
    let area = match piece.map(|piece| &piece.shape) {
        None if runtime.tree.is_alive(id) => return None,
        Some(&ColliderShape::Other(middle, _)) => Aabb::at(middle),
        _ => transformed(Aabb::at(point).grown(reach), runtime.tree.global(host).inverse()),
    };
    let is_met = |part: &Collider| part.place().touches(area) && piece.is_none_or(|own| own.settings == part.settings);
    let rank =
        |part: &Collider| (own.pieces.node_of(part) != Some(id), distance(area.center(), part.place()).to_bits());
    let near = Some(area).filter(|area| area.size().is_finite()).map(|area| cells_near(own.map, area))?;
    near.iter().filter(|(_, part)| is_met(part)).min_by_key(|(_, part)| rank(part)).map(|&(cell, _)| (own.map, cell))
}

impl CellColliders {
    /// Gives each collider a node, and returns their markup.
    fn add(&mut self, runtime: &mut Runtime, colliders: impl IntoIterator<Item = Collider>) -> Element {
        let element = |piece: Collider| {
            let node = runtime.reserve_node();
            let element = collider_element(&piece, self.groups.as_ref(), Some(runtime.handle(node)));
            self.pieces.insert(piece, node);
            element
        };
        colliders.into_iter().map(element).collect()
    }

    /// Cuts parts out of their nodes. Returns the pieces that are left without a node, and the nodes without a piece.
    fn cut(&mut self, runtime: &mut Runtime, parts: &[Collider], to_world: Affine2) -> (Vec<Collider>, Vec<NodeId>) {
        let mut holes = std::collections::BTreeMap::<NodeId, Aabb>::new();
        for part in parts {
            if let Some(node) = self.pieces.cut(part) {
                let hole = holes.entry(node).or_default();
                *hole = hole.union(transformed(bounds_of(part), to_world));
            }
        }
        let (mut loose, mut emptied) = (Vec::new(), Vec::new());
        for (node, hole) in holes {
            let pieces = self.pieces.take_of(node);
            // If the game has destroyed the node, the rest of it stays gone.
            if pieces.is_empty() || !runtime.tree.is_alive(node) {
                emptied.push(node);
                continue;
            }
            let physics = physics(runtime);
            let near = physics.link(node).collider.map(|id| physics.world.neighbourhoods(id)).unwrap_or_default();
            let (mut kept, mut others) = part_by_nearness(pieces, &near, to_world);
            if kept.is_empty() {
                kept.extend(others.pop());
            }
            let (shape, corner) = shape_of_boxes(&kept);
            let offset = corner - runtime.tree[node].local.position;
            runtime.with_state(node, |state: &mut ColliderState, runtime, id| {
                state.carve(runtime, id, shape, offset, hole)
            });
            kept.into_iter().for_each(|piece| self.pieces.insert(piece, node));
            loose.extend(others);
        }
        (loose, emptied)
    }
}

/// Those pieces that are among the nearest to one of some areas of the world, and the rest.
fn part_by_nearness(pieces: Vec<Collider>, areas: &[Aabb], to_world: Affine2) -> (Vec<Collider>, Vec<Collider>) {
    /// A wind over the whole map would otherwise keep all pieces on one node, which each dig builds anew.
    const KEPT_FOR_EACH: usize = 8;
    let places: Vec<Aabb> = pieces.iter().map(|piece| transformed(piece.place(), to_world)).collect();
    let mut is_kept = vec![false; pieces.len()];
    for area in areas {
        let mut touched: Vec<usize> = (0..places.len()).filter(|&index| area.touches(places[index])).collect();
        touched.sort_by_key(|&index| distance(area.center(), places[index]).to_bits());
        touched.into_iter().take(KEPT_FOR_EACH).for_each(|index| is_kept[index] = true);
    }
    let mut is_kept = is_kept.into_iter();
    pieces.into_iter().partition(|_| is_kept.next() == Some(true))
}

fn distance(point: Vec2, Aabb { min, max }: Aabb) -> f32 {
    point.distance(point.max(min).min(max))
}

/// A static collider with some settings, in `default_groups` unless those name one.
pub(super) fn collider_element(piece: &Collider, default_groups: Option<&Groups>, handle: Option<Node>) -> Element {
    let (position, shape) = match &piece.shape {
        ColliderShape::Box(bounds) => (bounds.min, shapes::rectangle(bounds.size().x, bounds.size().y)),
        ColliderShape::Other(middle, shape) => (*middle, shape.clone()),
    };
    let (settings, mut tag) = (&piece.settings, collider().position(position).shape(shape).isStatic(true));
    if let Some(handle) = handle {
        tag = tag.r#ref(handle);
    }
    let tag = tag.oneWay(settings.is_one_way).isSensor(settings.is_sensor).castsShadow(settings.casts_shadow);
    match (&settings.group, default_groups) {
        (Some(own), _) => tag.group(&**own),
        (None, Some(groups)) => tag.group(groups.clone()),
        (None, None) => tag,
    }
    .into_element()
}

fn mount_below(host: NodeId, colliders: Element) {
    let (contexts, origin) = with_runtime(|runtime| (runtime.info[host].contexts.clone(), runtime.info[host].origin));
    if let Err(error) = mount_parts(colliders, Place { parent: host, before: None, contexts }) {
        fail(host, error, origin);
    }
}

/// One shape for at least one box, and where its origin is.
fn shape_of_boxes(pieces: &[Collider]) -> (Shape, Vec2) {
    let first = pieces[0].place();
    if pieces.len() == 1 {
        return (shapes::rectangle(first.size().x, first.size().y), first.min);
    }
    (joined_boxes(pieces.iter().map(|piece| piece.place().moved(-first.min))), first.min)
}

fn bounds_of(part: &Collider) -> Aabb {
    match &part.shape {
        &ColliderShape::Box(bounds) => bounds,
        ColliderShape::Other(middle, shape) => Aabb { min: middle - shape.size(), max: middle + shape.size() },
    }
}

/// The box around a box that is turned, scaled and moved.
pub(super) fn transformed(bounds: Aabb, transform: Affine2) -> Aabb {
    Aabb::around(&bounds.corners().map(|corner| transform.transform_point2(corner)))
}
