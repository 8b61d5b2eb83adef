//! What a game learns once it is known to get a window, to run headless or to play a replay: its random numbers, its
//! saves and its language.
//!
//! `create_game` may have mounted it before, with the numbers of a `Headless`, no saves and its first language. If
//! the scene has used any that now turn out wrong, it starts over.

#[cfg(test)]
mod tests;

use oxel_reactive::flush;

use super::random::{FirstMount, RandomState};
use super::replay::playback::Playback;
use super::replay::recorder::Step;
use super::scenes::{Destination, Scenes, change_scene_around, is_in_scene, scene_name};
use super::session::Session;
use crate::base::error::{Error, ErrorKind};
use crate::base::generator::Generator;
use crate::base::outside::{Surroundings, set_surroundings};
use crate::base::warnings::warn;
use crate::systems::saves::place::{EarlyUse, early_uses, set_save_place, settle_early_writes};
use crate::tree::node::NodeId;
use crate::world::destroy::destroy;
use crate::world::runtime::{with_resource, with_runtime};
use crate::world::subscriber::CallContext;

impl Session {
    /// Readies the game for its first frame, unless that has been done.
    pub fn begin(&mut self, surroundings: Surroundings) -> Result<(), Error> {
        if std::mem::replace(&mut self.has_begun, true) {
            return Ok(());
        }
        flush();
        check_early_saves(self.first_mount.is_some())?;
        let seed = match surroundings {
            #[cfg(any(feature = "window", test))]
            Surroundings::Window if !with_resource(|random: &mut RandomState| random.is_seeded) => {
                Some(super::entropy::entropy())
            }
            _ => self.playback.as_ref().and_then(Playback::reseed),
        };
        let has_old_numbers = seed.is_some_and(|seed| self.reseed(seed));
        set_save_place(self.saves.clone());
        let was_misled = set_surroundings(surroundings);
        let first_mount = self.first_mount.take();
        let has_changed = seed.is_some() || was_misled || first_mount.is_some();
        if first_mount.is_none() && (has_old_numbers || was_misled) {
            restart_scene();
        }
        settle_early_writes(false);
        first_mount.map_or(Ok(()), |mount| mount())?;
        if has_changed {
            self.record(Step::Mounted);
        }
        Ok(())
    }

    /// Starts the numbers anew, and says whether the scene has used the old ones.
    fn reseed(&mut self, seed: u64) -> bool {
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
        self.new_seed = Some(seed);
        has_scene_drawn
    }
}

/// Only a scene can start over. So this refuses what else has acted on a guess, even while no save proves that wrong.
fn check_early_saves(has_save_name: bool) -> Result<(), Error> {
    let is_safe = |EarlyUse { context, untouched_signal, .. }: &EarlyUse| {
        context.is_some_and(|context| with_runtime(|runtime| is_in_scene(runtime, context)))
            || (untouched_signal.is_some() && (has_save_name || context.is_none()))
    };
    early_uses().iter().find(|early| !is_safe(early)).map_or(Ok(()), |EarlyUse { origin, .. }| {
        let remedy = if has_save_name { "do that" } else { "give `<Game>` a `saveName`, and do that" };
        let message = format!(
            "the game used a save outside any `<Scene>`, before it was known where its saves are; {remedy} in a \
             component inside `<Game>` (at {origin})"
        );
        Err(Error::new(ErrorKind::BadValue, message))
    })
}

fn restart_scene() {
    let current = scene_name().map(|name| Destination { name, value: None });
    // The new mount asks again for whatever change of scene the old one did.
    let asked_for = with_resource(|scenes: &mut Scenes| {
        std::mem::replace(&mut scenes.next, current).filter(|_| !scenes.is_next_asked_by_scene)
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
    settle_early_writes(true);
    #[cfg(feature = "audio")]
    with_resource(crate::systems::audio::output::AudioOutput::drop_orphans);
}
