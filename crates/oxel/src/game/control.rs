//! Pausing, scenes and the rest of what a component can ask of its game.

use glam::Vec2;

use crate::error::{Checked, Problem};
use crate::markup::define::{events, handle};
use crate::markup::rules::require;
use crate::runtime::{Runtime, with_runtime};
use crate::tree::kind::Kind;
use crate::{Computed, Event, Key, Number, use_computed};

/// A longer step than this many is too coarse for the simulation.
const MAX_TIME_SCALE: f32 = 16.0;

handle! {
    /// The running game, from [`use_game`]. It is also the node at the top of the tree, so what it
    /// [spawns](crate::Node::spawn) outlives scenes.
    GameControl: RootState
}

pub(crate) struct RootState;

impl Kind for RootState {}

events! {
    /// The game: its window has lost the focus. Gives `()`.
    Blurred(());
    /// The game: its window has the focus again. Gives `()`.
    Focused(());
}

#[diagnostic::do_not_recommend]
impl Event<GameControl> for Blurred {}
#[diagnostic::do_not_recommend]
impl Event<GameControl> for Focused {}

/// The game that is running on this thread.
#[track_caller]
pub fn use_game() -> GameControl {
    with_runtime(|runtime| runtime.handle(runtime.tree.root))
}

/// Whether the game is paused, as a value that props can follow.
#[track_caller]
pub fn use_paused() -> Computed<bool> {
    let game = use_game();
    use_computed(move || game.is_paused())
}

impl GameControl {
    /// The width and height of the picture, in pixels.
    #[track_caller]
    pub fn size(self) -> Vec2 {
        self.read(|runtime, _| runtime.settings.size.as_vec2())
    }

    /// How many frames have begun, paused ones included.
    #[track_caller]
    pub fn frame_count(self) -> u64 {
        self.read(|runtime, _| runtime.frame.into())
    }

    /// Ends the current scene and mounts the `<Scene>` of this name, at the end of the frame.
    /// Naming the current scene starts it over, and so does naming one that fails to mount, with a warning.
    #[track_caller]
    pub fn change_scene(self, name: &str) {
        self.write("change_scene", |runtime, _| {
            runtime.find_scene(name)?;
            runtime.stage.next_scene = Some(name.to_owned());
            runtime.note_next_scene();
            Ok(())
        });
    }

    /// The name of the current scene.
    #[track_caller]
    pub fn scene(self) -> Option<String> {
        // Between two scenes none is mounted, which a reader should never see.
        let (mounted, next) = self.visit(|runtime, _| (runtime.stage.scene, runtime.stage.next_scene.clone()))?;
        mounted.get().or(next)
    }

    /// Stops collision, physics, and the updates of all nodes whose `gameMode` does not say
    /// otherwise. Effects, the pointer and drawing go on.
    ///
    /// A frame runs or is paused as a whole, so from within one this takes effect with the next. The nodes that a
    /// pause or a resume wakes therefore do not hear the press that caused it.
    #[track_caller]
    pub fn pause(self) {
        self.set_paused(true);
    }

    /// Lets the game go on after [`pause`](Self::pause).
    #[track_caller]
    pub fn resume(self) {
        self.set_paused(false);
    }

    /// Pauses or resumes.
    #[track_caller]
    pub fn set_paused(self, is_paused: bool) {
        self.write("set_paused", |runtime, _| {
            (runtime.stage.is_paused, runtime.stage.is_paused_by_blur) = (is_paused, false);
            Ok(())
        });
    }

    /// Whether the game is paused.
    #[track_caller]
    pub fn is_paused(self) -> bool {
        self.read(|runtime, _| runtime.stage.is_paused)
    }

    /// Multiplies the game time of each frame, physics included: from 0 to 16. Sound keeps its speed.
    ///
    /// Set within a frame, it takes effect with the next, so that updates, physics and cameras count the same seconds.
    #[track_caller]
    pub fn set_time_scale(self, scale: impl Number) {
        let scale = scale.to_f32();
        self.write("set_time_scale", |runtime, _| {
            require((0.0..=MAX_TIME_SCALE).contains(&scale), &scale, "a number from 0 to 16")
                .map(|()| runtime.stage.time_scale = scale)
        });
    }

    /// What the game time of each frame is multiplied by.
    #[track_caller]
    pub fn time_scale(self) -> f32 {
        self.try_read(|runtime, _| runtime.stage.time_scale).unwrap_or(1.0)
    }

    /// Whether the window has the keyboard.
    #[track_caller]
    pub fn has_focus(self) -> bool {
        self.read(|runtime, _| !runtime.input.is_blurred)
    }

    /// Shows or hides the debug view, as its key does.
    #[track_caller]
    pub fn set_debug_view(self, is_on: bool) {
        self.write("set_debug_view", |runtime, _| Ok(std::mem::replace(&mut runtime.settings.debug.is_on, is_on)));
    }

    /// Changes the key of the debug view; `None` leaves it without one.
    #[track_caller]
    pub fn set_debug_key(self, key: impl Into<Option<Key>>) {
        let key = key.into();
        self.write("set_debug_key", |runtime, _| Ok(std::mem::replace(&mut runtime.settings.debug.key, key)));
    }

    /// Closes the window after this frame, so that `play` returns.
    #[track_caller]
    pub fn quit(self) {
        self.write("quit", |runtime, _| Ok(std::mem::replace(&mut runtime.stage.has_quit, true)));
    }
}

impl Runtime {
    pub fn find_scene(&mut self, name: &str) -> Checked {
        self.stage.scenes.retain(|&(_, anchor)| self.tree.is_alive(anchor));
        let names: Vec<&str> = self.stage.scenes.iter().map(|(name, _)| &**name).collect();
        if names.contains(&name) {
            Ok(())
        } else {
            Err(Problem::new(format!("there is no scene {name:?}; give one of {names:?}")))
        }
    }
}

/// Carries out a change of scene that was asked for: the old one ends, then the new one is mounted.
pub(crate) fn change_scene() {
    change_scene_around(|| {});
}

/// Like [`change_scene`], and calls `between` while no scene is mounted.
pub(super) fn change_scene_around(between: impl FnOnce()) {
    if let Some(scene) = with_runtime(|runtime| runtime.stage.next_scene.is_some().then_some(runtime.stage.scene)) {
        let before = scene.peek();
        scene.set(None);
        between();
        scene.set(with_runtime(|runtime| {
            runtime.stage.has_scene_mounted = false;
            runtime.stage.next_scene.take()
        }));
        if !with_runtime(|runtime| runtime.stage.has_scene_mounted) {
            scene.set(before);
        }
    }
}
