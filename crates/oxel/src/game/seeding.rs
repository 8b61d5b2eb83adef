//! New random numbers for a game that gets a window and has no seed.
//!
//! `create_game` mounts a game before it is known whether that gets a window, and so with the numbers of a
//! `Headless`.

#[cfg(test)]
mod tests;

use oxel_reactive::flush;

use super::random::{FirstMount, RandomState};
use super::replay::recorder::Step;
use super::scenes::{Scenes, change_scene_around, is_in_scene, scene_name};
use super::session::Session;
use crate::base::generator::Generator;
use crate::base::warnings::warn;
use crate::tree::node::NodeId;
use crate::world::destroy::destroy;
use crate::world::runtime::{with_resource, with_runtime};
use crate::world::subscriber::CallContext;

impl Session {
    /// Gives the game a new seed, unless it has chosen one or is playing a replay.
    #[cfg(any(feature = "window", test))]
    pub fn seed_for_window(&mut self) {
        if self.playback.is_none() && !with_resource(|random: &mut RandomState| random.is_seeded) {
            self.reseed(oxel_platform::host::entropy());
        }
    }

    /// Starts the numbers anew before the first frame, and the scene too if it has used the old ones.
    pub fn reseed(&mut self, seed: u64) {
        flush();
        let FirstMount { has_scene_drawn, drawn_outside } = with_resource(|random: &mut RandomState| {
            random.game = Generator::new(seed);
            random.first_mount.unwrap_or_default()
        });
        if let Some(origin) = drawn_outside {
            let message = format!(
                "the game took random numbers as it mounted, outside any `<Scene>`, so those are the same on each \
                 run; put that in a `<Scene>`, or give `<Game>` `seed={{Random::fresh_seed()}}` (at {origin})"
            );
            warn(origin, message);
        }
        // The scene may crash on its new numbers.
        self.record(Step::Reseeded(seed));
        if has_scene_drawn {
            restart_scene();
        }
        self.new_seed = Some(seed);
        self.record(Step::Remounted);
    }
}

fn restart_scene() {
    let name = scene_name();
    // The new mount asks again for whatever change of scene the old one did.
    let asked_for = with_resource(|scenes: &mut Scenes| {
        std::mem::replace(&mut scenes.next, name).filter(|_| !scenes.is_next_asked_by_scene)
    });
    change_scene_around(take_back_first_mount);
    if asked_for.is_some() {
        with_resource(|scenes: &mut Scenes| scenes.next = asked_for);
    }
}

/// Ends what would outlive the scene, as the next mount makes it again.
fn take_back_first_mount() {
    let spawned: Vec<NodeId> = with_runtime(|runtime| {
        runtime.resources.get_mut::<RandomState>().first_mount = None;
        let is_from_scene =
            |&node: &NodeId| is_in_scene(runtime, CallContext { component: runtime.info[node].component, node });
        runtime.tree.subtree(runtime.tree.root).filter(is_from_scene).collect()
    });
    spawned.into_iter().for_each(destroy);
    #[cfg(feature = "audio")]
    with_resource(crate::systems::audio::output::AudioOutput::drop_orphans);
}
