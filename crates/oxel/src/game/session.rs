//! Starting a game, driving it and ending it: what the window and `Headless` share.

use std::marker::PhantomData;
use std::time::Duration;

use glam::UVec2;
use oxel_files::Overwrite;
use oxel_platform::{Clock, InputEvent};
use oxel_reactive::Scope;

#[cfg(feature = "window")]
use super::crash::CrashWatch;
use super::display::{Display, with_display};
use super::entropy::entropy;
use super::frame::run_frame;
use super::fullscreen_key::{FullscreenKey, Verdict};
use super::gif::Gif;
use super::random::{RandomState, Seeds};
use super::renderer::Renderer;
use super::scenes::Scenes;
use super::settings::Settings;
use super::state::GameState;
use super::timings::Timings;
use crate::base::error::Error;
use crate::base::generator::Generator;
use crate::base::outside::{Surroundings, forget_outside, set_surroundings};
use crate::base::warnings::clear_warnings;
use crate::game::replay::playback::{Playback, seeds_to_repeat};
use crate::game::replay::recorder::{Recorder, Step};
use crate::systems::input::state::InputState;
use crate::systems::saves::place::{SavePlace, finish_saves, forget_saves};
use crate::systems::text::style::Theme;
use crate::world::catch_up::finish_phase;
use crate::world::destroy::{destroy, free_the_dead};
use crate::world::runtime::{Runtime, start_runtime, stop_runtime, with_resource, with_runtime};

/// Owns this thread's game, which ends when this is dropped.
pub(crate) struct Session {
    clock: Clock,
    pub renderer: Renderer,
    /// `None` if the game has turned it off.
    fullscreen_key: Option<FullscreenKey>,
    pub seeds: Seeds,
    /// What a window has replaced the game's seed with.
    pub new_seed: Option<u64>,
    /// Which files may be replaced, if not only those of the new one's kind.
    pub overwrite: Option<Overwrite>,
    pub saves: SavePlace,
    /// Mounts the game's children, if that waits until it begins.
    pub first_mount: Option<Box<dyn FnOnce() -> Result<(), Error>>>,
    pub has_begun: bool,
    pub recorder: Option<Recorder>,
    pub playback: Option<Playback>,
    pub gif: Option<Gif>,
    #[cfg(feature = "window")]
    has_crash_reports: bool,
    #[cfg(feature = "window")]
    crash_watch: Option<CrashWatch>,
    thread_bound: PhantomData<*const ()>,
}

impl Session {
    pub fn start(settings: Settings) -> Result<Self, Error> {
        let clock = Clock::new(settings.step);
        let seeds =
            seeds_to_repeat().unwrap_or_else(|| Seeds { game: settings.seed.unwrap_or_default(), fresh: entropy() });
        let Settings { size, step, seed, theme, pause_on_blur, alt_enter, debug, saves, .. } = settings;
        let display = Display { own_size: size, ..Display::default() };
        let title = display.title.clone();
        start_runtime(size, step, Box::new(display))?;
        with_runtime(|Runtime { resources, .. }| {
            *resources.get_mut() = GameState { title, pauses_on_blur: pause_on_blur, ..GameState::default() };
            *resources.get_mut() = Theme(theme);
            *resources.get_mut() = debug;
            *resources.get_mut() = Scenes::default();
            *resources.get_mut() = RandomState {
                game: Generator::new(seeds.game),
                drawing: Generator::new(!seeds.game),
                fresh_seeds: Generator::new(seeds.fresh),
                is_seeded: seed.is_some(),
                first_mount: None,
            };
        });
        clear_warnings();
        Ok(Self {
            clock,
            renderer: Renderer::new(),
            fullscreen_key: alt_enter.then(FullscreenKey::default),
            seeds,
            new_seed: None,
            overwrite: None,
            saves,
            first_mount: None,
            has_begun: false,
            recorder: None,
            playback: None,
            gif: None,
            #[cfg(feature = "window")]
            has_crash_reports: settings.crash_reports,
            #[cfg(feature = "window")]
            crash_watch: None,
            thread_bound: PhantomData,
        })
    }

    /// Has a panic leave a report, with a replay from the game as it is now. No frame may have run.
    #[cfg(feature = "window")]
    pub fn watch_for_crashes(&mut self) {
        if self.has_crash_reports {
            self.crash_watch.get_or_insert_with(CrashWatch::start).restart_journal(self.seeds, self.new_seed);
        }
    }

    /// Tells the recording, and the journal that is kept for a crash.
    pub fn record(&mut self, step: Step) {
        self.recorder.iter_mut().for_each(|recorder| recorder.note(step));
        #[cfg(feature = "window")]
        self.crash_watch.iter().for_each(|watch| match step {
            Step::Mounted => watch.restart_journal(self.seeds, self.new_seed),
            _ => watch.note(step),
        });
    }

    /// Takes an event from the player, unless a replay is playing in their place.
    pub fn input(&mut self, event: InputEvent) {
        if self.replay_frames_left().is_some_and(|left| left > 0) {
            return with_resource(|state: &mut GameState| state.has_quit |= event == InputEvent::CloseRequested);
        }
        match self.fullscreen_key.as_mut().map_or(Verdict::Pass, |key| key.judge(event)) {
            Verdict::Pass => self.deliver(event),
            Verdict::Swallow => {}
            Verdict::Switch => {
                finish_phase();
                self.deliver(InputEvent::Fullscreen(!with_display(|display| display.fullscreen)));
            }
        }
    }

    /// Takes the size of the window.
    pub fn resize(&mut self, window: UVec2) {
        self.renderer.window = Some(window);
        self.fit_window();
    }

    /// Has the game show as much as its window and its `scaling` ask for. That is input, so a replay holds it.
    fn fit_window(&mut self) {
        let Some(window) = self.renderer.window.filter(|window| window.min_element() > 0) else { return };
        let size = with_display(|display| display.scaling.visible_size(display.own_size, window));
        if size != with_runtime(|runtime| runtime.size) {
            self.input(InputEvent::Resized(size));
        }
    }

    fn deliver(&mut self, event: InputEvent) {
        self.record(Step::Input(event));
        with_resource(|input: &mut InputState| input.push(event));
        // The next picture must fit the window, even if no frame runs before that.
        if let InputEvent::Resized(size) = event {
            with_runtime(|runtime| runtime.resize(size));
            finish_phase();
        }
    }

    pub fn step(&mut self) {
        while let Some(event) = self.playback.as_mut().and_then(Playback::next_event) {
            self.deliver(event);
        }
        self.record(Step::FrameBegins);
        self.renderer.progress = 1.0;
        let recorded = self.playback.as_ref().and_then(Playback::next_timings);
        with_resource(|timings: &mut Timings| timings.begin_frame(recorded));
        run_frame();
        let timings_read = with_resource(Timings::end_frame);
        self.record(Step::FrameEnds(timings_read));
        self.playback.iter_mut().for_each(Playback::end_frame);
        if self.replay_frames_left() == Some(0) {
            set_surroundings(Surroundings::Headless);
        }
        self.fit_window();
        self.film();
    }

    fn film(&mut self) {
        // A browser can write no file, and so need not download the encoder.
        if let Some(gif) = self.gif.as_mut().filter(|_| cfg!(not(target_family = "wasm"))) {
            gif.end_frame(|| self.renderer.picture());
        }
    }

    /// Runs the frames that some real time asks for, and says how many those were.
    pub fn advance(&mut self, elapsed: Duration) -> u32 {
        self.advance_by(elapsed, Self::step)
    }

    /// Likewise, with a function that runs each frame.
    pub fn advance_by(&mut self, elapsed: Duration, mut step: impl FnMut(&mut Self)) -> u32 {
        // A window closes on a replay's last frame or the one that quits, not some frames past it.
        let most = self.replay_frames_left().filter(|&left| left > 0).unwrap_or(u32::MAX);
        let due = self.clock.advance(elapsed).min(most);
        let mut run = 0;
        while run < due && !self.has_quit() {
            step(self);
            run += 1;
        }
        self.renderer.progress = self.clock.progress();
        with_runtime(|runtime| runtime.is_drawn = false);
        run
    }

    pub fn replay_frames_left(&self) -> Option<u32> {
        self.playback.as_ref().map(Playback::frames_left)
    }

    /// Closes the files that are being written, and gives the first thing that went wrong with them, a save or a replay.
    pub fn finish(&mut self) -> Result<(), Error> {
        // A GIF without a picture does not open.
        if self.gif.as_ref().is_some_and(Gif::is_empty) {
            self.film();
        }
        self.close_files().and(finish_saves()).and(self.playback.as_ref().map_or(Ok(()), Playback::verdict))
    }

    fn close_files(&mut self) -> Result<(), Error> {
        let recorded = self.recorder.take().map_or(Ok(()), Recorder::finish);
        let filmed = self.gif.take().map_or(Ok(()), Gif::finish);
        recorded.and(filmed)
    }

    /// Whether a window is to stay open.
    #[cfg(feature = "window")]
    pub fn goes_on(&self) -> bool {
        !self.has_quit() && self.replay_frames_left() != Some(0)
    }

    pub fn has_quit(&self) -> bool {
        with_resource(|state: &mut GameState| state.has_quit)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        /// Frees everything, even if a cleanup panics.
        struct Free;
        impl Drop for Free {
            fn drop(&mut self) {
                forget_saves();
                forget_outside();
                stop_runtime();
                oxel_reactive::reset();
            }
        }
        let _free = Free;
        _ = self.close_files();
        // Its report holds facts, which are about to be forgotten.
        #[cfg(feature = "window")]
        drop(self.crash_watch.take_if(|_| std::thread::panicking()));
        self.first_mount = None;
        // After a panic a game's state is in doubt, and a second one would abort.
        if !std::thread::panicking() {
            with_runtime(|runtime| runtime.tree.children(runtime.tree.root).collect::<Vec<_>>())
                .into_iter()
                .for_each(destroy);
            _ = finish_saves();
            with_runtime(|runtime| std::mem::take(&mut runtime.owners.unadopted)).into_keys().for_each(Scope::stop);
            Scope::fallback().stop();
            _ = finish_saves();
            free_the_dead();
        }
    }
}
