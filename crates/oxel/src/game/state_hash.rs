//! A number that stands for the state of the simulation.
//!
//! Replays store it, so what goes into it, and in what order, is part of their format.

use oxel_reactive::flush;

use super::random::RandomState;
use super::scenes::Scenes;
use crate::systems::physics::moves::physics;
use crate::systems::physics::state::Physics;
use crate::systems::text::gather::repeatable_words;
use crate::tree::ancestors::AncestorCache;
use crate::world::runtime::{Runtime, with_resource, with_runtime};

/// What a hash stands for. Each holds all that the one before it does.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Coverage {
    /// The frame count, the random state, and each node's motion and flags: the hash of replays of version 1.
    Nodes,
    /// The name of the scene.
    Scene,
    /// The words of each `<text>` and widget that is on show: the hash of version 2.
    SceneAndTexts,
}

/// FNV-1a, a word at a time.
struct Hash(u64);

impl Hash {
    fn add(&mut self, word: u64) {
        self.0 = (self.0 ^ word).wrapping_mul(0x0100_0000_01b3).rotate_left(29);
    }

    fn add_text(&mut self, text: &str) {
        self.add(text.len() as u64);
        for bytes in text.as_bytes().chunks(8) {
            self.add(bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
    }
}

pub(crate) fn state_hash(coverage: Coverage) -> u64 {
    flush();
    let scene = with_resource(|scenes: &mut Scenes| scenes.current).peek();
    with_runtime(|runtime| {
        runtime.flush_layout();
        physics(runtime);
        hash_of(runtime, scene, coverage)
    })
}

fn hash_of(runtime: &Runtime, scene: Option<String>, coverage: Coverage) -> u64 {
    let physics = runtime.resources.get::<Physics>();
    let (mut hash, mut hidden) = (Hash(0xcbf2_9ce4_8422_2325), AncestorCache::new(false));
    hash.add(runtime.frame.into());
    hash.add(runtime.resources.get::<RandomState>().game.state);
    if coverage >= Coverage::Scene
        && let Some(name) = scene
    {
        hash.add_text(&name);
    }
    for id in runtime.tree.subtree(runtime.tree.root).filter(|&id| !runtime.info[id].is_anchor) {
        let node = &runtime.tree[id];
        let (velocity, spin) = physics
            .link(id)
            .body
            .map(|body| physics.world.body(body))
            .map(|body| (body.velocity(), body.spin()))
            .unwrap_or_default();
        let pose = node.local;
        hash.add(u64::from(node.pace.is_active) | u64::from(node.is_hidden) << 1);
        for number in
            [pose.position.x, pose.position.y, pose.rotation, pose.scale.x, pose.scale.y, velocity.x, velocity.y, spin]
        {
            // Adding zero makes -0 and 0 alike.
            hash.add((number + 0.0).to_bits().into());
        }
        if coverage >= Coverage::SceneAndTexts
            && let Some(words) = repeatable_words(runtime, id).or_else(|| runtime.info[id].kind.as_ref()?.label())
            && node.pace.is_active
            && !runtime.tree.is_hidden_through(&mut hidden, id)
        {
            hash.add_text(words);
        }
    }
    hash.0
}
