//! The global transforms that follow from local poses.
//!
//! A write only flags its node. The flagged subtrees are worked out when a global transform is next needed.

use glam::{Affine2, Mat2, Vec2};

use super::ancestors::{AncestorCache, SHALLOW};
use super::links::Tree;
use super::moves::{Move, MoveKind, SubtreeMove};
use super::node::{LogKey, Logging, NodeId, PoseRole, Stowage, TreeNode};
use super::pose::{Basis, Moment, Pose};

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

    /// A node's global transform. It is out of date while the node or an ancestor is flagged.
    #[inline]
    pub fn global(&self, id: NodeId) -> Affine2 {
        let node = &self[id];
        let carrier = node.parent.filter(|_| node.stowage == Stowage::Stowed).and_then(|parent| self.get(parent));
        let translation = carrier.map(|carrier| carrier.kept_global().transform_point2(node.local.position));
        Affine2 { matrix2: node.linear, translation: translation.unwrap_or(node.translation) }
    }

    /// The node in whose space this one's pose is given, if any.
    #[inline]
    pub fn space_of(&self, id: NodeId) -> Option<NodeId> {
        let mut space = self[id].parent.filter(|_| self[id].basis != Basis::Screen)?;
        while self[space].basis == Basis::Camera {
            space = self[space].parent?;
        }
        Some(space)
    }

    /// The global transform and rotation of the space that a node's pose is given in.
    #[inline]
    pub fn space(&self, id: NodeId) -> (Affine2, f32) {
        self.space_of(id)
            .map_or((Affine2::IDENTITY, 0.0), |space| (self[space].kept_global(), self[space].global_rotation))
    }

    /// A node's global transform as it is drawn at a moment.
    pub fn global_at(&self, id: NodeId, moment: Moment) -> Affine2 {
        self.global_through(&mut AncestorCache::new(Affine2::IDENTITY), id, moment)
    }

    /// [`global_at`](Self::global_at), for one of many nodes.
    pub fn global_through(&self, globals: &mut AncestorCache<Affine2>, id: NodeId, moment: Moment) -> Affine2 {
        let spaces = std::iter::successors(Some(id), |&id| self.space_of(id));
        globals.value(spaces, |space, id| self[id].pose_at(moment).under(space))
    }

    /// The local pose that puts a node at a global position and rotation, where its space allows.
    #[inline]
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

    /// Changes a node's pose, without flagging it.
    #[inline]
    pub fn set_local(&mut self, id: NodeId, pose: Pose, frame: u32) {
        self[id].change_local(frame, |local| *local = pose);
        self.note_new_pose(id);
    }

    /// Changes a node's pose so that it is not drawn on its way there, without flagging it.
    pub fn jump_local(&mut self, id: NodeId, pose: Pose) {
        self[id].local = pose;
        self[id].earlier = pose;
        self.note_new_pose(id);
    }

    /// Notes that the game gives a node a place of its own, even if that is the one that it had.
    #[inline]
    pub fn mark_placed(&mut self, id: NodeId) {
        self[id].is_placed = true;
        self.return_pose(id);
    }

    /// Says which of a node's moves are logged. An eager one needs a key.
    pub fn set_logging(&mut self, id: NodeId, logging: Logging, key: Option<LogKey>) {
        let key = key.filter(|_| logging == Logging::Eager);
        if (self[id].logging, self[id].log_key) != (logging, key) {
            self.unstow(id);
            self[id].logging = logging;
            self[id].log_key = key;
        }
    }

    #[inline(always)]
    fn note_new_pose(&mut self, id: NodeId) {
        if self[id].pose_role == PoseRole::Lender {
            self.lend_pose(id);
        }
        self.unstow_if_logged(id);
        self.invalidate_place(id);
    }

    /// Calls `update` with the top of each flagged subtree, for which it must [work out](Self::update_global) every node.
    pub fn flush_with(&mut self, mut update: impl FnMut(&mut Self, NodeId)) {
        let mut far_up = AncestorCache::new(false);
        // An update may flag more.
        for index in 0.. {
            let Some(&id) = self.moved.get(index) else { break };
            // One below another that moved is dealt with as part of that.
            if self.get(id).is_some_and(|node| node.is_moved)
                && (self.moved.len() == 1 || !self.is_below_moved(id, &mut far_up))
            {
                update(self, id);
            }
        }
        self.moved.clear();
    }

    /// Works out the global transforms of a subtree, logs those that ask for it, and calls `on_move` with each node.
    #[inline]
    pub fn update_subtree(&mut self, top: NodeId, kind: MoveKind, frame: u32, mut on_move: impl FnMut(NodeId)) {
        let (before, first) = ((self.global(top), self[top].global_rotation), self.log.moves.len());
        let (mut next, mut is_logged_whole) = (Some(top), false);
        while let Some(id) = next {
            let &TreeNode { global_rotation, born_in, logging, .. } = self.update_global(id);
            if logging != Logging::Off {
                let kind = if born_in == frame { MoveKind::Teleport } else { kind };
                self.log.moves.push(Move { id, global: self.shifted_global(id), global_rotation, kind });
                is_logged_whole |= logging == Logging::WithSubtrees && id != top;
            }
            on_move(id);
            next = self.next_in(top, id);
        }
        if is_logged_whole {
            let (moves, after) = (first..self.log.moves.len(), (self.global(top), self[top].global_rotation));
            self.log.subtrees.push(SubtreeMove { top, moves, kind, before, after });
        }
    }

    /// Works out one node's global transform from its parent's.
    #[inline(always)]
    pub fn update_global(&mut self, id: NodeId) -> &TreeNode {
        let (space, space_rotation) = self.space(id);
        let node = &mut self[id];
        Affine2 { matrix2: node.linear, translation: node.translation } = node.local.under(space);
        node.global_rotation = space_rotation + node.local.rotation * handedness(space);
        node.is_moved = false;
        node
    }

    #[inline]
    fn is_below_moved(&self, id: NodeId, far_up: &mut AncestorCache<bool>) -> bool {
        let mut next = self[id].parent;
        for _ in 0..SHALLOW {
            match next.map(|up| &self[up]) {
                Some(up) if !up.is_moved => next = up.parent,
                up => return up.is_some(),
            }
        }
        next.is_some_and(|far| far_up.value(self.lineage(far), |above, up| above || self[up].is_moved))
    }
}

/// -1 in a mirrored space, where a clockwise turn looks anticlockwise.
#[inline]
fn handedness(space: Affine2) -> f32 {
    if space.matrix2.determinant() < 0.0 { -1.0 } else { 1.0 }
}
