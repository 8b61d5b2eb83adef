//! A number that stands for the state of the simulation.
//!
//! Replays store it, so what goes into it, and in what order, is part of their format.

use crate::markup::regions::Anchor;
use crate::runtime::Runtime;

impl Runtime {
    /// FNV-1a, a word at a time, over the frame count, the random state and each node in tree order.
    pub fn state_hash(&self) -> u64 {
        let mut hash = 0xcbf2_9ce4_8422_2325_u64;
        let mut add = |word: u64| hash = (hash ^ word).wrapping_mul(0x0100_0000_01b3).rotate_left(29);
        add(self.frame.into());
        add(self.random.state);
        for id in self.tree.subtree(self.tree.root).filter(|&id| self.tree.state::<Anchor>(id).is_none()) {
            let node = &self.tree[id];
            let (velocity, spin) = node
                .body
                .map(|body| self.physics.body(body))
                .map(|body| (body.velocity(), body.spin()))
                .unwrap_or_default();
            let pose = node.local;
            add(u64::from(node.pace.is_active) | u64::from(node.is_hidden) << 1);
            for number in [
                pose.position.x,
                pose.position.y,
                pose.rotation,
                pose.scale.x,
                pose.scale.y,
                velocity.x,
                velocity.y,
                spin,
            ] {
                // Adding zero makes -0 and 0 alike.
                add((number + 0.0).to_bits().into());
            }
        }
        hash
    }
}
