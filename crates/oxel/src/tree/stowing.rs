//! Translates a node and its children at once, touching only that node.
//!
//! What a game moves most is a leaf, or a transform with a few leaves in it: a sprite, a collider, a timer. Such leaves
//! are stowed in their parent. They then keep no global position, as [`Tree::global`] works it out from the parent's,
//! and the parent knows enough to log the move of the one that is eager. Whatever could make that wrong unstows them
//! first: a link that is made or cut, another kind of logging, or a new pose for the eager one.

use glam::Vec2;

use super::links::Tree;
use super::moves::{Move, MoveKind};
use super::node::{Indexing, Life, Logging, NodeId, PoseRole, Stowage, TreeNode};
use super::pose::Basis;

impl Tree {
    /// Gives a node a new position, and at once does all that a flush would, if the node is plain enough. Says whether
    /// it was.
    #[inline]
    pub fn try_translate(&mut self, id: NodeId, position: Vec2, frame: u32) -> bool {
        let Some(node) = self.get(id).filter(|node| node.is_plain()) else { return false };
        let parent = node.parent.and_then(|parent| self.get(parent));
        let Some(parent) = parent.filter(|parent| parent.basis != Basis::Camera) else { return false };
        if position == node.local.position {
            return true;
        }
        let is_cached = (node.indexing == Indexing::Indexed) | parent.has_bounds();
        let translation = parent.kept_global().transform_point2(position);
        if node.first_child.is_some() && node.stowage != Stowage::Carrier && !self.try_stow_children(id) {
            return false;
        }
        let may_log_translations = self.log.moves.is_empty();
        let node = &mut self[id];
        node.translation = translation;
        node.change_local(frame, |pose| pose.position = position);
        let (own, cargo) = (node.log_key, node.cargo.map(|(key, at)| (key, node.kept_global().transform_point2(at))));
        if may_log_translations && node.logging != Logging::On && node.stowage != Stowage::Stowed {
            if let Some(key) = own {
                self.log.translations.push((key, translation));
            }
            if let Some(moved) = cargo {
                self.log.translations.push(moved);
            }
        } else if node.logging != Logging::Off || cargo.is_some() {
            self.log_or_flag(id);
        }
        if is_cached {
            std::hint::cold_path();
            self.invalidate_place(id);
        }
        true
    }

    /// For when a node is about to get or lose a link, or another kind of logging.
    #[inline]
    pub(super) fn unstow(&mut self, id: NodeId) {
        match self[id].stowage {
            Stowage::None => {}
            Stowage::Carrier => self.unstow_children(id),
            Stowage::Stowed => self[id].parent.into_iter().for_each(|parent| self.unstow_children(parent)),
        }
    }

    /// For when a node has a new pose, of which its carrier may have a copy.
    #[inline]
    pub(super) fn unstow_if_logged(&mut self, id: NodeId) {
        if self[id].stowage == Stowage::Stowed && self[id].logging != Logging::Off {
            self.unstow(id);
        }
    }

    #[inline(never)]
    fn log_or_flag(&mut self, id: NodeId) {
        self.unstow_if_logged(id);
        let TreeNode { global_rotation, logging, cargo, .. } = self[id];
        if logging == Logging::Eager && cargo.is_none() {
            self.log.moves.push(Move { id, global: self.global(id), global_rotation, kind: MoveKind::Travel });
        } else {
            self.mark_moved(id);
        }
    }

    #[inline(never)]
    fn try_stow_children(&mut self, parent: NodeId) -> bool {
        let mut cargo = None;
        for id in self.children(parent) {
            let child = &self[id];
            let is_shifted = child.pose_role == PoseRole::Borrower && self.borrowed.poses.contains_key(&id);
            let follows = child.life == Life::Alive && child.basis == Basis::Parent && !is_shifted;
            match child.logging {
                _ if !follows || child.first_child.is_some() => return false,
                Logging::Off => {}
                Logging::Eager if cargo.is_none() => cargo = child.log_key.map(|key| (key, child.local.position)),
                _ => return false,
            }
        }
        self.for_children(parent, |child| child.stowage = Stowage::Stowed);
        self[parent].stowage = Stowage::Carrier;
        self[parent].cargo = cargo;
        true
    }

    #[inline(never)]
    fn unstow_children(&mut self, parent: NodeId) {
        let space = self[parent].kept_global();
        self.for_children(parent, |child| {
            child.translation = space.transform_point2(child.local.position);
            child.stowage = Stowage::None;
        });
        self[parent].stowage = Stowage::None;
        self[parent].cargo = None;
    }

    fn for_children(&mut self, parent: NodeId, change: impl Fn(&mut TreeNode)) {
        let mut next = self[parent].first_child;
        while let Some(id) = next {
            change(&mut self[id]);
            next = self[id].next;
        }
    }
}

impl TreeNode {
    /// Whether its position is its own, and nothing but its children follows it.
    #[inline]
    fn is_plain(&self) -> bool {
        (self.life == Life::Alive)
            & (self.basis == Basis::Parent)
            & (self.pose_role == PoseRole::None)
            & (self.logging != Logging::WithSubtrees)
            & !(self.moves_parent | self.is_moved | self.layout.has_place)
    }
}
