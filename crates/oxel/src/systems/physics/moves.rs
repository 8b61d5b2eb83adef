//! Keeps the physics world and the tree in step: it takes the game's moves from the tree's log, and gives the
//! simulation's to the tree.

use std::mem::take;
use std::ops::Range;

use oxel_geometry::is_uniform;
use oxel_physics::{ColliderId, Motion, Movement, Shift};

use super::state::{NodeLink, Physics};
use crate::tree::links::Tree;
use crate::tree::moves::{Move, MoveKind, SubtreeMove};
use crate::tree::node::{Logging, NodeId, TreeNode};
use crate::tree::pose::{Pose, within_half_turn};
use crate::world::runtime::Runtime;

/// The physics world, with every move that the tree has logged.
#[inline]
pub(crate) fn physics(runtime: &mut Runtime) -> &mut Physics {
    physics_and_tree(runtime).0
}

/// Like [`physics`], and also with the moves that the tree has only flagged so far.
#[inline]
pub(crate) fn flushed_physics(runtime: &mut Runtime) -> &mut Physics {
    runtime.flush_transforms();
    physics(runtime)
}

#[inline]
pub(crate) fn physics_and_tree(runtime: &mut Runtime) -> (&mut Physics, &mut Tree) {
    let physics: &mut Physics = runtime.resources.get_mut();
    if !runtime.tree.log.is_empty() {
        physics.take_moves(&mut runtime.tree);
    }
    (physics, &mut runtime.tree)
}

/// Takes the nodes that bodies move to where the simulation has put those. Nothing else may be flagged as moved.
pub(crate) fn follow_bodies(runtime: &mut Runtime) {
    let Runtime { resources, tree, watches, frame, .. } = runtime;
    let physics: &mut Physics = resources.get_mut();
    for &body in physics.world.moved_bodies() {
        tree.mark_moved(tree.moved_by(physics.node_of(body)));
    }
    tree.flush_with(|tree, top| {
        let (mut next, mut is_skewed) = (Some(top), false);
        while let Some(id) = next {
            physics.follow(tree, id, *frame, &mut is_skewed);
            watches.touch(id);
            next = tree.next_in(top, id);
        }
    });
}

fn movement_of(kind: MoveKind) -> Movement {
    if kind == MoveKind::Teleport { Movement::Teleport } else { Movement::Travel }
}

impl Physics {
    fn take_moves(&mut self, tree: &mut Tree) {
        let mut log = take(&mut tree.log);
        self.world.translate_colliders(log.translations.drain(..).map(|(key, to)| (ColliderId::from_key(key), to)));
        let mut taken = 0;
        for subtree in log.subtrees.drain(..) {
            self.take_some(&log.moves, taken..subtree.moves.end);
            taken = subtree.moves.end;
            let moves = &log.moves[subtree.moves.clone()];
            self.keep_footings(tree, subtree.top, moves);
            if subtree.kind == MoveKind::Travel {
                self.travel_together(&subtree, moves);
            }
        }
        self.take_some(&log.moves, taken..log.moves.len());
        log.moves.clear();
        tree.log = log;
    }

    #[inline]
    fn take_some(&mut self, moves: &[Move], range: Range<usize>) {
        for index in range {
            self.world.prefetch_forms(|ahead| self.link(moves.get(index + ahead)?.id).collider);
            self.take_move(&moves[index]);
        }
    }

    #[inline]
    fn take_move(&mut self, &Move { id, global, global_rotation, kind }: &Move) {
        let link = self.link(id);
        if let Some(body) = link.body.filter(|_| global.is_finite()) {
            self.world.place_body(body, global.translation, global_rotation.to_radians(), movement_of(kind));
        }
        if let Some(collider) = link.collider {
            self.world.place_collider(collider, global, movement_of(kind));
        }
        if link.has_joints {
            self.mark_joints_at(id);
        }
    }

    /// `is_skewed` is set once the simulation has turned a body in a stretched space. Its subtree
    /// then changes shape, which the physics world cannot know.
    #[inline]
    fn follow(&mut self, tree: &mut Tree, id: NodeId, frame: u32, is_skewed: &mut bool) {
        let link = if tree[id].logging() == Logging::Off { NodeLink::default() } else { self.link(id) };
        // A body that the simulation moves stays where that put it, even if its parent moved too.
        let simulated = link.body.map(|body| self.world.body(body)).filter(|body| body.def().motion != Motion::Static);
        let turns = simulated.is_some_and(|body| body.def().can_rotate || body.def().motion == Motion::Kinematic);
        if let Some(body) = simulated {
            let pose = tree.pose_for(id, Some(body.position()), turns.then(|| body.angle().to_degrees()));
            let rotation = if turns { within_half_turn(pose.rotation) } else { pose.rotation };
            *is_skewed |= rotation != tree[id].local.rotation && !is_uniform(tree.space(id).0.matrix2);
            tree.set_local(id, Pose { rotation, ..pose }, frame);
        }
        let (is_simulated, before) = (simulated.is_some(), tree.global(id).matrix2);
        let &TreeNode { global_rotation, born_in, .. } = tree.update_global(id);
        let global = tree.global(id);
        let movement = if born_in == frame { Movement::Teleport } else { Movement::Travel };
        if let Some(body) = link.body.filter(|_| !is_simulated && global.is_finite()) {
            self.world.place_body(body, global.translation, global_rotation.to_radians(), movement);
        }
        if let Some(collider) = link.collider.filter(|_| *is_skewed || !link.is_carried) {
            self.world.place_collider(collider, tree.shifted_global(id), movement);
        }
        // While a node moves as one with its body, the anchors on that stay where they are.
        if link.has_joints && !(is_simulated && !*is_skewed && (turns || global.matrix2 == before)) {
            self.mark_joints_at(id);
        }
    }

    /// Takes the characters below `top` that have moved along with their ground to be carried already.
    fn keep_footings(&mut self, tree: &Tree, top: NodeId, moves: &[Move]) {
        for body in moves.iter().filter_map(|moved| self.links.get(moved.id)?.body) {
            let ground = self.world.ground_of(body).map(NodeId::from_key);
            if ground.is_some_and(|ground| tree.lineage(ground).any(|up| up == top)) {
                self.world.renew_footing(body);
            }
        }
    }

    /// The next step replays the move of a kinematic body. The bodies that the same parent has moved then replay
    /// theirs too, so that they stay together. Static ground cannot, and if the subtree has any, none does.
    fn travel_together(&mut self, &SubtreeMove { top, before, after, .. }: &SubtreeMove, moves: &[Move]) {
        let (mut has_kinematic, mut has_passenger, mut has_ground) = (false, false, false);
        for &Move { id, .. } in moves {
            let motion_of = |body| self.world.body(body).def().motion;
            let NodeLink { body, collider, .. } = self.link(id);
            let motion = body.map(motion_of);
            has_kinematic |= motion == Some(Motion::Kinematic);
            has_passenger |= id != top && matches!(motion, Some(Motion::Dynamic | Motion::Character));
            has_ground |= collider
                .map(|collider| self.world.collider_def(collider))
                .is_some_and(|def| def.is_solid() && def.body.is_none_or(|body| motion_of(body) == Motion::Static));
        }
        if !(has_kinematic && has_passenger) {
            return;
        }
        let undo = before.0 * after.0.inverse();
        let turn = within_half_turn(after.1 - before.1).to_radians();
        for &Move { id, global, kind, .. } in moves {
            let shift = Shift { travel: global.translation - undo.transform_point2(global.translation), turn };
            let Some(body) = self.link(id).body.filter(|_| kind == MoveKind::Travel && shift.travel.is_finite()) else {
                continue;
            };
            match (self.world.body(body).def().motion, has_ground) {
                (Motion::Kinematic, true) => self.world.replay_shift(body, shift.times(-1.0)),
                (Motion::Dynamic | Motion::Character, false) if id != top => self.world.replay_shift(body, shift),
                _ => {}
            }
        }
    }
}
