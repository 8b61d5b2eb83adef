//! What a node takes from its ancestors, besides its transform.

use super::NodeId;
use crate::error::Problem;
use crate::runtime::Runtime;

/// When a node and those below it get updates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GameMode {
    /// When its parent does. At the top of the tree that is [`Playing`](Self::Playing).
    #[default]
    Inherit,
    /// While the game is not paused.
    Playing,
    /// Only while it is paused, as a pause menu does.
    Paused,
    /// Paused or not.
    Always,
    /// Never. It is still drawn.
    Never,
}

/// Whether and how fast time passes for a node.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Pace {
    pub is_active: bool,
    pub mode: GameMode,
    pub time_scale: f32,
}

impl Default for Pace {
    fn default() -> Self {
        Self { is_active: true, mode: GameMode::Inherit, time_scale: 1.0 }
    }
}

impl Pace {
    /// Whether the node gets this frame's update.
    #[inline]
    pub fn runs(self, is_paused: bool) -> bool {
        let wanted = if is_paused {
            self.mode == GameMode::Paused
        } else {
            matches!(self.mode, GameMode::Inherit | GameMode::Playing)
        };
        self.is_active & (wanted | (self.mode == GameMode::Always))
    }

    fn below(self, parent: Self) -> Self {
        Self {
            is_active: self.is_active && parent.is_active,
            mode: if self.mode == GameMode::Inherit { parent.mode } else { self.mode },
            // The cap keeps a deep product finite.
            time_scale: (self.time_scale * parent.time_scale).min(1e9),
        }
    }
}

impl Runtime {
    /// Works out anew what each node of a subtree inherits, and syncs it. All nodes are dealt with
    /// even if one has a problem; the first is returned.
    pub fn refresh(&mut self, top: NodeId) -> Result<(), (NodeId, Problem)> {
        if !self.tree.is_alive(top) {
            return Ok(());
        }
        self.settle();
        let mut outcome = Ok(());
        let mut next = Some(top);
        while let Some(id) = next {
            let (pace, owner) = self.tree[id]
                .parent
                .map(|parent| (self.tree[parent].pace, self.tree.info[parent].owner))
                .unwrap_or_default();
            let info = &mut self.tree.info[id];
            info.owner = info.claimed_by.or(owner);
            self.tree[id].pace = info.own_pace.below(pace);
            if self.is_started(id) {
                let synced = self.with_kind(id, |kind, runtime| kind.sync(runtime, id));
                outcome = outcome.and(synced.map_err(|problem| (id, problem)));
            }
            self.watches.touch(id);
            next = self.tree.next_in(top, id);
        }
        outcome
    }
}
