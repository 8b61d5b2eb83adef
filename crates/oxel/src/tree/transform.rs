//! Local poses, the global transforms that follow from them, and keeping both in step with physics.
//!
//! A write only flags its node. The flagged subtrees are worked out when a global is next needed.

use glam::{Affine2, Mat2, Vec2};
use oxel_geometry::{direction_at_degrees, is_uniform};
use oxel_physics::{Motion, Movement};

use super::descent::{Descent, SHALLOW};
use super::{Life, NodeId, Tree, TreeNode};
use crate::runtime::Runtime;

/// A node's place in its parent.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Pose {
    pub position: Vec2,
    /// In degrees, clockwise.
    pub rotation: f32,
    pub scale: Vec2,
}

impl Default for Pose {
    fn default() -> Self {
        Self { position: Vec2::ZERO, rotation: 0.0, scale: Vec2::ONE }
    }
}

/// How a node takes part in the chain of transforms.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Basis {
    #[default]
    Parent,
    /// It starts anew from the screen: a `<view>`.
    Screen,
    /// Its own pose does not reach its children, which it only looks at: a `<camera>` around them.
    Lens,
    /// Like `Parent`, and colliders beside it take its pose for their shape: a `<geometry>`.
    Lender,
    /// Like `Parent`, and it is such a collider.
    Borrower,
}

impl Basis {
    /// Whether the node just adds its pose to its parent's.
    #[inline]
    pub fn is_plain(self) -> bool {
        !matches!(self, Self::Screen | Self::Lens)
    }
}

/// Why a subtree is worked out anew.
#[derive(Clone, Copy, PartialEq)]
enum Cause {
    Game(Movement),
    Simulation,
}

impl Pose {
    #[inline]
    pub fn under(self, parent: Affine2) -> Affine2 {
        let translation = parent.transform_point2(self.position);
        if self.rotation == 0.0 && self.scale == Vec2::ONE {
            return Affine2 { matrix2: parent.matrix2, translation };
        }
        let turn = direction_at_degrees(self.rotation);
        Affine2 {
            matrix2: parent.matrix2 * Mat2::from_cols(turn * self.scale.x, turn.perp() * self.scale.y),
            translation,
        }
    }

    /// Turns the short way round, and flips at once instead of shrinking through zero.
    fn toward(self, to: Self, progress: f32) -> Self {
        let flips = (self.scale * to.scale).min_element() < 0.0;
        let turn = within_half_turn(to.rotation - self.rotation);
        Self {
            position: to.position - (to.position - self.position) * (1.0 - progress),
            rotation: to.rotation - turn * (1.0 - progress),
            scale: if flips { to.scale } else { to.scale - (to.scale - self.scale) * (1.0 - progress) },
        }
    }
}

#[inline]
pub(super) fn within_half_turn(degrees: f32) -> f32 {
    if degrees.abs() > 180.0 { libm::remainderf(degrees, 360.0) } else { degrees }
}

/// A moment between the last two steps.
#[derive(Clone, Copy)]
pub(crate) struct Moment {
    pub frame: u32,
    /// 0 is the step before the last, 1 the last.
    pub progress: f32,
}

impl TreeNode {
    #[inline]
    pub fn pose_at(&self, moment: Moment) -> Pose {
        if self.moved_in == moment.frame && moment.progress < 1.0 {
            self.earlier.toward(self.local, moment.progress)
        } else {
            self.local
        }
    }

    #[inline]
    fn change_local(&mut self, frame: u32, change: impl Fn(&mut Pose)) {
        if std::mem::replace(&mut self.moved_in, frame) != frame {
            self.earlier = self.local;
        }
        change(&mut self.local);
        if self.born_in == frame {
            self.earlier = self.local;
        }
    }
}

impl Tree {
    /// The node whose position and rotation a handle reads and writes.
    #[inline]
    pub fn moved_by(&self, id: NodeId) -> NodeId {
        self[id].parent.filter(|_| self[id].moves_parent).unwrap_or(id)
    }

    #[inline]
    pub fn mark_moved(&mut self, id: NodeId) {
        if !std::mem::replace(&mut self[id].is_moved, true) {
            self.moved.push(id);
        }
    }

    /// The node in whose space this one's pose is given, if any.
    #[inline]
    pub fn space_of(&self, id: NodeId) -> Option<NodeId> {
        let parent = self[id].parent.filter(|_| self[id].basis != Basis::Screen)?;
        self.lineage(parent).find(|&up| self[up].basis != Basis::Lens)
    }

    /// The global transform and rotation of the space that a node's pose is given in.
    #[inline]
    pub fn space(&self, id: NodeId) -> (Affine2, f32) {
        self.space_of(id).map_or((Affine2::IDENTITY, 0.0), |space| (self[space].global, self[space].global_rotation))
    }

    /// A node's global transform as it is drawn at a moment.
    pub fn global_at(&self, id: NodeId, moment: Moment) -> Affine2 {
        self.global_through(&mut Descent::new(Affine2::IDENTITY), id, moment)
    }

    /// [`global_at`](Self::global_at), for one of many nodes.
    pub fn global_through(&self, globals: &mut Descent<Affine2>, id: NodeId, moment: Moment) -> Affine2 {
        let spaces = std::iter::successors(Some(id), |&id| self.space_of(id));
        globals.value(spaces, |space, id| self[id].pose_at(moment).under(space))
    }

    fn is_below_moved(&self, id: NodeId, far_up: &mut Descent<bool>) -> bool {
        let mut ancestors = self.lineage(id).skip(1);
        ancestors.by_ref().take(SHALLOW).any(|up| self[up].is_moved)
            || ancestors
                .next()
                .is_some_and(|far| far_up.value(self.lineage(far), |above, up| above || self[up].is_moved))
    }

    /// The local pose that puts a node at a global position and rotation, where its space allows.
    pub fn pose_for(&self, id: NodeId, position: Option<Vec2>, rotation: Option<f32>) -> Pose {
        let (local, (space, space_rotation)) = (self[id].local, self.space(id));
        let to_local = |position: Vec2| {
            let offset = position - space.translation;
            if space.matrix2 == Mat2::IDENTITY { offset } else { space.matrix2.inverse() * offset }
        };
        Pose {
            position: position.map(to_local).filter(|position| position.is_finite()).unwrap_or(local.position),
            rotation: rotation.map_or(local.rotation, |rotation| (rotation - space_rotation) * handedness(space)),
            ..local
        }
    }
}

/// -1 in a mirrored space, where a clockwise turn looks anticlockwise.
#[inline]
fn handedness(space: Affine2) -> f32 {
    if space.matrix2.determinant() < 0.0 { -1.0 } else { 1.0 }
}

impl Runtime {
    /// Changes a node's pose, as a game does.
    pub fn set_pose(&mut self, id: NodeId, pose: Pose) {
        self.note_own_place(id);
        let node = &mut self.tree[id];
        if pose != node.local {
            node.change_local(self.frame, |local| *local = pose);
            self.tree.mark_moved(id);
            if self.tree[id].basis == Basis::Lender {
                self.lend_pose(id);
            }
            // Those who watch a global below it must hear at once.
            if self.watches.is_in_use() {
                self.settle();
            }
        }
    }

    /// Moves what moves most, a living leaf without a body, and settles it at once while it is in
    /// cache. Says whether the node is such a one.
    #[inline]
    pub fn try_move_leaf(&mut self, id: NodeId, position: Vec2) -> bool {
        let Some(node) = self.tree.get(id) else { return false };
        let is_leaf = node.first_child.is_none() & node.body.is_none() & !node.moves_parent;
        let is_settled = (node.life == Life::Alive) & !node.is_moved & (node.basis == Basis::Parent);
        let parent = node.parent.and_then(|parent| self.tree.get(parent));
        let Some(space) = parent.filter(|parent| is_leaf & is_settled & (parent.basis != Basis::Lens)) else {
            return false;
        };
        let global = space.global.transform_point2(position);
        let Some(node) = self.tree.nodes.get_mut(id) else { return false };
        if position != node.local.position {
            node.change_local(self.frame, |pose| pose.position = position);
            node.global.translation = global;
            if node.collider.is_some_and(|collider| !self.physics.try_translate_collider(collider, global)) {
                self.tree.mark_moved(id);
            }
        }
        true
    }

    /// Changes a node's pose without passing through what lies between, on screen or in physics.
    pub fn teleport(&mut self, id: NodeId, pose: Pose) {
        self.settle();
        (self.tree[id].local, self.tree[id].earlier) = (pose, pose);
        self.propagate(id, Cause::Game(Movement::Teleport));
        if self.tree[id].basis == Basis::Lender {
            for borrower in self.lend_pose(id) {
                self.propagate(borrower, Cause::Game(Movement::Teleport));
            }
        }
    }

    /// Brings every global transform up to date, and with them the physics world.
    #[inline]
    pub fn settle(&mut self) {
        if !self.tree.moved.is_empty() {
            self.settle_moved(Cause::Game(Movement::Travel));
        }
    }

    fn settle_moved(&mut self, cause: Cause) {
        let mut far_up = Descent::new(false);
        for index in 0..self.tree.moved.len() {
            let id = self.tree.moved[index];
            // One below another that moved is dealt with as part of that.
            if self.tree.get(id).is_some_and(|node| node.is_moved)
                && (self.tree.moved.len() == 1 || !self.tree.is_below_moved(id, &mut far_up))
            {
                self.propagate(id, cause);
            }
        }
        self.tree.moved.clear();
    }

    /// Takes the nodes that bodies move to where the simulation has put those. All else must be settled.
    pub fn follow_bodies(&mut self) {
        for &body in self.physics.moved_bodies() {
            self.tree.mark_moved(self.tree.moved_by(NodeId::from_key(self.physics.body(body).def().key)));
        }
        self.settle_moved(Cause::Simulation);
    }

    #[inline]
    fn propagate(&mut self, top: NodeId, cause: Cause) {
        let (mut next, mut has_bodies_below, mut is_skewed) = (Some(top), false, false);
        let before = (self.tree[top].global, self.tree[top].global_rotation);
        while let Some(id) = next {
            self.place(id, cause, &mut is_skewed);
            self.watches.touch(id);
            has_bodies_below |= id != top && self.tree[id].body.is_some();
            next = self.tree.next_in(top, id);
        }
        if has_bodies_below && cause != Cause::Simulation {
            self.keep_footings(top);
            if cause == Cause::Game(Movement::Travel) {
                self.travel_together(top, before);
            }
        }
    }

    /// `is_skewed` is set once the simulation has turned a body in a stretched space. Its subtree
    /// then changes shape, which the physics world cannot know.
    #[inline]
    fn place(&mut self, id: NodeId, cause: Cause, is_skewed: &mut bool) {
        // A body that the simulation moves stays where that put it, even if its parent moved too.
        let simulated = self.tree[id].body.filter(|_| cause == Cause::Simulation).map(|body| self.physics.body(body));
        let simulated = simulated.filter(|body| body.def().motion != Motion::Static);
        if let Some(body) = simulated {
            let turns = body.def().can_rotate || body.def().motion == Motion::Kinematic;
            let pose = self.tree.pose_for(id, Some(body.position()), turns.then(|| body.angle().to_degrees()));
            let rotation = if turns { within_half_turn(pose.rotation) } else { pose.rotation };
            *is_skewed |= rotation != self.tree[id].local.rotation && !is_uniform(self.tree.space(id).0.matrix2);
            self.tree[id].change_local(self.frame, |local| *local = Pose { rotation, ..pose });
        }
        let is_simulated = simulated.is_some();

        let (space, space_rotation) = self.tree.space(id);
        let node = &mut self.tree[id];
        node.global = node.local.under(space);
        node.global_rotation = space_rotation + node.local.rotation * handedness(space);
        node.is_moved = false;
        let movement = match cause {
            _ if node.born_in == self.frame => Movement::Teleport,
            Cause::Game(movement) => movement,
            Cause::Simulation => Movement::Travel,
        };
        if let Some(body) = node.body.filter(|_| !is_simulated && node.global.is_finite()) {
            self.physics.place_body(body, node.global.translation, node.global_rotation.to_radians(), movement);
        }
        if let Some(collider) = node.collider.filter(|_| *is_skewed || !(node.is_carried && cause == Cause::Simulation))
        {
            let transform = self.shape_transform(id);
            self.physics.place_collider(collider, transform, movement);
        }
    }
}
