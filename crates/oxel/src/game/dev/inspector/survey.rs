//! Reads the game's tree, and changes nothing in it.

use std::path::Path;

use glam::{Affine2, Vec2};
use oxel_geometry::Aabb;
use rustc_hash::FxHashSet;

use super::view::{ContactRow, Picked, PropRow, Row};
use crate::game::dev::edits::{is_settable, props_of};
use crate::game::dev::literals::{show, takes_literals};
use crate::markup::table::PropInfo;
use crate::systems::camera::screen::Screen;
use crate::systems::drawing::walk::{Sight, Visitor, walk};
use crate::systems::physics::contacts::{Contact, contacts_of};
use crate::systems::ui::search::own_area;
use crate::tree::node::{Bounds, NodeId};
use crate::world::node::Node;
use crate::world::runtime::{DrawContext, Kind, Runtime, with_runtime};

/// So many of one node's children get a line, besides those that are open or picked.
const MAX_CHILDREN: usize = 100;
const MAX_CONTACTS: usize = 50;

/// The tree below the game, with the children of the nodes that are open.
pub(super) fn rows(runtime: &Runtime, open: &FxHashSet<NodeId>, picked: Option<NodeId>) -> Vec<Row> {
    enum Line {
        Node(NodeId),
        More(usize),
    }
    let children = |id| runtime.tree.children(id).filter(|&child| !runtime.info[child].is_anchor);
    let (mut rows, mut waiting) = (Vec::new(), vec![(Line::Node(runtime.tree.root), 0)]);
    while let Some((line, depth)) = waiting.pop() {
        let id = match line {
            Line::Node(id) => id,
            Line::More(count) => {
                rows.push(Row {
                    node: None,
                    depth,
                    label: format!("{count} more"),
                    source: String::new(),
                    is_open: None,
                });
                continue;
            }
        };
        let is_open = children(id).next().map(|_| depth == 0 || open.contains(&id));
        rows.push(Row {
            node: Some(id.to_key()),
            depth,
            label: label(runtime, id),
            source: source(runtime, id),
            is_open,
        });
        if is_open == Some(true) {
            let has_line = |&(index, child): &(usize, NodeId)| {
                index < MAX_CHILDREN || open.contains(&child) || picked == Some(child)
            };
            let (shown, others): (Vec<_>, Vec<_>) = children(id).enumerate().partition(has_line);
            waiting.extend((!others.is_empty()).then_some((Line::More(others.len()), depth + 1)));
            waiting.extend(shown.into_iter().rev().map(|(_, child)| (Line::Node(child), depth + 1)));
        }
    }
    rows
}

/// Its tag and its id, after the name of the component that starts with it.
fn label(runtime: &Runtime, id: NodeId) -> String {
    let component_of = |id: NodeId| runtime.owners.named(runtime.info[id].component?);
    let own = component_of(id).filter(|&own| runtime.tree[id].parent.and_then(component_of) != Some(own));
    let (info, component) = (&runtime.info[id], own.map(|(name, _)| format!("{name}  ")).unwrap_or_default());
    format!("{component}<{}>{}", info.tag, info.id().map(|name| format!(" #{name}")).unwrap_or_default())
}

fn source(runtime: &Runtime, id: NodeId) -> String {
    let origin = runtime.info[id].origin;
    let file = Path::new(origin.file()).file_name().filter(|_| id != runtime.tree.root);
    file.map(|file| format!("{}:{}", file.display(), origin.line())).unwrap_or_default()
}

pub(super) fn picked(node: Node) -> Picked {
    let row = |prop: &'static PropInfo| {
        let value = prop.getter.as_ref().and_then(|getter| show(&*(getter.get)(node)?));
        let can_change = is_settable(prop) && takes_literals(prop.value_type);
        (can_change || value.is_some()).then(|| PropRow {
            name: prop.names[0],
            value: value.unwrap_or_default(),
            can_change,
        })
    };
    let mut props = Vec::from_iter(props_of(node.tag()).filter(|prop| prop.fits(node)).filter_map(row));
    props.sort_by_key(|prop| prop.name != "position");
    let title = with_runtime(|runtime| match node.key == runtime.tree.root {
        true => runtime.describe(node.key),
        false => format!("{}, at {}", runtime.describe(node.key), runtime.info[node.key].origin),
    });
    Picked { node: node.key.to_key(), title, props }
}

pub(super) fn outline(runtime: &mut Runtime, id: NodeId) -> Vec<Vec2> {
    let points = area(runtime, id).map_or(vec![Vec2::ZERO], |area| area.corners().into());
    let to_screen = Screen::at(runtime.now()).transform_of(runtime, id);
    points.into_iter().map(|point| to_screen.transform_point2(point)).collect()
}

/// Those of the colliders in, below or beside a node.
pub(super) fn contacts(runtime: &mut Runtime, picked: Option<NodeId>) -> Vec<ContactRow> {
    let all = contacts_of(runtime, None);
    let is_near = |collider: NodeId| {
        let shares_parent =
            |id: NodeId| runtime.tree[id].parent.filter(|&up| up != runtime.tree.root) == runtime.tree[collider].parent;
        picked.is_none_or(|id| shares_parent(id) || runtime.tree.lineage(collider).any(|up| up == id))
    };
    let mut screen = Screen::at(runtime.now());
    let row = |Contact { collider, other, point, normal, depth, .. }| {
        let [own, other] = [collider, other].map(|node| runtime.describe(node.key));
        let words =
            format!("{own} and {other}: normal [{:.1}, {:.1}], depth {depth:.1}", normal.x + 0.0, normal.y + 0.0);
        ContactRow { point: screen.world_transform_of(runtime, collider.key).transform_point2(point), words }
    };
    let is_shown = |contact: &Contact| {
        let ends = [contact.collider.key, contact.other.key];
        ends.iter().all(|&id| runtime.tree.is_alive(id)) && ends.into_iter().any(is_near)
    };
    all.into_iter().filter(is_shown).take(MAX_CONTACTS).map(row).collect()
}

/// The smallest node that shows at a place on the screen, so that a backdrop or a container does not hide the others.
pub(super) fn node_at(runtime: &mut Runtime, point: Vec2) -> Option<NodeId> {
    struct Drawn(Vec<(NodeId, Affine2)>);
    impl Visitor for Drawn {
        fn visit(&mut self, id: NodeId, _: &mut dyn Kind, transform: Affine2, _: &DrawContext) {
            self.0.push((id, transform));
        }
    }
    let (sight, mut drawn) = (Sight::of_screen(runtime, 1.0, runtime.now()), Drawn(Vec::new()));
    walk(runtime, &sight, &mut drawn);
    // These are walked only for the order in which the pointer meets them.
    drawn.0.retain(|&(id, _)| !matches!(runtime.info[id].tag, "clickable" | "draggable" | "droparea"));
    let with_size = |(id, transform): (NodeId, Affine2)| {
        let area =
            area(runtime, id).filter(|area| area.contains(Aabb::at(transform.inverse().transform_point2(point))))?;
        Some((id, area.size().element_product() * transform.matrix2.determinant().abs()))
    };
    drawn.0.into_iter().rev().filter_map(with_size).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
}

fn area(runtime: &mut Runtime, id: NodeId) -> Option<Aabb> {
    own_area(runtime, id)
        .or_else(|| if let Bounds::Within(area) = runtime.kind_untracked(id)?.bounds() { Some(area) } else { None })
}
