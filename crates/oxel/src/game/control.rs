//! Pausing, scenes and the rest of what a component can ask of its game.

use std::rc::Rc;

use glam::Vec2;
use oxel_geometry::Number;
use oxel_platform::{InputEvent, Key};
use oxel_reactive::Computed;

use super::display::GameControl;
use super::scenes::{Destination, Handed, Scenes, find_scene, is_in_scene, scene_name};
use super::state::GameState;
use super::timings::Timings;
use super::transition::Curtain;
use crate::base::validate::require;
use crate::hooks::shared::shared;
use crate::hooks::state::use_computed;
use crate::systems::debug::timings::FrameTimings;
use crate::systems::debug::view::DebugView;
use crate::systems::input::events::{Blurred, Focused};
use crate::systems::input::state::{InputState, events_of_frame};
use crate::world::call_context::current_context;
use crate::world::events::{Event, emit, events};
use crate::world::runtime::{Runtime, with_resource, with_runtime};
use crate::world::watches::Dependency;

/// A longer step than this many is too coarse for the simulation.
const MAX_TIME_SCALE: f32 = 16.0;

/// A longer freeze is taken for one in milliseconds.
const MAX_FREEZE: f32 = 10.0;

events! {
    /// The game: the player wants to close its window, or to leave its page. It quits after this frame, unless a
    /// handler calls [`keep_open`](crate::GameControl::keep_open). Gives `()`.
    CloseRequested(());
}

#[diagnostic::do_not_recommend]
impl Event<GameControl> for CloseRequested {}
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
    shared((), move || use_computed(move || game.is_paused()))
}

impl GameControl {
    /// The width and height of what shows, in the game's own pixels. It changes only with `scaling="expand"`.
    #[track_caller]
    pub fn size(self) -> Vec2 {
        self.read(Dependency::Own, |runtime, _| runtime.size.as_vec2())
    }

    /// How many frames have begun, paused ones included.
    #[track_caller]
    pub fn frame_count(self) -> u64 {
        self.read(Dependency::Own, |runtime, _| runtime.frame.into())
    }

    /// Ends the current scene and mounts the `<Scene>` of this name, at the end of the frame.
    /// Naming the current scene starts it over, and so does naming one that fails to mount, with a warning.
    ///
    /// With a `transition` the change comes once that covers the screen, and further calls until then do nothing.
    #[track_caller]
    pub fn change_scene(self, name: &str) {
        self.go_to(name, None);
    }

    /// Like [`change_scene`](Self::change_scene), and hands the scene a value for [`use_scene_value`](crate::use_scene_value).
    #[track_caller]
    pub fn change_scene_with<T: 'static>(self, name: &str, value: T) {
        self.go_to(name, Some((Rc::new(value), std::any::type_name::<T>())));
    }

    #[track_caller]
    fn go_to(self, name: &str, value: Option<Handed>) {
        // The game's values are dropped outside the borrow.
        let mut next = Some(Destination { name: name.to_owned(), value });
        self.write("change_scene", |runtime, _| {
            find_scene(runtime, name)?;
            if !runtime.resources.get::<Curtain>().is_closing() {
                let is_asked_by_scene = is_in_scene(runtime, current_context());
                let scenes: &mut Scenes = runtime.resources.get_mut();
                std::mem::swap(&mut scenes.next, &mut next);
                scenes.is_next_asked_by_scene = is_asked_by_scene;
            }
            Ok(())
        });
    }

    /// How much of the screen a transition covers now, from 0 to 1.
    #[track_caller]
    pub fn transition_cover(self) -> f32 {
        self.read(Dependency::Own, |runtime, _| runtime.resources.get::<Curtain>().cover())
    }

    /// Ends the current scene at the end of the frame, and mounts no other.
    #[track_caller]
    pub fn end_scene(self) {
        self.write("end_scene", |runtime, _| {
            let scenes: &mut Scenes = runtime.resources.get_mut();
            scenes.is_ending = true;
            Ok(scenes.next.take())
        });
    }

    /// The name of the current scene.
    #[track_caller]
    pub fn scene(self) -> Option<String> {
        self.visit(|_, _| ()).and_then(|()| scene_name())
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
            runtime.time.is_paused = is_paused;
            runtime.resources.get_mut::<GameState>().is_paused_by_blur = false;
            Ok(())
        });
    }

    /// Whether the game is paused, by itself or by a `<modal pauses>`.
    #[track_caller]
    pub fn is_paused(self) -> bool {
        self.read(Dependency::Own, |runtime, _| runtime.time.is_paused || runtime.time.is_held)
    }

    /// Multiplies the game time of each frame, physics included: from 0 to 16. Sound keeps its speed.
    ///
    /// Set within a frame, it takes effect with the next, so that updates, physics and cameras count the same seconds.
    #[track_caller]
    pub fn set_time_scale(self, scale: impl Number) {
        let scale = scale.to_f32();
        self.write("set_time_scale", |runtime, _| {
            require((0.0..=MAX_TIME_SCALE).contains(&scale), &scale, "a number from 0 to 16")
                .map(|()| runtime.time.scale = scale)
        });
    }

    /// What the game time of each frame is multiplied by.
    #[track_caller]
    pub fn time_scale(self) -> f32 {
        self.try_read(Dependency::Own, |runtime, _| runtime.time.scale).unwrap_or(1.0)
    }

    /// Stops game time for some seconds of real time, up to 10, from the next frame on: a hit-stop.
    ///
    /// Updates go on with no seconds, so no press is lost. Two freezes end when the later one does.
    #[track_caller]
    pub fn freeze(self, seconds: impl Number) {
        let seconds = seconds.to_f32();
        self.write("freeze", |Runtime { time, .. }, _| {
            require((0.0..=MAX_FREEZE).contains(&seconds), &seconds, "from 0 to 10 seconds")
                .map(|()| time.frozen_frames = time.frozen_frames.max(time.frames_in(seconds)))
        });
    }

    /// Whether the window has the keyboard.
    #[track_caller]
    pub fn has_focus(self) -> bool {
        self.read(Dependency::Own, |runtime, _| !runtime.resources.get::<InputState>().is_blurred)
    }

    /// Shows or hides the debug view, as its key does.
    #[track_caller]
    pub fn set_debug_view(self, is_on: bool) {
        self.write("set_debug_view", |runtime, _| {
            Ok(std::mem::replace(&mut runtime.resources.get_mut::<DebugView>().is_on, is_on))
        });
    }

    /// Changes the key of the debug view; `None` leaves it without one.
    #[track_caller]
    pub fn set_debug_key(self, key: impl Into<Option<Key>>) {
        let key = key.into();
        self.write("set_debug_key", |runtime, _| {
            Ok(std::mem::replace(&mut runtime.resources.get_mut::<DebugView>().key, key))
        });
    }

    /// How long the last whole frame took, as the debug view shows it. It is not reactive.
    ///
    /// Timings differ on every run, so a frame of a [`Replay`](crate::Replay) gets those that were recorded.
    /// Between frames and while drawing, they are always the true ones.
    #[track_caller]
    pub fn timings(self) -> FrameTimings {
        with_resource(Timings::read)
    }

    /// Closes the window after this frame, so that `play` returns.
    #[track_caller]
    pub fn quit(self) {
        self.write("quit", |runtime, _| {
            Ok(std::mem::replace(&mut runtime.resources.get_mut::<GameState>().has_quit, true))
        });
    }

    /// In a handler of [`CloseRequested`]: keeps the game running, to ask the player first. A browser asks by itself.
    #[track_caller]
    pub fn keep_open(self) {
        self.write("keep_open", |runtime, _| {
            Ok(std::mem::take(&mut runtime.resources.get_mut::<GameState>().is_closing))
        });
    }
}

/// Tells the game of what has happened to its window in this frame, and pauses or resumes it if it has asked for that.
pub(super) fn announce_window_events() {
    for event in events_of_frame() {
        if let InputEvent::Fullscreen(is_on) = event {
            use_game().set_fullscreen(is_on);
        }
        if event == InputEvent::CloseRequested {
            with_resource(|state: &mut GameState| state.is_closing = true);
            emit::<CloseRequested>(use_game().key, ());
            with_resource(|state: &mut GameState| state.has_quit |= std::mem::take(&mut state.is_closing));
        }
        let InputEvent::Focus(has_focus) = event else { continue };
        let game = with_runtime(|Runtime { resources, time, tree, watches, .. }| {
            let state: &mut GameState = resources.get_mut();
            if state.pauses_on_blur && if has_focus { state.is_paused_by_blur } else { !time.is_paused } {
                time.is_paused = !has_focus;
                state.is_paused_by_blur = !has_focus;
                watches.touch(tree.root);
            }
            tree.root
        });
        if has_focus { emit::<Focused>(game, ()) } else { emit::<Blurred>(game, ()) }
    }
}
