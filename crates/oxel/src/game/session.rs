//! Starting a game, driving it and ending it: what the window and `Headless` share.

use std::fmt;
use std::marker::PhantomData;
use std::path::Path;
use std::time::{Duration, Instant};

use oxel_files::Overwrite;
use oxel_platform::{Clock, InputEvent};
use oxel_reactive::Scope;
use oxel_render::{DrawList, Frame};

use super::draw::{self, Walk};
use super::frame;
use super::gif::Gif;
use super::seeding::FirstMount;
use super::settings::Settings;
use crate::error::Origin;
use crate::markup::element::Part;
use crate::markup::mount::{Place, mount};
use crate::random::{Generator, Seeds, entropy};
use crate::replay::{Playback, Recorder, seeds_to_repeat};
use crate::runtime::{self, with_runtime};
use crate::tree::destroy::{destroy, free_the_dead};
use crate::{Element, Error, ErrorKind, Headless, warnings};

/// Mounts a game from a `<Game>` tag, as this thread's game. `play` then runs it in a window, and
/// [`headless`](Game::headless) without one.
///
/// ```no_run
/// use oxel::prelude::*;
///
/// #[component]
/// fn Level() -> Element {
///     scene! { <text position={[8, 8]} text="Hello" fillColor="#fff" /> }
/// }
///
/// # #[cfg(not(feature = "window"))] fn main() {} #[cfg(feature = "window")]
/// fn main() -> Result<(), Error> {
///     create_game(scene! {
///         <Game width={320} height={180} defaultScene="main">
///             <Scene name="main" component={Level} />
///         </Game>
///     })?
///     .play()
/// }
/// ```
///
/// # Errors
///
/// If the element is not one `<Game>`, if anything in it or in its first scene holds a bad value,
/// or if this thread already has a game.
pub fn create_game(mut element: Element) -> Result<Game, Error> {
    let mut parts = element.take_parts().into_iter();
    let (Some(Part::Game(mut spec)), None) = (parts.next(), parts.next()) else {
        return Err(Error::new(
            ErrorKind::BadValue,
            "`create_game` takes one `<Game>` tag; put all else between `<Game ..>` and `</Game>`",
        ));
    };
    let session = Session::start(spec.settings()?)?;
    session.mount_scenes(std::mem::take(&mut spec.children), spec.default_scene.take(), spec.origin)?;
    Ok(Game { session })
}

/// A game that is mounted and ready to run. Make one with [`create_game`].
#[must_use = "a game does nothing until `play` or `headless` is called"]
pub struct Game {
    pub(crate) session: Session,
}

impl Game {
    /// The same game without a window, to step by hand.
    pub fn headless(self) -> Headless {
        Headless::around(self.session)
    }

    /// Writes the game's seed and input to a file as it runs, in a window or headless, for a
    /// [`Replay`](crate::Replay). The file is whole at every moment, so it survives a panic or a kill.
    ///
    /// A replay that is already there is replaced once a frame has run.
    ///
    /// # Errors
    ///
    /// If the file cannot be made, or another kind of file is there. A later failure to write ends the recording
    /// but not the game, and is returned by `play` or [`Headless::finish`].
    pub fn record(mut self, path: impl AsRef<Path>) -> Result<Self, Error> {
        let session = &mut self.session;
        let overwrite = session.overwrite.unwrap_or(Recorder::OWN_KIND);
        session.recorder = Some(Recorder::create(path.as_ref(), overwrite, session.seeds, session.new_seed)?);
        Ok(self)
    }

    /// Writes what the game shows to a looping GIF as it runs, at up to 30 pictures a second of game time.
    ///
    /// The file is whole at every moment. A GIF that is already there is replaced with the first picture.
    ///
    /// # Errors
    ///
    /// As for [`record`](Self::record).
    pub fn record_gif(mut self, path: impl AsRef<Path>) -> Result<Self, Error> {
        let (size, step) = with_runtime(|runtime| (runtime.settings.size, runtime.settings.step));
        let overwrite = self.session.overwrite.unwrap_or(Gif::OWN_KIND);
        self.session.gif = Some(Gif::create(path.as_ref(), overwrite, size, step)?);
        Ok(self)
    }

    /// Lets later calls of [`record`](Self::record), [`record_gif`](Self::record_gif) and [`Headless::save_png`]
    /// replace a file of any kind, as for a `--force` option. That file still stays until the new one is whole.
    pub fn force_overwrite(mut self) -> Self {
        self.session.overwrite = Some(Overwrite::Any);
        self
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Game")
    }
}

/// Owns this thread's game, which ends when this is dropped.
pub(crate) struct Session {
    clock: Clock,
    list: DrawList,
    walk: Walk,
    frame: Option<Frame>,
    /// How far between the last two steps the next picture is.
    progress: f32,
    pub seeds: Seeds,
    /// What a window has replaced the game's seed with.
    pub new_seed: Option<u64>,
    /// Which files may be replaced, if not only those of the new one's kind.
    pub overwrite: Option<Overwrite>,
    pub recorder: Option<Recorder>,
    pub playback: Option<Playback>,
    gif: Option<Gif>,
    thread_bound: PhantomData<*const ()>,
}

impl Session {
    pub fn start(settings: Settings) -> Result<Self, Error> {
        let clock = Clock::new(settings.step);
        let seeds =
            seeds_to_repeat().unwrap_or_else(|| Seeds { game: settings.seed.unwrap_or_default(), fresh: entropy() });
        runtime::start(settings)?;
        with_runtime(|runtime| {
            runtime.random = Generator::new(seeds.game);
            runtime.stage.fresh_seeds = Generator::new(seeds.fresh);
            runtime.stage.drawing_random = Generator::new(!seeds.game);
        });
        warnings::clear();
        Ok(Self {
            clock,
            list: DrawList::default(),
            walk: Walk::default(),
            frame: None,
            progress: 1.0,
            seeds,
            new_seed: None,
            overwrite: None,
            recorder: None,
            playback: None,
            gif: None,
            thread_bound: PhantomData,
        })
    }

    fn mount_scenes(&self, children: Element, default_scene: Option<String>, origin: Origin) -> Result<(), Error> {
        let (scene, place) = with_runtime(|runtime| {
            runtime.stage.first_mount = runtime.settings.seed.is_none().then(FirstMount::default);
            (runtime.stage.scene, Place { parent: runtime.tree.root, before: None, contexts: Default::default() })
        });
        scene.set(default_scene.clone());
        mount(children, place)?;
        match default_scene {
            Some(name) => with_runtime(|runtime| runtime.find_scene(&name))
                .map_err(|problem| problem.of("default_scene").in_markup("<Game>", origin)),
            None => Ok(()),
        }
    }

    /// Takes an event from the player, unless a replay is playing in their place.
    pub fn input(&mut self, event: InputEvent) {
        if self.replay_frames_left().is_none_or(|left| left == 0) {
            self.deliver(event);
        }
    }

    fn deliver(&mut self, event: InputEvent) {
        if let Some(recorder) = &mut self.recorder {
            recorder.note(event);
        }
        with_runtime(|runtime| runtime.input.push(event));
    }

    pub fn step(&mut self) {
        while let Some(event) = self.playback.as_mut().and_then(Playback::next_event) {
            self.deliver(event);
        }
        self.recorder.iter_mut().for_each(Recorder::begin_frame);
        self.progress = 1.0;
        let recorded = self.playback.as_ref().and_then(Playback::next_timings);
        with_runtime(|runtime| runtime.stage.timings_input.begin_frame(recorded.unwrap_or(runtime.stage.timings)));
        frame::step();
        let timings_read = with_runtime(|runtime| runtime.stage.timings_input.end_frame());
        self.recorder.iter_mut().for_each(|recorder| recorder.end_frame(timings_read));
        self.playback.iter_mut().for_each(Playback::end_frame);
        self.film();
    }

    fn film(&mut self) {
        if let Some(mut gif) = self.gif.take() {
            gif.end_frame(|| self.picture().bytes());
            self.gif = Some(gif);
        }
    }

    /// Runs the frames that some real time asks for, and says how many those were.
    pub fn advance(&mut self, elapsed: Duration) -> u32 {
        // A window closes on a replay's last frame or the one that quits, not some frames past it.
        let most = self.replay_frames_left().filter(|&left| left > 0).unwrap_or(u32::MAX);
        let due = self.clock.advance(elapsed).min(most);
        let mut run = 0;
        while run < due && !self.has_quit() {
            self.step();
            run += 1;
        }
        self.progress = self.clock.progress();
        with_runtime(|runtime| runtime.is_drawn = false);
        run
    }

    pub fn replay_frames_left(&self) -> Option<u32> {
        self.playback.as_ref().map(Playback::frames_left)
    }

    /// Closes the files that are being written, and gives the first thing that went wrong with them or with a replay.
    pub fn finish(&mut self) -> Result<(), Error> {
        // A GIF without a picture does not open.
        if self.gif.as_ref().is_some_and(Gif::is_empty) {
            self.film();
        }
        self.close_files().and(self.playback.as_ref().map_or(Ok(()), Playback::verdict))
    }

    fn close_files(&mut self) -> Result<(), Error> {
        let recorded = self.recorder.take().map_or(Ok(()), Recorder::finish);
        let filmed = self.gif.take().map_or(Ok(()), Gif::finish);
        recorded.and(filmed)
    }

    pub fn has_quit(&self) -> bool {
        with_runtime(|runtime| runtime.stage.has_quit)
    }

    /// The picture, drawn anew if anything has changed.
    pub fn picture(&mut self) -> &Frame {
        let (size, is_drawn) = with_runtime(|runtime| (runtime.settings.size, runtime.is_drawn));
        let frame = self.frame.get_or_insert_with(|| Frame::new(size.x, size.y));
        if !is_drawn {
            let start = Instant::now();
            draw::describe(&mut self.list, &mut self.walk, self.progress);
            frame.draw(&self.list);
            with_runtime(|runtime| runtime.stage.timings.draw = start.elapsed());
        }
        frame
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        /// Frees everything, even if a cleanup panics.
        struct Free;
        impl Drop for Free {
            fn drop(&mut self) {
                runtime::stop();
                oxel_reactive::reset();
            }
        }
        let _free = Free;
        _ = self.close_files();
        // After a panic a game's state is in doubt, and a second one would abort.
        if !std::thread::panicking() {
            with_runtime(|runtime| runtime.tree.children(runtime.tree.root).collect::<Vec<_>>())
                .into_iter()
                .for_each(destroy);
            Scope::fallback().stop();
            free_the_dead();
        }
    }
}
