//! Which node a body or a detector moves, and so which colliders it owns.

use oxel_physics::{BodyDef, BodyId};

use super::moves::physics_and_tree;
use super::state::Physics;
use crate::base::error::{Checked, Problem};
use crate::tree::ancestors::SHALLOW;
use crate::tree::node::{Logging, NodeId};
use crate::tree::pose::Pose;
use crate::world::runtime::{Mount, Runtime};

/// Adds a body that moves a node, and owns the colliders at and below that.
pub(super) fn claim(runtime: &mut Runtime, moved: NodeId, def: BodyDef) -> Checked<BodyId> {
    let (physics, tree) = physics_and_tree(runtime);
    if physics.link(moved).body.is_some() {
        let text =
            format!("{} already has a body or is a detector; give each its own `<transform>`", runtime.describe(moved));
        return Err(Problem::new(text));
    }
    let position = Some(tree.global(moved).translation).filter(|position| position.is_finite()).unwrap_or_default();
    let body = physics.world.add_body(def, position, tree[moved].global_rotation.to_radians());
    physics.change_link(tree, moved, |link| link.body = Some(body));
    physics.owners.0.clear();
    Ok(body)
}

/// Undoes [`claim`].
pub(super) fn release(runtime: &mut Runtime, moved: NodeId) {
    let (physics, tree) = physics_and_tree(runtime);
    physics.change_link(tree, moved, |link| link.body.take()).inspect(|&body| physics.world.remove_body(body));
    physics.owners.0.clear();
}

/// The body of the nearest node that one has claimed: this one, or an ancestor.
pub(super) fn owning_body(runtime: &mut Runtime, id: NodeId) -> Option<BodyId> {
    let (Physics { owners: (owners, reparent_count), links, .. }, tree) = physics_and_tree(runtime);
    if std::mem::replace(reparent_count, tree.reparent_count) != tree.reparent_count {
        owners.clear();
    }
    let body_at = |up: NodeId| if tree[up].logging() == Logging::WithSubtrees { links[up].body } else { None };
    let mut near = tree.lineage(id);
    let found = near.by_ref().take(SHALLOW).find_map(body_at);
    found.or_else(|| owners.value(near, |above, up| body_at(up).or(above)))
}

/// A body with no children moves its parent, unless that is the game itself.
pub(super) fn node_to_move(runtime: &mut Runtime, id: NodeId, mount: &Mount) -> Checked<NodeId> {
    let Runtime { tree, info, resources, .. } = runtime;
    let parent = tree[id].parent.filter(|_| !tree.has_children(id));
    if parent != Some(tree.root) {
        return Ok(parent.unwrap_or(id));
    }
    let top_mount = &mut resources.get_mut::<Physics>().top_mount;
    top_mount.take_if(|(first, _)| *first != mount.roots[0]);
    let is_collider_at_top = |&root: &NodeId| tree[root].parent == parent && info[root].tag == "collider";
    if top_mount.get_or_insert_with(|| (mount.roots[0], mount.roots.iter().any(is_collider_at_top))).1 {
        // A ref may make the same node the first root of the next mount.
        *top_mount = None;
        return Err(Problem::new("it has no parent to move; put it and the colliders beside it in a `<transform>`"));
    }
    Ok(id)
}

/// From now on the body's position and rotation are its parent's, starting with any that its props gave.
pub(super) fn hand_pose_to_parent(runtime: &mut Runtime, id: NodeId, parent: NodeId, mount: &mut Mount) {
    let (own, before, unset) = (runtime.tree[id].local, runtime.tree[parent].local, Pose::default());
    if own != unset {
        let pose = Pose {
            position: if own.position == unset.position { before.position } else { own.position },
            rotation: if own.rotation == unset.rotation { before.rotation } else { own.rotation },
            scale: if own.scale == unset.scale { before.scale } else { own.scale },
        };
        runtime.tree.jump_local(id, unset);
        mount.undo.push(Box::new(move |runtime| runtime.teleport(parent, before)));
        runtime.teleport(parent, pose);
    }
    runtime.tree[id].moves_parent = true;
    if runtime.tree[id].is_driven {
        runtime.tree[parent].is_driven = true;
        runtime.info[parent].extras_mut().moved_by_child = Some(id);
    }
}
