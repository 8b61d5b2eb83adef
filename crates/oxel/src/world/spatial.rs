//! Where a node is.

use glam::Vec2;
use oxel_geometry::{IntoVec2, Number};
use oxel_reactive::is_flush_due;

use super::catch_up::catch_up_with;
use super::node::Node;
use super::runtime::{Runtime, try_with_runtime};
use super::watches::Dependency;
use crate::base::error::Checked;
use crate::base::validate::{Validate, is_position};
use crate::tree::node::NodeId;
use crate::tree::pose::Pose;

impl Node {
    /// Where the node is in its parent, in pixels. In a container, that counts from the place that it is given.
    #[inline]
    #[track_caller]
    pub fn position(self) -> Vec2 {
        self.read(Dependency::Own, |runtime, id| runtime.tree.position_of(runtime.tree.moved_by(id)))
    }

    /// Moves the node. It is drawn on its way there, and a `swept` collider meets what it passes.
    #[inline]
    #[track_caller]
    pub fn set_position(self, position: impl IntoVec2) {
        self.move_to("set_position", position.into_vec2());
    }

    /// Moves the node by `offset`, in its parent's pixels.
    #[inline]
    #[track_caller]
    pub fn translate(self, offset: impl IntoVec2) {
        catch_up_with(self.key);
        let from = self.visit(|runtime, _| runtime.tree.position_of(runtime.tree.moved_by(self.key)));
        self.move_to("translate", from.unwrap_or_default() + offset.into_vec2());
    }

    /// Puts the node at a position without passing through what lies between.
    #[track_caller]
    pub fn teleport(self, position: impl IntoVec2) {
        let position = position.into_vec2();
        self.write("teleport", |runtime, id| {
            let id = runtime.tree.moved_by(id);
            position.check()?;
            runtime.tree.mark_placed(id);
            let position = runtime.tree.shift_to(id, position);
            runtime.teleport(id, Pose { position, ..runtime.tree[id].local });
            Ok(())
        });
    }

    /// How far the node is turned in its parent, in degrees, clockwise.
    #[track_caller]
    pub fn rotation(self) -> f32 {
        self.read(Dependency::Own, |runtime, id| runtime.tree[runtime.tree.moved_by(id)].local.rotation)
    }

    /// Turns the node to an angle in degrees, clockwise.
    #[track_caller]
    pub fn set_rotation(self, degrees: impl Number) {
        self.write("set_rotation", |runtime, id| set_rotation(runtime, id, degrees.to_f32()));
    }

    /// Turns the node further by some degrees, clockwise.
    #[track_caller]
    pub fn rotate(self, degrees: impl Number) {
        self.write("rotate", |runtime, id| {
            set_rotation(runtime, id, runtime.tree[runtime.tree.moved_by(id)].local.rotation + degrees.to_f32())
        });
    }

    /// The node's scale on each axis.
    #[track_caller]
    pub fn scale(self) -> Vec2 {
        self.try_read(Dependency::Own, |runtime, id| runtime.tree[runtime.tree.moved_by(id)].local.scale)
            .unwrap_or(Vec2::ONE)
    }

    /// Where the node is in the world, in pixels.
    #[track_caller]
    pub fn global_position(self) -> Vec2 {
        self.read(self.place_dependency(), |runtime, id| {
            runtime.flush_places();
            runtime.tree.global(id).translation
        })
    }

    /// Moves the node to a place in the world.
    #[track_caller]
    pub fn set_global_position(self, position: impl IntoVec2) {
        let position = position.into_vec2();
        self.write("set_global_position", |runtime, id| {
            position.check().and_then(|()| set_global(runtime, id, Some(position), None))
        });
    }

    /// How far the node is turned in the world, in degrees, clockwise.
    #[track_caller]
    pub fn global_rotation(self) -> f32 {
        self.read(Dependency::Own, |runtime, id| {
            runtime.flush_places();
            runtime.tree[id].global_rotation
        })
    }

    /// Turns the node to an angle in the world, in degrees, clockwise.
    #[track_caller]
    pub fn set_global_rotation(self, degrees: impl Number) {
        self.write("set_global_rotation", |runtime, id| set_global(runtime, id, None, Some(degrees.to_f32())));
    }

    /// Turns the node so that its +x points at a place in the world.
    #[track_caller]
    pub fn look_at(self, target: impl IntoVec2) {
        let target = target.into_vec2();
        self.write("look_at", |runtime, id| {
            target.check()?;
            runtime.flush_places();
            let moved = runtime.tree.moved_by(id);
            let (local, in_parent) =
                (runtime.tree[moved].local, runtime.tree.pose_for(moved, Some(target), None).position);
            let way = (in_parent - local.position) * local.scale.x.signum();
            if way == Vec2::ZERO { Ok(()) } else { set_rotation(runtime, id, way.to_angle().to_degrees()) }
        });
    }

    /// A point given in the node's own pixels, in the world.
    #[track_caller]
    pub fn to_global(self, point: impl IntoVec2) -> Vec2 {
        self.global_transform().transform_point2(point.into_vec2())
    }

    /// A point given in the world, in the node's own pixels. Zero while the node's scale is.
    #[track_caller]
    pub fn to_local(self, point: impl IntoVec2) -> Vec2 {
        Some(self.global_transform().inverse().transform_point2(point.into_vec2()))
            .filter(|point| point.is_finite())
            .unwrap_or_default()
    }

    #[inline]
    #[track_caller]
    fn move_to(self, name: &'static str, position: Vec2) {
        catch_up_with(self.key);
        let has_moved = try_with_runtime(|runtime| {
            runtime.note_change();
            let Runtime { game, owners, watches, tree, frame, .. } = runtime;
            let has_moved = *game == self.game
                && is_position(position)
                && owners.probe.is_none()
                && !watches.is_watched(self.key)
                && tree.try_translate(self.key, position, *frame);
            if has_moved && watches.is_in_use() {
                tree.children(self.key).for_each(|child| watches.touch(child));
            }
            has_moved
        });
        if has_moved != Some(true) {
            self.write_position(name, position);
        }
    }

    #[inline(never)]
    #[track_caller]
    fn write_position(self, name: &'static str, position: Vec2) {
        self.write(name, |runtime, id| set_position(runtime, id, position));
    }

    /// In a container, the props of any sibling may move it.
    #[inline]
    fn place_dependency(self) -> Dependency {
        let is_laid_out = |runtime: &mut Runtime, _| {
            let tree = &runtime.tree;
            runtime.lay_out.is_some()
                && tree.is_alive(self.key)
                && tree.lineage(self.key).any(|up| tree[up].layout.is_measured)
        };
        if is_flush_due() && self.visit(is_laid_out) == Some(true) { Dependency::Node } else { Dependency::Own }
    }

    #[track_caller]
    fn global_transform(self) -> glam::Affine2 {
        self.read(self.place_dependency(), |runtime, id| {
            runtime.flush_places();
            runtime.tree.global(id)
        })
    }
}

impl Runtime {
    /// Brings layouts and global transforms up to date.
    #[inline]
    pub fn flush_places(&mut self) {
        self.flush_layout();
        self.flush_transforms();
    }
}

#[inline]
fn change_pose(runtime: &mut Runtime, id: NodeId, change: impl FnOnce(&mut Pose)) {
    let id = runtime.tree.moved_by(id);
    let mut pose = runtime.tree[id].local;
    change(&mut pose);
    runtime.set_pose(id, pose);
}

#[inline]
pub(crate) fn set_position(runtime: &mut Runtime, id: NodeId, position: Vec2) -> Checked {
    position.check()?;
    let position = runtime.tree.shift_to(runtime.tree.moved_by(id), position);
    change_pose(runtime, id, |pose| pose.position = position);
    Ok(())
}

pub(crate) fn set_rotation(runtime: &mut Runtime, id: NodeId, degrees: f32) -> Checked {
    degrees.check().map(|()| change_pose(runtime, id, |pose| pose.rotation = degrees))
}

pub(crate) fn set_scale(runtime: &mut Runtime, id: NodeId, scale: Vec2) -> Checked {
    scale.check().map(|()| change_pose(runtime, id, |pose| pose.scale = scale))
}

fn set_global(runtime: &mut Runtime, id: NodeId, position: Option<Vec2>, rotation: Option<f32>) -> Checked {
    runtime.flush_places();
    let id = runtime.tree.moved_by(id);
    let pose = runtime.tree.pose_for(id, position, rotation);
    pose.position.check().and(pose.rotation.check()).map(|()| runtime.set_pose(id, pose))
}
